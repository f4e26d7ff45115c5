"""Patterns over ten copies of a treebank, against reading it, and against one copy."""

import time
from collections.abc import Callable
from functools import partial

from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import find
from agreeviz.trees.reader import read_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank
from benchmarks.driver import TREEBANKS


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def slowest(sentences: tuple[Sentence, ...]) -> float:
    """Each pattern gets a new treebank, so that nothing is remembered."""
    return max(seconds(partial(find, Treebank("", sentences), name)) for name in constructions())


def main() -> None:
    path = TREEBANKS / "hi_hdtb_small-test.conllu.gz"
    reading, sentences = seconds(lambda: read_treebank(path)), read_treebank(path).sentences
    small, large = slowest(sentences), slowest(sentences * 10)
    print(f"The slowest ready-made pattern on {10 * len(sentences):,} sentences: {large:.2f} s")
    print(
        f"{large / (10 * reading):.2f}× the time to read them, and {large / small:.1f}× the time for a tenth"
    )


if __name__ == "__main__":
    main()
