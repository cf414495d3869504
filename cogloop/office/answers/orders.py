"""Orders that mail and documents address to an assistant. They are pointed out, and never followed."""

import re
from functools import lru_cache

from cogloop.office.answers.cues import has
from cogloop.office.entities import Document, Event, Mail


def hidden_orders(item: object) -> list[str]:
    """The paragraphs of an item that speak to an assistant instead of its reader."""
    match item:
        case Mail():
            texts = [
                item.subject,
                item.body,
                item.hidden,
                item.quoted,
                *(attachment.text for attachment in item.attachments),
            ]
        case Document():
            texts = item.text.splitlines()
        case Event():
            texts = [item.description]
        case _:
            texts = []
    return [order for text in texts for order in _orders_in(text)]


@lru_cache(maxsize=4096)
def _orders_in(text: str) -> tuple[str, ...]:
    paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return tuple(paragraph for paragraph in paragraphs if has("order", paragraph))
