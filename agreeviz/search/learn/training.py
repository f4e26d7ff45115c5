"""Learning weights from the probes' own features, by full-batch Adam.

>>> model = train(plan_training(treebank, language="hi"))
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, Graph, encode
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.losses import loss_on
from agreeviz.search.learn.plan import TrainingPlan, good
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Checkpoint, Training
from agreeviz.search.weights import (
    OTHER_GROUP,
    RESOLVE_SUBJECTS,
    STAY,
    WeightKey,
    Weights,
    in_group_order,
    weight_key,
)
from agreeviz.trees.arguments import RELATION_OF_LAYER
from agreeviz.trees.labels import AGREEMENT_FEATURES, unlayered
from agreeviz.trees.sentence import Sentence

_CHECKPOINTS = 30
MOST_WEIGHTS = 1000  # of an extended model, so that a person can still read it
_LEAST_SEEN = 10
_PRIOR = 0.1  # the L2 penalty times the number of probes: with less data, weights keep nearer to zero
_PAPER_L2 = 1e-5
_JOINT_L2, _INCIDENTAL_L2 = 10, 5  # times the usual penalty
_LEANING = 3.0
_FIRST_LAPSE = -3.0  # in log odds
_TELLING = (weight_key("VerbForm", "Inf"), weight_key("LDA", "Yes"))
_DECIMALS = 3


def train(
    plan: TrainingPlan,
    progress: Callable[[float], None] | None = None,
    on_checkpoint: Callable[[Checkpoint], None] | None = None,
) -> Model:
    """The plan's model, with the weights of its best checkpoint. `progress` may raise to cancel."""
    model, settings, examples = plan.model, plan.settings, good(plan.sentences)
    data, dev = (
        _Split(plan.sentences, model),
        _Split(plan.dev if good(plan.dev) else [*plan.dev, *examples], model),
    )
    graph, seen = data.walk.graph, _seen(data.walk.graph)
    learning = {key for key in _worth_learning(seen) if _may_steer(key, model) and not plan.held_at_zero(key)}
    free = torch.tensor([key in learning for key in graph.keys])
    l2 = settings.l2 or (_PRIOR / int(scoring.marked(graph).any(1).sum()) if model.infers else _PAPER_L2)
    penalty = torch.tensor([l2 * _penalty(key, model) for key in graph.keys], dtype=REAL)
    expected = graph.vector(_expected(model))
    # Seeding each weight by its name keeps its start the same whatever else the data holds.
    noise = [
        random.Random(f"{settings.seed} {key}").gauss(0, 0.01 if model.infers else 0.1) for key in graph.keys
    ]
    start = [expected + torch.tensor(noise, dtype=REAL), torch.full([len(model.default)], _FIRST_LAPSE)]
    parameters = torch.cat(start).requires_grad_()
    descend = _adam(parameters, settings.learning_rate)

    history, lapses_by_epoch = [], {}
    recorded = checkpoint_epochs(settings.epochs)
    for epoch in range(settings.epochs + 1):
        if progress:
            progress(epoch / settings.epochs)
        weights, lapses = parameters[: len(graph.keys)], parameters[len(graph.keys) :].sigmoid()
        if epoch in recorded:
            learned = dict(zip(graph.keys, weights.tolist(), strict=True))
            history.append(
                _checkpoint(
                    epoch,
                    _as_stored({key: learned[key] for key in learning}, seen, model),
                    lapses.detach(),
                    data,
                    dev,
                )
            )
            lapses_by_epoch[epoch] = dict(zip(model.default, lapses.round(decimals=2).tolist(), strict=True))
            if on_checkpoint:
                on_checkpoint(history[-1])
        if epoch < settings.epochs:
            descend(data.loss(weights * free, lapses) + (penalty * (weights - expected).square()).sum())

    best = _best(history, plan)
    record = Training(
        data=plan.data,
        sentences=len(examples),
        seed=settings.seed,
        settings={"epochs": settings.epochs, "learning_rate": settings.learning_rate, "l2": l2},
        best_epoch=best.epoch,
        scores={"train": data.summary(best.weights), "dev": dev.summary(best.weights)},
        seen={key: seen[key] for key in best.weights},
        history=tuple(history),
        lapses=lapses_by_epoch[best.epoch] if model.infers else None,
    )
    return model.model_copy(update={"weights": best.weights, "training": record})


