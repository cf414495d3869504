# English time words, for the rules in en_rules.yaml. chart.py explains the notation.
words:
  month:
    1: january, jan?
    2: february, feb, febuary
    3: march?, mar?
    4: april?, apr?
    5: may?
    6: june?, jun?
    7: july, jul
    8: august?, aug
    9: september, sept, sep?
    10: october, oct
    11: november, nov
    12: december, dec
  weekday:
    0: monday, mon
    1: tuesday, tue, tues, tuseday, teusday
    2: wednesday, wed?, weds, wensday, wednsday, wendesday, wedensday
    3: thursday, thu?, thur, thurs, thrusday, thurday
    4: friday, fri, firday
    5: saturday, sat?, saterday
    6: sunday, sun?
  # Short forms after which a full stop does not end the sentence.
  short_month: {1: jan, 2: feb, 3: mar, 4: apr, 6: jun, 7: jul, 8: aug, 9: "sep, sept", 10: oct, 11: nov, 12: dec}
  short_weekday: {0: mon, 1: "tue, tues", 2: wed, 3: "thu, thur, thurs", 4: fri}
  hundreds: {1500: fifteen, 1600: sixteen, 1700: seventeen, 1800: eighteen, 1900: nineteen, 2000: twenty}
  each_weekday: {0: mondays, 1: tuesdays, 2: wednesdays, 3: thursdays, 4: fridays, 5: saturdays, 6: sundays}
  weekend: weekend, week-end, wknd
  working_week: working week, work week, workweek, business week
  day_shift:
    -2: day before yesterday, the day before yesterday
    -1: yesterday, yday, yest, ystd, yesturday, yesteday, the day before?
    0: today, current date, the current date, today's date, tdy, 2day, todays, on this day, otd
    1: tomorrow, tomorrows, tmrw, tmr, tmw, tmrrw, tomo?, tomoz, 2moro, 2morrow, tommorow, tommorrow, tomorow, tomorrw, the day after?
    2: day after tomorrow, the day after tomorrow, day after tmrw, the day after tmrw, day after tmr
  shift:
    -1: last, previous, prev, prior, the last, the previous, the prior
    0: this, current, the current
    1: next, nxt, following, the next, the following
  near:
    -1: past, the past, this past, recent, most recent, the most recent, preceding, the preceding
    1: coming, upcoming, the coming, this coming, the upcoming, this upcoming
  ago:
    -1: ago, before now, before today
    1: from now, in the future, into the future, from today, hence, after today, 's time, ' time
  later: {-1: "earlier, back", 1: later}
  side: {-1: "before, prior to, ahead of", 1: "after, from"}
  comparison: {-1: "less than, under, fewer than", 1: "more than, over, at least"}
  unit:
    second: second, seconds, sec, secs
    minute: minute, minutes, min, mins
    hour: hour, hours, hr, hrs, h
    day: day, days, nights, calendar day, calendar days
    workday: business day, business days, working day, working days, work day, work days, workday, workdays, weekday, weekdays
    week: week, weeks, wk, wks, calendar week
    fortnight: fortnight, fortnights
    month: month, months, mth, mths, calendar month
    quarter: quarter, quarters, qtr, qtrs
    year: year, years, yr, yrs, calendar year, calendar years, fiscal year, financial year
    decade: decade, decades
    century: century, centuries
  short_unit: {minute: m, day: d, week: w, month: "mo, mos", year: y}
  vague: {2: "a couple of, a couple, couple of, couple", 3: "a few, few, several, some"}
  fraction: {0.5: "half, a half, one half", 0.25: "a quarter, one quarter, quarter", 0.75: three quarters}
  minutes: {15: "quarter, a quarter", 30: half}
  minutes_to: {5: at five to, 10: at ten to, 20: "twenty to, at twenty to", 25: "twenty-five to, at twenty-five to"}
  part:
    dawn: small hours, early hours, dawn
    breakfast: breakfast time, breakfasttime
    morning: morning, morn, forenoon
    lunch: lunchtime, lunch time
    afternoon: afternoon, arvo, aftn
    daytime: daytime, day time, business hours, working hours, office hours
    dusk: dusk
    dinner: dinnertime, dinner time, suppertime, supper time
    evening: evening
    night: night, overnight?, nite, nighttime, night-time
  meal: {breakfast: breakfast, lunch: "lunch, brunch", dinner: "dinner, supper"}
  portion:
    early: early, early-, the early part of, the earlier part of, early in, early on, early in the day, in early
    start: start of, the start of, beginning of, the beginning of
    mid: mid, mid-, middle of, the middle of, mid of
    late: late, late-, the late part of, the later part of, the latter part of, late in, late on, late in the day
    end: end of, the end of, close of
    earlier: earlier, earlier in, earlier on, earlier in the day
    later: later, later in, later on, later in the day
    left: remaining of, rest of, the rest of, remainder of, the remainder of, the remaining of
  named_clock: {12: "noon, midday, mid-day, mid day, noontime, high noon, 12 noon, twelve noon, noonish", 24: "midnight, mid night, mid-night, 12 midnight"}
  close_of_day: eod, cob, eob, end of day, the end of day, end of the day, the end of the day, close of business, end of business, close of play
  meridiem: {0: "am, a.m., a.m, a m, in the am, in the a.m.", 12: "pm, p.m., p.m, p m, in the pm, in the p.m."}
  now: now?, right now, just now?, at present, at the moment, at this moment, as of now, currently?, asap?, as soon as possible?, at this time?, at the present time, at the minute, immediately?, present?, the present?
  to: to, till, til, until, untill, through, thru, up to, up until
  until: until, till, til, through, thru, up until, ending, ending on
  bound:
    since: since, ever since, on or after, in or after, no earlier than, not before, as early as
    starting: starting with, beginning with, starting, starting on, starting from, starting at, starting in, beginning, beginning on, beginning from, beginning at, as from, effective
    after: after, post-, later than, greater than, any time after
    before: before, pre-, prior to, earlier than, sooner than, ahead of
    until: ending, ending on, ending with, until, till, til, untill, up to, up until, no later than, not later than, on or before, in or before, as late as
  bound_after:
    starting: onwards, onward, or above, and above, or greater, or afterwards, or later, and later, or after, and after, and beyond, at the earliest
    until: or below, or earlier, and earlier, or before, and before, at the latest
  frequency: {hour: hourly, day: "daily?, everyday", week: "weekly?", fortnight: "fortnightly, biweekly?", month: "monthly?", quarter: "quarterly?", year: "yearly?, annually"}
  season: {3: spring?, 6: summer?, 9: "autumn, fall?", 12: winter?}
  decade: {20: twenties, 30: thirties, 40: forties, 50: fifties, 60: sixties, 70: seventies, 80: eighties, 90: nineties, 2000: noughties}
  each_part: {morning: mornings, afternoon: afternoons, evening: evenings}
  # Set phrases in which a time word names no time.
  other: good morning, good afternoon, good evening, good night, c'mon, may i, may we, wait a minute, just a minute, a second, a sec, nice day, good day, at one point, at one time, last second
  # Words that count from the day last mentioned, if there is one.
  anaphor: the previous, the prior, the following, the next day
  subject: i, we, you, he, she, they, who, it
  # After these, 1/2 is a fraction.
  measure: cup, tsp, tbsp, teaspoon, tablespoon, inch, foot, mile, pound, lb, oz, ounce, pint, gallon, litre, liter, kg, kilo, price, size, full, empty, done, majority, 杯, 勺, 英寸
  # Words that may follow an hour or a day of the month without being what it counts.
  follower: and, or, but, with, for, about, if, then, so, as, is, was, has, please, pls, plz, thanks, thx, works, suits, sounds, unless, instead, because, when, i, titled, called, named, regarding, re, will, would, too, its, yes, does, 's
