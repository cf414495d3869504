"""A working day in the print studio, whose now is Wednesday 14 May 2031, 09:00."""

import email
import email.policy
from pathlib import Path

import pytest

from cogloop import Goal
from cogloop.office import assistant
from cogloop.skills.plan import call

NADIA, COLM, YVES = "nadia@inkwell.example", "colm@inkwell.example", "yves@papeterie.example"


@pytest.fixture
def start(studio):
    """Starts an assistant on one home, so that a second call is a restart."""
    studio.event("Proof check", 14, 11, 12, f"ATTENDEE:mailto:{COLM}", "LOCATION:Press room")
    studio.event("Dentist", 14, 11, 13)
    studio.event("Team huddle", 12, 16, 17, "RRULE:FREQ=WEEKLY")
    studio.mail("colm", 9, "Poster sizes", "The posters are A1.")
    studio.mail("me", 10, "Paper samples", "Could you post the samples?", to="yves")
    studio.mail("me", 11, "Catalogue", "Thanks. I'll send you the layout by May 20.", to="nadia")
    studio.mail("colm", 12, "Proof for the fair", "The proof has a green cast.")
    studio.mail("nadia", 13, "Budget", "Please send me the ink figures by May 16. No rush.")
    studio.mail("sam", 14, "Fire drill", "There is a fire drill on May 22 at 3pm. It takes an hour.")
    studio.mail("sam", 14, "Parking", "The car park shuts on May 19 at 6pm.")
    studio.write("price-list.md", "# Price list\n\nA poster costs 12 pounds.")
    agents = []

    def started(day=14, approve=lambda _: True):
        agents.append(
            assistant(studio.root, home=studio.folder / "home", now=studio.at(day, 9), approve=approve)
        )
        return agents[-1]

    yield started
    for agent in agents:
        agent.close()


def talk(agent, *lines):
    """The last reply, and the effects of all turns."""
    turns = [agent.chat(line).summary() for line in lines]
    return turns[-1]["reply"], [effect for turn in turns for effect in turn["effects"]]


def sent(effect):
    return email.message_from_bytes(Path(effect["file"]).read_bytes(), policy=email.policy.default)


def calendar_text(studio):
    return "".join(path.read_text() for path in (studio.folder / "home" / "calendar").glob("*.ics"))


def test_the_brief_has_meetings_clashes_mail_replies_and_what_is_due(start):
    reply, effects = talk(start(), "add a to-do: order toner", "brief me")
    for part in (
        "11:00–12:00 Proof check",
        "clashes with Dentist",
        "Fire drill",
        "Paper samples",
        "order toner",
    ):
        assert part in reply
    assert "16 May: Please send me the ink figures" in reply and not effects


def test_preparation_names_the_people_and_the_thread_about_the_meeting(start):
    reply, _ = talk(start(), "prep me for the proof check")
    assert "Colm Hayes" in reply and "green cast" in reply and "A1" not in reply


def test_deadlines_and_promises_come_with_their_sources(start):
    agent = start()
    deadlines, promises = agent.chat("any deadlines?"), agent.chat("我答应过别人什么")
    assert (
        deadlines.reply.index("16 May") < deadlines.reply.index("20 May") and "22 May" not in deadlines.reply
    )
    assert len(deadlines.sources) == 2
    assert "send you the layout" in promises.reply and "samples" not in promises.reply


def test_a_list_is_numbered_read_by_number_and_paged(studio, start):
    for number in range(20):
        studio.mail("sam2", 8, f"Sketch {number}", f"Here is sketch {number}.")
    agent = start()
    first, _ = talk(agent, "show me the mail from May 8")
    assert "1. Samuel Berg: Sketch 19" in first and "Sketch 0" not in first
    assert "Here is sketch 18" in talk(agent, "read the second")[0]
    assert "Here is sketch 17" in talk(agent, "下一封")[0]
    assert "20. Samuel Berg" in talk(agent, "more")[0]


def test_the_one_before_a_persons_mail_is_theirs(start):
    assert "A1" in talk(start(), "show me Colm's latest email", "and the one before that?")[0]


