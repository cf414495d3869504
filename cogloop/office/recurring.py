"""The rule of a series that is being booked."""

from typing import Literal

Repeat = Literal["daily", "weekly", "fortnightly", "monthly"]

_RULES = {
    "daily": "FREQ=DAILY",
    "weekly": "FREQ=WEEKLY",
    "fortnightly": "FREQ=WEEKLY;INTERVAL=2",
    "monthly": "FREQ=MONTHLY",
}


def rule_for(repeat: Repeat | None, rule: str) -> str:
    """The rule that the time gave, if any. "A fortnightly call on Mondays" is on every second Monday."""
    if repeat == "fortnightly" and rule.startswith("FREQ=WEEKLY") and "INTERVAL" not in rule:
        return f"{rule};INTERVAL=2"
    return rule or (_RULES[repeat] if repeat else "")
