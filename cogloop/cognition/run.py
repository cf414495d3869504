"""A run is the fold of its events: recording one is the only way to change it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from cogloop.cognition import events as ev
from cogloop.cognition.goals import Pursuit, Step
from cogloop.cognition.notes import Rewarded, event_of, note_of, typed
from cogloop.cognition.run_state import RunState
from cogloop.cognition.streaming import ReplyStream
from cogloop.errors import InputError
from cogloop.models.media import Media
from cogloop.skills.signals import Question
from cogloop.store.clock import Clock
from cogloop.store.journal import JournalEntry

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

E = TypeVar("E", bound=ev.RunEvent)


class Run(RunState):
    def __init__(
        self, run_id: str, clock: Clock, capacity: int = 7, events: Iterable[JournalEntry] = ()
    ) -> None:
        super().__init__(capacity)
        self.id = run_id
        self.clock = clock
        self.tick = 0
        self.stopping = False
        self.interruption: Literal["pause", "cancel"] | None = None
        """Set from any thread: no call is to start, and those under way are waited for."""
        self.has_gaps = False
        """It was loaded, and one of its values could not be stored or rebuilt."""
        # Not in the journal: these serve whoever advances the run now.
        self.stream: ReplyStream | None = None
        self.loop: AbstractEventLoop | None = None
        """The caller's, on which async skills and hooks then run."""
        self.output: Any = None
        self.recount: Callable[[list[Step], str], str] | None = None
        self.earlier: list[Run] | None = None
        for event in map(typed, events):
            self.tick = event.tick
            self.events.append(event)
            self._apply(event)
        self.saved = len(self.events)

    def record(self, event: ev.RunEvent | str, /, **data: Any) -> None:
        """Add an event, given as itself or by its kind and its fields."""
        if isinstance(event, str):
            try:
                event = event_of(event, data)
            except TypeError as error:
                raise InputError(f"That is not an event of the kind {event!r}: {error}.") from None
        event.run, event.tick, event.at = self.id, self.tick, self.clock.time()
        self.events.append(event)
        self._apply(event)

    def note(self, kind: str, /, **data: Any) -> None:
        """Record something that does not change the run, such as a model call or a vote."""
        self.record(note_of(kind, data))

    def all(self, kind: type[E]) -> Iterator[E]:
        """The events of one class, in order."""
        return (event for event in self.events if isinstance(event, kind))

    @property
    def settings(self) -> Mapping[str, Any]:
        """What was given with the first request, such as the name of its conversation."""
        first = self.events[0]
        return (
            first.percept.data
            if isinstance(first, ev.Noticed) and first.percept.kind in ("text", "goal")
            else {}
        )

    @property
    def media(self) -> tuple[Media, ...]:
        """The images and sounds that came with the request."""
        return tuple(each for each in self.settings.get("media", ()) if isinstance(each, Media))

    @property
    def latest(self) -> ev.RunEvent:
        """The last event, but for rewards: one may come at any time, and leaves the run where it stood."""
        return next(event for event in reversed(self.events) if type(event) is not Rewarded)

    def standing(self) -> list[ev.RunEvent]:
        """The events without those that a rollback took back."""
        kept: list[ev.RunEvent] = []
        for event in self.events:
            if isinstance(event, ev.Rewound):
                kept = [earlier for earlier in kept if earlier.tick <= event.to]
            else:
                kept.append(event)
        return kept

    def up_to(self, tick: int) -> list[ev.RunEvent]:
        """The events that make the run as it stood at that tick."""
        if not 0 <= tick <= self.tick:
            raise InputError(f"Run {self.id} has ticks 0 to {self.tick}, and no tick {tick}.")
        return [event for event in self.events if event.tick <= tick and not isinstance(event, ev.Concluded)]

    @property
    def question(self) -> Question | None:
        return self.asked.question if self.asked else None

    @property
    def has_expired(self) -> bool:
        return self.asked is not None and self.expires is not None and self.clock.time() >= self.expires

    def done_so_far(self, pursuit: Pursuit, reported: int = 0) -> str:
        """The words for the effects that an unfinished request has had, leaving out the run's first `reported`."""
        made = [step for step in self.effects[reported:] if step.goal.root is pursuit]
        return self.recount(made, self.language) if made and self.recount and pursuit.goal.intent else ""
