"""Learning weights from the probes' own features, by full-batch Adam.

>>> model = train(plan_training(treebank, language="hi"))
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.optim.adam import adam

from agreeviz.search.analysis import scoring
from agreeviz.search.encode.graph import REAL, encode
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn import priors
from agreeviz.search.learn.losses import loss_on
from agreeviz.search.learn.plan import TrainingPlan, good
from agreeviz.search.learn.profiles.goalless import unlikely_goals
from agreeviz.search.learn.profiles.learning import with_exemptions, with_silent_arguments
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Checkpoint, Training
from agreeviz.search.weights import WeightKey, Weights
from agreeviz.trees.sentence import Sentence

_CHECKPOINTS = 30
_FIRST_LAPSE = -3.0  # in log odds


def train(
    plan: TrainingPlan,
    progress: Callable[[float], None] | None = None,
    on_checkpoint: Callable[[Checkpoint], None] | None = None,
) -> Model:
    """The plan's model, with the weights of its best checkpoint. `progress` may raise to cancel."""
    model, settings, examples = plan.model, plan.settings, good(plan.sentences)
    data = _Split(plan.sentences, model, with_silent_arguments(examples, model))
    dev = _Split(plan.dev if good(plan.dev) else [*plan.dev, *examples], model)
    graph, seen = data.walk.graph, priors.times_seen(data.walk.graph)
    may_learn = (key for key in priors.worth_learning(seen) if priors.may_steer(key, model))
    learning = {key for key in may_learn if not plan.held_at_zero(key)}
    free = torch.tensor([key in learning for key in graph.keys])
    l2 = settings.l2 or priors.usual_l2(model, int(scoring.marked(graph).any(1).sum()))
    penalty = torch.tensor([l2 * priors.relative_penalty(key, model) for key in graph.keys], dtype=REAL)
    expected = graph.vector({**priors.expected_weights(model), **unlikely_goals(graph)})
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
            stored = priors.as_stored({key: learned[key] for key in learning}, seen, model)
            history.append(_checkpoint(epoch, stored, lapses.detach(), data, dev))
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
    trained = model.model_copy(update={"weights": best.weights, "training": record})
    return with_exemptions(trained, data.walk, data.is_real).named(model.name)


def _best(history: list[Checkpoint], plan: TrainingPlan) -> Checkpoint:
    if plan.model.infers:  # on a small dev set, an early one can win by spreading its attention thin
        history = [checkpoint for checkpoint in history if 3 * checkpoint.epoch >= plan.settings.epochs]
    by_loss = plan.by_loss or plan.model.infers
    return min(
        history, key=lambda checkpoint: (0 if by_loss else -checkpoint.dev_accuracy, checkpoint.dev_loss)
    )


class _Split:
    """Only the good sentences give a loss. The starred ones join them in the final scores, and `copies` do not."""

    def __init__(self, sentences: Sequence[Sentence], model: Model, copies: Sequence[Sentence] = ()) -> None:
        self._model, self._starred = model, [sentence for sentence in sentences if sentence.starred]
        self.walk = reach(encode([*good(sentences), *copies], model.encoding), model.steps)
        self.is_real = self.walk.graph.probe_sentence < len(good(sentences))
        self.loss = loss_on(self.walk)

    def _tally(self, model: Model) -> scoring.Tally:
        return scoring.Tally(model.encoding).search(self.walk, model, self.is_real)

    def measure(self, weights: Weights, lapses: Tensor) -> tuple[float, scoring.Scores]:
        loss = self.loss(self.walk.graph.vector(weights), lapses).item()
        return round(loss, 6), self._tally(self._model.edited(weights)).scores()

    def summary(self, weights: Weights) -> dict[str, float]:
        tally = self._tally(model := self._model.edited(weights))
        if self._starred:
            tally.search(reach(encode(self._starred, model.encoding), model.steps), model)
        return tally.scores().summary()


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
