"""A model with native tools leads a goal. The models are scripted, so this tests the plumbing."""

import asyncio
import json
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from cogloop import Agent, Declined, InputError, Limits, ScriptedModel, ToolCall, Unclear, skill
from cogloop.cognition import output
from cogloop.models.chat import Completion, ModelUnavailable, PromptTooLong, ToolsRefused

done = []
VAGUE = "Those pots cracked again, so what now?"


class Glaze(Enum):
    MATT = "matt"
    GLOSS = "gloss"


class Shelf(BaseModel):
    row: int = Field(ge=1, description="From the top")
    glaze: Glaze


class Verdict(BaseModel):
    fault: str
    serious: bool


@skill
def temperature(kiln: str) -> int:
    """Read a kiln's temperature."""
    if kiln == "K0":
        raise Declined("There is no kiln K0.")
    return 900 + len(done)


@skill(effect=True)
def fire(shelves: list[Shelf], hours: Annotated[int, Field(le=12)], day: date | None = None) -> str:
    """Start a firing.

    The door locks meanwhile.

    Args:
        hours: Without the cooling.
    """
    done.append((shelves, hours))
    return "fired"


def use(name, **arguments):
    return ToolCall("", name, arguments)


READ, FIRE = use("temperature", kiln="K1"), use("fire", shelves=[{"row": 1, "glaze": "matt"}], hours=8)


def potter(*script, skills=(temperature, fire), otherwise=None, **options):
    model = ScriptedModel(*script, otherwise=otherwise, native_tools=True)
    return Agent(skills, models=[model], **options), model.requests


def results(request):
    return [message.content for message in request.messages if message.role == "tool"]


@pytest.fixture(autouse=True)
def nothing_done():
    done.clear()


def test_the_model_gets_the_whole_schema():
    agent, asked = potter("Hm.")
    agent.run(VAGUE)
    tool = asked[0].tools[1]
    properties = tool.parameters["properties"]
    assert tool.description == "Start a firing.\n\nThe door locks meanwhile."
    assert properties["hours"] == {"type": "integer", "maximum": 12, "description": "Without the cooling."}
    assert properties["day"] == {"type": "string", "format": "date"}
    shelf = properties["shelves"]["items"]["properties"]
    assert (shelf["row"]["description"], shelf["glaze"]["enum"]) == ("From the top", ["matt", "gloss"])
    assert tool.parameters["required"] == ["shelves", "hours"] and "$defs" not in tool.parameters


def test_each_parallel_call_has_its_own_result_whatever_becomes_of_the_others():
    calls = [READ, use("temperature", kiln="K0"), use("nonsense"), ToolCall("", "temperature", "{oops")]
    agent, asked = potter(calls, "It is at 900.")
    outcome = agent.run(VAGUE)
    assert (outcome.status, outcome.reply, outcome.value) == ("done", "It is at 900.", "It is at 900.")
    first, *errors = results(asked[1])
    assert (
        first == "900"
        and [word in e for word, e in zip(["K0", "no tool", "JSON"], errors, strict=True)] == [True] * 3
    )


def test_bad_arguments_are_all_named_and_good_ones_arrive_typed():
    agent, asked = potter(use("fire", hours=99, heat=1), FIRE, "Firing.", approve=lambda call: True)
    agent.run(VAGUE)
    assert all(word in results(asked[1])[0] for word in ("'heat'", "shelves is missing", "12"))
    assert done == [([Shelf(row=1, glaze=Glaze.MATT)], 8)]


def test_a_look_up_after_an_effect_is_made_anew():
    agent, asked = potter(READ, FIRE, READ, "Up by one.", approve=lambda call: True)
    agent.run(VAGUE)
    assert results(asked[-1]) == ["900", "fired", "901"]


def test_the_same_effect_again_is_put_to_the_user_even_under_a_policy():
    agent, _ = potter(FIRE, FIRE, approve=lambda call: True)
    assert "once already" in agent.run(VAGUE).reply and len(done) == 1


