import pytest

from benchmarks.servers import HOST
from cogloop.office.accounts.mailbox import Mailbox

pytestmark = pytest.mark.extra
TELL = "tell ada@mill.example that the keel is dry"


class Killed(BaseException):
    pass


def test_a_mail_goes_out_from_the_account_and_is_in_sent_and_the_index_once(user):
    workspace = user.add("imap", "smtp")
    agent = user.agent()
    waiting = agent.run(TELL)
    assert f"From: Noor Haddad <{user.email}>" in waiting.question.text
    assert agent.resume(waiting.run, True).value.delivered
    workspace.refresh()
    assert [mail.mail_from for mail in user.servers.postbox.mails] == [user.email]
    assert (len(user.uids("Outgoing", "SEEN")), len(user.uids("Outgoing")), workspace.count_mail()) == (
        1,
        1,
        1,
    )


def test_a_copy_that_the_server_has_filed_is_not_filed_again(user):
    user.add("imap", "smtp")
    user.servers.postbox.on_mail = lambda server, mail: user.imap.append("Outgoing", mail.content)
    assert user.agent(approve=lambda call: True).run(TELL).status == "done"
    assert len(user.uids("Outgoing")) == 1


def test_a_mail_that_could_not_be_filed_is_filed_by_the_next_sync(user, line_to):
    line = line_to(user.servers.imaps_port)
    workspace = user.add("imap", "smtp", imap=f"{HOST}:{line.port}")
    line.bytes_left = 0
    assert (user.agent(approve=lambda call: True).run(TELL).status, user.uids("Outgoing")) == ("done", [])
    line.bytes_left = float("inf")
    workspace.refresh(), workspace.refresh()
    assert len(user.uids("Outgoing")) == 1


def test_a_kill_after_filing_files_no_second_copy(user, monkeypatch):
    workspace, put = user.add("imap", "smtp"), Mailbox.put

    def put_and_die(*arguments):
        put(*arguments)
        raise Killed

    agent = user.agent()
    run = agent.run(TELL).run
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Mailbox, "put", put_and_die)
        agent.resume(run, True)
    assert user.agent().resume(run).status == "done"
    workspace.refresh()
    assert (len(user.uids("Outgoing")), len(user.servers.postbox.mails)) == (1, 1)


@pytest.mark.parametrize("server_files_it", [True, False])
def test_a_delivery_that_was_cut_off_is_looked_for_in_sent_before_the_user_is_asked(user, server_files_it):
    def hang_up(server, mail):
        if server_files_it:
            user.imap.append("Outgoing", mail.content)
        server.transport.abort()

    user.add("imap", "smtp")
    user.servers.postbox.on_mail = hang_up
    agent = user.agent(approve=lambda call: True)
    outcome = agent.run(TELL)
    assert outcome.status == ("done" if server_files_it else "asked")
    if not server_files_it:
        assert agent.resume(outcome.run, True).status == "done"
    assert (len(user.servers.postbox.mails), len(user.uids("Outgoing"))) == (1, 1)


def test_a_forwarded_mail_takes_its_attachment_from_the_server(user):
    parts = "--b\n\nSee the file.\n--b\nContent-Type: image/png; name=hull.png\n\nPIXELS\n--b--"
    user.receive("Hull photo", parts, more="Content-Type: multipart/mixed; boundary=b\n")
    user.add("imap", "smtp")
    outcome = user.agent(approve=lambda call: True).run(
        "forward the email about the hull photo to bo@mill.example"
    )
    assert outcome.status == "done" and b"UElYRUxT" in user.servers.postbox.mails[0].content
    assert user.uids("INBOX", "UNSEEN")


def test_a_draft_is_left_in_drafts_and_taken_out_again(user):
    workspace = user.add("imap", "smtp")
    agent = user.agent(approve=lambda call: True)
    agent.chat('draft an email to ada@mill.example saying "The keel is dry"')
    saved = agent.chat("leave it in my drafts")
    assert "has not been sent" in saved.reply and len(user.uids("Drafts", "DRAFT")) == 1
    workspace.refresh()
    assert (user.servers.postbox.mails, workspace.count_mail()) == ([], 0)
    agent.rollback(saved.run)
    assert user.uids("Drafts") == []
