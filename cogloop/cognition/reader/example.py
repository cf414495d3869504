"""What the reader learns from and what it answers with: a request, marked with the plan that it asks for."""

import json
from typing import NamedTuple

NONE = ""
"""The form of a request that asks for none of the plans."""
UNREADABLE = "?"
"""The fixed value of a parameter whose value is neither in the request nor one that lasts."""
WHOLE = "$request"
"""The fixed value of a parameter that takes the whole request."""


class Span(NamedTuple):
    """Tokens `start` to `end` give a value. `tag` names its parameter, as `forms.py` describes."""

    start: int
    end: int
    tag: str


class Example(NamedTuple):
    text: str
    form: str = NONE
    """The plan without its values, encoded."""
    spans: tuple[Span, ...] = ()
    fixed: tuple[tuple[str, str], ...] = ()
    """The parameters whose value has no words of its own, each with that value, encoded."""
    blames: str = NONE
    """The form of a plan that the user refused or called wrong for this request."""

    @property
    def tagged(self) -> set[int]:
        return {at for span in self.spans for at in range(span.start, span.end)}

    def marks(self) -> str:
        """All but the text, as JSON that `from_marks` reads."""
        return json.dumps(self[1:], ensure_ascii=False)

    @classmethod
    def from_marks(cls, text: str, marks: str) -> "Example":
        form, spans, fixed, blames = json.loads(marks)
        found = tuple(Span(int(start), int(end), str(tag)) for start, end, tag in spans)
        return cls(text, str(form), found, tuple((str(a), str(b)) for a, b in fixed), str(blames))