def test_a_restart_repeats_no_model_call_and_sends_each_message_back_as_it_came(tmp_path):
    signed = ToolCall("c1", "fire", json.dumps(FIRE.arguments), {"extra_content": {"signature": "s"}})
    said = Completion("", calls=(signed,), extra={"reasoning_content": "Think."})
    run = potter(said, home=tmp_path)[0].run(VAGUE).run
    agent, asked = potter("Six hours it is.", home=tmp_path)
    assert agent.resume(run, True, arguments={"hours": 6}).model_calls == 2 and done[0][1] == 6
    [request] = asked
    assert request.messages[-2] == said.message and '"hours": 6' in results(request)[0]
    assert agent.replay(run).reply == "Six hours it is." and len(asked) == len(done) == 1


def test_a_refusal_ends_the_goal_and_the_next_turn_is_told():
    agent, asked = potter([READ, FIRE], "As you wish.")
    agent.chat(VAGUE)
    assert agent.chat("no").status == "declined" and len(asked) == 1
    agent.chat("Was that wise of me?")
    assert results(asked[1]) == ["900", "Error: That was not approved, so I did not do it."]


def test_words_about_a_failure_are_not_done():
    agent, _ = potter(use("temperature", kiln="K0"), "There is no such kiln.")
    outcome = agent.run(VAGUE)
    assert (outcome.status, outcome.reply) == ("declined", "There is no such kiln.")


def test_the_model_is_told_what_a_lower_rung_tried():
    agent, asked = potter(READ, "K1 is at 900.")
    assert agent.run("temperature of kiln K0").status == "done"
    assert "There is no kiln K0" in asked[0].messages[-1].content


@pytest.mark.parametrize(
    ("answer", "limits", "calls", "why"),
    [
        (READ, Limits(), 4, "added nothing"),
        (
            lambda request: use("temperature", kiln=str(len(request.messages))),
            Limits(model_calls=7),
            7,
            "model calls",
        ),
        (lambda request: use("fire", hours=len(request.messages)), Limits(), 5, "led nowhere"),
        (READ, Limits(tokens=1), 1, "tokens"),
    ],
)
def test_a_model_that_goes_round_in_circles_is_stopped(answer, limits, calls, why):
    agent, asked = potter(otherwise=answer, limits=limits)
    outcome = agent.run(VAGUE)
    assert (outcome.status, len(asked)) == ("failed", calls) and why in outcome.reply


def test_an_outage_pauses_the_run_and_nothing_is_repeated(tmp_path):
    agent, _ = potter(FIRE, ModelUnavailable("kiln-model is down."), home=tmp_path, approve=lambda call: True)
    paused = agent.run(VAGUE)
    assert paused.status == "paused" and "kiln-model is down" in paused.reply
    assert potter("Fired.", home=tmp_path)[0].resume(paused.run).reply == "Fired." and len(done) == 1


def test_a_server_without_tools_writes_its_call_and_is_not_asked_again():
    for script in ([ToolsRefused("No tools."), 'temperature(kiln="K1")'], ['temperature(kiln="K1")']):
        agent, asked = potter(*script)
        assert agent.run("is K1 hot enough yet?").value == 900 and len(asked) == len(script)


def test_a_typed_answer_is_repaired_and_outlasts_a_pause(tmp_path):
    run = potter(FIRE, home=tmp_path)[0].run(VAGUE, output=Verdict).run
    agent, _ = potter({"fault": "door"}, {"fault": "door", "serious": False}, home=tmp_path)
    assert agent.resume(run, True).value == Verdict(fault="door", serious=False)


def test_a_typed_answer_without_a_model_needs_a_skill_of_that_type():
    agent = Agent([temperature])
    assert agent.run("temperature of kiln K1", output=int).value == 900
    assert agent.run("temperature of kiln K1", output=Verdict).status == "declined"
    with pytest.raises(InputError):
        agent.run(VAGUE, output="a verdict")


@pytest.mark.parametrize("request_", [VAGUE, "temperature of kiln K1"])
def test_the_reply_is_streamed_whoever_words_it(request_):
    pieces = []

    async def hear(piece):
        pieces.append(piece)

    outcome = asyncio.run(potter(READ, "It is at 900 degrees.")[0].arun(request_, on_text=hear))
    assert "".join(pieces) == outcome.reply and (len(pieces) > 1) == (request_ == VAGUE)


