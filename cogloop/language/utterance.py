"""A request is read once. The grammar, habits, the search and a model's checks all start from that reading."""

from datetime import datetime, tzinfo
from functools import cached_property, lru_cache

from cogloop.language.surface import Surface
from cogloop.text.numbers import Number, find_numbers
from cogloop.text.times import Conventions, Time, find_times

_USUAL = Conventions()


class Utterance(Surface):
    """A text as it was meant at some moment: its tokens, numbers and times. Each is found when first needed."""

    def __init__(self, text: str, now: datetime, conventions: Conventions) -> None:
        super().__init__(text)
        self.now, self.conventions = now, conventions

    @cached_property
    def numbers(self) -> list[Number]:
        return find_numbers(self.text)

    @cached_property
    def times(self) -> list[Time]:
        return find_times(self.text, self.now, self.conventions)

    @cached_property
    def single_times(self) -> list[Time]:
        """The same, with "from 2pm to 4pm" as two times."""
        return find_times(self.text, self.now, self.conventions, ranges=False) if self.times else []


def read_once(text: str, now: datetime, conventions: Conventions = _USUAL) -> Utterance:
    """The reading of a text, which is the same object for every rung that asks. Do not change it."""
    # Moments in different zones can be equal, and yet lie on different days.
    return _recent(text, now, now.tzinfo, conventions)


@lru_cache(maxsize=64)
def _recent(text: str, now: datetime, zone: tzinfo | None, conventions: Conventions) -> Utterance:
    return Utterance(text, now, conventions)
