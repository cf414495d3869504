from datetime import UTC, datetime

import pytest

from cogloop import Agent, InputError
from cogloop.language.interpreter import Interpreter
from cogloop.language.surface import Surface
from cogloop.skills.library import Library
from cogloop.text.tokens import language_of


def chat(agent, *turns):
    return [agent.chat(turn) for turn in turns][-1]


def test_a_pronoun_stands_for_the_latest_thing_of_its_kind(desk):
    chat(desk.agent(), *["show the printer ticket"] * 3, "show the laptop ticket", "delete it")
    assert desk.done == ["drop laptop"]


def test_it_does_not_reach_past_the_last_turn(desk):
    assert chat(desk.agent(), "show the laptop ticket", "page Ana", "delete it").status == "declined"
    assert desk.done == ["page Ana Lind"]


def test_a_pronoun_for_one_of_several_is_a_question(desk):
    agent = desk.agent()
    assert chat(agent, "list Ana's tickets", "delete it").status == "asked"
    agent.chat("the badge one")
    assert desk.done == ["drop badge"]


@pytest.mark.parametrize("answer", ["Park", "2", "the second one", "not Moss", "第二个"])
def test_an_answer_picks_an_option(desk, answer):
    chat(desk.agent(), "page Cy", answer)
    assert desk.done == ["page Cy Park"]


def test_cancel_it_drops_the_question_and_nothing_else(desk):
    chat(desk.agent(), "show the laptop ticket", "page Cy", "cancel it")
    assert desk.done == []


def test_a_correction_replaces_one_part_of_the_last_request(desk):
    agent = desk.agent()
    assert chat(agent, "count Ana's tickets", "what about Ben?").value == 1
    assert chat(agent, "count my visits on Friday", "no, Monday").value == 1
    chat(agent, "page Cy Moss", "sorry, the other Cy")
    assert desk.done == ["page Cy Moss", "page Cy Park"]


def test_facts_and_routines_outlast_a_restart(desk, tmp_path):
    chat(
        desk.agent(home=tmp_path),
        "remember my locker is 12",
        "my locker is 31 now",
        "when I say 'sweep', delete Ana's closed tickets",
    )
    assert desk.done == []
    agent = desk.agent(home=tmp_path)
    reply = agent.chat("what is my locker?").reply
    assert "31" in reply
    assert "12" not in reply
    chat(agent, "sweep please", "forget sweep", "sweep")
    assert desk.done == ["drop chair"]


def test_a_routine_that_cannot_be_read_is_not_learned(desk):
    assert desk.agent().chat("whenever I say 'go', delete the chair ticket by pigeon").status == "declined"


def test_an_ambiguous_name_is_an_open_mention_with_its_candidates(desk):
    reading = Interpreter(Library(), [desk.domain()]).read("page Cy", datetime(2026, 5, 13, tzinfo=UTC))
    (mention,) = reading.intents[0].mentions
    assert (mention.value, mention.candidates) == (None, tuple(desk.clerks[2:]))


def test_the_surface_gives_literals_and_hedges():
    intent = Surface("don't refund D-217 or 1,042 to a@b.example saying 'it's 'nested' here'").intent()
    assert [m.value for m in intent.mentions] == ["D-217", 1042, "a@b.example", "it's 'nested' here"]
    assert (intent.mood, intent.hedges) == ("command", ("don't", "or"))


def test_a_foreign_name_does_not_change_the_language():
    assert language_of("send the report to 王磊") == "en"
    assert language_of("把report发给Tom") == "zh"


@pytest.mark.parametrize(
    ("vocabulary", "message"),
    [
        ({"nouns": {}}, "has no 'nouns'"),
        ({"entities": {"Kettle": {}}}, "has no 'Kettle'"),
        ({"entities": {"Ticket": {"fields": {"colour": {}}}}}, "has no field 'colour'"),
        ({"entities": {"Ticket": {"fields": {"state": {"values": {"ajar": "x"}}}}}}, "has no 'ajar'"),
        ({"actions": {"boil": {"verbs": "boil"}}}, "'boil', which no domain has"),
        ({"actions": {"page": {"verbs": "page", "roles": {"pager": {}}}}}, "no parameter 'pager'"),
        ({"actions": {"page": {"like": "page"}}}, "leads back"),
        ({"actions": {"page": {"verbs": "$nothing"}}}, "no word class"),
        ("no-such-file.yaml", "Cannot read"),
    ],
)
def test_a_faulty_vocabulary_is_named(desk, vocabulary, message):
    with pytest.raises(InputError, match=message):
        Agent(domains=[desk.domain(vocabulary)])
