"""Finding a grammar, measured on handouts and on published examples, each beside a baseline."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from agreeviz.formats.reader import read_treebank
from agreeviz.grammars.unchosen import Judges
from agreeviz.paths import ROOT
from agreeviz.problems.grid import Score, verdict_grid
from agreeviz.reproduce import finding_random, glosses
from agreeviz.reproduce.finding_languages import as_handout, random_language
from agreeviz.reproduce.finding_random import BASELINES, FIRST_SEED, found_from, handout_of
from agreeviz.reproduce.recipes.classic_clauses import SYSTEMS, classic_cases
from agreeviz.results.ledger import Ledger
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

CASES = ROOT / "tests" / "cases"  # only in a copy of the repository
_RIVALS = (*BASELINES, "nepali", "gujarati", "icelandic", "french")
_GENERATED, _LEAST_IN_KEY = 60, 5
Row = dict[Any, Any]


def _score(examples: Treebank, model: Model) -> Score:
    return Score.of(verdict_grid(examples, {model.name: model})[model.name])


def _best_bundled(examples: Treebank) -> int:
    """It is chosen afresh for each file, with the answers in view."""
    return max(_score(examples, bundled_model(name)).right for name in _RIVALS)


def _handouts() -> Iterator[Row]:
    for path in sorted(CASES.glob("languages/*.txt")):
        found = found_from(examples := read_treebank(path))
        yield {
            "Handout": path.stem,
            "Examples": len(examples),
            "Right": found.best.right,
            "Wrong": len(found.best.wrong),
            "Held out": found.held_out.right,
            "subject-only": _score(examples, bundled_model("subject-only")).right,
            "Best bundled": _best_bundled(examples),
        }


def _invented() -> Iterator[Row]:
    """A Person Case Constraint is found if its probe is the bundled grammar's."""
    for path in sorted(CASES.glob("invented/*.txt")):
        if path.stem.endswith("-more"):
            continue
        model, is_pcc = found_from(read_treebank(path)).best.model, path.stem.startswith("pcc")
        judged = read_treebank(path if is_pcc else path.with_stem(f"{path.stem}-more"))
        yield {
            "Language": path.stem,
            "Judged": len(judged),
            "Right": _score(judged, model).right,
            "Best bundled": _best_bundled(judged),
            "Its constraint": _constraint(model) == _constraint(bundled_model(path.stem)) if is_pcc else "",
        }


def _constraint(model: Model) -> list[tuple[object, ...]]:
    rules = model.grammar.probe if model.grammar else ()
    return [(rule.meets, rule.stops_at, rule.narrows_to) for rule in rules if rule.marker == "none"]


def _classics() -> Iterator[Row]:
    """The handout has no trees and names no goal. Its twin in CoNLL-U does, and a wrong goal earns no tick there."""
    for name in SYSTEMS:
        found = found_from(read_treebank(CASES / "classics" / f"{name}.txt"))
        with_goals, cases = read_treebank(CASES / "classics" / f"{name}.conllu"), classic_cases(name)
        sample = random.Random(0).sample(cases, min(_GENERATED, len(cases)))
        unseen = as_handout([case.sentence for case in sample])
        yield {
            "System": name,
            "Examples": len(with_goals),
            "Right": found.best.right,
            "By the right goals": _score(with_goals, found.best.model).right,
            "Best bundled": _best_bundled(with_goals),
            "Generated sentences right": _score(unseen, found.best.model).right / len(unseen),
        }


def _shuffled(seeds: int) -> Iterator[Row]:
    handouts = [read_treebank(path) for path in sorted(CASES.glob("languages/*.txt"))]
    invented = [read_treebank(path) for path in sorted(CASES.glob("invented/language-?.txt"))]
    for name, files in {"The fourteen handouts": handouts, "The invented languages": invented}.items():
        found = [found_from(shuffled(each, seed)) for each in files for seed in range(seeds)]
        examples = sum(len(each.examples) for each in found)
        yield {
            "Examples": name,
            "Runs": len(found),
            "Right": sum(each.best.right for each in found) / examples,
            "Held out": sum(each.held_out.right for each in found) / examples,
            "Warned": sum(bool(each.warning) for each in found),
        }


