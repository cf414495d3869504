from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogloop.office.readers.calendar_tables import read_calendar_rows
from cogloop.office.readers.calendars import read_calendar
from cogloop.office.workspace.schedule import all_series
from cogloop.text.tables.grid import cut_text

ZONE = ZoneInfo("Europe/Lisbon")
WEEKLY = "UID:w\nSUMMARY:Choir\nLOCATION:Hall\nDTSTART;TZID=Europe/Berlin:20260504T100000\nDURATION:PT1H\n"
THREE = WEEKLY + "RRULE:FREQ=WEEKLY;COUNT=3"


def calendar(*bodies, head=""):
    return (
        f"BEGIN:VCALENDAR\n{head}"
        + "".join(f"BEGIN:VEVENT\n{b}\nEND:VEVENT\n" for b in bodies)
        + "END:VCALENDAR\n"
    )


def events(text, report=pytest.fail):
    entries = read_calendar(text if isinstance(text, bytes) else text.encode(), "a.ics", report)
    span = datetime(2026, 1, 1, tzinfo=ZONE), datetime(2027, 1, 1, tzinfo=ZONE)
    found = [
        e
        for series in all_series(entries, ZONE, ["me@x.example"]).values()
        for e in series.occurrences(*span)
    ]
    return sorted(found, key=lambda event: event.start)


def starts(text, report=pytest.fail):
    return [f"{event.start:%m-%d %H:%M}" for event in events(text, report) if not event.cancelled]


CUSTOM = """BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
"""


@pytest.mark.parametrize(
    "start",
    [
        ";TZID=Romance Standard Time:20260504T100000",
        ';TZID="Eastern Daylight Time":20260504T040000',
        ';TZID="(UTC+01:00) Amsterdam, Berlin, Bern, Rome":20260504T100000',
        ";TZID=(GMT-05:00) Eastern Time (US & Canada):20260504T040000",
        ";TZID=/mozilla.org/20050126_1/Europe/Berlin:20260504T100000",
        ";TZID=europe/berlin:20260504T100000",
        ";TZID=GMT+8:20260504T160000",
        ";TZID=GMT+08:00:20260504T160000",
        ";TZID=中国标准时间:20260504T160000",
        ";TZID=tzone://Microsoft/Utc:20260504T080000",
        ";TZID=Customized Time Zone:20260504T100000",
        ";TZID=Asia/Tokyo:20260504T080000Z",
        ":2026-05-04T10:00:00+02:00",
        ":20260504T0900",
    ],
)
def test_zones_as_programs_name_them(start):
    assert starts(calendar(f"DTSTART{start}", head=CUSTOM)) == ["05-04 09:00"]


def test_an_unknown_zone_is_named_and_taken_as_local():
    problems = []
    assert starts(calendar("DTSTART;TZID=Atlantis:20260504T100000"), problems.append) == ["05-04 10:00"]
    assert "Atlantis" in problems[0]


def test_a_series_keeps_its_own_wall_time_when_clocks_change():
    series = "DTSTART;TZID=America/New_York:20260302T090000\nRRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=3"
    assert starts(calendar(series)) == ["03-02 14:00", "03-16 13:00", "03-30 14:00"]


@pytest.mark.parametrize("until", ["20260518", "20260518T100000", "20260518T080000Z", "20260518;X-VENDOR=1;"])
def test_until_includes_its_last_date_in_any_form(until):
    assert starts(calendar(f"{WEEKLY}RRULE:FREQ=WEEKLY;UNTIL={until}"))[-1] == "05-18 09:00"


@pytest.mark.parametrize(
    "date",
    [":20260511T080000Z", ";VALUE=DATE:20260511", ":20260511T100000", ";TZID=Europe/Berlin:20260511T000000"],
)
def test_an_instance_is_found_by_any_form_of_its_date(date):
    assert starts(calendar(f"{THREE}\nEXDATE{date}")) == ["05-04 09:00", "05-18 09:00"]
    moved = events(calendar(f"UID:w\nRECURRENCE-ID{date}\nDTSTART:20260512T150000", THREE))
    assert [(e.start.day, e.title, e.location) for e in moved] == [
        (day, "Choir", "Hall") for day in (4, 12, 18)
    ]


