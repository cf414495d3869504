"""Telling what the sender wrote from the earlier mail that is quoted with it."""

import re

_ATTRIBUTION = re.compile(
    r"(On|Am|Le|El|Il|Op|At|在|\S.{0,80}于) ?.{4,250}"
    r"(wrote|schrieb.{0,120}|écrit|escribió|scritto|schreef.{0,120}|写道|寫道) ?[:：]|At \d{4}-.{4,250}wrote:"
)
_ORIGINAL = re.compile(
    r"[-_ ]{2,}(Original( Message)?|Ursprüngliche Nachricht|Message d'origine|Replied Message"
    r"|(回复的)?原始?[邮郵]件|邮件原件)[-_ ]{2,}",
    re.I,
)
_FROM = re.compile(r"\*?(From|Von|De|发件人|寄件者)\*? ?[:：|]")
_SENT = re.compile(r"\*?(Sent|Date|Gesendet|Envoyé|Enviado|发送时间|发送日期|日期|时间|寄件日期)\*? ?[:：|]")
_FORWARD = re.compile(
    r"[- ]*(Forwarded message|Begin forwarded message|转发的?邮件(信息)?|转发的消息)[-:： ]*", re.I
)
_FORWARD_SUBJECT = re.compile(r"\s*(fwd?|wg|tr|转发|轉寄)\s*[:：]", re.I)


def split_quoted(text: str, subject: str) -> tuple[str, str]:
    """The sender's own words, and the quotation. What is forwarded counts as said: it may be the only copy."""
    lines = [line.rstrip() for line in text.split("\n")]
    own: list[str] = []
    quoted: list[str] = []
    forwarding = bool(_FORWARD_SUBJECT.match(subject))
    for number, line in enumerate(lines):
        forwarding = forwarding or bool(_FORWARD.fullmatch(line.lstrip("> ")))
        if forwarding:
            own.append(line.lstrip("> ") if line.startswith(">") else line)
        elif re.match(r">(?![=\d])", line):
            quoted.append(line[1:].removeprefix(" "))
        elif _starts_original(lines, number):
            quoted += lines[number:]
            break
        elif _is_attribution(lines, number):
            quoted.append(line)
        else:
            own.append(line)
    said = re.sub(r"\n{3,}", "\n\n", "\n".join(own)).strip().rstrip("_").rstrip()
    earlier = "\n".join(quoted).strip()
    return (said, earlier) if said else (earlier, "")


def without_escapes(text: str) -> str:
    """A mail that was once in an mbox keeps its ">From " after it is saved alone. A quotation has company."""
    return re.sub(
        r"^(>.*\n|.*[:：]\n+)?>From (?!.*\n>)", lambda m: m[0] if m[1] else "From ", text, flags=re.M
    )


def _is_attribution(lines: list[str], number: int) -> bool:
    line = lines[number]
    if len(line) > 400 or not line:
        return False
    before = lines[number - 1] if number else ""
    after = lines[number + 1] if number + 1 < len(lines) else ""
    # A long attribution is wrapped over two lines.
    if line.endswith((":", "：")):
        return bool(_ATTRIBUTION.fullmatch(line) or _ATTRIBUTION.fullmatch(f"{before} {line}"))
    wrapped = after.endswith((":", "：")) and not _ATTRIBUTION.fullmatch(after)
    return wrapped and bool(_ATTRIBUTION.fullmatch(f"{line} {after}"))


def _starts_original(lines: list[str], number: int) -> bool:
    line = lines[number].strip()
    if _ORIGINAL.fullmatch(line):
        return True
    if _FROM.match(line):
        block = [after.strip() for after in lines[number + 1 : number + 9]]
        # A ticket also has "From:" and "Date:", but no subject.
        titled = any(re.match(r"\*?(Subject|Betreff|Objet|Asunto|主 ?题|主旨)", after) for after in block)
        return titled and any(_SENT.match(after) for after in block)
    if line.endswith((":", "：")) and _is_attribution(lines, number):
        return not any(after.startswith(">") for after in lines[number + 1 : number + 4])
    return False


def unflowed(text: str, delete_space: bool) -> str:
    """Join the lines of format=flowed text (RFC 3676)."""
    lines: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        flows = words.endswith(" ") and words != "-- "
        if flows and delete_space:
            words = words[:-1]
        if open_depth == depth:
            lines.append(words)
        else:
            lines.append(f"\n{'>' * depth}{' ' if depth else ''}{words}")
        open_depth = depth if flows else None
    return "".join(lines)[1:]
