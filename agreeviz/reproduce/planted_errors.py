"""How many planted errors an audit finds: the Number of 40 verbs that agree with an overt argument is flipped."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from agreeviz.corpus.audit import audit
from agreeviz.reproduce.corpora import read_named
from agreeviz.reproduce.surface import to_sud
from agreeviz.results.ledger import Ledger
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.textbook import controller
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import format_pairs
from agreeviz.trees.treebank import Selection, Treebank

PLANTED, LOOKED_AT = 40, 100
FILES = ("hi_hdtb_small-test", "fr_sequoia-ud-test", "de_pud-ud-test", "fi_pud-ud-test", "ar_pud-ud-test")
_OTHER = {"Sing": "Plur", "Plur": "Sing"}


def with_errors(treebank: Treebank, seed: int) -> tuple[Treebank, Selection]:
    """One verb a sentence, among those that have the Number of the textbook rule's word."""
    profile, rng = suited_profile(treebank.name, treebank.sentences), random.Random(seed)
    read_cases, agreeing = CaseReader(profile), []
    for position, sentence in enumerate(treebank):
        syntax = analyse(sentence, read_cases.values(sentence))
        for word in sentence:
            if word.upos in VERBAL and word.features.get("Number") in _OTHER:
                goal = controller(syntax, word, None, profile.controller if profile else "subject")
                is_argument = goal and goal.upos in NOMINAL and goal.relation in ("nsubj", "obj")
                if goal and is_argument and goal.features.get("Number") == word.features["Number"]:
                    agreeing.append((position, word.id))
    rng.shuffle(agreeing)
    chosen, sentences = list(dict(agreeing).items())[:PLANTED], list(treebank)
    for position, verb in chosen:
        words, features = list(sentences[position]), sentences[position][verb].features
        flipped = format_pairs({**features, "Number": _OTHER[features["Number"]]})
        words[verb - 1] = words[verb - 1]._replace(feats=flipped)
        sentences[position] = replace(sentences[position], words=tuple(words))
    return Treebank(treebank.name, tuple(sentences)), frozenset(chosen)


def count_found(treebank: Treebank, seed: int, sud: bool = False) -> dict[str, int]:
    damaged, planted = with_errors(treebank, seed)
    suspects = audit(Treebank(damaged.name, tuple(map(to_sud, damaged))) if sud else damaged).suspects
    found = [
        each for each in suspects[:LOOKED_AT] if each.pair[:2] in planted and each.pair.feature == "Number"
    ]
    return {
        "found": len(found),
        "blamed": sum(not each.blames_goal for each in found),
        "suspects": len(suspects),
    }


def reproduce(
    path: Path,
    folders: Sequence[Path],
    files: Sequence[str],
    seeds: int,
    restart: bool,
    progress: Callable[[float], None],
) -> pd.DataFrame:
    ledger, rows = (
        Ledger(path, {"planted": PLANTED, "looked at": LOOKED_AT}, restart),
        list[dict[str, object]](),
    )
    jobs = [(file, False) for file in files] + [(file, True) for file in files if file in FILES[:2]]
    for file, sud in jobs:
        progress(len(rows) / len(jobs))
        treebank = Treebank(file, tuple(read_named(folders, file)))
        name = f"{file}, as SUD" if sud else file
        runs = [
            ledger.run(f"{name} {seed}", partial(count_found, treebank, seed, sud)) for seed in range(seeds)
        ]
        rows.append(
            {
                "File": name,
                "Clashes": runs[0]["suspects"],
                "Found, by seed": ", ".join(str(run["found"]) for run in runs),
                "Verb blamed": sum(run["blamed"] for run in runs) / max(sum(run["found"] for run in runs), 1),
            }
        )
    return pd.DataFrame(rows)
