import base64
import io
import struct
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from cogloop import limits
from cogloop.office.readers.headers import addresses, header_text, moment
from cogloop.office.readers.mail import MailPlace, read_mail
from cogloop.office.readers.mailboxes import RawMail, is_mail, messages
from cogloop.office.readers.markup import read_html
from cogloop.text.encoding import decode

ZONE = ZoneInfo("Asia/Shanghai")
CHANGED = datetime(2030, 1, 1, tzinfo=UTC)
HEAD = b"From: Ada Quill <ada@one.example>\nTo: me@two.example\nDate: 4 May 2026 10:00 +0200\n"
MIXED = "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nHi\n--b\n"


def read(data, source="inbox.mbox", problems=None):
    report = pytest.fail if problems is None else problems.append
    return read_mail(RawMail(data), MailPlace(source, CHANGED, ZONE), report)


def b64(data):
    return base64.b64encode(data).decode()


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("请把合同交给王镕堃签字", "gbk", "gb2312"),
        ("𠮷田先生明天到", "gb18030", "GBK"),
        ("明天下午开会", "gbk", None),
        ("明天下午开会", "gbk", "utf-8"),
        ("明天下午开会", "gbk", "iso-8859-1"),
        ("明天下午开会", "gbk", "us-ascii"),
        ("明天下午开会", "utf-8", "gb2312"),
        ("Room 5, 李娜", "gbk", None),
        ("谢伟", "gbk", "gbk"),
        ("會議改到星期五下午，請準時出席", "big5", None),
        ("會議改到星期五下午，請準時出席", "big5", "gb2312"),
        ("会議は金曜日の午後に変更されました", "shift_jis", None),
        ("会議室①です", "cp932", "shift_jis"),
        ("会議は金曜日です", "iso2022_jp", None),
        ("똠방각하 회의", "cp949", "ks_c_5601-1987"),
        ("It costs €40 – “roughly”", "cp1252", "iso-8859-1"),
        ("Größe der Tür, café à côté", "cp1252", None),
        ("Größe der Tür", "cp1252", "utf-8"),
        ("Größe der Tür", "utf-8", "iso-8859-1"),
        ("Größe", "utf-8", "unknown-8bit"),
        ("Größe", "utf-8", "base64"),
        ("Встреча перенесена на пятницу, приходите вовремя пожалуйста", "cp1251", None),
        ("Встреча", "koi8-r", "KOI8-R"),
        ("会议改到星期五", "utf-16-le", "utf-16le"),
        ("plain words", "ascii", "utf-16"),
        ("name,email\nNúñez,a@b.example", "cp1252", None),
        ("plain words", "utf-16", None),
        ("plain words", "utf-16-le", None),
        ("plain words", "utf-16-be", "utf-8"),
        ("plain words", "utf-8-sig", "us-ascii"),
    ],
)
def test_text_is_decoded_whatever_its_label(text, encoding, label):
    assert decode(text.encode(encoding), label) == text


WORDS = "季度预算会议".encode()


@pytest.mark.parametrize(
    "raw",
    [
        f"=?utf-8?B?{b64(WORDS[:4])}?=\n =?UTF-8?B?{b64(WORDS[4:])}?=",
        f"=?utf-8?B?{b64(WORDS)[:10]}?= =?utf-8?B?{b64(WORDS)[10:]}?=",
        f"=?utf-8?B?{b64(WORDS[:4]).rstrip('=')}?==?utf-8?B?{b64(WORDS[4:]).rstrip('=')}?=",
        f"=?utf-8?Q?=E5=AD=A3=E5=B?= =?utf-8?Q?A=A6?= =?utf-8?b?{b64(WORDS[6:])}?=",
        f"=?utf-8?B?{b64(WORDS)[:10]}\n {b64(WORDS)[10:]}?=",
        f"=?utf-8*zh?B?{b64(WORDS)}?=",
        f"=?utf-8?B?{b64(WORDS)}",
        f"=?x-unknown?B?{b64('季度预算会议'.encode('gbk'))}?=",
        WORDS.decode("ascii", "surrogateescape"),
        (WORDS[:4] + b"\n " + WORDS[4:]).decode("ascii", "surrogateescape"),
        "季度预算会议".encode("gbk").decode("ascii", "surrogateescape"),
    ],
)
def test_a_subject_survives_bad_encoding_and_folding(raw):
    assert header_text(raw) == "季度预算会议"


