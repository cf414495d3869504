"""What Tab completes in the terminal: a command at the start of a line, and a name anywhere in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cogloop.apps.terminal import printable
from cogloop.text.encoding import one_line
from cogloop.text.tokens import is_han

LONGEST_NAME = 40
MOST_NAMES = 20


class LineCompleter(Completer):
    def __init__(self, commands: Sequence[str], names: Callable[[], Iterable[str]]) -> None:
        self._commands, self._names = commands, names

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.startswith("/") and " " not in typed:
            yield from (Completion(name, -len(typed)) for name in self._commands if name.startswith(typed))
            return
        # A sender chooses their own name, so it may hold anything.
        names = dict.fromkeys(
            printable(one_line(name)) for name in self._names() if len(name) <= LONGEST_NAME
        )
        for start in range(max(len(typed) - LONGEST_NAME, 0), len(typed)):
            if not _may_begin_a_name(typed, start):
                continue
            begun = typed[start:].casefold()
            fitting = [name for name in names if f" {begun}" in f" {name.casefold()}"]
            if fitting:  # the longest stretch that fits, so that "Ana Be" is not taken for "Be"
                yield from (Completion(name, start - len(typed)) for name in fitting[:MOST_NAMES])
                return


def _may_begin_a_name(text: str, at: int) -> bool:
    """Chinese has no spaces, so a name may begin at any of its characters, or right after one."""
    before = text[at - 1] if at else " "
    return text[at].isalpha() and (is_han(text[at]) or is_han(before) or not before.isalnum())
