"""The baselines of Zhou and Wilson's section 5.1: one layer, one head, over the words in order.

They read each word from the same encoding as the search, so the same answers are hidden from them.
"""

import copy
import math
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, Graph
from agreeviz.search.weights import weight_key

_POSITIONS = 128  # later words share the last parent index
_BATCH = 32
_CHECK_EVERY = 50


class Variant(NamedTuple):
    causal: bool  # a language model sees only the words so far; a Cloze model sees them all
    parents: bool


VARIANTS = {
    "Cloze": Variant(False, False),
    "Cloze*": Variant(False, True),
    "LM": Variant(True, False),
    "LM*": Variant(True, True),
}


@dataclass(frozen=True)
class Schedule:
    least_steps: int = 1_000  # as in the paper
    most_steps: int = 100_000
    patience: int = 600  # steps without a better validation loss


class Tuning(NamedTuple):
    learning_rate: float
    dropout: float
    width: int
    weight_decay: float


class Batch(NamedTuple):
    """[sentences, words], padded with kind 0."""

    kind: Tensor
    relation: Tensor
    parent: Tensor
    probe: Tensor  # the graph's number of each probe, or -1


class Examples:
    """A graph's sentences in batches of like length, in the vocabulary of the training graph."""

    def __init__(self, graph: Graph, training: Graph) -> None:
        self.graph = graph
        names = {name: index for index, name in enumerate(training.keys)}
        self.kinds = torch.zeros(len(graph.kinds), len(names))
        for row, kind in enumerate(graph.kinds):
            for name, share in kind.terms:
                if name in names:
                    self.kinds[row, names[name]] += share
        # [training values, values]: a value that training never showed cannot be predicted.
        self.values = torch.tensor([[float(a == b) for b in graph.values] for a in training.values])
        self.gold = (graph.answers.gold.float() @ self.values.T).bool()
        self.marked = scoring.marked(graph)

        words = [word for sentence in graph.sentences for word in (None, *sentence)]
        # The root, and relations that training never showed, get the two numbers past the names.
        relation = [
            names.get(weight_key("up", w.deprel), len(names) + bool(w.head)) if w else 0 for w in words
        ]
        parent = [min(word.head, _POSITIONS - 1) if word else 0 for word in words]
        probe = torch.full((len(words),), -1).index_put_(
            (graph.probe_node,), torch.arange(len(graph.probe_node))
        )
        columns = torch.stack([graph.node_kind, torch.tensor(relation), torch.tensor(parent), probe])
        lengths = graph.first_node.diff() - 1
        with_probes = graph.probe_sentence.unique()
        self.batches = []
        for group in with_probes[lengths[with_probes].argsort(stable=True)].split(_BATCH):
            place = torch.arange(int(lengths[group].max()))
            nodes = (graph.first_node[group, None] + 1 + place) * (place < lengths[group, None])
            self.batches.append(Batch(*columns[:, nodes]))  # node 0, a default node, pads


