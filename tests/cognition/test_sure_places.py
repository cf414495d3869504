"""With no model, plain requests run, and a request whose words or values have no sure place does not."""

from datetime import date, datetime, time
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from cogloop import Agent, InputError, ScriptedModel, SimulatedClock, skill

made = []


class Patient(BaseModel):
    name: str
    ward: int = 4
    doctor: str = "Okoro"


def noted(*arguments):
    made.append(arguments)
    return "ok"


@skill(examples=["查询潮汐"])
def get_tides(port: str, unit: Literal["metres", "feet"] = "metres") -> str:
    """The tide table for a port."""
    return noted("tides", port, unit)


@skill(examples=["查病人"])
def find_patient(name: str) -> Patient:
    """Look up a patient."""
    return Patient(name=name)


@skill(effect=True, examples=["出院"])
def discharge(patient: Patient) -> str:
    """Send a patient home."""
    return noted("discharge", patient.name)


@skill
def search_recipes(query: str, limit: int = 10) -> str:
    """Search the cookbook."""
    return noted("search", query, limit)


@skill
def find_trains(origin: str, destination: str, day: date | None = None) -> str:
    """List the trains between two stations."""
    return noted("trains", origin, destination, day)


@skill
def track_parcel(parcel_id: str) -> str:
    """Say where a parcel is."""
    return noted("track", parcel_id)


@skill(effect=True)
def reserve_court(day: date, at: time, players: int = 2, floodlights: bool = False) -> str:
    """Book a tennis court."""
    return noted("court", day, at, players, floodlights)


@skill(effect=True)
def text(recipient: str, message: str) -> str:
    """Send a text message."""
    return noted("text", recipient, message)


@skill(effect=True)
def subscribe(email: str) -> str:
    """Add an address to the newsletter."""
    return noted("subscribe", email)


@skill
def translate(text: str, language: str) -> str:
    return noted("translate", text, language)


@skill
def multiply(a: float, b: float) -> str:
    return noted("multiply", a, b)


@skill
def subtract(a: float, b: float) -> str:
    return noted("subtract", a, b)


@skill
def loan_cost(yearly_rate: float, yearly_fee: float) -> str:
    return noted("loan", yearly_rate, yearly_fee)


@skill(effect=True)
def add_item(item: str, quantity: int = 1) -> str:
    """Put something on the shopping list."""
    return noted("add", item, quantity)


@skill(effect=True)
def archive_file(path: Path) -> str:
    return noted("archive", path)


@skill(effect=True)
def donate(cents: int) -> str:
    return noted("donate", cents)


@skill(effect=True)
def start_timer(seconds: int) -> str:
    """Start a timer of some seconds or minutes."""
    return noted("timer", seconds)


@skill
def exchange_rate(currency: Annotated[str, Field(description="A code such as 'NOK' or 'BRL'.")]) -> str:
    return noted("rate", currency)


@skill
def list_birds(habitat: str = "", season: str = "", with_songs: bool = False) -> str:
    """List the birds of a marsh, wood or shore, and their songs."""
    return noted("birds", habitat, season, with_songs)


@pytest.fixture
def agent():
    made.clear()
    skills = [value for value in globals().values() if isinstance(value, type(get_tides))]
    return Agent(skills, approve=lambda call: True, clock=SimulatedClock(datetime(2026, 3, 10, 9)))


