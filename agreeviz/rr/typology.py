"""Where a language lies between free order and telling morphology. docs/rr.md states the method."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agreeviz.rr.census import Census
from agreeviz.rr.marking import UNKNOWN

LEAST_CLAUSES = 20
_RESAMPLES = 1000
Counts = NDArray[np.int64]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Position(NamedTuple):
    clauses: int
    freedom: Estimate  # bits: the entropy of the order of subject, verb and object
    marking: Estimate  # bits, from 0 to 1: what an argument's Case or adposition tells about its role


def entropy(counts: Counts) -> NDArray[np.float64]:
    """Over the last axis, in bits, with the Miller-Madow correction: a small sample looks tidier than it is."""
    total = counts.sum(-1)
    p = counts / total[..., None]
    plain = -(p * np.log2(np.where(p > 0, p, 1))).sum(-1)
    corrected: NDArray[np.float64] = plain + ((counts > 0).sum(-1) - 1) / (2 * total * np.log(2))
    return corrected


def _estimate(counts: Counts, measure: Callable[[Counts], NDArray[np.float64]], most: float) -> Estimate:
    """The bootstrap's spread, moved to lie round the estimate, since resampling adds a bias of its own."""
    resampled = measure(np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), _RESAMPLES))
    spread = np.percentile(resampled, [2.5, 97.5]) - resampled.mean()
    return Estimate(*np.clip(measure(counts) + np.array([0, *spread]), 0, most).tolist())


@lru_cache(maxsize=32)
def position(census: Census) -> Position | None:
    """None with too few transitive clauses in which the marking of both arguments is known."""
    orders, pairs = Counter[str](), Counter[tuple[str, str]]()
    for clause, count in sorted(census.clauses.items()):
        if order := clause.word_order:
            orders[order] += count
            if UNKNOWN not in (marks := (clause.subject_mark, clause.object_mark)):
                pairs[marks] += count
    if pairs.total() < LEAST_CLAUSES:
        return None
    known = sorted({mark for pair in pairs for mark in pair})
    of_role = [
        np.array([[pair[role] == mark for mark in known] for pair in pairs], np.int64) for role in (0, 1)
    ]

    def information(counts: Counts) -> NDArray[np.float64]:
        subjects, objects = (counts @ table for table in of_role)
        return entropy(subjects + objects) - (entropy(subjects) + entropy(objects)) / 2

    freedom = _estimate(np.array(list(orders.values())), entropy, np.log2(6))
    return Position(orders.total(), freedom, _estimate(np.array(list(pairs.values())), information, 1))