def test_a_cancelled_instance_needs_no_start():
    cancelled = "UID:w\nRECURRENCE-ID:20260511T080000Z\nSTATUS:CANCELLED"
    assert starts(calendar(THREE, cancelled)) == ["05-04 09:00", "05-18 09:00"]


def test_a_change_can_hold_for_all_later_instances():
    change = "UID:w\nRECURRENCE-ID;RANGE=THISANDFUTURE:20260511T080000Z\nDTSTART:20260511T110000Z"
    assert starts(calendar(THREE, change)) == ["05-04 09:00", "05-11 12:00", "05-18 12:00"]


def test_the_highest_sequence_wins_wherever_it_stands():
    newer, older = "UID:a\nSEQUENCE:10\nDTSTART:20260505T100000", "UID:a\nSEQUENCE:9\nDTSTART:20260504T100000"
    assert starts(calendar(newer, older)) == ["05-05 10:00"]
    assert starts(calendar(older) + calendar(newer, head="METHOD:CANCEL\n")) == []
    assert starts(calendar(older) + calendar(newer, head="METHOD:COUNTER\n")) == ["05-04 10:00"]


def test_different_events_with_one_uid_or_none_are_all_kept():
    days = [
        f"{uid}SUMMARY:Shift {day}\nDTSTART:2026050{day}T100000"
        for day, uid in enumerate(["UID:a\n"] * 2 + [""] * 2, 1)
    ]
    assert len(starts(calendar(*days))) == 4


@pytest.mark.parametrize(
    "span",
    [
        "DTSTART;VALUE=DATE:20260504",
        "DTSTART:20260504\nDTEND:20260504",
        "DTSTART;TZID=Asia/Tokyo:20260504T000000\nDTEND;TZID=Asia/Tokyo:20260505T000000\nX-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
    ],
)
def test_an_all_day_event_is_that_day_in_any_zone(span):
    [event] = events(calendar(span))
    assert (event.all_day, f"{event.start:%d %H} {event.end:%d %H}") == (True, "04 00 05 00")


