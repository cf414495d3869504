"""Converting checkpoints, and getting them. The real models are compared with the library that they were made for."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from cogloop.models import bert, hub
from cogloop.models.embeddings import MINILM, MULTILINGUAL, EmbeddingsUnavailable, Int8Embedder
from cogloop.models.encoders import converted
from cogloop.models.rankers import cross_encoder, span_reader

WIDTH = 8
PASSAGES = [
    "The board chose the second offer. It comes to 18,750 euros, with delivery before the end of April.",
    "Lunch is served from noon, and the canteen closes at two.",
    "新窑的报价是一万八千元，四月底之前送到。",
]


@pytest.fixture
def checkpoint(tmp_path, monkeypatch):
    """A one-layer BERT with random weights."""
    monkeypatch.setenv("COGLOOP_MODELS", str(tmp_path / "models"))
    folder, rng = tmp_path / "tiny", np.random.default_rng(0)
    folder.mkdir()
    dense = [f"attention.self.{part}" for part in ("query", "key", "value")]
    dense = [f"encoder.layer.0.{name}" for name in (*dense, "attention.output.dense", "intermediate.dense")]
    norms = ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"]
    shapes = {f"embeddings.{kind}_embeddings.weight": (2, WIDTH) for kind in ("word", "token_type")}
    shapes["embeddings.position_embeddings.weight"] = (256, WIDTH)
    for name in (*dense, "encoder.layer.0.output.dense"):
        shapes |= {f"{name}.weight": (WIDTH, WIDTH), f"{name}.bias": (WIDTH,)}
    shapes |= {f"{name}.LayerNorm.{part}": (WIDTH,) for name in norms for part in ("weight", "bias")}
    save_file(
        {n: rng.normal(size=s).astype(np.float32) for n, s in shapes.items()}, folder / "model.safetensors"
    )
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(
        json.dumps({**config, "num_hidden_layers": 1, "num_attention_heads": 2})
    )
    tokenizer = Tokenizer(models.WordLevel({"other": 0, "kiln": 1}, "other"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def test_a_checkpoint_embeds_each_text_as_if_it_were_alone(checkpoint):
    embedder = Int8Embedder(str(checkpoint))
    together = embedder.embed(["kiln", "the kiln " * 500, "door"])
    assert together.shape == (3, WIDTH)
    assert (together[0] == embedder.embed(["kiln"])[0]).all()
    assert (together[0] != together[2]).any()


def test_a_model_is_converted_once_however_many_need_it_and_after_a_failure(checkpoint, monkeypatch):
    real, calls = bert.convert, []

    def convert(config, weights, target):
        calls.append(target)
        if len(calls) == 1:
            target.write_bytes(b"half a graph")
            raise OSError("The disk is full")
        real(config, weights, target)

    monkeypatch.setattr(bert, "convert", convert)
    with pytest.raises(EmbeddingsUnavailable, match="disk is full"):
        Int8Embedder(str(checkpoint)).embed(["kiln"])
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(converted, [str(checkpoint)] * 3))) == 1
    assert len(calls) == 2
    assert Int8Embedder(str(checkpoint)).embed(["kiln"]).shape == (1, WIDTH)


def test_another_architecture_is_refused_by_name(checkpoint):
    (checkpoint / "config.json").write_text('{"model_type": "mpnet"}')
    with pytest.raises(EmbeddingsUnavailable, match="bert, roberta"):
        Int8Embedder(str(checkpoint)).embed(["kiln"])


def test_a_silent_hub_is_asked_by_one_process_and_again_after_an_hour(tmp_path):
    script = "from cogloop.models.embeddings import *; try_embed(load_embedder('minilm'), ['x'])"
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.setblocking(False)
        environment = {k: v for k, v in os.environ.items() if "proxy" not in k.lower() and k[:3] != "HF_"}
        environment |= {
            "HF_HOME": str(tmp_path / "hf"),
            "HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "HF_HUB_ETAG_TIMEOUT": "1",
            "COGLOOP_MODELS": str(tmp_path),
        }

        def asks():
            run = subprocess.run(
                [sys.executable, "-c", script], capture_output=True, text=True, env=environment
            )
            assert "the hub did not answer" in run.stderr
            assert "full text only" in run.stderr
            try:
                silent.accept()[0].close()
            except BlockingIOError:
                return False
            return True

        assert [asks(), asks()] == [True, False]
        (mark,) = tmp_path.glob("retrieval/unreachable-*")
        os.utime(mark, (0, mark.stat().st_mtime - hub.RETRY_SECONDS))
        assert asks()


@pytest.mark.extra
@pytest.mark.parametrize("model", [MINILM, MULTILINGUAL])
def test_converted_embedders_agree_with_sentence_transformers(model):
    from sentence_transformers import SentenceTransformer

    wanted = SentenceTransformer(model).encode(PASSAGES, normalize_embeddings=True)
    assert (Int8Embedder(model).embed(PASSAGES) * wanted).sum(axis=1).min() > 0.97


@pytest.mark.extra
@pytest.mark.parametrize("english", [True, False])
def test_converted_cross_encoders_agree_with_sentence_transformers(english):
    import torch
    from sentence_transformers import CrossEncoder

    ours, pairs = cross_encoder(english=english), [("how much is the offer?", p) for p in PASSAGES]
    wanted = CrossEncoder(ours.name).predict(pairs, activation_fn=torch.nn.Identity())
    assert [ours.score(*pair) for pair in pairs] == pytest.approx(wanted, abs=0.6)


@pytest.mark.extra
def test_the_reader_marks_an_answer_and_is_less_sure_where_there_is_none():
    found, absent = (span_reader().read("How much is the offer?", passage) for passage in PASSAGES[:2])
    assert PASSAGES[0][found.start : found.end] == "18,750 euros"
    assert absent.margin + 2 < found.margin
