import re
from datetime import timedelta

import pytest
import vobject

from benchmarks.servers import HOST
from cogloop.memory import Memory
from cogloop.office.accounts.webdav import UnconfirmedWrite, WebDav
from cogloop.office.diary import Diary
from cogloop.skills.signals import WorldChanged

pytestmark = pytest.mark.extra
HOUR = timedelta(hours=1)
MOVE = "move the boat survey to Thursday at 2pm"
BOOK = 'book "Rigging" with ada@mill.example on Friday at 9am'
ADDRESS_BOOK = (
    '<mkcol xmlns="DAV:"><set><prop><resourcetype><collection/>'
    '<addressbook xmlns="urn:ietf:params:xml:ns:carddav"/></resourcetype></prop></set></mkcol>'
)


def put(user, *lines, title="Boat survey", path="main/boat%20%231.ics"):
    event = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:x", "BEGIN:VEVENT", "UID:boat", f"SUMMARY:{title}"),
        *("DTSTAMP:20270101T000000Z", "DTSTART:20270303T090000Z", "DTEND:20270303T100000Z", "CLASS:PRIVATE"),
        *(f"ORGANIZER:mailto:{user.email}", "ATTENDEE;PARTSTAT=ACCEPTED:mailto:ada@mill.example", *lines),
        *("END:VEVENT", "END:VCALENDAR", ""),
    ]
    assert user.dav("PUT", path, "\r\n".join(event)).is_success


def on_server(user):
    return vobject.readOne(user.dav("GET", "main/").text).contents.get("vevent", [])


def events(workspace):
    now = workspace.clock.now()
    return workspace.events(now, now + timedelta(days=30))


@pytest.fixture
def workspace(user):
    user.dav("MKCALENDAR", "main/")
    put(user)
    return user.add("caldav")


def after_each(monkeypatch, method, act):
    """Call `act` with each response of the real server to such a request."""
    request = WebDav.request

    def wrapped(self, name, *rest, **options):
        response = request(self, name, *rest, **options)
        if name == method:
            act(response)
        return response

    monkeypatch.setattr(WebDav, "request", wrapped)


def test_events_and_contacts_follow_the_server(user):
    (
        user.dav("MKCALENDAR", "main/"),
        user.dav("MKCALENDAR", "other/"),
        user.dav("MKCOL", "people/", ADDRESS_BOOK),
    )
    put(user)
    card = "BEGIN:VCARD\r\nVERSION:3.0\r\nUID:lu\r\nFN:陆远\r\nEMAIL:lu@mill.example\r\nEND:VCARD\r\n"
    user.dav("PUT", "people/lu.vcf", card.encode())
    workspace = user.add("caldav", "carddav", name="mail")
    assert workspace.refresh() == []
    assert [(person.name, person.email) for person in workspace.people()] == [("陆远", "lu@mill.example")]
    workspace.refresh(lambda *_: pytest.fail("Nothing is new."))
    user.dav("DELETE", "main/boat%20%231.ics"), user.dav("DELETE", "people/")
    put(user, title="Hull survey", path="other/a.ics")
    workspace.refresh()
    assert [(e.title, e.source) for e in events(workspace)] == [("Hull survey", "caldav://mail/other/a.ics")]
    assert workspace.people() == []


def test_a_calendar_that_a_colleague_shares_is_read_only_if_it_is_named(user, monkeypatch):
    def give_away(response):
        owner = rb"(/colleague/</href>.*?<owner><href>)[^<]*"
        response._content = re.sub(owner, rb"\1/ada/", response.content)

    user.dav("MKCALENDAR", "main/"), user.dav("MKCALENDAR", "colleague/")
    put(user, path="colleague/boat.ics")
    after_each(monkeypatch, "PROPFIND", give_away)
    for named, titles in (((), []), (("main", "colleague"), ["Boat survey"])):
        workspace = user.add("caldav", calendars=named)
        workspace.refresh()
        assert [event.title for event in events(workspace)] == titles
        (account,) = workspace.accounts
        assert account.settings.booking_calendar == "main"
        assert any("others own" in line for line in account.checked()[1]) == (not named)