def test_declined_and_transparent_events_leave_the_time_free():
    marks = [
        "TRANSP:TRANSPARENT",
        "ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@x.example",
        "ATTENDEE;PARTSTAT=DECLINED:mailto:b@x",
    ]
    found = events(calendar(*(f"DTSTART:2026050{n}T100000\n{mark}" for n, mark in enumerate(marks, 1))))
    assert [event.busy for event in found] == [False, False, True]
    assert [event.declined for event in found] == [False, True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_loose_lines_alarms_and_a_missing_end(encoding):
    text = (
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nBEGIN:VALARM\nDESCRIPTION:Reminder\nEND:VALARM\nsummary:合唱排练\\, 第二次\n\n"
        "DESCRIPTION:Bring scores\nAgenda: warm-up\nhttps://x.example/a\nDTSTART:20260504T100000\n"
        "BEGIN:VEVENT\nDTSTART:20260505T100000"
    )
    first, _ = events(text.replace("\n", "\r\r\n").encode(encoding))
    assert (first.title, first.description) == (
        "合唱排练, 第二次",
        "Bring scores\nAgenda: warm-up\nhttps://x.example/a",
    )


def test_a_fold_inside_a_character():
    data = calendar("DTSTART:20260504T100000\nSUMMARY:合唱").encode().replace(b"\xe5\x94", b"\xe5\r\n\t\x94")
    assert events(data)[0].title == "合唱"


def test_a_broken_event_is_named_and_the_others_are_read():
    problems = []
    assert starts(calendar("SUMMARY:Lost\nDTSTART:soon", "DTSTART:20260504T100000"), problems.append) == [
        "05-04 10:00"
    ]
    assert "'Lost' at line 2" in problems[0]


@pytest.mark.parametrize(
    "rule", ["FREQ=SECONDLY", "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "FREQ=WEEKLY;BYDAY=XX", "W1 #0"]
)
def test_a_rule_that_cannot_be_followed_is_named_and_its_first_date_kept(rule):
    problems = []
    assert starts(calendar(f"{WEEKLY}RRULE:{rule}"), problems.append) == ["05-04 09:00"]
    assert "repeats of 'Choir'" in problems[0]


MOVED = "UID:w\nRECURRENCE-ID:20260518T080000Z\nDTSTART:20260519T080000Z"


@pytest.mark.parametrize(
    ("series", "last"),
    [
        (f"{WEEKLY}RRULE:FREQ=WEEKLY;COUNT=2\nSEQUENCE:2", "05-11 09:00"),
        (f"{THREE}\nEXDATE:20260518T080000Z\nSEQUENCE:2", "05-11 09:00"),
        (f"{WEEKLY}SEQUENCE:2", "05-04 09:00"),
        (f"{THREE}\nSEQUENCE:2", "05-19 09:00"),
        (f"{THREE}\nEXDATE:20260518T080000Z", "05-19 09:00"),
    ],
)
def test_a_moved_instance_goes_when_a_newer_series_drops_it(series, last):
    assert starts(calendar(MOVED, series))[-1] == last


@pytest.mark.parametrize("end", ["PT3H", "20260506T110000Z"])
def test_an_added_date_may_have_its_own_length(end):
    found = events(calendar(f"{WEEKLY}RDATE;VALUE=PERIOD:20260506T080000Z/{end}"))
    assert [event.duration.seconds // 3600 for event in found] == [1, 3]


def test_hours_elapse_and_days_follow_the_calendar_when_clocks_change():
    start = "DTSTART;TZID=Europe/Lisbon:20260328T120000\nDURATION:"
    assert [events(calendar(start + length))[0].end.hour for length in ("PT24H", "P1D", "P1DT1H")] == [
        13,
        12,
        13,
    ]


def test_a_rule_may_exclude_dates():
    assert starts(calendar(f"{THREE}\nEXRULE:FREQ=MONTHLY;BYMONTHDAY=11")) == ["05-04 09:00", "05-18 09:00"]


def test_busy_times_are_events():
    listing = "BEGIN:VFREEBUSY\nFREEBUSY:20260504T080000Z/PT1H\n"
    listing += "FREEBUSY;FBTYPE=FREE:20260505T080000Z/PT1H\nEND:VFREEBUSY\n"
    assert starts(calendar(head=listing)) == ["05-04 09:00"]


def exported(text, report=pytest.fail):
    entries = read_calendar_rows(cut_text(text), "a.csv", report)
    return entries and [f"{e.start.wall:%m-%d %H:%M} {e.end.wall:%m-%d %H:%M}" for e in entries]


@pytest.mark.parametrize(
    "text",
    [
        "Subject,Start Date,Start Time,End Date,End Time\nChoir,5/4/2026,2:00:00 PM,5/4/2026,3:30:00 PM",
        "Betreff;Beginnt am;Beginnt um;Endet am;Endet um\nChor;4.5.2026;14:00:00;4.5.2026;15:30:00",
        "Diary\n\nSubject,Start Date,Start Time,End Date,End Time\nChoir,46146,14:00,46146,15:30",
        "Objet,Début,Début,Fin,Fin\nChorale,04/05/2026,14:00:00,04/05/2026,15:30:00",
        "主题,开始日期,开始时间,结束日期,结束时间\n合唱,2026/5/4,下午 2:00:00,2026/5/4,15:30:00",
    ],
)
def test_a_calendar_that_was_exported_as_a_table(text):
    assert exported(text) == ["05-04 14:00 05-04 15:30"]


def test_whole_days_and_doubtful_dates_in_a_table():
    header, problems = "Subject,Start Date,Start Time,End Date,End Time,All day event\n", []
    rows = "A,13/05/2026,00:00,14/05/2026,00:00,True\nB,04/05/2026,,05/05/2026,,True"
    assert exported(header + rows) == ["05-13 00:00 05-14 00:00", "05-04 00:00 05-06 00:00"]
    assert exported(header + "A,04/05/2026,09:00,04/05/2026,10:00,False", problems.append) == []
    assert "day or the month first" in problems[0]
    assert exported("Title,Start Date,Start Time,Hours,Rate\nRoof,2026-05-04,09:00,3,40") is None
    assert exported("Title,Start Date,End Date\nRoof,2026-05-04,2026-06-01") is None
