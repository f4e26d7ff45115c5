"""Trees as flat edge lists, encoded once and searched with any weights.

Each sentence has a default node followed by its words, so the node of word `i` in sentence `s` is
`first_node[s] + i`. An edge is a move, and edges are sorted by the node that they leave. Where words
carry several probes, each lane has its own logit for every edge: `[logits]` is lanes × edges, flattened.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.encode.edges import Forest
from agreeviz.search.model.model import Encoding
from agreeviz.search.theories.switch import ConjoinedGoal
from agreeviz.search.visible import Lane, Node, Terms, shares
from agreeviz.search.weights import RESOLVING, WeightKey, Weights, weight_of
from agreeviz.syntax.features import in_layer
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Selection

REAL = torch.float64  # weights reach ±1,000, where single precision would show in the attention
_REPORT_EVERY = 10


class Answers(NamedTuple):
    """What each probe itself shows. Scores and the loss read this, and the search does not."""

    own: Sequence[Mapping[str, str]]
    gold: Tensor  # [probes, values]: the same, true for each value that the probe has


@dataclass(frozen=True, eq=False)
class Graph:
    sentences: Sequence[Sentence]
    encoding: Encoding
    keys: list[WeightKey]  # the weights that occur, in the order of a weight vector
    values: list[tuple[str, str]]  # the (feature, value) pairs that can be predicted

    first_node: Tensor  # [sentences + 1]
    kinds: list[Node]
    node_kind: Tensor  # [nodes] into kinds; kind 0 is the default node
    kind_offers: Tensor  # [kinds, values]

    first_edge: Tensor  # [nodes + 1]
    source: Tensor  # [edges]
    target: Tensor  # [edges]
    edge_sum: Tensor  # [logits] into sums
    edge_choice: Tensor  # [logits]: the same number for the moves that compete

    # The distinct sums of weights that logits are made of, and the same as a sparse matrix.
    sums: list[Terms]
    term_sum: Tensor  # [terms] into sums
    term_key: Tensor  # [terms] into keys
    term_share: Tensor  # [terms]

    probe_node: Tensor  # [probes]
    probe_sentence: Tensor  # [probes]
    lanes: list[Lane]
    probe_lane: Tensor  # [probes] into lanes
    probe_start: Tensor  # [probes]: its own node, or for a parasite, its host's
    probe_gate: Tensor  # [probes]: the node that its search must pass through to count
    answers: Answers

    # By the node that stands for the whole, with the kind that offers its resolved features.
    conjoined: dict[int, tuple[ConjoinedGoal, int | None]]

    def vector(self, weights: Weights) -> Tensor:
        return torch.tensor([weight_of(key, weights) for key in self.keys], dtype=REAL)

    @property
    def probe_origin(self) -> Tensor:
        """[probes]: the default node of each probe's sentence. Subtract it from a node for a word ID."""
        return self.first_node[self.probe_sentence]

    @property
    def probe_layer(self) -> Tensor:
        """[probes]: into the encoding's layers."""
        return torch.tensor([self.encoding.layers.index(lane.layer) for lane in self.lanes])[self.probe_lane]

    def only(self, probes: Sequence[int]) -> "Graph":
        """The same trees with just these probes, by their number."""
        by_probe, rows = (
            ("probe_node", "probe_sentence", "probe_lane", "probe_start", "probe_gate"),
            list(probes),
        )
        answers = Answers([self.answers.own[row] for row in rows], self.answers.gold[rows])
        return replace(self, answers=answers, **{name: getattr(self, name)[rows] for name in by_probe})

    def is_among(self, words: Selection) -> Tensor:
        """[probes]."""
        places = zip(
            self.probe_sentence.tolist(), (self.probe_node - self.probe_origin).tolist(), strict=True
        )
        return torch.tensor([place in words for place in places], dtype=torch.bool)

    def among(self, words: Selection) -> "Graph":
        return self.only(self.is_among(words).nonzero()[:, 0].tolist())

    def columns(self, feature: str) -> slice:
        """Where a feature's values lie in `values`. The first of them is its default."""
        found = [index for index, (name, _) in enumerate(self.values) if name == feature]
        return slice(found[0], found[-1] + 1)


