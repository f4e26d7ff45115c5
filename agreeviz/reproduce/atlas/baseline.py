"""The languages' models on real test sentences, against training that learns no profile."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from agreeviz.reproduce.atlas.files import Files
from agreeviz.reproduce.atlas.real_sentences import verdict_scores
from agreeviz.reproduce.corpora import read_named
from agreeviz.results.ledger import Ledger
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.learn.plan import plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.learn.untrained import untrained_model
from agreeviz.search.model.choosing import BY_LANGUAGE
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.syntax.dependencies import RELATION_OF_ROLE
from agreeviz.syntax.profile import FORMAT, Profile, Silent
from agreeviz.syntax.structure import Role
from agreeviz.syntax.textbook import ROLE_OF_LAYER
from agreeviz.trees.languages import languages
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

_BUNDLED, _BASELINE, _ELSEWHERE = "Bundled", "No profile, any argument silent", "Bundled, on another treebank"
_MEASURES = ["Derived", "Ruled out", "Flipped, ruled out", "Goal rate", "Accuracy"]


def _baseline(treebank: Treebank) -> Model:
    """The plainest mending of a model with no profile: any argument may be silent, and nothing else is known."""
    plain, _ = untrained_model(treebank.sentences)
    silent = (
        Silent(relation=RELATION_OF_ROLE[ROLE_OF_LAYER.get(layer or "", Role.SUBJECT)], layer=layer or "")
        for layer in plain.probe_layers
    )
    profile = Profile(
        format=FORMAT, name="baseline", default=plain.default, layers=plain.layers, silent=tuple(silent)
    )
    return train(plan_training(treebank, profile=profile))


def _scores(test: Sequence[Sentence], model: Model) -> dict[str, float | None]:
    verdicts, search = verdict_scores(test, model), evaluate(test, model)
    assert verdicts
    values = (
        verdicts.derived,
        verdicts.ruled_out,
        verdicts.flipped_ruled_out,
        search.goal_rate,
        search.overall,
    )
    return dict(zip(_MEASURES, values, strict=True))


def _run(folders: Sequence[Path], code: str, files: Files) -> list[dict[str, Any]]:
    model, test = bundled_model(BY_LANGUAGE[code]), files.read_test(folders).sentences
    runs = [
        (_BUNDLED, files.test, _scores(test, model)),
        (_BASELINE, files.test, _scores(test, _baseline(files.read_train(folders)))),
        *((_ELSEWHERE, other, _scores(read_named(folders, other), model)) for other in files.other_tests),
    ]
    return [
        {"Language": languages()[code].name, "Model": kind, "File": file} | each for kind, file, each in runs
    ]


def reproduce(
    path: Path,
    folders: Sequence[Path],
    files: dict[str, Files],
    restart: bool,
    progress: Callable[[float], None],
) -> dict[str, pd.DataFrame]:
    ledger, rows = Ledger(path, {"measures": _MEASURES}, restart), []
    for done, (code, own) in enumerate(files.items()):
        progress(done / len(files))
        rows += ledger.run(own.test, partial(_run, folders, code, own))
    table = pd.DataFrame(rows).astype(dict.fromkeys(_MEASURES, float))
    by_model = table.groupby("Model", sort=False)
    means = by_model[_MEASURES].mean().assign(Files=by_model.size()).reset_index()
    return {"Each language, on test": table, "The mean over languages": means}
