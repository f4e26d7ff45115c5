"""What the search found, sentence by sentence, in word IDs with 0 for the default node.

>>> for result in find_goals(treebank, load_model("hindi")):
...     print([(probe.form, probe.goal) for probe in result.probes])
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.visible import Lane, Probe
from agreeviz.trees.sentence import Sentence

Transitions = dict[Lane, dict[tuple[int, int], float]]  # for every move (from, to)
_SENTENCES_AT_ONCE = 200  # every step's attention is kept, so bound how much


@dataclass(frozen=True, eq=False)
class ProbeResult(Probe):
    goal: int
    path: list[int]  # the node after each step, from the probe itself, or its host, at step 0
    predicted: dict[str, str]
    gold: Mapping[str, str]
    attention: NDArray[np.float64]  # [steps + 1, words + 1]

    @property
    def host(self) -> int | None:
        """For a parasitic infinitive, the probe whose search it follows."""
        return self.path[0] if self.path[0] != self.id else None

    @property
    def right(self) -> bool | None:
        """None for an unmarked probe, which has no features to be right about."""
        if not self.gold:
            return None
        return all(self.predicted[feature] in value.split(",") for feature, value in self.gold.items())


@dataclass(frozen=True)
class SentenceResult:
    sentence: Sentence
    model: Model
    probes: list[ProbeResult]
    transitions: Transitions

    def moves(self, probe: ProbeResult) -> list[str]:
        """The path in words, without the stays after it has arrived."""
        path = list(probe.path)
        while len(path) > 2 and path[-1] == path[-2]:
            path.pop()
        return [move_in_words(self.sentence, *move) for move in pairwise(path)]

    def to_dict(self) -> dict[str, Any]:
        probes = [
            {
                "id": probe.id,
                "form": probe.form,
                "goal": probe.goal,
                "path": probe.path,
                "moves": self.moves(probe),
                "predicted": probe.predicted,
                "gold": dict(probe.gold),
                "attention": probe.attention.round(8).tolist(),
            }
            | {
                name: value
                for name, value in (
                    ("layer", probe.layer),
                    ("feature", probe.lane.feature),
                    ("host", probe.host),
                )
                if value
            }
            for probe in self.probes
        ]
        return {"sent_id": self.sentence.sent_id, "model": self.model.name, "probes": probes}


def move_in_words(sentence: Sentence, source: int, target: int) -> str:
    if source == target:
        return "stay"
    if target == 0:
        return "to default"
    if sentence.bracketed:
        return f"{'up' if sentence[source].head == target else 'down'} to {sentence[target].xpos}"
    if sentence[source].head == target:
        return f"up {sentence[source].deprel}"
    return f"down {sentence[target].deprel}"


def find_goals(sentences: Iterable[Sentence], model: Model) -> Iterator[SentenceResult]:
    remaining = iter(sentences)
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        yield from run(reach(encode(batch, model.encoding), model.steps), model)


def run(walk: Walk, model: Model) -> list[SentenceResult]:
    """Search sentences that are already encoded for this model."""
    graph = walk.graph
    weights = graph.vector(model.weights)
    transition = batched.transitions(graph, weights)
    by_step = list(batched.attention_by_step(walk, transition))
    by_step[-1] = batched.settled(walk, by_step[-1])
    goal = batched.goals(walk, by_step[-1])
    predicted = batched.predictions(graph, batched.valuation(walk, by_step[-1], weights)).tolist()
    origin = graph.probe_origin
    paths = (batched.best_paths(walk, transition, goal) - origin[:, None]).tolist()

    # Lay the probes' attention side by side, each as wide as its sentence.
    widths = graph.first_node.diff()[graph.probe_sentence]
    starts = widths.cumsum(0) - widths
    column = ((starts - origin)[walk.probe] + walk.node).numpy()
    attention = np.zeros((walk.steps + 1, int(widths.sum())))
    for step, shares in enumerate(by_step):
        attention[step, column[: len(shares)]] = shares.numpy()

    results = [
        SentenceResult(sentence, model, [], shares)
        for sentence, shares in zip(graph.sentences, _by_sentence(graph, transition), strict=True)
    ]
    columns = graph.probe_sentence, graph.probe_node - origin, goal - origin, graph.probe_lane, starts
    for (number, word, found, at, start), path, values, own in zip(
        torch.stack(columns, 1).tolist(), paths, predicted, graph.answers.own, strict=True
    ):
        sentence = graph.sentences[number]
        lane = graph.lanes[at]
        probe = Probe(
            word, sentence[word].form, lane, (lane.feature,) if lane.feature else graph.encoding.features
        )
        as_shown = dict(zip(probe.agrees_in, probe.features, strict=True))
        results[number].probes.append(
            ProbeResult(
                **vars(probe),
                goal=found,
                path=path,
                predicted={
                    as_shown[name]: value
                    for name, value in map(graph.values.__getitem__, values)
                    if name in as_shown
                },
                gold={as_shown[name]: value for name, value in own.items()},
                attention=attention[:, start : start + len(sentence) + 1],
            )
        )
    return results


def _by_sentence(graph: Graph, transition: Tensor) -> Iterator[Transitions]:
    source, target, shares = (
        graph.source.numpy(),
        graph.target.numpy(),
        transition.view(len(graph.lanes), -1).numpy(),
    )
    edge_ranges = pairwise(graph.first_edge[graph.first_node].tolist())
    for origin, (low, high) in zip(graph.first_node.tolist(), edge_ranges, strict=False):
        moves = list(
            zip((source[low:high] - origin).tolist(), (target[low:high] - origin).tolist(), strict=True)
        )
        rows = zip(graph.lanes, shares[:, low:high].tolist(), strict=True)
        yield {lane: dict(zip(moves, row, strict=True)) for lane, row in rows}
