from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogloop.errors import InputError
from cogloop.store import codec
from cogloop.text.times import Conventions, find_times, find_zones, read_time
from cogloop.text.times.holidays import day_of

NOW = datetime(2026, 3, 12, 9, 10, tzinfo=ZoneInfo("Asia/Shanghai"))  # a Thursday
NEW_YORK = ZoneInfo("America/New_York")


def one(text, now=NOW, **conventions):
    (time,) = find_times(text, now, Conventions(**conventions))
    return time


def shown(interval):
    ends = [interval.start] if interval.start == interval.end else [interval.start, interval.end]
    return "..".join(
        f"{end:%y-%m-%d %H:%M}".removeprefix("26-").removesuffix(" 00:00") if end else "" for end in ends
    )


MEANINGS = """
tmrw 3ish = 03-13 15:00
half past two = 03-12 14:30
twenty to six = 03-12 17:40
mon 10am = 03-16 10:00
eod Friday = 03-13 18:00
first thing tomorrow = 03-13 09:00
next Friday at 3:30 = 03-20 15:30
tonight at 1 = 03-13 01:00
in 90 minutes = 03-12 10:40
for 5 minutes from now = 03-12 09:15
2026-04-01T08:00:00+02:00 = 04-01 14:00
3pm Berlin time tomorrow = 03-13 22:00
9am CST on Monday = 03-16 09:00
last week = 03-02..03-09
the 15th = 03-15..03-16
Mon to Wed next week = 03-16..03-19
Nov-Feb 2027 = 11-01..27-03-01
April 3-5, 2027 = 27-04-03..27-04-06
the last Friday of next month = 04-24..04-25
in two weeks on Monday = 03-23..03-24
3 business days ago = 03-09..03-10
the past 3 days = 03-09..03-13
later this week = 03-12..03-16
Q3 2025 = 25-07-01..25-10-01
Easter = 04-05..04-06
tomorrow 11-2 = 03-13 11:00..03-13 14:00
from 10pm to 2am = 03-12 22:00..03-13 02:00
tomorrow at 2 for an hour and a half = 03-13 14:00..03-13 15:30
since Monday = 03-09..
after Friday = 03-14..
before Friday = ..03-13
by Friday = ..03-14
before the end of the month = ..04-01
大后天上午十点半 = 03-15 10:30
周三十点 = 03-18 10:00
差五分十二点 = 03-12 11:55
晚上12点 = 03-13
明天纽约时间早上9点 = 03-13 21:00
明天3pm = 03-13 15:00
下下周三 = 03-25..03-26
上个月10号 = 02-10..02-11
下周一到周三 = 03-16..03-19
去年下半年 = 25-07-01..01-01
5月中旬 = 05-11..05-21
中秋节 = 09-25..09-26
周五下班前 = ..03-13 18:00
two Mondays ago = 03-02..03-03
this time tomorrow = 03-13 09:10
the rest of the day = 03-12 09:10..03-13
the Friday before Easter = 04-03..04-04
Tues. next week = 03-17..03-18
9 Sept. 2027 = 27-09-09..27-09-10
2026-W14 = 03-30..04-06
the same month last year = 25-03-01..25-04-01
so far this month = 03-01..03-13
within 2 weeks = 03-12..03-27
within 2 days of April 10 = 04-08..04-13
Memorial Day weekend = 05-23..05-26
the second Friday at noon in May = 05-08 12:00
at 16h45 = 03-12 16:45
Eid al-Fitr 2025 = 25-03-30..25-03-31
2025年2-4月 = 25-02-01..25-05-01
下個禮拜二這個時候 = 03-17 09:10
農曆八月 = 09-11..10-10
15日前 = ..03-15
"""


