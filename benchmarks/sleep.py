"""A simulated year of use: does sleep keep the episodes that are needed later?

Each episode has a Pareto-distributed expected number of later needs, whose delays also follow a power law,
as in the environments that Anderson and Schooler (1991) measured. Every week, sleep is held to a fifth of
all the episodes so far, and the two other policies are cut to the size that it leaves. A need finds its
episode, and strengthens it, only if the episode is still held.
"""

import argparse
from typing import Any

import numpy as np

from benchmarks.harness import main
from cogloop.memory import Memory
from cogloop.store.clock import SimulatedClock

DAY = 86400.0
PER_DAY, KEPT_SHARE, SLEEP_DAYS = 100, 0.2, 7
NEEDS_SHAPE, DELAY_SHAPE = 1.5, 0.5
"""Of two Lomax distributions: needs for an episode (mean 2), and days until each (median 3)."""
AFTERWARDS_DAYS = 90
POLICIES = ("sleep", "keep_newest", "least_recently_used")
HAPPENS, NEEDED, SLEEPS = range(3)


def measure(days: int = 365, seed: int = 0) -> dict[str, Any]:
    events = timeline(days, np.random.default_rng(seed))
    memory = Memory(clock=SimulatedClock())
    newest: dict[int, None] = {}
    recent: dict[int, None] = {}
    found, needs, happened = dict.fromkeys(POLICIES, 0), 0, 0
    for at, what, episode in events:
        if at > days * DAY:
            break
        memory.clock.sleep(at - memory.clock.time())
        if what == HAPPENS:
            memory.record(str(episode), f"look into case {episode}", outcome="closed")
            newest[episode] = recent[episode] = None
            happened += 1
        elif what == SLEEPS:
            memory.sleep(keep=int(KEPT_SHARE * happened))
            size = len(memory.episodes)
            newest, recent = (dict.fromkeys(list(held)[len(held) - size :]) for held in (newest, recent))
        else:
            needs += 1
            found["keep_newest"] += episode in newest
            if episode in recent:
                found["least_recently_used"] += 1
                recent[episode] = recent.pop(episode)
            if memory.episodes.get(str(episode)):
                found["sleep"] += 1
                memory.strengthen(str(episode))
    later = [e for at, what, e in events if what == NEEDED and 0 < at - days * DAY <= AFTERWARDS_DAYS * DAY]
    kept = dict(zip(POLICIES, ({int(e.id) for e in memory.episodes}, set(newest), set(recent)), strict=True))
    rows = [
        {
            "policy": policy,
            "kept": len(kept[policy]),
            "needs_met_in_year": found[policy] / needs,
            "needs_met_afterwards": sum(episode in kept[policy] for episode in later) / len(later),
            "episodes_found_afterwards": len(kept[policy].intersection(later)) / len(set(later)),
        }
        for policy in POLICIES
    ]
    return {"episodes": happened, "needs_in_year": needs, "needs_afterwards": len(later), "policies": rows}


def timeline(days: int, rng: np.random.Generator) -> list[tuple[float, int, int]]:
    """(time, what, episode), in order. It ends its last day with a sleep."""
    births = np.sort(rng.uniform(0, days * DAY, days * PER_DAY))
    owners = np.repeat(np.arange(len(births)), rng.poisson(rng.pareto(NEEDS_SHAPE, len(births))))
    needed = births[owners] + DAY * rng.pareto(DELAY_SHAPE, len(owners))
    events = [(at, HAPPENS, episode) for episode, at in enumerate(births.tolist())]
    events += [(at, NEEDED, episode) for episode, at in zip(owners.tolist(), needed.tolist(), strict=True)]
    return sorted(events + [(day * DAY, SLEEPS, 0) for day in range(days, 0, -SLEEP_DAYS)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--seed", type=int, default=0)
    main(measure, parser)
