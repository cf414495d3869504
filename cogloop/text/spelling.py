"""Slips of the finger. Short words have many real neighbours, so each kind of slip counts only from some length."""

import math
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

WORD_CLASSES = Path(__file__).with_name("word_classes.txt")
"""A word and its three classes on each line, the broadest first. `benchmarks/word_classes.py` makes it."""

_REPEATED = re.compile(r"(.)\1")


class Tolerance(NamedTuple):
    """For each kind of slip, the least length of a typed word in which it is taken for one."""

    swapped: float = math.inf
    doubled: float = math.inf
    dropped: float = math.inf
    added: float = math.inf
    changed: float = math.inf
    two_slips: float = math.inf
    endings: bool = True
    """Whether the last letters may be a slip too. They may as well be an inflection."""


UNMISTAKABLE = Tolerance(swapped=6, doubled=4)
"""For a word that alone decides what is done. These slips also keep the set of its letters."""
IN_ORDERS = Tolerance(swapped=4, doubled=4, dropped=5, added=7, changed=7, endings=False)
"""Slips that seldom make another real word: "spend" is not "send"."""
IN_QUERIES = Tolerance(swapped=4, doubled=4, dropped=5, added=8, changed=8, two_slips=9)
"""For words to search by, where a wrong guess costs little."""
IN_NAMES = Tolerance(swapped=4, doubled=4, dropped=4, added=5, changed=6)
"""For a word that is known to be a name. One changed letter in a short name makes another name."""


@cache
def word_classes() -> dict[str, str]:
    """The commonest 20,000 English words, each with its classes of meaning."""
    return dict(line.split(" ", 1) for line in WORD_CLASSES.read_text("utf-8").splitlines())


def corrections(typed: str, known: Collection[str], tolerance: Tolerance) -> list[str]:
    """The known words that `typed` may be a slip for, the closest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    close = process.extract(typed, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    return [word for word, _, _ in close if is_slip(typed, word, tolerance)]


def is_slip(typed: str, meant: str, tolerance: Tolerance) -> bool:
    """Whether one word is the other, mistyped. The first letter is taken on trust."""
    from rapidfuzz.distance import OSA

    if typed == meant or typed[:1] != meant[:1]:
        return False
    distance = OSA.distance(typed, meant, score_cutoff=2)
    if distance > 1:
        return distance == 2 and len(typed) >= tolerance.two_slips
    if sorted(typed) == sorted(meant):
        return len(typed) >= tolerance.swapped
    if _REPEATED.sub(r"\1", typed) == _REPEATED.sub(r"\1", meant):
        return len(typed) >= tolerance.doubled + (len(typed) < len(meant))  # "shot" is not "shoot"
    if len(typed) < len(meant):
        at_end = meant.startswith(typed) and not (meant.endswith("e") and len(typed) >= 6)
        return len(typed) >= tolerance.dropped and (tolerance.endings or not at_end)
    at_end = meant.startswith(typed[:-2])
    least = tolerance.added if len(typed) > len(meant) else tolerance.changed
    return len(typed) >= least and (tolerance.endings or not at_end)