@pytest.mark.parametrize(("text", "meaning"), [line.split(" = ") for line in MEANINGS.strip().splitlines()])
def test_meaning(text, meaning):
    time = one(text)
    assert (time.text, shown(time.prefer())) == (text, meaning)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("half-hour", 30),
        ("1.5 hours", 90),
        ("1h30", 90),
        ("45m", 45),
        ("2 hours and a quarter", 135),
        ("1/2 hour", 30),
        ("两分三十秒", 2.5),
        ("半小时", 30),
        ("一个半小时", 90),
        ("两天", 2880),
    ],
)
def test_duration(text, minutes):
    assert (one(text).kind, one(text).duration) == ("duration", timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("text", "rule", "first"),
    [
        ("every other Tuesday at 10", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU", "03-17 10:00"),
        ("weekdays at 9", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "03-13 09:00"),
        ("the first Monday of every month at noon", "FREQ=MONTHLY;BYDAY=1MO", "04-06 12:00"),
        ("每周一和周三上午9点", "FREQ=WEEKLY;BYDAY=MO,WE", "03-16 09:00"),
        ("每天下午3点", "FREQ=DAILY", "03-12 15:00"),
        ("every Monday at 9 until June", "FREQ=WEEKLY;BYDAY=MO;UNTIL=20260630T155959Z", "03-16 09:00"),
        ("每天直到周五", "FREQ=DAILY;UNTIL=20260313T155959Z", "03-12..03-13"),
    ],
)
def test_recurrence(text, rule, first):
    time = one(text)
    assert (time.kind, time.rule, shown(time.prefer())) == ("recurrence", rule, first)


@pytest.mark.parametrize(
    "text",
    [
        "may I see order 1042",
        "we sat at the table in the sun",
        "this may be written by June",
        "look at 3 files and the 3rd mail",
        "good morning, book lunch",
        "ticket ABC-2018, version 1.2.3, call 555-1234",
        "mail friday@example.com the $10.30 and 3/4 of the weekly report",
        "看一下周报，快一点",
        "3号会议室，十分感谢",
        "add 1/2 cup and a 3/4 inch bolt",
        "we won 25-12 with release 3.11.10",
    ],
)
def test_ordinary_words_and_codes_are_not_times(text):
    assert find_times(text, NOW) == []


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("Move my 3pm to Friday", ["3pm", "Friday"]),
        ("a 2 hour review at 3", ["2 hour", "at 3"]),
        ("看一下周三的日程", ["周三"]),
        ("这周一共几个会", ["这周"]),
        ("提前一天", ["一天"]),
        ("put off the weekly until Friday", ["until Friday"]),
        ("on Monday and after the review", ["on Monday"]),
        ("不超过两天", ["两天"]),
    ],
)
def test_spans(text, spans):
    assert [text[time.start : time.end] for time in find_times(text, NOW)] == spans


def test_a_range_can_be_read_as_its_two_ends():
    assert [time.text for time in find_times("from 2pm to 4pm", NOW, ranges=False)] == ["2pm", "4pm"]


def test_an_answer_may_be_a_bare_word():
    assert shown(read_time("4", NOW).prefer()) == "03-12 16:00"
    assert shown(read_time("sat", NOW).prefer()) == "03-14..03-15"
    assert read_time("no idea", NOW) is None


def test_past_and_future_are_both_offered():
    time = one("Tuesday at 4")
    assert [shown(time.prefer(way)) for way in ("past", "future", "nearest")] == [
        "03-10 16:00",
        "03-17 16:00",
        "03-10 16:00",
    ]
    assert "03-17 04:00" in map(shown, time.options)


@pytest.mark.parametrize(
    ("text", "conventions", "meaning"),
    [
        ("next Friday", {"next_weekday": "nearest"}, "03-13..03-14"),
        ("last Tuesday", {}, "03-10..03-11"),
        ("last Tuesday", {"last_weekday": "last week"}, "03-03..03-04"),
        ("this week", {"week_start": 6}, "03-08..03-15"),
        ("tomorrow at 5", {"working_hours": (4, 12)}, "03-13 05:00"),
        ("eod", {"day_ends": 17}, "03-12 17:00"),
        ("5/6", {"day_first": True}, "06-05..06-06"),
        ("26-05-06", {"year_first": True}, "05-06..05-07"),
        ("the last 3 days", {"count_today": False}, "03-09..03-12"),
        ("later this month", {"later_from_middle": True}, "03-16..04-01"),
        ("中秋节", {"convert_lunar": False}, "08-15..08-16"),
        ("this afternoon", {"parts": {"afternoon": (13, 17)}}, "03-12 13:00..03-12 17:00"),
    ],
)
def test_conventions(text, conventions, meaning):
    assert shown(one(text, **conventions).prefer()) == meaning


@pytest.mark.parametrize("wrong", [{"week_start": 7}, {"working_hours": (9, 5)}, {"parts": {"tea": (4, 5)}}])
def test_impossible_conventions_are_refused(wrong):
    with pytest.raises(InputError):
        Conventions(**wrong)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("4pm", "03-24 16:00"),
        ("Friday", "03-13 10:30"),
        ("next week", "03-17 10:30"),
        ("9am London time", "03-24 17:00"),
    ],
)
def test_what_is_not_stated_comes_from_the_event(text, meaning):
    assert shown(one(text).on(NOW.replace(day=24, hour=10, minute=30))) == meaning


