"""What the reader sees of a request. Nothing here belongs to one domain or one language."""

from collections.abc import Callable, Container
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from cogloop.cognition.reader.weights import Array, hashes
from cogloop.language.request_values import RequestValues
from cogloop.language.surface import Surface
from cogloop.text.spelling import word_classes

Known = Callable[[tuple[str, ...]], str]
"""For some words, the tags that they have had in earlier examples."""


class SpanFeatures(NamedTuple):
    """Hashed features: a row for each token as a value's first, last or any word, and one for each stretch."""

    first: Array
    last: Array
    inside: Array
    whole: Array


def words_of(request: Surface) -> tuple[str, ...]:
    return tuple(
        key or f'"{token.key.casefold()}' for key, token in zip(request.keys, request.tokens, strict=True)
    )


def choice_features(request: RequestValues, hidden: Container[int] = ()) -> Array:
    """For choosing a plan. `hidden` tokens show only their shape, as a value that was never seen would."""
    shapes = _shapes(request)
    stems = [shapes[at] if at in hidden else stem for at, stem in enumerate(request.stems)]
    words = [word for at, word in enumerate(request.keys) if at not in hidden and word]
    found = ["bias", f"asks {request.asks}", *(f"stem {stem}" for stem in stems)]
    found += (f"pair {a} {b}" for a, b in pairwise(["^", *stems, "$"]))
    found += (f"skip {a} {b}" for a, b in zip(stems, stems[2:], strict=False))
    found += (f"word {word}" for word in words)
    found += (f"begins {word[:4]}" for word in words)
    found += (f"class {size} {name}" for word in words for size, name in enumerate(_classes_of(word)) if size)
    found += (f"time {when.kind}" for when in request.said.times)
    return hashes(dict.fromkeys(found))


def span_features(request: RequestValues, as_value: Known, in_value: Known) -> SpanFeatures:
    """`as_value` knows whole values, and `in_value` each word of one.

    In a feature's name, w is the word, n its neighbour outside the value, f the one further off, p the previous
    word, s a shape, t whether it is in a time, k its earlier tags, c its class, and b and e its beginning and end.
    """
    words, count = words_of(request), len(request)
    shapes = _shapes(request)
    # Padded at the end only, since the places before the first token wrap around to it.
    w, s = [*words, "$", "$", "$", "^", "^", "^"], [*shapes, "$", "$", "^", "^"]
    seen = [*(in_value((word,)) for word in words), "$", "^"]
    timed = [*(request.is_timed(at) for at in range(count)), False]
    cased = any(request.has_capital(at) for at in range(1, count))
    classes = [*map(_classes_of, request.folded), ["$"] * 3, ["^"] * 3]
    first: list[str] = []
    last: list[str] = []
    inside: list[str] = []
    for at, word in enumerate(words):
        for found, side, step in ((first, "first", -1), (last, "last", 1)):
            near, far = at + step, at + 2 * step
            features = (
                "", f"w {word}", f"n {w[near]}", f"f {w[far]}", f"ff {w[far + step]}", f"nf {w[near]} {w[far]}",
                f"wn {word} {w[near]}", f"s {s[at]} {s[near]} {cased}", f"sn {s[at]} {w[near]}",
                f"t {timed[at]} {timed[near]}", f"k {seen[near]}", f"kw {seen[at]}", f"e {word[-3:]}",
                f"sf {w[near]} {s[far]}", f"c {classes[at][0]}", f"cc {classes[at][1]}",
                f"cn {classes[near][0]} {s[near]}",
            )  # fmt: skip
            found += (f"{side} {feature}" for feature in features)
        inside += (
            f"w {word}", f"stem {request.stems[at]}", f"b {word[:3]}", f"e {word[-2:]}", f"s {s[at]} {cased}",
            f"t {timed[at]}", f"k {seen[at]}", f"ks {seen[at] == ''} {s[at]}", f"p {w[at - 1]}", f"n {w[at + 1]}",
            f"sss {s[at - 1]} {s[at]} {s[at + 1]}", *(f"c{size} {name}" for size, name in enumerate(classes[at])),
        )  # fmt: skip
    sources = {(source.start, source.end): source.kind for source in request.sources}
    whole: list[str] = []
    for start in range(count):
        for end in range(start + 1, count + 1):
            shape = "".join([key for key, _ in groupby(shapes[start:end])][:5])
            known = as_value(words[start:end])
            whole += (
                f"length {min(end - start, 7)}", f"shape {shape}", f"known {known}", f"known {known} {end - start > 1}",
                f"source {sources.get((start, end))}", f"between {w[start - 1]} {w[end]}",
                f"class {classes[start][0]} {min(end - start, 4)}",
            )  # fmt: skip
    parts = ((first, count), (last, count), (inside, count), (whole, count * (count + 1) // 2))
    return SpanFeatures(*(hashes(found).reshape(rows, -1) for found, rows in parts))


def thinned(features: Array, share: float, random: np.random.Generator) -> Array:
    """With a share of the features left out, so that no one of them is relied on (dropout)."""
    kept: Array = np.where(random.random(features.shape, np.float32) < share, np.uint32(0), features)
    return kept


def _classes_of(word: str) -> list[str]:
    return word_classes().get(word, "- - -").split()


def _shapes(request: RequestValues) -> list[str]:
    numbers = {at for found in request.said.numbers for at in request.within(found.start, found.end)}
    shapes = []
    for at, token in enumerate(request.tokens):
        written = request.text[token.start : token.end]
        if at in numbers or token.kind != "word":
            shapes.append("9" if at in numbers else written if token.kind == "mark" else token.kind)
        else:
            shapes.append("A" if written.isupper() and written[1:] else "C" if written[0].isupper() else "w")
    return shapes
