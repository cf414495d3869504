"""The office assistant under a model with native tools. The model is scripted, so this tests the plumbing."""

import json
import re

import pytest

from cogloop import ScriptedModel, ToolCall
from cogloop.models.chat import Completion, ModelUnavailable
from cogloop.office import assistant
from tests.office.test_approvals import BOOK, FILES, NOW, SEND
from tests.office.test_workspace import write

VAGUE = "Please untangle this mess"


def use(name, **arguments):
    return ToolCall("", name, json.dumps(arguments))


@pytest.fixture
def led(tmp_path):
    """Makes an assistant whose model follows a script. `<Mail>` in a call is the ref of the first mail shown."""

    def make(*script, **options):
        steps = list(script)

        def answer(request):
            if not steps:
                raise ModelUnavailable("The server is down.")
            if isinstance(step := steps.pop(0), str):
                return step
            shown = " ".join(message.content for message in request.messages)
            filled = re.sub(r"<(\w+)>", lambda kind: re.findall(kind[1] + r"#\w+", shown)[0], step.arguments)
            return Completion("", calls=(ToolCall("", step.name, filled),))

        model = ScriptedModel(otherwise=answer, native_tools=True)
        return assistant(
            write(tmp_path, FILES), now=NOW, models=[model], approve=lambda call: True, **options
        )

    return make


def test_things_go_by_ref_and_a_contact_by_name(led):
    outcome = led(use("list_mail"), use("mail", to=["Colm"], items=["<Mail>"]), "Forwarded.").run(VAGUE)
    assert (outcome.status, outcome.effects[0].result.to) == ("done", ["colm@inkwell.example"])


@pytest.mark.parametrize(
    "call",
    [
        use("mail", to=["yves@paper.example"], body="Noted"),
        use("reply", mail="<Mail>", body="Noted"),
        use("book", attendees=["Yves"], start="2031-05-16T10:00"),
    ],
    ids=lambda call: call.name,
)
def test_an_address_known_only_from_mail_is_asked_about(led, call):
    outcome = led(use("list_mail"), call).run(VAGUE)
    assert outcome.status == "asked" and "yves@paper.example" in outcome.reply.splitlines()[0]


def test_a_time_without_a_zone_is_the_users(led):
    found, moved = use("list_events", since="2031-05-15T00:00"), {"start": "2031-05-15T15:00"}
    outcome = led(found, use("reschedule", event="<Event>", **moved), "Moved.").run(VAGUE)
    assert outcome.effects[0].result.start.isoformat() == "2031-05-15T15:00:00+00:00"


@pytest.mark.parametrize("words", ["yes", "Tuesday at 3 is fine"])
def test_the_answer_to_a_models_question_goes_to_the_model(led, words):
    agent = led("Shall I find a time?", "Very well.")
    agent.chat(VAGUE)
    assert agent.chat(words).reply == "Very well."


def test_it_can_still_be_told_to_remember(led):
    agent = led("Anything else?")
    agent.chat(VAGUE)
    assert agent.chat("remember that my locker is 41").skills == ["remember_told"]


def test_a_pronoun_after_a_models_turn_is_not_taken_for_something_older(led):
    agent = led(use("list_mail"), "There is a quote.", "Which address?")
    assert agent.chat(SEND).model_calls == 0
    agent.chat(VAGUE)
    outcome = agent.chat("send it to Colm")
    assert (outcome.reply, outcome.effects) == ("Which address?", [])


def test_what_the_grammar_would_refuse_goes_to_the_model(led):
    assert led("Nothing is drafted yet.").run("make it shorter").reply == "Nothing is drafted yet."


def test_with_instructions_the_grammar_starts_no_effect(led):
    outcome = led("Not so late.", instructions="Book nothing after three.").run(BOOK)
    assert (outcome.reply, outcome.effects) == ("Not so late.", [])


def test_look_ups_go_on_while_the_model_is_down(led):
    agent = led(use("list_mail"), "There is a quote.")
    agent.chat(VAGUE)
    assert "555 0101" in agent.chat("what is Colm's phone number?").reply


def test_a_listed_thing_can_be_read_in_full(led):
    outcome = led(use("list_documents", topic="lease"), use("read_in_full", item="<Document>"), "3000.").run(
        VAGUE
    )
    results = [event.data["value"] for event in outcome.trace if event.kind == "result"]
    assert results[-1].text.endswith("The deposit is 3000.")


def test_a_whole_letter_goes_out_as_it_was_written(led):
    letter = "Dear Colm,\n\nThe lease follows tomorrow.\n\nYours,\nRhea"
    sending = use("mail", to=["Colm"], body=letter, subject="Lease")
    assert led(sending, "Sent.").run(VAGUE).effects[0].arguments["draft"].body == letter
