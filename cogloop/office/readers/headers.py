"""Mail headers: encoded words, address lists and dates.

The standard library decodes each piece. Its `email.policy.default` is not used for whole headers, since it garbles
words that are cut inside their encoding or have a wrong charset, and drops addresses from Outlook's lists.
"""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime

from cogloop.office.entities import Address
from cogloop.text.encoding import decode, one_line

_WORD = re.compile(r"=\?([^?\s]{0,40})\?([bBqQ])\?([^?]*)(?:\?=|\??$)")
_RUN = re.compile(rf"{_WORD.pattern}(?:\s*{_WORD.pattern})*")
_MAILBOX = r"[^\s<>()\[\],;:\"@，；、：]{1,64}@[^\s<>()\[\],;:\"'@，；、]{1,255}"
EMAIL = re.compile(_MAILBOX)
_PIECES = re.compile(rf'{_WORD.pattern}|"(?:[^"\\]|\\.){{0,200}}+"|<[^<>]*>|\([^()]*\)|[^,;"<(=，；]+|.')
_OFFSETS = {
    "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "BST": 1, "WET": 0, "WEST": 1, "EET": 2, "EEST": 3, "MSK": 3,
    "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "IST": 5.5,
}  # fmt: skip
_NUMERIC_DATE = re.compile(r"(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)|(\d\d?)\.(\d\d?)\.(\d{4})")


def header_text(raw: str, charset: str | None = None) -> str:
    """A header as one line of text. `raw` is as the parser gives it; `charset` is that of the body."""
    return decoded_words(unfolded(raw, charset))


def raw_bytes(raw: str) -> bytes:
    """The parser keeps each byte past ASCII as half a surrogate pair."""
    return raw.encode("utf-8", "surrogateescape")


def unfolded(raw: str, charset: str | None) -> str:
    if raw.isascii() and raw.isprintable():
        return " ".join(raw.split())
    # A fold may fall inside a character.
    data = re.sub(rb"(?<=[\x80-\xff])\r?\n[ \t](?=[\x80-\xff])", b"", raw_bytes(raw))
    return one_line(decode(data, charset))


def decoded_words(text: str) -> str:
    return one_line(_RUN.sub(_decoded_run, text)) if "=?" in text else text


def _decoded_run(run: re.Match[str]) -> str:
    """The library joins a character that spans two words. An escape or a group of base64 that does is joined here."""
    words: list[list[str]] = []
    for charset, encoding, payload in _WORD.findall(run[0]):
        word = [charset.lower(), encoding.lower(), payload.replace(" ", "_" if encoding in "qQ" else "")]
        if words and words[-1][:2] == word[:2] and (word[1] == "q" or _is_cut(words[-1][2], word[2])):
            words[-1][2] += word[2]
        else:
            words.append(word)
    try:
        parts = decode_header(" ".join(f"=?{'?'.join(word)}?=" for word in words))
    except HeaderParseError:
        return run[0]
    return "".join(decode(data, charset) for data, charset in parts)


def _is_cut(payload: str, following: str) -> bool:
    """Either the padding was left off, or the base64 text itself was cut; only a cut leaves stray bits."""
    if payload.endswith("=") or len(payload) % 4 == 0:
        return False
    stray = len(payload) % 4 == 1 or payload[-1] not in (
        "AQgw" if len(payload) % 4 == 2 else "AEIMQUYcgkosw048"
    )
    return stray or (following.endswith("=") and len(following) % 4 != 0)


def addresses(raw: str, charset: str | None = None) -> tuple[Address, ...]:
    """Commas or semicolons may separate them, and a name may hold a comma with no quotes around it."""
    text = unfolded(raw, charset)
    if "@" not in text:  # the whole header is encoded, or a list archive has disguised the address
        text = re.sub(r"(?<=\S) at (?=[\w-]+\.\w)", "@", decoded_words(text))
    entries = [""]
    for piece in _PIECES.finditer(text):
        if piece[0] in ",;，；":
            entries.append("")
        else:
            entries[-1] += piece[0]
    found: dict[str, Address] = {}
    surname = ""
    for entry in entries:
        if address := _address(entry, surname):
            found.setdefault(address.email, address)
        surname = "" if address or ":" in entry or "<" in entry else entry.strip()
    return tuple(found.values())


