"""What a text is when the grammar has no reading of it: a statement, an order, or one or more questions."""

from cogloop.language.grammar.chart import Chart
from cogloop.language.reading import Mood
from cogloop.text.words import Words

SHORTEST_QUESTION = 3
"""In tokens. Less than that, as in "and by when?", goes on with the question before it."""


def mood_of(chart: Chart) -> Mood:
    """Of a text that has no parse. A bare description, such as "Ana's number", is a question."""
    first, asks = chart.skip(0, "polite", "join"), chart.key(len(chart) - 1) == "?"
    asks = asks or bool(chart.ends(len(chart) - 1, "asking_at_end"))
    conditional = bool(
        chart.ends(first, "if")
        or (chart.chinese(0) and chart.holds("if") and chart.holds("conditional"))
        or chart.follow(first, "whenever", "subject")
    )
    if _names_what_is_sought(chart) or (chart.mood == "question" and not conditional):
        return "question"
    if chart.holds(chart.vocabulary.statements) or _reports(chart, first):
        return "statement"
    verbs: list[Words | str] = [f.verbs for f in chart.vocabulary.frames if f.skill.returns is not bool]
    joints = [at for at in range(len(chart)) if chart.is_break(at) or chart.ends(at, "joint")]
    starts = {first, *(chart.skip(at, "polite", "join") for at in joints)}
    asking = any(chart.ends(at, "interrogative") or chart.follow(at, "copula", "subject") for at in starts)
    if asking and chart.ends(0, "wanting"):
        return "question"  # "need to book a train, so when do I finish?"
    orders = any(chart.ends(at, words) for at in starts for words in ("ordering", "forbid", *verbs))
    if orders and (chart.holds("please") or not (asks or chart.holds("unsure"))):
        return "command"
    if chart.holds("please") or chart.holds("wanting") or chart.holds("must") or conditional:
        acts = (
            (chart.holds("must") and not asks and not chart.holds("myself"))
            or chart.holds("ordering")
            or any(map(chart.holds, verbs))
        )
        if acts and (chart.chinese(0) or not chart.ends(0, "asking")):
            return "command"
    if (
        asks
        or chart.holds("please")
        or chart.holds("wanting")
        or chart.holds("unsure")
        or chart.holds("asking_anywhere")
    ):
        return "question"
    last = max(at for at in starts if at < len(chart) or at == first)
    if not chart.holds("stating", last) and any(chart.holds(names, last) for names in chart.names.values()):
        return "question"  # "the server is down, Ana's number"
    states = chart.holds("stating", chart.skip(first, "correcting") + 1) and not seeks_confirmation(chart)
    return "statement" if states and not asking else "question"


def seeks_confirmation(chart: Chart) -> bool:
    """Whether it says what is so and asks for assent: "the audit is on Friday, right?"."""
    last = len(chart) - 1
    tagged = chart.key(last - 1) == "," and chart.ends(last, "yes")
    asks = bool(tagged or chart.key(last) == "?" or chart.ends(last, "urging"))
    return asks and chart.holds("is") and not chart.holds("change") and not chart.holds("requesting")


def questions_in(chart: Chart) -> list[tuple[int, int]]:
    """The stretches of a text that each ask by themselves: "what is on today and who wrote to me?"."""
    parts, start = [], 0
    for at, _ in chart.find("join"):
        following = chart.skip(at, "polite", "join")
        asked = chart.key(at - 1) == "?" or chart.ends(start, "asking")
        opens = chart.ends(following, "interrogative") or chart.follow(following, "copula", "subject")
        if asked and opens and min(at - start, len(chart) - following - 1) >= SHORTEST_QUESTION:
            parts.append((start, at))
            start = following
    return [*parts, (start, len(chart))]


def _names_what_is_sought(chart: Chart) -> bool:
    """ "Ana's phone number" asks for it, unless the line goes on to give it: "… is 555 0100"."""
    ends = [end for at in range(len(chart)) for end in chart.ends(at, chart.vocabulary.questions)]
    values = (at for end in chart.follow(ends, "is") for at in range(end, len(chart)))
    return bool(ends) and not any(chart.kind(at) in ("number", "code", "address") for at in values)


def _reports(chart: Chart, first: int) -> bool:
    """Chinese tells what has happened with the verbs of an order: a topic first, and 了 at the end."""
    ends_so = any(chart.skip(end) == len(chart) for _, end in chart.find("completed"))
    done = ends_so and not chart.holds("asking_anywhere")
    urged = any(not chart.ends(at, "object") or at == first for at, _ in chart.find("please"))
    verbs = (frame.verbs for frame in chart.vocabulary.frames if frame.skill.returns is not bool)
    addresses = any(chart.person_ends(end) for words in verbs for end in chart.ends(first, words))
    opens = addresses or chart.ends(first, "ordering")
    return done and not (urged or opens or chart.holds("if"))
