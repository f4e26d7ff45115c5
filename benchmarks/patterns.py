"""Patterns over ten copies of a treebank, against reading it, and against one copy."""

import time
from collections.abc import Callable
from functools import partial

from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import find
from agreeviz.files import decode
from agreeviz.formats.reader import parse_treebank
from benchmarks.machine import TREEBANKS


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def slowest(text: str) -> float:
    """Each pattern gets a newly read treebank, so that nothing is remembered."""
    return max(seconds(partial(find, parse_treebank(text), name)) for name in constructions())


def main() -> None:
    path = TREEBANKS / "hi_hdtb_small-test.conllu.gz"
    text = decode(path.read_bytes(), path.name)
    reading, small, large = seconds(lambda: parse_treebank(text * 10)), slowest(text), slowest(text * 10)
    print(f"The slowest ready-made pattern on {10 * len(parse_treebank(text)):,} sentences: {large:.2f} s")
    print(f"{large / reading:.2f}× the time to read them, and {large / small:.1f}× the time for a tenth")


if __name__ == "__main__":
    main()
