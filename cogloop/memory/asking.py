"""A question put to recall about stored facts, by an agent that has no domain to read it first."""

from dataclasses import replace

from cogloop.limits import QUERY_TERMS
from cogloop.memory.answering import Inquiry
from cogloop.memory.cues import Concept, Scope, read_cue
from cogloop.memory.findings import Appraiser
from cogloop.memory.long_term import Memory
from cogloop.memory.passages import Passage
from cogloop.memory.semantic import Fact
from cogloop.text.splitting import is_english
from cogloop.text.terms import stop_words, words


class _HeldFacts(Appraiser):
    """Admits the facts of one relation that hold now."""

    def __init__(self, memory: Memory, relation: str) -> None:
        self._facts, self._relation = memory.facts, relation

    def admit(self, passage: Passage) -> Passage | None:
        fact = self._facts.holding(passage.owner)
        return replace(passage, heading="") if fact and fact.relation == self._relation else None


def answering_fact(memory: Memory, question: str, relation: str) -> Fact | None:
    """The fact of this relation that answers, if recall is sure of one."""
    # Most requests that nothing else could take come here, and they are no reason to load a model.
    if not any(fact.relation == relation for fact in memory.facts.search(question)):
        return None
    cue = read_cue(question, memory.clock.now().date(), (), memory.entities)
    empty = stop_words()
    # With no word list to cut Chinese by, each character counts as a thing that is asked about.
    loose = {
        character for word in words(question) if word in empty and not is_english(word) for character in word
    }
    parts = (part for word in words(question) for part in ([word] if is_english(word) else word))
    named = dict.fromkeys(part for part in parts if part not in empty and part not in loose)
    cue = replace(cue, concepts=tuple(Concept({part: 1.0}) for part in named)[:QUERY_TERMS])
    answer = Inquiry(memory.retrieval, cue, Scope(["fact"]), _HeldFacts(memory, relation)).answer()
    return memory.facts.holding(answer.findings[0].passage.owner) if answer.sure else None
