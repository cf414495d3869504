"""Habits that carry over to new wording: what the reader learns from, and when it may act alone."""

import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, TypeGuard

from cogloop.cognition.habits.wording import wording_of
from cogloop.cognition.notes import HabitUsed
from cogloop.cognition.problem import Problem
from cogloop.cognition.reader import born
from cogloop.cognition.reader.clauses import Clauses
from cogloop.cognition.reader.example import NONE, Example, Span
from cogloop.cognition.reader.forms import Forms, form_of, reading_of
from cogloop.language.domain import Domain
from cogloop.language.indirect import asking_clause
from cogloop.language.names import has_grammar
from cogloop.language.reading import Intent
from cogloop.language.request_values import RequestValues
from cogloop.language.surface import Surface
from cogloop.limits import READER_TOKENS
from cogloop.skills import plan as p
from cogloop.skills.library import Library
from cogloop.store.tables.examples import ExampleRow, ExampleTable
from cogloop.text.terms import stop_words
from cogloop.text.tokens import language_of

if TYPE_CHECKING:  # NumPy is not loaded until there is enough to learn from
    from cogloop.cognition.reader.reader import Guess, RequestReader
    from cogloop.cognition.reader.training import Training

BY_THE_READER = 0
"""The number under which the trace notes a plan that is no stored habit's."""
SURE, SURE_OF_AN_EFFECT = 0.93, 0.96
"""Of the readings that run, this share must be right by the record's cautious estimate. In fact more are."""
SURE_AGAINST_AN_ORDER = 0.7
"""The same, for a `foremost` skill that is to go before an order that the grammar read."""
RISK_WITH_A_NAME = 1.25
"""A domain's look-up that names a thing in known words may be wrong so much more often: it then mostly declines."""
WORTH_A_TRY = 0.02
"""The least chance of a `checked` look-up that is tried, and the least of its values."""
EXPERIENCED = 10
"""With fewer examples than this, of a plan or of "none of these", the reader has no opinion of it."""
LEAST_SUPPORT = 0.85
CHECKED_AT_ONCE = 100
"""More declared examples than this are checked when they are first learned, and not at every start."""
_DECLARED: dict[object, list[tuple[born.Line, Example, frozenset[str]]]] = {}
"""Declared examples are read once for all the agents of a process that have the same ones, and the same skills."""


