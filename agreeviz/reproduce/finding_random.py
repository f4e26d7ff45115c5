"""Finding the grammars of random languages: how well, with how many questions, and how fast."""

import random
import time
from collections.abc import Callable, Sequence
from itertools import chain
from statistics import mean

import numpy as np

from agreeviz.grammars.asking import OpenQuestions, Systems, most_telling
from agreeviz.grammars.finding import FoundGrammar
from agreeviz.grammars.paradigm import paradigm_of
from agreeviz.problems.grid import verdict_grid
from agreeviz.reproduce.finding_languages import Pair, as_handout, random_language
from agreeviz.search.model.files import bundled_model
from agreeviz.trees.treebank import Treebank

FIRST_SEED = 1000  # the learner was adjusted on lower ones
SEEN, UNSEEN, BEFORE_ASKING = 20, 30, 6
BASELINES = ("hindi", "subject-only")
_TRUTHS = 3


def found_from(examples: Treebank) -> FoundGrammar:
    """Past the cache, so that times are true."""
    return FoundGrammar(examples, lambda _: None)


def handout_of(pairs: Sequence[Pair]) -> Treebank:
    return as_handout(list(chain(*pairs)))


def on_unseen_clauses(seed: int) -> dict[str, dict[str, float]]:
    """For the grammar found and each baseline, the share of sentences that are right, and of pairs."""
    pairs = random_language(seed, SEEN + UNSEEN).pairs
    models = {"found": found_from(handout_of(pairs[:SEEN])).best.model}
    models |= {name: bundled_model(name) for name in BASELINES}
    shares = {}
    for name, cells in verdict_grid(handout_of(pairs[SEEN:]), models).items():
        right = [cell.fits is True for cell in cells]
        shares[name] = {
            "Sentences right": mean(right),
            "Both of a pair right": mean(map(all, zip(right[::2], right[1::2], strict=True))),
            "Languages all right": all(right),
        }
    return shares


def questions_needed(seed: int) -> dict[str, float]:
    """After a few pairs, a speaker has any one of the systems that are left for the most open probe."""
    found, rng = (
        found_from(handout_of(random_language(seed, SEEN).pairs[:BEFORE_ASKING])),
        random.Random(seed),
    )
    systems = max(OpenQuestions(found).systems, key=lambda each: len(each.candidates))
    every = list(range(systems.outcomes.shape[1]))
    ways: dict[str, Callable[[Systems], int]] = {
        "The most telling": lambda left: next(most_telling([left], _open_cells(left))),
        "Any cell on which the systems left differ": lambda left: rng.choice(_open_cells(left)),
        "Any cell": lambda _: rng.choice(every),
    }
    truths = rng.choices(systems.outcomes.tolist(), k=_TRUTHS)
    needed = {way: mean(_asked(systems, truth, ask) for truth in truths) for way, ask in ways.items()}
    return {"Systems": len(systems.candidates), **needed}


def _open_cells(systems: Systems) -> list[int]:
    return list(np.flatnonzero((systems.outcomes != systems.outcomes[0]).any(0)))


def _asked(left: Systems, truth: Sequence[int], ask: Callable[[Systems], int]) -> int:
    asked = set()
    while left.candidates[1:]:
        asked.add(cell := ask(left))
        kept = np.flatnonzero(left.outcomes[:, cell] == truth[cell])
        left = Systems(left.place, [left.candidates[at] for at in kept], left.outcomes[kept])
    return len(asked)


def seconds_for(examples: Treebank) -> dict[str, float]:
    start = time.process_time()
    found = found_from(examples)
    finding = time.process_time() - start
    OpenQuestions(found).to_dict()
    paradigm_of(examples, found.best.model)
    return {
        "Finding": finding,
        "With the held-out score, questions and paradigm": time.process_time() - start,
    }
