"""Measuring time and memory."""

import resource
import sys
import time
import timeit
from collections.abc import Callable


def best_of(runs: int, work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=runs))


def cpu_seconds(work: Callable[[], object]) -> float:
    """Which other work on the machine disturbs least."""
    return timeit.timeit(work, timer=time.process_time, number=1)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
