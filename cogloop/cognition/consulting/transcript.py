"""What a model is shown of a conversation. It is worked out from the runs, so it is stored only once."""

import hashlib
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from cogloop.cognition.events import Planned, Surprised
from cogloop.cognition.goals import Pursuit, Round, Step
from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.run import Run
from cogloop.limits import RESULT_CHARACTERS
from cogloop.models.chat import Message, estimate_tokens, followed_by
from cogloop.models.media import MEDIA_TOKENS
from cogloop.skills.notation import brief
from cogloop.skills.setback import Setback
from cogloop.skills.signals import Reply

SHORTEST_RESULT = 200
SHORTEST_ITEM = 700
"""Characters. Items of a long list are cut no further; the last ones are left out instead."""
REF = re.compile(r"\w+#[0-9a-f]{6}")
_UNFINISHED = "This call was not made, or has no result yet."
_UNCERTAIN = "This call gave no result, but may have taken effect. Only the user can tell."


class Transcript:
    """The earlier turns of a conversation, and the turn that pursues one goal."""

    def __init__(self, earlier: Sequence[Run], run: Run, pursuit: Pursuit, referred: Collection[Any]) -> None:
        self._referred = tuple(referred)
        self.things: dict[str, Any] = {}
        """The results that a call can name, by their ref."""
        self.results: list[Any] = []
        self._turns = [self._turn(each) for each in earlier if each.goals and not each.forgotten]
        # A line may hold several requests, and the later ones build on the earlier.
        for other in pursuit.awaits.values():
            self._turns.append(
                [Message("user", other.goal.description), Message("assistant", other.reply or "Done.")]
            )
        self._current = [
            Message("user", pursuit.goal.description, media=run.media),
            *self._work(run, pursuit),
        ]

    def messages(self, tokens: int) -> list[Message]:
        """As much as fits. Earlier turns lose the bulk of their results, then the oldest go whole."""
        kept = _shortened(self._current, tokens)
        tokens -= size_of(kept)
        for turn in reversed(self._turns):
            # One large result must not push out all that was said before it.
            fitted = _shortened(turn, tokens // 2)
            if (tokens := tokens - size_of(fitted)) < 0:
                break
            kept = [*fitted, *kept]
        return _joined(kept)

    def _turn(self, run: Run) -> list[Message]:
        # Media that no model took is left out, or every later turn would be refused for it too.
        was_taken = any(pursuit.rounds for pursuit in run.goals)
        messages = [Message("user", run.request, media=run.media if was_taken else ())]
        for pursuit in run.goals:
            if pursuit.rounds:
                messages += self._work(run, pursuit)
        reply = outcome_of(run).reply
        if messages[-1].role != "assistant" or messages[-1].content != reply:
            messages.append(Message("assistant", reply or "Done."))
        return messages

    def _work(self, run: Run, pursuit: Pursuit) -> Iterator[Message]:
        """The model's messages with their results, and what else has been tried and has failed."""
        rounds, attempt = iter(pursuit.rounds), 0
        for event in run.standing():
            if isinstance(event, Planned) and event.goal == pursuit.number:
                attempt += 1
                if event.message is not None:
                    yield from self._round(next(rounds), run, pursuit)
            elif isinstance(event, Surprised) and event.goal == pursuit.number:
                steps = [s for s in pursuit.root.steps if s.goal is pursuit and s.attempt == attempt]
                yield Message("user", self._failure(steps, event.setback))

    def _round(self, past: Round, run: Run, pursuit: Pursuit) -> Iterator[Message]:
        yield past.message
        for number, call in enumerate(past.message.calls):
            path = f"{pursuit.number}/{past.attempt}.{number}"
            acting = any(step.effect and _is_within(step.path, path) for step in run.calls.values())
            results = past.results or {call.id: run.results.get(path, _UNCERTAIN if acting else _UNFINISHED)}
            text = self._shown(results[call.id], f"{run.id}/{path}")
            for edits in (edits for place, edits in run.edits.items() if _is_within(place, path)):
                text += f"\nThe user changed these arguments before approving: {_json(edits)}"
            for place, asked in run.answered.items():
                if _is_within(place, path) and asked.question.kind in ("open", "choice"):
                    answer = _cut(_json(run.results.get(place)), SHORTEST_ITEM)
                    text += f"\nThe user was asked {_json(asked.question.text)} and answered {answer}"
            yield Message("tool", text, call_id=call.id)

    def _failure(self, steps: Sequence[Step], setback: Setback) -> str:
        """As a user's message, since a server may refuse a call that its model did not make."""
        made = [
            f"{step.skill}({brief(step.arguments, 200)}) gave {_json(self._shown(step.result, step.path))}"
            for step in steps
            if step.ended and step.problem is None
        ]
        failed = f"{setback.skill or 'That'} failed: {_json(setback.reason)}"
        return "\n".join(["[Not from the user. This has been tried already:", *made, f"{failed}]"])

    def _shown(self, result: Any, place: str) -> str:
        if isinstance(result, Setback):
            return f"Error: {result.reason or 'nothing was found'}"
        if isinstance(result, Reply):
            about = [
                self._plain(item, f"{place}.{n}")
                for n, item in enumerate(result.about)
                if isinstance(item, self._referred)
            ]
            parts = {"text": result.text, "sources": result.sources, "about": about}
            text = _json({name: part for name, part in parts.items() if part})
        elif isinstance(result, list):
            text = _listed([_json(self._plain(item, f"{place}.{n}")) for n, item in enumerate(result)])
        elif result is None:
            text = "Done."
        elif type(result) is str and result.strip():  # some servers refuse an empty result, so that is quoted
            text = result
        else:
            text = _json(self._plain(result, place))
        return _cut(text, RESULT_CHARACTERS)

    def _plain(self, value: Any, place: str) -> Any:
        self.results.append(value)
        if not isinstance(value, self._referred):
            return value
        ref = f"{type(value).__name__}#{hashlib.sha256(place.encode()).hexdigest()[:6]}"
        self.things[ref] = value
        return {"ref": ref, "value": value}


def size_of(messages: Sequence[Message]) -> int:
    texts = (f"{m.content}{''.join(c.name + c.arguments for c in m.calls)}{m.extra or ''}" for m in messages)
    return sum(estimate_tokens(text) + 4 for text in texts) + MEDIA_TOKENS * sum(
        len(m.media) for m in messages
    )


def _shortened(messages: list[Message], tokens: int) -> list[Message]:
    """The messages with their results cut, the oldest first, until they fit. Every call keeps a result."""
    kept, excess = [], size_of(messages) - tokens
    for message in messages:
        if excess > 0 and message.role == "tool":
            size = estimate_tokens(message.content)
            room = int(len(message.content) * (1 - excess / max(size, 1)))
            message = replace(message, content=_cut(message.content, max(room, SHORTEST_RESULT)))
            excess -= size - estimate_tokens(message.content)
        kept.append(message)
    return kept


def _listed(items: Sequence[str]) -> str:
    """A JSON list. If it is too long, its items share the room, so that the first does not hide the rest."""
    whole = f"[{', '.join(items)}]"
    if len(whole) <= RESULT_CHARACTERS:
        return whole
    share = max(RESULT_CHARACTERS // len(items) - SHORTEST_RESULT, SHORTEST_ITEM)
    return "\n".join([f"{len(items):,} items:", *(_cut(item, share) for item in items)])


def _is_within(place: str, path: str) -> bool:
    """Whether a place in a plan belongs to the call at `path`: 0/1.2 holds 0/1.2:approval, but not 0/1.23."""
    return place.startswith(path) and not place[len(path) :][:1].isdigit()


def _joined(messages: Sequence[Message]) -> list[Message]:
    """Some chat templates refuse two user's messages in a row."""
    joined: list[Message] = []
    for message in messages:
        if joined and joined[-1].role == message.role == "user":
            message = followed_by(joined.pop(), message)
        joined.append(message)
    return joined


def _cut(text: str, length: int) -> str:
    note = f"\n[Cut short here; the whole has {len(text):,} characters.]"
    return text if len(text) <= length else text[: length - len(note)] + note


def _json(value: Any) -> str:
    try:
        return json.dumps(to_jsonable_python(value, bytes_mode="base64", fallback=repr), ensure_ascii=False)
    except ValueError:  # it holds itself
        return repr(value)
