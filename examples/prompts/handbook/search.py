"""Functions that handbook.ai.yaml calls."""

import re


def closest(text: str, question: str) -> str:
    """The paragraph that shares the most words with the question."""
    wanted = set(re.findall(r"\w{4,}", question.lower()))
    return max(
        text.split("\n\n"), key=lambda paragraph: len(wanted & set(re.findall(r"\w+", paragraph.lower())))
    )
