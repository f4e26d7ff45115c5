"""Tsarfaty's Tables 1 and 2: SP against RR, with syntactic splits against morphological ones."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from agreeviz.reproduce.corpora import find_file, read_named
from agreeviz.results.ledger import Ledger, Results
from agreeviz.results.rr_grids import CURVE, SEQUENCES
from agreeviz.rr.census import Census, take_census
from agreeviz.rr.parsing.parser import Parser
from agreeviz.rr.parsing.parseval import evaluate
from agreeviz.rr.rules import Design
from agreeviz.syntax.profile import Profile, bundled_profile
from agreeviz.trees.sentence import Sentence

KINDS: tuple[Literal["sp", "rr"], ...] = ("sp", "rr")
SYNTAX = {"Plain": "", "Head": "head", "Parent": "parent", "ParentHead": "parent head"}
MORPHOLOGY = {"Base": "", "Def": "def", "DefAcc": "def acc", "Gen": "gen", "GenDefAcc": "gen def acc"}
_CURVE_GRID, _CURVE_SPLITS = "Hebrew, gold tags", frozenset({"parent", "head"})
_GOLD_TAG_COLUMNS = ("Base", "Gen", "DefAcc", "GenDefAcc")


class Grid(NamedTuple):
    files: str  # with {} for the split
    language: str | None
    gold_tags: bool
    morphology: tuple[str, ...]
    has_dev: bool = True  # if not, the last ninth of the training file is


GRIDS = {
    "Hebrew, guessed tags": Grid("he_htb_r25-{}", "he", False, ("Base", "Def", "DefAcc")),
    "Hebrew, gold tags": Grid("he_htb_r25-{}", "he", True, _GOLD_TAG_COLUMNS),
    "Icelandic, gold tags": Grid("is_greynir-{}", None, True, _GOLD_TAG_COLUMNS, has_dev=False),
}


@dataclass(frozen=True)
class Plan:
    most_words: int = 40
    training_sentences: int | None = None
    test_sentences: int | None = None
    sequences: tuple[str, ...] = tuple(SEQUENCES)
    curve: tuple[int, ...] = (50, 100, 250, 500, 1000, 2500, 5178)  # training sentences


FULL = Plan()
QUICK = Plan(25, 1000, 60, ("Markovised",), (50, 250, 1000))


def available(folders: Sequence[Path]) -> list[str]:
    return [
        name
        for name, grid in GRIDS.items()
        if all(find_file(folders, grid.files.format(s)) for s in ("train", "test"))
    ]


class _Corpus(NamedTuple):
    census: Census  # of the training sentences
    profile: Profile | None
    parts: dict[str, Sequence[Sentence]]


def _read_corpus(folders: Sequence[Path], plan: Plan, grid: Grid) -> _Corpus:
    train, test = (read_named(folders, grid.files.format(split)) for split in ("train", "test"))
    cut = len(train) if grid.has_dev else len(train) * 8 // 9
    dev = read_named(folders, grid.files.format("dev")) if grid.has_dev else train[cut:]
    profile = bundled_profile(grid.language) if grid.language else None
    parts = {"dev": dev, "test": test}
    for split, part in parts.items() if plan.test_sentences else ():
        parts[split] = [s for s in part if len(s.tokens) <= plan.most_words][: plan.test_sentences]
    parts["train"] = train[:cut][: plan.training_sentences]
    return _Corpus(take_census(parts["train"], profile), profile, parts)


def reproduce(
    path: Path, folders: Sequence[Path], plan: Plan, restart: bool, progress: Callable[[float], None]
) -> Results:
    names = available(folders)
    ledger = Ledger(
        path,
        vars(plan)
        | {
            "smoothing": "Witten-Bell",
            "markov": SEQUENCES,
            "grids": {name: GRIDS[name].files for name in names},
        },
        restart,
    )
    corpus = cache(partial(_read_corpus, folders, plan))

    def run(grid: Grid, design: Design) -> dict[str, Any]:
        census, profile, parts = corpus(grid)
        parser = Parser(census, design)
        dev, test = (
            evaluate(parser, parts[split], profile, grid.gold_tags, plan.most_words)
            for split in ("dev", "test")
        )
        counts = base64.b64encode(test.by_sentence.astype(np.uint8).tobytes()).decode()
        return {"dev_f1": dev.summary["f1"], "test": test.summary, "brackets": counts}

    def learn(grid: Grid, design: Design, size: int) -> dict[str, Any]:
        _, profile, parts = corpus(grid)
        parser = Parser(take_census(seen := parts["train"][:size], profile), design)
        return evaluate(parser, parts["test"], profile, grid.gold_tags, plan.most_words).summary | {
            "training": len(seen)
        }

    cells = [
        (name, *rest)
        for name in names
        for rest in product(plan.sequences, SYNTAX, GRIDS[name].morphology, KINDS)
    ]
    for done, (name, sequences, syntax, morphology, kind) in enumerate(cells):
        progress(done / len(cells))
        splits = frozenset(f"{SYNTAX[syntax]} {MORPHOLOGY[morphology]}".split())
        design = Design("rr" if kind == "rr" else "sp", splits, SEQUENCES[sequences])
        ledger.run(
            "/".join((name, sequences, syntax, morphology, kind.upper())), partial(run, GRIDS[name], design)
        )
    for size, kind in product(plan.curve, KINDS) if _CURVE_GRID in names else ():
        design = Design("rr" if kind == "rr" else "sp", _CURVE_SPLITS, 1)
        ledger.run(f"{CURVE}/{size}/{kind.upper()}", partial(learn, GRIDS[_CURVE_GRID], design, size))
    return ledger.results