def encode(
    sentences: Iterable[Sentence], encoding: Encoding, progress: Callable[[float], None] | None = None
) -> Graph:
    sentences = tuple(sentences)
    viewer, forest, shown = TreeViewer(encoding), Forest(), list[dict[str, str]]()
    for number, sentence in enumerate(sentences, 1):
        tree = viewer.view(sentence)
        forest.add(tree, encoding.theory.effects_on(tree))
        shown += viewer.answers(sentence, [word for word, node in enumerate(tree.nodes) if node.probe])
        if progress and number % _REPORT_EVERY == 0:
            progress(number / len(sentences))

    kinds, conjoined = viewer.kinds, dict[int, tuple[ConjoinedGoal, int | None]]()
    for whole, coordination in forest.coordinations.items():
        conjoined[whole] = coordination, len(kinds) if coordination.resolved else None
        if coordination.resolved:
            kinds.append(Node(probe=False, terms=(), offers=coordination.resolved, nominal=True))

    edges, searches = forest.edges(encoding.extended), encoding.searches
    probe_kinds: list[str | None] = [*sorted(set(forest.probe_kinds.values()))] or [None]
    lanes = [search._replace(kind=kind) for kind in probe_kinds for search in searches]
    plain = [move.terms(kinds[kind]) if move else () for move, kind in edges.logits]
    sums = [lane.terms(terms) for lane in lanes for terms in plain]
    resolving = {key.in_layer(layer) for layer in encoding.layers for key in RESOLVING if conjoined}
    keys = sorted({key for terms in sums for key, _ in terms} | resolving)
    key_numbers = {key: index for index, key in enumerate(keys)}

    source, node_kind = _tensor(edges.source), _tensor(forest.kinds)
    first_node = _tensor([*forest.origins, len(node_kind)])
    probing = torch.tensor([kind.probe for kind in kinds])[node_kind].nonzero()[:, 0]
    probe_node = probing.repeat_interleave(len(searches))
    hosts = _tensor([forest.parasites.get(node, (node, node)) for node in probe_node.tolist()]).view(-1, 2)
    own = [
        in_layer(
            features, [search.feature] if search.feature else encoding.features, search.layer, encoding.layers
        )
        for features in shown
        for search in searches
    ]
    lane, first_lane = (
        torch.arange(len(lanes)),
        _tensor([probe_kinds.index(forest.probe_kinds.get(node)) for node in probing.tolist()])
        * len(searches),
    )
    values = _values([*(kind.offers for kind in kinds), *own], encoding)
    return Graph(
        sentences=sentences,
        encoding=encoding,
        keys=keys,
        values=values,
        first_node=first_node,
        kinds=kinds,
        node_kind=node_kind,
        kind_offers=_share_matrix([_given(kind, encoding) for kind in kinds], values),
        first_edge=torch.searchsorted(source, torch.arange(len(node_kind) + 1)),
        source=source,
        target=_tensor(edges.target),
        edge_sum=(lane[:, None] * len(plain) + _tensor(edges.logit)).flatten().int(),
        edge_choice=(lane[:, None] * len(node_kind) + source).flatten().int(),
        sums=sums,
        term_sum=_tensor([index for index, terms in enumerate(sums) for _ in terms]),
        term_key=_tensor([key_numbers[key] for terms in sums for key, _ in terms]),
        term_share=torch.tensor([share for terms in sums for _, share in terms], dtype=REAL),
        probe_node=probe_node,
        probe_sentence=torch.searchsorted(first_node, probe_node, right=True) - 1,
        lanes=lanes,
        probe_lane=(first_lane[:, None] + torch.arange(len(searches))).flatten(),
        probe_start=hosts[:, 0],
        probe_gate=hosts[:, 1],
        answers=Answers(own, _share_matrix(own, values) > 0),
        conjoined=conjoined,
    )


def _given(kind: Node, encoding: Encoding) -> Mapping[str, str]:
    """Without the default for what a goal lacks, a trace of attention on another word would decide it."""
    return {**dict(encoding.default), **kind.offers} if encoding.infers and kind.nominal else kind.offers


def _tensor(numbers: ArrayLike) -> Tensor:
    return torch.from_numpy(np.array(numbers, dtype=np.int64))


def _values(rows: list[Mapping[str, str]], encoding: Encoding) -> list[tuple[str, str]]:
    values = []
    for feature, default in encoding.default:
        written = {features.get(feature, default) for features in rows}
        others = {one for value in written for one, _ in shares(value)} - {default}
        values += [(feature, value) for value in [default, *sorted(others)]]
    return values


def _share_matrix(rows: Sequence[Mapping[str, str]], values: list[tuple[str, str]]) -> Tensor:
    columns = {pair: index for index, pair in enumerate(values)}
    matrix = np.zeros((len(rows), len(values)))
    for row, features in enumerate(rows):
        for feature, value in features.items():
            for one, share in shares(value):
                matrix[row, columns[feature, one]] += share
    return torch.from_numpy(matrix)
