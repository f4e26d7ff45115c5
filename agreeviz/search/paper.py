"""Zhou and Wilson's model, sections 4.2 and 4.3, in dense matrices for one sentence. Read this first.

The engine gives the same numbers much faster, and is tested against this. A sentence has n nodes: the
default node, numbered 0, and its words.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.search.visible import VisibleTree, shares
from agreeviz.search.weights import DEFAULT, STAY, WeightKey, Weights, weight_key, weight_of


class Vocabulary(NamedTuple):
    features: list[WeightKey]  # parts of speech too
    relations: list[str]
    values: list[tuple[str, str]]  # of the agreeing features, such as ("Gender", "Fem")


class Matrices(NamedTuple):
    F: Tensor  # [n, features]: what each word is
    D: Tensor  # [n, relations]: its relation to its head
    H: Tensor  # [n, n]: H[i, j] is 1 if i is the head of j
    p: Tensor  # [n]: 1 for a probe
    E: Tensor  # [n, values]: what each node offers as a goal


class Parameters(NamedTuple):
    w: Tensor  # [features]
    v: Tensor  # [relations]: for a move down
    u: Tensor  # [relations]: for a move up
    stay: float
    default: float


def transitions(m: Matrices, weights: Parameters) -> Tensor:
    """A, [n, n]: the share of node i's attention that one step moves to node j."""
    identity = torch.eye(len(m.H), dtype=m.H.dtype)
    f = m.F @ weights.w  # how much each word draws attention
    down = m.H * (f + m.D @ weights.v)  # to a dependent j, by j's relation
    up = m.H.T * (f + (m.D @ weights.u)[:, None])  # to the head j, by i's relation
    logits = down + up + identity * (f + weights.stay)
    logits[:, 0] = weights.default
    # The paper masks the logits that are zero. Masking by adjacency lets a weight pass through zero.
    adjacent = (m.H + m.H.T + identity).bool()
    adjacent[:, 0] = True
    return logits.masked_fill(~adjacent, -torch.inf).softmax(1)


def attention(m: Matrices, weights: Parameters, steps: int) -> Tensor:
    """P, [n, n]: row i is where probe i attends. P(0) = diag(p), and P(t) = P(t − 1) A."""
    a, p = transitions(m, weights), m.p.diag()
    for _ in range(steps):
        p = p @ a
    return p


def valuation(m: Matrices, weights: Parameters, steps: int) -> Tensor:
    """Y = P E, [probes, values]: how much of each probe's attention is on each value."""
    return (attention(m, weights, steps) @ m.E)[m.p > 0]


# What follows only fills in the matrices.


def vocabulary_of(trees: Sequence[VisibleTree]) -> Vocabulary:
    nodes = [node for tree in trees for node in tree.nodes]
    offers = {pair for node in nodes for pair in node.offers.items()}
    return Vocabulary(
        features=sorted({key for node in nodes for key, _ in node.terms}),
        relations=sorted({word.deprel for tree in trees for word in tree.sentence}),
        values=sorted({(feature, one) for feature, value in offers for one, _ in shares(value)}),
    )


def matrices_of(tree: VisibleTree, vocabulary: Vocabulary) -> Matrices:
    features, relations, values = vocabulary
    n = len(tree.nodes)
    shapes = (n, len(features)), (n, len(relations)), (n, n), (n,), (n, len(values))
    m = Matrices(*(torch.zeros(shape, dtype=torch.float64) for shape in shapes))
    for i, node in enumerate(tree.nodes):
        m.p[i] = node.probe
        for key, share in node.terms:
            m.F[i, features.index(key)] += share
        for feature, value in node.offers.items():
            for one, share in shares(value):
                m.E[i, values.index((feature, one))] += share
    for word in tree.sentence:
        m.D[word.id, relations.index(word.deprel)] = 1
        if word.head:
            m.H[word.head, word.id] = 1
    return m


def parameters_of(weights: Weights, vocabulary: Vocabulary) -> Parameters:
    down, up = ([weight_key(way, relation) for relation in vocabulary.relations] for way in ("down", "up"))
    w, v, u = (
        torch.tensor([weight_of(key, weights) for key in keys], dtype=torch.float64)
        for keys in (vocabulary.features, down, up)
    )
    return Parameters(w, v, u, weight_of(STAY, weights), weight_of(DEFAULT, weights))
