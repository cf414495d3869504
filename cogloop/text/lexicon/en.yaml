# English words that belong to no domain. The notation is described in words.py.
spellings: >
  pls plz plse pleez = please, u ya = you, ur = your, r = are, thx thnx ty tnx = thanks, abt = about,
  w = with, b4 = before, bc cuz coz cos = because, ppl = people, im = i am, ive = i have, youre = you are,
  theyre = they are, theyve = they have, weve = we have, hes = he is, shes = she is, whats wats = what is,
  whos = who is, whens = when is, wheres = where is, hows = how is, thats = that is, theres = there is,
  lets = let 's, cant can't cannot = can not, wont won't = will not, dont = do not, doesnt = does not,
  didnt = did not, isnt = is not, arent = are not, wasnt = was not, werent = were not, hasnt = has not,
  havent = have not, hadnt = had not, couldnt = could not, wouldnt = would not, shouldnt = should not,
  wanna = want to, gonna = going to, gotta = got to, lemme = let me, gimme = give me, wat wht wut = what,
  teh = the, adn = and, nd = and, tmrw tmr tmw tomoz tomo = tomorrow, tdy = today, nxt = next,
  mtg mtng = meeting, mtgs = meetings, appt = appointment, msg = message, msgs = messages, fwd fw = forward,
  frm = from, subj = subject, mv = move, resched = reschedule,
  nothing = not anything, nobody = not anyone, rn = right now, k kk okay = ok, thru = through, til = until, tho = though, nvm = never mind

# Words that change nothing
# A filler can be dropped from any request. A stop word may matter in an order, but is no use to search by.
filler: a, an, the, please, kindly, just, thanks
stop_word: >
  $filler, about, after, again, all, also, am, and, any, are, as, at, be, been, before, being, both, but, by, can,
  could, did, didn, do, does, doesn, doing, don, during, each, for, from, had, has, have, having, he, her, hers, him,
  his, how, i, if, in, into, is, isn, it, its, me, my, of, on, or, our, ours, she, should, so, some, such, than, that,
  their, theirs, them, then, there, these, they, this, those, to, too, us, very, was, wasn, we, were, what, when,
  where, which, while, who, whom, whose, why, will, with, would, you, your, yours
# What the search over skills passes over in any request, and in one that only looks something up.
in_any_request: >
  $filler, $please, $preposition, $pointer, and, asap, can, could, hey, hi, i, immediately, like, me, my, need, now,
  right now, our, 's, saying, thank you, then, urgently, us, want, we, will, would, you
in_a_question: >
  are, check, current, currently, display, do, does, fetch, find, get, give, has, have, how, is, know, list,
  look, many, much, see, show, tell, there, up, was, were, what, where, which, who
