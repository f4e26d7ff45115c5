"""The textbook rule on a whole treebank: a baseline, and the yardstick for goals. Training never reads it.

A probe is *plain* if it is finite, and the rule picks a noun, name or pronoun of its own clause that
has all its features. The *goal rate* is the share of plain probes whose search ends on that word.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.visible import Node
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import IMPLIED, all_fit
from agreeviz.syntax.structure import Role, Syntax
from agreeviz.syntax.textbook import controller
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
            syntax = analyse(as_ud(sentence) if encoding.sud else sentence, [each.case for each in nodes[1:]])
        probe = syntax.sentence[node - origin]
        word = controller(syntax, probe, encoding.layers[layer], rule)
        offered = _features(syntax, nodes, word) if word else {}
        plain = word is not None and all_fit(own, offered) and _is_plain(syntax, probe, word)
        rows.append((1, all_fit(own, default | offered), plain, origin + (word.id if word else 0)))
    applies, right, is_plain, goal = torch.tensor(rows, dtype=torch.int64).view(-1, 4).T
    return Textbook(applies.bool(), right.bool(), is_plain.bool(), goal)


def _is_plain(syntax: Syntax, probe: Word, goal: Word) -> bool:
    is_local = syntax.clause_around(goal) == syntax.clause_of(probe)
    return syntax.is_noun(goal) and is_local and syntax.is_finite(probe)


def _features(syntax: Syntax, nodes: list[Node], word: Word) -> dict[str, str]:
    """A model's nodes have what its profile knows of a pronoun."""
    features = {**IMPLIED, **word.features, **nodes[word.id].offers, **parse_pairs(syntax.inherited(word))}
    is_conjoined = any(map(syntax.is_conjunct, syntax.children(word)))
    if is_conjoined and syntax.role(word) is Role.SUBJECT and word.upos != "VERB" and word.id < word.head:
        features["Number"] = "Plur"
    return features
