"""Modifiers that leave things out: "not closed", "with no call since May", "except the late ones"."""

from collections.abc import Iterator
from dataclasses import replace

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.descriptions import describe
from cogloop.language.grammar.meaning import Constraint, Several, Thing
from cogloop.language.grammar.noun_rules import NounRules
from cogloop.language.grammar.search import AFTER, ANYWHERE, Part, Path
from cogloop.language.slots import Kind


def negations(chart: Chart, rules: NounRules, kind: Kind, at: int) -> Iterator[Part]:
    if kind.entity.person:
        return
    for start in chart.follow(at, "negating", "be?"):
        prefixed = start == at + 1 and chart.key(at - 1) not in ("can", "do", "will")
        side = ANYWHERE if chart.chinese(at) or prefixed else AFTER
        for part in rules.restrictions(chart, kind, start):
            if isinstance(part.value, Constraint):
                yield Part(
                    at, part.end, part.cost + costs.LINK, "not", replace(part.value, negated=True), side
                )
            elif meaning := describe(Thing(kind, plural=True), Path(0, 0, (part,), None)):
                yield Part(
                    at, part.end, part.cost + costs.LINK, "without", replace(meaning, plural=True), side
                )
    for slot in (slot for slot in kind.slots.values() if slot.takes == "time"):
        for start in chart.follow(chart.follow(at, "lacking", slot.markers), "when?"):
            for part in fillers.times(chart, start):  # "with no contact since May"
                yield Part(
                    at,
                    part.end,
                    part.cost + costs.AMBIGUOUS,
                    "not",
                    Constraint(slot, part.value, negated=True),
                    AFTER,
                )
        for start in chart.follow(
            at, "negating", "be?", slot.markers, "concerning"
        ):  # "not called about X in a week"
            for between in rules.things(chart, kind, start, False):
                for part in fillers.times(chart, between.end) if not between.value.when else ():
                    quiet = Constraint(slot, part.value, negated=True)
                    meaning = replace(
                        between.value, constraints=(*between.value.constraints, quiet), plural=False
                    )
                    yield Part(at, part.end, between.cost + part.cost + costs.UNUSUAL, "not", meaning, AFTER)


def exceptions(chart: Chart, rules: NounRules, kind: Kind, at: int) -> Iterator[Part]:
    if kind.entity.person:
        return
    if chart.chinese(at) and at and chart.after(at - 1, "delete") > at:
        return  # the 除 of 删除 makes no exception
    side = ANYWHERE if chart.chinese(at) else AFTER
    for start in (start for start in chart.ends(at, "except") if not chart.ends(start, "narrowing")):
        for part in fillers.listed(chart, start, lambda place: rules.things(chart, kind, place, False)):
            for end in chart.follow(part.end, "except_end?"):
                others = part.value.members if isinstance(part.value, Several) else (part.value,)
                if not any(other.vague for other in others):
                    yield Part(at, end, part.cost - costs.CERTAIN, "except", {"without": others}, side)