def _address(entry: str, surname: str) -> Address | None:
    bracketed = list(re.finditer(rf"[<\[]\s*(?:mailto:|smtp:)?'?({_MAILBOX})'?\s*(?:[>\]]|$)", entry, re.I))
    match = bracketed[-1] if bracketed else re.search(f"({_MAILBOX})", entry)
    if match is None:
        return None
    email = match[1].strip("'.").lower()
    name = entry[: match.start()].strip() or entry[match.end() :].strip(" ()")
    name = re.sub(r'^[^"=]*:', "", name)  # the name of a group
    if surname and name:
        name = f"{surname}, {name}"
    name = display_name(decoded_words(re.sub(r"\\(.)", r"\1", name)))
    return Address(email=email, name="" if name.lower() == email else name)


def display_name(name: str) -> str:
    """Without its quotes, and with "Surname, Given" turned round."""
    name = one_line(name).strip("\"' ")
    particles = r"(?:(?:[a-z]+|D[aeiu]|De[lnr]|L[ae]|V[ao]n) ){0,2}"
    turned = re.fullmatch(rf"({particles}[^\W\d][\w'’-]*), ?([^\W\d][\w'’-]*(?: \w\.?)?)", name)
    if not turned or re.fullmatch(r"inc|ltd|llc|jr|sr|phd|md|gmbh|plc|hr|it", turned[2], re.I):
        return name
    return turned[1] + turned[2] if re.match("[\u3400-\u9fff]", name) else f"{turned[2]} {turned[1]}"


def moment(text: str, local: tzinfo) -> datetime | None:
    """The time in a Date or Received header, if it is believable. With no zone, it is `local`."""
    text = re.sub(r"\([^()]*\)", " ", text[:200]).strip()
    try:
        found = _wall_time(text)
        if found is None or not 1971 < found.year < 2100:
            return None
        return found.replace(tzinfo=_zone(text, local) or found.tzinfo or local)
    except (ValueError, OverflowError):
        return None


def _zone(text: str, local: tzinfo) -> tzinfo | None:
    if offset := re.search(r"(?:\d:\d\d(?:\.\d+)?|[AP]M|GMT|UTC?)\s*([+-])(\d\d?):?(\d\d)?(?!\d)", text):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    if re.search(r"(\dZ|\b(GMT|UTC?|Z))\b", text):
        return UTC
    name = text.rpartition(" ")[2]
    if name == "CST" and datetime.now(local).utcoffset() == timedelta(hours=8):  # China, not Chicago
        return local
    return timezone(timedelta(hours=_OFFSETS[name])) if name in _OFFSETS else None


def in_24_hours(hour: int, text: str) -> int:
    """The hour, by any word for the morning or the afternoon in the text that it stands in."""
    if re.search(r"(?<![a-z])p\.? ?m\b|下午|晚上|午後|오후", text, re.I):
        return hour % 12 + 12
    return hour % 12 if re.search(r"(?<![a-z])a\.? ?m\b|上午|凌晨|午前|오전", text, re.I) else hour


def _wall_time(text: str) -> datetime | None:
    clock = re.search(r"(?<![+\d-])(\d\d?):(\d\d)(?::(\d\d))?", text)
    hour, minute, second = (int(n or 0) for n in clock.groups()) if clock else (0, 0, 0)
    hour = in_24_hours(hour, text)
    if numeric := _NUMERIC_DATE.search(text):
        year, month, day = map(int, numeric.group(1, 2, 3) if numeric[1] else numeric.group(6, 5, 4))
        return datetime(year, month, day, hour, minute, min(second, 59))  # noqa: DTZ001
    try:
        found = parsedate_to_datetime(text)
    except ValueError:
        if not re.search(r"\d{4}", text):
            return None
        from dateutil.parser import parse

        found = parse(text, fuzzy=True, ignoretz=True)
    return found.replace(hour=hour) if clock else found