@pytest.mark.parametrize(
    ("request_", "call"),
    [
        ("tides for Bergen", ("tides", "Bergen", "metres")),
        ("get the tides for bergen", ("tides", "bergen", "metres")),
        ("What are the tides in le havre?", ("tides", "le havre", "metres")),
        ("show me the tide table for Rio de Janeiro in feet", ("tides", "Rio de Janeiro", "feet")),
        ("tides at Port Said, please", ("tides", "Port Said", "metres")),
        ("what are Bergen's tides?", ("tides", "Bergen", "metres")),
        ("查询青岛的潮汐", ("tides", "青岛", "metres")),
        ("帮我查一下多伦多的潮汐", ("tides", "多伦多", "metres")),
        ("潮州潮汐怎么样？", ("tides", "潮州", "metres")),
        ("discharge Mara Lind", ("discharge", "Mara Lind")),
        ("please discharge patient mara lind", ("discharge", "mara lind")),
        ("discharge the patient named O'Neill", ("discharge", "O'Neill")),
        ("discharge Jean-Luc", ("discharge", "Jean-Luc")),
        ("给王芳出院", ("discharge", "王芳")),
        ("search recipes for lentil soup", ("search", "lentil soup", 10)),
        ("search the cookbook for what to do with old bread", ("search", "what to do with old bread", 10)),
        ('search recipes for "fish and chips", limit 3', ("search", "fish and chips", 3)),
        ("find trains from Leeds to New Street", ("trains", "Leeds", "New Street", None)),
        ("trains to york from leeds tomorrow", ("trains", "leeds", "york", date(2026, 3, 11))),
        ("track parcel ZX-4410", ("track", "ZX-4410")),
        ("where is parcel 00731?", ("track", "00731")),
        ("reserve a court on Friday at 6pm", ("court", date(2026, 3, 13), time(18), 2, False)),
        (
            "book a tennis court for 4 players at 19:30 on 2026-04-02 with floodlights",
            ("court", date(2026, 4, 2), time(19, 30), 4, True),
        ),
        ("text Noor that the gate is open", ("text", "Noor", "the gate is open")),
        ("text noor: see you at 5", ("text", "noor", "see you at 5")),
        ('text "on my way" to Noor', ("text", "Noor", "on my way")),
        ("subscribe kim@example.org", ("subscribe", "kim@example.org")),
        ("translate good evening to Welsh", ("translate", "good evening", "Welsh")),
        ("multiply 6 by 7", ("multiply", 6, 7)),
        ("multiply -2.5 and 4", ("multiply", -2.5, 4)),
        ("loan cost with a yearly fee of 30 and a yearly rate of 4.5", ("loan", 4.5, 30)),
        ("add oat milk to the shopping list", ("add", "oat milk", 1)),
        ("add a lemon", ("add", "lemon", 1)),
        ("archive file notes/2025.txt", ("archive", Path("notes/2025.txt"))),
        ("donate 500 cents", ("donate", 500)),
        ("donate 2 thousand cents", ("donate", 2000)),
        ("start a timer for ninety seconds", ("timer", 90)),
        ("what is the exchange rate for SEK?", ("rate", "SEK")),
        ("list birds", ("birds", "", "", False)),
        ("list birds with habitat heath", ("birds", "heath", "", False)),
    ],
)
def test_a_plain_request_runs(agent, request_, call):
    outcome = agent.run(request_)
    assert made == [call], outcome.reply


def test_a_field_is_read_from_the_thing_that_a_name_finds(agent):
    assert agent.run("who is the doctor of patient mara lind?").value == "Okoro"
    assert agent.run("what are the ward and doctor of patient Mara?").value == Patient(name="Mara")


@pytest.mark.parametrize(
    "request_",
    [
        "tides tomorrow",
        "tides for Friday",
        "tides in my town",
        "what are the highest tides?",
        "how do I predict the tides?",
        "get tides explained",
        "tides for Bergen and Oslo",
        "tides for Bergen hourly",
        "tides near Bergen",
        "删除潮汐",
        "查询青岛和大连的潮汐",
        "查询明天的潮汐",
        "discharge a patient",
        "discharge the oldest patient",
        "discharge him",
        "discharge Mara gently",
        "search recipes for soup and then text Noor",
        "search for soup with 3 beans",
        "find trains Leeds York",
        "find trains from Leeds to York at 5pm on Friday",
        "track parcel history",
        "track parcel kim@example.org",
        "how do I lose a parcel?",
        "text Noor hello there",
        "text Noor that picture",
        "subscribe Kim",
        "subtract 3 from 10",
        "multiply 6 by 7 by 8",
        "multiply 6 by 7%",
        "loan cost for 30 and 4.5",
        "donate $5",
        "start a timer for 5 minutes",
        "what is the exchange rate for Swedish crowns?",
        "what is the exchange rate for kronor?",
        "list birds of the marsh",
        "list birds in Wales",
        "list these birds",
    ],
)
def test_a_doubtful_request_calls_nothing(agent, request_):
    outcome = agent.run(request_)
    assert made == []
    assert outcome.status in ("declined", "asked") or outcome.skills == ["builtin.calculate"]


@pytest.mark.parametrize(
    ("first", "doubtful"),
    [
        ("tides for bergen", "tides for feet"),
        ("tides for Bergen", "tides for a change"),
        ("what is the exchange rate for SEK?", "what is the exchange rate for Kronor?"),
        ("discharge mara", "discharge a patient"),
        ("track parcel id abc", "track parcel id later"),
    ],
)
def test_a_habit_puts_no_doubtful_word_in_its_blank(agent, first, doubtful):
    agent.run(first)
    made.clear()
    agent.run(doubtful)
    assert made == []


