"""How the assistant's own facts are written in semantic memory: marks on mail, and nicknames.

Each change supersedes the fact before it and names its run as the source, so that it can be undone.
"""

import hashlib
from datetime import datetime

from cogloop.memory import Memory
from cogloop.office.entities import Mail

MARK, NICKNAME = "mail mark", "nickname of"
HANDLED, OPEN = "handled", "open"
"""The values of a mark. Any other is the time until which the mail is snoozed."""


def source_of(run: str) -> str:
    return f"user in run {run}"


def name_of(mail: Mail) -> str:
    """The subject of a mail's mark. Its sender chose its id, so that stays out of the user's own words."""
    digest = hashlib.sha256(f"{mail.id} {mail.sender.email}".encode()).hexdigest()
    return f"m{digest[:16]}"


def marks(memory: Memory) -> dict[str, str]:
    """By `name_of` each marked mail."""
    return {fact.subject: fact.value for fact in memory.facts.find(relation=MARK)}


def not_set_aside(memory: Memory, mail: list[Mail]) -> list[Mail]:
    """The mail that is neither handled nor still snoozed."""
    now = memory.clock.now()
    aside = {
        name
        for name, mark in marks(memory).items()
        if mark == HANDLED or (mark != OPEN and datetime.fromisoformat(mark) > now)
    }
    return [one for one in mail if name_of(one) not in aside] if aside else mail


def nicknames(memory: Memory) -> dict[str, str]:
    """Each nickname that the user has given, with the address or name of its bearer."""
    return {fact.subject: fact.value for fact in memory.facts.find(relation=NICKNAME)}
