"""A whole treebank, encoded once, with what happens to each of its probes under any weights.

>>> searched = search_treebank(treebank, model)
>>> searched.table(searched.outcome(model))     # a row for each probe
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor

from agreeviz.cache import SharedCache
from agreeviz.errors import InputError
from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.textbook import textbook
from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.encode.lanes import features_of
from agreeviz.search.engine import batched, moving, rounds
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.syntax.analysing import analyse
from agreeviz.trees.labels import relation_name, value_name
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Selection, Treebank

DEFAULT_GOAL = "default"
NO_CASE = "no Case"
_graphs = SharedCache[Graph](6_000_000, lambda graph: len(graph.source))
_searches = SharedCache["TreebankSearch"](8_000_000, lambda searched: searched.size)


@dataclass(frozen=True, eq=False)
class Outcome:
    walk: Walk
    weights: Tensor  # [keys]
    transition: Tensor  # [edges]
    valued: Tensor  # [probes, values]
    goal: Tensor  # [probes] into nodes
    predicted: Tensor  # [probes, features] into values
    right: Tensor  # [probes], false for an unmarked probe

    @cached_property
    def paths(self) -> Tensor:
        """[probes, steps + 1] into nodes."""
        return moving.best_paths(self.walk, self.transition, self.goal)


class TreebankSearch:
    def __init__(self, graph: Graph, steps: int) -> None:
        self.graph, self.walk = graph, reach(graph, steps)
        self.size: int = len(self.walk.edge) + len(graph.source)
        self._last: tuple[Model, Outcome] | None = None
        self.good, self.starred = scoring.judgements(graph)
        self.marked = scoring.marked(graph).any(1) & (self.good | self.starred)  # those that are scored

    def outcome(self, model: Model) -> Outcome:
        weights = self.graph.vector(model.weights)
        transition = moving.transitions(self.graph, weights)
        attention = (
            batched.attend(self.walk, weights)
            if self.graph.stops
            else moving.last_attention(self.walk, transition)
        )
        valued = batched.valuation(self.walk, attention, weights)
        predicted = batched.predictions(self.graph, valued)
        goal = moving.goals(self.walk, attention)
        ruled_out = scoring.ruled_out(self.graph, self.starred, model)
        right = torch.where(self.starred, ruled_out, scoring.right(self.graph, predicted)) & self.marked
        return Outcome(self.walk, weights, transition, valued, goal, predicted, right)

    def goal_rate(self, outcome: Outcome) -> float | None:
        rule = textbook(self.graph)
        return scoring.share(outcome.goal == rule.goal, rule.plain & self.good)

    @cached_property
    def by_default(self) -> Tensor:
        """[probes]: those that always taking the default gets right."""
        matching = scoring.right(self.graph, scoring.default_predictions(self.graph))
        return scoring.as_judged(self.graph, self.starred, matching)

    def baselines(self) -> tuple[float | None, float | None]:
        """The accuracy of always taking the default, and of the textbook rule."""
        rule = textbook(self.graph)
        by_rule = scoring.as_judged(self.graph, self.starred, rule.right)
        return scoring.share(self.by_default, self.marked), scoring.share(by_rule, self.marked & rule.applies)

    def remembered(self, model: Model) -> Outcome:
        """For the unedited model, which is asked for again at every move of a slider."""
        last = self._last
        if not last or last[0] is not model:
            last = self._last = model, self.outcome(model)
        return last[1]

    def _by_node(self, default: object, of_words: Callable[[Sentence], list[object]]) -> NDArray[np.object_]:
        return np.array(
            [value for s in self.graph.sentences for value in (default, *of_words(s))], dtype=object
        )

    @cached_property
    def _forms(self) -> NDArray[np.object_]:
        return self._by_node(DEFAULT_GOAL, lambda sentence: [word.form for word in sentence])

    @cached_property
    def _relations(self) -> NDArray[np.object_]:
        return self._by_node(DEFAULT_GOAL, lambda sentence: [word.deprel for word in sentence])

    @cached_property
    def _heads(self) -> NDArray[np.int64]:
        """As word IDs."""
        return self._by_node(0, lambda sentence: [word.head for word in sentence]).astype(np.int64)

    @cached_property
    def conjoined(self) -> NDArray[np.bool_]:
        """By node: a nominal that has a nominal conjunct, whatever the theory."""

        def of_words(sentence: Sentence) -> list[object]:
            wholes = analyse(sentence).coordinations
            return [word.id in wholes for word in sentence]

        return self._by_node(False, of_words).astype(bool)

    @cached_property
    def _own(self) -> NDArray[np.object_]:
        return np.array([" ".join(features.values()) for features in self.graph.answers.own], dtype=object)

    @cached_property
    def _sent_ids(self) -> NDArray[np.object_]:
        return np.array([sentence.sent_id for sentence in self.graph.sentences], dtype=object)

    def table(self, outcome: Outcome) -> pd.DataFrame:
        graph = self.graph
        origin, probe, goal = graph.probe_origin.numpy(), graph.probe_node.numpy(), outcome.goal.numpy()
        node_kind, paths = graph.node_kind.numpy(), outcome.paths.numpy()
        cases = [DEFAULT_GOAL, *(kind.case or NO_CASE for kind in graph.kinds[1:])]
        infinitive = np.array([kind.is_infinitive for kind in graph.kinds])
        downwards = self._heads[paths[:, 1:]] + origin[:, None] == paths[:, :-1]
        distinct, which = outcome.predicted.unique(dim=0, return_inverse=True)
        predicted = [" ".join(graph.values[value][1] for value in row) for row in distinct.tolist()]
        table = pd.DataFrame(
            {
                "position": graph.probe_sentence.numpy(),
                "sentence": self._sent_ids[graph.probe_sentence.numpy()],
                "probe": probe - origin,
                "form": self._forms[probe],
                "layer": _pick([layer or "" for layer in graph.encoding.layers], graph.probe_layer.numpy()),
                "feature": _pick([lane.feature or "" for lane in graph.lanes], graph.probe_lane.numpy()),
                "own": self._own,
                "marked": self.marked.numpy(),
                "goal": goal - origin,
                "goal_form": self._forms[goal],
                "case": _pick(cases, node_kind[goal]),
                "relation": self._relations[goal],
                "predicted": _pick(predicted, which.numpy()),
                "right": outcome.right.numpy(),
                "moves": (paths[:, 1:] != paths[:, :-1]).sum(1),
                "conjoined": self.conjoined[goal],
                "long_distance": (downwards & infinitive[node_kind[paths[:, 1:]]]).any(1),
            }
        )
        pairs = table.groupby(["case", "relation"], sort=False)
        table["role"] = _pick(
            [role_name(*map(str, pair)) for pair in pairs.size().index], pairs.ngroup().to_numpy()
        )
        return table.assign(**self._by_grammar(outcome)) if graph.encoding.grammar else table

    def _by_grammar(self, outcome: Outcome) -> dict[str, Any]:
        """A probe predicts only what it copies, and may have a name and several goals."""
        graph = self.graph
        lanes = [graph.lanes[lane] for lane in graph.probe_lane.tolist()]
        copied = {lane: features_of(lane, graph.encoding) for lane in graph.lanes}
        values = ([graph.values[value] for value in row] for row in outcome.predicted.tolist())
        columns: dict[str, Any] = {
            "predicted": [
                " ".join(value for name, value in pairs if name in copied[lane])
                for lane, pairs in zip(lanes, values, strict=True)
            ]
        }
        if any(lane.name for lane in graph.lanes):
            columns["name"] = [lane.name for lane in lanes]
        if graph.stops:
            met, stopped_by = rounds.meetings(self.walk, outcome.weights)
            columns["met"] = [" then ".join(str(goal) for goal in row if goal) for row in met.tolist()]
            columns["stopped_by"] = stopped_by.numpy()
        return columns


def _pick(options: Sequence[str], indices: NDArray[np.integer]) -> NDArray[np.object_]:
    return np.array(options, dtype=object).take(indices)


def role_name(case: str, relation: str) -> str:
    """`Ergative subject`."""
    if relation == DEFAULT_GOAL:
        return relation
    return (
        relation_name(relation)
        if case == NO_CASE
        else f"{value_name('Case', case)} {relation_name(relation)}"
    )


def is_encoded(treebank: Treebank, model: Model) -> bool:
    return (treebank.identity, model.encoding, model.steps, model.for_sud, None) in _searches


def search_treebank(
    treebank: Treebank,
    model: Model,
    progress: Callable[[float], None] | None = None,
    among: Selection | None = None,
) -> TreebankSearch:
    """Of all its probes, or of those `among` some words."""
    key = treebank.identity, model.encoding

    def make() -> TreebankSearch:
        if clash := model.scheme_clash(treebank):
            raise InputError(clash)
        graph = _graphs.get(key, lambda: encode(treebank, model.encoding, progress))
        if among is not None and not (graph := graph.among(among)).answers.own:
            raise InputError(scoring.NONE_SELECTED)
        return TreebankSearch(graph, model.steps)

    return _searches.get((*key, model.steps, model.for_sud, among), make)


def accuracy_by(
    searched: TreebankSearch, outcome: Outcome, constructions: Mapping[str, Selection] | None = None
) -> tuple[pd.DataFrame, list[NDArray[np.bool_]]]:
    """The goal rate, and accuracy overall, by value, construction and goal, each with its wrong probes."""
    graph = searched.graph
    defaults = scoring.default_predictions(graph)
    right, by_default = outcome.right, searched.by_default
    groups = [("Overall", "all probes", searched.marked, right, by_default)]
    for number, layer in enumerate(graph.encoding.layers):
        groups += (
            [("Layer", layer, searched.marked & (graph.probe_layer == number), right, by_default)]
            if layer
            else []
        )
    hits, default_hits = (
        graph.answers.gold.gather(1, outcome.predicted),
        graph.answers.gold.gather(1, defaults),
    )
    for column, (feature, value) in enumerate(graph.values):
        index = graph.encoding.features.index(feature)
        groups.append(
            (
                feature,
                value_name(feature, value),
                graph.answers.gold[:, column] & searched.good,
                hits[:, index],
                default_hits[:, index],
            )
        )
    rule = textbook(graph)
    on_goal, at_default = outcome.goal == rule.goal, rule.goal == graph.probe_origin
    groups.insert(1, ("Goal rate", "plain probes", rule.plain & searched.good, on_goal, at_default))
    for name, words in (constructions or {}).items():
        groups.append(("Construction", name, searched.marked & graph.is_among(words), right, by_default))
    relations = searched.table(outcome)["relation"]
    for relation in relations.value_counts().index:
        among = searched.marked & torch.tensor((relations == relation).to_numpy())
        groups.append(("Goal", str(relation), among, right, by_default))
    groups = [group for group in groups if group[2].any()]
    rows = [
        (
            by,
            name,
            int(among.sum()),
            scoring.share(ours, among),
            scoring.share(theirs, among),
            int((among & ~ours).sum()),
        )
        for by, name, among, ours, theirs in groups
    ]
    columns = ["By", "Value", "Probes", "Accuracy", "Always default", "Errors"]
    return pd.DataFrame(rows, columns=columns), [(among & ~ours).numpy() for _, _, among, ours, _ in groups]
