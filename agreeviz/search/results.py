"""What the search found, sentence by sentence, in word IDs with 0 for the default node.

>>> for result in find_goals(treebank, load_model("hindi")):
...     print([(probe.form, probe.goal) for probe in result.probes])
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agreeviz.search import engine
from agreeviz.search.graph import encode
from agreeviz.search.model import Model
from agreeviz.search.walk import Walk, reach
from agreeviz.trees.sentence import Sentence

_SENTENCES_AT_ONCE = 200  # every step's attention is kept, so bound how much


@dataclass(frozen=True)
class ProbeResult:
    id: int
    form: str
    goal: int
    path: list[int]  # the node after each step, from the probe itself at step 0
    predicted: dict[str, str]
    gold: Mapping[str, str]
    attention: NDArray[np.float64]  # [steps + 1, words + 1]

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
    transition: dict[tuple[int, int], float]  # for every move (from, to)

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
            for probe in self.probes
        ]
        return {"sent_id": self.sentence.sent_id, "probes": probes}


def move_in_words(sentence: Sentence, source: int, target: int) -> str:
    if source == target:
        return "stay"
    if target == 0:
        return "to default"
    if sentence[source].head == target:
        return f"up {sentence[source].deprel}"
    return f"down {sentence[target].deprel}"


def find_goals(sentences: Iterable[Sentence], model: Model) -> Iterator[SentenceResult]:
    remaining = iter(sentences)
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        yield from run(reach(encode(batch, model.scheme), model.steps), model)


def run(walk: Walk, model: Model) -> list[SentenceResult]:
    """Search sentences that are already encoded for this model's scheme and steps."""
    graph = walk.graph
    transition = engine.transitions(graph, graph.vector(model.weights))
    by_step = list(engine.attention_by_step(walk, transition))
    goal = engine.goals(walk, by_step[-1])
    predicted = engine.predictions(graph, engine.valuation(walk, by_step[-1])).tolist()
    origin = graph.probe_origin
    paths = (engine.best_paths(walk, transition, goal) - origin[:, None]).tolist()

    # Lay the probes' attention side by side, each as wide as its sentence.
    widths = graph.first_node.diff()[graph.probe_sentence]
    starts = widths.cumsum(0) - widths
    column = ((starts - origin)[walk.probe] + walk.node).numpy()
    attention = np.zeros((walk.steps + 1, int(widths.sum())))
    for step, shares in enumerate(by_step):
        attention[step, column[: len(shares)]] = shares.numpy()

    source, target, chance = graph.source.numpy(), graph.target.numpy(), transition.numpy()
    edge_ranges = pairwise(graph.first_edge[graph.first_node].tolist())
    results = []
    for sentence, first, (low, high) in zip(
        graph.sentences, graph.first_node.tolist(), edge_ranges, strict=False
    ):
        moves = zip((source[low:high] - first).tolist(), (target[low:high] - first).tolist(), strict=True)
        results.append(
            SentenceResult(sentence, model, [], dict(zip(moves, chance[low:high].tolist(), strict=True)))
        )

    kinds = graph.node_kind[graph.probe_node].tolist()
    for number, path, values, kind, start in zip(
        graph.probe_sentence.tolist(), paths, predicted, kinds, starts.tolist(), strict=True
    ):
        sentence = graph.sentences[number]
        results[number].probes.append(
            ProbeResult(
                id=path[0],
                form=sentence[path[0]].form,
                goal=path[-1],
                path=path,
                predicted=dict(graph.values[value] for value in values),
                gold=graph.kinds[kind].gold,
                attention=attention[:, start : start + len(sentence) + 1],
            )
        )
    return results
