"""Which rows of parts make a noun phrase, and what a doubtful one costs."""

from dataclasses import replace

from cogloop.language import costs
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Thing
from cogloop.language.grammar.search import AFTER, BEFORE, Part, Path
from cogloop.language.slots import Kind

State = tuple[frozenset[str], bool]
"""The roles so far, and whether the last part only links others."""
LINKS = ("glue", "det", "every")


def is_sound(chart: Chart, kind: Kind, path: Path) -> bool:
    """ "That the samples ship" names no thing. A quotation or a verb after a name is no part of who is meant."""
    roles, start = [part.role for part in path.parts], path.parts[0].start
    if roles[:2] == ["det", "det"] and not chart.chinese(start):
        return False
    if not kind.entity.person:
        return True
    rest = max(chart.person_ends(start), default=path.end)
    runs_on = rest < path.end and not (chart.chinese(rest) or chart.capitalised(rest))
    return not (("quote" in roles and len(roles) > 1) or (roles == ["topic"] and runs_on))


def doubt(chart: Chart, thing: Thing, path: Path) -> float | None:
    """Words that describe nobody are no description of a person, unless they may be a stranger's name."""
    lookup, roles = thing.kind.entity.lookup, [part.role for part in path.parts]
    if lookup is None or not thing.kind.entity.verbatim or roles == ["name"]:
        return 0.0
    if (lookup, thing.text) not in chart.looked_up:
        chart.looked_up[lookup, thing.text] = bool(lookup(thing.text))
    if chart.looked_up[lookup, thing.text]:
        return 0.0
    name_like = roles == ["topic"] and path.end - thing.at <= 2 and not chart.chinese(thing.at)
    name_like = (
        name_like and not chart.ends(thing.at - 1, "a") and chart.key(thing.at) not in chart.vocabulary.known
    )
    return costs.STRANGER if name_like or (roles[-1] == "head" and not chart.chinese(thing.at)) else None


def compounded(chart: Chart, path: Path) -> Path:
    """Chinese has no spaces, so a head right after a topic may be the end of one word, as in 周会."""
    if len(path.parts) < 2 or [part.role for part in path.parts[-2:]] != ["topic", "head"]:
        return path
    topic, head = path.parts[-2:]
    if not chart.chinese(head.start) or head.end > head.start + 1:
        return path
    whole = topic._replace(value=replace(topic.value, value=chart.between(topic.start, head.end)))
    return path._replace(parts=(*path.parts[:-2], whole, head))


def headless(kind: Kind, roles: frozenset[str]) -> float | None:
    if "place" in roles and "topic" in roles:
        return costs.AMBIGUOUS
    if "quote" in roles or "one" in roles:
        return costs.WEAK if kind.headless or "one" in roles else costs.QUOTED_HEAD
    if {"order", "owner"} <= roles and "topic" not in roles:  # "his latest"
        return costs.HEADLESS
    if roles == {"det", "order"}:  # "the newest"
        return costs.HEADLESS
    if kind.label is None and any(role.startswith("value") for role in roles):  # its values name it
        return costs.HEADLESS
    if kind.headless and ("topic" in roles or (kind.entity.ahead and {"when", "det"} <= roles)):
        return costs.HEADLESS + (costs.DISPLACED if kind.entity.person else 0.0)
    return None


def step(state: State, part: Part) -> State | None:
    """The state after one more part, or None if the part cannot stand here."""
    roles, _ = state
    side, role = part.side, part.role
    headed = bool(roles & {"head", "name", "one"})
    if side is BEFORE and (headed or "after" in roles):
        return None
    if side is AFTER:
        if not (
            headed or roles & {"topic", "quote", "when", "implied", "every"} or {"order", "owner"} <= roles
        ):
            return None
        roles |= {"after"}
    described = any(earlier.startswith(("topic", "value")) for earlier in roles)
    if role in ("det", "every", "owner") and described and "chinese" not in roles:
        return None  # the "finished" of "finished all her tasks" is a verb
    if role == "glue":
        return roles, True
    if role == "again":  # the "she" of "Ana's tickets that she has closed" adds nothing
        return (roles, True) if any(earlier.startswith(("owner", "field")) for earlier in roles) else None
    if role == "adverb":
        return roles, state[1]
    if role == "link":
        return (roles | {"chinese"}, True) if roles - {"implied"} else None
    if role == "topic" and side is BEFORE and "chinese" in roles:
        return roles - {"chinese"} | {"topic"}, False
    if (
        role in roles
        and role not in ("det", "not", "without", "when", "term")
        and not role.startswith("value")
    ):
        return None
    return roles | {role}, role in LINKS
