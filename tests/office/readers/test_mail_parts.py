"""Mail that lists, signatures and mail programs have rewritten."""

import plistlib
import struct

import pytest
from asn1crypto.cms import ContentInfo

from cogloop.errors import CogloopError
from tests.office.readers.files import docx
from tests.office.readers.test_mail import HEAD, MIXED, b64, read
from tests.office.readers.test_workbooks import book, saved
from tests.office.test_bounds import opened
from tests.office.test_workspace import write

LIST = "To: club@lists.example\nDate: 4 May 2026 10:00 +0200\nList-Post: <mailto:club@lists.example>\n"
ENCODED = "Content-Transfer-Encoding: base64\n\n"


@pytest.mark.parametrize(
    "headers",
    [
        "From: \"'Ada Quill' via Club\" <club@lists.example>\nX-Original-Sender: ada@one.example",
        "From: Ada Quill via Club <club@lists.example>\nReply-To: club@lists.example\n"
        "Cc: Bo <bo@x.example>, Ada Quill <ada@one.example>",
        'From: "Ada Quill (via club Mailing List)" <club@lists.example>\nReply-To: ada@one.example',
        "From: Club <club@lists.example>\nAuthor: Ada Quill <ada@one.example>",
        "From: Ada Quill via groups.io <ada=one.example@groups.io>",
        "From: Ada Quill <ada@one.example.INVALID>",
        "From: Ada Quill <0001-dmarc-request@lists.example>\nReply-To: Ada Quill <ada@one.example>",
        "From: Ada Quill <ada@one.example>\nX-Original-From: Bo <bo@x.example>\nReply-To: bo@x.example",
    ],
)
def test_the_author_stands_behind_a_rewritten_from(headers):
    sender = read(f"{LIST}{headers}\n\nHi".encode()).sender
    assert (sender.name, sender.email) == ("Ada Quill", "ada@one.example")


@pytest.mark.parametrize(
    ("plain", "html"),
    [
        ("The fee is 10 12 pounds.", "The fee is <s>10</s> 12 pounds."),
        ("Your mail program cannot show this message, sorry about that.", "The fee is 12 pounds."),
        ("The fee is...", "The fee is 12 pounds."),
        ("The fee is 12 pounds.", "<img src=x>"),
        ("The fee is 12 pounds.", "View this in your browser"),
        (
            "The fee is 12 pounds. Or just 10 if they ask for less",
            "The fee is 12 pounds.<p hidden>Or just 10 if they ask for less",
        ),
    ],
)
def test_of_two_forms_the_one_with_the_content_is_read(plain, html):
    parts = f"Content-Type: multipart/alternative; boundary=b\n\n--b\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}"
    assert read(HEAD + parts.encode()).body == "The fee is 12 pounds."


def signed(content):
    inner = {"content_type": "data", "content": content}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    return b64(ContentInfo({"content_type": "signed_data", "content": data}).dump())


def winmail(body):
    return b64(b"\x78\x9f\x3e\x22\1\0" + struct.pack("<BHHI", 1, 0x800C, 2, len(body)) + body + b"\0\0")


SEALED = b64(ContentInfo({"content_type": "enveloped_data"}).dump())
SIGNED = signed(b"Content-Type: text/plain\r\n\r\n- The fee is 12.")


@pytest.mark.parametrize(
    "rest",
    [
        f"Content-Type: application/x-pkcs7-mime\n{ENCODED}{SIGNED}",
        f"Content-Type: application/octet-stream; name=smime.p7m\n{ENCODED}{SIGNED}",
        f"Content-Type: application/ms-tnef\n{ENCODED}{winmail(b'- The fee is 12.')}",
        "\n-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - The fee is 12.\n"
        "-----BEGIN PGP SIGNATURE-----\n\nabcd\n-----END PGP SIGNATURE-----",
        f"{ENCODED}{b64(b'- The f')}\n{b64(b'ee is 12.')}\n",
    ],
    ids=range(5),
)
def test_a_wrapped_body_is_read(rest):
    assert read(HEAD + rest.encode()).body == "- The fee is 12."


@pytest.mark.parametrize(
    ("rest", "problem"),
    [
        ("\n-----BEGIN PGP MESSAGE-----\n\nabcd\n-----END PGP MESSAGE-----", "encrypted"),
        (
            f"Content-Type: application/pkcs7-mime\n{ENCODED}{SEALED}",
            "encrypted",
        ),
        ("Content-Type: image/png\nContent-ID: <a>\n\nxx", "but pictures"),
        (f"{MIXED}Content-Type: image/jpeg; name=scan.jpg\n\nxx", "scan.jpg: files of its kind"),
        (
            f"{MIXED}Content-Type: text/plain; name=a.txt\nX-Mozilla-Altered: AttachmentDeleted\n\nGone",
            "not kept",
        ),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_named(rest, problem):
    problems = []
    read(HEAD + rest.encode(), problems=problems)
    assert problem in problems[0]


def test_files_in_other_wrappings_are_read():
    files = {
        "a.xlsx": b64(saved(book(["saw", 8])[0])),
        "b.txt.p7m": signed(b"glue"),
        "c.docx": b64(docx("<p><r><t>rope</t></r></p>")),
    }
    parts = "--b\n".join(
        f"Content-Type: application/octet-stream; name={n}\n{ENCODED}{d}\n" for n, d in files.items()
    )
    mail = read(HEAD + f"{MIXED}{parts}--b\n\nbegin 644 d.txt\n#=&5A\n`\nend\n--b--".encode())
    assert [attachment.text for attachment in mail.attachments] == ["saw | 8", "glue", "rope", "tea"]
    assert mail.body == "Hi"


def emlx(message, flags):
    return f"{len(message)}\n{message}{plistlib.dumps({'flags': flags}).decode()}"


def test_apple_mail_keeps_flags_and_attachments_beside_the_message(tmp_path):
    message = (
        f"{HEAD.decode()}{MIXED}Content-Type: text/plain; name=a.txt\nX-Apple-Content-Length: 4\n\n\n--b--\n"
    )
    files = {"Messages/7.partial.emlx": emlx(message, 0), "Attachments/7/2/a.txt": "4471"}
    workspace = opened(write(tmp_path, files | {"Messages/8.emlx": emlx(f"{HEAD.decode()}\nDeleted", 3)}))
    [mail] = workspace.mail()
    assert (mail.unread, mail.attachments[0].text, workspace.attachments(mail)[0].data) == (
        True,
        "4471",
        b"4471",
    )
    (tmp_path / "Attachments/7/2/a.txt").unlink()
    with pytest.raises(CogloopError, match=r"not kept a\.txt"):
        workspace.attachments(mail)


def test_a_problem_stays_listed_when_its_mailbox_grows(tmp_path):
    first = (
        f"From - \n{HEAD.decode()}Subject: Lease\n{MIXED}Content-Type: image/png; name=a.png\n\nxx\n--b--\n"
    )
    workspace = opened(write(tmp_path, {"in.mbox": first}))
    write(tmp_path, {"in.mbox": f"{first}From - \n{HEAD.decode()}\nTwo\n"})
    [problem] = workspace.refresh()
    assert problem.startswith("in.mbox: message 1 ('Lease'): skipped the text of the attachment a.png")
    assert workspace.count_mail() == 2
