"""A draft as the bytes of a mail (RFC 5322), which read back as what was approved."""

import re
from collections.abc import Iterable
from datetime import datetime
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime

import idna

from cogloop.errors import InputError
from cogloop.office.dispatch import Dispatch
from cogloop.office.entities import Address
from cogloop.office.readers import mime
from cogloop.text.encoding import encoding_of, is_binary, one_line, tidy

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.+[\w!#$%&'*+/=?^`{|}~-]+)*@[\w-]+(\.[\w-]+)*")
_MESSAGE_ID = re.compile(r"[!-;=?-~]{1,250}")
_LONGEST_ADDRESS = 254
_LONGEST_NAME = 200
_LONGEST_WORD = 68
"""What fits on a line of 78 characters after "Subject: "."""
# The library's own folding of parsed headers can encode the comma between two addresses, lose the quotes around
# a name, or change the spaces in a subject. So headers are folded here, and it is told to leave them alone.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none", utf8=True)
_BCC = re.compile(rb"^Bcc:.*\n(?:[ \t].*\n)*", re.M)


def compose(dispatch: Dispatch, message_id: str, now: datetime) -> bytes:
    """The sender's own copy, which names the blind copies. Raises `InputError` for a wrong address."""
    draft, sender = dispatch.draft, dispatch.sender
    message = EmailMessage(_POLICY)
    people = {"From": [sender] if sender.email else [], "To": draft.to, "Cc": draft.cc, "Bcc": draft.bcc}
    for header, addresses in people.items():
        if addresses:
            message.set_raw(header, _mailboxes(addresses))
    message.set_raw("Subject", _subject(one_line(draft.subject)))
    message["Date"] = format_datetime(now)
    message.set_raw("Message-ID", f"<{message_id}>")
    if draft.answers and _MESSAGE_ID.fullmatch(draft.answers.id):
        earlier = [i for i in draft.answers.references if _MESSAGE_ID.fullmatch(i)]
        thread = [*earlier[:1], *earlier[1:][-18:], draft.answers.id]
        message.set_raw("In-Reply-To", f"<{draft.answers.id}>")
        message.set_raw("References", "\n ".join(f"<{i}>" for i in thread))
    message.set_content(tidy(draft.body), cte="quoted-printable")
    for file in dispatch.files:
        _attach(message, file)
    return message.as_bytes()


def without_bcc(composed: bytes) -> bytes:
    """The copy that the recipients get."""
    headers, gap, body = composed.partition(b"\r\n\r\n")
    return _BCC.sub(b"", headers) + gap + body


def on_the_wire(email: str) -> str:
    """An address with its domain in ASCII, which every server takes. Raises `InputError` if it is none."""
    if _ADDRESS.fullmatch(email) and "=?" not in email and len(email.encode()) <= _LONGEST_ADDRESS:
        user, _, domain = email.rpartition("@")
        user = f'"{user}"' if ".." in user else user  # such mailboxes exist, and are valid only in quotes
        try:
            return f"{user}@{domain if domain.isascii() else idna.encode(domain, uts46=True).decode()}"
        except idna.IDNAError:
            pass
    raise InputError(f"{email!r} is not a mail address.")


def _mailboxes(addresses: Iterable[Address]) -> str:
    return ",\n ".join(map(_mailbox, addresses))


def _mailbox(address: Address) -> str:
    name, email = one_line(address.name)[:_LONGEST_NAME].strip(), on_the_wire(address.email)
    if not name:
        return email
    if not _is_plain(name):
        return f"{_encoded(name, 'From')}\n <{email}>"
    if not re.fullmatch(r"[\w ]+", name):
        name = '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'
    return f"{name} <{email}>"


def _subject(text: str) -> str:
    if _is_plain(text) and all(len(word) <= _LONGEST_WORD for word in text.split()):
        return Header(text, header_name="Subject").encode(splitchars=" ")
    return _encoded(text, "Subject")


def _is_plain(text: str) -> bool:
    """Whether it can stand in a header as it is. Readers would decode "=?…?=", even to a line break."""
    return text.isascii() and text.isprintable() and "=?" not in text


def _encoded(text: str, header: str) -> str:
    """As encoded words (RFC 2047)."""
    return Header(text, "utf-8", maxlinelen=76, header_name=header).encode()


def _attach(message: EmailMessage, file: mime.MailFile) -> None:
    kind = "text/markdown" if file.name.lower().endswith((".md", ".markdown")) else file.content_type
    if not re.fullmatch(r"(?!multipart|message)[a-z]+/[a-z0-9.+-]+", kind):
        kind = "application/octet-stream"
    main, _, sub = kind.partition("/")
    # The bytes go as they are, so a text must say what they really are.
    text = main == "text" and not is_binary(file.data)
    parameters = {"charset": _charset_name(encoding_of(file.data, file.charset))} if text else {}
    name = one_line(file.name).replace("=?", "= ?")
    # In a policy that allows UTF-8, the name would not be encoded, and only some servers would take the mail.
    part = EmailMessage(_POLICY.clone(utf8=False))
    part.set_content(file.data, main, sub, disposition="attachment", filename=name, params=parameters)
    for header in ("Content-Type", "Content-Disposition"):
        folded = part.policy.fold(header, part[header]).partition(":")[2].strip()
        del part[header]
        part.set_raw(header, folded)
    if not message.is_multipart():
        message.make_mixed()
    message.attach(part)


def _charset_name(codec: str) -> str:
    names = {
        "big5hkscs": "big5",
        "euc_jis_2004": "euc-jp",
        "cp932": "shift_jis",
        "cp949": "euc-kr",
        "iso2022_jp_ext": "iso-2022-jp",
    }
    return names.get(codec) or re.sub(r"^cp(?=125)", "windows-", codec).replace("16-", "16")