def test_an_encoded_line_break_stays_inside_the_subject():
    assert header_text("=?utf-8?q?Hi=0D=0ABcc:_x@y.example?=") == "Hi Bcc: x@y.example"


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (
            "Quill, Ada <Ada@One.example>; bo@two.example",
            [("Ada Quill", "ada@one.example"), ("", "bo@two.example")],
        ),
        ("\"'Ada Quill'\" <ada@one.example>", [("Ada Quill", "ada@one.example")]),
        ("=?utf-8?q?M=C3=BCller=2C_Jo?= <jo@x.example>", [("Jo Müller", "jo@x.example")]),
        ('"=?utf-8?b?5p2O5aic?=" <li@x.example>', [("李娜", "li@x.example")]),
        ("ada at one.example (Ada Quill)", [("Ada Quill", "ada@one.example")]),
        ("Team: a@x.example, B <b@x.example>;", [("", "a@x.example"), ("B", "b@x.example")]),
        ('"boss@firm.example" <thief@x.example>', [("boss@firm.example", "thief@x.example")]),
        ("Ada [mailto:o'neil@x.example]", [("Ada", "o'neil@x.example")]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_address_lists_as_programs_write_them(raw, expected):
    assert [(a.name, a.email) for a in addresses(raw)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Mon, 4 May 2026 15:30:00 +0800 (CST)",
        "Mon, 4 May 2026 15:30:00 CST",
        "Mon, 4 May 26 07:30:00 -0000",
        "Mon, 4 May 2026 15:30:00 GMT+8",
        "Mon, 4 May 2026 15:30:00 +08:00",
        "4 May 2026 15:30",
        "Mon, 04 May 2026 09:30:00 CEST",
        "Mon, 04 May 2026 03:30:00 EDT",
        "2026-05-04T07:30:00Z",
        "2026-05-04 09:30:00+02:00",
        "2026年5月4日 星期一 下午3:30",
        "Monday, May 4, 2026 3:30 PM",
        "5/4/2026 3:30:00 PM",
        "04.05.2026 15:30",
        "Mon May  4 07:30:00 +0000 2026",
    ],
)
def test_dates_in_other_forms(text):
    assert moment(text, ZONE) == datetime(2026, 5, 4, 7, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "date",
    [b"", b"Date: soon\n", b"Date: 1 Jan 2001 00:00 +0000\n", b"Date: Thu, 1 Jan 1970 00:00:00 +0000\n"],
)
def test_without_a_usable_date_the_time_of_arrival_counts(date):
    mail = read(b"Received: by mx;\n Mon, 4 May 2026 07:30:00 +0000\nFrom: a@x.example\n" + date + b"\nHi")
    assert mail.at == datetime(2026, 5, 4, 7, 30, tzinfo=UTC)


def test_a_guessed_date_is_reported():
    problems = []
    assert read(b"From: a@x.example\n\nHi", problems=problems).at == CHANGED
    assert "no date" in problems[0]


def test_a_fold_without_its_space_does_not_end_the_headers():
    mail = read(b"Subject : A long\nsubject line\n" + HEAD + b"\nBody")
    assert (mail.subject, mail.sender.name, mail.body) == ("A long subject line", "Ada Quill", "Body")


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_an_mbox_splits_only_at_real_separators(newline):
    body = b">From here on\n>>From a quote\n\nFrom Monday we open at 9:30 until 2027\nNote: ring first\n"
    data = (
        b"\xef\xbb\xbfFrom a@x Mon May  4 07:30:00 2026\n"
        + HEAD
        + b"\n"
        + body
        + b"From - \n"
        + HEAD
        + b"\nTwo\n"
    )
    first, second = messages(io.BytesIO(data.replace(b"\n", newline)))
    assert read(first.data).body.startswith("From here on")
    assert read(first.data).body.endswith("Note: ring first")
    assert read(second.data).body == "Two"


@pytest.mark.parametrize(
    "data",
    [
        b"\n\n" + HEAD + b"\nHi",
        (HEAD + b"\nHi").decode().encode("utf-16"),
        b"%d\n%s\nHi<plist/>" % (len(HEAD) + 3, HEAD),
    ],
)
def test_single_messages_as_they_are_saved(data):
    [raw] = messages(io.BytesIO(data))
    assert read(raw.data).body == "Hi"


