# English time words and rules. chart.py explains the notation.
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
    1: from now, from today, hence, after today, 's time, ' time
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
    quarter: quarter, quarters, qtr
    year: year, years, yr, yrs, calendar year, fiscal year, financial year
    decade: decade, decades
    century: century, centuries
  short_unit: {minute: m, day: d, week: w, month: "mo, mos", year: y}
  vague: {2: "a couple of, a couple, couple of, couple", 3: "a few, few, several, some"}
  fraction: {0.5: "half, a half, one half", 0.25: "a quarter, one quarter, quarter", 0.75: three quarters}
  minutes: {15: "quarter, a quarter", 30: half}
  part:
    dawn: small hours, early hours, dawn
    breakfast: breakfast time
    morning: morning, morn, forenoon
    lunch: lunchtime, lunch time
    afternoon: afternoon, arvo, aftn
    daytime: daytime, day time, business hours, working hours, office hours
    dusk: dusk
    dinner: dinnertime, dinner time
    evening: evening
    night: night, nite, nighttime, night-time
  meal: {breakfast: breakfast, lunch: "lunch, brunch", dinner: "dinner, supper"}
  portion:
    early: early, early in, early on, early in the day, in early
    start: start of, the start of, beginning of, the beginning of
    mid: mid, mid-, middle of, the middle of, mid of
    late: late, late in, late on, late in the day
    end: end of, the end of, close of
    earlier: earlier, earlier in, earlier on, earlier in the day
    later: later, later in, later on, later in the day
    left: remaining of, rest of, the rest of, remainder of, the remainder of, the remaining of
  named_clock: {12: "noon, midday, mid-day, 12 noon, twelve noon, noonish", 24: "midnight, mid night, mid-night, 12 midnight"}
  close_of_day: eod, cob, eob, end of day, the end of day, end of the day, the end of the day, close of business, end of business, close of play
  meridiem: {0: "am, a.m., a.m, a m", 12: "pm, p.m., p.m, p m"}
  now: now?, right now, just now?, at present, at the moment, at this moment, as of now, currently?, asap?, as soon as possible?, at this time?, at the present time, at the minute, immediately?, present?, the present?
  to: to, till, til, until, untill, through, thru, up to, up until
  bound:
    since: since, ever since, on or after, in or after, no earlier than, not before, as early as
    starting: starting with, beginning with, starting, starting on, starting from, starting at, starting in, beginning, beginning on, beginning from, beginning at, as from, effective
    after: after, later than, greater than, any time after
    before: before, prior to, earlier than, sooner than, ahead of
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
  # Words that may follow an hour or a day of the month without being what it counts.
  follower: and, or, but, with, for, about, if, then, so, as, is, was, has, please, pls, plz, thanks, thx, works, suits, sounds, unless, instead, because, when, i, titled, called, named, regarding, re, will, would, too, its, yes, does, 's
