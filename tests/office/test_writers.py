import email
import email.policy
import ipaddress
import socket
import ssl
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from cogloop import NotDone
from cogloop.errors import CogloopError, InputError
from cogloop.office import assistant
from cogloop.office.diary import Diary
from cogloop.office.entities import Address, Draft, UserProfile
from cogloop.office.outbox import Outbox
from cogloop.office.smtp import NotDelivered, Server, configured
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

NOW = datetime.fromisoformat("2026-05-04T08:00+02:00")
ADA = Address(email="ada@one.example", name="Ada Quill")
HELLO = Draft(to=(ADA,), subject="Keys", body="The walnut key.\n.\nIs under the mat.")
LONG_ID = "x" * 90 + "@one.example"
FILES = {
    "profile.toml": b'name = "Me"\nemail = "me@two.example"\ntimezone = "Europe/Oslo"',
    "规定.txt": "每年十天".encode("gbk"),
    "a.mbox": f"From a@b Mon May  4 05:00:00 2026\nFrom: ada@one.example\nMessage-ID: <{LONG_ID}>\n"
    "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nHi\n--b\n"
    "Content-Type: image/png; name=a.png\n\nPNG\n--b--\n".encode(),
    "a.ics": b"BEGIN:VEVENT\nUID:choir\nSUMMARY:Choir\nDTSTART;TZID=Europe/Oslo:20260504T180000\nDURATION:PT1H\n"
    b"RRULE:FREQ=WEEKLY;COUNT=3\nEND:VEVENT\nBEGIN:VEVENT\nUID:fair\nDTSTART:20260701\nEND:VEVENT",
}


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.delenv("COGLOOP_SMTP", raising=False)
    root = tmp_path / "files"
    root.mkdir()
    for name, data in FILES.items():
        (root / name).write_bytes(data)
    opened = Workspace(root, Database(tmp_path / "home"), NOW)
    opened.refresh()
    yield opened
    assert {path.name: path.read_bytes() for path in root.iterdir() if path.name in FILES} == FILES


def parsed(sent):
    return email.message_from_bytes(Path(sent.file).read_bytes(), policy=email.policy.default)


def send(workspace, draft, key="key", **options):
    outbox = Outbox(workspace)
    return outbox.send(outbox.prepare(draft), key, **options)


def days(workspace):
    return [f"{e.start:%d %H}" for e in workspace.events(NOW, NOW + timedelta(days=27)) if not e.cancelled]


def test_a_mail_is_written_once_found_by_queries_and_withdrawn(workspace):
    outbox = Outbox(workspace)
    sent = send(workspace, HELLO, "key")
    assert send(workspace, HELLO, "key") == outbox.find("key") == sent
    assert (list(Path(sent.file).parent.iterdir()), sent.delivered) == ([Path(sent.file)], False)
    workspace.refresh()
    assert [(mail.subject, mail.outgoing) for mail in workspace.search("walnut")] == [("Keys", True)]
    outbox.withdraw(sent)
    assert (Path(sent.file).exists(), outbox.find("key"), workspace.search("walnut")) == (False, None, [])


def test_the_outbox_and_the_calendar_file_are_private(workspace):
    diary = Diary(workspace)
    diary.create("Tea", NOW, NOW + timedelta(hours=1))
    for path in (Path(send(workspace, HELLO).file), diary.path):
        assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_mail_that_cannot_be_written_has_not_happened(workspace):
    (workspace.home / "outbox").write_text("in the way")
    with pytest.raises(NotDone, match="Cannot write"):
        send(workspace, HELLO)
    assert Outbox(workspace).find("key") is None


def test_attachments_go_unchanged_and_a_reply_joins_its_thread(workspace):
    [earlier] = workspace.mail()
    draft = HELLO.model_copy(
        update={"documents": workspace.documents(), "answers": earlier, "forwards": earlier}
    )
    message = parsed(send(workspace, draft, "key"))
    files = {part.get_filename(): part.get_content() for part in message.iter_attachments()}
    assert files == {"规定.txt": "每年十天", "a.png": b"PNG"}
    assert (message["In-Reply-To"], workspace.count_mail(thread=LONG_ID)) == (f"<{LONG_ID}>", 2)


@pytest.mark.parametrize(
    "text",
    [
        "Hi\r\nBcc: x@evil.example",
        "Hi\u2028Bcc: x@evil.example\x85",
        "=?utf-8?q?Hi=0D=0ABcc:_x@evil.example?=",
        "很长的名字" * 12 + '", x@evil.example, "',
        "long " * 20 + ", x@evil.example, " + "long " * 20,
    ],
)
def test_a_subject_or_name_never_becomes_a_header_or_a_recipient(workspace, text):
    message = parsed(
        send(workspace, Draft(to=(Address(email=ADA.email, name=text),), subject=text, body=""), "")
    )
    assert "Bcc" not in message
    assert [address.addr_spec for address in message["To"].addresses] == [ADA.email]


