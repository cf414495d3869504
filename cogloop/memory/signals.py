"""The evidence that a passage is the one needed, as features named `signal.feature`. A score is their weighted sum."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Mask, Places
from cogloop.memory.matching import FOUND, Matches
from cogloop.memory.passages import Passage

Features = dict[str, Floats]

REACH = 4
"""How many turns or passages to either side count as near."""
FORMS = ("row", "quoted", "aside")
KINDS = ("fact", "event", "person", "bulk")

_QUESTION = re.compile(r"[?？]")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b|我", re.IGNORECASE)
_PROPER_NOUN = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")


def features(m: Matches, pool: Places, passages: Sequence[Passage], earlier: Sequence[str]) -> Features:
    """`earlier` holds the text before each of the passages in its thread."""
    c, cue = m.catalogue, m.cue
    whole = m.terms.share(m.in_whole(m.terms.anywhere, pool))
    found = {
        "text.bm25": m.text[pool],
        "text.coverage": m.terms.coverage(pool),
        "text.whole": whole,
        "text.complete": whole > 0.999,
        "text.characters": m.characters[pool],
        "text.first_mention": m.first_mention[pool],
        **_concepts(m, pool),
        "meaning.cosine": np.sqrt(m.meaning[pool]),
        **_neighbours(m, pool, _having(_QUESTION, earlier)),
        "people.speaker": m.speaker[pool],
        "people.first_named": c.having("speaker", cue.speakers[:1])[pool],
        "people.here": m.people.anywhere[:, pool].sum(axis=0),
        "people.absent": (m.in_whole(m.people.anywhere, pool) == 0).any(axis=0),
        "dates.happened": m.happened[pool],
        "dates.spoken_of": m.spoken_of[pool],
        "dates.soon_after": m.soon_after[pool],
        "dates.answers_when": (c.first_day[pool] > 0) * cue.asks_when,
        **_form(m, pool, passages),
    }
    return {name: np.asarray(values, np.float64) for name, values in found.items()}


def _concepts(m: Matches, pool: Places) -> dict[str, ArrayLike]:
    """The things that a question names, in any of their spellings."""
    c, concepts = m.catalogue, m.concepts
    here, whole = concepts.anywhere[:, pool], m.in_whole(concepts.anywhere, pool)
    essential = np.array([concept.essential for concept in m.cue.concepts], np.bool_)
    names = np.array([concept.is_name for concept in m.cue.concepts], np.bool_)
    things = (here[essential] >= FOUND).all(axis=0) & m.people.anywhere[:, pool].all(axis=0)
    complete = things & (here >= FOUND).all(axis=0)
    return {
        "concepts.coverage": concepts.share(here),
        "concepts.whole": concepts.share(whole),
        "concepts.nearby": concepts.coverage(pool, c.before[pool], c.after[pool]),
        "concepts.found": np.log1p(here.sum(axis=0)),
        "concepts.complete": complete & (len(here) > 0),
        "concepts.lacking": np.sqrt((here[essential] < FOUND).sum(axis=0)),
        "concepts.lacking_in_whole": np.sqrt((whole[essential] < FOUND).sum(axis=0)),
        "concepts.name_lacking": (whole[names] < FOUND).any(axis=0),
        # People seldom ask with the verbs that they told a fact with.
        "concepts.fact_has_things": c.having("kind", ["fact"])[pool] * things * here.any(axis=0),
    }


def _neighbours(m: Matches, pool: Places, answers: Mask) -> dict[str, ArrayLike]:
    """A reply seldom repeats the words of what it replies to, so a match spreads along its thread."""
    c, earlier, later = m.catalogue, [pool], [pool]
    for _ in range(REACH):
        earlier.append(c.before[earlier[-1]])
        later.append(c.after[later[-1]])
    found: dict[str, ArrayLike] = {
        "neighbours.exchange": m.terms.coverage(*earlier[:2]),
        "neighbours.passage": m.terms.coverage(*earlier, *later),
        "neighbours.meaning_after": m.meaning[later[1]],
    }
    for name, match in (("text", m.text), ("meaning", m.meaning)):
        best, matched = np.zeros(c.sitting.max() + 1), np.flatnonzero(match)
        np.maximum.at(best, c.sitting[matched], match[matched])
        found[f"neighbours.{name}_asked"] = match[earlier[1]] * answers
        found[f"neighbours.{name}_two_before"] = match[earlier[2]]
        found[f"neighbours.{name}_sitting"] = best[c.sitting[pool]]
    return found


def _form(m: Matches, pool: Places, passages: Sequence[Passage]) -> dict[str, ArrayLike]:
    """Whatever the cue, news is needed more often than small talk, and a mail's own words more than its quotations."""
    c, texts = m.catalogue, [passage.text for passage in passages]
    sitting = np.append(c.sitting, -1)
    speakers = set(c.speakers(m.material))
    return {
        "form.length": np.log(np.clip(m.lengths[pool], 0.2, 2.0)),
        "form.dated": c.first_day[pool] > 0,
        "form.asks": _having(_QUESTION, texts),
        "form.first_person": _having(_FIRST_PERSON, texts),
        "form.names": [not speakers.issuperset(_PROPER_NOUN.findall(text)) for text in texts],
        "form.opens": (sitting[c.before[c.before[pool]]] != sitting[pool])
        & (sitting[c.after[pool]] == sitting[pool]),
        **{f"form.{form}": [passage.form == form for passage in passages] for form in FORMS},
        **{f"form.{kind}": [passage.kind == kind for passage in passages] for kind in KINDS},
    }


def _having(pattern: re.Pattern[str], texts: Sequence[str]) -> Mask:
    return np.array([pattern.search(text) is not None for text in texts])
