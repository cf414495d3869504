"""From recalled passages to the one that answers a question, and the probability that it does."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from cogloop.memory import corrections
from cogloop.memory.activation import softmax
from cogloop.memory.cues import Cue, Scope
from cogloop.memory.findings import Answer, Appraiser, Finding
from cogloop.memory.matching import FOUND
from cogloop.memory.passages import Passage
from cogloop.memory.pool import Pool
from cogloop.memory.recall import Recall
from cogloop.models.encoders import attempt
from cogloop.text.splitting import is_english, sentences, size
from cogloop.text.terms import indexed, terms

SHORTLIST = 20
"""How many passages the cross-encoder reads."""
MOST_CHINESE = 2400
"""It reads fewer once they have this many Chinese characters, each of which takes as long as an English word."""
CORRECTIONS = 2
"""How many more it may read, because they may correct the best."""
MOST_SHOWN = 3
LARGEST_MARGIN = 15.0
EVEN_ODDS = 0.5
_QUESTION_WORD = re.compile(r"\b(?:wh(?:at|o|en|ere|ich|y)|how)", re.IGNORECASE)
_ATTRIBUTION = re.compile(r"^(?:From|Subject|Date|发件人|主题)[:：]|(?:wrote|写道)[:：]$")


class Inquiry:
    """One question, put to recall. Each stage is a method, so that its weights can be fitted."""

    def __init__(self, recall: Recall, cue: Cue, scope: Scope, appraiser: Appraiser) -> None:
        self._recall, self._cue, self._scope, self._appraiser = recall, cue, scope, appraiser
        self._spellings = [[(set(terms(s)), sure) for s, sure in c.spellings.items()] for c in cue.concepts]
        self._sentences: dict[int, str] = {}
        """By its id, the sentence of each passage that answers best."""

    def answer(self) -> Answer:
        shortlist = self.read(self.shortlist(self.candidates()))
        return (
            self.verdict(self.ranked(shortlist))
            if shortlist
            else Answer(by_words=not self._recall.models.english_ranker)
        )

    def candidates(self) -> Pool:
        return self._recall.gather(self._cue, self._scope)

    def shortlist(self, candidates: Pool) -> Pool:
        """The best that are admitted, each text once, with what their sentences show."""
        ranked = candidates.best(
            self._recall.weights["shortlist" if candidates.by_meaning else "shortlist_by_words"]
        )
        originals = "\n".join(passage.text for passage in ranked.passages if passage.form != "quoted")
        kept: dict[str, tuple[int, Passage]] = {}
        chinese = corrections_kept = 0
        for place, found in enumerate(ranked.passages):
            is_full = len(kept) >= SHORTLIST or chinese >= MOST_CHINESE
            if is_full and not corrections.may_correct(found, ranked.passages[0], self._appraiser):
                continue
            if not _repeats(found, originals) and (passage := self._appraiser.admit(found)):
                kept.setdefault(passage.in_full, (place, passage))
                chinese += size(passage.in_full) - len(passage.in_full)
                corrections_kept += is_full
            if corrections_kept == CORRECTIONS:
                break
        pool = ranked.at([place for place, _ in kept.values()])
        pool = replace(pool, passages=[passage for _, passage in kept.values()])
        rows = [self._sentence_features(passage) for passage in pool.passages]
        return pool.adding({name: [row[name] for row in rows] for name in next(iter(rows), ())})

    def read(self, shortlist: Pool) -> Pool:
        """With the cross-encoders' scores, if they work. The two have scales of their own."""
        question, texts = self._cue.text, [passage.in_full for passage in shortlist.passages]
        scores = list(map(self._relevance, texts))
        if not scores or None in scores:
            return shortlist
        in_english = np.array(list(map(is_english, texts)))
        english, relevance = in_english & is_english(question), np.array(scores)
        return shortlist.adding(
            {
                "reading.english": english,
                "reading.english_relevance": relevance * english,
                "reading.other_relevance": relevance * ~english,
                "reading.across_languages": in_english != is_english(question),
            }
        )

    def marked(self, shortlist: Pool) -> Pool:
        """With the reader's margins, if the best is in English. What it does not read gets the lowest of them."""
        if not _was_read(shortlist):
            return shortlist
        weights = self._recall.weights
        pool = shortlist.best(weights["answer"])
        scores, english = pool.scores(weights["answer"]), pool.features["reading.english"] > 0
        close = np.flatnonzero(scores[0] - scores[:MOST_SHOWN] <= weights["confidence"]["gap.shown"])
        read = {
            at: self._mark_answer(pool.passages[at]) for at in close.tolist() if english[0] and english[at]
        }
        margins = [read.get(at, min(read.values(), default=0.0)) for at in range(len(pool))]
        return pool.adding({"reader.margin": margins})

    def ranked(self, shortlist: Pool) -> Pool:
        """The best first, with the evidence that it answers the question. That evidence is of the first alone."""
        weights = self._recall.weights[column_for(shortlist, "answer")]
        pool = self.marked(shortlist).best(weights)
        if not _was_read(pool) and (complete := self._complete(pool)):
            pool = pool.at([complete[0], *(place for place in range(len(pool)) if place != complete[0])])
        chances = softmax(pool.scores(weights), 1.0)
        evidence = {
            "answer.base": 1.0,
            "answer.no_question": not self._appraiser.is_worded_as_question,
            "answer.no_thing_named": not any(concept.essential for concept in self._cue.concepts),
            "answer.score": pool.scores(weights)[0],
            "answer.entropy": -chances @ np.log(chances + 1e-12),
            "answer.whether": self._appraiser.asks_whether,
            # A long question has words that no passage has, and says more to the models.
            "answer.question_length": math.log1p(len(self._cue.terms)),
        }
        return pool.adding({name: np.full(len(pool), value) for name, value in evidence.items()})

    def verdict(self, ranked: Pool) -> Answer:
        appraiser, weights = self._appraiser, self._recall.weights[column_for(ranked, "confidence")]
        scores = ranked.scores(self._recall.weights[column_for(ranked, "answer")]).tolist()
        findings = [
            Finding(p, self._sentences[p.id], score) for p, score in zip(ranked.passages, scores, strict=True)
        ]
        # What was written on the days that the question names stands, whatever came later.
        dated = ranked.features["dates.happened"][0]
        current, later = corrections.revised(findings[: 1 if dated else None], appraiser, weights)
        others = [
            finding
            for finding in findings[:MOST_SHOWN]
            if findings[0].score - finding.score <= weights["gap.shown"]
            and finding not in (current, later)
            and not corrections.is_outdated(finding, current, appraiser)
        ]
        confidence = _probability(ranked, weights)
        sure = confidence >= weights["least.confidence"] or self._words_suffice(ranked, confidence)
        lacks = bool(ranked.features["concepts.lacking_in_whole"][0])
        return Answer([current, *others][:MOST_SHOWN], confidence, sure, later, not _was_read(ranked), lacks)

    def _words_suffice(self, ranked: Pool, confidence: float) -> bool:
        """Whether the first passage answers by its words, though its confidence is below the threshold."""
        by_words = self._recall.weights["confidence_by_words"]
        # The models learnt on prose, and make little of a note of a few words.
        has_things = (
            ranked.features["concepts.fact_has_things"] > ranked.features["sentence.needed_value_lacking"]
        )
        is_likely = _probability(ranked, by_words) >= by_words["least.confidence"]
        if ranked.passages[0].kind == "fact" and (has_things[0] or is_likely):
            return True
        return 0 in self._complete(ranked) and (not _was_read(ranked) or confidence >= EVEN_ODDS)

    def _relevance(self, text: str) -> float | None:
        """The log odds for a text, from the cross-encoder for its language and the question's; None without one."""
        ranker = self._recall.models.ranker(english=is_english(self._cue.text) and is_english(text))
        return None if ranker is None else attempt(lambda: ranker.score(self._worded_for(text), text))

    def _worded_for(self, text: str) -> str:
        """The question in the words that a text has for its things. Small models know few synonyms, and no aliases."""
        question, held = self._cue.text, set(indexed(text).split())
        for concept in self._cue.concepts:
            asked = next(iter(concept.spellings))
            found = [
                way for way, sure in concept.spellings.items() if sure >= FOUND and set(terms(way)) <= held
            ]
            place = re.search(rf"(?<![a-z]){re.escape(asked)}(?![a-z])", question, re.IGNORECASE)
            if found and place and asked not in found:
                question = question[: place.start()] + found[0] + question[place.end() :]
        return question

    def _complete(self, pool: Pool) -> list[int]:
        """The passages that have every word of the question. With no model to judge them, they answer it."""
        concepts = self._cue.concepts
        # One verb, as in "please confirm it", stands in many texts and asks for none of them.
        asks = len(concepts) > 1 or self._appraiser.is_worded_as_question or len(self._cue.text.split()) <= 2
        if not asks or all(next(iter(c.spellings)).isdigit() for c in concepts):
            return []
        complete = pool.features["concepts.complete"] > pool.features["sentence.needed_value_lacking"]
        places: list[int] = np.flatnonzero(complete).tolist()
        return places

    def _sentence_features(self, passage: Passage) -> dict[str, float]:
        """Choose the sentence with most of the question's words, and the kind of value that it asks for."""
        heading, asked = set(indexed(passage.heading).split()), self._cue.terms
        rows = []
        for sentence in sentences(passage.text) or [passage.text]:
            own = set(indexed(sentence).split())
            value, asks = self._appraiser.has_value(sentence) or 0.0, sentence.endswith(("?", "？"))
            coverage = self._share(own | heading)
            news = own - heading  # a sentence that only repeats its heading answers nothing
            words = coverage + self._share(news) + len(news.intersection(asked)) / max(len(asked), 1)
            rows.append((words + value * (1 + coverage) / 2 - asks / 2, sentence, coverage, value, asks))
        _, self._sentences[passage.id], coverage, value, asks = max(rows, key=lambda row: row[0])
        anywhere = self._appraiser.has_value(passage.text)
        return {
            "sentence.coverage": coverage,
            "sentence.asks": asks,
            "sentence.has_value": value,
            "sentence.no_value_near": 0.0 if anywhere is None else 1 - anywhere,
            "sentence.needed_value_lacking": self._appraiser.needs_value and not anywhere,
        }

    def _share(self, held: set[str]) -> float:
        """The share of the cue's concepts that some terms spell, in which the essential ones count double."""
        found = [
            max((sure for spelt, sure in ways if spelt <= held), default=0.0) for ways in self._spellings
        ]
        weights = [1 + concept.essential for concept in self._cue.concepts]
        return float(np.dot(found, weights)) / max(sum(weights), 1)

    def _mark_answer(self, passage: Passage) -> float:
        """The reader's margin for a passage. Unless it sees no answer there, it also chooses the sentence."""
        reader, text = self._recall.models.reader, passage.in_full
        question = self._worded_for(text)
        if not (self._appraiser.asks_whether or _QUESTION_WORD.search(question)):
            question = f"what is the {question.removeprefix('the ')}"
        question = f"{question[:1].upper()}{question[1:].rstrip('?.! ')}?"  # as those that it learnt on
        if not (span := reader and attempt(lambda: reader.read(question, text))):
            return 0.0
        end = len(text) - len(passage.text)
        for sentence in (
            sentences(passage.text) if span.start >= end and span.margin > -LARGEST_MARGIN / 3 else ()
        ):
            end = text.find(sentence, end) + len(sentence)
            if span.start < end:
                self._sentences[passage.id] = sentence
                break
        return float(np.clip(span.margin, -LARGEST_MARGIN, LARGEST_MARGIN))


def column_for(shortlist: Pool, stage: str) -> str:
    """The column of weights for a stage after the cross-encoder's, which may not have been there."""
    return stage if _was_read(shortlist) else f"{stage}_by_words"


def _probability(ranked: Pool, weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-ranked.scores(weights)[0]))


def _was_read(pool: Pool) -> bool:
    return "reading.english" in pool.features


def _repeats(passage: Passage, originals: str) -> bool:
    """Whether a quotation is mostly made of sentences that stand in an original too."""
    if passage.form != "quoted":
        return False
    said = [sentence for sentence in sentences(passage.text) if not _ATTRIBUTION.search(sentence)]
    return 2 * sum(len(sentence) for sentence in said if sentence in originals) >= sum(map(len, said))
