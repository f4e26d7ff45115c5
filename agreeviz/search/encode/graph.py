"""Trees as flat edge lists, encoded once and searched with any weights.

Each sentence has a default node followed by its words, so the node of word `i` in sentence `s` is
`first_node[s] + i`. An edge is a move, and edges are sorted by the node that they leave. Where words
carry several probes, each layer has its own logit for every edge: `[logits]` is layers × edges, flattened.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from agreeviz.search.encode.nodes import Node, NodeReader, Terms, move_terms, shares
from agreeviz.search.model.model import Encoding
from agreeviz.search.theories.conjuncts import Coordination, coordinations
from agreeviz.search.theories.locality import closed_moves, parasites
from agreeviz.search.weights import DEFAULT, RESOLVING, STAY, in_layer, weight_of
from agreeviz.trees.sentence import Sentence

REAL = torch.float64  # weights reach ±1,000, where single precision would show in the attention
_REPORT_EVERY = 500


@dataclass(frozen=True, eq=False)
class Graph:
    sentences: Sequence[Sentence]
    encoding: Encoding
    names: list[str]  # the weights that occur, in the order of a weight vector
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
    term_name: Tensor  # [terms] into names
    term_share: Tensor  # [terms]

    probe_node: Tensor  # [probes]
    probe_sentence: Tensor  # [probes]
    probe_layer: Tensor  # [probes] into the encoding's layers
    probe_start: Tensor  # [probes]: its own node, or for a parasite, its host's
    probe_gate: Tensor  # [probes]: the node that its search must pass through to count
    gold: Tensor  # [probes, values], true for each value that the treebank gives

    # By the node that stands for the whole, with the kind that offers its resolved features.
    conjoined: dict[int, tuple[Coordination, int | None]]

    def vector(self, weights: Mapping[str, float]) -> Tensor:
        return torch.tensor([weight_of(name, weights) for name in self.names], dtype=REAL)

    @property
    def probe_origin(self) -> Tensor:
        """[probes]: the default node of each probe's sentence. Subtract it from a node for a word ID."""
        return self.first_node[self.probe_sentence]

    def only(self, probes: Sequence[int]) -> "Graph":
        """The same trees with just these probes, by their number."""
        by_probe = ("probe_node", "probe_sentence", "probe_layer", "probe_start", "probe_gate", "gold")
        return replace(self, **{name: getattr(self, name)[list(probes)] for name in by_probe})

    def columns(self, feature: str) -> slice:
        """Where a feature's values lie in `values`. The first of them is its default."""
        found = [index for index, (name, _) in enumerate(self.values) if name == feature]
        return slice(found[0], found[-1] + 1)


