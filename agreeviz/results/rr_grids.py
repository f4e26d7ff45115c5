"""Tsarfaty's tables from a run's results, beside the paper's figures."""

import base64
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from agreeviz.paths import ASSETS
from agreeviz.results.ledger import Results
from agreeviz.rr.parsing.parseval import paired_bootstrap

# Both grammars always get the same treatment of long sequences.
SEQUENCES = {"Markovised": 1, "whole": None}
CURVE = "curve"  # the runs of the learning curve begin with it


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
        if key.startswith(CURVE)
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
        if not key.startswith(CURVE)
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
