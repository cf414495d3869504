"""Events and values as JSON for other programs, which need not know the journal's encoding."""

import json
from typing import Any

from cogloop.skills.notation import show
from cogloop.skills.plan import Plan
from cogloop.store.codec import encode, untagged
from cogloop.store.journal import JournalEntry


def plain(value: Any) -> Any:
    """A record is an object of its fields, with its class under `$`. Times and decimals are strings."""
    return untagged(encode(value))


def plain_event(event: JournalEntry) -> dict[str, Any]:
    data = {name: show(v) if isinstance(v, Plan) else plain(v) for name, v in event.data.items()}
    return {"run": event.run, "tick": event.tick, "kind": event.kind, "at": event.at, "data": data}


def json_line(value: Any) -> bytes:
    # A lone surrogate has no UTF-8 form, but JSON can hold it escaped.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")
