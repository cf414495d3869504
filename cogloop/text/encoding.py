"""Text on its way in from users' files, and out to SQLite."""

import codecs
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cogloop.errors import InputError

_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_EVIDENT = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso2022_jp_2")
# The other codecs that chardet chooses from. A name is too short for statistics alone, so each has a prior weight.
_WEIGHTS = {
    "cp1252": 15, "gb18030": 5, "cp1250": 3, "cp1254": 3, "big5hkscs": 1, "cp932": 1, "cp949": 1,
    "euc_jis_2004": 1, "cp1251": 1, "koi8-r": 1, "cp1253": 1, "cp1255": 1, "cp1256": 1, "cp874": 1, "mac-roman": 1,
}  # fmt: skip
# Programs name the old standard and write the vendor's larger set.
_SUPERSETS = {
    "gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "cp950": "big5hkscs", "shift_jis": "cp932",
    "euc_kr": "cp949", "euc_jp": "euc_jis_2004", "iso2022_jp": "iso2022_jp_ext",
}  # fmt: skip
_DOUBLE_BYTE_LABEL, _OTHER_LABEL = 0.15, 0.9
"""What a label adds to the confidence in its codec. Alphabets are hard to tell apart by their bytes."""
_NAME_BYTES = 8
"""A name as short as this may be valid in any codec by chance, so its label is believed."""
_SAMPLE_BYTES = 20_000
_NOT_PLAIN = re.compile(rb"[\x1b\x80-\xff]|\0[^\0]")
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
    """The codec that `chardet` ranks first, when its ranking is weighed with the label or with how common each is.

    Its first choice alone misreads common files: "Núñez" in a Western table is taken for Polish.
    """
    named = _codec(label or "")
    sample = b"".join(filter(_NOT_PLAIN.search, data.splitlines(keepends=True)))[:_SAMPLE_BYTES]
    if named and len(sample) <= _NAME_BYTES and not named.startswith("utf-16"):
        return named
    if not sample or _is_mostly_utf8(sample):
        return "utf-8"
    from chardet import detect_all

    ranking = detect_all(
        sample, ignore_threshold=True, include_encodings=(*_WEIGHTS, *_EVIDENT), compat_names=False
    )
    found = {"cp1252": 0.0} | {codec: one["confidence"] for one in ranking if (codec := one["encoding"])}
    if named:
        found[named] = found.get(named, 0) + (
            _DOUBLE_BYTE_LABEL if named in _SUPERSETS.values() else _OTHER_LABEL
        )
    return max(found, key=lambda name: found[name] * (1 if named else _WEIGHTS.get(name, 1)))


def _is_mostly_utf8(data: bytes) -> bool:
    """chardet rules out UTF-8 at the first damaged byte, which would garble a whole export for one cut character."""
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) > 3 * damaged


def _codec(label: str) -> str:
    """The codec that a label means on the web, or else in Python. Empty if it is unknown, or a program's default."""
    import webencodings

    label = label.strip("\"' \t;").lower().removeprefix("3d").strip('"').partition("*")[0]
    try:
        known = webencodings.lookup(label)
        codec = known.codec_info if known and known.name != "replacement" else codecs.lookup(label)
        b"a".decode(codec.name, "replace")  # refuses codecs that are not for text
    except (LookupError, ValueError):
        return ""
    telling = not re.search("escape|punycode|cp1252|utf-[38]", codec.name)
    return _SUPERSETS.get(codec.name, codec.name) if telling else ""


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
    for number, line in enumerate(narrowed(raw).splitlines(), 1):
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
