"""Measuring time and memory."""

import os
import resource
import subprocess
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


def growth(small: float, large: float) -> str:
    return f"{small:6.2f} s {large:6.2f} s {large / small:4.1f}×"


def cost(*arguments: str) -> tuple[float, float]:
    """Of running Python with these: seconds of CPU, and megabytes at the peak."""
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000
