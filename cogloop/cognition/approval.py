"""Putting an effect to the policy or the user. An answer holds only for exactly what was shown."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from cogloop.cognition.events import Approved, Asked
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.phrases import phrase
from cogloop.cognition.provenance import is_by_a_model
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.errors import InputError
from cogloop.skills.caller import PendingCall, awaited, call_hook, listed, pending
from cogloop.skills.evaluator import Invoke
from cogloop.skills.signals import Question
from cogloop.skills.skill import Context
from cogloop.skills.typecheck import leaves, same
from cogloop.store import codec
from cogloop.store.clock import SimulatedClock


class PreviewedCall(NamedTuple):
    """An effect with its preview as of `at`. It is `unchanged` if the user has answered for this very effect."""

    call: Invoke
    effect: PendingCall
    at: float
    fingerprint: str
    unchanged: bool = False


def approval_path(call: Invoke) -> str:
    return f"{call.key}:approval"


class Approvals:
    def __init__(self, run: Run, runtime: Runtime) -> None:
        self._run = run
        self._runtime = runtime
        self._allowed: dict[str, PreviewedCall] = {}
        """The later effects of a request that the policy approved before the first, by their keys."""

    def edited(self, call: Invoke) -> Invoke:
        """The call with the arguments that its approver changed."""
        edits = self._run.edits.get(approval_path(call))
        return replace(call, arguments={**call.arguments, **edits}) if edits else call

    def show(self, call: Invoke, context: Context, path: str) -> PreviewedCall:
        """The effect as it is now. Raises whatever the skill's preview does."""
        if path in self._run.results:
            asked = self._run.answered[path]
            then = replace(call, arguments={**call.arguments, **(asked.arguments or {})})
            again = self._preview(then, context, asked.at if asked.shown_at is None else asked.shown_at)
            if self._is_as_asked(again, asked, context):
                return again._replace(unchanged=True)
        return self._preview(self.edited(call), context, self._run.clock.time())

    def still_shown(self, call: Invoke, context: Context, path: str) -> bool:
        """False if the user answered the question at `path`, and the effect has changed since."""
        if path not in self._run.results:
            return True
        with suppress(Exception):
            return self.show(call, context, path).unchanged
        return False

    def decide(
        self, shown: PreviewedCall, context: Context, pursuit: Pursuit, later: Sequence[PreviewedCall] = ()
    ) -> bool | None:
        """Whether the effect is approved. None if the user has been asked, or it must be shown again.

        The `later` effects of the same request are approved or refused together with it.
        """
        run, path, effects = self._run, approval_path(shown.call), [shown, *later]
        if path in run.results:
            if all(each.unchanged for each in effects) or not run.results[path]:
                return bool(run.results[path])
            return self._ask(effects, pursuit, phrase(run.language, "changed"))
        earlier = self._allowed.pop(shown.call.key, None)
        if earlier and self._stands(earlier._replace(call=shown.call), context):
            run.record(Approved(pursuit.number, shown.effect.skill, shown.effect.preview, True))
            return True
        verdicts: list[bool | None] = []
        for each in effects:
            verdicts.append(self._verdict(each))
            if verdicts[-1] is False:
                run.record(Approved(pursuit.number, each.effect.skill, each.effect.preview, False))
                return False
        doubt = next(filter(None, (self._doubt(each.call, context, pursuit) for each in effects)), None)
        if None in verdicts or doubt:
            return self._ask(effects, pursuit, doubt)
        if not self._stands(shown, context):  # a policy may take its time, or ask somebody
            return None
        self._allowed |= {each.call.key: each for each in later}
        run.record(Approved(pursuit.number, shown.effect.skill, shown.effect.preview, True))
        return True

    def _verdict(self, shown: PreviewedCall) -> bool | None:
        policy = self._runtime.approve
        verdict = awaited(policy(shown.effect), self._run.loop) if policy else None
        if verdict not in (True, False, None):
            raise InputError(f"An approval policy returns True, False or None, not {verdict!r}.")
        return None if verdict is None else bool(verdict)

    def ask_whether_it_happened(
        self, call: Invoke, context: Context, pursuit: Pursuit, path: str, error: str | None
    ) -> None:
        run = self._run
        try:
            shown = self._preview(call, context, run.clock.time())
        except Exception:  # the question must be put even so
            effect = PendingCall(call.skill.name, call.arguments, listed(call))
            shown = PreviewedCall(call, effect, run.clock.time(), _fingerprint(call))
        key = "uncertain" if error is None else "raised again" if run.calls[call.key].repeated else "raised"
        text = phrase(run.language, key, preview=shown.effect.preview, error=error)
        self._record(shown, pursuit, path, Question(text, "uncertain"))

    def _doubt(self, call: Invoke, context: Context, pursuit: Pursuit) -> str | None:
        """Why the user must see an effect, whatever the policy says: that approves acts, not readings."""
        run, intent = self._run, pursuit.root.goal.intent
        if intent and intent.doubts:
            return phrase(run.language, "maybe no order", words=" … ".join(intent.doubts))
        if not is_by_a_model(call, pursuit):
            return None
        declared = call.skill.targets and call_hook(call.skill.targets, call, context, self._run.loop)
        if values := self._runtime.provenance.from_content(call, run, declared):
            return phrase(run.language, "from content", values=", ".join(values))
        made = (step.arguments for step in run.effects if step.skill == call.skill.name)
        if not call.skill.idempotent and any(same(arguments, call.arguments) for arguments in made):
            return phrase(run.language, "repeated")
        earlier = self._runtime.conversations.before(run)
        for turn in earlier:
            # Just after an uncertain effect, any other may be a second route to the same goal.
            for step in (step for step in turn.calls.values() if step.effect):
                if turn is earlier[-1] or (
                    step.skill == call.skill.name and same(step.arguments, call.arguments)
                ):
                    return phrase(run.language, "unsettled", skill=step.skill, run=turn.id)
        return phrase(run.language, "guess") if pursuit.root.rung == "guess" else None

    def _ask(self, effects: Sequence[PreviewedCall], pursuit: Pursuit, doubt: str | None) -> bool | None:
        language, forecast, (shown, *later) = self._run.language, pursuit.root.forecast, effects
        previews = "\n\n".join(f"{n}. {each.effect.preview}" for n, each in enumerate(effects, 1))
        several = phrase(language, "several", count=len(effects), previews=previews)
        preview = several if later else shown.effect.preview
        if forecast and forecast.partial and not any(step.effect for step in pursuit.root.steps):
            preview += "\n" + phrase(language, "more to come")
        text = phrase(language, "approval", preview=preview)
        question = Question(f"{doubt}\n{text}" if doubt else text, "approval")
        self._record(shown, pursuit, approval_path(shown.call), question, doubt, later)
        return None

    def _record(
        self,
        shown: PreviewedCall,
        pursuit: Pursuit,
        path: str,
        question: Question,
        doubt: str | None = None,
        later: Sequence[PreviewedCall] = (),
    ) -> None:
        effect, edits = shown.effect, self._run.edits.get(approval_path(shown.call))
        what = (effect.skill, effect.preview, shown.at, shown.fingerprint, edits)
        others = tuple(
            (approval_path(each.call), each.fingerprint, each.effect.preview, each.at) for each in later
        )
        self._run.record(Asked(pursuit.number, path, question, *what, doubt, others))

    def _preview(self, call: Invoke, context: Context, at: float) -> PreviewedCall:
        """The preview's clock stands still, so that one which tells the time can be made again."""
        zone = context.clock.zone
        clock = SimulatedClock(datetime.fromtimestamp(at, zone), zone)
        return PreviewedCall(
            call, pending(call, replace(context, clock=clock), self._run.loop), at, _fingerprint(call)
        )

    def _stands(self, shown: PreviewedCall, context: Context) -> bool:
        with suppress(Exception):
            now = self._preview(shown.call, context, shown.at)
            return self._is_same(now, shown.fingerprint, shown.effect.preview, context)
        return False

    def _is_as_asked(self, now: PreviewedCall, asked: Asked, context: Context) -> bool:
        if asked.fingerprint is None:  # in format 1, the text of the question is all that was kept
            kind = asked.question.kind
            return asked.question.text == phrase(self._run.language, kind, preview=now.effect.preview)
        return self._is_same(now, asked.fingerprint, asked.preview, context)

    def _is_same(self, now: PreviewedCall, fingerprint: str, preview: str | None, context: Context) -> bool:
        if now.fingerprint != fingerprint:
            return False
        if now.call.skill.preview is None or now.effect.preview == preview:
            return True
        # A preview that is never twice the same says nothing about a change.
        return now.effect.preview != self._preview(now.call, context, now.at).effect.preview


def _fingerprint(call: Invoke) -> str:
    """Of the values that the skill would get, defaults included, and of the bytes of the files among them."""
    arguments = {**call.skill.defaults, **call.arguments}
    files = [_digest(value) for _, value in leaves(arguments) if isinstance(value, Path)]
    try:
        return codec.fingerprint([call.skill.name, sorted(arguments.items()), sorted(files)])
    except RecursionError:  # a value that holds itself is never stored, so it is asked about anew in any case
        return ""


def _digest(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""