def test_an_overlong_conversation_loses_its_oldest_turns_whole():
    def short_of_memory(request):
        if sum(len(message.content) for message in request.messages) > 9000:
            return PromptTooLong("Too long.")
        return "Well. " * 400 if request.messages[-1].role == "tool" else READ

    agent, asked = potter(otherwise=short_of_memory, without=["learning"])
    for number in range(6):
        assert agent.chat(f"And what of thought {number}, then?", conversation="long").status == "done"
    spoken = [message for message in asked[-1].messages if message.role != "system"]
    assert spoken[0].role == "user" and "thought 0" not in str(spoken) and "thought 4" in str(spoken)
    assert sum(len(message.calls) for message in spoken) == len(results(asked[-1]))


def test_among_hundreds_of_skills_it_gets_the_relevant_ones_and_can_look_for_more():
    def nothing() -> None: ...

    others = [skill(nothing, name=f"chore_{n}", description=f"Do chore {n}.") for n in range(300)]
    agent, asked = potter(
        use("find_more_tools", task="start a firing"), "Hm.", skills=[*others, temperature, fire]
    )
    agent.run("Those pots cracked, was it the temperature or bad luck?")
    before, after = ([tool.name for tool in request.tools] for request in asked)
    assert len(before) <= 41 and "temperature" in before and "fire" not in before and "fire" in after


def test_what_cannot_be_written_as_json_is_passed_by_its_ref():
    def connect() -> sqlite3.Connection:
        return sqlite3.connect(":memory:", check_same_thread=False)

    def ping(connection: sqlite3.Connection) -> int:
        return connection.execute("SELECT 7").fetchone()[0]

    def pass_on(request):
        return use("ping", connection=json.loads(results(request)[0])["ref"])

    agent, asked = potter(use("connect"), pass_on, "Seven.", skills=[connect, ping])
    assert agent.run(VAGUE).status == "done" and results(asked[-1])[1] == "7"


def test_one_round_of_calls_becomes_a_habit_and_a_chain_does_not():
    agent, _ = potter(READ, "Hot.", READ, use("temperature", kiln="K2"), "Both hot.")
    agent.run("is K1 hot enough yet?")
    assert agent.run("is K7 hot enough yet?").model_calls == 0
    agent.run("compare K1 with K2, would you")
    assert len(list(agent.habits)) == 1


def test_with_instructions_only_the_model_starts_an_effect():
    @skill(effect=True)
    def vent(kiln: int) -> None:
        """Vent a kiln."""
        done.append(kiln)

    agent, asked = potter(
        "Not at night.", skills=[vent], instructions="Never at night.", approve=lambda call: True
    )
    assert agent.run("vent kiln 3").reply == "Not at night." and done == []
    assert asked[0].messages[0].content.startswith("Never at night.")


class Firing(BaseModel, strict=True):
    day: date


@pytest.mark.parametrize(
    ("annotation", "given", "got"),
    [
        (Firing, {"day": "2031-05-14"}, Firing(day=date(2031, 5, 14))),
        (Annotated[int, AfterValidator(lambda hours: hours * 60)], 2, 120),
        (Annotated[list[str], BeforeValidator(lambda text: text.split(","))], "a,b", ["a", "b"]),
        (Callable[[], int] | None, None, None),
        (str | sqlite3.Connection, "kilns.db", "kilns.db"),
    ],
    ids=["strict", "a validator applies once", "a parser", "a callback", "words or a thing"],
)
def test_an_unusual_type_arrives_as_declared(annotation, given, got):
    def note(value: annotation) -> None:
        done.append(value)

    agent, _ = potter(use("note", value=given), "Noted.", skills=[note])
    assert agent.run(VAGUE).status == "done" and done == [got]


def test_a_text_in_an_annotation_describes_the_argument():
    def note(value: Annotated[str, "What the potter saw"]) -> None: ...

    agent, asked = potter("Hm.", skills=[note])
    agent.run(VAGUE)
    assert asked[0].tools[0].parameters["properties"]["value"]["description"] == "What the potter saw"


