"""The equations of the paper's sections 4.2 and 4.3 as printed: dense matrices, one sentence at a time.

The tests check the engine against this too. It shares only the reading of each word's features.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.search.encode.nodes import NodeReader, shares
from agreeviz.search.model.model import Model
from agreeviz.search.weights import weight_of
from agreeviz.trees.sentence import Sentence


class Matrices(NamedTuple):
    """The default node comes first."""

    features: Tensor  # F
    relations: Tensor  # D
    heads: Tensor  # H
    probes: Tensor  # p
    phi: Tensor  # E


class Dense:
    def __init__(self, sentences: Sequence[Sentence], model: Model) -> None:
        reader = NodeReader(model.encoding)
        nodes = [reader.nodes(sentence) for sentence in sentences]
        names = sorted({name for kind in reader.kinds for name, _ in kind.terms})
        relations = sorted({word.deprel for sentence in sentences for word in sentence})
        offers = [model.default, *(kind.offers for kind in reader.kinds)]
        self.values = sorted({(f, one) for offer in offers for f, v in offer.items() for one, _ in shares(v)})
        self._model = model
        self._w, self._v, self._u = (
            torch.tensor([weight_of(name, model.weights) for name in group], dtype=torch.float64)
            for group in (names, [f"down:{r}" for r in relations], [f"up:{r}" for r in relations])
        )
        self.matrices = []
        for sentence, words in zip(sentences, nodes, strict=True):
            size = len(sentence) + 1
            f, d, h, p, e = (
                torch.zeros(size, width, dtype=torch.float64)
                for width in (len(names), len(relations), size, 1, len(self.values))
            )
            for word, node in zip(sentence, words, strict=True):
                for name, share in node.terms:
                    f[word.id, names.index(name)] += share
                d[word.id, relations.index(word.deprel)] = 1
                h[word.head, word.id] = bool(word.head)
                p[word.id] = node.probe
            for row, offer in enumerate([model.default, *(node.offers for node in words)]):
                for feature, value in offer.items():
                    for one, share in shares(value):
                        e[row, self.values.index((feature, one))] += share
            self.matrices.append(Matrices(f, d, h, p, e))

    def attention(self, m: Matrices) -> Tensor:
        """P after the last step, with a row for every node."""
        weights, identity = self._model.weights, torch.eye(len(m.heads), dtype=torch.float64)
        f = m.features @ self._w
        scores = (
            m.heads * (f + m.relations @ self._v)
            + m.heads.T * (f + (m.relations @ self._u)[:, None])
            + identity * (f + weights.get("self", 0))
        )
        scores[:, 0] = weights.get("default", 0)
        adjacent = (m.heads + m.heads.T + identity).bool()
        adjacent[:, 0] = True
        transition = scores.masked_fill(~adjacent, -torch.inf).softmax(1)
        attention = identity * m.probes
        for _ in range(self._model.steps):
            attention = attention @ transition
        return attention

    def valuations(self) -> Tensor:
        """[probes, values]"""
        return torch.cat([(self.attention(m) @ m.phi)[m.probes[:, 0] > 0] for m in self.matrices])