@pytest.mark.parametrize("address", ["a@x.example\nBcc: b@x.example", "a@x.example, b@x.example", "ada", ""])
def test_a_bad_address_is_refused_and_nothing_is_written(workspace, address):
    with pytest.raises(InputError):
        send(workspace, Draft(to=(Address(email=address),), subject="", body=""), "key")
    assert not (workspace.home / "outbox").exists()


def test_sharing_a_public_provider_is_still_outside():
    others = ["bo@firm.example", "bo@gmail.com", "me@gmail.com", "bo@firm.example.net"]
    profile = UserProfile(emails=("me@firm.example", "me@gmail.com"))
    assert list(filter(profile.is_outside, others)) == ["bo@gmail.com", "bo@firm.example.net"]


def test_a_booking_is_made_once_and_undone(workspace):
    diary = Diary(workspace)
    arguments = ("Tea\r\nATTENDEE:mailto:x@evil.example", NOW, NOW + timedelta(hours=1), [ADA], "", "key")
    created = diary.create(*arguments)
    assert diary.create(*arguments) == diary.find("key") == created
    assert days(workspace) == ["04 08", "04 18", "11 18", "18 18"]
    assert diary.path.read_text().count("\nATTENDEE") == 1
    diary.undo("key")
    assert (days(workspace)[0], diary.path.exists()) == ("04 18", False)


def test_one_instance_moves_or_is_cancelled_and_the_file_says_the_same(workspace):
    diary = Diary(workspace)
    first, second, _ = workspace.events(NOW, NOW + timedelta(days=27))
    diary.cancel(first, "cancel")
    diary.move(second, second.start + timedelta(days=1), second.end + timedelta(days=1), "move")
    assert days(workspace) == ["12 18", "18 18"]
    (workspace.root / "imported.ics").write_bytes(diary.path.read_bytes())
    elsewhere = Workspace(workspace.root, Database(), NOW)
    elsewhere.refresh()
    assert days(elsewhere) == ["12 18", "18 18"]


def test_changes_are_undone_latest_first(workspace):
    diary = Diary(workspace)
    for key in ("one", "two"):
        event = workspace.events(NOW, NOW + timedelta(days=6))[0]
        diary.move(event, event.start + timedelta(hours=1), event.end + timedelta(hours=1), key)
    diary.cancel(event, "all", whole_series=True)
    assert days(workspace) == []
    diary.undo("all")
    with pytest.raises(CogloopError, match="changed again"):
        diary.undo("one")
    diary.undo("two")
    assert days(workspace) == ["04 19", "11 18", "18 18"]


def test_an_all_day_event_moves_as_one(workspace):
    july = NOW + timedelta(days=40), NOW + timedelta(days=80)
    [fair] = workspace.events(*july)
    Diary(workspace).move(fair, fair.start + timedelta(days=2), fair.end + timedelta(days=2))
    assert [(event.all_day, event.start.day) for event in workspace.events(*july)] == [(True, 3)]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    made = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(1970, 1, 1), datetime(9999, 1, 1)
    )
    made = made.add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
    )
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    private = key.private_bytes(formats.Encoding.PEM, formats.PrivateFormat.PKCS8, formats.NoEncryption())
    path.write_bytes(private + made.sign(key, hashes.SHA256()).public_bytes(formats.Encoding.PEM))
    return path


class Postbox(list):
    hang_up = False
    answer = "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody"):
            return "550 No such user"
        if address.startswith("later"):
            return "451 Try later"
        self.greeting = session.host_name
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(envelope)
        if self.hang_up:
            server.transport.abort()
        return self.answer


@pytest.fixture
def serve(workspace, certificate, monkeypatch):
    servers = []

    def start(tls="starttls"):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        options = {"starttls": {"tls_context": context}, "implicit": {"ssl_context": context}, "none": {}}[
            tls
        ]
        servers.append(
            Controller(
                postbox := Postbox(),
                "127.0.0.1",
                port,
                server_hostname="test",
                auth_require_tls=tls == "starttls",
                authenticator=lambda *call: AuthResult(
                    success=tuple(call[-1]) == (b"me@two", b"sesame"), handled=False
                ),
                **options,
            )
        )
        servers[-1].start()
        monkeypatch.setenv(
            "COGLOOP_SMTP", f"{'smtps' if tls == 'implicit' else 'smtp'}://me%40two@127.0.0.1:{port}"
        )
        monkeypatch.setenv("COGLOOP_SMTP_PASSWORD", "sesame")
        monkeypatch.setenv("COGLOOP_SMTP_CA", str(certificate))
        return postbox

    yield start
    for server in servers:
        server.stop()


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_mail_is_delivered_once_over_tls_and_cannot_be_withdrawn(workspace, serve, tls):
    postbox, outbox = serve(tls), Outbox(workspace)
    sent = send(workspace, HELLO, "key")
    assert sent.delivered and send(workspace, HELLO, "key") == sent
    assert [(e.mail_from, e.rcpt_tos, e.content) for e in postbox] == [
        ("me@two.example", [ADA.email], Path(sent.file).read_bytes())
    ]
    with pytest.raises(CogloopError, match="cannot be taken back"):
        outbox.withdraw(sent)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("none", "STARTTLS"), ("untrusted", "certificate"), ("password", "535")],
)
def test_a_refused_mail_reaches_no_one_and_leaves_nothing(workspace, serve, monkeypatch, fault, reason):
    postbox = serve("none" if fault == "none" else "starttls")
    if fault == "untrusted":
        monkeypatch.delenv("COGLOOP_SMTP_CA")
    if fault == "password":
        monkeypatch.setenv("COGLOOP_SMTP_PASSWORD", "wrong")
    with pytest.raises(NotDelivered, match=reason):
        send(workspace, HELLO, "key")
    assert (postbox, list((workspace.home / "outbox").iterdir()), Outbox(workspace).find("key")) == (
        [],
        [],
        None,
    )