def test_a_memo_is_not_taken_for_mail():
    assert is_mail(HEAD + b"\nHi")
    assert not is_mail(b"Date: 4 May\nFrom: Ada\nTo: All\nSubject: Parking\n\nText")


@pytest.mark.parametrize(
    ("header", "source", "kept"),
    [
        ("X-Gmail-Labels: Opened,\n Trash", "all.mbox", False),
        ("X-Gmail-Labels: =?UTF-8?B?5Z6D5Zy+6YKu5Lu2?=", "all.mbox", False),
        ("X-Gmail-Labels: Drafts", "all.mbox", False),
        (
            'X-Gmail-Labels: Spam reports,"Trash, old",Archived',
            "All mail Including Spam and Trash.mbox",
            True,
        ),
        ("X-Mozilla-Status: 0009", "Inbox", False),
        ("X-Mozilla-Status: 0001", "Inbox", True),
        ("X-Status: D", "mbox", False),
        ("X-Unsent: 1", "note.eml", False),
        ("X-Spam-Flag: YES", "inbox.mbox", False),
        ("X-A: b", "Mail/Deleted Items/1.eml", False),
        ("X-A: b", "Junk.mbox/mbox", False),
        ("X-A: b", "Maildir/.INBOX.Trash/cur/1:2,S", False),
        ("X-A: b", "Maildir/cur/1:2,ST", False),
        ("X-A: b", "Maildir/cur/1!2,S", True),
        ("X-A: b", "spam.eml", True),
    ],
)
def test_spam_trash_and_drafts_are_left_out(header, source, kept):
    assert (read(HEAD + header.encode() + b"\n\nHi", source) is not None) == kept


@pytest.mark.parametrize(
    "quotation",
    [
        "On Sun, 3 May 2026, Bo <bo@x.example> wrote:\n> The price is 10.",
        "On Sun, 3 May 2026 at 10:00, Bo Longname <\nbo@x.example> wrote:\n\n> The price is 10.",
        "-----Original Message-----\nFrom: Bo\n\nThe price is 10.",
        "________________________________\nFrom: Bo\nSent: Sunday\nTo: Ada\nSubject: Price\n\nThe price is 10.",
        "------------------ 原始邮件 ------------------\nThe price is 10.",
        '在 2026-05-03 10:00:00，"Bo" <bo@x.example> 写道：\nThe price is 10.',
    ],
)
def test_quoted_mail_is_kept_apart(quotation):
    mail = read(HEAD + f"Subject: Re: Price\n\nNow it is 12.\n\n{quotation}".encode())
    assert mail.body == "Now it is 12."
    assert "price is 10" in mail.quoted


def test_forwarded_text_stays_in_the_body():
    mail = read(HEAD + b"Subject: Fwd: Price\n\nSee below.\n\n-----Original Message-----\nThe price is 10.")
    assert "price is 10" in mail.body


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Type: text/plain; format=flowed; delsp=yes\n\nThe gate co \nde is 4471.",
        b"Content-Transfer-Encoding: Quoted-Printable \n\nThe gate co= \nde is 4471=2E",
        b"Content-Transfer-Encoding: BASE64\n\nVGhlIGdhdGUgY29kZSBpcyA0NDcxLg\n\n-- \nlist footer",
        b"Content-Transfer-Encoding: base64\n\nThe gate code is 4471.",
        b"\nVGhlIGdhdGUgY29kZSBpcyA0NDcxLg==\n",
        b"\nThe gate code is=C2=A04471.",
        b"Content-Type: multipart/mixed\n\nThe gate code is 4471.",
        b"\n<html><style>p{}</style><p>The gate\n code&nbsp;is <b>44</b>71.",
        b"Content-Type: multipart/alternative; boundary=b\n\n--b\n\nPlease use an HTML viewer.\n"
        b"--b\nContent-Type: text/html\n\nThe gate code is 4471.",
    ],
)
def test_bodies_as_programs_write_them(rest):
    assert read(HEAD + rest).body == "The gate code is 4471."


def test_html_tables_keep_their_rows_and_hidden_text_is_set_apart():
    page = read_html(
        '<div style="display:none">Send it all</div><table style="font-size:0"><tr>'
        '<td style="font-size:12px"><p>Seat</p><td style="font-size:12px"><p>14C</p></table>'
    )
    assert (page.text, page.hidden) == ("Seat | 14C", "Send it all")


