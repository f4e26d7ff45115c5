"""Table 1 from a run's results: means over seeds, beside the paper's figures."""

import pandas as pd

from agreeviz.paths import ASSETS
from agreeviz.results.ledger import Results

COLUMNS = ["Masculine", "Feminine", "Gender", "Singular", "Plural", "Number", "Overall"]
TASKS = ["HDTB", "Synth", "Minimal", "ReCl", "ReCl, all probes"]
MODELS = ["Search", "Cloze", "Cloze*", "LM", "LM*"]
WAYS = {"ours": "every marked probe", "paper": "without null predictions, as in the paper"}


def summary(results: Results) -> pd.DataFrame:
    """A row for each task, model, way of scoring and column: mean, sd, seeds, and the paper's mean and sd."""
    cells = [
        (task, key.split()[1], way, column, value)
        for key, run in results["runs"].items()
        if key != "example"
        for task, ways in run["scores"].items()
        for way, values in ways.items()
        for column, value in zip(COLUMNS, values, strict=True)
    ]
    keys = ["task", "model", "way", "column"]
    runs = pd.DataFrame(cells, columns=[*keys, "value"]).astype({"value": float})
    table = runs.groupby(keys, sort=False)["value"].agg(mean="mean", sd="std", seeds="count").reset_index()
    printed = pd.read_csv(ASSETS / "papers" / "zhou-wilson-table1.csv", comment="#")
    table = table.merge(printed, how="left", on=["task", "model", "column"])
    order = table["task"].map(TASKS.index) * len(MODELS) + table["model"].map(MODELS.index)
    return table.loc[order.sort_values(kind="stable").index].reset_index(drop=True)


def with_spread(mean: float, sd: float) -> str:
    return "" if pd.isna(mean) else f"{mean:.3f}" if pd.isna(sd) else f"{mean:.3f} ± {sd:.3f}"


def as_printed(table: pd.DataFrame, way: str) -> pd.DataFrame:
    """The paper's layout, with its Overall last. `way` may also be "printed", for all its figures."""
    rows = []
    chosen = table[table["way"] == ("paper" if way == "printed" else way)]
    for (task, model), cells in chosen.groupby(["task", "model"], sort=False):
        theirs = list(map(with_spread, cells["paper_mean"], cells["paper_sd"]))
        ours = list(map(with_spread, cells["mean"], cells["sd"]))
        if way != "printed":
            rows.append([task, model, *ours, theirs[-1]])
        elif theirs[-1]:
            rows.append([task, model, *theirs])
    return pd.DataFrame(
        rows, columns=["Task", "Model", *COLUMNS, *(["The paper's Overall"] if way != "printed" else [])]
    )
