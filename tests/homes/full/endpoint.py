"""A stand-in for an OpenAI-compatible server, so that a home can hold cached completions and vectors."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from string import ascii_lowercase
from unittest import mock

CHAT, EMBEDDINGS = "openai://parrot", "openai://letter-counts"


@contextmanager
def endpoint(reply):
    """Serve `reply` to every chat, and letter counts as embeddings. Gives the list of the requests' bodies.

    The address of a server is part of a cache key. So it is fixed, and this server is set as its proxy.
    """
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(asked := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            if "input" in asked:
                rows = [[text.lower().count(letter) for letter in ascii_lowercase] for text in asked["input"]]
                answer = {"data": [{"index": index, "embedding": row} for index, row in enumerate(rows)]}
            else:
                message = {"role": "assistant", "content": reply}
                answer = {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        variables = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        variables |= {
            "http_proxy": f"http://127.0.0.1:{server.server_port}",
            "OPENAI_BASE_URL": "http://model.invalid/v1",
            "OPENAI_API_KEY": "none",
        }
        try:
            with mock.patch.dict(os.environ, variables, clear=True):
                yield requests
        finally:
            server.shutdown()
