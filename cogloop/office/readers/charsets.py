"""Bytes to text, when the label is missing, too narrow or wrong."""

import codecs
import re
from functools import lru_cache

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Programs name the old standard and write the vendor's larger set.
_SUPERSETS = {
    "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949",
    "iso8859-1": "cp1252", "iso8859-9": "cp1254", "tis-620": "cp874", "iso2022_jp": "iso2022_jp_ext",
}  # fmt: skip
_ALIASES = {
    "gb_2312-80": "gbk",
    "cn-gb": "gbk",
    "euc-cn": "gbk",
    "windows-31j": "cp932",
    "iso-8859-8-i": "hebrew",
}
_DOUBLE_BYTE = ("gb18030", "cp950", "cp932", "cp949", "euc_jp", "big5hkscs")
_SEVEN_BIT = ("iso2022", "hz", "utf-7")
# Programs write these labels when they know no better.
_DEFAULTS = (None, "ascii", "utf-8", "cp1252")
# The characters of everyday text, as each encoding writes them.
_EVERYDAY = {
    "gb18030": re.compile(rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]"),
    "cp950": re.compile(rb"[\xa1\xa4-\xc6][\x40-\xfe]"),
    "cp932": re.compile(rb"[\x81-\x83\x88-\x98][\x40-\xfc]"),
}
_WESTERN_BYTES = {
    ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(128, 160)
}
_SAMPLE_BYTES = 20_000
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_BREAKS = re.compile("\r{0,2}\n|[\r\x0b\x0c\u2028\u2029]")


def decode(data: bytes, label: str | None = None) -> str:
    return tidy(_once_encoded(data.decode(encoding_of(data, label), "replace")))


def _once_encoded(text: str) -> str:
    """Undo "Ã©" for "é": UTF-8 that some program read as Western text and encoded again."""
    if text.isascii() or not re.search("[Â-é][\x80-\xbf\u0152-\u2122]", text):
        return text
    try:
        return text.translate(_WESTERN_BYTES).encode("latin-1").decode()
    except UnicodeError:
        return text


def tidy(text: str) -> str:
    """One kind of line break and of space, and no control characters."""
    return _INVISIBLE.sub("", _BREAKS.sub("\n", text)).replace("\xa0", " ").replace("\u202f", " ")


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def narrowed(data: bytes) -> bytes:
    """The same text with no byte order mark, and with its ASCII characters as single bytes."""
    wide = _wide(data)
    return (data.decode(wide, "replace").encode() if wide else data).removeprefix(codecs.BOM_UTF8)


def is_binary(data: bytes) -> bool:
    sample = narrowed(data[:4096]).rstrip(b"\0")
    return len(re.findall(rb"[\x00-\x08\x0e-\x19]", sample)) > 2 + len(sample) / 50


def encoding_of(data: bytes, label: str | None = None) -> str:
    if wide := _wide(data):
        return wide
    named = _codec(label) if label else None
    if named and named.startswith("utf-16") and b"\0" in data:
        return named
    if data.isascii():
        if named and named.startswith(_SEVEN_BIT):
            return named
        return "iso2022_jp_ext" if b"\x1b$B" in data else "utf-8"
    if _is_utf8(data, named):
        return "utf-8"
    if named in _DEFAULTS or named is None or named.startswith(("utf", *_SEVEN_BIT)):
        return _guess(data, named)
    if named not in _DOUBLE_BYTE:
        return named
    rival = max(_EVERYDAY, key=lambda name: _everyday_share(data, name))
    if named in _EVERYDAY and _everyday_share(data, named) < 0.4 and _everyday_share(data, rival) > 0.9:
        return rival if len(data) > 20 else named
    return named if _mostly_decodes(data, named) else _guess(data, None)


def _wide(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 16 and min(even, odd) * 4 < max(even, odd) > 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


@lru_cache(maxsize=256)
def _codec(label: str) -> str | None:
    label = label.strip("\"' \t;").lower().removeprefix("3d").strip('"').removeprefix("x-").partition("*")[0]
    try:
        name = codecs.lookup(_ALIASES.get(label, label.replace("windows-", "cp"))).name
        b"a".decode(name, "replace")  # refuses codecs that are not for text
    except (LookupError, ValueError):
        return None
    return None if "escape" in name or name == "punycode" else _SUPERSETS.get(name, name)


def _is_utf8(data: bytes, named: str | None) -> bool:
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if broken:
        return len(re.findall("[^\0-\x7f\ufffd]", text)) >= (2 if named == "utf-8" else 4) * broken
    # A few Chinese characters in a double-byte encoding can be valid UTF-8 by chance.
    by_chance = named in _DOUBLE_BYTE and not re.search("[\u0800-\uffff]|[A-Za-z][^\0-\x7f]", text)
    return not (by_chance and _mostly_decodes(data, str(named)))


def _mostly_decodes(data: bytes, name: str) -> bool:
    text = data[:_SAMPLE_BYTES].decode(name, "replace").removesuffix("\ufffd")
    return text.count("\ufffd") * 20 <= len(re.findall("[^\0-\x7f]", text))


def _everyday_share(data: bytes, name: str) -> float:
    characters = re.findall("[^\0-\x7f]", data[:_SAMPLE_BYTES].decode(name, "replace"))
    everyday = sum(bool(_EVERYDAY[name].fullmatch(c.encode(name, "replace"))) for c in characters)
    return everyday / max(len(characters), 1)


def _guess(data: bytes, named: str | None) -> str:
    """Statistical detectors need long texts, and a name or a subject is short: the common cases come first."""
    start = re.search(rb"[\x80-\xff]", data)
    sample = data[max(0, (start.start() if start else 0) - 1) :][:_SAMPLE_BYTES]
    runs = re.findall(rb"[\x80-\xff]+", sample)
    in_words = re.findall(rb"(?<=[A-Za-z])[\x80-\xff]{1,2}(?![\x80-\xff])", sample)
    lone = sum(len(run) == 1 for run in runs)
    accents = len(in_words) * 2 > len(runs) or lone == len(runs)
    if not accents:
        best = max(_EVERYDAY, key=lambda name: _everyday_share(sample, name))
        if _everyday_share(sample, best) >= 0.65 and _mostly_decodes(sample, best):
            # Korean syllables take the first half of the range of the common Chinese characters.
            korean = best == "gb18030" and len(runs) > 5 and all(max(run[::2]) <= 0xC8 for run in runs)
            return "cp949" if korean else best
    if accents or named == "cp1252" or max(map(len, runs)) < 3:
        return "cp1252"
    if len(sample) < 100 and _mostly_decodes(sample, "gb18030") and all(len(run) % 2 == 0 for run in runs):
        return "gb18030"
    from charset_normalizer import from_bytes

    detected = from_bytes(sample).best()
    return detected.encoding if detected else "cp1252"
