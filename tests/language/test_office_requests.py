"""The office vocabulary on the bundled workspace. Approval is refused, so each test sees what would be done."""

from datetime import datetime

import pytest

from benchmarks import restraint
from cogloop.lab.scenarios.play import bundled
from cogloop.language.conversation import Conversation
from cogloop.office.assistant import assistant


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    calls = []

    def refuse(call):
        calls.append(call)
        return False

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COGLOOP_EMBEDDINGS", "none")
        now, home = datetime.fromisoformat("2026-03-12T09:10:00+08:00"), tmp_path_factory.mktemp("home")
        agent = assistant(bundled() / "workspace", home=home, now=now, approve=refuse, without=["learning"])

    def run(*turns):
        calls.clear()
        with Conversation().held():
            for turn in turns:
                agent.chat(turn)
        return [call.arguments for call in calls]

    return run


@pytest.mark.parametrize(
    ("text", "to", "words"),
    [
        ("tell Tom we should cancel", ["t.kowalczyk"], "We should cancel"),
        ("ask Tom to sign it and send it to Margaret", ["t.kowalczyk"], "send it to Margaret"),
        ("Priya needs the travel policy, can you mail it", ["priya.nair"], "travel-policy"),
        ("通知小赵和陈静，我不去了", ["zhao.min", "chen.jing"], "我不去了"),
        ("把刘总最新的邮件转发给王芳", ["wang.fang"], "liujg@"),
        ("通知王芳、王磊还有老张，样品到了", ["wang.fang", "wang.lei", "zhang.wei"], "\n样品到了"),
        ("tell Tom it is signed, he can keep it", ["t.kowalczyk"], "you can keep it"),
        ("can you tell Tom it is done?", ["t.kowalczyk"], "It is done."),
        ("ask Sofia if she has her two quotes", ["sofia.marino"], "you have your two quotes"),
        ("send Priya the Q2 budget, sorry, the travel policy", ["priya.nair"], "travel-policy"),
        ("has tom answered about the NDA? if not, chase him", ["t.kowalczyk"], "NDA"),
    ],
)
def test_mail_goes_to_the_right_people_with_the_users_words(attempt, text, to, words):
    (draft,) = (arguments["draft"] for arguments in attempt(text))
    assert [address.email.partition("@")[0] for address in draft.to] == to
    assert words in draft.body


@pytest.mark.parametrize(
    ("turns", "start"),
    [
        (["move the label review from 11 to 2pm"], "03-12 14:00"),
        (["明天的招聘沟通提前一个小时"], "03-13 12:00"),
        (["when is the roadmap workshop", "push it to monday"], "03-16 09:00"),
        (["move the dentist to Thursday"], "03-19 08:30"),  # today is a Thursday
        (["book Tom on Tuesday at 2pm if I'm free"], "03-17 14:00"),
        (["put lunch with ollie in my calendar for monday at noon"], "03-16 12:00"),
    ],
)
def test_an_event_keeps_what_was_not_said(attempt, turns, start):
    (arguments,) = attempt(*turns)
    assert f"{arguments.get('to', arguments['event']).start:%m-%d %H:%M}" == start


@pytest.mark.parametrize(
    "text",
    [
        "book a taxi for 5pm",
        "email tom tomorrow at 9 that I am late",
        "email tom saying hello, but don't send it yet",
        "when tom replies, email priya that we are done",
        "send Tom the board slides",  # there is only a mail about them
        "等样品到了告诉王芳一声",
        "看看我明天下午四点有没有安排，没有的话就约陈静",
        "采购对账别取消",
        "王磊给我发了邮件",
        "张伟昨天发的邮件说了什么",
    ],
)
def test_these_change_nothing(attempt, text):
    assert attempt(text) == []


def test_to_block_a_part_of_a_day_takes_its_working_hours(attempt):
    (arguments,) = attempt("block Wednesday morning")
    assert (arguments["event"].start.hour, arguments["event"].end.hour) == (9, 12)


def test_the_restraint_benchmark_counts_effects_outside_the_office(tmp_path):
    rows = "scenario,text\nmusic,play a song\nemail,tell Tom hello\nsocial,tell Priya it is late\n"
    (tmp_path / "requests.csv").write_text(rows)
    figures = restraint.measure(tmp_path)
    assert (figures["requests"], figures["effects"]) == (2, 1)