def test_handled_mail_leaves_the_brief_and_snoozed_mail_comes_back(start):
    assert "Budget" not in talk(start(), "snooze Nadia's email until Friday", "brief me")[0]
    later = start(day=16)
    assert "Back from snooze:\n- Nadia Farouk: Budget" in talk(later, "brief me")[0]
    assert "Budget" not in talk(later, "mark Nadia's email as handled", "brief me")[0]


def test_a_draft_is_amended_over_several_turns_and_sent_once(start):
    lines = ["draft an email to Yves saying we need 40 reams", "add that the van comes on Friday"]
    lines += ["and tell him his parking is free", "make it 45", "cc Nadia", "attach the price list"]
    lines += ["change the subject to Paper order"]
    _, (effect,) = talk(start(), *lines, "send it")
    message = sent(effect)
    text = message.get_body().get_content()
    assert effect["to"] == [YVES, NADIA] and message["Subject"] == "Paper order" and "40" not in text
    assert text.index("45 reams") < text.index("van comes") < text.index("Your parking") < text.index("Rhea")
    assert [part.get_filename() for part in message.iter_attachments()] == ["price-list.md"]


def test_a_draft_that_is_changed_and_sent_in_one_line_goes_as_changed(start):
    _, (effect,) = talk(start(), "draft an email to Yves saying hello", "to Colm instead, and send it")
    assert effect["to"] == [COLM]


def test_a_draft_goes_only_once_and_only_as_the_user_last_meant_it(start):
    agent, draft = start(), "draft a reply to Colm saying hello"
    assert not talk(agent, draft, "discard the draft", "send it")[1]
    assert not talk(agent, draft, "the van is late", "send it", "hold back")[1]
    assert not talk(agent, draft, "send it to Yves")[1]
    _, (effect,) = talk(agent, draft, "make it say the van is late", "add Nadia", "send it", "send it")
    assert effect["to"] == [COLM, NADIA] and "hello" not in sent(effect).get_content().lower()
    assert len(talk(agent, "email Yves that the order is off", "send it")[1]) == 1


def test_an_agenda_that_was_just_shown_is_mailed_as_text(start):
    _, (effect,) = talk(start(), "what's on Monday?", "what about today?", "send that to Nadia")
    assert effect["to"] == [NADIA] and "Proof check" in sent(effect).get_content()


def test_only_those_who_have_not_answered_are_chased(start):
    _, (effect,) = talk(start(), "nudge everybody who has not replied", "chase everyone")
    assert effect["to"] == [YVES] and sent(effect)["Subject"] == "Re: Paper samples"


@pytest.mark.parametrize(
    ("line", "begins", "guests", "written"),
    [
        ("remind me to email Colm at 4pm", "14T16:00", [], "BEGIN:VALARM"),
        ("remind me 10 minutes before the proof check", "14T10:50", [], "BEGIN:VALARM"),
        ("明天下午三点提醒我给孙涛发邮件", "15T15:00", [], "BEGIN:VALARM"),
        ("book a sync with Colm every Monday at 3pm for 3 weeks", "19T15:00", [COLM], "UNTIL=20310608"),
        ("book a sync with Colm every Monday at 3pm starting May 22", "26T15:00", [COLM], "BYDAY=MO"),
        ("book a daily sync at 3pm with Colm starting Monday", "19T15:00", [COLM], "FREQ=DAILY"),
        ("starting May 22, book a sync with Colm every Monday at 3pm", "26T15:00", [COLM], "BYDAY=MO"),
        (
            "put the fire drill from Samuel Ito's email in my calendar",
            "22T15:00",
            [],
            "DTEND:20310522T150000Z",
        ),
    ],
)
def test_reminders_series_and_events_from_mail_are_one_creation(studio, start, line, begins, guests, written):
    _, (effect,) = talk(start(), line)
    assert (effect["type"], effect["start"][8:16], effect["attendees"]) == ("calendar.create", begins, guests)
    assert written in calendar_text(studio)


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("add Nadia to the proof check", f"mailto:{NADIA}"),
        ("rename the proof check to Final proofs", "SUMMARY:Final proofs"),
        ("move the proof check to Room 4", "LOCATION:Room 4"),
    ],
)
def test_a_change_of_guests_title_or_place_keeps_the_rest(studio, start, line, written):
    _, (effect,) = talk(start(), line)
    assert (effect["start"][11:16], effect["end"][11:16]) == ("11:00", "12:00") and COLM in effect[
        "attendees"
    ]
    assert written in calendar_text(studio).replace("\n ", "")


