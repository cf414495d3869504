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
    0: today, tdy, 2day, todays, the day?, my day?, on this day, otd
    1: tomorrow, tomorrows, tmrw, tmr, tmw, tmrrw, tomo, tomoz, 2moro, 2morrow, tommorow, tommorrow, tomorow, tomorrw, the day after?
    2: day after tomorrow, the day after tomorrow, day after tmrw, the day after tmrw, day after tmr
  shift:
    -1: last, previous, prev, prior, the last, the previous, the prior
    0: this, current, the current, the same, same
    1: next, nxt, following, the next, the following
  near:
    -1: past, the past, this past, recent, most recent, the most recent, preceding, the preceding
    1: coming, upcoming, the coming, this coming, the upcoming, this upcoming
  ago:
    -1: ago, before now, before today
    1: from now, from today, hence, after today, 's time, ' time
  later: {-1: earlier, 1: later}
  side: {-1: "before, prior to, ahead of", 1: "after, from"}
  comparison: {-1: "less than, under, fewer than", 1: "more than, over, at least"}
  unit:
    second: second, seconds, sec, secs
    minute: minute, minutes, min, mins
    hour: hour, hours, hr, hrs, h
    day: day, days, calendar day, calendar days
    workday: business day, business days, working day, working days, work day, work days, workday, workdays, weekday, weekdays
    week: week, weeks, wk, wks, calendar week
    fortnight: fortnight, fortnights
    month: month, months, mth, mths, calendar month
    quarter: quarter, quarters, qtr
    year: year, years, yr, yrs, calendar year, fiscal year, financial year
    decade: decade, decades
    century: century, centuries
  short_unit: {minute: m, day: d, week: w}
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
    early: early, early in, early on
    start: start of, the start of, beginning of, the beginning of
    mid: mid, mid-, middle of, the middle of, mid of
    late: late, late in, late on
    end: end of, the end of, close of
    earlier: earlier, earlier in, earlier on
    later: later, later in, later on, rest of, the rest of, remainder of, the remainder of, the remaining of
  named_clock: {12: "noon, midday, mid-day, 12 noon, twelve noon, noonish", 24: "midnight, mid night, mid-night, 12 midnight"}
  close_of_day: eod, cob, eob, end of day, the end of day, end of the day, the end of the day, close of business, end of business, close of play
  meridiem: {0: "am, a.m., a.m, a m", 12: "pm, p.m., p.m, p m"}
  now: now?, right now, just now?, at present, at the moment, at this moment, as of now, currently?, asap?
  to: to, till, til, until, untill, through, thru, up to, up until
  bound:
    since: since, ever since, on or after, in or after, no earlier than, not before, as early as
    starting: starting, starting on, starting from, starting at, starting in, beginning, beginning on, beginning from, beginning at, as from, effective
    after: after, later than, any time after
    before: before, prior to, earlier than, sooner than, ahead of
    until: until, till, til, untill, up to, up until, no later than, not later than, on or before, in or before, as late as
  bound_after:
    starting: onwards, onward, or later, and later, or after, and after, and beyond, at the earliest
    until: or earlier, and earlier, or before, and before, at the latest
  frequency: {hour: hourly, day: "daily?, everyday", week: "weekly?", fortnight: "fortnightly, biweekly?", month: "monthly?", quarter: "quarterly?", year: "yearly?, annually"}
  season: {3: spring?, 6: summer?, 9: "autumn, fall?", 12: winter?}
  holiday:
    1 1: new year?, new year's day, new years day, new year's, new years
    2 14: valentine's day, valentines day, valentine's
    3 8: women's day, international women's day
    3 17: st patrick's day, st. patrick's day, saint patrick's day
    4 1: april fools, april fools' day, april fool's day, april fools day
    4 22: earth day
    5 1: may day, workers' day, international workers' day
    6 19: juneteenth
    7 4: independence day
    10 31: halloween
    11 11: veterans day, remembrance day
    12 24: christmas eve, xmas eve
    12 25: christmas, christmas day, xmas
    12 26: boxing day
    12 31: new year's eve, new years eve, nye
    easter: easter, easter sunday, easter day
    easter -2: good friday
    easter +1: easter monday
    nth 3 0 1: martin luther king day, mlk day
    nth 3 0 2: presidents day, presidents' day
    nth 2 6 5: mother's day, mothers day
    nth 5 0 5: memorial day
    nth 3 6 6: father's day, fathers day
    nth 1 0 9: labor day
    nth 2 0 10: columbus day
    nth 4 3 11: thanksgiving, thanksgiving day
    nth 4 3 11 +1: black friday
    nth 4 3 11 +4: cyber monday
    lunar 1 1: chinese new year, lunar new year, spring festival
    lunar 8 15: mid-autumn festival
  zone:
    UTC: utc, gmt, zulu, z?
    America/Los_Angeles: pst, pdt, pt?, pacific?, pacific time, pacific standard time
    America/Denver: mst, mdt, mt?, mountain time
    America/Chicago Asia/Shanghai: cst
    America/Chicago: cdt, ct?, central?, central time, central standard time
    America/New_York: est, edt, et?, eastern?, eastern time, eastern standard time
    Europe/London: bst
    Europe/Berlin: cet, cest, central european time
    Europe/Athens: eet, eest
    Asia/Kolkata Europe/Dublin Asia/Jerusalem: ist
    Asia/Shanghai: china standard time
    Asia/Singapore: sgt
    Asia/Hong_Kong: hkt
    Asia/Tokyo: jst
    Asia/Seoul: kst
    Australia/Sydney: aest, aedt
  city:
    America/Los_Angeles: los angeles, la, san francisco, sf, seattle, california, west coast, vancouver, san jose, portland
    America/Denver: denver
    America/Chicago: chicago, austin, dallas, houston, texas
    America/New_York: new york, nyc, ny, boston, washington, miami, atlanta, east coast, toronto, montreal
    America/Mexico_City: mexico city
    America/Sao_Paulo: sao paulo, são paulo, brazil
    America/Argentina/Buenos_Aires: buenos aires
    Pacific/Honolulu: hawaii, honolulu
    Europe/London: london, uk, british, manchester, edinburgh
    Europe/Dublin: dublin, ireland, irish
    Europe/Lisbon: lisbon, portugal
    Europe/Paris: paris, france, french
    Europe/Berlin: berlin, munich, frankfurt, hamburg, stuttgart, germany, german
    Europe/Amsterdam: amsterdam, rotterdam, netherlands, dutch
    Europe/Brussels: brussels
    Europe/Madrid: madrid, barcelona, spain
    Europe/Rome: rome, milan, italy
    Europe/Zurich: zurich, zürich, geneva, swiss
    Europe/Vienna: vienna
    Europe/Prague: prague
    Europe/Warsaw: warsaw, poland
    Europe/Stockholm: stockholm, sweden, swedish
    Europe/Oslo: oslo, norway
    Europe/Copenhagen: copenhagen, denmark, danish
    Europe/Helsinki: helsinki, finland
    Europe/Athens: athens
    Europe/Istanbul: istanbul
    Europe/Moscow: moscow
    Africa/Cairo: cairo
    Africa/Lagos: lagos
    Africa/Nairobi: nairobi
    Africa/Johannesburg: johannesburg, cape town
    Asia/Jerusalem: tel aviv, israel
    Asia/Dubai: dubai
    Asia/Kolkata: india, delhi, mumbai, bangalore, bengaluru, chennai, hyderabad, pune
    Asia/Bangkok: bangkok, hanoi
    Asia/Jakarta: jakarta
    Asia/Singapore: singapore, kuala lumpur
    Asia/Manila: manila
    Asia/Shanghai: beijing, shanghai, shenzhen, guangzhou, hangzhou, chengdu, suzhou, china
    Asia/Hong_Kong: hong kong, hk
    Asia/Taipei: taipei
    Asia/Tokyo: tokyo, osaka, japan
    Asia/Seoul: seoul, korea
    Australia/Perth: perth
    Australia/Sydney: sydney, melbourne
    Pacific/Auckland: auckland, new zealand
  # Set phrases in which a time word names no time.
  other: good morning, good afternoon, good evening, good night, c'mon, may i, may we, wait a minute, just a minute, a second, a sec, nice day, good day, at one point, at one time, last second
  subject: i, we, you, he, she, they, who, it
  # Words that may follow an hour or a day of the month without being what it counts.
  follower: and, or, but, with, for, about, if, then, so, as, is, was, has, please, pls, plz, thanks, thx, works, suits, sounds, unless, instead, because, when, i, titled, called, named, regarding, re, will, would, too, its, yes, does, 's