def test_a_sender_that_was_overtaken_on_its_way_does_not_deliver_again(workspace, serve, monkeypatch):
    postbox, deliver = serve(), Server.deliver

    def after_another_has_sent_it(*arguments):
        monkeypatch.setattr(Server, "deliver", deliver)
        send(workspace, HELLO, "key")
        deliver(*arguments)

    monkeypatch.setattr(Server, "deliver", after_another_has_sent_it)
    with pytest.raises(CogloopError, match="Another process has meanwhile sent"):
        send(workspace, HELLO, "key")
    assert len(postbox) == 1 and Outbox(workspace).find("key").delivered


def test_an_address_that_is_refused_for_good_is_named_and_stops_nobody_else(workspace, serve):
    postbox, nobody = serve(), Address(email="nobody@one.example")
    sent = send(workspace, HELLO.model_copy(update={"cc": (nobody,)}))
    assert (sent.to, sent.refused) == ([ADA.email], ["nobody@one.example (550 No such user)"])
    assert [envelope.rcpt_tos for envelope in postbox] == [[ADA.email]]


def test_a_passing_refusal_of_one_address_holds_the_whole_mail_back(workspace, serve):
    postbox = serve()
    with pytest.raises(NotDelivered, match="451"):
        send(workspace, HELLO.model_copy(update={"cc": (Address(email="later@one.example"),)}))
    assert postbox == []


def test_refused_mails_do_not_rest_the_skill(workspace, serve):
    postbox, agent = serve(), assistant(workspace, approve=lambda call: True)
    for number in range(6):
        assert "550 No such user" in agent.chat(f"tell nobody{number}@one.example that it is off").reply
    reply = agent.chat("tell ada@one.example and nobody@one.example that it is off").reply
    assert "Sent to ada@one.example:" in reply and "did not go to nobody@one.example (550" in reply
    assert [envelope.rcpt_tos for envelope in postbox] == [[ADA.email]]


def test_a_blind_copy_is_in_the_envelope_and_the_outbox_only(workspace, serve):
    postbox = serve()
    sent = send(workspace, HELLO.model_copy(update={"bcc": (Address(email="lu@bücher.example", name="Lü"),)}))
    assert postbox[0].rcpt_tos == [ADA.email, "lu@xn--bcher-kva.example"]
    assert b"bcher" not in postbox[0].content and "bcher" in parsed(sent)["Bcc"]
    assert postbox.greeting == "[127.0.0.1]"


def test_a_reply_to_all_leaves_out_the_blind_copies(workspace):
    send(workspace, HELLO.model_copy(update={"bcc": (Address(email="lu@one.example"),)}))
    agent = assistant(workspace, approve=lambda call: True)
    agent.chat("show me the email about the walnut key")
    assert agent.chat("reply all to it saying I moved it").value.to == [ADA.email]


def test_a_delivery_that_was_cut_off_is_not_repeated(workspace, serve):
    postbox = serve()
    postbox.hang_up = True
    for reason in ("broke while sending", "may have arrived"):
        with pytest.raises(CogloopError, match=reason):
            send(workspace, HELLO, "key")
    assert len(postbox) == 1
    postbox.hang_up = False
    assert send(workspace, HELLO, known_lost=True).delivered
    assert len(postbox) == 2


@pytest.mark.parametrize(("answer", "certain"), [("451 Later", True), ("554 Never", True), ("what?", False)])
def test_only_a_clear_refusal_says_that_nothing_was_sent(workspace, serve, answer, certain):
    serve().answer = answer
    with pytest.raises(CogloopError) as raised:
        send(workspace, HELLO)
    assert isinstance(raised.value, NotDone) == certain


@pytest.mark.parametrize(
    "address", ["mail.example", "http://mail.example", "smtp://mail.example:port", "smtp://"]
)
def test_a_wrong_server_address_is_explained(address):
    with pytest.raises(InputError, match="COGLOOP_SMTP must be"):
        configured({"COGLOOP_SMTP": address})