def test_the_same_day_is_not_today():
    assert "day" not in one("4pm same day").stated | one("当天下午4点").stated


def test_previous_and_following_count_from_the_day_last_mentioned():
    assert shown(find_times("more on Monday than the previous Monday", NOW)[1].prefer()) == "03-02..03-03"
    assert shown(find_times("fly on April 2, back the following day", NOW)[1].prefer()) == "04-03..04-04"
    assert shown(one("from Friday to the previous Friday").prefer()) == "02-27..03-07"


def test_parts_said_apart_can_be_joined():
    clock, length, day = find_times("at 8 book 45 minutes with Ana tomorrow evening", NOW)
    assert shown(clock.join(day).join(length).prefer()) == "03-13 20:00..03-13 20:45"
    assert day.join(one("Friday")) is None


def test_an_interval_holds_moments_and_dates():
    day = one("tomorrow").prefer()
    assert date(2026, 3, 13) in day and NOW + timedelta(days=1) in day and day.end not in day
    assert shown(one("tomorrow after 2pm").prefer().same_day) == "03-13 14:00..03-14"


def test_a_date_that_does_not_exist_is_found_but_has_no_reading():
    with pytest.raises(InputError, match="February 30"):
        one("February 30").prefer()


def test_a_weekday_that_disagrees_with_its_date_is_flagged():
    assert (one("Friday, March 14").warning, one("Friday, March 13").warning) == ("weekday", None)


def test_clock_changes():
    eve = datetime(2026, 3, 7, 12, tzinfo=NEW_YORK)
    assert shown(one("in 24 hours", eve).prefer()) == "03-08 13:00"
    assert shown(one("tomorrow at noon", eve).prefer()) == "03-08 12:00"
    skipped, repeated = one("tomorrow at 2:30am", eve), one("November 1, 2026 at 1:30am", eve)
    assert (skipped.warning, shown(skipped.prefer())) == ("skipped", "03-08 03:30")
    first, second = (option.start.timestamp() for option in repeated.options)
    assert (repeated.warning, second - first) == ("repeated", 3600)


def test_zones_on_their_own():
    assert find_zones("And in New York time? 北京时间呢", NOW) == [(7, 20, NEW_YORK), (22, 26, NOW.tzinfo)]


def test_a_reign_year_counts_from_the_first_year_of_the_reign():
    assert [one(text).prefer().start.year for text in ("天寶十四年", "建武二年", "宣统三年")] == [
        755,
        26,
        1911,
    ]


def test_the_lunar_calendar_allows_for_leap_months():
    new_years = [str(day_of("lunar 1 1", year)) for year in (2020, 2021, 2023, 2024, 2025, 2026)]
    assert new_years == ["2020-01-25", "2021-02-12", "2023-01-22", "2024-02-10", "2025-01-29", "2026-02-17"]
    assert [str(day_of("lunar 8 15", year)) for year in (2020, 2023, 2025)] == [
        "2020-10-01",
        "2023-09-29",
        "2025-10-06",
    ]


PIECES = """at from to between and since before by every next last this the of in for ago early end_of half past
monday may feb 0 1 2 12 24 29 31 99 2026 9999 99999 3rd 3:30 2/29 pm noon night week days years hours centuries
until within fridays sept. ramadan 正月 康熙
weekend easter tomorrow now utc+14 - , 下 上 周三 点 半 月 号 年 三 十 前 后 到 每 晚上 小时 初 农历 春节 第 世纪"""


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=2), max_size=8),
    st.sampled_from([" ", ""]),
    st.datetimes(datetime(1990, 1, 1), datetime(2090, 1, 1), timezones=st.sampled_from([None, NEW_YORK])),
)
def test_any_text_gives_ordered_spans_and_storable_well_formed_times(pieces, gap, now):
    text = gap.join(pieces).replace("_", " ")
    times = find_times(text, now)
    reached = 0
    for time in times:
        assert reached <= time.start < time.end and text[time.start : time.end] == time.text
        reached = time.end
        assert codec.loads(codec.dumps(time)).options == time.options
        for option in time.options:
            assert option.start is None or option.end is None or option.start <= option.end
        if time.options:
            assert time.prefer("past") in time.options
            time.on(now)
            time.join(times[0])