def _position_codes(positions: Tensor, width: int) -> Tensor:
    """Sinusoids, in the first quarter of the dimensions."""
    angles = positions[:, None] / 60 ** torch.linspace(0, 1, width // 8)
    return nn.functional.pad(torch.cat([angles.sin(), angles.cos()], 1), (0, width - width // 4))


class Transformer(nn.Module):
    def __init__(self, training: Graph, variant: Variant, tuning: Tuning) -> None:
        super().__init__()
        self.variant, width = variant, tuning.width
        self.columns = [training.columns(feature) for feature in training.encoding.features]
        # Adding these embeddings is one linear map of the stacked one-hot vectors.
        self.features = nn.Linear(len(training.keys), width)
        self.relation = nn.Embedding(len(training.keys) + 2, width)
        self.parent = nn.Embedding(_POSITIONS, width)
        for weight in (self.features.weight, self.relation.weight):
            nn.init.normal_(weight, std=0.3)
        # A parent's index starts out as that position's code, in dimensions of its own, so that the
        # two can be matched without first learning every index from the few sentences that have it.
        self.parent.weight.data = _position_codes(torch.arange(_POSITIONS), width).roll(width // 4, 1)
        self.encoder = nn.TransformerEncoderLayer(width, 1, 2 * width, tuning.dropout, batch_first=True)
        self.decoder = nn.Linear(width, len(training.values))

    def _embedded(self, examples: Examples, batch: Batch) -> tuple[Tensor, Tensor | None]:
        length, width = batch.kind.shape[1], self.decoder.in_features
        words = self.features(examples.kinds)[batch.kind] + self.relation(batch.relation)
        words = words + _position_codes(torch.arange(1, length + 1), width)
        if self.variant.parents:
            words = words + self.parent(batch.parent)
        return words, torch.ones(length, length, dtype=torch.bool).triu(1) if self.variant.causal else None

    def forward(self, examples: Examples, batch: Batch) -> Tensor:
        """[the batch's probes, values]: log probabilities, within each feature."""
        words, future = self._embedded(examples, batch)
        scores = self.decoder(self.encoder(words, future, batch.kind == 0)[batch.probe >= 0])
        return torch.cat([scores[:, columns].log_softmax(1) for columns in self.columns], 1)

    def losses(self, examples: Examples, batch: Batch) -> Tensor:
        """The cross-entropy of each marked feature."""
        probes = batch.probe[batch.probe >= 0]
        on_gold = self(examples, batch).exp() * examples.gold[probes]
        by_feature = torch.stack([on_gold[:, columns].sum(1) for columns in self.columns], 1)
        return -(by_feature[examples.marked[probes]] + 1e-9).log()

    @torch.no_grad()
    def loss(self, examples: Examples) -> float:
        self.eval()
        return torch.cat([self.losses(examples, batch) for batch in examples.batches]).mean().item()

    @torch.no_grad()
    def valuation(self, examples: Examples) -> Tensor:
        """[probes, values], as the search gives it."""
        self.eval()
        valued = torch.zeros(examples.graph.answers.gold.shape, dtype=REAL)
        for batch in examples.batches:
            valued[batch.probe[batch.probe >= 0]] = (self(examples, batch).exp() @ examples.values).to(REAL)
        return valued

    @torch.no_grad()
    def attention(self, examples: Examples, word_id: int) -> list[float]:
        """What a word attends to, in the only sentence of `examples`."""
        self.eval()
        words, future = self._embedded(examples, examples.batches[0])
        shares: list[float] = self.encoder.self_attn(words, words, words, attn_mask=future)[1][
            0, word_id - 1
        ].tolist()
        return shares


class Fitted(NamedTuple):
    model: Transformer
    dev_loss: float
    steps: int


def fit(
    train: Examples, dev: Examples, variant: Variant, tuning: Tuning, schedule: Schedule, seed: int
) -> Fitted:
    """The checkpoint with the lowest validation loss."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = Transformer(train.graph, variant, tuning)
        optimizer = torch.optim.AdamW(
            model.parameters(),
            tuning.learning_rate,
            weight_decay=tuning.weight_decay,
            fused=torch.__version__ >= "2.4",
        )
        best, best_step, order = Fitted(model, math.inf, 0), 0, list[int]()
        for step in range(1, schedule.most_steps + 1):
            order = order or torch.randperm(len(train.batches)).tolist()
            model.train()
            optimizer.zero_grad()
            losses = model.losses(train, train.batches[order.pop()])
            (losses.sum() / max(len(losses), 1)).backward()
            optimizer.step()
            if step % _CHECK_EVERY == 0 or step == schedule.most_steps:
                loss = model.loss(dev)
                if loss < best.dev_loss - 1e-3:  # a loss that only creeps towards zero is no progress
                    best_step = step
                if loss < best.dev_loss:
                    best = Fitted(copy.deepcopy(model), loss, step)
                if step >= schedule.least_steps and step - best_step >= schedule.patience:
                    break
    return best
