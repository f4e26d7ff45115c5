"""What word order and weights by probe add on real treebanks."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from agreeviz.reproduce.corpora import read_named
from agreeviz.reproduce.recipes.bundled import CORPORA, corpus_plan
from agreeviz.results.ledger import Ledger
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.learn.training import train
from agreeviz.trees.sentence import Sentence

VARIANTS = {
    "neither": {"order": "off", "probes": "alike"},
    "order": {"order": "on", "probes": "alike"},
    "by probe": {"order": "off", "probes": "apart"},
    "both": {"order": "on", "probes": "apart"},
}


def _mirrored(sentence: Sentence) -> Sentence:
    """The same tree with its words in reverse. A linguist's examples are often in a rare order."""
    end = len(sentence) + 1
    words = (word._replace(id=end - word.id, head=word.head and end - word.head) for word in sentence)
    return Sentence(tuple(words)[::-1], sentence.comments)


def _run(name: str, switches: dict[str, str], folders: Sequence[Path]) -> dict[str, float | None]:
    corpus = CORPORA[name]
    plan = corpus_plan(name, corpus._replace(switches=switches), folders)
    model = train(plan)
    dev, test = (
        evaluate(each, model) for each in (plan.dev, read_named(folders, corpus.files.format("test")))
    )
    return {
        "Dev accuracy": dev.overall,
        "Dev goal rate": dev.goal_rate,
        "Dev goal rate, mirrored": evaluate(map(_mirrored, plan.dev), model).goal_rate,
        "Test accuracy": test.overall,
        "Test goal rate": test.goal_rate,
    }


def reproduce(
    path: Path,
    folders: Sequence[Path],
    names: Sequence[str],
    restart: bool,
    progress: Callable[[float], None],
) -> pd.DataFrame:
    ledger, rows = Ledger(path, {"variants": VARIANTS}, restart), list[dict[str, object]]()
    for name in names:
        for variant, switches in VARIANTS.items():
            progress(len(rows) / len(names) / len(VARIANTS))
            rows.append(
                {"Model": name, "With": variant}
                | ledger.run(f"{name} {variant}", partial(_run, name, switches, folders))
            )
    return pd.DataFrame(rows)
