"""Names made from idempotency keys, for the outbox and the diary."""

import hashlib


def token(key: str) -> str:
    """The same for every try of one step, so that other programs can also tell a repeat."""
    return hashlib.sha256(key.encode()).hexdigest()[:24]
