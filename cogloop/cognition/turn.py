"""One stretch of a run for one caller, who may wait for it, await it, or read its reply as it comes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cogloop.cognition.driver import Driver
from cogloop.cognition.intake import NO_ANSWER
from cogloop.cognition.outcome import Outcome
from cogloop.cognition.run import Run
from cogloop.cognition.streaming import ReplyStream
from cogloop.models.chat import OnText
from cogloop.skills.caller import awaited, in_background


@dataclass
class Turn:
    driver: Driver
    run: Run
    answer: Any = NO_ANSWER
    arguments: Mapping[str, Any] | None = None
    on_text: OnText | None = None
    retell: Callable[[Outcome], Outcome] | None = None
    """Makes the outcome that this caller gets from that of the whole run."""

    def take(self) -> Outcome:
        if self.on_text is not None:
            self.run.stream = ReplyStream(self.on_text, self._deliver)
        outcome = self.driver.drive(self.run, self.answer, self.arguments)
        if self.retell:
            outcome = self.retell(outcome)
        if self.run.stream:
            self.run.stream.finish(outcome.reply)
        return outcome

    async def take_async(self) -> Outcome:
        """Cancelling stops the run at its next tick."""
        import asyncio

        self.run.loop = asyncio.get_running_loop()
        try:
            outcome: Outcome = await asyncio.wrap_future(in_background(self.take))
        except asyncio.CancelledError:
            self.run.stopping = True
            raise
        return outcome

    def _deliver(self, on_text: OnText, piece: str) -> None:
        """An async caller's function runs on the caller's loop, whether or not it is async itself."""

        async def on_loop() -> None:
            if hasattr(pending := on_text(piece), "__await__"):
                await pending

        awaited(on_loop() if self.run.loop else on_text(piece), self.run.loop)