@pytest.mark.parametrize(
    ("first", "solution", "doubtful"),
    [
        ("plot Leeds York", 'find_trains("Leeds", "York")', "plot Milton Keynes"),
        ("what flies in Kent", 'list_birds(habitat="Kent")', "what flies in Lent"),
        ("ebb and flow at Bergen", 'get_tides("Bergen")', "ebb and flow at Just Sands"),
    ],
)
def test_what_a_model_solved_is_not_repeated_on_a_guess(first, solution, doubtful):
    made.clear()
    model = ScriptedModel(solution, otherwise="cannot()")
    agent = Agent([find_trains, list_birds, get_tides], models=[model])
    assert agent.run(first).status == "done"
    assert agent.run(doubtful).model_calls and len(made) == 1


def test_a_value_goes_to_the_skill_that_turns_it_into_what_is_needed():
    def find_member(email: str) -> str:
        """Find a member's id."""
        return "M7"

    def list_loans(member_id: str) -> list[str]:
        return [f"a book of {member_id}"]

    agent = Agent([find_member, list_loans])
    assert agent.run("list loans for kim@example.org").value == ["a book of M7"]
    assert agent.run("list loans for M9").value == ["a book of M9"]


@pytest.mark.parametrize(
    ("request_", "reply", "call"),
    [
        ("track my parcel", "ZX-4410", ("track", "ZX-4410")),
        ("track my parcel", "oh yes, the parcel number is ZX-4410, thanks", ("track", "ZX-4410")),
        ("track my parcel", "单号是00731", ("track", "00731")),
        ("get the tides", "le havre", ("tides", "le havre", "metres")),
        ("get the tides", "Sure, it's Rio de Janeiro.", ("tides", "Rio de Janeiro", "metres")),
        ("get the tides", "for Bergen please", ("tides", "Bergen", "metres")),
        ("get the tides", '"no man\'s land"', ("tides", "no man's land", "metres")),
        ("查询潮汐", "是青岛", ("tides", "青岛", "metres")),
        ("donate", "make it two hundred", ("donate", 200)),
        ("donate", "0", ("donate", 0)),
        ("donate", "1,500 cents", ("donate", 1500)),
        ("subscribe", "use kim@example.org", ("subscribe", "kim@example.org")),
        ("reserve a court at 6pm", "on Friday, please", ("court", date(2026, 3, 13), time(18), 2, False)),
        ("text Noor", "I can't come, sorry", ("text", "Noor", "I can't come, sorry")),
        ("archive a file", "/old notes/a.txt", ("archive", Path("/old notes/a.txt"))),
        ("archive a file", "it is notes/2025.txt", ("archive", Path("notes/2025.txt"))),
    ],
)
def test_a_reply_is_read_as_a_value_of_the_parameter(agent, request_, reply, call):
    assert agent.chat(request_).status == "asked"
    agent.chat(reply)
    assert made == [call]


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("track my parcel", "I threw the receipt away"),
        ("track my parcel", "no idea"),
        ("track my parcel", "not ZX-4410"),
        ("track my parcel", "ZX-4410 or ZX-4411"),
        ("track my parcel", "cancel ZX-4410"),
        ("get the tides", "I don't know"),
        ("get the tides", "which ports are there?"),
        ("get the tides", "forget it, wrong window"),
        ("get the tides", "yes"),
        ("get the tides", "thanks"),
        ("get the tides", "tomorrow"),
        ("archive a file", "the old one"),
        ("查询潮汐", "我不知道"),
        ("donate", "a lot"),
        ("donate", "2.5"),
        ("donate", "5 pounds"),
        ("subscribe", "my work address"),
        ("text Noor", "never mind"),
    ],
)
def test_a_reply_that_is_no_such_value_is_not_used(agent, request_, reply):
    assert agent.chat(request_).status == "asked"
    agent.chat(reply)
    assert made == []


@pytest.mark.parametrize("request_", ["get the tides", "track my parcel", "text Noor"])
def test_a_new_request_in_place_of_a_reply_is_carried_out(agent, request_):
    assert agent.chat(request_).status == "asked"
    agent.chat("list birds")
    assert made == [("birds", "", "", False)]


def test_resume_reads_a_reply_in_the_same_way_and_keeps_the_question_open(agent):
    run = agent.run("track my parcel").run
    with pytest.raises(InputError, match="does not answer"):
        agent.resume(run, "I lost it")
    agent.resume(run, "it's ZX-4410")
    assert made == [("track", "ZX-4410")]
