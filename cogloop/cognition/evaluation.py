"""Evaluate: rules name the need in a situation, and make goals of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from cogloop.cognition.goals import Goal, Need
from cogloop.cognition.perception import Situation
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.language.reading import Intent
from cogloop.skills.plan import Ref, walk


@dataclass(frozen=True)
class Appraisal:
    """With `goals` left as None, they are what the situation itself asks for."""

    need: Need
    goals: Sequence[Goal] | None = None
    motive: str = ""
    confidence: float = 1.0

    def __post_init__(self) -> None:
        if self.need not in get_args(Need):
            raise InputError(f"A need is one of {', '.join(get_args(Need))}, not {self.need!r}.")


Rule = Callable[[Situation], Appraisal | None]

_NEED_OF_MOOD: dict[str, Need] = {
    "command": "task",
    "question": "information",
    "confirmation": "confirmation",
}


def surprises_are_problems(situation: Situation) -> Appraisal | None:
    return Appraisal("problem", motive=situation.text) if situation.kind == "surprise" else None


def typed_answers_are_one_goal(situation: Situation) -> Appraisal | None:
    """So is a request with an image or a sound, which its words alone do not explain."""
    if situation.kind != "text" or situation.data.keys().isdisjoint({"output", "media"}):
        return None
    intent = Intent(situation.text, "other") if situation.intents[1:] else situation.intents[0]
    return Appraisal("information", goals_of(replace(situation, intents=(intent,))))


def goals_are_tasks(situation: Situation) -> Appraisal | None:
    return Appraisal("task") if situation.goals else None


def mood_names_the_need(situation: Situation) -> Appraisal | None:
    moods = {intent.mood for intent in situation.intents}
    return next((Appraisal(need) for mood, need in _NEED_OF_MOOD.items() if mood in moods), None)


BUILT_IN_RULES = (surprises_are_problems, typed_answers_are_one_goal, goals_are_tasks, mood_names_the_need)


class Evaluation:
    """The first rule that applies decides; the user's come before the built-in ones."""

    def __init__(
        self,
        rules: Iterable[Rule] = (),
        at_impasse: Callable[[Situation, Run], Appraisal | None] | None = None,
    ) -> None:
        self.rules: list[Rule] = [*rules, *BUILT_IN_RULES]
        if not all(map(callable, self.rules)):
            raise InputError("A rule is a function from a Situation to an Appraisal or None.")
        self._at_impasse = at_impasse or (lambda situation, run: None)

    def __call__(self, situation: Situation, run: Run) -> Appraisal:
        for rule in self.rules:
            if (appraisal := rule(situation)) is not None:
                if not isinstance(appraisal, Appraisal):
                    raise InputError(
                        f"A rule returns an Appraisal or None, but {rule!r} returned {appraisal!r}."
                    )
                break
        else:
            appraisal = self._at_impasse(situation, run) or Appraisal("other", confidence=0.0)
        return appraisal if appraisal.goals is not None else replace(appraisal, goals=goals_of(situation))


def goals_of(situation: Situation) -> list[Goal]:
    """The requests in one line keep their order, and a command lapses if one before it is not carried out."""
    goals = list(situation.goals)
    earlier: dict[str, Intent] = {}
    for number, intent in enumerate(situation.intents, 1):
        used = {node.name for way in intent.ways for node in walk(way) if isinstance(node, Ref)}
        after = [n for n, other in earlier.items() if n in used or other.mood == intent.mood == "command"]
        goal = Goal(
            intent.text.strip() or situation.text,
            name=f"intent{number}",
            after=after,
            follows=list(earlier),
            urgent=intent.urgent,
            context=_NEED_OF_MOOD.get(intent.mood, "other"),
            intent=intent,
        )
        goals.append(goal)
        earlier[goal.name] = intent
    return goals
