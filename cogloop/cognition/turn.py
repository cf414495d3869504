"""One stretch of a run for one caller, who may wait for it, await it, or read its reply as it comes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from cogloop.cognition.driver import Driver
from cogloop.cognition.intake import NO_ANSWER
from cogloop.cognition.outcome import Outcome
from cogloop.cognition.run import Run
from cogloop.cognition.streaming import ReplyStream
from cogloop.models.chat import OnText
from cogloop.skills.caller import awaited, in_background

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


@dataclass
class Turn:
    driver: Driver
    run: Run
    answer: Any = NO_ANSWER
    arguments: Mapping[str, Any] | None = None
    on_text: OnText | None = None
    retell: Callable[[Outcome], Outcome] | None = None
    """Makes the outcome that this caller gets from that of the whole run."""

    def take(self, loop: "AbstractEventLoop | None" = None) -> Outcome:
        if self.on_text is not None:
            self.run.stream = ReplyStream(self.on_text, partial(_deliver, loop=loop))
        outcome = self.driver.drive(self.run, self.answer, self.arguments, loop=loop)
        if self.retell:
            outcome = self.retell(outcome)
        if self.run.stream:
            self.run.stream.finish(outcome.reply)
        return outcome

    async def take_async(self) -> Outcome:
        """Cancelling stops the run at its next tick."""
        import asyncio

        loop = asyncio.get_running_loop()
        try:
            outcome: Outcome = await asyncio.wrap_future(in_background(lambda: self.take(loop)))
        except asyncio.CancelledError:
            self.run.stopping = True
            raise
        return outcome


def _deliver(on_text: OnText, piece: str, loop: "AbstractEventLoop | None") -> None:
    """An async caller's function runs on the caller's loop, whether or not it is async itself."""

    async def on_loop() -> None:
        if hasattr(pending := on_text(piece), "__await__"):
            await pending

    awaited(on_loop() if loop else on_text(piece), loop)
