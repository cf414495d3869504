"""Whether words that parse as an order are meant as one.

An order stands if it is put as an imperative or a request, if it is clear where its message begins and ends, and
if whatever else is said around it is plain background. Anything less is a doubt, and with a doubt the user sees
the preview, whatever the approval policy says.
"""

from collections.abc import Iterator, Sequence

from cogloop.language import costs
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Piece, Thing
from cogloop.language.grammar.rewriting import within
from cogloop.language.grammar.scope import Node

Span = tuple[int, int]
LONGEST_LEAD = 5
"""How many words may stand between a message's reader and its "that", and be taken for part of the message."""


def doubts(chart: Chart, nodes: Sequence[Node]) -> tuple[str, ...]:
    """The stretches of a request that may keep its commands from being orders."""
    pieces = sorted((p for p in within(tuple(nodes)) if isinstance(p, Piece)), key=lambda p: p.start)
    orders = [piece for piece in pieces if piece.role == "command"]
    found: list[Span] = []
    for piece in pieces if orders else ():
        if piece.role == "command":
            message = message_of(chart, piece)
            following = min((other.start for other in pieces if other.start >= piece.end), default=len(chart))
            found += [*_tentative(chart, piece, message, following), *_unclear_names(chart, piece, message)]
            if message and _opens_badly(chart, piece, message):
                found.append((message.start, message.stop))
            found += [(piece.start, piece.end)] if piece.value[0].unsure else []
            found += _uninvited(chart, piece)
            found += _runs_on(chart, message, last=piece is orders[-1])
        elif piece.role in ("aside", "excuse", "question"):
            before = [order for order in orders if order.start < piece.start]
            if _qualifies(chart, piece, before[-1]) if before else _reports(chart, piece):
                found.append((piece.start, piece.end))
    found += [*_afterthoughts(chart, pieces, orders), *_stranded(chart, orders[-1])] if orders else ()
    return tuple(dict.fromkeys(chart.between(start, end) for start, end in found))


def _afterthoughts(chart: Chart, pieces: Sequence[Piece], orders: Sequence[Piece]) -> list[Span]:
    """No list holds all the remarks that undo an order. So one that is not plainly a reason must pass the reader."""
    remarks = [
        (p.start, p.end) for p in pieces if p.role in ("aside", "excuse") and p.start > orders[0].start
    ]
    remarks = [span for span in remarks if not chart.holds("reasoned", *span)]
    chance = chart.reader.order_chance(chart.text) if chart.reader and remarks else None
    return remarks if chance is not None and chance < costs.REMARKED_ORDER else []


def _stranded(chart: Chart, order: Piece) -> Iterator[Span]:
    """A prohibition that a comma cuts off still belongs to the next verb: "do not, whatever happens, send it"."""
    for at in range(order.start):
        cut = (end for end in chart.ends(at, "forbid") if chart.is_break(end) or chart.key(end) == "(")
        yield from ((at, order.start) for end in cut if not chart.ends_sentence(end))


def message_of(chart: Chart, piece: Piece) -> range:
    """The tokens of a command's message. With none, or a quoted one, it is the empty range at the command's end."""
    texts = (words for slot, words in piece.value[0].roles if slot.free and isinstance(words, str))
    found = (chart.locate(words, piece.start) for words in texts)
    return next(filter(None, found), range(piece.end, piece.end))


def _tentative(chart: Chart, piece: Piece, message: range, following: int) -> Iterator[Span]:
    """ "Maybe I should cancel it" and "Cancel it?" are thinking aloud, unless they are put as a request."""
    start = max((at + 1 for at in range(piece.start) if chart.ends_sentence(at)), default=0)
    stop = message.start if message else piece.end - 1
    end = next((at + 1 for at in range(stop, len(chart)) if chart.ends_sentence(at)), len(chart))
    if chart.holds("requesting", start, message.start) or chart.holds("requesting", message.stop, end):
        return
    clause = next(at for at in range(start, piece.start + 1) if chart.skip(at, "polite") >= piece.start)
    muses = (
        chart.holds_outside("musing", "obtaining", clause, message.start)
        or chart.ends(chart.skip(clause, "polite"), "announcing")
        or chart.holds("hesitating", message.stop, chart.skip(piece.end, "polite"))
    )
    asks = end <= following and chart.ends(end - 1, "question_mark")
    passed_on = message and (chart.holds("enquiry", start, end) or chart.ends(message.start - 1, "dictating"))
    echoes = chart.holds("question_mark", piece.start, stop)
    if (muses and not chart.holds("requesting", end)) or (asks and not passed_on) or echoes:
        yield clause, end