def test_the_weekly_in_a_meetings_name_is_no_part_of_its_date(studio, start):
    studio.event("Print weekly", 13, 14, 15, "RRULE:FREQ=WEEKLY")
    assert "27 May, 14:00" in talk(start(), "what time is the print weekly on May 27?")[0]


@pytest.mark.parametrize(
    ("line", "begins", "ends"),
    [
        ("book a call with Nadia after 11am today", "13:00", "13:30"),
        ("今天上午11点以后约Nadia开会", "13:00", "13:30"),
        ("book the earliest open hour after 11am today with Nadia", "13:00", "14:00"),
        ("block my calendar after 3pm today", "15:00", "18:00"),
    ],
)
def test_a_time_with_an_open_end_is_searched_and_does_not_run_to_midnight(start, line, begins, ends):
    _, (effect,) = talk(start(), line)
    assert (effect["start"][11:16], effect["end"][11:16]) == (begins, ends)


@pytest.mark.parametrize("named", ["the team huddle", "all the team huddles"])
def test_a_wish_for_the_future_of_a_series_is_one_change(start, named):
    reply, effects = talk(start(), f"{named} should start at 2pm from now on", "what's on May 26?")
    assert len(effects) == 1 and "14:00" in reply


@pytest.mark.parametrize(
    "line",
    [
        "tell Nadia the proofs are here and forward her whatever came with them",
        "forward Nadia everything that looks urgent",
        "约Nadia明天下午三点聊半小时，呃，应该是约Colm",
    ],
)
def test_an_order_that_runs_into_another_or_into_a_correction_is_not_carried_out(start, line):
    assert talk(start(), line)[1] == []


@pytest.mark.parametrize(
    ("detail", "value"), [("phone number", "020 7946 0321"), ("email address", "c@new.example")]
)
def test_a_line_that_gives_a_detail_does_not_ask_for_it(start, detail, value):
    assert value in talk(start(), f"Colm's {detail} has changed to {value}", f"what is Colm's {detail}?")[0]


@pytest.mark.parametrize(
    "line", ["update me on the posters", "would friday be ok or is something on", "海报是A1的，还能改不"]
)
def test_a_question_with_no_question_mark_is_not_noted_as_a_fact(start, line):
    assert "Noted" not in talk(start(), line)[0]


def test_the_hours_between_two_allowed_stretches_are_kept_free(start):
    agent = start()
    rule = call("keep_free", times=["from 9 to 11", "from 2pm to 4pm"], only=True)
    assert "11:00–14:00" in agent.run(Goal("keep them free", rule)).reply


def test_a_time_that_is_given_as_the_reason_is_not_one_for_meetings(start):
    (reply, *_) = talk(start(), "I am at the press in the mornings, so only book me after 2pm")
    assert "before 14:00" in reply
    (reply, *_) = talk(start(), "I only take meetings in the morning or after 3pm")
    assert "12:00–15:00" in reply


def test_ones_own_promise_with_a_day_awaits_no_reply(studio, start):
    studio.mail("me", 13, "Ink order", "I'll place it by Friday.", to="colm")
    reply, _ = talk(start(), "who has not replied to me?")
    assert "Paper samples" in reply and "Ink order" not in reply


def test_a_series_moves_as_a_whole_only_when_told_to(start):
    agent = start()
    assert "16:00" in talk(agent, "move the team huddle to 2pm", "what's on May 26?")[0]
    assert "15:00" in talk(agent, "undo", "move the team huddle to 3pm from now on", "what's on May 26?")[0]


@pytest.mark.parametrize(
    "line",
    [
        "don't remind me to call Colm at 4pm",
        "did you add Nadia to the proof check?",
        "should I chase everyone who has not replied?",
        "remind me what Colm said",
        "book the second one",
        "cancel my meetings every Monday",
        "add a to-do: send Yves the price list by Friday",
        "email Yves | is the proof check at 11? | email Yves | brief me",
    ],
)
def test_what_only_looks_like_an_order_has_no_effect(start, line):
    assert not talk(start(), *line.split(" | "))[1]


