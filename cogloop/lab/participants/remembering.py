"""Knowledge for experiments on memory: learn what is shown, and recall what is asked for."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from cogloop.cognition.workflow import Workflow
from cogloop.lab.participants.participant import PERSON, Mind, Participant, ParticipantProfile, Symbol
from cogloop.memory.chunks import Retrieval
from cogloop.memory.parameters import Parameters
from cogloop.skills.skill import Context

ANSWER = "answer"
NO_ANSWER = "?"

Recall = Callable[[Mapping[str, Symbol], Context], Retrieval]


def exactly(cue: Mapping[str, Symbol], context: Context) -> Retrieval:
    return context.retrieve(cue)


def rememberer(
    memory: Parameters,
    rng: np.random.Generator,
    recall: Recall = exactly,
    strengthens: bool = False,
    profile: ParticipantProfile = PERSON,
) -> Participant[Mind]:
    """A trial that shows an `ANSWER` is for learning. In any other the rest is a cue, and the answer is pressed.

    If recalling `strengthens`, it counts as a use of the fact.
    """

    def knowledge(task: Workflow[Mind]) -> None:
        @task.operation(when=lambda state: not state.unseen and ANSWER in state.seen)
        def learn(state: Mind, context: Context) -> None:
            context.learn(state.seen)
            state.over = True

        @task.operation(module="memory", when=lambda state: not state.unseen and state.key is None)
        def retrieve(state: Mind, context: Context) -> None:
            fact = recall(state.seen, context).chunk
            if fact and strengthens:
                context.learn(fact)
            state.key = fact[ANSWER] if fact else NO_ANSWER

    return Participant(Mind, knowledge, memory, rng, profile)


def responding_in(seconds: float, looks: int) -> ParticipantProfile:
    """Someone whose response takes `seconds` besides the retrieval. What the looks and cycles leave is the hands'."""
    before = looks * (PERSON.cycle_seconds + PERSON.look_seconds) + 2 * PERSON.cycle_seconds
    return replace(PERSON, key_seconds=max(0.0, seconds - before))