preposition: at, for, from, in, into, of, on, to, with
pointer: it, them, $pointing
currency_sign: $, €, £, ¥
in_name: of, the, de, da, del, der, di, du, el, la, le, van, von, upon
before_a_reply: >
  (it|that) (is|'s|was|would be|should be), they are, i (mean|meant|think), should be, make it, (call|name) it, use,
  go with, how about, called, named, here (it is|you go), $preposition
anaphor: one, ones, same, usual, other, before, again
no_answer: >
  [i] $unsure [it|that|yet], [i] (am not sure|have no idea|do not have (it|one|that)), dunno, idk, no clue, unknown,
  whatever, [it] does not matter, not anything, later
polite: >
  of course, really, sadly, in that order, separately, individually, one by one, turns out, it turns out [that], than (planned|scheduled|it is
  [now]|before|originally planned|usual), make the (switch|swap|move|transfer|necessary changes), (could|can) you see
  to (it|that), accordingly, hang on, hold on, heads up, listen, look, fyi, if you would be so kind, be a (star|love)
  and, i guess, i think we should, probably, definitely, altogether, entirely, completely, for good measure, while you
  are (at it|there), for us, pretty please, get that done, sort (it|that) out, (can|could) you (sort|handle|fix)
  (it|that), change of (plan|plans), on second (thought|thoughts), one more thing, quick one, quick favour, fine,
  alright then, for me please, please, kindly, (can|could|would|will) (you|we) [possibly|maybe], would you mind, do
  you mind, (would|will) you be able to, are you able to, is it possible to, any chance (you|we) (can|could), i
  (need|want|have|have got|got|would like|would love) to, i (need|want|would like) you to, we (need|want|have|would
  like) to, (need|want) to, (i|we|you) (should|must|had better|would better), you can, let 's, let us, (can|could) i,
  go ahead [and], go and, help me [to], (be|make) sure (to|you), do not forget to, feel free to, do me a favour [and],
  do me a favor [and], be a dear and, try (to|and), (it would be|would be) (great|good|nice) if you could,
  time to, for me, on my behalf, thanks [a lot|so much|in advance], thank you [very much],
  many thanks, cheers, ta, hey [there], hi, hello, yo, ok, alright, right, oh, ah, um, uh, hmm, ugh, argh, aargh, gah,
  doh, whoops, damn, bah, erm, er, eek, lol, haha, well, so, actually, just, also, too, as well, quickly, real quick,
  (right|straight) away, right now, now, simply, maybe, anyway, btw, by the way, sorry, oops, great, cool, good,
  perfect, if (you can|you could|possible|you would|you do not mind), when you (can|(get|have) a (chance|moment|minute|sec|second)),
  (can|could|would) you (do|handle|sort|arrange) (that|this|it) [out], (can|could|would) you take care of
  (that|this|it), (make|do) (that|this|the) (change|changes|update), make (it|that) happen, after all, instead, for
  now, $urgent, (keep|leave|keeping|leaving) (everything else|the rest|all else) (the same|as is|as it is|unchanged),
  [i] hope (you are|you 're|all is|all 's) (well|good|ok), (sorry|apologies) (to|for) (bother|bothering|trouble|troubling|pester|pestering)
  [you] [again] [but], if (it|that) (is|'s) (not too much|no) (trouble|bother), thanks (a million|a bunch|again|very much), dear assistant,
  but (can|could|would) you, (one last|one final|another|last) thing, before i (forget|go|leave|head (out|off|home)|log off), $entreating,
  nothing (else|more), that (is|'s) all, (can|could) you help [with that|me with that|out], if that (is|'s) ok, is
  that (ok|possible), much appreciated, appreciate it, please do, (good|bad|great) news, unfortunately, apparently, as
  it turns out, good morning, to match, to reflect (that|this|it)
suggesting_a_time: >
  (how|what) about, let us (say|do|go with|go for|try), [let us] make it, say, maybe, perhaps, try, do it, (book|put|set) it, ok, okay, yes, sure, then, and, sometime, any time, anytime,
  (works|suits|would work|will do) [for me|me], (is|would be|sounds) (fine|good|great|best|ok), if possible, i think, (first|earliest) [free] slot, whenever i am free
urgent: urgent, urgently, asap, immediately, at once, as soon as possible, emergency
please: please, kindly, (can|could|would|will) you, would you mind, help me, go ahead, let 's

# Joining and conditions
and: and, +, &, plus, as well as, along with, and also
or: or
both: both, either
that: that
joint: and, +, so, then, but, if, unless, otherwise, because, also, since, please, cc, $withhold
contrast: not, but not, and not, rather than, instead of
join: >
  first, firstly, first of all, (two|three|a couple of|a few) things, and, +, &, then, and then, after that, afterwards, also, plus, next, so, finally, while you are at it, and also,
  followed by, and after that, and afterwards, after which, and finally, (once|when) (that|this) (is|'s) done, lastly,
  additionally, in addition, meanwhile
because: so that, so (he|she|they|i|we) (can|has|have|knows), because, since, as, cause, seeing as, given that
if: if, if it turns out, only if, but only if, but if, in case, provided [that], providing, as long as, so long as, assuming,
  in the event that, on condition that
unless: unless, except if, but not if
then: then
otherwise: otherwise, else, or else, if not, failing that, but otherwise, but if not, if no, if (that|this) (is|'s) not (the case|so|true)
if_so: if so, if yes, if (that|this) (is|'s) (the case|so|true), in (that|which) case, if true, if (i am|that is|that 's) right
if_it_is: "[but] if (it|he|she|they|there|i|we) (is|'s|was|are|were|am|has|have|had|did|does|do) [any|some|one]"
if_it_is_not: "[but] if (it|he|she|they|there|i|we) (is|'s|was|are|were|am|has|have|had|did|does|do) not [any|yet], if there (is|are) none"
idle: >
  fine, good, great, ok, all fine, no problem, (there is|there 's) nothing to do, nothing [else] (to
  do|needed|changes), no (change|changes) [is|are] [needed], leave things (alone|be), leave
  (it|things|them|everything) (as is|as they are|untouched|unchanged|where it is), do not (change|touch|send)
  (anything|it), ignore (this|it|me), no worries, all good, all is (well|fine), keep it, (you can|just)
  (leave|skip|ignore) (it|this), skip (this|that), do nothing, leave it [alone|be|as it is], leave (him|her|them)
  [alone|be], do not (bother|worry|do anything), never mind, no need, skip it, forget it, no action [is] needed, that
  is fine, (there is|there 's) nothing to do (yet|for now), leave (it|things) for now, (i am|we are) (fine|good), no
  need to do anything, you do not need to do anything, keep (it|them|things) as (it is|is|they are)
check: >
  (check|see|find out|look|verify|confirm|tell me|let me know) [to see] (if|whether), i (think|suspect|believe|wonder
  if), i (am worried|have a feeling) [that], it (looks|seems) like, whether, (i am|we are) not sure (if|whether), i
  (can not|do not) (remember|recall|know) (if|whether), (i|we) (need|want) to know (if|whether), i am wondering
  (if|whether)
verify: check [that|this|it], (take|have) a look, find out, verify [that|this|it], look into (it|that), double check
not: not, no, never, none, without, neither, nor, nothing, yet to, no longer, zero
except: except [for], excluding, (other|rather) than, apart from, aside from, but not, but, besides, save for, bar,
  (but|and) (keep|leave|spare), with the exception of, but do not (cancel|delete|touch|move|change|remove), just keep, just not
hedge: $not, $except, if, unless, only, when, whenever, until, once, otherwise, provided, assuming, whether, every,
  instead of, in case, as long as, stop, avoid, keep, leave, hold off, wait, never mind, or, recurring
withhold: (but|and) only, only (if|when|after|once), do not (send|mail|email) (it|this|that|yet|anything), not yet,
  (but|and) (wait|hold), [but] (it|this) (is not to|should not|must not|can not) (go out|be sent), hold (off|it), without [actually|really] sending, before (you send|sending), never mind, scratch that,
  just (show|draft|kidding), as a draft, (but|and) do not send, (send|schedule) (it|this) (at|on|tomorrow|later|after),
  unless (he|she|they) (has|have|already), bcc, cc, (run|put) (it|this|that) (past|by) me, (check|clear it|confirm) with me (first|before it),
  (when|once|until|after) i (say so|give (the|you the|my) (word|go ahead|ok|nod)), (subject to|pending) my, before it goes [out]
closed: not, no, never, without, except, excluding, if, unless, only, or, but, otherwise, whether, every, nor, instead, rather,
  when, whenever, until, once, provided, assuming, apart, besides, while, maybe, perhaps, might, how, why, where
qualifying: except, excluding, if, unless, only, otherwise, whether, apart from, other than, provided, keep, stay, stays, remain, remains,
  wait, hold off, never mind, do not (want|think|cancel|delete|send|move|touch|change|email|book), should not, must not, shall not, last time i said
particular: >
  one, ones, those, these, but, though, version, mean, meant, instead, actually, should, must, too, also, as well,
  joking, kidding, teasing, (a|bad) joke, not [being] serious, i (was|am) (wrong|mistaken), i misspoke, i spoke too soon,
  i still (need|want) (it|that|to go), take (it|that) back, second thoughts, copy, cc, not (that|this|it), before you, first, whichever, whoever, whatever
forbid: do not, never, no need to, (you|i) do not (need|have|want) to, i do not want you to, stop, let 's not,
  (you|we) (should|must) not, there is no need to

# Noun phrases
the: >
  which, only the, the, that, this, my, our, my own, whichever
these: these, those
a: a, an, one, another, some, a new, new, a quick, quick, a short, a brief, a separate, separate
all: all [of], every, each [of], any [of], every one of, every single, both [of]
possessive: "'s"
of: of, for, on
relative: that, which, who, whose, where, that 's, who 's, wherever
be: is, are, was, were, am, be, been, being, 's, has, have, had, do, does, did, got, will, might, may, still, still (only|just), currently,
  already, yet, ever, now, actually, marked [as], listed as, set to, sitting
have: has, have, had, got, has got, have got, owns, own
there: >
  schedule, scheduled, book, booked, planned, get, receive, a (bunch|lot|couple|few|number|pile|load) [of], lots of,
  several, loads of, too many, many, there, i, we, me, us, you, any, anything, at all, any more, someone, somebody,
  anyone, anybody, (a few|a couple of|several|many|two|three) times, twice, again, just, to (me|us)
it: it, that, this, that one, this one, the same [one], the original [one]
them: every one of (them|those|these), them, those, these, they, all of (them|those|these), them all, it all, both [of them], each [of them], each one
someone: >
  (each|both|all) of them, them (both|all), theirs, hers, he, him, she, her, they, them, (that|this|the same) (person|guy|man|woman|lady), us, (that|this)
  [email] address, the other (person|party)
their: his, her, their
its: its
one: one, whichever [one], of (them|those|these)
ones: ones, those, any
everything: anything, everything, whatever, something
who: whichever [one], the (person|one) [who|that], who, which (person|colleague|one), whoever, whomever, who ever, the (person|one|guy|colleague) [who|that], someone who
everyone: (everyone|everybody|anyone|anybody|people|those|each person|every person|all the people|the people) [who|that]
with: brought [in], brings [in], drove, drives, generated, produced, holding, carrying, having, with, $have
first: first, earliest, oldest, very first, soonest
last: last, latest, newest, most recent, most recently, final, previous, very last, current, recent
next: next, next upcoming, very next
future: "[the] rest of, future, upcoming, remaining, coming, from now on, going forward, in the future, coming up"
past: past, earlier, in the past
article: the, a, an, our, my
new: new
indefinite: a, an, some
whose: the, a, an, whose, its, their
is_or_of: >
  is, of, as, set to, equal to, being, should be, was, are, were, falls, fell, should now be, is due [on|by], due
  [on|by]
linking: >
  [but] (only|just) (the ones|those|ones), actually, currently, now, 's, sitting, still, $be, and, but, i, we, you, me, there, either, both, all
negating: not, non, never, no longer, not yet, yet to
placing: in, on, at, with, from, under, as, of, for
roughly: about, around, roughly, approximately, a, an
number_sign: "#, number, $"
between: between, from
through: up to and including, to, and, until, through, till
previous: previous, prior, preceding
day_before: the (day before|previous day|prior day), a day (earlier|before)
week_before: "[in|on] the (week before [that]|previous week|prior week), a week (earlier|before), the same day (last week|the week before|a week earlier)"
weekday: monday, tuesday, wednesday, thursday, friday, saturday, sunday
other: wrong, other, another, different
most: most, highest, largest, biggest, greatest, latest, longest, maximum, max, top, furthest, peak,
  (highest|largest|greatest|biggest) number of
least: fewest, least, lowest, smallest, earliest, shortest, minimum, min, soonest, nearest, closest,
  (lowest|smallest|least|fewest) (number|amount) of
named: >
  called, named, titled, entitled, labelled, labeled, (call|name|title|label) (it|them|that), with [the|a] (name|title)
  [of], [the] (name|title) [is|should be], under the name, (name|title) it as, (named|titled|called) after,
  (name|title|call) it after
about: >
  about, regarding, concerning, re, on, on the (subject|topic) of, related to, relating to, mentioning, (that|which)
  (mention|mentions), to do with, $mentioning
when: >
  on, at, for, in, from, during, over, within, of, dated, starting [at|on|from], (scheduled|set|planned|booked)
  (for|on|at), happening [on], (covering|for|over|during|in) the (period|dates|range) [of], across, around, as of,
  covering, spanning, going back to
then_time: >
  between (those|these|the) [two] (dates|days), (the same|these|those same) (dates|days), (that|the same) (stretch|span|window), since then, since that (day|date),
  (that|the same|same) (day|time|week|date), (that|this|the same|same) (period|range|timeframe|time frame|time
  period|date range), those (days|dates), this (day|date|time), (that|the same) (month|fortnight), (of|for) the week,
  in that time, during that time, that (hour|slot), while (he|she|they) (is|are) (away|out|off), that weekend, then too, that
  (whole|entire) (period|time|range|stretch)
lasting: >
  for, lasting [for], of, that lasts, (with a|for a) (duration|length) of, make it, (we|i) [will] need, it
  (will|should) (take|last|be), allow, (it|that) (will|should) (run|go) for
long: long, in length

# Changes
create: >
  give, stick, pop, throw, chuck, jot down, write up, spin up, whip up, knock up, note down, create, make, add, set
  up, setup, put, put in, start, open, enter, log, register, record, insert, generate, (i|we) (need|want|would like),
  need, get me, give me, file, raise, put together, prepare, produce, do, build, make (me|us), build (me|us), (i|we)
  would also like, (i|we) also (need|want)
change: take, bring, push, reclassify, recategorise, relabel, swap, flip, shunt, shove, slide, record, log, list, tag, change, set, update, move, mark, make, switch, put, edit, modify, adjust, shift, turn, convert, correct, amend,
  alter, flag, bump, transition, promote, upgrade, downgrade, drag, advance, (we are|i am) (moving|changing|switching)
delete: del, cull, prune, junk, chuck [out], zap, scrub, lose, do away with, dispose of, retire, delete, remove, erase, get rid of, drop, trash, bin, discard, clear [out], wipe [out], purge, scrap, ditch, kill,
  throw (away|out), take (out|off), nuke, axe, toss, dump, eliminate, strike, clean (out|up)
show: >
  dig (out|up), track down, hunt (down|out), work out, figure out, find out, identify, determine, see, look at, pull
  out, fish out, go to, bring up, compare, check, look at, show [me], list, find [me], get [me], look
  (up|for|at), search [for], pull up, fetch, display, give me, locate, (what|which) (is|are|'s), what, which, open,
  read, tell me, go through, know
taking: take, grab, pick [out]
count: how many, count, [the] [total] (number|count) of
to: >
  to, as, into, to be, over to, so (it is|it 's|they are), back to, onto, $weakly_to, on to,
  down to, up to, back (in|into|on|onto), straight to, to say, to read
weakly_to: for, in, on, with, until, till
preface: (we|i) (have|have got|got|have just got|just got|just signed), there (is|'s)
redo: >
  reflect, record, $change, $create, reassign, assign, transfer, do, send, write, book, schedule, arrange, fix, correct,
  sort out, sort, handle, action, process, apply, hand over, note, save, amend
from: from, out of
by: by, for
onward: $day_after, $week_after, later, back, out, more, longer, extra, another, add, extend, slip, delay, postpone, tack
backward: earlier, sooner, forward, up, ahead, shorter, less, off
resume: >
  it, them, that, this, those, these, him, her, that one, them all, all of them, any [that] (i|we) [still] have, the
  lot, (them|it) (over|across|along|on)
also_is: >
  (it|they|he|she|this|that) (is|are|'s|should be|will be|needs to be|need to be), (need|needs) to be, should be,
  (we|i) (have|have got|got), (that|which|who) (is|are|'s), there (is|'s), with, to be, make (it|them), put (it|them),
  set, (is|are), (it|they) (need|needs) to go, (it|they) should go, (it|that) (goes|belongs), already

# Comparing
gt: (more|greater|higher|larger|bigger|longer|later|heavier) than, above, over, in excess of, beyond, >
lt: (less|fewer|lower|smaller|shorter|earlier|cheaper|lighter) than, below, under, beneath, <
ge: at least, (no|not) (less|fewer) than, a minimum of, (more|greater) than or equal to
le: at most, (no|not) more than, up to, less than or equal to
eq: exactly, equal to, equals, equalled, the same as
or_more: or (more|higher|above|greater|longer|over), and (up|over|above)
or_less: or (less|fewer|lower|below|shorter|under), and (under|below)
passes: top, tops, beat, cross, crossed, break, broke, pass, passed, (get|climb|spike|jump) (above|over|past), exceed, exceeding, exceeds, exceeded, surpass, surpassed, topped, (go|goes|went|gone|rose|risen|rise|climbed|spiked|jumped|got) (above|over|past|beyond|higher than)
reaches: reach, reached, reaches, hit, hits
sinks: (fall|falls|fell|fallen|drop|drops|dropped|dip|dips|dipped|go|goes|went|gone|sank|slipped) (below|under|lower than|to less than)
higher: higher, more, greater, larger, bigger, better, longer, up, above, faster, more quickly
lower: lower, less, fewer, smaller, worse, shorter, down, below, slower, more slowly
above: above, over, ahead of
below: below, under, behind
copula: is, are, was, were, 's, has been, has, have, had
partitive: of, total, in total
asked_of: >
  (do|did) (i|we) have, (are|is) there, (i|we) have, have (i|we) got
than: than, compared (to|with), versus, vs, relative to, against
rose: grow, grew, grown, grows, growing, increase, increased, increases, increasing, rise, rose, risen, rises, rising,
  (go|goes|went|gone) up, climbed, improved, jumped, (is|are|was|were) up
fell: fall, fell, fallen, falls, falling, drop, dropped, drops, decrease, decreased, decreases, decline, declined, declines,
  shrank, shrunk, (go|goes|went|gone) down, dipped, (is|are|was|were) down
growth: >
  changed, moved, trended, did, is doing, trend [in|of], [percent|percentage] (growth|change) [rate] [in|of]
percent: "%, percent, per cent, pct"
sometime: >
  at (any|some) (time|point|stage), (on|for) (any|a|at least one|a single|any single|any one|any given|some) day,
  ever, anytime, any day, at least once, even once, any time, (there was|there were|there has been|was there) (a|any)
  (day|days|point|time), on one or more days, in (a|one|any|a single) day, (has|have) there been (a|any)
  (day|days|point|time), (a|any) day (with|where|when)
always: (on|for) (every|each) day, every [single] day, each day, always, consistently, at all times, the whole time, throughout, stayed, remained
total: total, in total, sum of, combined, altogether, overall, cumulative
mean: average, mean, on average, averaged, avg, average daily, daily average
measure: >
  how, the, our, my, a, of, daily, per day, a day, [total] (number|count|amount|level|value) of, by, there, we, count,
  figure, figures, numbers, $be, (came|come|comes|amounted|amounts|added up|adds up) to, totalled, totaled, get, gets,
  see, saw, seen, receive, received, recorded, stood at, ended up, how much, by how much, what, when, where, on which,
  with, add up to

# Kinds of sentence
asking: (have|take) a look, (can|could|may) i, (do|will) (the|it|that|this|my), would, add up, total up, tot up, work out, what, which, who, whom, whose, when, where, why, how, is, are, am, was, were, do (i|we|you|they), does, did, has,
  have (i|we|you|they|any), any, anything, anyone, anybody, should, will, tell me, send me, show, list, find, look, search, check,
  give me, get me, summarise, summarize, sum up, recap, tl, tldr, explain, describe, read, pull up, catch me up, brief me,
  remind me (what|when|where|who|which|how|of|about|if|whether), go (through|over), let me (know|see), count, compare,
  (i need|need|i want|want|i would like) [to know|to see], i wonder, know, walk me through, fill me in, update me, run me through, open
interrogative: what, which, who, when, where, how, why, am i, do i, did, is there, are there, has, have i, does
unit: seconds, second, secs, times, (a|per) day
bounding: before, after, since, until, till, by, from, starting
asking_who: who, whom, whose
wanting: (i|we) (need|want|would like|have to|must|should), need to
pointing: that, this, those, these
for_the_last: for, in, (for|in) $gt, (for|in) at least, within
older_than: older than
mistaken: no, nope, not, sorry, oops, wait, actually, i (meant|mean|said), make (it|that), wrong, instead, should be, same for
# An objection to a guess: "no, that's wrong, I meant …".
demurring: no, nope, sorry
misread: "[that is|that 's|thats|that was] (wrong|incorrect|not what i meant|not what i wanted)"
rephrasing: i (mean|meant) [to say]
# How a reply opens that decides a question.
verdict: yes, no, probably, you (should|do not|will|can), it is [not] (worth|safe|too)
meaning: i (mean|meant), it is, it 's, that would be, use, go with, pick, choose, to, with
dropping: cancel it, never mind, forget (it|that|about it), cancel, cancel that, stop, skip it, leave it, neither, none of them, scratch that, abort
former: first, former, top, earlier, 1st
latter: last, latter, bottom, later
option: option, choice
defines: means, should mean, stands for, is short for, =
perform: run, do, start, time for, the, my
settling: report, reports, parked, live, lives, sit, sits
attribute_noise: number, no
asking_anywhere: what, which, who, whom, why, when, where, how
ordering: create, make, add, set, put, start, generate, change, update, move, mark, switch, edit, modify, rename, convert, $delete, send, transfer, pay, buy, order, book, reserve, play, call, ring, dial, text, print,
  translate, turn, post, tweet, install, run, sell, wire, sign, approve, upload, download, scan, dim, lock, unlock, reset, restart,
  refund, cancel, wake, navigate, hire, fire, submit, renew, sing, draw, take, bring, write, fix, ship, deploy, archive, block, remind,
  unsubscribe, share, save, export, mute, accept, decline, shut, close, charge, withdraw, deposit, rent, apply, claim, snooze
subject: i, we, my, our, he, she, they, his, her, their, the, it, there, this, that, something, things, today, as of, from now on, starting
speaking: i, we, my, our, it, there, he, she, they, you, your, thanks, thank you, hi, hello, hey, yes, no, ok, sorry, please, congratulations,
  congrats, happy, good, great, well done, sounds, see you, got it, will do, can not, will not, no longer, something, turns out, looks like, running, not, sure
finite: >
  pulled out, 's (never|not|just|already|still|been|got|asking|waiting), 's
  (fine|ok|off|gone|done|sorted|better|away|out), rang, changed, need, want, seem, seems, think, keeps, asks, asked
  for, told, wrote, replied, accepted, declined, decided, agreed, bought, chose, called in, passed, ended, became,
  lost, won, is, are, am, was, were, has, have, had, will, would, can, could, should, must, do, does, did, might, may,
  went, got, came, looks, needs, wants, works, moved, arrived, left, quit, sent, said, asked, called, cancelled,
  canceled, joined, starts, leaves, resigned, finished, signed, just, fell, deserves
intending: (i|we) (will|can|could|would|shall|am going to|are going to|plan to), go ahead, please, (can|could) you
stating: is, are, am, was, were, has, have, had, will, likes, prefers, prefer, like, hates, lives, live, works, work, sits, sit,
  reports, report (to|in|directly), moved, changed, left, put, parked, drinks, eats, owns, uses, use, goes, keep, keeps, got, took, lent, gave, does not, do not,
  takes, manages, reporting, needs, loves, dislikes, avoids, expires, opens, closes, became, switched, can not (eat|drink|stand),
  's (my|our|on|in|at|now|not|the|a|an|called|under|changed|moved|allergic), =
remember: scratch that, remember [that], (note|note down|make a note|take note|take a note) [that], fyi, for (the record|your information|future reference|reference),
  (keep|bear) in mind [that], (just so|so) you know, do not forget [that], jot (down|this down), heads up, memorise, memorize, note to self,
  mental note, for later, do not let me forget [that], before i forget, (store|log) this, something to remember, (one|a) thing to (remember|note),
  you should know [that], save this, update (:|-), correction
forget: forget [about|that], (delete|remove|drop) the (routine|shortcut)
is: is, are, 's, is now, are now, (has|have) (changed|moved) to, (changed|moved) to, will be, is actually
lately: now, again, these days, from now on, as of (today|now), starting today, from today, going forward, actually, instead, currently, new
teach: (whenever|when|if|every time|each time|any time|anytime|next time) i (say|type|write|ask for|tell you|send),
  (create|make|add|define|set up|new) [a] (routine|shortcut|macro) [called|named]
means: means, should mean, stands for, is short for, =, that means, i mean, it means, you should, i want you to, you, then, do this, to, that
yes: yes, y, yeah, yep, yup, sure, ok, fine, go ahead, go on, go for it, do it, send it, book it, confirm, confirmed, approve, approved,
  correct, right, that is right, that 's right, sounds good, looks good, please do, of course, absolutely, definitely, proceed, it did
no: no, n, nope, nah, do not, do not (do|send|book) (it|that), cancel, cancel (it|that), stop, abort, never mind, forget it, not now, not yet,
  no way, leave it, skip it, neither, none, none of them, scratch that, it did not, hold off, wait
correcting: not, hang on, hold on, scratch that, no, nope, not (that|that one|him|her|this one), sorry, oops, wait, actually, i (meant|mean|said|wanted|want|was asking about|was asking for),
  (what|how) about, and, and for, make (it|that), my (bad|mistake), rather, instead, same for, try, it should be, i need
greeting: hi, hello, hey, thanks, thank you, morning, good (morning|afternoon|evening|night), bye, goodbye, cheers, ok, great, cool, nice, perfect
help: help, what can you do, what do you do, who are you, what are you, how do you work
function: >
  really, actually, needs, wants, over,
  across, along, skipping, anymore, of, to, in, on, at, for, from, with, by, as, into, onto, off, about, than, and,
  or, but, so, the, a, an, my, our, his, her, their, its, your, this, that, these, those, it, them, him, me, us, i,
  we, you, he, she, they, is, are, was, were, be, has, have, had, do, does, did, will, can, could, would, should, 's,
  all, any, each, who, which, what, please, then, before, after, between, since, because, again, both, first, last,
  next, latest, previous, other, some, most, more, less, half, later, earlier, also, too, just, there, everyone,
  everything, whoever, whatever, whichever, something, anything, someone, anyone, somebody, anybody, still, already,
  longer
inner: of, and, &, for, in, to, the, /, -, ., 's, on, with, +
calendar: today, tomorrow, yesterday, tonight, monday, tuesday, wednesday, thursday, friday, saturday, sunday, morning, afternoon, evening,
  january, february, march, april, june, july, august, september, october, november, december, minutes, minute, hours, hour, week, weeks, month, days
introducing: saying, that, to, and, about, asking, with
whenever: when, whenever, once, after, before, until, as soon as, while, should, in case, suppose, supposing, say, imagine
and_then: and, then, also
excusing: he, she, they, it, that is, that 's, this is, i, we, can not, something, not needed, no longer needed, it is (off|not happening|cancelled|canceled|urgent), turns out
asking_anew: (what|when|where|how|why) (is|are|was|were|do|does|did|'s|time|many|much|long), who (is|'s|was|sent), tell me, show me, list, summarise, summarize, am i, do i, give me, let me know
governing: needs, wants, should (have|get|read), (go|going) to, be at, see, seen, (asked|asking|waiting) for, skip, skipping, miss, missing, make, attend, attending, no
singular: he, him, his, she, her, it
attaching: and, or, of, 's, from, in, on, at, by, with
must: >
  can [all|now], (should|must) (all|now), (need|needs|has|have|has got|have got|ought) to [be|get], (should|must|can) [now|all] be, (should|must), (need|needs), (is|are) to be
causing: >
  (i|we) (need|want|would like), need, get, have, want, would like
licence: (would|do) you mind, how about, we are
unsure: >
  forgot, forgotten, wonder, wondering, can not (remember|recall|find), do not (know|remember), not sure, no idea, curious, looking for, lost track
appending: >
  $relative, are, is, have, except, excluding, but, apart from, other than, and, or, not, from, with, about, in, the
  one, whichever
existing: >
  on, happening, going ahead, scheduled, booked, there
harmless: >
  (no longer|do not|not) (need|want) to keep, do not (want|think) (i|we), can not (keep|wait), keeps
a_while: >
  (in|for) (a while|a long time|some time|ages), recently, lately
elapsed: >
  it (has|'s) been, it is
reporting: >
  has [just|now] [been], have [just|now] [been], is now, are now, was, just, got, is, are, 's, (is|are) ready
  (for|to), (has|have) (moved|gone|changed|switched|progressed|advanced), (is|are) (moving|going), turned out to be,
  has become, became, now, (are|were) all [now], have all [been], has [just] got
since: >
  since, since (then|the last time), since (i|we) (did|last did)
concerning: >
  to, about, on, regarding
closing: >
  $finite, $be, any more, anymore, right now, at the moment, anyway, $must
vanishing: >
  go, come, come (off|out), disappear
becoming: >
  go, be, become, go (over|back), count, show, read, belong, move, end up, sit
wants: >
  new, (needs|wants|would like|should have|should get|gets) (a|an|another)
narrowing: >
  [but] (only|just), specifically, namely, limited to, [but] only (if|where) (they|it), restricted to
among: >
  of, among, out of, from, tidy [up], clean (up|out), sort out, go through, look (at|through), as for, regarding, for, about
after_that: >
  after that (date|day), after (that|then|that time|that point), from (then|that time) on, from then, any later, later than that, afterwards
before_that: >
  before that (date|day), before (that|then|that time), until then, earlier than that, any earlier
on_or_before: >
  on or before, no later than, at or before, up to and including, up until, up to
on_or_after: >
  on or after, no earlier than, at or after
tallying: >
  there (is|are|were), it (is|'s), that (is|'s), (he|she|they|i|we) (has|have), the (count|number|total) is, (is|are) (it|that|there)
stranded: (it|that) (is|was|'s), they (are|were)
same: >
  that, this, the same, that same
people: >
  person, people, one, colleague, guy
myself: >
  i, my
something: >
  thing
now_is: >
  (is|are) (now|actually), should (now|actually) be, (should|must|needs to|need to) be, belongs, belong
discarding: >
  (i|we) no longer (need|want) [to keep], (i am|we are) (done|finished) with
identical: >
  [the] same
distinguishing: >
  other, assigned, responsible, current, relevant, original, same
another: >
  one, a (new|separate|second|similar) one, another [one], one more
currently: >
  currently, now, already, still
the_figure: >
  (the|that) (daily average|average|total|figure|number|count|value|metric|daily count|daily figure|result)
to_do: >
  to, will, would, must, should
opening: >
  can, could, would, will, please, if, otherwise, then, also, thanks, thank, it, they, the, and, send, use, title,
  call, name, make, put, email, set, book, create, add, do
dating: >
  january, february, march, april, may, june, july, august, september, october, november, december, jan, feb, mar,
  apr, jun, jul, aug, sep, sept, oct, nov, dec, st, nd, rd, th, /, -
day_after: the (following|next) day, the day after
week_after: the following week, the week after
calendar_day: tomorrow, after next, $weekday
third_person: he, she, they
so_far: yet, already, so far, currently, at the moment, at present, at all, right now
together: together, between us, between the two of us
lacking: with no, without [any|a], (has|have) had no, had no
noting: >
  (record|log|note|reflect|show) (that|the fact that), (update|change) (it|things) to (say|show|reflect) [that]
as: as
when_is: >
  (when|what time) (is|'s|was|are), where (is|'s)
for_each: for, regarding, as for, go through
which_of: >
  (which|which one) of, (find|check|see|work out|find out) which of
peak: peak, highest, maximum, max, peaked [at], best day (of|for)
trough: lowest, minimum, min, bottomed out [at]
doubled: >
  [at least|more than] (double|doubled)
tripled: >
  [at least|more than] (triple|tripled)
halved: halve, halved
days: day, days, (different|separate) days, occasions
any: any
likewise: >
  [do] [the] same [thing] (for|with|on), likewise (for|with), (another|one) [one] (of|for), repeat (that|this)
  (for|with)
and_next: and then, and also, then
noon: noon, midday, lunch, lunchtime
whole_day: >
  (of|for) the day, (that|the same) day, (that|the) (whole|entire) day, all day
same_time: the same time
particle: up, out, back, down
up_to: up to, until, till
auxiliary: am, is, are, was, were, be, been, have, has, had, not, just, i, we, stopped, longer
heading: subject, title, titled, entitled, body, heading
fitting: the (right|correct|appropriate|proper|relevant)
entire: the whole of, all of, the (whole|entire), the [whole|entire] month of, the (time|period)
positive: positive
negative: negative
do: do, does, did
mentioning: mention, mentions, mentioned, contain, contains
belonging: of, for, with, on
henceforth: from now on, going forward, from here on
we_have: we (have|have got|had) [together]
purpose: to (save|keep|help|free|make|tidy|clean|avoid|prepare|balance), in order to
gaining: >
  (has|has got|has just got|got|just got|found|has found|brought in) (a|an|another)
gone_by: passed, gone by, come and gone, expired
existential: >
  $indefinite, any, anything, something
announcing: we are, i am
of_those: of (those|these)
behaving: >
  $mentioning, start, starts, begin, begins, last, lasts, run, runs
punctuality: early, late
following: the following
occasion: follow up, reminder, friendly, polite, catch up, check in, thank you
being: i am, we are, (he|she|it) (is|'s), something, i can not (make|come|go)
since_then: since then, since that (day|date), from (then|that day|that date) (on|onwards|onward|until now|to now)
rolling_back: >
  (in|over|within|during) the last
rolling_on: >
  (in|over|within|during) the next

# Statements that ask, and orders that are taken back
requiring: >
  (wants|needs|requires|requests|asks for|asks me for), (is|are|'s|keeps|keep) (asking [me] for|requesting|after),
  they (want|need|require)
enquiring: "(wants|needs|would like) to know, (is|are|'s) (wondering|asking to know)"
datum: >
  name, surname, number, address, email, phone, mobile, extension, title, date, deadline, code, id, ref, reference,
  password, price, cost, rate, total, amount, figure, birthday, postcode, details
retracting: >
  [i am|i was] [just|only] (joking|kidding|teasing|messing [with you|around|about]), jk, j / k, psych, not really,
  (that|it|this) (was|is|'s) [just|only] a joke, just a joke, i (am|was) not [being] serious, i did not mean (it|that),
  i take (it|that) back, [i|i have] changed my mind, (scratch|strike|scrap|ignore|disregard|forget|undo|belay|cancel)
  (that|what i [just] said), (ignore|disregard) (me|this), disregard, forget (it|about it|i (said|asked)
  [that|it|anything]), never mind, nevermind, (no|oh) wait, (actually|wait) no,
  (actually|wait|no) (leave it|keep it|stop|hold off), do not, do not [actually|really] do (it|that), let 's not,
  better not, maybe not, or not, false alarm
faltering: about (that|it), no, nah, nope, wait, but, or, ha, hahaha, lmao, obviously, of course, though, my (bad|mistake)
interjecting: jk, j / k, (just|only) (kidding|joking), lol, haha, actually, no wait, wait no, scratch that
shorthand: shortcut, shorthand, routine, macro, alias, code word
proposing: let 's (say|agree) [that], (shortcut|routine|macro) where

# What may keep words that parse as an order from being one
requesting: >
  please, kindly, (can|could|would|will) you, (can|could) we, do you mind, are you able to, any chance, help me, go ahead,
  let 's, i (need|want|would like) you to, if you (can|could), ok ?, alright ?, yeah ?, do me a (favour|favor), $entreating
entreating: >
  i (was|am) wondering (if|whether) you (could|would|(might|would) be able to|would mind), [please] see to it,
  i (was|am) hoping [that] you (could|can|would), would it be possible [for you] to, do you think you (could|can), i [kindly] ask you to,
  i would [really] (appreciate|love) it if you (could|would), i would be grateful if you (could|would), (may|can|could) i ask you to
willing: $requesting, $wanting, $must, thanks, thank you, cheers, instead, better
imperative: $ordering, $redo, remind, forward, reply, reschedule, schedule, invite, nudge, chase, shorten, cut, extend, email, mail, tell, get, lock, have
small_word: $preposition, $pointer, and, my, our, me, us, up, out, about, by, as, then
before_a_length: in
musing: >
  in (theory|principle), hypothetically, maybe, probably, i guess, i think, (i|we) (should|would better|had better), (can|could) i, is it possible, how about,
  apparently, lol, haha, go well, would love, in person, face to face, myself
obtaining: (can|could) i (get|have|see)
hesitating: maybe, probably, i guess
enquiry: ask, asking, if, whether, check, checking
dictating: ":, $saying"
no_message: first, beforehand, whatever, whichever, not anything, is, 's, was, would, or
reasoned: $because, $hindrance, $governing
postponing: later, when, once, after, as soon as, if, unless, sometime, some time, eventually, first, in person
thinking_aloud: no, nope, nah, oh, hmm, ha, haha, ugh, um, er, erm, oops, hang on, hold on, on (reflection|second thought|second thoughts), come to think of it
judging: >
  (is|was|would be|would have been) (my|his|her) [first|original|initial] (instinct|thought|idea|plan|impulse|reaction|advice|suggestion),
  (wants|wanted|expects|told|asked) me to do
reader: you, your, please
keeping: keep, leave, wait, hold, park, save
going_on: >
  he, she, they, his, her, their, we, our, there, the, not, thanks, thank you, see, let me know, (can|could) (he|she|they),
  please (let|send|bring|confirm|use|call|come|reply|sign|return|share|see|find|go|print)
inward: it, this, that, me, i, my, myself, just, for now, then, $hedge, $postponing
outward: >
  i (am|have|was|had|did|hope|can not|will be), it (is|'s|was|has|will|should be), this (morning|afternoon|evening|week|month|time),
  not, no, without me, (call|ring|send|join|meet) me, my (desk|office|place|end|side|fault|apologies)
turning: but, though, although, except
meta: >
  unsent, drafts, outbox, send, sending, sent, (goes|go|going) out, draft, mail, email, message, tell (him|her|them), let me (read|see|check|look|review|approve),
  show me, (i will|i want to|i need to) (read|check|see|review|approve) it, wait, hold, not (yet|until|before|now|today), only (after|when|if|once),
  until i, instead, actually, i (mean|meant), make that, scratch, wrong (person|one|chat|window), or rather, $likewise, joking, kidding, or (not|maybe),
  should i, i should, (after|once|before) i (approve|check|read|see|say|confirm), the wording
for_recipient: (please|can you|could you) (send|email|wait|tell), (i|we) (will|have) (send|sent|email), send (me|us), let me know, can not wait
depending: if, unless, once, as soon as, provided [that], after, when
besides: also, plus, additionally, in addition, and also
as_well: too, as well, also
foreseeing: (he|she|they|that|it) would, i (dare|bet), imagine
supposing: would, should, could, will (that|it), does (that|it), is (that|it), if
commenting: that, this, what, as if, like, so
reserving: >
  $not, $relaying, would, might, may, maybe, perhaps, should, could, think, thinking, thought, wonder, wondering, wish,
  hope, reckon, suppose, already, yet, later, myself, i will, wait, but, idea, plan, option, mistake, sure, decide, deciding,
  considering, tempting, did, do, example, test, testing, keep, still
hindrance: >
  (can|will) not (make|come|go|attend|be there|be in|be able), not (needed|happening|going|coming|available|free|in|well|here|relevant|interested|ready|feeling),
  no longer, do not (need|have time|feel well), no (time|need for it), i will be, said (he|she|they), $enquiring, asked for (it|them|one|a copy),
  wants (it|them|to (see|read)), asking for (it|them)
relaying: >
  say, says, said, saying, wrote, writes, reads, read, ask, asks, asked, told, tells, suggests, suggested, thinks, goes, was like,
  insists, insisted, nags, nagging, pushing, urging, demands, reckons, proposes, proposed, recommends, mentioned, typed, replied, shouted, advice, suggestion, wants
addressee: me, us, to me, this, that, me this, the following, was, is
imagining: suppose, supposing, imagine, pretend, hypothetically, in theory, for (example|instance), let 's say, dream, dreamt, dreamed, wish
their_time: (his|her|their|local) (time|time zone|timezone), time (there|for (him|her|them))
concerns: $about, for, from, of, with, to, in, at
infinitive: to, to be

# Corrections, and changes to a request that waits
slip: >
  no, nope, sorry, oops, whoops, wait, actually, rather, or rather, i (mean|meant), make that, correction, scratch that,
  my (bad|mistake), on second (thought|thoughts), hang on, er, erm, oh (no|wait|sorry|actually|hang on|i mean), better
amending: >
  make (it|that|the), change [it|that|the], (move|switch|push|set) (it|that), instead, (it|that) should (be|go), use, yes, but, how about,
  the (time|day|date) to, better, (on|to) (that|it)
rewording: say
adding: add, also, too, as well, include, invite, plus, cc, bcc, copy, loop in, bring in
removing: remove, drop, without, leave out, take (off|out), uninvite, except
amending_only: add, cc, instead, too, as well
common_word: $speaking, $possessive
adverb: still, also, just, really, already, now, only, never, always, probably
unowned: now, soon, here, know, today, tomorrow, yet, directly, if, when, up, not

# Words around values, for the search and for answers to questions
saying: saying
quoting: ":, that, $saying"
signing_off: thank you, for me, please, thanks, ., !, ?
listing: and
pairing: $listing, by, to, x
equating: "a, an, my, our, the, is, of, as, number, called, named, titled, :, =, #, $"
labelling: name
locating: in, at
origin: from
destination: to, into
agent: by
how_many: how many, number of
errand: to
question_mark: "?"
speaker: i
window: between
