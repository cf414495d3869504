"""Text on its way in from users' files, and out to SQLite."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cogloop.errors import InputError

_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# A name or a subject is too short for statistics alone, so each encoding has a weight: how often users have it.
_WEIGHTS = {
    "cp1252": 15, "gb18030": 5, "cp1250": 3, "cp1254": 3, "big5hkscs": 1, "cp932": 1, "cp949": 1,
    "euc_jis_2004": 1, "cp1251": 1, "koi8-r": 1, "cp1253": 1, "cp1255": 1, "cp1256": 1, "cp874": 1, "mac-roman": 1,
}  # fmt: skip
# Programs name the old standard and write the vendor's larger set.
_SUPERSETS = {
    "gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "cp950": "big5hkscs", "shift_jis": "cp932",
    "euc_kr": "cp949", "euc_jp": "euc_jis_2004", "iso2022_jp": "iso2022_jp_ext",
}  # fmt: skip
# Programs write these labels when they know no better, so they count for little.
_WEAK_LABELS = {"": 0.0, "cp1252": 0.03}
_LABEL_CONFIDENCE = 0.15
_SAMPLE_BYTES = 20_000
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_BREAKS = re.compile("\r{0,2}\n|[\r\x0b\x0c\u2028\u2029]")


def decode(data: bytes, label: str | None = None) -> str:
    """The tidy text of a file or a mail, whose charset `label` may be missing, too narrow or wrong."""
    text = data.decode(encoding_of(data, label), "replace").removeprefix("\ufeff")
    if not text.isascii():
        from ftfy import fix_encoding

        # This undoes "Ã©" for "é": UTF-8 that some program read as Western text and encoded again.
        text = fix_encoding(text, restore_byte_a0=False, replace_lossy_sequences=False)
    return tidy(text)


def decode_strictly(raw: bytes) -> str:
    """For files that are written for cogloop: UTF-8, or UTF-16 with a byte order mark. Raises `UnicodeError`."""
    return raw.decode("utf-16" if raw.startswith(_WIDE) else "utf-8-sig")


def encoding_of(data: bytes, label: str | None = None) -> str:
    """The name of a codec. Valid UTF-8 wins; otherwise the label and the bytes are weighed."""
    named = _codec(label or "")
    if b"\0" in data[:400] or data.startswith(_WIDE):
        if (found := _detected(data[:_SAMPLE_BYTES])).startswith(("utf-16", "utf-32")):
            return found
        if named.startswith("utf-16"):
            return named
    if data.isascii():
        if named.startswith(("iso2022", "hz", "utf-7")):
            return named
        return "iso2022_jp_ext" if b"\x1b$B" in data else "utf-8"
    if _is_utf8(data, named):
        return "utf-8"
    if named.startswith(("utf", "iso2022", "hz")):
        named = ""
    if named not in _WEAK_LABELS and named not in _SUPERSETS.values():
        return named
    return _likeliest(data, named)


def _codec(label: str) -> str:
    """The codec that a label means on the web, or else in Python. Empty if there is none."""
    import webencodings

    label = label.strip("\"' \t;").lower().removeprefix("3d").strip('"').partition("*")[0]
    try:
        known = webencodings.lookup(label)
        codec = known.codec_info if known and known.name != "replacement" else codecs.lookup(label)
        b"a".decode(codec.name, "replace")  # refuses codecs that are not for text
    except (LookupError, ValueError):
        return ""
    return "" if re.search("escape|punycode", codec.name) else _SUPERSETS.get(codec.name, codec.name)


def _is_utf8(data: bytes, named: str) -> bool:
    """A few damaged bytes do not count against it."""
    text = data.decode("utf-8", "replace")
    if broken := text.count("\ufffd") - data.count("\ufffd".encode()):
        return len(re.findall("[^\0-\x7f\ufffd]", text)) >= (2 if named == "utf-8" else 4) * broken
    # A few Chinese characters in a double-byte encoding can be valid UTF-8 by chance.
    return named not in _SUPERSETS.values() or bool(re.search("[\u0800-\uffff]|[A-Za-z][^\0-\x7f]", text))


def _detected(data: bytes) -> str:
    from chardet import detect

    return detect(data, compat_names=False)["encoding"] or ""


def _likeliest(data: bytes, named: str) -> str:
    from chardet import detect_all

    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    found = detect_all(sample, ignore_threshold=True, include_encodings=_WEIGHTS, compat_names=False)
    scores = {"cp1252": 0.0} | {str(one["encoding"]): one["confidence"] for one in found if one["encoding"]}
    if named in _WEAK_LABELS:
        scores = {name: score * _WEIGHTS.get(name, 1) for name, score in scores.items()}
    if named:
        scores[named] = scores.get(named, 0) + _WEAK_LABELS.get(named, _LABEL_CONFIDENCE)
    return max(scores, key=scores.__getitem__)


def narrowed(data: bytes) -> bytes:
    """The same text with no byte order mark, and with its ASCII characters as single bytes."""
    if (b"\0" in data[:400] or data.startswith(_WIDE)) and (codec := encoding_of(data)).startswith("utf-"):
        data = data if codec == "utf-8" else data.decode(codec, "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def is_binary(data: bytes) -> bool:
    sample = narrowed(data[:4096]).rstrip(b"\0")
    return len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample)) > 2 + len(sample) / 50


def tidy(text: str) -> str:
    """One kind of line break and of space, and no control characters."""
    return _INVISIBLE.sub("", _BREAKS.sub("\n", text)).replace("\xa0", " ").replace("\u202f", " ")


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def storable(text: str) -> str:
    """Without halves of surrogate pairs, which UTF-8 cannot hold. Bytes that are no characters leave them."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def json_lines(raw: bytes, name: str | Path) -> Iterator[tuple[str, Any]]:
    """The records of a JSON Lines file, each with its place."""
    lines = (raw.decode("utf-16", "replace").encode() if raw.startswith(_WIDE) else raw).splitlines()
    for number, line in enumerate(lines, 1):
        place = f"{name}, line {number}"
        try:
            text = line.decode().strip().lstrip("\ufeff")
        except UnicodeDecodeError:
            raise InputError(f"{place}: not UTF-8. Save the file as UTF-8.") from None
        if text:
            yield place, _record(text, place)


def _record(text: str, place: str) -> Any:
    if text.startswith("["):
        raise InputError(f"{place}: this is an array. Give one JSON object a line, as `jq -c '.[]'` does.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        why = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise InputError(f"{place}: not one whole JSON object ({why}).") from None
