"""One contract for every back end. The endpoint is a loopback server in front of the real MiniLM."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from cogloop.errors import InputError
from cogloop.memory import Memory
from cogloop.models.embeddings import EmbeddingsUnavailable, OpenAIEmbedder, default_embedder, load_embedder


@contextmanager
def endpoint(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            status, body = answer(texts)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield OpenAIEmbedder("served", f"http://127.0.0.1:{server.server_port}/v1")
        server.shutdown()


def minilm_out_of_order(texts):
    vectors = 3 * load_embedder("minilm").embed(texts)
    return 200, {"data": [{"index": n, "embedding": row.tolist()} for n, row in enumerate(vectors)][::-1]}


@pytest.fixture(params=["minilm", "multilingual", "endpoint"])
def embedder(request):
    if request.param == "endpoint":
        with endpoint(minilm_out_of_order) as embedder:
            yield embedder
    else:
        yield load_embedder(request.param)


@pytest.mark.extra
def test_vectors_are_unit_rows_that_do_not_depend_on_their_batch(embedder):
    texts = ["a short one", "", "long " * 3000, "白鹭 \ud800", "a somewhat longer one than the first"]
    vectors = embedder.embed(texts)
    assert (vectors.dtype, len(vectors), len(embedder.embed([]))) == (np.float32, 5, 0)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] == pytest.approx(embedder.embed(texts[:1])[0], abs=1e-4)


@pytest.mark.extra
@pytest.mark.parametrize("index", ["numpy", "chroma"])
def test_recall_finds_a_paraphrase_with_no_word_in_common(embedder, index, tmp_path):
    with Memory(tmp_path, embedder=embedder, index=index) as memory:
        for text in ("The physician prescribed antibiotics", "Our automobile broke down", "Rent is due"):
            memory.remember(text)
        assert memory.recall("car trouble")[0].episode.text == "Our automobile broke down"


@pytest.mark.extra
def test_the_multilingual_model_recalls_across_languages():
    with Memory(embedder="multilingual") as memory:
        for text in ("医生给我开了药", "汽车在路上坏了", "房租该交了"):
            memory.remember(text)
        assert memory.recall("car trouble")[0].episode.text == "汽车在路上坏了"


@pytest.mark.extra
def test_a_cached_model_loads_without_opening_a_socket():
    load_embedder("minilm").embed(["download it first"])
    script = (
        "import sys; sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo')"
        " and sys.exit(event));"
        "from cogloop.models.embeddings import default_embedder; print(default_embedder().embed(['x']).shape)"
    )
    environment = {**os.environ, "COGLOOP_EMBEDDINGS": ""}
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert (result.stdout, result.stderr) == ("(1, 384)\n", "")


@pytest.mark.parametrize("reply", [(404, {}), (200, {"data": None}), (200, {"data": [{"embedding": [1.0]}]})])
def test_a_faulty_endpoint_is_a_clear_failure(reply):
    with endpoint(lambda texts: reply) as embedder, pytest.raises(EmbeddingsUnavailable, match="served"):
        embedder.embed(["one", "two"])


def test_an_endpoint_that_allows_ten_texts_a_request_embeds_any_number():
    def at_most_ten(texts):
        rows = [{"index": n, "embedding": [1.0, float(text)]} for n, text in enumerate(texts)]
        return (200, {"data": rows}) if len(texts) <= 10 else (400, {})

    with endpoint(at_most_ten) as embedder:
        vectors = embedder.embed([str(number) for number in range(25)])
    assert vectors[:, 1] / vectors[:, 0] == pytest.approx(range(25))


def test_the_environment_chooses_the_default_and_otherwise_the_language_does(monkeypatch):
    assert default_embedder() is None
    monkeypatch.delenv("COGLOOP_EMBEDDINGS")
    assert default_embedder() is load_embedder("minilm")
    assert default_embedder(english=False) is load_embedder("multilingual")
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "openai://small")
    assert default_embedder().name == "openai://small"
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "minlim")
    with pytest.raises(InputError, match="minilm"):
        default_embedder()
