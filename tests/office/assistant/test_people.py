import pytest

from cogloop.skills.signals import Declined, Unclear

MEANINGS = {
    "nadia": ["Nadia Farouk"],
    "nadias": ["Nadia Farouk"],
    "Nadai Farouk": ["Nadia Farouk"],
    "Mr Hayes": ["Colm Hayes"],
    "sam": ["Samuel Berg", "Samuel Ito"],
    "sam from finance": ["Samuel Ito"],
    "whoever runs sales": ["Colm Hayes"],
    "the paper supplier": ["Yves Laurent"],
    "my boss": ["Nadia Farouk"],
    "my old boss": ["Colm Hayes"],
    "我老板": ["Nadia Farouk"],
    "our purchasing manager": ["孙晓梅"],
    "负责采购的同事": ["孙晓梅"],
    "财务": ["Samuel Ito"],
    "小孙": ["孙晓梅", "孙涛"],
    "孙经理": ["孙晓梅"],
    "晓梅": ["孙晓梅"],
    "sun tao": ["孙涛"],
}
NOBODY = [
    "Beatrix",
    "Nadia Smith",
    "Colm's manager",
    "sam from legal",
    "钱经理",
    "the plumber",
    "everyone",
    "the team",
]


def test_a_phrase_finds_exactly_those_it_can_mean(studio):
    assert {phrase: studio.who(phrase) for phrase in MEANINGS} == {k: sorted(v) for k, v in MEANINGS.items()}


def test_a_near_miss_finds_nobody(studio):
    assert [phrase for phrase in NOBODY if studio.who(phrase)] == []


@pytest.mark.parametrize("note", ["我的直属上级。", "Rhea's manager, was in sales before."])
def test_the_manager_follows_the_address_book(studio, note):
    studio.card("nadia", "Nadia Farouk", "nadia@inkwell.example", "NOTE:Was my manager until April.")
    studio.card("sun", "孙晓梅", "sxm@inkwell.example", f"NOTE:{note}")
    assert studio.who("my manager") == ["孙晓梅"]


@pytest.mark.parametrize(
    "statement",
    [
        "I report to Colm now, not Nadia",
        "Colm Hayes is my new boss",
        "从今天起我向Colm汇报",
        "我的老板换成Colm了",
    ],
)
def test_what_the_user_says_outranks_the_address_book(studio, statement):
    studio.tell(statement)
    assert studio.who("my boss") == ["Colm Hayes"]


def test_a_statement_that_only_mentions_the_boss_appoints_nobody(studio):
    studio.tell("my boss likes Colm")
    studio.tell("my boss and Yves are at the fair")
    assert studio.who("my boss") == ["Nadia Farouk"]


def test_a_pronoun_is_not_taken_for_a_name_in_pinyin(studio):
    studio.card("he", "何琳", "hl@inkwell.example")
    assert (studio.who("he's"), studio.who("He Lin")) == ([], ["何琳"])


def test_a_stranger_cannot_take_a_contacts_name(studio):
    studio.mail("Nadia Farouk <nadia@lookalike.example>", 13, "Hello", "Use this address.")
    assert [person.email for person in studio.office.people.find("Nadia Farouk")] == ["nadia@inkwell.example"]


def test_namesakes_give_a_question_and_a_missing_field_a_refusal(studio):
    assert "555 0101" in studio.ask("whats colms number")
    with pytest.raises(Unclear, match=r"Berg.*Ito|Ito.*Berg") as unclear:
        studio.ask("phone number for samuel")
    assert [p.name for p in studio.office.narrow("the finance one", unclear.value.question.options)] == [
        "Samuel Ito"
    ]
    with pytest.raises(Declined, match="no birthday"):
        studio.ask("when is colm's birthday")


def test_a_sender_whose_address_bears_out_their_name_is_found_by_the_first(studio):
    studio.mail('"Van Loon, Petra" <petra.van@dock.example>', 5, "Crates", "They are here.")
    studio.mail("Ines M Price <m.price@dock.example>", 6, "Pallets", "They are late.")
    studio.mail("Sales Oslo <sales.oslo@dock.example>", 6, "Offer", "Buy now.")
    assert studio.who("Petra") == studio.who("Petra Van Loon") == ["Petra Van Loon"]
    assert studio.who("Ines") == ["Ines M Price"]
    assert studio.who("Oslo") == []