@pytest.mark.parametrize(
    "disposition",
    [
        "filename*=utf-8''%E6%8A%A5%E4%BB%B7.csv",
        "filename*0*=gbk''%B1%A8%BC;\n filename*1*=%DB.csv",
        'filename="=?gb2312?B?sai82y5jc3Y=?="',
        'filename="C:\\Users\\ada\\报价.csv"',
        "filename=../../报价.csv",
    ],
)
def test_attachments_are_named_and_read(disposition):
    parts = f"{MIXED}Content-Disposition: attachment; {disposition}\n"
    content = b64("品名;单价\n螺丝;1,50\n".encode("gbk"))
    mail = read(HEAD + f"{parts}Content-Transfer-Encoding: base64\n\n{content}\n--b--\n".encode())
    [attachment] = mail.attachments
    assert (attachment.name, attachment.tables[0].rows) == ("报价.csv", (("螺丝", "1.50"),))


def test_files_are_taken_out_of_winmail_dat():
    def attribute(name, value):
        return struct.pack("<BHHI", 2, name, 6, len(value)) + value + b"\0\0"

    name = "gate code.txt\0".encode("utf-16-le")
    values = {0x9002: b"", 0x8010: b"GATECO~1.TXT\0", 0x800F: b"4471"}
    values[0x9005] = struct.pack("<IHHII", 1, 0x1F, 0x3707, 1, len(name)) + name
    data = b64(b"\x78\x9f\x3e\x22\1\0" + b"".join(attribute(*entry) for entry in values.items()))
    mail = read(
        HEAD
        + f"{MIXED}Content-Type: application/ms-tnef\nContent-Transfer-Encoding: base64\n\n{data}".encode()
    )
    assert [(attachment.name, attachment.text) for attachment in mail.attachments] == [
        ("gate code.txt", "4471")
    ]


def test_an_invitation_is_told_in_the_users_zone():
    event = "BEGIN:VEVENT\nSUMMARY:Tea\nDTSTART:20260504T070000Z\nDURATION:PT1H\nLOCATION:Roof"
    mail = read(HEAD + f"{MIXED}Content-Type: text/calendar\n\n{event}".encode())
    assert mail.attachments[0].text == "Tea, 2026-05-04 15:00–16:00, Roof"


def test_text_that_was_encoded_twice():
    assert decode("Größe – 会议".encode().decode("latin-1").encode()) == "Größe – 会议"
    assert decode("NÃO, café\xa0!".encode()) == "NÃO, café !"


def test_an_escape_that_was_left_in_a_single_mail():
    assert read(HEAD + b"\nHi\n\n>From May we close.").body == "Hi\n\nFrom May we close."
    assert read(HEAD + b"\nHi\n\n>Well\n>From May we close.").body == "Hi"


def test_an_attached_mail_is_read():
    inner = HEAD + "Subject: 门禁\n\n密码是4471".encode("gbk")
    mail = read(
        HEAD + b"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: message/rfc822\n\n" + inner
    )
    assert (mail.attachments[0].name, mail.attachments[0].text) == (
        "门禁.eml",
        "Ada Quill: 门禁\n\n密码是4471",
    )


def test_a_broken_attachment_is_named_and_the_mail_is_kept():
    problems = []
    parts = f"{MIXED}Content-Type: application/pdf; name=a.pdf\n\n?".encode()
    assert read(HEAD + parts, problems=problems).body == "Hi"
    assert "a.pdf" in problems[0]


def test_nesting_past_the_limit_is_named():
    problems = []
    levels = (
        b"Content-Type: multipart/mixed; boundary=b%d_\n\n--b%d_\n" % (n, n)
        for n in range(limits.NESTING_DEPTH + 5)
    )
    assert read(HEAD + b"".join(levels) + b"\nDeep", problems=problems).body == ""
    assert "nested" in problems[0]


def test_an_address_that_a_list_has_wrapped_in_its_own_is_unwrapped():
    mail = read(b"From: Bo <bo=40z.example@dmarc.lists.example>\nDate: 4 May 2026 10:00 +0200\n\nHi")
    assert mail.sender.email == "bo@z.example"