class Practice:
    """Without a `table` it learns nothing, and has only the examples that it was born with.

    The grammar reads the values of the `learned` skills. Only for a `foremost` one may the reader do so too.
    """

    def __init__(
        self,
        library: Library,
        domains: Sequence[Domain],
        table: ExampleTable | None,
        learned: Collection[str] = (),
    ) -> None:
        self._library, self._domains, self._table = library, domains, table
        self._sure = {skill.name: d.sure for d in domains for skill in d.skills if d.sure is not None}
        self._foremost = {name for domain in domains for name in domain.foremost}
        self._checked = [form_of(name) for domain in domains for name in sorted(domain.checked)]
        self._follow_ups = {name for d in domains for names in d.follow_ups.values() for name in names}
        self._lock = threading.RLock()
        self._framed = set(learned) - self._foremost
        self.clauses = Clauses(learned, self._framed, self._reader, self._lock)
        self._declare()

    def propose(self, problem: Problem) -> Iterable[p.Plan]:
        """A reading is a plan like any other: it is validated, and its effects need approval."""
        intent = problem.goal.intent
        if intent is None or problem.goal.ways:
            return ()
        if intent.mood == "confirmation" and intent.ways and not intent.expected:
            return ()  # "never mind" sets no rule
        tried = [plan for plan, _ in problem.pursuit.setbacks]
        if any(setback.cause != "declined" for _, setback in problem.pursuit.setbacks):
            return ()
        recalls = [way for way in (*intent.ways, intent.last_resort) if self._is_recall(way)]
        rivals = [way for way in intent.ways if way not in recalls]
        # Its turn comes before recall, when the grammar has no reading of its own, or none that found anything.
        in_turn = len(tried) == len(rivals) and bool(recalls or not rivals)
        asked, now = replace(intent, mood="question") if recalls else intent, problem.run.clock.now()
        surest = self._surest(asked, now, bool(recalls)) if in_turn or self._foremost else None
        sure = [surest] if surest and self._outranks(*surest, rivals, tried, in_turn) else []
        offered = self._offer(problem, sure, recalls)
        if (
            not offered
            and self._checked
            and len(tried) >= len(rivals)
            and not any(map(self._is_recall, tried))
        ):
            return self._offer(problem, self._worth_a_try(RequestValues(asked, now)), recalls)
        return offered

    def _offer(
        self, problem: Problem, readings: Sequence[tuple[p.Plan, float]], recalls: Sequence[p.Call]
    ) -> list[p.Plan]:
        """The first reading that has not failed already, noted in the run."""
        for read, reliability in readings:
            if not problem.obstacle(plan := self._in_context(read, recalls)):
                problem.run.record(HabitUsed(problem.pursuit.number, BY_THE_READER, reliability))
                return [plan]
        return []

    def _surest(self, intent: Intent, now: datetime, is_for_recall: bool) -> tuple[p.Plan, float] | None:
        """The clause alone counts if it is read more surely, but what is for recall is left to the grammar's way."""
        parts = [intent, *filter(None, [asking_clause(intent) if is_for_recall else None])]
        readings = filter(None, (self.read(RequestValues(part, now)) for part in parts))
        usable = (
            each
            for each in readings
            if not (intent.ways and self._is_recall(each[0])) and _is_whole(each[0], intent.text)
        )
        return max(usable, key=lambda each: each[1], default=None)

    def _worth_a_try(self, request: RequestValues) -> list[tuple[p.Plan, float]]:
        """The readings as `checked` look-ups. Every word has a place in them, so a wrong one finds nothing."""
        with self._lock:
            if (reader := self._reader(request)) is None or reader.rules_out(request.text):
                return []
            chances = reader.chances(request)
            least = WORTH_A_TRY if request.asks else SURE  # "pay Acme" is no question of what was paid
            forms = (form for form in self._checked if chances.get(form, 0) >= least)
            guesses = filter(None, (reader.read_whole(request, form) for form in forms))
            return [(guess.plan, guess.probability) for guess in guesses if guess.probability >= WORTH_A_TRY]

    def _is_recall(self, plan: p.Plan | None) -> TypeGuard[p.Call]:
        """The grammar leaves a question to recall when it has no reading of its own."""
        names = {domain.recall.name for domain in self._domains if domain.recall}
        return isinstance(plan, p.Call) and plan.skill in names

    def _in_context(self, plan: p.Plan, recalls: Sequence[p.Call]) -> p.Plan:
        """What the dialogue would have told recall, such as the things in mind, goes to a skill that takes it."""
        if not (recalls and isinstance(plan, p.Call)):
            return plan
        taken = self._library[plan.skill].parameters.keys() - {"question"}
        told = {name: value for name, value in recalls[0].arguments.items() if name in taken}
        return p.Call(plan.skill, {**plan.arguments, **told}, plan.expect)

    def _outranks(
        self,
        plan: p.Plan,
        reliability: float,
        rivals: Sequence[p.Plan],
        tried: Sequence[p.Plan],
        in_turn: bool,
    ) -> bool:
        """Only a `foremost` skill goes before a plan of the grammar's, which is still tried if it declines."""
        if not (isinstance(plan, p.Call) and plan.skill in self._foremost):
            return in_turn
        agreed = any(isinstance(rival, p.Call) and rival.skill == plan.skill for rival in rivals)
        if agreed and not tried and plan.skill in self._follow_ups:
            return False  # only the grammar knows whom the pronouns of a follow-up stand for
        opposed = not tried and any(map(self._acts, rivals))
        return plan not in tried and (reliability >= SURE_AGAINST_AN_ORDER or not opposed)

    def read(self, request: RequestValues) -> tuple[p.Plan, float] | None:
        """The plan that the request surely asks for, and how often readings as sure as this one are right."""
        with self._lock:
            if len(self._library) != self._skills:
                self._declare()
            for example, plan in self._worded_as_born(request):
                if request.expected and example.form in map(form_of, self._follow_ups - request.expected):
                    continue  # "the second one" may be said of another list than the example's
                if example.form in self._checked and self._reader(request):
                    continue  # its wordings are so loose that they would fit other questions
                if plan is None or self._is_framed(plan):
                    return None
                if example.text == request.text or not self.doubts(plan, request, example):
                    return plan, 1.0
            reader = self._reader(request)
            if reader is None or reader.rules_out(request.text) or (guess := reader.read(request)) is None:
                return None
            reliability = reader.reliability(guess)
            return (guess.plan, reliability) if self._may_run(guess, reliability, reader, request) else None

    def _is_framed(self, plan: p.Plan) -> bool:
        """Such an order is the grammar's to give, since only the grammar can say whether it is in doubt."""
        return isinstance(plan, p.Call) and plan.skill in self._framed

    def doubts(
        self, plan: p.Plan, request: RequestValues, marked: Example | None = None, worded: bool = True
    ) -> bool:
        """Whether the reader knows this plan well, and finds another reading of the request likely too.

        A `worded` plan comes from a wording that fits, so only its values are in question.
        """
        with self._lock:
            if self._is_framed(plan) or (reader := self._reader(request)) is None:
                return False
            example = marked or self._forms.example(plan, request)
            known = reader.repertoires.get(example.form)
            if example.form == NONE or known is None or len(known.members) < EXPERIENCED:
                return False
            return reader.support(example, request, worded) < LEAST_SUPPORT

    def learn(self, request: RequestValues, plan: p.Plan | None, habit: int | None = None) -> None:
        """The request asks for this plan; with None, for none that the reader could give."""
        self._store(request, self._forms.example(plan, request) if plan else Example(request.text), habit)

    def blame(self, request: RequestValues, plan: p.Plan) -> None:
        """The plan was wrong for the request. Until it is solved, the request counts as "none of these"."""
        self._store(request, Example(request.text, blames=self._forms.example(plan, request).form), None)

    def withdraw(self, habit: int) -> None:
        """The habit was wrong, so the requests that it was learned from become "none of these"."""
        for row in self._table.of_habit(habit) if self._table else ():
            self.learn(reading_of(row.request), None, habit)

    def _store(self, request: RequestValues, example: Example, habit: int | None) -> None:
        if self._table and 0 < len(request) <= READER_TOKENS:
            skills = self._forms.signature(example.form or example.blames)
            self._table.add(ExampleRow(example.text, example.marks(), skills), habit)

    def _declare(self) -> None:
        self._skills = len(self._library)
        self._forms = Forms(self._library, self._domains, self._framed)
        self._lines = list(born.lines_of(self._library, self._domains))
        self._trainings: dict[str, Training] = {}
        vars(self).pop("_born", None)
        if len(self._lines) <= CHECKED_AT_ONCE:
            for line, example, _ in self._born:
                born.check(line, example, self._forms)

    @cached_property
    def _born(self) -> list[tuple[born.Line, Example, frozenset[str]]]:
        """Each declared example, with the words that a request must have to be worded like it."""
        key = tuple(self._lines), self._forms.signature()
        if (found := _DECLARED.get(key)) is None:
            examples = ((line, born.parse(line, self._library)) for line in self._lines)
            found = _DECLARED[key] = [(line, example, _wording_words(example)) for line, example in examples]
        return found

    def _reader(self, request: RequestValues) -> "RequestReader | None":
        """Each language has its own, since they share few words, and most users need only one."""
        examples = len(self._lines) + (self._table.count() if self._table else 0)
        if examples < EXPERIENCED or not 0 < len(request) <= READER_TOKENS:
            return None
        if (language := language_of(request.text)) not in self._trainings:
            from cogloop.cognition.reader.training import Training

            declared = [(line, example) for line, example, _ in self._born]
            self._trainings[language] = Training(self._forms, language, declared, self._table)
        return self._trainings[language].reader()

    def _worded_as_born(self, request: RequestValues) -> Iterator[tuple[Example, p.Plan | None]]:
        """The declared examples whose wording fits, as they mark this request; the closest first.

        One that is "none of these" has no plan.
        """
        said = set(request.keys)
        near = [
            (example.text == request.text, len(words), example)
            for _, example, words in self._born
            if words <= said
        ]
        for same, _, example in sorted(near, reverse=True):
            wording = wording_of(reading_of(example.text), example.spans)
            stretches = [span[:2] for span in example.spans] if same else wording.stretches(request)
            if stretches is None or len(stretches) != len(example.spans) or not (same or wording.anchor):
                continue
            if example.form == NONE:
                yield example, None
                return
            spans = tuple(
                Span(*stretch, span.tag) for stretch, span in zip(stretches, example.spans, strict=True)
            )
            if not same and self._forms.options(example, request):
                continue  # any word would fit the option's place
            plan = self._forms.plan(marked := example._replace(spans=spans), request)
            if plan and (wording.asks or not request.asks or not self._acts(plan)):
                yield marked, plan

    def _may_run(
        self, guess: "Guess", reliability: float, reader: "RequestReader", request: RequestValues
    ) -> bool:
        skill = guess.plan.skill if isinstance(guess.plan, p.Call) else ""
        is_born = any(line.skill == skill for line in self._lines)
        if guess.example.form in self._checked or (reader.probation.get(guess.example.form) and not is_born):
            return False
        if self._acts(guess.plan):
            return (
                reliability >= SURE_OF_AN_EFFECT
                and not guess.strange
                and self._is_plain_order(guess.example, request)
            )
        # An unknown word may be another verb. Only a builder's own "none of these" examples can be trusted with that.
        is_open = is_born and len(reader.repertoires[NONE].members) >= EXPERIENCED
        unknown = not is_open and any(request.keys[at] not in stop_words() for at in guess.strange)
        if request.asks and request.keys[-1] == "?" and skill in self._foremost:
            examples = (reader.examples[number] for number in reader.repertoires[guess.example.form].members)
            unknown |= not any(
                reading_of(example.text).asks for example in examples
            )  # "nothing before 10?" sets no rule
        hedged = any(start in guess.strange for start, _ in request.hedged())
        risk, form = 1 - self._sure.get(skill, SURE), guess.example.form
        names = any(self._forms.takes_words(form, span.tag) for span in guess.example.spans)
        if names and not guess.strange and skill in self._sure and skill not in self._foremost:
            risk *= RISK_WITH_A_NAME
        return not (unknown or hedged) and reliability >= 1 - risk

    def _is_plain_order(self, example: Example, request: RequestValues) -> bool:
        """It asks nothing, and holds no negation, exception, condition or further order, in a value or outside."""
        prose = [(start, end) for start, end, _ in example.spans if request.is_prose(start, end)]
        texts = [
            (start, end)
            for start, end, tag in example.spans
            if (start, end) not in prose and self._forms.takes_words(example.form, tag)
        ]
        return not (
            request.asks
            or request.hedged(prose)
            or any(request.goes_on(start) for start, _ in prose)
            or any(has_grammar(request, *text) for text in texts)
        )

    def _acts(self, plan: p.Plan) -> bool:
        return any(skill.effect for skill in self._library.used_by(plan))


def _is_whole(plan: p.Plan, request: str) -> bool:
    """A skill that takes the question itself must get all of it, and not one clause."""
    return not isinstance(plan, p.Call) or plan.arguments.get("question", p.Value(request)) == p.Value(
        request
    )


def _wording_words(example: Example) -> frozenset[str]:
    text = Surface(example.text)
    glue = {at for start, end in text.find("polite", "preposition") for at in range(start, end)}
    return frozenset(text.keys[at] for at in text.unplaced(example.tagged | glue))
