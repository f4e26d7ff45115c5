"""Agreement systems: who controls the verb in a small paradigm of clauses, as two weights vary."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.hindi import lexicon
from agreeviz.hindi.clauses import Clause, NounPhrase, realize
from agreeviz.search.analysis.sweep import directions
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.encode.graph import REAL
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.walk import Walk
from agreeviz.search.model.model import Model
from agreeviz.search.segments import reduce_by
from agreeviz.search.weights import WeightKey, weight_of
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

SUBJECTS, OBJECTS = ("Nom", "Erg"), (None, "Nom", "Acc")
CELLS = list(product(SUBJECTS, OBJECTS))
CONTROLLERS = {"S": "subject", "O": "object", "D": "default", "X": "another word"}
# A pattern has a controller's letter for each cell. The languages follow the paper's section 6.
NAMED = {"SSSDOD": "Hindi-Urdu", "SSSSSS": "Nepali", "SSSDOO": "Gujarati"}
_POINTS = 81


def _clause(subject: str, object_case: str | None) -> Sentence:
    clause = Clause(
        lexicon.TRANSITIVE[0] if object_case else lexicon.INTRANSITIVE[0],
        "perfective" if subject == "Erg" else "habitual",
        NounPhrase(lexicon.PEOPLE[0], "Plur", subject),
        object=NounPhrase(lexicon.THINGS[3], "Sing", object_case) if object_case else None,
    )
    sentence = realize(clause, f"{subject}-{object_case}")
    # As an edit, the Case holds under any language's profile.
    words = (word.with_misc(Case=word.features.get("Case"), Controller=None) for word in sentence)
    return replace(sentence, words=tuple(words))


@cache
def paradigm() -> Treebank:
    return Treebank("The paradigm", tuple(_clause(*cell) for cell in CELLS))


def paradigm_walk(model: Model) -> Walk | None:
    """None unless each verb has one probe, or one and another that yields to it."""
    walk = search_treebank(paradigm(), model).walk
    return walk if walk.probes - len(walk.graph.yielding) == len(CELLS) else None


class Controllers(NamedTuple):
    """For each of a batch of settings."""

    patterns: list[str]
    sureness: Tensor  # the least attention that a goal holds in any cell


def controllers(walk: Walk, weights: Tensor) -> Controllers:
    """`weights` is [keys, settings]."""
    graph, attention = walk.graph, batched.attend(walk, weights)
    goals, shares = moving.goals(walk, attention), reduce_by(walk.probe, attention, walk.probes, "amax", 0)
    for first, second in graph.yielding:
        failed = goals[first] == graph.probe_origin[first]
        goals[first] = torch.where(failed, goals[second], goals[first])
        shares[first] *= torch.where(failed, shares[second], 1)
    shown = sorted(set(range(walk.probes)) - {second for _, second in graph.yielding})
    letters = {"nsubj": "S", "obj": "O"}
    by_node = [
        letter for s in graph.sentences for letter in ("D", *(letters.get(word.deprel, "X") for word in s))
    ]
    found = ["".join([by_node[node] for node in row]) for row in goals[shown].T.tolist()]
    return Controllers(found, shares[shown].amin(0))


def varied(walk: Walk, model: Model, names: list[WeightKey], values: Tensor) -> Tensor:
    """[names, settings] → [keys, settings]: the model's weights, with these in place of its own."""
    graph, now = walk.graph, torch.tensor([weight_of(name, model.weights) for name in names], dtype=REAL)
    return graph.vector(model.weights)[:, None] + directions(graph, model, names) @ (values - now[:, None])


def patterns(model: Model, names: list[WeightKey], values: Tensor) -> list[str]:
    """The pattern at each column of `values` [names, settings]. Empty if the model has no `paradigm_walk`."""
    walk = paradigm_walk(model)
    return controllers(walk, varied(walk, model, names, values)).patterns if walk else []


def pattern_of(model: Model) -> str | None:
    return next(iter(patterns(model, [], torch.zeros(0, 1, dtype=REAL))), None)


def cell_name(subject: str, object_case: str | None) -> str:
    return f"{subject} + {object_case}" if object_case else f"{subject} alone"


def describe(pattern: str) -> str:
    """A language's name, or how the pattern differs from the nearest named one."""
    if pattern in NAMED:
        return NAMED[pattern]
    nearest = min(NAMED, key=lambda named: sum(a != b for a, b in zip(named, pattern, strict=True)))
    differing: dict[str, list[str]] = {}
    for cell, theirs, ours in zip(CELLS, nearest, pattern, strict=True):
        if theirs != ours:
            differing.setdefault(CONTROLLERS[ours], []).append(cell_name(*cell))
    return f"like {NAMED[nearest]}, but " + "; ".join(
        f"{who} in {', '.join(at)}" for who, at in differing.items()
    )


class SystemMap(NamedTuple):
    names: list[WeightKey]  # of the weights along x and y
    axis: list[float]
    patterns: list[str]  # x varies fastest

    def regions(self) -> dict[str, tuple[float, float]]:
        """Each pattern, named ones first, with a point well inside its region."""
        points = torch.cartesian_prod(*[torch.tensor(self.axis)] * 2).flip(1)
        found = {}
        for pattern in sorted(set(self.patterns), key=lambda p: (p not in NAMED, -self.patterns.count(p), p)):
            inside = points[torch.tensor([other == pattern for other in self.patterns])]
            x, y = inside[(inside - inside.mean(0)).norm(dim=1).argmin()].tolist()
            found[pattern] = x, y
        return found


def system_map(model: Model, x: WeightKey, y: WeightKey) -> SystemMap:
    span = max(20, *(5 * (abs(weight_of(name, model.weights)) // 5 + 1) for name in (x, y)))
    axis = torch.linspace(-span, span, _POINTS, dtype=REAL)
    return SystemMap(
        [x, y], axis.tolist(), patterns(model, [x, y], torch.cartesian_prod(axis, axis).flip(1).T)
    )
