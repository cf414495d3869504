import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Stub(ThreadingHTTPServer):
    """A chat server on loopback. A reply is (status, body, headers), or a function of the handler."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.replies, self.bodies, self.keys = [], [], []
        self.properties = None
        """With these, it passes for llama-server."""

    def reply(self, body, status=200, **headers):
        self.replies.append((status, body, headers))

    def say(self, content, finish_reason="stop", **fields):
        message = {"role": "assistant", "content": content, **fields}
        usage = {"prompt_tokens": 11, "completion_tokens": 3}
        self.reply({"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage})

    def stream(self, *pieces, end="data: [DONE]\n\n"):
        events = [json.dumps({"choices": [{"delta": {"content": piece}}]}) for piece in pieces]
        self.reply(": keep-alive\n\n" + "".join(f"data: {event}\n\n" for event in events) + end)


class Handler(BaseHTTPRequestHandler):
    def version_string(self):
        return "llama.cpp" if self.server.properties else "stub"

    def do_GET(self):
        self.send_response(200 if self.path == "/props" else 404)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(self.server.properties).encode())

    def do_POST(self):
        self.server.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.keys.append(self.headers["Authorization"])
        reply = self.server.replies.pop(0)
        if callable(reply):
            reply(self)
            return
        status, body, headers = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def stub(monkeypatch):
    with Stub() as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{server.address}/v1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        yield server
        server.shutdown()
