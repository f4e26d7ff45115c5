"""What `agreeviz train` finds with no profile and no options, language by language."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from agreeviz.reproduce.corpora import read_named
from agreeviz.results.ledger import Ledger
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.learn.plan import plan_training
from agreeviz.search.learn.training import train
from agreeviz.trees.treebank import Treebank

# The file to train on and the one to test on. Where there is only one, its last fifth tests.
FILES = {
    "Icelandic": ("is_modern-ud-dev", "is_modern-ud-test"),
    "Georgian": ("ka_glc-ud-dev", "ka_glc-ud-test"),
    "Tamil": ("ta_ttb-ud-train", "ta_ttb-ud-test"),
    "K'iche'": ("quc_iu-ud-test",),
    "Ruuli": ("ruc_rdt-ud-test",),
    "Arabic": ("ar_pud-ud-test",),
    "Finnish": ("fi_pud-ud-test",),
    "German": ("de_pud-ud-test",),
    "Turkish": ("tr_pud-ud-test",),
}


def _run(folders: Sequence[Path], files: Sequence[str]) -> dict[str, Any]:
    first, *others = (tuple(read_named(folders, file)) for file in files)
    cut = len(first) if others else len(first) * 4 // 5
    model = train(plan_training(Treebank(files[0], first[:cut])))
    scores = evaluate(others[0] if others else first[cut:], model)
    return {
        "Plain probes": scores.plain_probes,
        "Goal rate": scores.goal_rate,
        "Accuracy": scores.overall,
        "Textbook rule": scores.rule_baseline,
        "Always default": scores.default_baseline,
        "Features": " ".join(model.encoding.valued),
    }


def reproduce(
    path: Path,
    folders: Sequence[Path],
    languages: Sequence[str],
    restart: bool,
    progress: Callable[[float], None],
) -> pd.DataFrame:
    ledger = Ledger(path, {"files": FILES}, restart)
    for done, language in enumerate(languages):
        progress(done / len(languages))
        ledger.run(language, partial(_run, folders, FILES[language]))
    return pd.DataFrame([{"Language": name} | run for name, run in ledger.results["runs"].items()])
