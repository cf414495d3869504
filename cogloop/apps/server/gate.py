"""What a request must pass before any route sees it: the token, and the limit on its size."""

import base64
import hmac
import os
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.responses import JSONResponse

from cogloop import limits
from cogloop.errors import InputError
from cogloop.store.database import Database

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

OPEN_PATHS = ("/health", "/openapi.json")
TOKEN_FILE = "serve.token"
SHORTEST_TOKEN = 16


def token_of(database: Database) -> tuple[str, str]:
    """The token and where it is from. One that is made up is kept, so that clients outlast a restart."""
    place, token = "COGLOOP_TOKEN", os.environ.get("COGLOOP_TOKEN")
    if token is None:
        with database.transaction():  # several servers of one home may start at once
            path = database.files.path(TOKEN_FILE)
            if not path.exists():
                database.files.write(TOKEN_FILE, secrets.token_urlsafe(32).encode())
        place, token = str(path), path.read_text("utf-8-sig", "replace")
    token = token.strip()
    if len(token) < SHORTEST_TOKEN or not all("!" <= character <= "~" for character in token):
        raise InputError(
            f"The token in {place} needs {SHORTEST_TOKEN} or more ASCII characters, and no space."
        )
    return token, place


class Gate:
    """ASGI middleware. It also counts the responses by status."""

    def __init__(self, app: Any, token: str, responses: Counter[int]) -> None:
        self._app, self._token, self._responses = app, token.encode(), responses

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._responses[message["status"]] += 1
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif scope["path"] not in OPEN_PATHS and not self._admits(scope):
            scheme = 'Basic realm="cogloop"' if scope["method"] == "GET" else "Bearer"
            detail = {"detail": "Send the token in the header Authorization: Bearer TOKEN."}
            await JSONResponse(detail, 401, {"WWW-Authenticate": scheme})(scope, receive, counted)
        elif (body := await _body(scope, receive)) is None:
            detail = {"detail": f"A body can have {limits.HTTP_BODY_BYTES:,} bytes."}
            await JSONResponse(detail, 413)(scope, receive, counted)
        elif body["type"] == "http.request":
            unread = [body]

            async def again() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, again, counted)

    def _admits(self, scope: Message) -> bool:
        scheme, _, given = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
        # A browser repeats a password for any site that links here, so a password can only read.
        if scheme.lower() == b"basic" and scope["method"] == "GET":
            try:
                return hmac.compare_digest(base64.b64decode(given).partition(b":")[2], self._token)
            except ValueError:
                return False
        return scheme.lower() == b"bearer" and hmac.compare_digest(given.strip(), self._token)


async def _body(scope: Message, receive: Receive) -> Message | None:
    """The whole body as one message, or the client's leaving, or None if it is too large."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > limits.HTTP_BODY_BYTES:
        return None
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limits.HTTP_BODY_BYTES:
            return None
        if not message.get("more_body"):
            return message | {"body": bytes(body)}
    return message
