# English time rules, over the words in en.yaml. chart.py explains the notation.
rules:
  zone:
    - <city> 's? time|timezone|time_zone|local_time
  amount:
    - <vague>
    - <number> and? <fraction> => add
    - <spelled> and <spelled> => add
    - <number> -and-a-half => add $1 0.5
  year:
    - nineteen <number> => add 1900 $1
    - twenty <number> => add 2000 $1
    - <hundreds> oh|o <number> => add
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
    - the? <nth> -? quarter|qtr => of_year $1 quarter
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
    - <which> -? half of|in? <whole> => nth_unit $1 half $2
    - the? latter|later half of <whole> => nth_unit 2 half $1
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
    - <holiday_days> weekend => long_weekend
    - <holiday_days> ,|of? <years> weekend => long_weekend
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
    - <number> <each_weekday> <ago> => weekdays_away
    - a_week|one_week on <day_name> ?> week_on
    - <dotted> ,|of|in? <whole> => within
    - <dotted> <to> <days> => through
    - this <nth> day of <whole> => nth_unit $1 day $2
    - the <day_name> before|preceding|prior_to <days> => beside $1 -1 $2
    - the <day_name> after|following <days> => beside $1 1 $2
    - the <unit> before <days> ?> unit_beside $1 -1 $2
    - the <unit> after <days> ?> unit_beside $1 1 $2
    - the? two_thousands => decade 2000
    - the? <hundreds> <decade> => century_decade
    - the? <hundreds> hundreds => century_decade $1 0
    - <years> -? w <two_digits> => nth_unit $2 week $1
    - the? week|wk|cw number|no|no.|# <number> of|in|,? <years> => nth_unit $1 week $2
    - starting|beginning on|from? <days> ,|and|,_and? ending|until|through on? <days> => through
    - <day> of? <month> ,? <two_digits> ?> month_day $2 $1 $3
    - quarter|qtr <uncounted> => of_year $1 quarter
    - <number> h ,|of? <years> => nth_unit $1 half $2
    - the? week ending|ended on? <days> => around week $1
    - so_far <days> => gone
    - the? same <unit> of|in|,? <shift> <unit> => same_unit
    - within <length> of <days> => either_way
    - the? <year> calendar_year|fiscal_year|financial_year => year
    - the? year of|'? <two_digits> ?> year
    - <holiday_days> week => around week $1
    - <length> before_or_after <days> => either_way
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
    - 12:00 noon => sure_clock 12
    - 12:00 midnight => sure_clock 24
    - this noon => sure_clock 12
    - at <packed> ~>
    - at half <bare> => past 30 $1
    - half <bare> ?> past 30 $1
    - at <number> h <two_digits> => clock
    - at <spelled> hours => military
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
    - another|an_entire|entire|a_full|a_whole|the_full|the_whole|the_entire|all|whole|full -? <unit> ?> length 1 $1
    - <amount> more|full|whole|free|spare <unit> => length
    - a|an free|spare|clear|good|solid|quiet|open|extra <unit> => length 1 $1
    - the? first|earliest|next free|spare|clear|open|available|empty hour => length 1 hour
    - a full|whole hour => length 1 hour
    - <two_digits> m => length $1 minute
    - <amount> <short_unit> ?> length
    - <fraction> -|a|an|of_an|of_a? <unit> => length
    - <number> -? <unit> and <fraction> => length_and $1 $3 $2
    - a|an <unit> and <fraction> => length_and 1 $2 $1
    - <number> h|hr|hour|hours <two_digits> m? => hours_minutes
    - <unit> and_a_half ?> length 1.5 $1
  bare_time:
    - <bare> => as_time
  each_parts:
    - <each_part> => part
  part_time:
    - the? <each_parts> => as_time
  named_part:
    - tonight|tonite|2nite => part_of_day 0 night
    - <shift> <part> => part_of_day
  time:
    - <named_part>
    - the <parts> ~> as_time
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
    - at|during|around|over <meals> => as_time
    - at|@|around|at_around|at_about|circa <bare> => as_time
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
    - within the_next|next|the_coming|the_upcoming|the_following? <length> => inside
    - within the? next|coming|upcoming|following <one_unit> => inside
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
    - <each_unit>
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
    - this_time <near_day> => at_this_time
    - the? rest_of|remainder_of|remaining_of the|my? day => portion_of_today left
    - <comparison> <length> <later> ?> beyond
    - <which> <time> of|in <whole> => nth_at
  each_weekdays:
    - <each_weekday> => listed
    - <each_weekday> ,|and|& <each_weekdays> => listed
  period_end:
    - year_end|year-end => portion_of_this end year
    - month_end|month-end => portion_of_this end month
  this_day:
    - the_day|my_day|that_day|the_same_day => relative 0 day
  phrase:
    - <this_day> ?> as_time
    - on|for <last_days> ?> as_time
    - <cycle> ?> as_time
    - <time> ,? on? that_day|the_same_day|same_day
    - that_day|the_same_day|same_day <phrase> ~>
    - by <period_end> => bounded until $1
    - at|@|on|in|during|around|about|at_around|at_about|sometime|some_time|circa <phrase> ~>
    - <bare> on? <days> ?> merge
    - <days> <packed> ?> merge
    - after <length> ?> offset $1 1
    - to_date|till_date|until_date|so_far|up_to_now|until_now ?> so_far
    - <length> <side> <time> ?> offset
    - on <day_name> => as_time
    - in|during <months> => as_time
    - in|during <years> => as_time
    - in|during <seasons> => as_time
    - on <lone_days> => as_time
    - from <time> on|forward|forwards ?> bounded starting $1
    - beyond <time> ?> bounded after $1
    - <number> weekend|weekends ?> weekends
    - as_soon_as <time> ?> bounded since $1
    - <nth_weekday> ?> as_time
    - <portion> the_day ?> portion_of_today
    - for the_hour ?> length 1 hour
    - <days> ,? <bare> ?> merge
    - in? <length> since <whole> ?> counted_from
  near_day:
    - <day_shift> => relative $1 day
  each_unit:
    - every|each <unit> => repeat 1 $1
    - every other|second <unit> => repeat 2 $1
    - every <number> <unit> => repeat
  dotted:
    - <short_name> .
    - <day> of? <short_month> . => month_day $2 $1
  short_name:
    - <short_month> => month
    - <short_weekday> => weekday
  holiday_days:
    - <holiday> => holiday
  one_unit:
    - <unit> => length 1 $1
  nth_weekday:
    - the? <nth> <day_name> => nth_now
