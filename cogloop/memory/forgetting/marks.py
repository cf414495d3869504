"""Knowing forgotten text again, by salted hashes that do not hold its words."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from cogloop.memory.forgetting.phrases import SENTENCE_END, Key, key_of
from cogloop.store.database import Database
from cogloop.store.tables.forgotten import Mark

Signature = tuple[str, ...]
"""What tells one stored record from every other."""

_HEADING = re.compile(r"\s*#.*|.*[:：]\s*", re.DOTALL)


class Forgotten:
    """All that was forgotten in a home, or only since its version was `after`. It is false if nothing was."""

    def __init__(self, database: Database, after: int = 0) -> None:
        self._table, self._after = database.forgotten, after
        self._version = -1
        self._hint = lru_cache(maxsize=1 << 16)(lambda word: _phrase_digest(self._salt, (word,))[0])
        self.refresh()

    def __bool__(self) -> bool:
        return bool(self._digests)

    def refresh(self) -> bool:
        """Catch up with every process, and say whether anything had changed."""
        version = self._table.version()
        if version == self._version:
            return False
        marks = self._table.marks(self._after)
        lengths: dict[int, set[int]] = {}
        for mark in marks:
            if mark.length:
                lengths.setdefault(mark.hint, set()).add(mark.length)
        self._salt = self._table.salt() if marks else b""
        self._digests, self._lengths, self._version = {mark.digest for mark in marks}, lengths, version
        return True

    def holds(self, text: str) -> bool:
        """Whether the text holds a forgotten phrase."""
        return bool(self._lengths) and any(self._spans(key_of(text)))

    def clean(self, text: str) -> str:
        """The text without the sentences and lines that hold a forgotten phrase.

        If such a line is a heading, the sentence under it goes too.
        """
        while self.holds(text):
            sentences = SENTENCE_END.split(text)
            keys = list(map(key_of, sentences))
            ends = list(accumulate(map(len, keys)))
            dropped: set[int] = set()
            for start, end in self._spans(tuple(piece for key in keys for piece in key)):
                first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
                is_label = first == last and len(keys[last]) == end - start
                if is_label or _HEADING.fullmatch(sentences[last]):
                    last = bisect_right(ends, ends[last])
                dropped.update(range(first, last + 1))
            if not dropped:
                return ""  # it is found only in the whole, so no part is known to be free of it
            text = "".join(sentence for place, sentence in enumerate(sentences) if place not in dropped)
        return text

    def includes(self, signatures: Iterable[Signature]) -> bool:
        """Whether a record with any of these signatures was erased."""
        return bool(self) and any(
            record_mark(self._salt, signature).digest in self._digests for signature in signatures
        )

    def _spans(self, pieces: Key) -> Iterator[tuple[int, int]]:
        openers = {piece for piece in set(pieces) if self._hint(piece) in self._lengths}
        for start, piece in enumerate(pieces if openers else ()):
            for length in self._lengths.get(self._hint(piece), ()) if piece in openers else ():
                run = pieces[start : start + length]
                if len(run) == length and _phrase_digest(self._salt, run) in self._digests:
                    yield start, start + length


def episode_signatures(id: str, at: float, text: str) -> list[Signature]:
    """An episode comes again with its text, and under its id or at its time."""
    return [("episode", id, text), ("said", f"{at:.0f}", text)]


def fact_signatures(subject: str, relation: str, value: str, since: float) -> list[Signature]:
    return [("fact", subject, relation, value, f"{since:.0f}")]


def id_signature(id: str) -> Signature:
    """It keeps nothing out. It lets the forgetting of an episode be lifted by the same id."""
    return ("id", id)


def phrase_mark(salt: bytes, key: Key) -> Mark:
    return Mark(_phrase_digest(salt, key), len(key), _phrase_digest(salt, key[:1])[0])


def record_mark(salt: bytes, signature: Signature) -> Mark:
    return Mark(_digest(salt, b"record", ascii(signature)))


def _phrase_digest(salt: bytes, key: Key) -> bytes:
    return _digest(salt, b"phrase", " ".join(key))


def _digest(salt: bytes, purpose: bytes, text: str) -> bytes:
    data = text.encode(errors="backslashreplace")
    return hashlib.blake2b(data, digest_size=16, salt=salt, person=purpose).digest()
