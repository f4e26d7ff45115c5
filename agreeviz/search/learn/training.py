"""Learning weights from the probes' own features, by full-batch Adam.

>>> model = train(plan_training(treebank, language="hi"))
"""

import math
import random
from collections import Counter
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, Graph, encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.learn.plan import TrainingPlan
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Checkpoint, Training
from agreeviz.search.weights import STAY, WeightKey, Weights, in_group_order

_CHECKPOINTS = 30
MOST_WEIGHTS = 1000  # of an extended model, so that a person can still read it
_LEAST_SEEN = 10
_JOINT_L2 = 10  # times the usual penalty: joint weights are many, and each is seen less often
_IDLE = 0.3  # the weight in the loss of probes that have no argument to find
_DECIMALS = 3
_FLOOR = 1e-6  # keeps the loss finite for a probe with no right goal in reach


def cross_entropy(graph: Graph, valued: Tensor) -> Tensor:
    """The mean over marked features of −log(attention on a right value).

    Attention on a word without the feature counts as an even guess. Counting it as wrong would drive
    the search off pronouns that lack Gender; ignoring it would let attention rest on the verb itself.
    """
    has = scoring.marked(graph)
    on_gold = []
    for feature in graph.encoding.features:
        columns = graph.columns(feature)
        part, gold = valued[:, columns], graph.answers.gold[:, columns]
        on_gold.append((part * gold).sum(1) + (1 - part.sum(1)) * gold.sum(1) / gold.shape[1])
    return -(torch.stack(on_gold, 1)[has] + _FLOOR).log().mean()


def train(
    plan: TrainingPlan,
    progress: Callable[[float], None] | None = None,
    on_checkpoint: Callable[[Checkpoint], None] | None = None,
) -> Model:
    """The plan's model, with the weights of its best checkpoint. `progress` may raise to cancel."""
    model, settings = plan.model, plan.settings
    walk, dev_walk = (reach(encode(part, model.encoding), model.steps) for part in (plan.sentences, plan.dev))
    graph = walk.graph
    # Seeding each weight by its name keeps its start the same whatever else the data holds.
    start = [random.Random(f"{settings.seed} {key}").gauss(0, 0.1) for key in graph.keys]
    weights = torch.tensor(start, dtype=REAL, requires_grad=True)
    descend = _adam(weights, settings.learning_rate)
    seen = _seen(graph)
    learning = {key for key in _worth_learning(seen) if not plan.held_at_zero(key)}
    order, free = in_group_order(learning), torch.tensor([key in learning for key in graph.keys])
    penalty = torch.tensor(
        [settings.l2 * (_JOINT_L2 if key.is_joint else 1) for key in graph.keys], dtype=REAL
    )
    idle = _idle(graph)

    history = []
    recorded = checkpoint_epochs(settings.epochs)
    for epoch in range(settings.epochs + 1):
        if progress:
            progress(epoch / settings.epochs)
        if epoch in recorded:
            learned = dict(zip(graph.keys, weights.tolist(), strict=True))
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
            descend(loss + (penalty * weights.square()).sum())

    best = min(
        history, key=lambda checkpoint: (0 if plan.by_loss else -checkpoint.dev_accuracy, checkpoint.dev_loss)
    )
    record = Training(
        data=plan.data,
        sentences=len(plan.sentences),
        seed=settings.seed,
        settings={"epochs": settings.epochs, "learning_rate": settings.learning_rate, "l2": settings.l2},
        best_epoch=best.epoch,
        scores={"train": _summary(walk, best.weights), "dev": _summary(dev_walk, best.weights)},
        seen={name: seen[name] for name in order},
        history=tuple(history),
    )
    return model.model_copy(update={"weights": best.weights, "training": record})


def _adam(weights: Tensor, rate: float) -> Callable[[Tensor], None]:
    """One step down a loss. The class `torch.optim.Adam` would first import Torch's compiler, for 3 seconds."""
    mean, square, step = torch.zeros_like(weights), torch.zeros_like(weights), torch.tensor(0.0)

    def descend(loss: Tensor) -> None:
        gradients = list(torch.autograd.grad(loss, weights))
        options: dict[str, Any] = {"lr": rate, "beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "weight_decay": 0.0}
        adam(
            [weights.detach()],
            gradients,
            [mean],
            [square],
            [],
            [step],
            amsgrad=False,
            maximize=False,
            **options,
        )

    return descend


def checkpoint_epochs(epochs: int) -> set[int]:
    """Closer together early on, when the weights move fastest."""
    return {math.ceil(epochs * (index / _CHECKPOINTS) ** 2) for index in range(_CHECKPOINTS + 1)}


def _valued(walk: Walk, weights: Weights) -> Tensor:
    return batched.search(walk, walk.graph.vector(weights))


def _checkpoint(epoch: int, weights: dict[WeightKey, float], walk: Walk, dev_walk: Walk) -> Checkpoint:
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


def _summary(walk: Walk, weights: Weights) -> dict[str, float]:
    return scoring.score(walk.graph, _valued(walk, weights)).summary()


def _seen(graph: Graph) -> dict[WeightKey, int]:
    """For each weight, the words or the edges of the data that it applies to."""
    seen = Counter(dict.fromkeys(graph.keys, 0))
    for terms, count in zip(graph.sums, graph.edge_sum.bincount().tolist(), strict=False):
        # Every word has one move that stays, so its features are counted there.
        stays = terms and terms[0][0].parts == STAY.parts
        seen.update({name: count for at, (name, _) in enumerate(terms) if stays or not at or name.is_joint})
    for layer in graph.encoding.layers:
        seen.update(coordination.weight.in_layer(layer) for coordination, _ in graph.conjoined.values())
    return seen


def _worth_learning(seen: dict[WeightKey, int]) -> list[WeightKey]:
    """All the simple weights, and as many of the commonest joint ones as there is room for."""
    simple = [name for name in seen if not name.is_joint]
    joint = sorted(
        (name for name in seen if name.is_joint and seen[name] >= _LEAST_SEEN), key=lambda name: -seen[name]
    )
    return simple + joint[: max(MOST_WEIGHTS - len(simple), 0)]


def _idle(graph: Graph) -> Tensor:
    """[probes]: those for a layer that an agreeing word lacks, such as [erg] on an intransitive.

    They have no features to learn from, so they are taught to take the default.
    """
    marked = scoring.marked(graph).any(1).view(-1, len(graph.encoding.layers))
    return (marked.any(1, keepdim=True) & ~marked).flatten()
