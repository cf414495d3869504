"""What an agent can be asked to do. `assembly` makes its parts."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from cogloop.cognition import history
from cogloop.cognition.archive import prune
from cogloop.cognition.assembly import Assembly
from cogloop.cognition.chat import chat_turn
from cogloop.cognition.conversations import DEFAULT
from cogloop.cognition.delegation import delegate_to
from cogloop.cognition.events import RunEvent
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.habits.store import Habit
from cogloop.cognition.intake import NO_ANSWER, Parts, Request
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.turn import Turn
from cogloop.errors import InputError
from cogloop.memory.procedural import Estimate
from cogloop.models.chat import OnText
from cogloop.skills.plan import Plan
from cogloop.skills.skill import Skill
from cogloop.text.display import RowTable, Tabular


class Agent(Assembly, Tabular):
    """With a `home` it keeps its runs and what it learns there; without one it lives in memory.

    An effect needs `approve(call)` to return True. With no policy, or None from it, the run pauses to ask.
    """

    def run(self, request: Request, *, output: Any = None, on_text: OnText | None = None) -> Outcome:
        """Pursue a text, a goal, several goals, a plan or a percept, until it ends or needs the user.

        `output` is the type of the value wanted, and `on_text` gets the reply piece by piece.
        """
        return Turn(self._driver, self._driver.begin(request, output=output), on_text=on_text).take()

    async def arun(self, request: Request, *, output: Any = None, on_text: OnText | None = None) -> Outcome:
        """`run` without blocking the event loop, on which async skills run. Cancelling leaves a resumable run."""
        run = self._driver.begin(request, output=output)
        return await Turn(self._driver, run, on_text=on_text).take_async()

    def chat(
        self,
        text: str | Parts,
        *,
        conversation: str = DEFAULT,
        output: Any = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        """One turn of a conversation: the answer to the question that waits, if it is one, or else a new request.

        The outcome holds only this turn's reply and effects.
        """
        return chat_turn(self._driver, text, conversation, output, on_text).take()

    async def achat(
        self,
        text: str | Parts,
        *,
        conversation: str = DEFAULT,
        output: Any = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        return await chat_turn(self._driver, text, conversation, output, on_text).take_async()

    def start(self, request: Request, *, conversation: str | None = None, output: Any = None) -> str:
        """Journal a request without acting on it, and return the id to `step` or `resume`."""
        run = self._driver.begin(request, conversation=conversation, output=output)
        self._recorder(run)
        return run.id

    def step(self, run: str) -> Outcome:
        """Advance one tick."""
        return self._driver.step(run)

    def resume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        *,
        arguments: Mapping[str, Any] | None = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        """Go on with a run, in this process or a later one. `answer` is a text, an option, True or False.

        With an approval, `arguments` changes some of those of the waiting call.
        """
        return Turn(self._driver, self._driver.load(run), answer, arguments, on_text).take()

    async def aresume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        *,
        arguments: Mapping[str, Any] | None = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        return await Turn(self._driver, self._driver.load(run), answer, arguments, on_text).take_async()

    def notify(self, run: str, request: Request) -> None:
        """Give a run a new percept or goal, from any thread. It is taken up at the next tick."""
        self._driver.notify(run, request)

    def cancel(self, run: str) -> Outcome:
        """End a run where it stands, here or on a worker. It waits for the calls under way, and undoes nothing."""
        return self.queue.cancel(run)

    def reward(self, run: str, amount: float) -> None:
        """Reward the choices that a run has made since its last reward, also after its end."""
        self._driver.reward(run, amount)

    def outcome(self, run: str) -> Outcome:
        """Where a run stands."""
        return outcome_of(self._driver.current(run))

    def fork(self, run: str, tick: int, *, avoid: Iterable[str] = ()) -> str:
        """A new run that shares this one's past up to `tick`. With `avoid`, it plans anew without those skills."""
        return history.fork(self._driver, run, tick, [avoid] if isinstance(avoid, str) else list(avoid))

    def rollback(self, run: str, tick: int = 0) -> Outcome:
        """Undo the effects made after `tick`, the latest first. The run then stands paused at that tick."""
        return self._driver.roll_back(self._driver.load(run), tick)

    def replay(self, run: str) -> Outcome:
        """Think a run through again on its recorded results and answers. Nothing is called, stored or learned."""
        return history.replay(self._driver, run)

    def prune(self, older_than: timedelta, archive: str | Path | None = None) -> list[str]:
        """Delete the runs that ended longer ago than that, and return their ids. They go into `archive` first.

        Runs whose questions have expired are ended. What was learned and remembered stays.
        """
        if not isinstance(older_than, timedelta) or older_than < timedelta(0):
            raise InputError("`older_than` is a timedelta that is not negative, such as timedelta(days=90).")
        for run in list(self.journal.newest("asked")):
            self._driver.current(run)
        before = self.clock.time() - older_than.total_seconds()
        return prune(self.journal, before, None if archive is None else Path(archive).expanduser())

    def teach(self, request: str, shown: Plan | Outcome) -> Habit:
        """Make a habit of a request, from the plan or the finished run that carries it out."""
        intents = self._driver.runtime.interpreter.read(request, self.clock.now()).intents
        return self._learner().teach(
            intents, shown if isinstance(shown, Plan) else self._driver.load(shown.run)
        )

    def correct(self, run: str, meant: Request | None = None) -> Outcome | None:
        """Say that a run did the wrong thing. `meant` is run in its place and, if it succeeds, learned."""
        misread = self._driver.load(run)
        self._learner().reject(misread)
        if meant is None:
            return None
        outcome = self.run(meant)
        self._learner().amend(misread, self._driver.load(outcome.run))
        return outcome

    def subscribe(self, listener: Callable[[RunEvent], object]) -> Callable[[], None]:
        """Call `listener` with each event once it is in the journal. Returns the function that stops this."""
        self._recorder.subscribers.append(listener)
        return lambda: self._recorder.subscribers.remove(listener)

    def as_skill(
        self, name: str = "delegate", description: str = "Hand a request to another agent."
    ) -> Skill:
        """This agent as a skill of another. It keeps its own approval policy; its questions are passed up."""
        return delegate_to(self._driver, name, description)

    def table(self) -> RowTable:
        """Each skill, habit and chunk with its record; `elsewhere` is a skill of another agent of this home."""
        rows = []
        for name in dict.fromkeys([*self.library, *self.procedural.skills()]):
            found = self.library.get(name)
            about = (found.origin, found.effect, found.description) if found else ("elsewhere", False, "")
            rows.append(_row(name, self.procedural.estimate(name), *about))
        for habit in self.habits:
            effect = self.library.has_effect(habit.plan)
            wordings = "; ".join(map(str, habit.wordings))
            rows.append(_row(f"habit {habit.id}", habit.estimate, habit.origin, effect, wordings))
        for chunk in self.chunks:
            effect = any(self.library.acts(name) for name in chunk.skills)
            uses = Estimate(self.chunks.uses.get(chunk.key, 0))
            rows.append(_row(f"chunk {chunk.key[:6]}", uses, "search", effect, str(chunk)))
        return RowTable(rows, "skills")

    def close(self) -> None:
        """Close the database. Everything is saved already."""
        self.database.close()

    def _learner(self) -> Learning:
        if self._learning is None:
            raise InputError("This agent was made without learning.")
        return self._learning


def _row(name: str, estimate: Estimate, origin: str, effect: bool, description: str) -> dict[str, Any]:
    known = {"success": estimate.mean, "evidence": sum(estimate)}
    return {"skill": name, "origin": origin, "effect": effect, **known, "description": description}
