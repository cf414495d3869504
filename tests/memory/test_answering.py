"""Recall as the answer to a question. Stand-ins for the models test the plumbing."""

import threading
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from cogloop.memory import Memory
from cogloop.memory.answering import Inquiry
from cogloop.memory.asking import answering_fact
from cogloop.memory.cues import Concept, Cue, Scope
from cogloop.memory.findings import Appraiser
from cogloop.memory.periods import DayPeriod
from cogloop.models.embeddings import EmbeddingsUnavailable
from cogloop.models.rankers import AnswerSpan
from cogloop.text.terms import content_terms

EVERYTHING = Scope(("message", "fact"))


def ask(memory, question, scope=EVERYTHING, **translations):
    words = content_terms(question)
    concepts = tuple(Concept({word: 1.0, translations.get(word, word): 0.85}) for word in words)
    cue = Cue(question, tuple(words), (), (), False, question, concepts)
    return Inquiry(memory.retrieval, cue, scope, Appraiser()).answer()


class Ranker:
    """Finds relevant what has a word of its own choosing."""

    def __init__(self, word):
        self.word, self.read, self.asked = word, [], {}

    def score(self, question, passage):
        self.read.append(passage)
        self.asked[passage] = question
        if self.word is None:
            raise EmbeddingsUnavailable("The ranker cannot be loaded.")
        return 9.0 if self.word in passage else -11.0


class Reader:
    def read(self, question, passage):
        start = passage.find("nine")
        return AnswerSpan(start, start + 4, 12.0 if start >= 0 else -12.0)


def with_models(memory, **models):
    memory.retrieval.models = replace(memory.retrieval.models, **models)


def test_with_no_model_a_passage_that_has_every_word_or_its_translation_is_an_answer(memory):
    memory.remember("Lunch is at noon. 渡轮 leaves from pier nine. Bring a coat.")
    memory.facts.tell("boat key", "place", "in the shed")
    answer = ask(memory, "ferri pier", ferri="渡轮")
    assert (answer.sure, answer.findings[0].sentence) == (True, "渡轮 leaves from pier nine.")
    assert ask(memory, "boat key").findings[0].passage.kind == "fact"
    closest = ask(memory, "pier toll tariff")
    assert (closest.sure, closest.findings[0].passage.kind) == (False, "message")


def test_the_cross_encoder_decides_and_the_reader_chooses_the_sentence(memory):
    memory.remember("Where does the ferry leave from? Nobody at the ferry office knew.")
    memory.remember("The ferry is blue. Boats go from pier nine.")
    with_models(memory, english_ranker=Ranker("pier"), reader=Reader())
    answer = ask(memory, "where does the ferry leave from")
    assert (answer.sure, [f.sentence for f in answer.findings]) == (True, ["Boats go from pier nine."])
    with_models(memory, english_ranker=Ranker("harbour"), reader=None)
    assert not ask(memory, "where does the ferry leave from").sure


def test_each_pair_goes_to_the_cross_encoder_for_its_language(memory):
    memory.remember("The ferry is blue.")
    memory.remember("ferry 在九号码头")
    english, other = Ranker("blue"), Ranker("码头")
    with_models(memory, english_ranker=english, multilingual_ranker=other)
    ask(memory, "ferry")
    assert (english.read, other.read) == (["The ferry is blue."], ["ferry 在九号码头"])
    ask(memory, "ferry 在哪")
    assert (len(english.read), len(other.read)) == (1, 3)


def test_the_cross_encoder_gets_the_question_in_the_words_of_each_passage(memory):
    memory.remember("The ferry is blue.")
    memory.remember("The boat is red.")
    with_models(memory, english_ranker=(ranker := Ranker("blue")))
    ask(memory, "colour of the Boat?", boat="ferry")
    assert ranker.asked == {
        "The ferry is blue.": "colour of the ferry?",
        "The boat is red.": "colour of the Boat?",
    }