def test_a_booking_a_move_and_a_cancellation_reach_the_server_and_are_undone(user, workspace):
    agent = user.agent(approve=lambda call: True)
    moved = agent.chat(MOVE)
    [event] = on_server(user)
    assert "in your calendar at work" in moved.reply
    assert (event.dtstart.value.day, event.sequence.value, event.contents["class"][0].value) == (
        4,
        "1",
        "PRIVATE",
    )
    cancelled = agent.chat("cancel the boat survey")
    booked = agent.chat(BOOK)
    assert [event.summary.value for event in on_server(user)] == ["Rigging"]
    for outcome in (booked, cancelled, moved):
        agent.rollback(outcome.run)
    [event] = on_server(user)
    assert (event.dtstart.value.day, event.sequence.value) == (3, "4")
    assert not (user.home / "calendar").exists()


@pytest.mark.parametrize("change", ["LOCATION:Dock", "PRIORITY:1"])
def test_an_event_that_changed_since_the_preview_is_asked_about_again(user, workspace, change):
    agent = user.agent()
    run = agent.run(MOVE).run
    put(user, change)
    assert (agent.resume(run, True).status, on_server(user)[0].dtstart.value.day) == ("asked", 3)
    assert agent.resume(run, True).status == "done"
    assert on_server(user)[0].dtstart.value.day == 4 and change in on_server(user)[0].serialize()


def test_a_change_in_the_last_moment_is_not_overwritten(user, workspace):
    workspace.refresh()
    diary = Diary(workspace)
    event = diary.current(events(workspace)[0])
    put(user, title="Theirs")
    with pytest.raises(WorldChanged):
        diary.change(event, "key", title="Ours")
    assert (on_server(user)[0].summary.value, diary.find("key")) == ("Theirs", None)


def test_the_preview_names_whom_the_server_will_tell(user, workspace, monkeypatch):
    agent = user.agent()
    assert "so tell ada@mill.example yourself" in agent.run(BOOK).question.text
    after_each(
        monkeypatch, "OPTIONS", lambda response: response.headers.update({"DAV": "1, calendar-auto-schedule"})
    )
    for request in (BOOK, MOVE, "cancel the boat survey"):
        assert "The server will send this to ada@mill.example." in agent.run(request).reply


def test_one_instance_is_cancelled_by_an_excluded_date_and_what_is_forgotten_stays_on_the_server(
    user, workspace
):
    put(user, "RRULE:FREQ=DAILY;COUNT=3", "X-CODE:Walrus9902")
    workspace.refresh()
    Memory(workspace.database).forget("Walrus9902")
    Diary(workspace).cancel(events(workspace)[1])
    [series] = on_server(user)
    assert (
        [start.day for start in series.getrruleset()]
        == [event.start.day for event in events(workspace)]
        == [3, 5]
    )
    assert series.x_code.value == "Walrus9902" and b"Walrus9902" not in user.stored_bytes()


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("request_", "method"), [(BOOK, "PUT"), (MOVE, "PUT"), ("cancel the boat survey", "DELETE")]
)
def test_after_a_kill_the_server_tells_whether_a_change_was_made(
    user, workspace, monkeypatch, request_, method
):
    writes = []

    def die(response):
        writes.append(response)
        raise Killed

    agent = user.agent()
    run = agent.run(request_).run
    after_each(monkeypatch, method, die)
    with pytest.raises(Killed):
        agent.resume(run, True)
    outcome = user.agent().resume(run)
    assert (outcome.status, len(outcome.effects), len(writes)) == ("done", 1, 1)


def test_a_change_whose_answer_was_lost_is_in_doubt_until_the_server_is_back(
    user, workspace, line_to, monkeypatch
):
    line = line_to(user.servers.dav_port)
    workspace = user.add("caldav", caldav=f"https://{HOST}:{line.port}/")
    workspace.refresh()

    def cut(response):
        line.bytes_left = 0
        raise UnconfirmedWrite("The connection was lost.")

    after_each(monkeypatch, "PUT", cut)
    diary, [event] = Diary(workspace), events(workspace)
    with pytest.raises(UnconfirmedWrite, match="may have been made"):
        diary.change(event, "key", start=event.start + HOUR)
    line.bytes_left = float("inf")
    assert diary.find("key").start == events(workspace)[0].start == event.start + HOUR


def test_offline_the_calendar_is_read_and_not_changed(user, workspace, line_to):
    line = line_to(user.servers.dav_port)
    user.add("caldav", caldav=f"https://{HOST}:{line.port}/").refresh()
    line.bytes_left = 0
    agent = user.agent(approve=lambda call: True)
    assert "Boat survey" in agent.chat("what do I have on Wednesday?").reply
    outcome = agent.chat(MOVE)
    assert (
        f"Cannot use the server {HOST}" in outcome.reply and "\n" not in outcome.reply and not outcome.effects
    )