def test_one_large_result_does_not_push_the_conversation_out():
    def log() -> list[str]:
        return [f"firing {number}: " + "hot " * 5_000 for number in range(5)]

    def answer(request):
        if sum(len(message.content) for message in request.messages) > 10_000:
            raise PromptTooLong("Too long.")
        return "Matt."

    agent, asked = potter(use("log"), "It was the glaze.", skills=[log], otherwise=answer)
    agent.chat(VAGUE)
    assert "firing 4" in results(asked[1])[0]
    assert agent.chat("Which one, though?").reply == "Matt."
    assert "It was the glaze." in [message.content for message in asked[-1].messages]


def test_the_model_hears_what_a_skill_asked_the_user():
    def pick(kiln: str = "") -> str:
        if not kiln:
            raise Unclear("Which kiln?", "kiln")
        return ""

    agent, asked = potter(use("pick"), "Picked.", skills=[pick])
    assert agent.resume(agent.run(VAGUE, output=str).run, "K7").value == "Picked."
    assert results(asked[1]) == ['""\nThe user was asked "Which kiln?" and answered "K7"']


def test_it_may_act_and_reply_after_a_lower_rung_found_nothing():
    agent, _ = potter(FIRE, "Fired the other one.", approve=lambda call: True)
    outcome = agent.run("read the temperature of kiln K0")
    assert (outcome.status, outcome.skills) == ("done", ["temperature", "fire"])


def test_with_instructions_the_model_words_a_look_up():
    agent, _ = potter(READ, "Neuf cents.", instructions="Answer in French.")
    assert agent.run("read the temperature of kiln K1").reply == "Neuf cents."


def test_wrong_guesses_in_one_run_do_not_rest_a_skill():
    def probe(kiln: str) -> int:
        if kiln != "K4":
            raise RuntimeError("404")
        return 900

    agent, asked = potter(*(use("probe", kiln=f"K{n}") for n in range(1, 5)), "900.", skills=[probe])
    assert agent.run(VAGUE).status == "done" and results(asked[-1])[-1] == "900"


def test_the_next_turn_does_not_replace_an_uncertain_effect_unasked():
    @skill(effect=True)
    def ignite() -> None:
        raise ConnectionResetError

    agent, asked = potter(use("ignite"), FIRE, skills=[ignite, fire], approve=lambda call: True)
    assert agent.chat(VAGUE).question.kind == "uncertain"
    outcome = agent.chat("Just get them baked somehow")
    assert "may have taken effect" in results(asked[1])[0]
    assert outcome.status == "asked" and "ignite" in outcome.reply and not done


def test_an_agent_without_the_model_leaves_the_run_resumable(tmp_path):
    agent, _ = potter(FIRE, "Firing.", home=tmp_path)
    run = agent.run(VAGUE).run
    assert Agent([temperature, fire], home=tmp_path).resume(run, True).status == "paused"
    assert agent.resume(run).reply == "Firing." and len(done) == 1


@dataclass
class Crack:
    pot: int


@pytest.mark.parametrize(
    ("kind", "said", "value"),
    [
        (Crack, '{"pot": 3}', Crack(3)),
        (list[Crack], '[{"pot": 3}]', [Crack(3)]),
        (Glaze, '"matt"', Glaze.MATT),
    ],
)
def test_the_type_of_an_answer_is_found_again_in_a_new_process(kind, said, value, tmp_path, monkeypatch):
    run = potter(FIRE, home=tmp_path)[0].run(VAGUE, output=kind).run
    monkeypatch.setattr(output, "_types", {})
    assert potter(said, home=tmp_path)[0].resume(run, True).value == value


@pytest.mark.parametrize(
    ("reply", "habits"),
    [
        ("Kiln K1 is at 900 degrees.", 1),
        ("No, it is at 900.", 0),
        ("It is 880 above the room.", 0),
        ("Glazed stoneware would crack, so leave the door shut until tomorrow evening.", 0),
    ],
)
def test_a_look_up_that_the_model_only_judged_by_is_no_habit(reply, habits):
    done.clear()
    model = ScriptedModel([ToolCall("", "temperature", {"kiln": "K1"})], reply, native_tools=True)
    agent = Agent([temperature], models=[model])
    assert agent.run("so what about K1 then?").reply == reply
    assert len(agent.habits) == habits
