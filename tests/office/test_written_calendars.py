"""What the diary writes is read back by vobject, which shares no code with the writer."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject
from hypothesis import given, settings
from hypothesis import strategies as st

from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.office.diary import Diary
from cogloop.office.entities import Address
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

OSLO = ZoneInfo("Europe/Oslo")
NOW = datetime(2027, 3, 1, 8, tzinfo=OSLO)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
KIM = Address(email="kim@one.example", name="Kim")
KEPT = [
    "CLASS:CONFIDENTIAL",
    "CATEGORIES:Boats,Money",
    "COMMENT:Ask about the tarpaulin",
    "ATTACH;FMTTYPE=application/pdf:https://one.example/plan.pdf",
    "ATTENDEE;PARTSTAT=TENTATIVE;ROLE=CHAIR:mailto:ravi@one.example",
    "ATTENDEE;CUTYPE=RESOURCE:mailto:crane@one.example",
    "X-COLOUR:teal",
    "TRIGGER:-PT40M",
]


def export(organiser="me", *, lines="", day="0303", stamp="0201", more=""):
    *kept, trigger = KEPT
    return "\n".join([
        "BEGIN:VCALENDAR", "BEGIN:VEVENT", "UID:boat", "SUMMARY:Boat", f"DTSTAMP:2027{stamp}T000000Z",
        f"DTSTART;TZID=Europe/Oslo:2027{day}T100000", "DURATION:PT1H", f"ORGANIZER:mailto:{organiser}@two.example",
        "ATTENDEE;PARTSTAT=ACCEPTED:mailto:me@two.example", *kept, *lines.split(),
        "BEGIN:VALARM", "ACTION:AUDIO", trigger, "END:VALARM", "END:VEVENT", *more.split(), "END:VCALENDAR", "",
    ])  # fmt: skip


def opened(root, calendar=""):
    (root / "profile.toml").write_text('name = "Me"\nemail = "me@two.example"\ntimezone = "Europe/Oslo"')
    if calendar:
        (root / "a.ics").write_text(calendar)
    workspace = Workspace(root, Database(), NOW)
    workspace.refresh()
    return workspace, Diary(workspace)


def events(workspace):
    return [event for event in workspace.events(NOW, NOW + 400 * DAY) if not event.cancelled]


def starts(workspace):
    return [f"{event.start:%m-%d %H}" for event in events(workspace)]


def read_back(path):
    return vobject.readOne(path.read_bytes().decode(), validate=True)


def starts_read_back(path):
    found = read_back(path).vevent_list
    [master] = [event for event in found if "recurrence-id" not in event.contents]
    instances = {start.astimezone(UTC): start for start in master.getrruleset(addRDate=True)}
    for change in (event for event in found if event is not master):
        del instances[change.recurrence_id.value.astimezone(UTC)]
        if change.getChildValue("status") != "CANCELLED":
            instances[change.recurrence_id.value.astimezone(UTC)] = change.dtstart.value
    return [f"{start.astimezone(OSLO):%m-%d %H}" for start in sorted(instances.values())]


def message(diary):
    [path] = diary.path.parent.glob("cancelled-*.ics")
    return read_back(path)


@pytest.mark.parametrize("rule", ["", "RRULE:FREQ=WEEKLY;COUNT=2"])
def test_an_event_that_moves_twice_keeps_all_that_it_had(tmp_path, rule):
    workspace, diary = opened(tmp_path, export(lines=rule))
    for _ in range(2):
        event = events(workspace)[0]
        diary.change(event, start=event.start + HOUR)
    written = diary.path.read_text().replace("\n ", "").splitlines()
    assert [written.count(line) for line in KEPT] == [2 if rule else 1] * len(KEPT)
    calendar = read_back(diary.path)
    moved = calendar.vevent_list[-1]
    assert (moved.dtstart.value, moved.dtend.value) == (event.start + HOUR, event.end + HOUR)
    assert (moved.sequence.value, calendar.vtimezone.tzid.value) == ("2", "Europe/Oslo")
    assert not {"duration", "rrule"} & moved.contents.keys()


def test_a_guests_change_outlasts_a_new_export_but_not_the_organisers_change(tmp_path):
    workspace, diary = opened(tmp_path, export("boss"))
    for hours in (1, 2):
        diary.change(events(workspace)[0], start=NOW + hours * HOUR)
    assert read_back(diary.path).vevent.getChildValue("sequence", "0") == "0"
    (tmp_path / "a.ics").write_text(export("boss", stamp="0302"))
    workspace.refresh()
    assert starts(workspace) == ["03-01 10"]
    (tmp_path / "a.ics").write_text(export("boss", lines="SEQUENCE:1", day="0309"))
    workspace.refresh()
    assert starts(workspace) == ["03-09 10"]


def test_a_cancelled_series_takes_its_moved_instances_along(tmp_path):
    workspace, diary = opened(tmp_path, export(lines="RRULE:FREQ=WEEKLY;COUNT=3"))
    diary.change(events(workspace)[1], start=NOW + HOUR)
    diary.cancel(events(workspace)[-1], "key", whole_series=True)
    assert [event.status.value for event in read_back(diary.path).vevent_list] == ["CANCELLED"] * 2
    sent = message(diary)
    [event] = sent.vevent_list
    assert (sent.method.value, event.sequence.value, len(event.attendee_list)) == ("CANCEL", "2", 3)
    assert not {"valarm", "recurrence-id"} & event.contents.keys() and starts(workspace) == []
    diary.undo("key")
    assert list(diary.path.parent.iterdir()) == [diary.path] and len(starts(workspace)) == 3


def test_a_guest_declines_and_does_not_cancel(tmp_path):
    workspace, diary = opened(tmp_path, export("boss", lines="SEQUENCE:4"))
    diary.cancel(events(workspace)[0])
    reply = message(diary)
    [me] = reply.vevent.attendee_list
    assert (reply.method.value, reply.vevent.sequence.value, starts(workspace)) == ("REPLY", "4", [])
    assert (me.value, me.params["PARTSTAT"]) == ("mailto:me@two.example", ["DECLINED"])


def test_guests_title_place_and_length_change_and_the_rest_stays(tmp_path):
    workspace, diary = opened(tmp_path, export(lines="RRULE:FREQ=DAILY;COUNT=3"))
    diary.change(events(workspace)[2], title="Last call")
    first = events(workspace)[0]
    diary.change(
        first, end=first.end + HOUR, title="Keel", location="Quay", attendees=[KIM], whole_series=True
    )
    assert [(e.title, e.location, e.duration) for e in events(workspace)] == [
        (title, "Quay", 2 * HOUR) for title in ("Keel", "Keel", "Last call")
    ]
    for event in read_back(diary.path).vevent_list:
        replies = {a.value[7:].partition("@")[0]: a.params.get("PARTSTAT") for a in event.attendee_list}
        assert replies == {"me": ["ACCEPTED"], "crane": None, "kim": ["NEEDS-ACTION"]}


@pytest.mark.parametrize(
    ("rule", "days", "expected"),
    [
        ("FREQ=WEEKLY;UNTIL=20270331T080000Z", 1, ["03-04 11", "03-18 11", "03-25 11", "04-01 11"]),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=WE,SU;COUNT=4", 1, ["03-04 11", "03-08 11", "03-18 11", "03-22 11"]),
        ("FREQ=MONTHLY;BYDAY=1WE;COUNT=3", 6, ["03-09 11", "04-13 11", "05-11 11"]),
        ("FREQ=MONTHLY;BYMONTHDAY=3;UNTIL=20270404T000000Z", 10, ["03-13 11", "04-13 11"]),
    ],
)
def test_a_series_moves_with_its_rule_its_end_and_its_exceptions(tmp_path, rule, days, expected):
    workspace, diary = opened(tmp_path, export(lines=f"RRULE:{rule} EXDATE;TZID=Europe/Oslo:20270310T100000"))
    diary.change(events(workspace)[1], location="Shed")
    first = events(workspace)[0]
    diary.change(first, start=first.start + days * DAY + HOUR, whole_series=True)
    assert starts(workspace) == starts_read_back(diary.path) == expected
    assert [event.location for event in events(workspace)[:2]] == ["", "Shed"]


def test_a_series_that_no_rule_can_move_is_left_alone(tmp_path):
    workspace, diary = opened(tmp_path, export(lines="RRULE:FREQ=MONTHLY;BYMONTHDAY=3,27"))
    with pytest.raises(InputError, match="cannot be moved there as a whole"):
        diary.change(events(workspace)[0], start=NOW + 5 * DAY, whole_series=True)
    assert not diary.path.exists()


def test_a_change_of_all_later_instances_still_holds_when_its_first_moves(tmp_path):
    onwards = """BEGIN:VEVENT UID:boat RECURRENCE-ID;RANGE=THISANDFUTURE:20270304T090000Z
        DTSTART:20270304T130000Z DTEND:20270304T140000Z END:VEVENT"""
    workspace, diary = opened(tmp_path, export(lines="RRULE:FREQ=DAILY;COUNT=4", more=onwards))
    second = events(workspace)[1]
    diary.change(second, start=second.start + HOUR)
    assert starts(workspace) == ["03-03 10", "03-04 15", "03-05 14", "03-06 14"]


def test_a_reminder_has_an_alarm_and_no_length(tmp_path):
    workspace, diary = opened(tmp_path)
    diary.create("Bins", NOW + HOUR, NOW + HOUR, alarm=timedelta(), busy=False)
    event = read_back(diary.path).vevent
    assert (event.valarm.trigger.value, event.valarm.description.value) == (timedelta(), "Bins")
    assert not {"attendee", "dtend"} & event.contents.keys()
    assert [(event.title, event.busy) for event in events(workspace)] == [("Bins", False)]


def test_a_new_series_keeps_its_wall_time_when_the_clocks_change(tmp_path):
    workspace, diary = opened(tmp_path)
    start = NOW + 21 * DAY
    diary.create("Swim", start, start + HOUR, rule="FREQ=WEEKLY;UNTIL=20270405")
    assert starts(workspace) == starts_read_back(diary.path) == ["03-22 08", "03-29 08", "04-05 08"]
    assert read_back(diary.path).vevent.rrule.value.endswith("UNTIL=20270405T215959Z")


def test_what_is_forgotten_is_not_copied_from_the_users_file(tmp_path):
    workspace, diary = opened(tmp_path, export())
    memory = Memory(workspace.database)
    diary.change(events(workspace)[0], start=NOW + HOUR)
    memory.forget("tarpaulin")
    assert starts(workspace) == ["03-03 10"]
    diary.change(events(workspace)[0], start=NOW + HOUR)
    assert "tarpaulin" not in diary.path.read_text() and "teal" in diary.path.read_text()


words = st.sampled_from(["a,b;c", "C:\\new", "会议" * 30, "ATTENDEE:x", "'é'", "😀" * 25]) | st.text(
    "abø:", min_size=1
)
lines = st.lists(words, min_size=1, max_size=4).map(" ".join)
# Any half hour of the two days around the autumn's change of the clocks.
times = st.integers(0, 96).map(lambda n: (datetime(2027, 10, 30, tzinfo=UTC) + n * HOUR / 2).astimezone(OSLO))


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(lines, lines, lines, times, st.integers(1, 300), st.booleans())
def test_an_event_reads_back_as_it_was_approved(tmp_path_factory, title, place, name, start, minutes, is_new):
    workspace, diary = opened(tmp_path_factory.mktemp("files"), "" if is_new else export())
    end, guests = start.astimezone(UTC) + timedelta(minutes=minutes), [Address(email=KIM.email, name=name)]
    if is_new:
        diary.create(title, start, end, guests, place)
    else:
        diary.change(
            events(workspace)[0], start=start, end=end, title=title, location=place, attendees=guests
        )
    assert max(map(len, diary.path.read_bytes().split(b"\r\n"))) <= 75
    event = read_back(diary.path).vevent
    assert (event.summary.value, event.location.value) == (title, place)
    assert (event.attendee_list[-1].value, event.attendee_list[-1].params["CN"]) == (
        "mailto:kim@one.example",
        [name],
    )
    [seen] = events(workspace)
    found = [event.dtstart.value, event.dtend.value, seen.start, seen.end]
    assert [time.timestamp() for time in found] == [start.timestamp(), end.timestamp()] * 2
