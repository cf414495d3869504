"""Events and values as JSON for other programs, which need not know the journal's encoding."""

import json
import math
from typing import Any

from cogloop.skills.notation import show
from cogloop.skills.plan import Plan
from cogloop.store.codec import TAG, encode
from cogloop.store.journal import Event


def plain(value: Any) -> Any:
    """A record is an object of its fields, with its class under `$`. Times and decimals are strings."""
    return _untagged(encode(value))


def plain_event(event: Event) -> dict[str, Any]:
    data = {name: show(v) if isinstance(v, Plan) else plain(v) for name, v in event.data.items()}
    return {**event._asdict(), "data": data}


def json_line(value: Any) -> bytes:
    # A lone surrogate has no UTF-8 form, but JSON can hold it escaped.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def _untagged(data: Any) -> Any:
    if isinstance(data, list):
        return [_untagged(item) for item in data]
    if not isinstance(data, dict):
        return None if isinstance(data, float) and not math.isfinite(data) else data
    tag = data.get(TAG)
    if tag == "dict":
        return {str(_untagged(key)): _untagged(item) for key, item in data["value"]}
    if tag == "datetime":
        return data["value"].partition(" ")[0]
    if tag is not None and ":" not in tag:
        return _untagged(data["value"])
    return {key: item.partition(":")[2] if key == TAG else _untagged(item) for key, item in data.items()}