def shuffled(examples: Treebank, seed: int) -> Treebank:
    marks = [each.judgement or None for each in examples]
    random.Random(seed).shuffle(marks)
    return as_handout([each.with_meta(judgement=mark) for each, mark in zip(examples, marks, strict=True)])


def _letters(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(re.sub(r"\W", "", word).casefold() for word in words)


def _chapters(key: Path) -> Iterator[Row]:
    """Each chapter is read whole, and judged as `check` would. An example that is not read counts as missed."""
    rows = [row for row, _, _ in glosses.key_outcomes(key) if row["agrees"]]
    for (chapter, language), count in Counter((row["file"], row["language"]) for row in rows).items():
        if count < _LEAST_IN_KEY:
            continue
        judges, total = Judges([read_treebank(key.with_name(f"{chapter}.gz"))]), Counter[str]()
        read = {
            _letters([word.form for word in each if word.upos != "PUNCT"]): (each, judges.found[name])
            for each, name in judges.pairs
            if name in judges.found and not each.starred
        }
        for row in (each for each in rows if (each["file"], each["language"]) == (chapter, language)):
            wanted = set(row["agrees"].split())
            total["Controllers"] += len(wanted)
            if entry := read.get(_letters(row["words"].split())):
                sentence, found = entry
                for name, model in {
                    "Right": found,
                    **{each: bundled_model(each) for each in BASELINES},
                }.items():
                    total[name] += len(wanted & _controllers(sentence, model))
        yield {"Chapter": f"{language}, {chapter}"} | {
            name: total[name] for name in ("Controllers", "Right", *BASELINES)
        }


def _controllers(sentence: Sentence, model: Model) -> set[str]:
    """As the key has them: probe>controller, counting spoken words."""
    spoken = (word for word in sentence if word.upos != "PUNCT" and not word.is_silent)
    places = {word.id: place for place, word in enumerate(spoken, 1)}
    probes = trace_search(sentence, model).probes
    return {f"{places.get(each.id)}>{places.get(each.goal)}" for each in probes if each.agrees_in}


def _random_grammars(languages: int) -> Iterator[Row]:
    runs = [finding_random.on_unseen_clauses(FIRST_SEED + seed) for seed in range(languages)]
    for name in ("found", *BASELINES):
        yield {"Grammar": name, **pd.DataFrame(run[name] for run in runs).mean().to_dict()}


def _questions(languages: int) -> Iterator[Row]:
    runs = pd.DataFrame(finding_random.questions_needed(FIRST_SEED + seed) for seed in range(languages))
    yield runs.mean().to_dict()


def _times(sizes: Sequence[int]) -> Iterator[Row]:
    for size in sizes:
        examples = handout_of(random_language(FIRST_SEED, size // 2).pairs)
        yield {"Examples": len(examples), **finding_random.seconds_for(examples)}


def _with_total(rows: Iterator[Row]) -> list[Row]:
    table = pd.DataFrame(rows)
    total = {table.columns[0]: "All", **table.sum(numeric_only=True).to_dict()}
    return [*table.to_dict("records"), total]


def reproduce(
    path: Path, key: Path | None, quick: bool, restart: bool, progress: Callable[[float], None]
) -> dict[str, pd.DataFrame]:
    experiments: dict[str, Callable[[], Any]] = {
        "Random grammars, on unseen clauses": partial(_random_grammars, 2 if quick else 50),
        "Questions until one system is left": partial(_questions, 1 if quick else 10),
        "Seconds of CPU": partial(_times, [50] if quick else [50, 1000]),
    }
    if CASES.is_dir():
        experiments["Invented languages"] = _invented
    if CASES.is_dir() and not quick:
        experiments["The fourteen handouts"] = lambda: _with_total(_handouts())
        experiments["The classics' handouts"] = _classics
        experiments["Shuffled judgements"] = partial(_shuffled, 3)
    if key and not quick:
        experiments["Controllers in published chapters"] = lambda: _with_total(_chapters(key))
    ledger, tables = Ledger(path, {"quick": quick}, restart), dict[str, pd.DataFrame]()
    for title, rows in experiments.items():
        progress(len(tables) / len(experiments))
        tables[title] = pd.DataFrame(ledger.run(title, partial(_listed, rows)), dtype=object)
    return tables


def _listed(rows: Callable[[], Any]) -> list[Row]:
    return list(rows())