def test_the_reader_settles_a_tie(memory):
    memory.remember("The ferry goes from pier nine.")
    memory.remember("The ferry goes from some pier.")
    with_models(memory, english_ranker=Ranker("pier"), reader=Reader())
    assert "nine" in ask(memory, "where does the ferry go from").findings[0].sentence


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("what is my locker?", "my locker is 12"),
        ("我的柜子是几号？", "我的柜子是15号"),
        ("what is the bank password?", None),
        ("银行卡密码是多少", None),
    ],
)
def test_a_told_fact_that_holds_answers_and_one_on_another_thing_does_not(memory, question, wanted):
    for subject, value in [
        ("my locker", "my locker is 21"),
        ("my locker", "my locker is 12"),
        ("wifi", "the wifi password is otter"),
        ("柜子", "我的柜子是15号"),
        ("会议室", "会议室密码是4471"),
    ]:
        memory.facts.tell(subject, "told", value)
    fact = answering_fact(memory, question, "told")
    assert (fact and fact.value) == wanted


def test_a_cross_encoder_that_cannot_be_loaded_leaves_the_answer_to_the_words(memory, caplog):
    memory.remember("The ferry leaves from pier nine.")
    with_models(memory, english_ranker=Ranker(None))
    assert ask(memory, "ferry pier").sure
    assert caplog.text.count("ranker cannot be loaded") == 1


@pytest.mark.parametrize(
    "filters",
    [
        {"people": (Concept({"Ana": 1.0}, speakers=("Ana",)),)},
        {"period": DayPeriod(date(2020, 1, 1), date(2020, 1, 31))},
        {"thread": "old"},
    ],
)
def test_a_filter_applies_before_the_cut(memory, filters):
    wanted = "Among many other things that came up in a long day, the budget was raised."
    memory.remember(wanted, speaker="Ana", thread="old", at=datetime(2020, 1, 5, tzinfo=UTC))
    memory.import_records(
        {"id": n, "text": f"budget budget {n}", "at": memory.clock.now(), "speaker": "Bo"} for n in range(450)
    )
    assert wanted not in [finding.sentence for finding in ask(memory, "budget").findings]
    assert [f.sentence for f in ask(memory, "budget", replace(EVERYTHING, **filters)).findings] == [wanted]


def test_use_breaks_a_tie(memory):
    for text in ("The gate code is north.", "The gate code is south."):
        memory.remember(text)
        memory.clock.sleep(3600)
    newer, older = ask(memory, "gate code").findings
    assert "south" in newer.sentence
    memory.retrieval.strengthen(older.passage)
    assert "north" in ask(memory, "gate code").findings[0].sentence


def test_the_end_of_a_long_episode_is_found_by_meaning_and_the_episode_is_listed_once(clock, hashing):
    with Memory(clock=clock, embedder=hashing()) as memory:
        memory.remember(
            "We went over the parking once more. " * 60 + "\n\n" + "The dog bit me. " * 20, id="long"
        )
        assert [found.episode.id for found in memory.recall("hound")] == ["long"]
        assert [found.episode.id for found in memory.recall("parking")] == ["long"]
        assert max(map(len, memory.embedder.seen)) < 600


def test_a_home_is_embedded_by_the_model_for_its_language(memory, hashing):
    english, other = hashing("english"), hashing("other")
    with_models(memory, english_embedder=english, multilingual_embedder=other)
    memory.remember("The dog barks.")
    memory.recall("dog")
    assert (len(english.seen) > 0, other.seen) == (True, [])
    memory.remember("狗在院子里叫")
    memory.recall("dog")
    assert {"The dog barks.", "狗在院子里叫"} <= set(other.seen)


def test_a_recall_that_does_not_wait_is_answered_while_another_thread_embeds(clock, hashing):
    with Memory(clock=clock, embedder=hashing()) as memory:
        memory.remember("the dog barks", id="oldest", at=datetime(2020, 1, 1, tzinfo=UTC))
        for number in range(50):
            memory.remember(f"note {number}")
        halfway, go_on = threading.Event(), threading.Event()
        thread = threading.Thread(target=memory.embed, args=(lambda *_: (halfway.set(), go_on.wait()),))
        memory.retrieval.waits = False
        thread.start()
        halfway.wait()
        try:
            assert memory.recall("barks")[0].episode.id == "oldest"
            assert "oldest" not in [found.episode.id for found in memory.recall("hound")]
        finally:
            go_on.set()
            thread.join()
        assert memory.recall("hound")[0].episode.id == "oldest"