def encode(
    sentences: Iterable[Sentence], encoding: Encoding, progress: Callable[[float], None] | None = None
) -> Graph:
    sentences = tuple(sentences)
    reader = NodeReader(encoding)
    reader.kinds.append(Node(probe=False, terms=(), offers=dict(encoding.default), gold={}))
    # A logit is the weight of the move itself plus those of the kind of node that it leads to.
    sum_numbers: dict[tuple[str, int], int] = {("", 0): 0, (DEFAULT, 0): 1}
    node_kind, first_node, edges = array("q"), array("q", [0]), array("q")
    hosts: dict[int, tuple[int, int]] = {}
    conjoined: dict[int, tuple[Coordination, int | None]] = {}
    theory = encoding.theory

    def add(source: int, target: int, move: str, kind: int) -> None:
        edges.extend((source, target, sum_numbers.setdefault((move, kind), len(sum_numbers))))

    for number, sentence in enumerate(sentences):
        origin = len(node_kind)
        kinds = [0, *reader(sentence)]
        node_kind.extend(kinds)
        first_node.append(len(node_kind))
        nodes = [reader.kinds[kind] for kind in kinds]
        probing = [node.probe for node in nodes]
        no_up, no_down = closed_moves(sentence, theory, probing)
        add(origin, origin, "", 0)  # the default node absorbs
        for word in sentence:
            node, head = origin + word.id, origin + word.head
            add(node, node, STAY, kinds[word.id])
            add(node, origin, DEFAULT, kinds[word.id] * encoding.extended)
            if word.head and word.id not in no_up:
                add(node, head, "up:" + word.deprel, kinds[word.head])
            if word.head and word.id not in no_down:
                add(head, node, "down:" + word.deprel, kinds[word.id])
        if theory.dialect == "bhatt":
            for infinitive, (host, gate) in parasites(sentence, probing).items():
                hosts[origin + infinitive] = origin + host, origin + gate
        for found in coordinations(sentence, nodes, encoding) if theory.conjuncts == "mixed" else ():
            conjoined[origin + found.whole] = found, len(reader.kinds) if found.resolved else None
            reader.kinds += [Node(False, (), found.resolved, {})] if found.resolved else []
        if progress and (number + 1) % _REPORT_EVERY == 0:
            progress(number / len(sentences))

    plain = [move_terms(move, reader.kinds[kind]) if move else () for move, kind in sum_numbers]
    layers = torch.arange(len(encoding.layers))
    sums = [
        tuple((in_layer(layer, n), share) for n, share in terms)
        for layer in encoding.layers
        for terms in plain
    ]
    resolving = {in_layer(layer, name) for layer in encoding.layers for name in RESOLVING if conjoined}
    names = sorted({name for terms in sums for name, _ in terms} | resolving)
    name_numbers = {name: index for index, name in enumerate(names)}
    values = _values(reader.kinds, encoding)

    table = _tensor(edges).view(-1, 3)
    source, target, edge_sum = table[table[:, 0].argsort(stable=True)].T.contiguous()
    kind_of, first = _tensor(node_kind), _tensor(first_node)
    probing_nodes = torch.tensor([kind.probe for kind in reader.kinds])[kind_of].nonzero()[:, 0]
    probe_node, probe_layer = probing_nodes.repeat_interleave(len(layers)), layers.repeat(len(probing_nodes))
    start, gate = (
        _tensor([n for node in probe_node.tolist() for n in hosts.get(node, (node, node))]).view(-1, 2).T
    )
    gold = [
        _share_matrix([kind.gold_in(layer) for kind in reader.kinds], values) for layer in encoding.layers
    ]
    return Graph(
        sentences=sentences,
        encoding=encoding,
        names=names,
        values=values,
        first_node=first,
        kinds=reader.kinds,
        node_kind=kind_of,
        kind_offers=_share_matrix([kind.offers for kind in reader.kinds], values),
        first_edge=torch.searchsorted(source, torch.arange(len(node_kind) + 1)),
        source=source,
        target=target,
        edge_sum=(layers[:, None] * len(plain) + edge_sum).flatten(),
        edge_choice=(layers[:, None] * len(node_kind) + source).flatten(),
        sums=sums,
        term_sum=torch.tensor([index for index, terms in enumerate(sums) for _ in terms]),
        term_name=torch.tensor([name_numbers[name] for terms in sums for name, _ in terms]),
        term_share=torch.tensor([share for terms in sums for _, share in terms], dtype=REAL),
        probe_node=probe_node,
        probe_sentence=torch.searchsorted(first, probe_node, right=True) - 1,
        probe_layer=probe_layer,
        probe_start=start,
        probe_gate=gate,
        gold=torch.stack(gold)[probe_layer, kind_of[probe_node]] > 0,
        conjoined=conjoined,
    )


def _tensor(numbers: Sequence[int]) -> Tensor:
    return torch.from_numpy(np.array(numbers, dtype=np.int64))


def _values(kinds: list[Node], encoding: Encoding) -> list[tuple[str, str]]:
    values = []
    rows = [row for kind in kinds for row in (kind.offers, *map(kind.gold_in, encoding.layers))]
    for feature, default in encoding.default:
        written = {features.get(feature, default) for features in rows}
        others = {one for value in written for one, _ in shares(value)} - {default}
        values += [(feature, value) for value in [default, *sorted(others)]]
    return values


def _share_matrix(rows: list[Mapping[str, str]], values: list[tuple[str, str]]) -> Tensor:
    columns = {pair: index for index, pair in enumerate(values)}
    matrix = np.zeros((len(rows), len(values)))
    for row, features in enumerate(rows):
        for feature, value in features.items():
            for one, share in shares(value):
                matrix[row, columns[feature, one]] += share
    return torch.from_numpy(matrix)