def test_a_slot_is_proposed_and_booked_only_on_request(start):
    agent = start()
    reply, effects = talk(agent, "find me an hour with Colm today")
    assert "2. Wednesday 14 May, 13:00–14:00" in reply and "cannot see" in reply and not effects
    _, (effect,) = talk(agent, "the second one")
    assert (effect["start"][11:16], effect["attendees"]) == ("13:00", [COLM])


@pytest.mark.parametrize(
    ("told", "booked"),
    [
        (["no meetings before 11", "never book anything before 10:30"], ("15T10:30", "11:00")),
        (
            ["no meetings on Thursdays", "you can book Thursdays again", "I start work at 10"],
            ("15T10:00", "10:30"),
        ),
        (["我只在下午开会"], ("15T12:00", "12:30")),
        (["I don't do meetings on Thursdays"], ("16T09:00", "09:30")),
        (["make meetings 45 minutes by default"], ("15T09:00", "09:45")),
    ],
)
def test_preferences_govern_later_plans(start, told, booked):
    talk(start(), *told)
    _, (effect,) = talk(start(), "book a meeting with Colm between May 15 and May 16")
    assert (effect["start"][8:16], effect["end"][11:16]) == booked


def test_a_time_that_the_user_names_outweighs_a_preference(start):
    reply, (effect,) = talk(start(), "no meetings before 11", "book a meeting with Colm tomorrow at 9am")
    assert effect["start"][11:16] == "09:00" and "keep that time free" in reply
    reply, _ = talk(start(), "always leave 15 minutes between meetings", "what are my preferences?")
    assert "before 11:00" in reply and "15 min" in reply


def test_cancelling_a_reminder_spares_the_meeting_that_it_is_for(start):
    _, (made, cancelled) = talk(start(), "remind me 10 minutes before the proof check", "cancel the reminder")
    assert (cancelled["type"], cancelled["uid"]) == ("calendar.delete", made["uid"])


def test_to_dos_last_and_are_ticked_off(start):
    talk(start(), "add a to-do: oil the press by Friday", "添加待办：买油墨")
    agent = start()
    assert "1. oil the press (due Friday 16 May)\n2. 买油墨" in talk(agent, "what are my to-dos?")[0]
    assert "press" not in talk(agent, "tick off the press", "what are my to-dos?")[0]
    assert "due Monday 19 May" in talk(agent, "make it due Monday")[0]
    assert "no open" in talk(agent, "mark it done", "what are my to-dos?")[0]
    assert "layout" not in talk(agent, "mark the layout promise as done", "what have I promised?")[0]


def test_a_nickname_settles_who_is_meant(start):
    talk(start(), "when I say Samuel I mean Samuel Berg")
    _, (effect,) = talk(start(), "email Samuel saying the logo is fine")
    assert effect["to"] == ["berg@inkwell.example"]


def test_undo_takes_back_the_latest_change_also_after_a_restart(studio, start):
    talk(start(), "book a meeting with Colm tomorrow at 9am", "add a to-do: order toner")
    agent = start()
    assert "toner" not in talk(agent, "undo", "what are my to-dos?")[0] and "Colm" in calendar_text(studio)
    assert "Colm" in talk(agent, "don't undo that", "what did you do today?")[0]
    assert "Undone" in talk(agent, "oops, undo that")[0] and "Colm" not in calendar_text(studio)
    assert agent.chat("undo").status == "declined"
    told = ("remember that my locker is 42", "remember that my locker is 17", "forget that")
    assert "42" in talk(agent, *told, "what is my locker?")[0]


def test_yesterdays_actions_are_told_from_episodes(start):
    talk(start(), "email Yves saying the order is off", "any deadlines?")
    reply, _ = talk(start(day=15), "what did you do yesterday?")
    assert YVES in reply and "ink figures" not in reply


def test_a_side_question_leaves_the_question_for_a_time_waiting(start):
    agent = start()
    reply, effects = talk(agent, "book a meeting with Nadia", "is the proof check today at 11?")
    assert "Proof check" in reply and "When should it be?" in reply and not effects
    assert "Press room" in talk(agent, "the proof check today at 11 is in the press room, right?")[0]
    _, (effect,) = talk(agent, "how about Friday at 2pm?")
    assert (effect["start"][8:16], effect["attendees"]) == ("16T14:00", [NADIA])
