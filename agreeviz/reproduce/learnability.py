"""Can search learn each classic system from its grammatical sentences alone?

The learner has the system's mechanisms, with every weight at zero. It has neither licensing nor the open choices,
which are no weights: they would hand it the constraints that are in question.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from agreeviz.problems.grid import verdict_grid
from agreeviz.reproduce.recipes.classic_clauses import classic_cases
from agreeviz.results.ledger import Ledger
from agreeviz.search.learn.plan import Settings, TrainingPlan
from agreeviz.search.learn.training import train
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.verdict import Outcome
from agreeviz.trees.treebank import Treebank

_SEEN = 0.7  # of the good sentences; the others, and all the starred ones, test


def _learner(name: str) -> Model:
    model = bundled_model(name)
    profile = model.profile and model.profile.model_copy(update={"choice": ()})
    theory = model.theory.switched(licensing="off", blockers=())
    return model.model_copy(update={"weights": {}, "profile": profile, "theory": theory, "extended": False})


def _run(name: str, seed: int) -> dict[str, list[int]]:
    """For each pattern: good sentences derived, good in all, starred ruled out, starred in all, undecided."""
    cases, rng = classic_cases(name), random.Random(seed)
    good = [case.sentence for case in cases if not case.sentence.starred]
    seen = rng.sample(good, round(_SEEN * len(good)))
    model = train(TrainingPlan(_learner(name), seen, seen, Settings(seed)))
    unseen = [case for case in cases if case.sentence not in seen]
    cells = verdict_grid(Treebank(name, tuple(case.sentence for case in unseen)), {name: model})[name]
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * 5)
    for case, cell in zip(unseen, cells, strict=True):
        wanted, at = (Outcome.RULED_OUT, 2) if case.sentence.starred else (Outcome.DERIVED, 0)
        counts[case.pattern][at] += cell.outcome is wanted
        counts[case.pattern][at + 1] += 1
        counts[case.pattern][4] += cell.outcome is Outcome.UNDECIDED
    return counts


def reproduce(
    path: Path, names: Sequence[str], seeds: int, restart: bool, progress: Callable[[float], None]
) -> pd.DataFrame:
    ledger, rows = Ledger(path, {"seen": _SEEN}, restart), list[dict[str, object]]()
    for done, name in enumerate(names):
        progress(done / len(names))
        runs = [ledger.run(f"{name} {seed}", partial(_run, name, seed)) for seed in range(seeds)]
        for pattern in dict.fromkeys(case.pattern for case in classic_cases(name)):
            counts = [run.get(pattern, [0] * 5) for run in runs]
            derived, good, out, starred, undecided = map(sum, zip(*counts, strict=True))
            rows.append(
                {
                    "System": name,
                    "Pattern": pattern,
                    "Good derived": derived / good if good else None,
                    "Starred ruled out": out / starred if starred else None,
                    "Undecided": undecided / (good + starred),
                    "Seeds with all right": sum(each[0] + each[2] == each[1] + each[3] for each in counts),
                }
            )
    return pd.DataFrame(rows, dtype=object)
