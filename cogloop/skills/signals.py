"""What a skill can tell the cycle besides its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cogloop.skills.expected import Expected
from cogloop.store.codec import register


@register
@dataclass(frozen=True)
class Reply:
    """A result that is already worded. `about` holds the things it names, for later pronouns."""

    text: str
    sources: tuple[str, ...] = ()
    about: tuple[Any, ...] = ()


@register
@dataclass(frozen=True)
class Question:
    """What a run waits for.

    An `approval` or `uncertain` (did this effect happen?) takes yes or no, a `choice` one of `options`,
    and an `open` question any text. `text` is complete as it stands, and names the options.
    """

    text: str
    kind: Literal["approval", "uncertain", "choice", "open"] = "open"
    options: tuple[Any, ...] = ()
    expects: Expected | None = None
    """If an open question is for an argument, what the reply is read as."""


@register
@dataclass(frozen=True)
class Interlude:
    """A skill's request that one of its `inner` skills be called, and that it then be called again.

    It then finds `kept`, followed by the inner call's result, at the end of `Context.past`.
    """

    skill: str
    arguments: dict[str, Any]
    kept: tuple[tuple[str, Any], ...]
    by_model: bool


class Paused(BaseException):
    """Carries an interlude out of a skill, past any code in it that handles errors."""

    def __init__(self, interlude: Interlude) -> None:
        self.interlude = interlude


class Waiting(BaseException):
    """Puts the run to rest until that of another agent has ended. The skill is then called again."""

    def __init__(self, agent: str, run: str) -> None:
        self.agent, self.run = agent, run


class Declined(Exception):
    """The skill worked, and the honest answer is no: nothing was found, or it must not be done."""


class Refused(Declined):
    """The same, and no other way to the goal may be tried, since it could only give a worse answer."""


class Unclear(Exception):
    """Ask the user, then call the skill again with the answer as its argument `parameter`."""

    def __init__(self, question: str, parameter: str, options: Sequence[Any] = ()) -> None:
        super().__init__(question)
        self.question = Question(question, "choice" if options else "open", tuple(options))
        self.parameter = parameter


class NotDone(Exception):
    """The skill failed before it changed anything, so another way to the goal is safe."""


class Retryable(NotDone):
    """A passing fault that changed nothing: the same call may work in a moment."""


class WorldChanged(Exception):
    """What earlier steps found no longer holds, so the agent must look again.

    `lost` names conditions that skills gave, and that must be brought about again. `found` names those that
    have come to hold in their place.
    """

    def __init__(self, reason: str, lost: Sequence[str] = (), found: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.lost, self.found = ((each,) if isinstance(each, str) else tuple(each) for each in (lost, found))
