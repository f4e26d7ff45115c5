"""What each theory's switch costs on a treebank, with the weights as they are."""

from collections.abc import Callable
from dataclasses import asdict

import pandas as pd

from agreeviz.search.analysis.whatif import WhatIf
from agreeviz.search.model.model import Model
from agreeviz.trees.treebank import Selection, Treebank


def theory_costs(
    treebank: Treebank,
    model: Model,
    progress: Callable[[float], None] | None = None,
    among: Selection | None = None,
) -> pd.DataFrame:
    rows, others = [], model.theory.alternatives(treebank.sentences[0].bracketed, in_search=True)
    for done, (words, theory) in enumerate(others.items()):
        if progress:
            progress(done / len(others))
        rows.append(
            {"switch": words} | asdict(WhatIf(treebank, model, model.edited({}, theory=theory), among).counts)
        )
    return pd.DataFrame(rows).drop(columns=["probes", "scored"])
