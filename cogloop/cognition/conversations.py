"""Which runs make up each conversation, and what is in mind in it. Nothing of this crosses to another."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from weakref import WeakKeyDictionary

from cogloop.cognition.events import Forked
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.language.conversation import COMMON, Conversation, PerConversation
from cogloop.limits import CONVERSATION_NAME_CHARACTERS, CONVERSATION_TURNS, CONVERSATIONS_IN_MIND
from cogloop.store.database import Database
from cogloop.store.journal import Journal

DEFAULT = "default"
"""The conversation of a `chat` that names none."""


def conversation_of(run: Run) -> str | None:
    name = run.settings.get("conversation")
    return name if isinstance(name, str) else None


class Conversations:
    latest = PerConversation[str | None](lambda _: None)
    """The run that this agent advanced last."""
    asking = PerConversation[str | None](lambda _: None)
    """The last of them that stopped at a question."""

    def __init__(self, database: Database, journal: Journal) -> None:
        self._journal = journal
        self._stored = database.conversations
        self._in_mind: OrderedDict[str, Conversation] = OrderedDict()
        self._added: WeakKeyDictionary[Conversation, str] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def add(self, name: str, run: str) -> None:
        """After a turn that another process took, what is in mind here is dropped: "it" may now be something else."""
        if name != DEFAULT and self._added.get(self.named(name)) not in (None, *self.runs(name, 1)):
            with self._lock:
                self._in_mind.pop(name, None)
        self._stored.append(_checked(name), run)
        self._added[self.named(name)] = run

    def runs(self, name: str, limit: int) -> list[str]:
        """The latest, oldest first. One that was killed before its first event is not in the journal."""
        return self._stored.runs(_checked(name), limit)

    def before(self, run: Run) -> list[Run]:
        """The earlier turns of a run's conversation, oldest first."""
        if run.earlier is None:
            name = conversation_of(run)
            ids = self.runs(name, CONVERSATION_TURNS + 1) if name else []
            own = next((fork.parent for fork in run.all(Forked)), run.id)
            ids = ids[: ids.index(own)] if own in ids else []
            run.earlier = [
                Run(id, run.clock, events=self._journal.events(id)) for id in ids if id in self._journal
            ]
        return run.earlier

    def named(self, name: str) -> Conversation:
        if _checked(name) == DEFAULT:
            return COMMON
        with self._lock:
            self._in_mind[name] = conversation = self._in_mind.pop(name, None) or Conversation(name)
            if len(self._in_mind) > CONVERSATIONS_IN_MIND:
                self._in_mind.popitem(last=False)
        return conversation

    @contextmanager
    def holding(self, run: Run) -> Iterator[None]:
        """Whoever advances a run does so in the run's own conversation."""
        name = conversation_of(run)
        with nullcontext() if name is None else self.named(name).held():
            yield
            self.latest = run.id
            if run.question:
                self.asking = run.id


def _checked(name: str) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= CONVERSATION_NAME_CHARACTERS:
        raise InputError(
            f"A conversation's name is a text of 1 to {CONVERSATION_NAME_CHARACTERS} characters."
        )
    return name
