"""Mail is read back by the standard library's older parser, which shares no code with the header objects."""

import email
import re
from datetime import UTC, datetime
from email.header import decode_header
from email.utils import getaddresses

from hypothesis import given, settings
from hypothesis import strategies as st

from cogloop.office.dispatch import Dispatch
from cogloop.office.entities import Address, Draft
from cogloop.office.message import compose, without_bcc
from cogloop.office.readers.mime import MailFile

WORDS = [
    "Zoë",
    "周报",
    "O'Neil,",
    '"Bo"',
    "a.b",
    "(x)",
    "<y@z>",
    "=?utf-8?q?a?=",
    "\\",
    ":;",
    "é" * 30,
    "w" * 90,
    "😀",
]
words = st.sampled_from(WORDS) | st.text("abcXYZ09_-ßø会议", min_size=1, max_size=12)
lines = st.lists(words, max_size=9).map(" ".join).filter(lambda line: len(line) <= 200)
emails = st.builds(
    "{}@{}.example".format, st.text("abc+'", min_size=1, max_size=30), st.text("xyz", min_size=1, max_size=30)
)
people = st.lists(st.builds(Address, email=emails, name=lines), max_size=5).map(tuple)


def decoded(value):
    if not value.lstrip().startswith("=?"):
        return value
    return "".join(part.decode(charset) for part, charset in decode_header(value))


def header(message, name):
    return re.sub(r"\r\n(?=[ \t])", "", message.get(name, "")).strip()


def mailboxes(message, name):
    pairs = getaddresses([header(message, name)]) if name in message else []
    return tuple(Address(email=address, name=decoded(shown)) for shown, address in pairs)


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(
    people,
    people,
    people,
    lines,
    st.lists(lines, max_size=4),
    st.lists(words, min_size=1, max_size=3),
    st.binary(),
)
def test_a_mail_reads_back_as_it_was_approved(to, cc, bcc, subject, paragraphs, file_words, data):
    body, file_name = (
        "\n".join(["From here", ".", *paragraphs, "End"]),
        " ".join(file_words).replace("=?", "") + ".bin",
    )
    draft = Draft(to=to, cc=cc, bcc=bcc, subject=subject, body=body)
    sender = Address(email="me@two.example", name="Mé, Myself")
    own = compose(
        Dispatch(draft, None, sender, None, [MailFile(file_name, "", data)]),
        "a@b",
        datetime(2030, 1, 1, tzinfo=UTC),
    )
    assert own.isascii() and max(map(len, own.split(b"\r\n"))) <= 998
    assert mailboxes(email.message_from_bytes(own), "Bcc") == bcc
    message = email.message_from_bytes(without_bcc(own))
    assert [mailboxes(message, name) for name in ("From", "To", "Cc", "Bcc")] == [(sender,), to, cc, ()]
    assert decoded(header(message, "Subject")) == subject
    text, attached = message.get_payload()
    assert text.get_payload(decode=True).decode().replace("\r\n", "\n") == body + "\n"
    assert (attached.get_filename(), attached.get_payload(decode=True)) == (file_name, data)
