"""The textbook rule on a whole treebank: a baseline, and the yardstick for goals. Training never reads it.

A probe is *plain* if it is finite, and the rule picks a noun, name or pronoun of its own clause that
has all its features. The *goal rate* is the share of plain probes whose search ends on that word.
"""

from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.encode.inferring import IMPLIED, borrowed
from agreeviz.search.visible import Node
from agreeviz.trees.arguments import Clauses
from agreeviz.trees.labels import NOMINAL, overlap
from agreeviz.trees.sentence import Word, parse_pairs
from agreeviz.trees.sud import as_ud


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
    encoding, default = graph.encoding, dict(graph.encoding.default)
    rule = encoding.profile.controller if encoding.profile else "subject"
    first_node, node_kind = graph.first_node.tolist(), graph.node_kind.tolist()
    probes = torch.stack([graph.probe_sentence, graph.probe_node, graph.probe_layer], 1)
    rows, at = [], None
    for (number, node, layer), own in zip(probes.tolist(), graph.answers.own, strict=True):
        sentence, origin = graph.sentences[number], first_node[number]
        if not own or sentence.bracketed:
            rows.append((0, 0, 0, origin))
            continue
        if number != at:
            at, nodes = number, [graph.kinds[kind] for kind in node_kind[origin : first_node[number + 1]]]
            clauses = Clauses(
                as_ud(sentence) if encoding.sud else sentence, [each.case for each in nodes[1:]]
            )
        probe = clauses.sentence[node - origin]
        word = clauses.controller(probe, encoding.layers[layer], rule)
        offered = _features(clauses, nodes, word) if word else {}
        plain = (
            word is not None
            and word.upos in NOMINAL
            and word.head == clauses.predicate(probe).id
            and clauses.is_finite(probe)
            and _shares(own, offered)
        )
        rows.append((1, _shares(own, default | offered), plain, origin + (word.id if word else 0)))
    applies, right, is_plain, goal = torch.tensor(rows, dtype=torch.int64).view(-1, 4).T
    return Textbook(applies.bool(), right.bool(), is_plain.bool(), goal)


def _features(clauses: Clauses, nodes: list[Node], word: Word) -> dict[str, str]:
    """A model's nodes have what its profile knows of a pronoun."""
    features = {
        **IMPLIED,
        **word.features,
        **nodes[word.id].offers,
        **parse_pairs(borrowed(clauses.sentence, word)),
    }
    if word.relation == "nsubj" and word.id < word.head and clauses.dependents(word, "conj"):
        features["Number"] = "Plur"
    return features


def _shares(own: Mapping[str, str], offered: Mapping[str, str]) -> bool:
    return all(overlap(value, offered.get(name, "")) for name, value in own.items())
