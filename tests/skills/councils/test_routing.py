import csv
import io
from pathlib import Path

import numpy as np
import pytest

from cogloop import InputError
from cogloop.errors import StorageError
from cogloop.memory.activation import softmax
from cogloop.models.embeddings import EmbeddingsUnavailable, unit
from cogloop.skills.councils import load_council, train_router
from cogloop.skills.councils.loading import council_revision
from cogloop.skills.councils.routing import detectors, semantic
from cogloop.skills.councils.routing.training import calibrate, pool_weights
from cogloop.store.database import Database

with (Path(__file__).parents[3] / "examples/tickets/tickets.csv").open(newline="") as file:
    TICKETS = [(row["text"], row["category"]) for row in csv.DictReader(file)]


class Noise:
    name = "noise"
    works = True

    def embed(self, texts):
        if not self.works:
            raise EmbeddingsUnavailable("It is gone.")
        return unit([np.random.default_rng(list(text.encode())).normal(size=8) for text in texts])


def test_a_stored_router_decides_as_the_trained_one_and_doubts_a_strange_text(tmp_path):
    router = train_router(TICKETS)
    router.save("desk", tmp_path)
    stored = load_council("desk", tmp_path)
    fresh, again = (
        council.decide("my pasword is not accepted") for council in (router.council("desk"), stored)
    )
    assert (again.decision, again.confidence) == ("account", pytest.approx(fresh.confidence, abs=0.01))
    strange = stored.decide("🦆")
    assert strange.abstained and strange.decision in stored.labels


def test_training_again_replaces_the_router_and_keeps_its_queue(tmp_path):
    train_router(TICKETS).save("desk", tmp_path)
    load_council("desk", tmp_path).decide("🦆")
    before = council_revision("desk", tmp_path)
    train_router([("退款", "账单"), ("我要退款", "账单"), ("快递没到", "物流"), ("快递太慢", "物流")]).save(
        "desk", tmp_path
    )
    council = load_council("desk", tmp_path)
    assert len(council.waiting()) == 1 and council_revision("desk", tmp_path) != before
    assert council.decide("我的快递在哪里").decision == "物流"


def test_cross_validation_gives_useless_members_little_weight_and_the_router_outlives_them():
    embedder = Noise()
    router = train_router(TICKETS, embedder=embedder)
    weights = {member["member"]: member["weight"] for member in router.summary()["members"]}
    assert max(weights["kernel"], weights["neighbours"]) < min(weights["words"], weights["letters"])
    embedder.works = False
    decision = router.council("desk").decide("where is my parcel")
    assert (decision.decision, sum(vote.failed for vote in decision.votes)) == ("delivery", 2)
    with pytest.raises(EmbeddingsUnavailable):
        train_router(TICKETS, embedder=embedder)


def test_a_pickle_in_the_home_is_refused(tmp_path):
    train_router(TICKETS).save("desk", tmp_path)
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    Database(tmp_path)._connection.query("UPDATE router_arrays SET data = ?", (pickled.getvalue(),))
    with pytest.raises(StorageError, match="Train it again"):
        load_council("desk", tmp_path)


@pytest.mark.parametrize(
    "examples", [[], [("a", "x"), ("b", "x")], [("a", "x"), ("b", "y")], [("", "x"), *TICKETS]]
)
def test_too_little_to_learn_from_is_refused(examples):
    with pytest.raises(InputError):
        train_router(examples)


@pytest.mark.parametrize("texts", [("cat", "cats", "dog"), ("?", "!", "…")])
def test_three_examples_are_enough(texts):
    council = train_router(zip(texts, "aab", strict=True), embedder=Noise()).council("c")
    assert not any(vote.abstained for vote in council.decide("cat").votes)


def test_the_blocked_solver_agrees_with_numpy(monkeypatch):
    monkeypatch.setattr(semantic, "BLOCK", 16)
    random = np.random.default_rng(0)
    centres, targets = unit(random.normal(size=(50, 6))), random.random((50, 3), np.float32)
    exact = np.linalg.solve(semantic.kernel(centres, centres) + semantic.RIDGE * np.eye(50), targets)
    assert semantic.solve_ridge(centres, targets) == pytest.approx(exact, abs=1e-3)


def test_detectors_find_one_telling_token_among_many():
    random = np.random.default_rng(0)
    truth = np.arange(120) % 3
    texts = [random.normal(size=(random.integers(2, 12), 8)).astype(np.float16) for _ in truth]
    for text, label in zip(texts, truth, strict=True):
        text[random.integers(len(text)), label] = 8
    model = detectors.fit(texts[:90], np.eye(3, dtype=np.float32)[truth[:90]])
    assert list(detectors.score(model, texts[90:]).argmax(axis=1)) == list(truth[90:])


def test_calibration_and_pooling_recover_what_made_the_labels():
    random = np.random.default_rng(0)
    scores = random.normal(size=(2, 3000, 4))
    beliefs = softmax(scores, 0.3)

    def drawn(shares):
        return (shares.cumsum(axis=1) > random.random((3000, 1))).argmax(axis=1)

    assert calibrate(scores[0], drawn(beliefs[0])) == pytest.approx(0.3, rel=0.1)
    truth = drawn(0.8 * beliefs[0] + 0.2 * beliefs[1])
    assert 0.65 < pool_weights(beliefs[:, np.arange(3000), truth])[0] < 0.8  # drawn a little towards 0.5


@pytest.mark.extra
def test_with_the_real_embedder_it_routes_words_that_it_never_saw(tmp_path):
    train_router(TICKETS).save("desk", tmp_path)
    golden = [
        ("reimbursement overdue", "billing"),
        ("package lost by postman", "delivery"),
        ("credentials rejected", "account"),
    ]
    figures = load_council("desk", tmp_path).check(golden)
    assert figures.accuracy == 1 and [member["failed"] for member in figures.members] == [0] * 5
