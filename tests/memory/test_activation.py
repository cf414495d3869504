"""equations.json holds closed-form values, which were checked against Lisp ACT-R and PyACTUp."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from cogloop.errors import InputError
from cogloop.memory import DeclarativeMemory, Parameters, activation

REFERENCE = json.loads(Path(__file__).with_name("equations.json").read_text())
RECENT = {"exact": None, "optimized": 0, "hybrid_k1": 1, "hybrid_k2": 2}


def stored(now, uses, seed=0, **parameters):
    memory = DeclarativeMemory(Parameters(**parameters), rng=seed)
    memory.clock.sleep(now)
    for at, slots in uses:
        memory.learn(slots, at)
    return memory


@pytest.mark.parametrize("case", REFERENCE["base_level"])
def test_base_levels_match_the_reference(case):
    ages, recent = case["now_s"] - np.array(case["presentations_s"]), RECENT[case["mode"]]
    if recent is None:
        level = activation.base_level(ages, case["decay"])
    elif recent == 0:
        level = activation.optimized_base_level(len(ages), ages[0], case["decay"])
    else:
        level = activation.hybrid_base_level(ages[-recent:], len(ages), ages[0], case["decay"])
    memory = stored(case["now_s"], [(at, {"a": 1}) for at in case["presentations_s"]], recent=recent)
    assert [level, memory.retrieve().base_level] == approx([case["expected"]] * 2, abs=1e-12)


def test_spreading_matches_the_reference():
    case = REFERENCE["spreading"]
    facts = [(0, {"person": person, "place": place}) for person, place in case["facts"].values()]
    found = stored(1, facts, strength=case["S"], attention=case["W"]).explain(sources=case["sources"])
    spread = {tuple(retrieval.chunk.values()): retrieval.spreading for retrieval in found}
    assert {name: spread[tuple(case["facts"][name])] for name in case["expected"]} == approx(case["expected"])


def test_partial_matching_and_blending_match_the_reference():
    case = REFERENCE["partial_matching_and_blending"]
    uses = [(at, {"size": size, "outcome": pay}) for at, size, pay in case["instances_time_size_outcome"]]
    similarity = {"size": lambda a, b: -abs(a - b) / 10}
    memory = stored(10, uses, mismatch=case["mismatch"], temperature=0.5, similarity=similarity)
    near = {"size": case["probe_size"]}
    assert [r.activation for r in memory.explain(near=near)] == approx(sorted(case["activations"])[::-1])
    assert activation.softmax(case["activations"], 0.5) == approx(case["weights"])
    assert memory.blend("outcome", near=near) == approx(case["blended"])


def test_probability_latency_and_utility_match_the_reference():
    p, t, u = REFERENCE["retrieval_probability"], REFERENCE["latency"], REFERENCE["utility"]
    assert activation.retrieval_probability(p["activation"], p["threshold"], p["s"]) == approx(p["expected"])
    times = activation.latency([t["activation"], -9], t["F"], threshold=t["threshold"])
    assert times == approx([t["expected_s"], t["failure_s"]])
    delays = u["reward_at_s"] - np.array(u["selected_at_s"])
    assert activation.learn_utility(u["initial"], u["reward"], delays, u["alpha"]) == approx(u["expected"])


def test_noisy_retrievals_succeed_as_often_as_the_equation_says():
    memory = stored(10, [(0, {"a": 1})], noise=0.5, threshold=-2)
    share = np.mean([bool(memory.retrieve()) for _ in range(5000)])
    assert share == approx(REFERENCE["retrieval_probability"]["expected"], abs=0.015)
    noise = activation.logistic_noise(np.random.default_rng(0), 0.5, 50_000)
    assert noise.var() == approx((math.pi * 0.5) ** 2 / 3, rel=0.03)


def test_a_use_of_an_active_chunk_decays_faster():
    assert activation.spacing_decays([0, 100], 0.2, 0.18) == approx([0.18, 0.2 * 100**-0.18 + 0.18])
    massed, spaced = (
        stored(times[-1] + 1e5, [(at, {"a": 1}) for at in times], spacing=0.2, decay=0.18).retrieve()
        for times in ([0, 1, 2], [0, 1000, 2000])
    )
    assert spaced.base_level > massed.base_level


def test_equations_broadcast_and_nan_pads_a_history():
    ages = np.array([[1, 4, np.nan], [np.nan] * 3])
    levels = activation.base_level(ages, np.array([0.5, 1.0])[:, None, None])
    assert levels.tolist() == [[approx(math.log(1.5)), -math.inf], [approx(math.log(1.25)), -math.inf]]
    assert activation.hybrid_base_level([[4], [4]], [1, 3], 4) == approx(np.log([0.5, 1.5]))
    assert activation.spacing_decays([0, 5, 9], [0.1, 0.2], 0.3).shape == (2, 3)


def test_edges_stay_finite():
    assert activation.retrieval_probability([-1, 0, 1], 0, 0).tolist() == [0, 1, 1]
    assert activation.blend([1, 3], [5000, 5000], 0.1) == 2
    assert activation.association([100, 2], 1.6, [1, 0]).tolist() == [0, 0]
    with pytest.raises(InputError, match="decay"):
        activation.optimized_base_level(3, 10, 1.0)


@given(
    size=st.integers(1, 300),
    seed=st.integers(0, 1000),
    noise=st.sampled_from([0, 0.05, 0.25, 2]),
    decay=st.sampled_from([0, 0.5, 1.2]),
    tail=st.sampled_from([1.3, 3]),
    asked=st.sampled_from([{}, {"slots": {"group": 0}}, {"near": {"group": 1}, "sources": [0, 7]}]),
)
def test_pruning_picks_the_same_winner_as_the_plain_computation(size, seed, noise, decay, tail, asked):
    rng = np.random.default_rng(seed)
    histories = [rng.uniform(0, 100, min(rng.zipf(tail), 30)).round(1) for _ in range(size)]
    uses = [(at, {"n": n, "group": n % 2}) for n, times in enumerate(histories) for at in times]
    memory = stored(100, uses, seed, noise=noise, decay=decay, base_constant=3)
    winner = memory.retrieve(**asked)
    memory.rng = np.random.default_rng(seed)
    plain = memory.explain(**asked)
    assert winner.activation == approx(plain[0].activation, abs=1e-9)
    assert winner.chunk in [r.chunk for r in plain if r.activation > plain[0].activation - 1e-12]
    assert winner.base_level == approx(3 + activation.base_level(100 - histories[winner.chunk["n"]], decay))


@pytest.mark.parametrize("decay", [0.5, 0.9])
def test_pruning_picks_the_same_winner_among_long_histories(decay):
    rng = np.random.default_rng(0)
    counts = [*rng.integers(900, 1200, 8), *[1] * 100]
    uses = [(at, {"n": n}) for n, count in enumerate(counts) for at in rng.uniform(0, 1e4, count)]
    memory, winners = stored(1e4 + 5, uses, noise=0.2, decay=decay), set()
    for seed in range(25):
        memory.rng = np.random.default_rng(seed)
        winner = memory.retrieve()
        memory.rng = np.random.default_rng(seed)
        assert winner == memory.explain()[0]
        winners.add(winner.chunk["n"])
    assert len(winners) > 1


def test_learning_a_chunk_again_strengthens_it_and_retrieving_does_not():
    memory = stored(10, [(5, {"a": 1, "b": 2}), (0, {"b": 2, "a": 1}), (6, {"a": 1, "b": 3})])
    assert memory.retrieve({"a": 1}).chunk == {"a": 1, "b": 2}
    assert (len(memory), memory.history({"a": 1, "b": 2})) == (2, [0, 5])
    assert memory.base_level({"a": 1, "b": 2}, at=4) == approx(math.log(0.5))
    assert [row["uses"] for row in memory.table()] == [2, 1]


@pytest.mark.parametrize("size", [6, 600])
def test_every_requested_slot_must_match(size):
    memory = stored(1, [(0, {"n": n, "two": n % 2, "three": n % 3}) for n in range(size)])
    assert {r.chunk["n"] for r in memory.explain({"two": 1, "three": 2})} == set(range(5, size, 6))
    assert not memory.retrieve({"two": 1, "absent": 0})


def test_a_failure_takes_the_time_of_the_threshold_and_says_how_near_it_came():
    memory = stored(100, [(0, {"a": 1})], threshold=-2, latency_factor=0.4)
    failure = memory.retrieve()
    assert (failure.chunk, memory.blend("a")) == (None, None)
    assert (failure.latency, failure.activation) == approx((REFERENCE["latency"]["failure_s"], -math.log(10)))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Parameters(noise=-1),
        lambda: Parameters(decay=math.nan),
        lambda: Parameters(recent=1, spacing=0.2),
        lambda: DeclarativeMemory().learn({"a": []}),
        lambda: DeclarativeMemory().learn({"a": 1}, at=5),
        lambda: stored(1, [(0, {"a": "x"})]).blend("a"),
        lambda: stored(1, [(0, {"a": 1})], similarity={"a": lambda a, b: 0.5}).retrieve(near={"a": 2}),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(InputError):
        misuse()


@pytest.mark.parametrize("equation", [{}, {"recent": 0}, {"recent": 1}, {"spacing": 0.3}])
def test_pruning_stays_right_as_chunks_are_used_and_the_clock_or_the_parameters_change(equation):
    rng = np.random.default_rng(0)
    uses = [(at, {"n": n % 150}) for n, at in enumerate(rng.uniform(0, 100, 400))]
    memory = stored(100, uses, noise=0.1, **equation)
    for turn in range(60):
        memory.learn({"n": int(rng.integers(160))})
        memory.clock.sleep(-20 if turn % 7 == 6 else rng.exponential(5))
        if turn == 30:
            memory.parameters = Parameters(noise=0.1, decay=0.1, base_constant=2, **equation)
        memory.rng = np.random.default_rng(turn)
        winner = memory.retrieve()
        memory.rng = np.random.default_rng(turn)
        assert winner.activation == approx(memory.explain()[0].activation)