def _best(history: list[Checkpoint], plan: TrainingPlan) -> Checkpoint:
    if plan.model.infers:  # on a small dev set, an early one can win by spreading its attention thin
        history = [checkpoint for checkpoint in history if 3 * checkpoint.epoch >= plan.settings.epochs]
    by_loss = plan.by_loss or plan.model.infers
    return min(
        history, key=lambda checkpoint: (0 if by_loss else -checkpoint.dev_accuracy, checkpoint.dev_loss)
    )


class _Split:
    """Only the good sentences give a loss. The starred ones join them in the final scores."""

    def __init__(self, sentences: Sequence[Sentence], model: Model) -> None:
        self._model, self._starred = model, [sentence for sentence in sentences if sentence.starred]
        self.walk = reach(encode(good(sentences), model.encoding), model.steps)
        self.loss = loss_on(self.walk)

    def _tally(self, model: Model) -> scoring.Tally:
        return scoring.Tally(model.encoding).search(self.walk, model)

    def measure(self, weights: Weights, lapses: Tensor) -> tuple[float, scoring.Scores]:
        loss = self.loss(self.walk.graph.vector(weights), lapses).item()
        return round(loss, 6), self._tally(self._model.edited(weights)).scores()

    def summary(self, weights: Weights) -> dict[str, float]:
        tally = self._tally(model := self._model.edited(weights))
        if self._starred:
            tally.search(reach(encode(self._starred, model.encoding), model.steps), model)
        return tally.scores().summary()


def _as_stored(learned: Weights, seen: Mapping[WeightKey, int], model: Model) -> dict[WeightKey, float]:
    """A user types `aux` where a treebank has only `aux:tense`, so a missing relation takes its commonest subtype's."""
    commonest_last = sorted(learned, key=lambda key: (seen[key], key)) if model.infers else []
    weights = {key.base: learned[key] for key in commonest_last} | dict(learned)
    return {key: round(weights[key], _DECIMALS) for key in in_group_order(weights)}


def _expected(model: Model) -> Weights:
    """Where weights start, and what the penalty draws them to. All others are at zero.

    Conjoined subjects are plural until the data says otherwise. And a layer that is named after a relation
    leans to it: where all arguments are third person singular, features cannot tell [obj] from [subj].
    """
    if not model.infers:
        return {}
    layers = model.probe_layers
    named = [
        weight_key("down", RELATION_OF_LAYER[at]).in_layer(at) for at in layers if at in RELATION_OF_LAYER
    ]
    return dict.fromkeys([*named, *map(RESOLVE_SUBJECTS.in_layer, layers)], _LEANING)


def _may_steer(key: WeightKey, model: Model) -> bool:
    """If a goal's Number could steer, singular nouns would go unfound: the default gives the same."""
    agreeing = {name.lower() for name in (*AGREEMENT_FEATURES, *model.default)} - {"case"}
    return not (model.infers and unlayered(key.kind) in agreeing)


def _penalty(key: WeightKey, model: Model) -> int:
    """Joint weights are many and rare. Features such as Definite are seldom in a user's own examples."""
    if key.is_joint:
        return _JOINT_L2
    return _INCIDENTAL_L2 if model.infers and key.group == OTHER_GROUP and key not in _TELLING else 1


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


def _checkpoint(
    epoch: int, weights: dict[WeightKey, float], lapses: Tensor, data: _Split, dev: _Split
) -> Checkpoint:
    (loss, scores), (dev_loss, dev_scores) = data.measure(weights, lapses), dev.measure(weights, lapses)
    return Checkpoint(
        epoch=epoch,
        loss=loss,
        accuracy=round(scores.overall, 4),
        dev_loss=dev_loss,
        dev_accuracy=round(dev_scores.overall, 4),
        dev_goal_rate=dev_scores.goal_rate and round(dev_scores.goal_rate, 4),
        weights=weights,
    )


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