rules:
  zone:
    - <city> 's? time|timezone|time_zone|local_time
  amount:
    - <vague>
    - <number> and <fraction> => add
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
  month_days:
    - <day> => day_of_month
  last_days:
    - <last_day> => day_of_month
  lone_days:
    - the? <lone_nth> ~> day_of_month
  seasons:
    - the? <season> ~> season
  which:
    - the? <nth>
    - the? last|final => constant -1
  cycle:
    - the|this|that <unit> => relative 0 $1
  whole:
    - <days>
    - <years>
    - <cycle>
  days:
    - <month> .|-|/? <last_day> => month_day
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
    - the? week|wk|cw number? <uncounted> => numbered_week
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
    - <cycle> ?>
    - <which> <unit> of|in <whole> => nth_unit
    - <which> half of|in? <whole> => nth_unit $1 half $2
    - <which> <number> <unit> of|in <whole> => nth_unit $1 $3 $4 $2
    - <which> <days> of|in <whole> => nth
    - <days> of|in|on|'s <whole> => within
    - <month_days> of <whole> => within
    - <portion> <whole> => portion
    - <portion> <unit> => portion_of_this
    - eow => portion_of_this end week
    - eom|month_end|month-end => portion_of_this end month
    - eoy|year_end|year-end => portion_of_this end year
    - ytd => portion_of_this earlier year
    - mtd => portion_of_this earlier month
    - the|this? <unit> -? to -? date => portion_of_this earlier $1
    - the? <unit> of|starting|beginning|commencing on? <days> => around
    - w/c <days> => around week $1
    - the? weekend of <days> => around weekend $1
    - <days> weekend => around weekend $1
    - the? month of <months>
    - <days> <to> <last_days> => through
    - <month_days> <to> <days> => through
    - between <days> and|& <last_days> => through
    - between <month_days> and|& <days> => through
    - between <whole> and|&|to|- <whole> => through
    - from <whole> <to> <whole> => through
    - <length> <ago> => offset_days
    - in <length> 's_time|'_time|time|from_now? => offset_days $1 1
    - <length> <side> <days> => offset_days
    - <length> <later> ?> offset_days
  clock:
    - <bare> o'clock|oclock|o_clock|ish|-ish|sharp
    - <clock> o'clock|ish|-ish|sharp|hrs|h
    - <clock> <letter> => meridiem
    - first_thing => start_of_day
    - <bare> <letter> ?> meridiem
    - <minutes> past|after <hour> => past
    - <minutes> to|till|before <hour> => past $1 $2 -1
    - <number> minutes|minute|mins|min? past <hour> => past
    - <number> minutes|minute|mins|min to|till <hour> => past $1 $2 -1
    - half <bare> ?> past 30 $1
  spoken:
    - <number> <number> => spoken_clock
    - <number> oh|o <number> => clock
  bare:
    - <spoken>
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
  named_part:
    - tonight|tonite|2nite => part_of_day 0 night
    - <shift> <part> => part_of_day
  time:
    - <named_part>
    - the <parts> ~> sketch
    - <portion> <time> => portion_of_day
    - <time> ,? at|@|on|in|of|around|about|at_around|at_about|during <time> ~> merge
    - <time> ,? at|@|around|about|at_around|at_about <bare> => merge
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
    - <length> <later> ?> offset
    - <comparison> <length> <ago> => beyond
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
    - from? <time> ,? for|lasting <length> => lasting
    - for? <length> starting|beginning|from|starting_from on|at? <time> => lasting $2 $1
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
    - <which> <weekday> of every|each month => monthly
    - every <which> <weekday> of the month => monthly
    - every|each <time> ~> recurring
    - <time> of every|each month|year => recurring
  each_weekdays:
    - <each_weekday> => listed
    - <each_weekday> ,|and|& <each_weekdays> => listed
  phrase:
    - at|@|on|in|during|around|about|at_around|at_about|sometime|some_time|circa <phrase> ~>
    - <bare> on? <time> ?> merge
    - <length> <side> <time> ?> offset
    - on <day_name> => sketch
    - in|during <months> => sketch
    - in|during <years> => sketch
    - in|during <seasons> => sketch
    - on <lone_days> => sketch
    - on <last_days> ?> sketch