def _unclear_names(chart: Chart, piece: Piece, message: range) -> Iterator[Span]:
    """A name that runs on into a stranger's ("tell Ana Berg …"), or that stands for a thing ("drop Ana")."""
    for at in range(piece.start, message.start):
        for end in chart.person_ends(at)[-1:]:
            known = end in chart.times or chart.after(end, "common_word", "function") > end
            surname = end == message.start and chart.capitalised(end) and not chart.ends(end + 1, "finite")
            if not known and (chart.ends(end, "given_name") or (surname and not chart.person_ends(end))):
                yield at, end + 1
    for _, thing in piece.value[0].roles:
        if isinstance(thing, Thing) and thing.guessed and not thing.kind.entity.person:
            whole = (end for end in chart.person_ends(thing.at) if chart.between(thing.at, end) == thing.text)
            yield from ((thing.at, end) for end in whole)


def _uninvited(chart: Chart, piece: Piece) -> Iterator[Span]:
    """After "Ana is visiting", a meeting with no title and no guests was probably meant to be with her."""
    command = piece.value[0]
    has_room = command.frame.hints and any(slot.people for slot in command.frame.slots)
    if has_room and not any(slot.people or slot.takes == "text" for slot, _ in command.roles):
        yield from ((at, end) for at in range(len(chart)) for end in chart.person_ends(at)[-1:])


def _opens_badly(chart: Chart, piece: Piece, message: range) -> bool:
    """With no marker, the first words of a message may be about it: "tell Ana later that …"."""
    first, end = message.start, message.stop
    if chart.key(first - 1) == "that" and chart.holds("everything", first - 2, first - 1):
        return True  # "send Ana everything that looks urgent" describes things
    if chart.ends(first - 1, "dictating"):
        return False
    comma = chart.key(first - 1) in (",", "-")
    if chart.ends(first, "turning") or (comma and chart.ends(first, "third_person")):
        return True
    if chart.holds("enquiry", piece.start, first):
        asks = not chart.chinese(first) or chart.holds("asking_anywhere", first)
        return bool(chart.ends(first, "no_message")) and (not asks or chart.after(first, "no_message") == end)
    if chart.ends(first, "no_message"):
        return True
    if chart.ends(first - 1, "introducing"):
        return False
    guessed = (v.kind.entity.person for _, v in piece.value[0].roles if isinstance(v, Thing) and v.guessed)
    if any(guessed) and not chart.ends(first, "subject"):
        return True  # "send the Atlas report to Ana" is no message to "the Atlas"
    lead = next((at for at in range(first + 1, end) if chart.key(at) == "that"), end + LONGEST_LEAD)
    leads = lead - first <= LONGEST_LEAD and not (
        chart.holds("finite", first, lead) or chart.ends(first, "speaking")
    )
    timed = any(chart.ends(stop, "subject") for stop, _ in chart.times.get(first, ())) and not chart.chinese(
        first
    )
    # After a command that is whole without them, they may be a remark.
    encloses = any(
        isinstance(value, Thing) and not value.kind.entity.person for _, value in piece.value[0].roles
    )
    apart = chart.ends_sentence(first - 1) or (encloses and comma)
    explains = apart and (_has_reservations(chart, first, end) or (encloses and chart.ends(first, "slip")))
    return bool(
        leads or timed or explains or chart.ends(first, "postponing") or _is_a_thing(chart, piece, message)
    )


def _is_a_thing(chart: Chart, piece: Piece, message: range) -> bool:
    """In "send Ana the budget and I am fired", what opens the message has no verb, and may be what is sent."""
    sends = any(
        slot.many and not slot.people and slot.bare is not None for slot in piece.value[0].frame.slots
    )
    joints = (at for at in message if chart.is_break(at) or chart.follow(at, "and", "subject", "finite"))
    joint = (
        None
        if chart.after(message.start - 1, "introducing", "rewording") == message.start
        else next(joints, None)
    )
    return bool(
        sends
        and joint
        and chart.ends(message.start, "article")
        and not chart.holds("finite", message.start, joint)
    )


def _runs_on(chart: Chart, message: range, last: bool) -> Iterator[Span]:
    """A message that is not quoted may run on into words for the agent: "…, but let me read it first"."""
    first, end = message.start, message.stop
    if message and not last and chart.key(first - 1) == ":" and not chart.ends_sentence(end):
        yield first, len(chart)  # the next order may be more of the message
    for at in range(first + (chart.key(first - 1) != ","), end):
        if chart.ends(at, "judging") and chart.key(first - 1) != ":":
            yield at, end  # the whole order is the subject of this verb
        named = chart.person_ends(at)
        depends = named and any(at in chart.ends(before, "depending") for before in range(first + 1, at))
        if depends or (chart.ends(at - 1, "and") and end in chart.follow(named, "as_well")):
            yield at - 1, end
        elif chart.is_break(at - 1) or chart.ends(at, "turning") or _adds_an_order(chart, first, at):
            is_dictated = chart.key(first - 1) == ":" or at == first
            if _is_for_the_agent(chart, at, end) or not (is_dictated or _is_for_the_reader(chart, at, end)):
                yield at, end
                return


