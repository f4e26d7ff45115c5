"""Verdicts on a treebank: `agreeviz check` against `agreeviz evaluate`, and then Python's calls and Fit."""

import warnings
from functools import partial

import torch

import agreeviz
from agreeviz.search.analysis.fit import fit
from agreeviz.trees.sentence import Sentence
from benchmarks.machine import TREEBANKS
from benchmarks.timing import cost, cpu_seconds

_TEST, _TRAIN = (TREEBANKS / f"hi_hdtb_small-{split}.conllu.gz" for split in ("test", "train"))


def _commands() -> None:
    turns = [
        [cost("-m", "agreeviz", name, str(_TEST))[0] for name in ("check", "evaluate")] for _ in range(2)
    ]
    check, evaluate = map(min, zip(*turns, strict=True))
    print(f"check {check:.1f} s of CPU, evaluate {evaluate:.1f} s: {check / evaluate:.2f}×")


def _checked(sentences: list[Sentence]) -> object:
    return agreeviz.check(sentences, "hindi")


def _iterated(sentences: list[Sentence]) -> object:
    return [probe.goal for search in agreeviz.find_goals(sentences, "hindi") for probe in search.probes]


def main() -> None:
    _commands()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    sentences = [*agreeviz.read(_TEST), *agreeviz.read(_TRAIN)]
    for name, work in (("check", _checked), ("find_goals", _iterated)):
        few, many = (cpu_seconds(partial(work, part)) for part in (sentences[-200:], sentences[:2000]))
        print(f"Python's {name} on 2,000 sentences: {many:.1f} s, {many / few:.1f}× the time for 200")
    seconds = cpu_seconds(partial(fit, sentences[2000:2800], agreeviz.load_model("hindi")))
    print(f"Fit on 800 sentences: {seconds:.1f} s")


if __name__ == "__main__":
    main()
