"""The systems that a theory can give, each with a model that gives it. docs/typology.md says what is counted.

>>> [system.pattern for system in typology(Source.GRAMMARS, Restriction.HIGHEST_FIRST)]
"""

from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum
from itertools import combinations, permutations, product
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.cache import SharedCache
from agreeviz.hindi import systems
from agreeviz.hindi.attested import excluded_by, languages_with
from agreeviz.search.encode.graph import REAL
from agreeviz.search.engine.walk import Walk
from agreeviz.search.grammar import Grammar, ProbeRule
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.weights import WeightKey

FREE = [*map(WeightKey.parse, ("case:Nom", "case:Erg", "case:Acc", "down:nsubj", "down:obj", "default"))]
SPAN = 20
_DRAWS = 2**16  # for each restriction
_AT_ONCE = 2**12  # settings, which bounds the memory
_MAJORITY, _CLEAR = 0.5, 0.9  # of a probe's attention


class Source(Enum):
    WEIGHTS = "The paper's weights"
    GRAMMARS = "Grammars"


class Restriction(IntEnum):
    """Each includes those before it."""

    NONE = 0
    CASE_HIERARCHY = 1
    HIGHEST_FIRST = 2

    @property
    def title(self) -> str:
        return ("No restriction", "Case hierarchy", "Case hierarchy, subject first")[self]


class System(NamedTuple):
    pattern: str
    model: Model  # the paper's with six weights edited, or a compiled grammar


_Lists = dict[Restriction, list[System]]
_found = SharedCache[_Lists](len(Source), lambda _: 1)


def typology(source: Source, restriction: Restriction) -> list[System]:
    """Those that bundled languages have come first, and those that a generalisation excludes last."""
    return _found.get(source, _of_weights if source is Source.WEIGHTS else _of_grammars)[restriction]


def _in_order(models: dict[str, Model]) -> list[System]:
    def place(pattern: str) -> tuple[object, ...]:
        return -len(languages_with(pattern)), bool(excluded_by(pattern)), [*map("SOD".index, pattern)]

    return [System(pattern, models[pattern]) for pattern in sorted(models, key=place)]


def _walk(model: Model) -> Walk:
    walk = systems.paradigm_walk(model)
    assert walk
    return walk


# The paper's weights: a search, so a lower bound.


def _settings() -> Tensor:
    """[FREE, settings]: whole numbers, spread evenly, and the same again as each restriction would have them."""
    drawn = torch.quasirandom.SobolEngine(len(FREE)).draw(_DRAWS, dtype=REAL)
    free = ((2 * drawn - 1) * SPAN).round().T
    cases, functions, default = free.split([3, 2, 1])
    unmarked_first = cases.gather(0, (cases.argmax(0) + torch.arange(3)[:, None]) % 3)
    subject_first = functions.sort(0, descending=True).values
    restricted = (torch.cat([unmarked_first, each, default]) for each in (functions, subject_first))
    return torch.cat([free, *restricted], 1)


def _restrictions_met(settings: Tensor) -> Tensor:
    nominative, ergative, accusative, subject, obj, _ = settings
    hierarchy = (nominative >= ergative) & (nominative >= accusative)
    met: Tensor = hierarchy.int() + (hierarchy & (subject > obj)).int()
    return met


def _of_weights() -> _Lists:
    model, settings = bundled_model(DEFAULT_MODEL), _settings()
    walk = _walk(model)
    parts = [
        systems.controllers(walk, systems.varied(walk, model, FREE, part))
        for part in settings.split(_AT_ONCE, 1)
    ]
    patterns = [pattern for part in parts for pattern in part.patterns]
    sureness = torch.cat([part.sureness for part in parts])

    # The best setting for a system is a clear one, and of those the nearest to the trained weights.
    trained = torch.tensor([model.weights[name] for name in FREE], dtype=REAL)
    order = (settings - trained[:, None]).norm(dim=0).argsort(descending=True, stable=True)
    best_last = order[sureness[order].clamp(max=_CLEAR).argsort(stable=True)]
    met, lists = _restrictions_met(settings), _Lists()
    for restriction in Restriction:
        allowed = (met >= restriction) & (sureness > _MAJORITY)
        best = {patterns[at]: at for at in best_last[allowed[best_last]].tolist()}
        lists[restriction] = _in_order(
            {
                pattern: model.edited(dict(zip(FREE, settings[:, at].tolist(), strict=True)))
                for pattern, at in best.items()
                if "X" not in pattern  # a postposition or the verb itself is no controller
            }
        )
    return lists


# Grammars: all of them, so the list is complete.

_Probes = tuple[ProbeRule, ...]


def _probes() -> Iterator[ProbeRule]:
    """Each order of goals, with each set of Cases. The simplest come first."""
    cases = ("Nom", "Erg", "Acc")
    orders = [order for size in (1, 2) for order in permutations(("subject", "object"), size)]
    seen = [some for size in (1, 2, 3, 0) for some in combinations(cases, size)]
    for meets, some in product(orders, seen):
        yield ProbeRule(copies=("Gender", "Number"), meets=meets, cases=some)


def _strictest(probes: _Probes) -> Restriction:
    if any(rule.cases and "Nom" not in rule.cases for rule in probes):
        return Restriction.NONE
    if any(rule.meets[0] != "subject" for rule in probes):
        return Restriction.CASE_HIERARCHY
    return Restriction.HIGHEST_FIRST


def _distinct(grammars: Sequence[_Probes]) -> dict[_Probes, str]:
    """The first to give each pattern under each restriction. All have as many probes, so one walk serves."""
    models = [compiled(Grammar(probe=probes)) for probes in grammars]
    walk = _walk(models[0])
    weights = torch.stack([walk.graph.vector(model.weights) for model in models], 1)
    first: dict[tuple[str, Restriction], _Probes] = {}
    for probes, pattern in zip(grammars, systems.controllers(walk, weights).patterns, strict=True):
        first.setdefault((pattern, _strictest(probes)), probes)
    return {probes: pattern for (pattern, _), probes in first.items()}


def _of_grammars() -> _Lists:
    singles = _distinct([(rule,) for rule in _probes()])
    # What two probes give depends only on what each gives alone.
    pairs = [
        (one, other.model_copy(update={"yields": True})) for (one,), (other,) in permutations(singles, 2)
    ]
    found, lists = singles | _distinct(pairs), _Lists()
    for restriction in Restriction:
        models: dict[str, Model] = {}
        for probes, pattern in found.items():
            if _strictest(probes) >= restriction and pattern not in models:
                models[pattern] = compiled(Grammar(name=f"system-{pattern}", probe=probes))
        lists[restriction] = _in_order(models)
    return lists