def _adds_an_order(chart: Chart, first: int, at: int) -> bool:
    """After "I will read it and", a verb is the writer's. After "it is ready and", it is an imperative."""
    orders = any(chart.follow(at, "and", "then?", verb) for verb in ("imperative", "show", "keeping"))
    shared = chart.holds("to_do", first - 1, at) or chart.holds("intending", first, at)
    return orders and not shared and chart.key(first - 1) != ":"


def _is_for_the_agent(chart: Chart, start: int, end: int) -> bool:
    """Whether a clause speaks of the sending, thinks aloud, or corrects a time."""
    muses = any(chart.is_break(at) or chart.ends(at, "subject") for at in chart.ends(start, "thinking_aloud"))
    retimes = any(stop == end for stop, _ in chart.times.get(chart.skip(start, "slip"), ()))
    return bool(
        muses
        or (retimes and chart.ends(start, "slip"))
        or chart.ends(start, "foreseeing")
        or chart.holds_outside("meta", "for_recipient", start, end)
    )


def _is_for_the_reader(chart: Chart, start: int, end: int) -> bool:
    """No list holds all the ways to say "keep it back". So a further clause must plainly be more of the message.

    It is if its subject is not the writer, or if it neither orders nor points at the writer or the mail.
    """
    start = chart.skip(start, "join", "turning")
    stop = next((at for at in range(start, end) if chart.is_break(at)), end)
    if subjects := chart.ends(start, "going_on") + chart.person_ends(start):
        return stop not in chart.follow(subjects, "relaying")  # "…, Ben said" quotes the order
    if chart.ends_sentence(start - 1) and not chart.ends(start, "outward"):
        return False
    orders = not chart.chinese(start) and chart.after(start, "imperative", "supposing") > start
    return not (orders or chart.holds_outside("inward", "outward", start, stop))


def _qualifies(chart: Chart, piece: Piece, order: Piece) -> bool:
    """Whether words after an order may be more than its reason, or than a question of its own."""
    if piece.role == "question":
        joined = chart.ends_sentence(piece.start - 1) or chart.holds("and_then", piece.start - 2, piece.start)
        return not joined or chart.holds("supposing", piece.start, piece.end)
    if chart.ends(piece.start, "because"):
        return False
    if chart.ends(piece.start - 1, "and"):
        return True  # "delete it and we lose the deal" warns against it
    timed = any(slot.takes == "time" for slot in order.value[0].frame.slots)
    retimes = timed and any(piece.start <= start < piece.end for start, _ in chart.clock_times())
    corrects = chart.ends(piece.start, "slip") or chart.ends(piece.start, "amending")
    return bool(retimes or corrects) or _has_reservations(chart, piece.start, piece.end)


def _has_reservations(chart: Chart, start: int, end: int) -> bool:
    """A reason says what is so. A reservation comments, denies, supposes, puts off or reports."""
    return bool(chart.ends(start, "commenting")) or chart.holds_outside("reserving", "hindrance", start, end)


def _reports(chart: Chart, piece: Piece) -> bool:
    """Whether words before an order are one too, or make it a quotation or a supposition: "Ana wrote: cancel it"."""
    if piece.role == "question":
        return False
    quotes = piece.end in chart.follow(range(piece.start, piece.end), "relaying", "addressee?")
    heads = chart.key(piece.end) == ":" and not chart.holds("requesting", piece.end)
    itself_an_order = chart.ends(chart.skip(piece.end), "besides")  # "Acme is now Ana's. Also book …"
    return quotes or heads or bool(itself_an_order) or chart.holds("imagining", piece.start, piece.end)


def unknown_zone(chart: Chart, orders: Sequence[Piece]) -> str:
    """A clock time outside all messages that is in a zone which is not named, as in "9am her time"."""
    clocks, messages = chart.clock_times(), [message_of(chart, piece) for piece in orders]
    for start, end in clocks if orders else ():
        owned = end + 1 + bool(chart.ends(end + 1, "possessive"))
        named = chart.capitalised(end) and chart.key(owned) == "time" and (start, owned + 1) not in clocks
        unknown = named or chart.holds("their_time", max(start - 6, 0), end + 3)
        if unknown and not any(start in message for message in messages):
            return chart.between(start, end)
    return ""
