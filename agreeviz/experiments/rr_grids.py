"""Tsarfaty's Tables 1 and 2: SP against RR, with syntactic splits against morphological ones."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from agreeviz.experiments.corpora import find_file, read_named
from agreeviz.experiments.ledger import Ledger, Results
from agreeviz.paths import ASSETS
from agreeviz.rr.census import Census, take_census
from agreeviz.rr.parser import Parser
from agreeviz.rr.parseval import evaluate, paired_bootstrap
from agreeviz.rr.rules import Design
from agreeviz.trees.profile import Profile, bundled_profile
from agreeviz.trees.sentence import Sentence

KINDS: tuple[Literal["sp", "rr"], ...] = ("sp", "rr")
SYNTAX = {"Plain": "", "Head": "head", "Parent": "parent", "ParentHead": "parent head"}
MORPHOLOGY = {"Base": "", "Def": "def", "DefAcc": "def acc", "Gen": "gen", "GenDefAcc": "gen def acc"}
# Both grammars always get the same treatment of long sequences.
SEQUENCES = {"Markovised": 1, "whole": None}
_CURVE, _CURVE_GRID, _CURVE_SPLITS = "curve", "Hebrew, gold tags", frozenset({"parent", "head"})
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

    @cache
    def corpus(grid: Grid) -> tuple[Census, Profile | None, dict[str, Sequence[Sentence]]]:
        train, test = (read_named(folders, grid.files.format(split)) for split in ("train", "test"))
        cut = len(train) if grid.has_dev else len(train) * 8 // 9
        dev = read_named(folders, grid.files.format("dev")) if grid.has_dev else train[cut:]
        profile = bundled_profile(grid.language) if grid.language else None
        parts = {"dev": dev, "test": test}
        for split, part in parts.items() if plan.test_sentences else ():
            parts[split] = [s for s in part if len(s.tokens) <= plan.most_words][: plan.test_sentences]
        parts["train"] = train[:cut][: plan.training_sentences]
        return take_census(parts["train"], profile), profile, parts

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
        ledger.run(f"{_CURVE}/{size}/{kind.upper()}", partial(learn, GRIDS[_CURVE_GRID], design, size))
    return ledger.results


def curves_of(results: Results) -> pd.DataFrame:
    """Coverage is the share of test sentences that the grammar parses without backing off."""
    rows = [
        (
            run["training"],
            key.split("/")[2],
            100 * (1 - (run["backed_off"] + run["failed"]) / run["sentences"]),
            run["f1"],
        )
        for key, run in results["runs"].items()
        if key.startswith(_CURVE)
    ]
    return pd.DataFrame(rows, columns=["sentences", "grammar", "coverage", "f1"])


def _by_sentence(packed: str) -> NDArray[np.int64]:
    return np.frombuffer(base64.b64decode(packed), np.uint8).reshape(-1, 3).astype(np.int64)


def cells_of(results: Results) -> pd.DataFrame:
    """A row for each grammar, with the paper's F1 and size where it has that cell."""
    keys = ["grid", "sequences", "syntax", "morphology", "grammar"]
    rows = [
        dict(zip(keys, key.split("/"), strict=True))
        | run["test"]
        | {"dev_f1": run["dev_f1"], "brackets": run["brackets"]}
        for key, run in results["runs"].items()
        if not key.startswith(_CURVE)
    ]
    printed = pd.read_csv(ASSETS / "papers" / "tsarfaty-tables.csv", comment="#")
    return pd.DataFrame(rows).merge(printed, how="left", on=["grid", "syntax", "morphology", "grammar"])


def _lead(one: "pd.Series[Any]", other: "pd.Series[Any]") -> str:
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(
        *paired_bootstrap(_by_sentence(one["brackets"]), _by_sentence(other["brackets"]))
    )


def _best(cells: pd.DataFrame) -> "pd.Series[Any]":
    return cells.iloc[int(cells["dev_f1"].argmax())]


def headline(cells: pd.DataFrame) -> pd.DataFrame:
    """Each grammar's best splits by dev F1, compared on test, and what its morphological splits add."""
    rows = []
    for (grid, sequences), group in cells.groupby(["grid", "sequences"], sort=False):
        if set(group["grammar"]) != {"SP", "RR"}:
            continue
        row, best = {"Data": grid, "Sequences": sequences}, {}
        for grammar, own in group.groupby("grammar", sort=False):
            best[grammar] = chosen = _best(own)
            row[f"Best {grammar}"] = f"{chosen['f1']:.1f} ({chosen['syntax']}, {chosen['morphology']})"
            bare, rich = own[own["morphology"] == "Base"], own[own["morphology"] != "Base"]
            row[f"Morphology adds to {grammar}"] = _lead(_best(rich), _best(bare)) if len(rich) else ""
        rows.append(row | {"RR's lead": _lead(best["RR"], best["SP"])})
    order = [
        "Data",
        "Sequences",
        "Best SP",
        "Best RR",
        "RR's lead",
        "Morphology adds to SP",
        "Morphology adds to RR",
    ]
    return pd.DataFrame(rows, columns=order)


def paired(cells: pd.DataFrame) -> pd.DataFrame:
    """SP beside RR in every cell, with grammar sizes and RR's lead."""
    rows = []
    for key, pair in cells.groupby(["grid", "sequences", "syntax", "morphology"], sort=False):
        if len(pair) == 2:
            sp, rr = pair.iloc[0], pair.iloc[1]
            rows.append(
                [
                    *key,
                    sp["f1"],
                    rr["f1"],
                    _lead(rr, sp),
                    sp["rules"],
                    rr["rules"],
                    sp["backed_off"],
                    rr["backed_off"],
                ]
            )
    columns = ["Data", "Sequences", "Syntax", "Morphology", "SP", "RR", "RR's lead", "SP rules", "RR rules"]
    return pd.DataFrame(rows, columns=[*columns, "SP backed off", "RR backed off"])