rules:
  zone:
    - <city> 's? time|timezone|time_zone|local_time
  amount:
    - <vague>
    - <number> and? <fraction> => add
    - <spelled> and <spelled> => add
  year:
    - nineteen <number> => add 1900 $1
    - twenty <number> => add 2000 $1
  years:
    - the? year|calendar_year|fiscal_year of? <year> => year
    - cy|fy <year> => year
    - cy|fy|' <two_digits> => year
  day:
    - the? <nth> day?
    - the? <number>
  last_day:
    - the? <nth>
    - the? <uncounted>
  short_years:
    - <two_digits> => year
  old_years:
    - <old_year> => year
  month_days:
    - <day> => day_of_month
  last_days:
    - <last_day> => day_of_month
  placed_day:
    - <month_days> in|of? <whole> => within
  lone_days:
    - the? <lone_nth> ~> day_of_month
  seasons:
    - the? <season> ~> season
  which:
    - the? <nth>
    - the? last|final => constant -1
  cycle:
    - the|this|that|the_same|same <unit> => relative 0 $1
  whole:
    - <days>
    - <years>
    - <cycle>
  days:
    - <month> .|-|/|,? <last_day> => month_day
    - <day> of|-|/|.? <month> => month_day $2 $1
    - <day> -|/|. <month> -|/|. <two_digits> => month_day $2 $1 $3
    - <month> -|/ <number> -|/ <two_digits> => month_day
    - <month> .? <nth> ,? <two_digits> ?> month_day
    - the <lone_nth> ~> day_of_month
    - <lone_nth> ?> day_of_month
    - on the <lone_number> => day_of_month
    - <day_name> ,? <lone_days> => within
    - <day_name> <last_days> ?> within
    - <seasons>
    - the <day_name> ~>
    - <days> of|'|of_' <short_years> => within
    - <days> ,|of|in <old_years> => within
    - the? <decade> => decade
    - the? nineteen <decade> => decade
    - the <days> week => around week $1
    - the <week_part>
    - the? year|calendar_year|fiscal_year of? <year> => year
    - cy|fy <year> => year
    - cy|fy <two_digits> => year
    - the? <year> '? s => decade
    - the '? <two_digits> '? s => decade
    - the? <nth> century => century
    - q <number> => of_year $1 quarter
    - <number> q ?> of_year $1 quarter
    - h <number> ?> of_year $1 half
    - the? <nth> quarter => of_year $1 quarter
    - the? week|wk|cw number|no|no.|#? <uncounted> => of_this_year $1 week
    - the? week|wk|cw number? <uncounted> of|in|,? <years> => nth_unit $1 week $2
    - <shift> <unit> => relative
    - the? <unit> after_next => relative 2 $1
    - the? <unit> before_last => relative -2 $1
    - the? <days> after_next => shifted 2 $1
    - the? <days> before_last => shifted -2 $1
    - this <days> ~> shifted 0 $1
    - next|nxt|following|the_next|the_following <days> => shifted 1 $1
    - last|previous|the_previous <days> => shifted -1 $1
    - <near> <days> => coming
    - coming|upcoming|the_coming|this_coming|the_upcoming <unit> => relative 1 $1
    - from? <days> <to> the_previous|the_prior <day_name> => back_to
    - <which> <unit> of|in <whole> => nth_unit
    - <which> half of|in? <whole> => nth_unit $1 half $2
    - <which> <number> <unit> of|in <whole> => nth_unit $1 $3 $4 $2
    - <which> <days> of|in <whole> => nth
    - <days> of|in|on|'s <whole> => within
    - <month_days> of <whole> => within
    - <portion> <whole> => portion
    - <portion> <unit> => portion_of_this
    - eow => portion_of_this end week
    - eom => portion_of_this end month
    - month_end|month-end ?> portion_of_this end month
    - eoy => portion_of_this end year
    - year_end|year-end ?> portion_of_this end year
    - ytd => portion_of_this gone year
    - mtd => portion_of_this gone month
    - the|this? <unit> -? to -? date => portion_of_this gone $1
    - the? <unit> of|starting|beginning|commencing on? <days> => around
    - w/c <days> => around week $1
    - the? weekend of <days> => around weekend $1
    - <days> weekend => around weekend $1
    - the? month of <months>
    - <days> <to> <last_days> => through
    - <month_days> <to> <days> => through
    - from|between? <month_days> <to> <placed_day> => through
    - between <month_days> and|& <placed_day> => through
    - from <month_days> <to> <days> => through
    - from <days> <to> <last_days> => through
    - between <days> <to> <last_days> => through
    - between <month_days> <to> <days> => through
    - between <days> and|& <last_days> => through
    - between <month_days> and|& <days> => through
    - between <whole> and|&|to|- <whole> => through
    - from <whole> <to> <whole> => through
    - <length> <ago> => offset_days
    - in <length> 's_time|'_time|time|from_now? => offset_days $1 1
    - <length> <side> <days> => offset_days
    - for <length> from_now => offset_days $1 1
    - <length> <later> ?> offset_days
    - after <length> ?> offset_days $1 1
    - this_day|this_time|today <shift> <unit> => same_day
  clock:
    - <bare> o'clock|oclock|o_clock|ish|-ish|sharp
    - <clock> o'clock|ish|-ish|sharp|hrs|h
    - <clock> <letter> => meridiem
    - <packed> <letter> ?> meridiem
    - <packed> hrs|hours|h ?>
    - first_thing => start_of_day
    - <bare> <letter> ?> meridiem
    - <minutes> past|after <hour> => past
    - <minutes> to|till|before <hour> => past $1 $2 -1
    - <number> minutes|minute|mins|min? past <hour> => past
    - <number> minutes|minute|mins|min to|till <hour> => past $1 $2 -1
    - twenty to|till <hour> => past 20 $1 -1
    - twenty-five|twenty_five to|till <hour> => past 25 $1 -1
    - at ten to <hour> => past 10 $1 -1
    - at five to <hour> => past 5 $1 -1
    - 12:00 noon => sure_clock 12
    - 12:00 midnight => sure_clock 24
    - this noon => sure_clock 12
    - at <packed> ~>
    - half <bare> ?> past 30 $1
  spoken:
    - <number> -? <spelled> => spoken_clock
    - <number> <number> => spoken_clock $1 $2 5
    - <number> oh|o <number> => clock
  bare:
    - <spoken> minutes?
  hour:
    - <bare>
    - <clock>
  hours:
    - <packed> <to> <packed> => between
  length:
    - a|an <unit> => length 1 $1
    - another|a_full|a_whole|the_whole|the_entire|all|whole|full -? <unit> ?> length 1 $1
    - <amount> more|full|whole <unit> => length
    - <two_digits> m => length $1 minute
    - <amount> <short_unit> ?> length
    - <fraction> -|a|an|of_an|of_a? <unit> => length
    - <number> -? <unit> and <fraction> => length_and $1 $3 $2
    - a|an <unit> and <fraction> => length_and 1 $2 $1
    - <number> h|hr|hour|hours <two_digits> m? => hours_minutes
  bare_time:
    - <bare> => sketch
  each_parts:
    - <each_part> => part
  part_time:
    - the? <each_parts> => sketch
  named_part:
    - tonight|tonite|2nite => part_of_day 0 night
    - <shift> <part> => part_of_day
  time:
    - <named_part>
    - the <parts> ~> sketch
    - <portion> <time> => portion_of_day
    - <time> ,? at|@|on|in|of|around|about|at_around|at_about|during <time> ~> merge
    - <time> ,? at|@|around|about|at_around|at_about <bare> => merge
    - <days> for <clock> => merge
    - <time> ,? at|@ <packed> => merge
    - <bare> in_the|at <parts> => merge
    - <parts> <bare> => merge
    - <bare> <named_part> => merge
    - <named_part> <bare> => merge
    - <time> ,? <spoken> => merge
    - at|during|around|over <meals> => sketch
    - at|@|around|at_around|at_about|circa <bare> => sketch
    - from|between <hours>
    - between <bare> and|&|to|- <bare> => between
    - between <time> and|&|to|- <time> => between
    - between <bare> and|&|to|- <time> => between
    - between <time> and|&|to|- <bare> => between
    - from <time> <to> <time> => between
    - from <bare> <to> <time> => between
    - from <time> <to> <bare> => between
    - <time> in <zone> => zoned
    - <length> <ago> => offset
    - in|in_about <length> 's_time|'_time|time|from_now? => offset $1 1
    - for <length> from_now => offset $1 1
    - <length> <later> ?> offset
    - <comparison> <length> <ago> => beyond
    - <comparison> <length> <side> <days> => beyond
    - in <comparison> <length> ?> beyond $1 $2 1
    - <shift> <length> => window
    - <near> <length> => window
    - the? <number> <near> <unit> => unit_window $2 $3 $1
    - the <number> <shift> <unit> => unit_window $2 $3 $1
    - <near> <unit> => unit_window
    - <shift> <unit> ?> unit_window
    - <shift> hour => unit_window $1 hour
    - within the_next? <length> => window 1 $1
    - within <shift> <unit> => unit_window
    - within <near> <length> => window
    - within <shift> <length> => window
    - the? <number> next <unit> => unit_window 1 $2 $1
    - the? <number> previous <unit> => unit_window -1 $2 $1
    - from? <time> ,? for|lasting <length> => lasting
    - for? <length> ,? starting|beginning|from|starting_from|commencing on|at? <time> => lasting $2 $1
    - for? <length> ,? starting_at|from|starting_from <bare_time> => lasting $2 $1
    - from|at|starting_at <bare_time> ,? for <length> => lasting
    - <bound> around|about? <hour> => bounded
    - by <time> ~> bounded until $1
    - by <bare> ?> bounded until $1
    - from|on|in? <time> <bound_after> => bounded $2 $1
    - every|each <unit> => repeat 1 $1
    - every other|second <unit> => repeat 2 $1
    - every <number> <unit> => repeat
    - once a|per|every <unit> => repeat 1 $1
    - <frequency> => repeat 1 $1
    - on? weekdays => repeat 1 workday
    - every|each|weekly_on|every_week_on <weekdays> => weekly 1 $1
    - every other|second <weekdays> => weekly 2 $1
    - every <number> weeks on <weekdays> => weekly
    - <each_weekdays> => weekly 1 $1
    - <part_time> => recurring
    - <which> <weekday> of every|each month => monthly
    - every <which> <weekday> of the month => monthly
    - every|each <time> ~> recurring
    - <time> of every|each month|year => recurring
  each_weekdays:
    - <each_weekday> => listed
    - <each_weekday> ,|and|& <each_weekdays> => listed
  period_end:
    - year_end|year-end => portion_of_this end year
    - month_end|month-end => portion_of_this end month
  this_day:
    - the_day|my_day|that_day|the_same_day => relative 0 day
  phrase:
    - <this_day> ?> sketch
    - <cycle> ?> sketch
    - <time> ,? on? that_day|the_same_day|same_day
    - that_day|the_same_day|same_day <phrase> ~>
    - by <period_end> => bounded until $1
    - at|@|on|in|during|around|about|at_around|at_about|sometime|some_time|circa <phrase> ~>
    - <bare> on? <days> ?> merge
    - <days> <packed> ?> merge
    - after <length> ?> offset $1 1
    - to_date|so_far|up_to_now|until_now ?> so_far
    - <length> <side> <time> ?> offset
    - on <day_name> => sketch
    - in|during <months> => sketch
    - in|during <years> => sketch
    - in|during <seasons> => sketch
    - on <lone_days> => sketch
    - on <last_days> ?> sketch
