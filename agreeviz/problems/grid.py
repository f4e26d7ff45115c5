"""Every example's verdict under every theory, fast enough to follow a slider.

All the analyses of all the examples are searched at once. A verdict depends on the weights only through
where each search goes, so it is worked out again only for an example whose searches went somewhere new.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from cachetools import LRUCache
from torch import Tensor

from agreeviz.cache import SharedCache
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched, moving, rounds
from agreeviz.search.engine.results import SentenceResult, run
from agreeviz.search.engine.trace import Trace
from agreeviz.search.engine.walk import reach
from agreeviz.search.model.model import Model
from agreeviz.search.segments import reduce_by, sum_by
from agreeviz.search.verdicts.agreement import LEAST_LEAD
from agreeviz.search.verdicts.batch import trees_of
from agreeviz.search.verdicts.twins import twins
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge
from agreeviz.search.weights import weight_of
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.trees.treebank import Treebank

_REMEMBERED = 20  # verdicts for each example


class Cell(NamedTuple):
    outcome: Outcome
    fits: bool | None


class Score(NamedTuple):
    right: int
    wrong: int
    open: int  # undecided, or marked neither good nor bad

    @classmethod
    def of(cls, cells: Sequence[Cell]) -> "Score":
        fits = [cell.fits for cell in cells]
        return cls(fits.count(True), fits.count(False), fits.count(None))


class Column(list[Cell]):
    """A theory's cells, which say whose they are."""

    def __init__(self, cells: Iterable[Cell], name: ResultName) -> None:
        super().__init__(cells)
        self.name = name


class _Searches:
    def __init__(self, examples: Treebank, model: Model) -> None:
        self._examples, self._lock = examples.sentences, threading.Lock()
        own = [trees_of(each, model) for each in examples]
        self._walk = reach(encode([tree for trees in own for tree in trees], model.encoding), model.steps)
        self._first_tree = np.cumsum([0, *map(len, own)]).tolist()
        self._first_probe = np.searchsorted(
            self._walk.graph.probe_sentence.numpy(), self._first_tree
        ).tolist()
        self._twins = twins(examples.sentences)
        self._known: LRUCache[object, Cell] = LRUCache(_REMEMBERED * len(own))
        self._last: tuple[object, list[Cell]] = None, []

    def _close(self, attention: Tensor) -> Tensor:
        """For each probe, how many nodes are tied for its goal."""
        walk = self._walk
        most = reduce_by(walk.probe, attention, walk.probes, "amax", 0)
        return torch.bincount(walk.probe[attention > most[walk.probe] - LEAST_LEAD], minlength=walk.probes)

    def _signatures(self, model: Model) -> list[bytes]:
        """For each example, all that its verdict reads of its searches."""
        walk, graph = self._walk, self._walk.graph
        weights = graph.vector(model.weights)
        transition = moving.transitions(graph, weights)
        each_round = list(rounds.each_round(walk, weights)) if graph.stops else []
        attention = (
            moving.settled(walk, rounds.shown(walk, each_round))
            if each_round
            else moving.last_attention(walk, transition)
        )
        goal = moving.goals(walk, attention)
        columns = [self._close(attention), goal]
        for each in each_round:
            lead = 2 * sum_by(walk.probe, each.is_goal * each.stops, walk.probes) - 1
            columns += [
                self._close(each.attention),
                each.goal,
                (lead >= LEAST_LEAD).long() - (lead <= -LEAST_LEAD).long(),
            ]
        predicted = batched.predictions(graph, batched.valuation(walk, attention, weights))
        rows = torch.cat(
            [torch.stack(columns, 1), predicted, moving.best_paths(walk, transition, goal)], 1
        ).numpy()
        return [
            rows[low:high].tobytes()
            for low, high in zip(self._first_probe, self._first_probe[1:], strict=False)
        ]

    def cells(self, model: Model) -> list[Cell]:
        with self._lock:
            if self._last[0] != (state := (dict(model.weights), model.training and model.training.lapses)):
                self._last = state, self._judged(model)
            return self._last[1]

    def _judged(self, model: Model) -> list[Cell]:
        # The share of a conjoined goal's resolved features is the sigmoid of its weight.
        leads = (
            np.tanh(weight_of(key, model.weights) / 2)
            for key in self._walk.graph.keys
            if key.kind == "resolve"
        )
        shared = hash(
            (
                *sorted(model.weights),
                *(np.sign(lead) if abs(lead) >= LEAST_LEAD else 0 for lead in leads),
                str(model.training and model.training.lapses),
            )
        )
        keys = [(shared, *each) for each in enumerate(self._signatures(model))]
        cells = {key: self._known[key] for key in keys if key in self._known}
        results = run(self._walk, model) if len(cells) < len(keys) else []
        for place, key in enumerate(keys):
            if key not in cells:
                verdict = _verdict(results[self._first_tree[place] : self._first_tree[place + 1]])
                cells[key] = self._known[key] = Cell(verdict.outcome, verdict.fits)
        column = [cells[key] for key in keys]
        alike = {
            place for place, twin in self._twins.items() if column[place].outcome is column[twin].outcome
        }
        return [
            Cell(Outcome.UNDECIDED, None) if place in alike else cell for place, cell in enumerate(column)
        ]


def _verdict(results: Sequence[SentenceResult]) -> Verdict:
    """From the search of the tree as annotated, and then those of its analyses."""
    traces = {result.sentence: Trace(result) for result in results}
    return judge(Trace(results[0]), lambda sentence, _: traces[sentence])


_searches = SharedCache[_Searches](48, lambda _: 1)


def verdict_grid(examples: Treebank, models: Mapping[str, Model]) -> dict[str, Column]:
    """A column for each theory. It goes by its key in `models`, as two models may have one name."""

    def cells(name: str, model: Model) -> list[Cell]:
        key = examples.identity, name, model.encoding, model.steps
        return (
            _searches.get(key, lambda: _Searches(examples, model)).cells(model) if examples.sentences else []
        )

    return {
        name: Column(cells(name, model), name_result(model)._replace(model=name))
        for name, model in models.items()
    }


def telling_examples(grid: Mapping[str, Sequence[Cell]]) -> dict[tuple[str, str], list[int]]:
    """For each pair of theories, the places of the examples that one derives and the other rules out."""
    places: dict[str, defaultdict[Outcome, set[int]]] = {name: defaultdict(set) for name in grid}
    for name, cells in grid.items():
        for place, cell in enumerate(cells):
            places[name][cell.outcome].add(place)
    return {
        (one, other): sorted(
            places[one][Outcome.DERIVED] & places[other][Outcome.RULED_OUT]
            | places[one][Outcome.RULED_OUT] & places[other][Outcome.DERIVED]
        )
        for one, other in combinations(grid, 2)
    }
