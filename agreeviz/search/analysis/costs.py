"""What each theory's switch costs on a treebank, with the weights as they are."""

from collections.abc import Callable
from dataclasses import asdict

import pandas as pd

from agreeviz.search.analysis.whatif import WhatIf
from agreeviz.search.model.model import Model
from agreeviz.search.theories.theory import SETTINGS, Theory
from agreeviz.trees.treebank import Treebank

_CLAUSES = ("xcomp", "ccomp", "advcl", "acl")
_PHASES = ("CP", "vP")


def alternatives(theory: Theory, bracketed: bool) -> dict[str, Theory]:
    """The theories that are one switch away, each named by that switch."""
    switched = {
        words: theory.switched(**{switch: setting})
        for switch, settings in SETTINGS.items()
        for setting, words in settings.items()
        if setting != getattr(theory, switch)
    }
    for name in dict.fromkeys([*theory.blockers, *(_PHASES if bracketed else _CLAUSES)]):
        words = f"{'not ' * (name in theory.blockers)}blocked by {name}"
        switched[words] = theory.switched(blockers=list({*theory.blockers} ^ {name}))
    return switched


def theory_costs(
    treebank: Treebank, model: Model, progress: Callable[[float], None] | None = None
) -> pd.DataFrame:
    rows, others = [], alternatives(model.theory, treebank.sentences[0].bracketed)
    for done, (words, theory) in enumerate(others.items()):
        if progress:
            progress(done / len(others))
        rows.append(
            {"switch": words} | asdict(WhatIf(treebank, model, model.edited({}, theory=theory)).counts)
        )
    return pd.DataFrame(rows).drop(columns=["probes", "scored"])
