"""Trees as flat edge lists, encoded once and searched with any weights.

Each sentence has a default node followed by its words, so the node of word `i` in sentence `s` is
`first_node[s] + i`. An edge is a move, and edges are sorted by the node that they leave. Where words
carry several probes, each lane has its own logit for every edge: `[logits]` is lanes × edges, flattened.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from agreeviz.search.encode.concealing import TreeViewer, viewer_of
from agreeviz.search.encode.edges import Forest
from agreeviz.search.encode.lanes import conjunct_rule, features_of, lanes_of
from agreeviz.search.encode.stops import Stops, stop_keys, stops_of
from agreeviz.search.model.model import Encoding
from agreeviz.search.theories.switch import ConjoinedGoal, Effects
from agreeviz.search.visible import TRAITS, Lane, Node, Terms, VisibleTree, shares
from agreeviz.search.weights import RESOLVING, WeightKey, Weights, weight_of
from agreeviz.syntax.features import in_layer
from agreeviz.trees.sentence import Sentence, parse_pairs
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
    effects: dict[int, Effects]  # by sentence, where the theory's switches have any
    stops: Stops | None  # where a probe can meet several goals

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

    @cached_property
    def yielding(self) -> list[tuple[int, int]]:
        """Pairs of probes, by their number. The second fills their marker only if the first finds no goal."""
        yields = [bool((rule := self.encoding.rule_of(lane)) and rule.yields) for lane in self.lanes]
        if not any(yields):
            return []
        nodes, lanes = self.probe_node.tolist(), self.probe_lane.tolist()
        return [
            (row - 1, row)
            for row in range(1, len(nodes))
            if yields[lanes[row]] and nodes[row - 1] == nodes[row]
        ]

    def only(self, probes: Sequence[int]) -> "Graph":
        """The same trees with just these probes, by their number."""
        by_probe, rows = (
            ("probe_node", "probe_sentence", "probe_lane", "probe_start", "probe_gate"),
            list(probes),
        )
        answers = Answers([self.answers.own[row] for row in rows], self.answers.gold[rows])
        return replace(self, answers=answers, **{name: getattr(self, name)[rows] for name in by_probe})

    def trimmed(self) -> "Graph":
        """Without the edges of sentences that have no probe. Nodes and weights keep their numbers."""
        is_searched = torch.zeros(len(self.sentences), dtype=torch.bool).index_fill_(
            0, self.probe_sentence, True
        )
        kept = is_searched.repeat_interleave(self.first_edge[self.first_node].diff()).nonzero()[:, 0]
        source, lanes = self.source[kept], len(self.lanes)
        return replace(
            self,
            first_edge=torch.searchsorted(source, torch.arange(len(self.first_edge))),
            source=source,
            target=self.target[kept],
            edge_sum=self.edge_sum.view(lanes, -1)[:, kept].flatten(),
            edge_choice=self.edge_choice.view(lanes, -1)[:, kept].flatten(),
        )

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


class _Search(NamedTuple):
    node: int
    lane: Lane
    own: Mapping[str, str]  # what its word shows


class _Searches(list[_Search]):
    def __init__(self, viewer: TreeViewer) -> None:
        self._viewer, self._shown = viewer, dict[tuple[str, Lane], Mapping[str, str]]()

    def add(self, sentence: Sentence, tree: VisibleTree, effects: Effects, origin: int) -> None:
        encoding, probes = self._viewer.encoding, [word for word, node in enumerate(tree.nodes) if node.probe]
        for word, feats in zip(probes, self._viewer.answers(sentence, probes), strict=True):
            for lane in lanes_of(tree.sentence[word], tree, encoding, effects.probe_kinds.get(word)):
                if (own := self._shown.get((feats, lane))) is None:
                    sought = features_of(lane, encoding)
                    own = self._shown[feats, lane] = in_layer(
                        parse_pairs(feats), sought, lane.layer, encoding.layers
                    )
                self.append(_Search(origin + word, lane, own))


def encode(
    sentences: Iterable[Sentence], encoding: Encoding, progress: Callable[[float], None] | None = None
) -> Graph:
    sentences = tuple(sentences)
    viewer = viewer_of(encoding)
    forest, searches, traits = Forest(), _Searches(viewer), list[Sequence[bool]]()
    has_rounds, affected, no_effects = encoding.has_rounds, dict[int, Effects](), Effects()
    for number, sentence in enumerate(sentences, 1):
        tree = viewer.view(sentence)
        effects = encoding.theory.effects_on(tree)
        searches.add(sentence, tree, effects, len(forest))
        forest.add(tree, effects)
        if effects != no_effects:
            affected[number - 1] = effects
        if has_rounds:
            traits += [[False] * len(TRAITS), *map(tree.traits, tree.sentence)]
        if progress and number % _REPORT_EVERY == 0:
            progress(number / len(sentences))

    (kinds, _), conjoined = forest.kinds, dict[int, tuple[ConjoinedGoal, int | None]]()
    for whole, goal in forest.coordinations.items():
        conjoined[whole] = goal, len(kinds) if goal.resolved else None
        if goal.resolved:
            kinds.append(Node(probe=False, terms=(), offers=goal.resolved, nominal=True))

    lanes = list(dict.fromkeys(search.lane for search in searches)) or [Lane(encoding.layers[0])]
    moves = _moves(forest, kinds, lanes, encoding)
    values = _values([*(kind.offers for kind in kinds), *(search.own for search in searches)], encoding)
    first_node = _tensor([*forest.origins, len(forest)])
    return Graph(
        sentences=sentences,
        encoding=encoding,
        values=values,
        first_node=first_node,
        kinds=kinds,
        kind_offers=_share_matrix([_given(kind, encoding) for kind in kinds], values),
        lanes=lanes,
        conjoined=conjoined,
        effects=affected,
        stops=stops_of(encoding, lanes, traits, moves["keys"]),
        **moves,
        **_probes(searches, forest, lanes, first_node, values),
    )


def _moves(forest: Forest, kinds: list[Node], lanes: list[Lane], encoding: Encoding) -> dict[str, Any]:
    """The fields of a Graph that hold its edges and their weights."""
    edges = forest.edges(encoding.extended)
    plain = [move.terms(kinds[kind]) if move else () for move, kind in edges.logits]
    sums = [lane.terms(terms) for lane in lanes for terms in plain]
    others = {key for lane in lanes for keys in stop_keys(lane, encoding).values() for key in keys}
    if forest.coordinations:
        others |= {conjunct_rule(lane, weight, encoding).weight for lane in lanes for weight in RESOLVING}
    keys = sorted({key for terms in sums for key, _ in terms} | others)
    key_numbers = {key: index for index, key in enumerate(keys)}
    _, numbers = forest.kinds
    source, node_kind, lane = _tensor(edges.source), _tensor(numbers), torch.arange(len(lanes))[:, None]
    return {
        "keys": keys,
        "node_kind": node_kind,
        "first_edge": torch.searchsorted(source, torch.arange(len(node_kind) + 1)),
        "source": source,
        "target": _tensor(edges.target),
        "edge_sum": (lane * len(plain) + _tensor(edges.logit)).flatten().int(),
        "edge_choice": (lane * len(node_kind) + source).flatten(),
        "sums": sums,
        "term_sum": _tensor([index for index, terms in enumerate(sums) for _ in terms]),
        "term_key": _tensor([key_numbers[key] for terms in sums for key, _ in terms]),
        "term_share": torch.tensor([share for terms in sums for _, share in terms], dtype=REAL),
    }


def _probes(
    searches: list[_Search],
    forest: Forest,
    lanes: list[Lane],
    first_node: Tensor,
    values: list[tuple[str, str]],
) -> dict[str, Any]:
    """The fields of a Graph that have a row for each search."""
    nodes, own = [search.node for search in searches], [search.own for search in searches]
    hosts = _tensor([forest.parasites.get(node, (node, node)) for node in nodes]).view(-1, 2)
    lane_numbers = {lane: number for number, lane in enumerate(lanes)}
    return {
        "probe_node": _tensor(nodes),
        "probe_sentence": torch.searchsorted(first_node, _tensor(nodes), right=True) - 1,
        "probe_lane": _tensor([lane_numbers[search.lane] for search in searches]),
        "probe_start": hosts[:, 0],
        "probe_gate": hosts[:, 1],
        "answers": Answers(own, _share_matrix(own, values) > 0),
    }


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
    distinct = {id(features): features for features in rows}  # many probes share one
    matrix = np.zeros((len(distinct), len(values)))
    for row, features in enumerate(distinct.values()):
        for feature, value in features.items():
            for one, share in shares(value):
                matrix[row, columns[feature, one]] += share
    places = dict(zip(distinct, range(len(distinct)), strict=True))
    return torch.from_numpy(matrix[[places[id(features)] for features in rows]])
