"""Learning weights from the probes' own features, by full-batch Adam.

>>> model = train(sentences, Model(format=1, default={"Number": "Sing"}, weights={}), dev=held_out)
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from agreeviz.errors import InputError
from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, Graph, encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Checkpoint, Model, Training
from agreeviz.search.weights import STAY, in_group_order, in_layer, is_joint, split_layer
from agreeviz.trees.sentence import Sentence

MAX_EPOCHS = 10_000
MAX_SEED = 2**32 - 1
HELD_OUT = 0.15
_TOO_FEW_TO_HOLD_OUT = 20
_CHECKPOINTS = 30
MOST_WEIGHTS = 1000  # of an extended model, so that a person can still read it
_LEAST_SEEN = 10
_JOINT_L2 = 10  # times the usual penalty: joint weights are many, and each is seen less often
_IDLE = 0.3  # the weight in the loss of probes that have no argument to find
_DECIMALS = 3
_FLOOR = 1e-6  # keeps the loss finite for a probe with no right goal in reach


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    epochs: int = 300
    learning_rate: float = 0.1
    l2: float = 1e-5

    def __post_init__(self) -> None:
        if not 1 <= self.epochs <= MAX_EPOCHS:
            raise InputError(f"The number of epochs must be from 1 to {MAX_EPOCHS:,}, not {self.epochs}.")
        if not (isinstance(self.seed, int) and 0 <= self.seed <= MAX_SEED):
            raise InputError(f"The seed must be from 0 to {MAX_SEED:,}, not {self.seed}.")


def hold_out(sentences: Sequence[Sentence]) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """Training and validation parts: the end of the file validates, unless the file is tiny."""
    if len(sentences) < _TOO_FEW_TO_HOLD_OUT:
        return sentences, sentences
    cut = round(len(sentences) * (1 - HELD_OUT))
    return sentences[:cut], sentences[cut:]


def hold_out_note(count: int) -> str:
    if count < _TOO_FEW_TO_HOLD_OUT:
        return "There are too few sentences to hold any out, so the validation score is the training score."
    return f"The last {HELD_OUT:.0%} of the sentences are held out to choose the best checkpoint."


def cross_entropy(graph: Graph, valued: Tensor) -> Tensor:
    """The mean over marked features of −log(attention on a right value).

    Attention on a word without the feature counts as an even guess. Counting it as wrong would drive
    the search off pronouns that lack Gender; ignoring it would let attention rest on the verb itself.
    """
    has = scoring.marked(graph)
    on_gold = []
    for feature in graph.encoding.features:
        columns = graph.columns(feature)
        part, gold = valued[:, columns], graph.gold[:, columns]
        on_gold.append((part * gold).sum(1) + (1 - part.sum(1)) * gold.sum(1) / gold.shape[1])
    return -(torch.stack(on_gold, 1)[has] + _FLOOR).log().mean()


def train(
    sentences: Sequence[Sentence],
    blank: Model,
    dev: Sequence[Sentence],
    settings: Settings | None = None,
    data: Sequence[str] = (),
    progress: Callable[[float], None] | None = None,
    on_checkpoint: Callable[[Checkpoint], None] | None = None,
    by_loss: bool = False,
    leave_out: Callable[[str], object] | None = None,
) -> Model:
    """`blank` with the weights of the checkpoint that is most accurate on `dev`, or has the lowest loss there.

    `blank` says what agrees, what probes and for how many steps. `data` names the files for the record.
    `progress` may raise to cancel, and `leave_out` picks weights to hold at zero. Accuracy is the usual
    guide, because with noisy annotation the loss is lowest before attention has settled anywhere.
    """
    settings = settings or Settings()
    walk, dev_walk = (reach(encode(part, blank.encoding), blank.steps) for part in (sentences, dev))
    graph = walk.graph
    # Seeding each weight by its name keeps its start the same whatever else the data holds.
    start = [random.Random(f"{settings.seed} {name}").gauss(0, 0.1) for name in graph.names]
    weights = torch.tensor(start, dtype=REAL, requires_grad=True)
    optimizer = Adam(weights, settings.learning_rate)
    seen = _seen(graph)
    learning = {name for name in _worth_learning(seen) if not (leave_out and leave_out(name))}
    order, free = in_group_order(learning), torch.tensor([name in learning for name in graph.names])
    penalty = torch.tensor(
        [settings.l2 * (_JOINT_L2 if is_joint(name) else 1) for name in graph.names], dtype=REAL
    )
    idle = _idle(graph)

    history = []
    recorded = checkpoint_epochs(settings.epochs)
    for epoch in range(settings.epochs + 1):
        if progress:
            progress(epoch / settings.epochs)
        if epoch in recorded:
            learned = dict(zip(graph.names, weights.tolist(), strict=True))
            history.append(
                _checkpoint(epoch, {n: round(learned[n], _DECIMALS) for n in order}, walk, dev_walk)
            )
            if on_checkpoint:
                on_checkpoint(history[-1])
        if epoch < settings.epochs:
            attention = batched.attend(walk, used := weights * free)
            loss = cross_entropy(graph, batched.valuation(walk, attention, used))
            if idle.any():
                loss = loss - _IDLE * (attention[: walk.probes][idle] + _FLOOR).log().mean()
            optimizer.descend(loss + (penalty * weights.square()).sum())

    best = min(
        history, key=lambda checkpoint: (0 if by_loss else -checkpoint.dev_accuracy, checkpoint.dev_loss)
    )
    record = Training(
        data=tuple(data),
        sentences=len(sentences),
        seed=settings.seed,
        settings={"epochs": settings.epochs, "learning_rate": settings.learning_rate, "l2": settings.l2},
        best_epoch=best.epoch,
        scores={"train": _summary(walk, best.weights), "dev": _summary(dev_walk, best.weights)},
        seen={name: seen[name] for name in order},
        history=tuple(history),
    )
    return blank.model_copy(update={"weights": best.weights, "training": record})


class Adam:
    """Adam on one tensor. `torch.optim` would take longer to import than most models take to train."""

    def __init__(self, weights: Tensor, learning_rate: float) -> None:
        self._weights, self._rate, self._step = weights, learning_rate, 0
        self._mean, self._square = torch.zeros_like(weights), torch.zeros_like(weights)

    def descend(self, loss: Tensor) -> None:
        (gradient,) = torch.autograd.grad(loss, self._weights)
        self._step += 1
        self._mean.lerp_(gradient, 0.1)
        self._square.lerp_(gradient.square(), 0.001)
        scale = (self._square / (1 - 0.999**self._step)).sqrt() + 1e-8
        with torch.no_grad():
            self._weights -= self._rate * self._mean / (1 - 0.9**self._step) / scale


def checkpoint_epochs(epochs: int) -> set[int]:
    """Closer together early on, when the weights move fastest."""
    return {math.ceil(epochs * (index / _CHECKPOINTS) ** 2) for index in range(_CHECKPOINTS + 1)}


def _valued(walk: Walk, weights: dict[str, float]) -> Tensor:
    return batched.search(walk, walk.graph.vector(weights))


def _checkpoint(epoch: int, weights: dict[str, float], walk: Walk, dev_walk: Walk) -> Checkpoint:
    def measure(walk: Walk) -> tuple[float, float]:
        valued = _valued(walk, weights)
        accuracy = scoring.score(walk.graph, valued).overall
        return round(cross_entropy(walk.graph, valued).item(), 6), round(accuracy, 4)

    (loss, accuracy), (dev_loss, dev_accuracy) = measure(walk), measure(dev_walk)
    return Checkpoint(
        epoch=epoch,
        loss=loss,
        accuracy=accuracy,
        dev_loss=dev_loss,
        dev_accuracy=dev_accuracy,
        weights=weights,
    )


def _summary(walk: Walk, weights: dict[str, float]) -> dict[str, float]:
    return scoring.score(walk.graph, _valued(walk, weights)).summary()


def _seen(graph: Graph) -> dict[str, int]:
    """For each weight, the words or the edges of the data that it applies to."""
    seen = Counter(dict.fromkeys(graph.names, 0))
    for terms, count in zip(graph.sums, graph.edge_sum.bincount().tolist(), strict=False):
        # Every word has one move that stays, so its features are counted there.
        stays = terms and split_layer(terms[0][0])[1] == STAY
        seen.update({name: count for at, (name, _) in enumerate(terms) if stays or not at or is_joint(name)})
    for layer in graph.encoding.layers:
        seen.update(in_layer(layer, coordination.weight) for coordination, _ in graph.conjoined.values())
    return seen


def _worth_learning(seen: dict[str, int]) -> list[str]:
    """All the simple weights, and as many of the commonest joint ones as there is room for."""
    simple = [name for name in seen if not is_joint(name)]
    joint = sorted(
        (name for name in seen if is_joint(name) and seen[name] >= _LEAST_SEEN), key=lambda name: -seen[name]
    )
    return simple + joint[: max(MOST_WEIGHTS - len(simple), 0)]


def _idle(graph: Graph) -> Tensor:
    """[probes]: those for a layer that an agreeing word lacks, such as [erg] on an intransitive.

    They have no features to learn from, so they are taught to take the default.
    """
    marked = scoring.marked(graph).any(1).view(-1, len(graph.encoding.layers))
    return (marked.any(1, keepdim=True) & ~marked).flatten()
