"""The textbook rule on a whole treebank: a baseline, and the yardstick for goals.

The loss never reads it, but the plain clauses added to most bundled models are inflected by it.

A probe is *plain* if it is finite, and the rule picks a noun, name or pronoun of its own clause that
has all its features. The *goal rate* is the share of plain probes whose search ends on that word.
"""

from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.model.model import Encoding
from agreeviz.search.visible import Node
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import IMPLIED, all_fit
from agreeviz.syntax.structure import Role, Syntax
from agreeviz.syntax.textbook import controller
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Sentence, Word, parse_pairs
from agreeviz.trees.sud import as_ud

_Pairs = tuple[tuple[str, str], ...]


class Textbook(NamedTuple):
    """Each is [probes]. The rule is stated for dependency trees only."""

    applies: Tensor
    right: Tensor  # the rule's word, or else the default, gives the probe's features
    plain: Tensor
    goal: Tensor  # into nodes


_known: WeakKeyDictionary[Graph, Textbook] = WeakKeyDictionary()


def textbook(graph: Graph) -> Textbook:
    if graph not in _known:
        _known[graph] = _apply(graph)
    return _known[graph]


def _apply(graph: Graph) -> Textbook:
    encoding, first_node = graph.encoding, graph.first_node.tolist()
    nodes = [graph.kinds[kind] for kind in graph.node_kind.tolist()]
    probes = torch.stack([graph.probe_sentence, graph.probe_node, graph.probe_layer], 1)
    rows, at, fits = [], -1, cache(_fits)
    for (number, node, layer), own in zip(probes.tolist(), graph.answers.own, strict=True):
        sentence, origin = graph.sentences[number], first_node[number]
        if not own or sentence.bracketed:
            rows.append((0, 0, 0, origin))
            continue
        if number != at:
            at, rule = number, _Rule(sentence, nodes[origin : first_node[number + 1]], encoding)
        probe = rule.syntax.sentence[node - origin]
        goal = rule.goal_of(probe, encoding.layers[layer])
        by_goal, or_default = fits(tuple(own.items()), goal.features, encoding.default)
        rows.append(
            (1, or_default, by_goal and goal.is_local and rule.syntax.is_finite(probe), origin + goal.id)
        )
    applies, right, is_plain, goals = torch.from_numpy(np.array(rows, dtype=np.int64)).view(-1, 4).T
    return Textbook(applies.bool(), right.bool(), is_plain.bool(), goals)


def _fits(own: _Pairs, offered: _Pairs, default: _Pairs) -> tuple[bool, bool]:
    """With the goal's features alone, and with the default for those that it lacks."""
    return all_fit(dict(own), dict(offered)), all_fit(dict(own), dict(default + offered))


class _Goal(NamedTuple):
    id: int = 0
    features: _Pairs = ()
    is_local: bool = False  # a noun, name or pronoun of the probe's own clause


class _Rule:
    """In one sentence. A verb and its auxiliaries have one goal."""

    def __init__(self, sentence: Sentence, nodes: list[Node], encoding: Encoding) -> None:
        self.syntax = analyse(
            as_ud(sentence) if encoding.sud else sentence, [each.case for each in nodes[1:]]
        )
        self._nodes, self._rule = nodes, encoding.profile.controller if encoding.profile else "subject"
        self._goals: dict[tuple[int, Layer], _Goal] = {}

    def goal_of(self, probe: Word, layer: Layer) -> _Goal:
        syntax, clause = self.syntax, self.syntax.clause_of(probe)
        if (key := (clause.predicate.id, layer)) not in self._goals:
            self._goals[key] = _Goal()
            if word := controller(syntax, probe, layer, self._rule):
                is_local = syntax.is_noun(word) and syntax.clause_around(word) == clause
                self._goals[key] = _Goal(
                    word.id, tuple(_features(syntax, self._nodes, word).items()), is_local
                )
        return self._goals[key]


def _features(syntax: Syntax, nodes: list[Node], word: Word) -> dict[str, str]:
    """A model's nodes have what its profile knows of a pronoun."""
    features = {**IMPLIED, **word.features, **nodes[word.id].offers, **parse_pairs(syntax.inherited(word))}
    is_conjoined = any(map(syntax.is_conjunct, syntax.children(word)))
    if is_conjoined and syntax.role(word) is Role.SUBJECT and word.upos != "VERB" and word.id < word.head:
        features["Number"] = "Plur"
    return features
