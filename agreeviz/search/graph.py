"""Trees as flat edge lists, encoded once and searched with any weights.

Each sentence has a default node followed by its words, so the node of word `i` in sentence `s` is
`first_node[s] + i`. An edge is a move, and edges are sorted by the node that they leave.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from agreeviz.search.model import Scheme
from agreeviz.search.nodes import Node, NodeReader, Terms, shares
from agreeviz.search.weights import DEFAULT, STAY, weight_of
from agreeviz.trees.sentence import Sentence

REAL = torch.float64  # weights reach ±1,000, where single precision would show in the attention
_REPORT_EVERY = 500


@dataclass(frozen=True, eq=False)
class Graph:
    sentences: Sequence[Sentence]
    scheme: Scheme
    names: list[str]  # the weights that occur, in the order of a weight vector
    values: list[tuple[str, str]]  # the (feature, value) pairs that can be predicted

    first_node: Tensor  # [sentences + 1]
    kinds: list[Node]
    node_kind: Tensor  # [nodes] into kinds; kind 0 is the default node
    kind_offers: Tensor  # [kinds, values]

    first_edge: Tensor  # [nodes + 1]
    source: Tensor  # [edges]
    target: Tensor  # [edges]
    edge_sum: Tensor  # [edges] into sums

    # The distinct sums of weights that logits are made of, and the same as a sparse matrix.
    sums: list[Terms]
    term_sum: Tensor  # [terms] into sums
    term_name: Tensor  # [terms] into names
    term_share: Tensor  # [terms]

    probe_node: Tensor  # [probes]
    probe_sentence: Tensor  # [probes]
    gold: Tensor  # [probes, values], true for each value that the treebank gives

    def vector(self, weights: Mapping[str, float]) -> Tensor:
        return torch.tensor([weight_of(name, weights) for name in self.names], dtype=REAL)

    @property
    def probe_origin(self) -> Tensor:
        """[probes]: the default node of each probe's sentence. Subtract it from a node for a word ID."""
        return self.first_node[self.probe_sentence]

    def only(self, probes: Sequence[int]) -> "Graph":
        """The same trees with just these probes, by their number."""
        kept = list(probes)
        return replace(
            self,
            probe_node=self.probe_node[kept],
            probe_sentence=self.probe_sentence[kept],
            gold=self.gold[kept],
        )

    def columns(self, feature: str) -> slice:
        """Where a feature's values lie in `values`. The first of them is its default."""
        found = [index for index, (name, _) in enumerate(self.values) if name == feature]
        return slice(found[0], found[-1] + 1)


def encode(
    sentences: Iterable[Sentence], scheme: Scheme, progress: Callable[[float], None] | None = None
) -> Graph:
    sentences = tuple(sentences)
    reader = NodeReader(scheme)
    reader.kinds.append(Node(probe=False, terms=(), offers=dict(scheme.default), gold={}))
    # A logit is the weight of the move itself plus those of the kind of node that it leads to.
    sum_numbers: dict[tuple[str, int], int] = {("", 0): 0, (DEFAULT, 0): 1}
    node_kind, first_node, edges = array("q"), array("q", [0]), array("q")

    def add(source: int, target: int, move: str, kind: int) -> None:
        edges.extend((source, target, sum_numbers.setdefault((move, kind), len(sum_numbers))))

    for number, sentence in enumerate(sentences):
        origin = len(node_kind)
        kinds = [0, *reader(sentence)]
        node_kind.extend(kinds)
        first_node.append(len(node_kind))
        add(origin, origin, "", 0)  # the default node absorbs
        for word in sentence:
            node, head = origin + word.id, origin + word.head
            add(node, node, STAY, kinds[word.id])
            add(node, origin, DEFAULT, 0)
            if word.head:
                add(node, head, "up:" + word.deprel, kinds[word.head])
                add(head, node, "down:" + word.deprel, kinds[word.id])
        if progress and (number + 1) % _REPORT_EVERY == 0:
            progress(number / len(sentences))

    sums = [((move, 1.0), *reader.kinds[kind].terms) if move else () for move, kind in sum_numbers]
    names = sorted({name for terms in sums for name, _ in terms})
    name_numbers = {name: index for index, name in enumerate(names)}
    values = _values(reader.kinds, scheme)

    table = _tensor(edges).view(-1, 3)
    source, target, edge_sum = table[table[:, 0].argsort(stable=True)].T.contiguous()
    kind_of, first = _tensor(node_kind), _tensor(first_node)
    probe_node = torch.tensor([kind.probe for kind in reader.kinds])[kind_of].nonzero()[:, 0]
    return Graph(
        sentences=sentences,
        scheme=scheme,
        names=names,
        values=values,
        first_node=first,
        kinds=reader.kinds,
        node_kind=kind_of,
        kind_offers=_share_matrix([kind.offers for kind in reader.kinds], values),
        first_edge=torch.searchsorted(source, torch.arange(len(node_kind) + 1)),
        source=source,
        target=target,
        edge_sum=edge_sum,
        sums=sums,
        term_sum=torch.tensor([index for index, terms in enumerate(sums) for _ in terms]),
        term_name=torch.tensor([name_numbers[name] for terms in sums for name, _ in terms]),
        term_share=torch.tensor([share for terms in sums for _, share in terms], dtype=REAL),
        probe_node=probe_node,
        probe_sentence=torch.searchsorted(first, probe_node, right=True) - 1,
        gold=_share_matrix([kind.gold for kind in reader.kinds], values)[kind_of[probe_node]] > 0,
    )


def _tensor(numbers: "array[int]") -> Tensor:
    return torch.from_numpy(np.array(numbers, dtype=np.int64))


def _values(kinds: list[Node], scheme: Scheme) -> list[tuple[str, str]]:
    values = []
    for feature, default in scheme.default:
        written = {features.get(feature, default) for kind in kinds for features in (kind.offers, kind.gold)}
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
