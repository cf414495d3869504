"""The messages of a running script, and who may see which."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cogloop.models.chat import Message, Role


@dataclass
class SpokenLine:
    speaker: str
    pieces: list[str | Callable[[], str]]
    """A function stands for a template that is filled when it is first sent."""
    audience: frozenset[str] | None = None
    """None when it is public."""
    sent: str | None = None

    @property
    def text(self) -> str:
        if self.sent is None:
            self.sent = "".join(piece if isinstance(piece, str) else piece() for piece in self.pieces)
        return self.sent


@dataclass
class ScriptDialogue:
    lines: list[SpokenLine] = field(default_factory=list)
    opening: list[SpokenLine] | None = None
    """The messages above the first separator."""

    def restart(self) -> None:
        self.opening = self.lines if self.opening is None else self.opening
        self.lines = [replace(line, sent=None) for line in self.opening]

    def fork(self) -> "ScriptDialogue":
        return ScriptDialogue([replace(line) for line in self.lines], self.opening)

    def seen_by(self, listener: str) -> list[Message]:
        """A role has its own system messages. To each listener the others speak as named users."""
        messages = []
        for line in self.lines:
            hidden = line.audience is not None and listener not in line.audience
            if hidden or (line.speaker == "system" and listener != "assistant") or not line.text:
                continue
            role: Role = (
                "assistant" if line.speaker == listener else "system" if line.speaker == "system" else "user"
            )
            named = role == "user" and line.speaker != "user"
            messages.append(Message(role, f"{line.speaker}: {line.text}" if named else line.text))
        return messages


@dataclass(frozen=True)
class RoleCue:
    """What a script is given when it plays a role in another's group chat."""

    heard: Sequence[Message] = ()
    choices: tuple[str, ...] = ()
    parameters: Mapping[str, Any] = field(default_factory=dict)

    def joined(self, own: list[Message], quoted: bool) -> list[Message]:
        """The chat follows the role's own messages, unless they quote its last line and so come last."""
        start = next((n for n, message in enumerate(own) if message.role != "system"), len(own))
        if quoted and start < len(own):
            return [*own[:start], *self.heard[:-1], *own[start:]]
        return [*own, *self.heard]
