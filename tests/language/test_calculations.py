from datetime import UTC, datetime

import pytest

from cogloop import Agent, SimulatedClock

AGENT = Agent(clock=SimulatedClock(datetime(2026, 3, 12, 9, tzinfo=UTC)), without=["memory", "learning"])


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("17 * 23", "17 * 23 = 391"),
        ("What's 17x23?", "17 * 23 = 391"),
        ("0.1 + 0.2", "0.1 + 0.2 = 0.3"),
        ("(1,200 − 200) ÷ 3", "(1200 - 200) / 3 ≈ 333.333333333"),
        ("-2 ^ 2 + 007", "- 2 ^ 2 + 7 = 3"),
        ("2**70", "2 ^ 70 = 1180591620717411303424"),
        ("what is 10/4", "10 / 4 = 2.5"),
        ("twenty-one times two", "21 * 2 = 42"),
        ("15% of $2.4k", "15 / 100 * 2400 = 360"),
        ("80 + 25%", "80 * (1 + 25 / 100) = 100"),
        ("20% off 150", "150 * (1 - 20 / 100) = 120"),
        ("add 10% to 50", "50 * (1 + 10 / 100) = 55"),
        ("subtract 10% from 50", "50 * (1 - 10 / 100) = 45"),
        ("100 plus 20% minus 10%", "100 * (1 + 20 / 100) * (1 - 10 / 100) = 108"),
        ("50% - 20%", "(50 / 100) - (20 / 100) = 0.3"),
        ("5% * 80", "(5 / 100) * 80 = 4"),
        ("200 divided by 10% of 50", "200 / (10 / 100 * 50) = 40"),
        ("multiply 2 + 3 by 4", "(2 + 3) * 4 = 20"),
        ("6 divided by 1/2", "6 / (1 / 2) = 12"),
        ("divide 6 by 1/2", "6 / (1 / 2) = 12"),
        ("16 to the power of 1/2", "16 ^ (1 / 2)"),
        ("what is 2^4/2", "2 ^ 4 / 2 = 8"),
        ("2^3 squared", "(2 ^ 3) ^ 2 = 64"),
        ("4的平方的立方", "(4 ^ 2) ^ 3 = 4096"),
        ("add 3 and 4 and 5", "3 + 4 + 5 = 12"),
        ("subtract 3 from 10", "10 - 3 = 7"),
        ("please divide 9 by 4", "9 / 4 = 2.25"),
        ("half of 7", "(7 / 2) = 3.5"),
        ("the square root of 2", "(2 ^ 0.5) ≈ 1.41421356237"),
        ("17 mod 5", "17 mod 5 = 2"),
        ("十七乘以二十三等于多少？", "17 * 23 = 391"),
        ("帮我算一下（３＋４）×1.5万", "(3 + 4) * 15000 = 105000"),
        ("200的百分之十五", "200 * 15 / 100 = 30"),
        ("2的10次方", "2 ^ 10 = 1024"),
        ("what date is 90 days from today?", "Wednesday 10 June 2026"),
        ("what's 3 weeks after 5 May", "Tuesday 26 May 2026"),
        ("2026-01-31 + 1 month", "Saturday 28 February 2026"),
        ("1 March minus 10 working days", "Monday 16 February 2026"),
        ("今天加30天是几号", "2026年4月11日（周六）"),
        ("100天后是哪天", "2026年6月20日（周六）"),
        (
            "how many days until Christmas?",
            "288 days, from Thursday 12 March 2026 to Friday 25 December 2026.",
        ),
        (
            "how many days between 1 March and 4 April",
            "34 days, from Sunday 1 March 2026 to Saturday 4 April 2026.",
        ),
        (
            "how many weeks since 1 January",
            "10 weeks and 0 days, from Thursday 1 January 2026 to Thursday 12",
        ),
        ("how many days between 1 October and 1 November 2026", "31 days, from Thursday 1 October 2026"),
        ("how many days between 1 December and 1 March 2020", "91 days, from Sunday 1 December 2019"),
        ("how many days from 1 March 2020 to 1 June", "92 days, from Sunday 1 March 2020"),
        ("how many days from today to Christmas", "288 days"),
        ("how many days from 1 May to tomorrow", "49 days"),
        ("how many working days until 23 March", "7 working days after Thursday 12 March 2026"),
        ("离国庆节还有多少天", "从2026年3月12日（周四）到2026年10月1日（周四）是 203 天。"),
    ],
)
def test_a_calculation_is_worked_out_and_shown_as_it_was_read(text, reply):
    outcome = AGENT.run(text)
    assert (outcome.status, outcome.reply[: len(reply)]) == ("done", reply)


@pytest.mark.parametrize(
    "text",
    [
        "3/4", "555-0101", "+44 20 7946-0958", "what is 2026-03-01", "42", "what is 3 apples plus 4", "1,5 + 2",
        "__import__('os').getcwd()", "what day is the review", "what's tomorrow", "how many days of leave",
        "5! + 1", "is 3 - 5 = -2", "$5 + €3", "2 * 50 + 10%", "10% + 50", "10 % -3",
    ],
)  # fmt: skip
def test_anything_else_is_not_taken_for_one(text):
    assert AGENT.run(text).skills == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [("1 / 0", "no value"), ("(1 + 2", "no value"), ("0 ^ -1", "no value"), ("9^9^9", "60 digits")],
)
def test_a_calculation_with_no_result_says_why(text, reason):
    outcome = AGENT.run(text)
    assert outcome.status == "declined" and reason in outcome.reply


def test_an_agents_own_skill_goes_first():
    def add(first: int, second: int) -> int:
        """Add two numbers."""
        return first + second

    assert Agent([add]).run("add 3 and 4").skills == ["add"]
