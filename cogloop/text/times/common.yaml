# The rules that hold in every language. chart.py explains the notation.
# dates.py, portions.py, clocks.py and recurrences.py hold the actions.
#
# days: a stretch of the calendar.  clock: a clock time.  bare: a number that may be a clock time.
# time: any of these put together.  phrase: a time with its preposition.  length: a duration.
words:
  to: "-, --, –, —, ~, 〜"
  bound: {after: ">", since: ">=, ≥", before: "<", until: "<=, ≤"}
  fraction: {0.5: ½, 0.25: ¼, 0.75: ¾}
rules:
  months:
    - <month> => month
  years:
    - <year> => year
  numbered_month:
    - <number> => month
  day_name:
    - <weekday> => weekday
  parts:
    - <part> => part
  meals:
    - <meal> => part
  weekdays:
    - <weekday> => listed
    - <weekday> ,|/|、|&|and|,_and|和 <weekdays> => listed
  days:
    - <figures> => figures
    - <years> .|/ <numbered_month> ?> within
    - <months>
    - <day_name>
    - <day_shift> => relative $1 day
    - <holiday> => holiday
    - <week_part>
    - <years> ?>
    - <years> /|- <numbered_month> => within
    - <numbered_month> /|- <years> => within
    - <days> <to> <days> ~> through
    - <years> <to> <years> => through
    - <days> ,? <days> ~> within
    - <days> ( <days> ) => within
    - <days> ,? <days> ~> dated
    - <days> ( <days> ) => dated
    - <days> ,|-|/? <years> => within
    - <years> ,|-|/? <days> => within
    - <years> -|–|/|~ <two_digits> ?> short_span
  week_part:
    - <weekend> => weekday 5 2
    - <working_week> => weekday 0 5
  clock:
    - <named_clock> => sure_clock
    - <close_of_day> => end_of_day
    - <clock> <meridiem> => meridiem
    - <minutes_to> <hour> => past $1 $2 -1  # here, so that it wins over a range
    - <bare> <meridiem> => meridiem
    - <packed> <meridiem> => meridiem
    - <meridiem> <clock> ?> meridiem $2 $1
  hours:
    - <bare> <to> <bare> => between
  length:
    - <amount> -? <unit> => length
    - <length> ,|and|又|零? <length> => plus
  time:
    - <days> => as_time
    - <clock> => as_time
    - <parts> => as_time
    - <now> => now
    - <time> ,|-? <time> => merge
    - <time> <to> <time> => between
    - <bare> <to> <time> => between
    - <time> <to> <bare> => between
    - <time> ,? <hours> => merge
    - <hours> <time> => merge
    - <time> ,? <zone> => zoned
    - <time> ( <zone> ) => zoned
    - <time> <city> => zoned
    - <days> t <time> => merge
    - <zone> <time> => zoned $2 $1
    - <bound> <time> => bounded
    - <bound> <meals> => bounded
    - <time> ,? <until> <whole> => placed_ending
    - <each_unit> ,? <until> <whole> => ending
  phrase:
    - <time>
    - <bare> ?> as_time
    - <hours> ?>
    - <meals> ?> as_time
