"""What the search found, sentence by sentence, in word IDs with 0 for the default node.

>>> for result in find_goals(treebank, load_model("hindi")):
...     print([(probe.form, probe.goal) for probe in result.probes])
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, compress, islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.encode.lanes import features_of
from agreeviz.search.engine import batched, moving, rounds
from agreeviz.search.engine.encoded import Encoded, each_encoded
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.segments import sum_by
from agreeviz.search.visible import TRAITS, Lane, Probe, Turn
from agreeviz.trees.labels import layered
from agreeviz.trees.sentence import Sentence

_SENTENCES_AT_ONCE = 200  # every step's attention is kept, so bound how much


class Transitions(Mapping[Lane, dict[tuple[int, int], float]]):
    """By lane, the share of every move (from, to). Few are ever asked for, so each is read when it is."""

    def __init__(self, encoded: Encoded, by_edge: Mapping[Lane, NDArray[np.float64]]) -> None:
        self._encoded, self._by_edge = encoded, by_edge
        self._read: dict[Lane, dict[tuple[int, int], float]] = {}
        self.of_rounds: dict[Lane, dict[tuple[int, int], float]] = {}

    def __getitem__(self, lane: Lane) -> dict[tuple[int, int], float]:
        if lane.turn:
            return self.of_rounds[lane]
        if lane not in self._read:
            shares = self._by_edge[lane][self._encoded.edges].tolist()
            self._read[lane] = dict(zip(self._encoded.moves, shares, strict=True))
        return self._read[lane]

    def __iter__(self) -> Iterator[Lane]:
        return chain(self._by_edge, self.of_rounds)

    def __len__(self) -> int:
        return len(self._by_edge) + len(self.of_rounds)


@dataclass(frozen=True, eq=False)
class ProbeResult(Probe):
    goal: int
    path: list[int]  # the node after each step, from the probe itself, or its host, at step 0
    predicted: dict[str, str]
    gold: Mapping[str, str]
    attention: NDArray[np.float64]  # [steps + 1, words + 1]
    fills: bool = True  # its marker; if not, another of the word's probes does
    # Where it can meet several goals, each round that it made. Its own path is that of the goal that it shows.
    rounds: "tuple[ProbeResult, ...]" = ()
    stops: float = 1.0  # for a round, the chance that its goal stops the probe

    @property
    def met(self) -> list[int]:
        """Its goals, in turn."""
        return [each.goal for each in self.rounds or (self,) if each.goal]

    @property
    def is_satisfied(self) -> bool:
        """For a round, whether its goal stops the probe."""
        return bool(self.goal) and self.stops >= rounds.STOPPING

    @property
    def stopped_by(self) -> int | None:
        """Of a probe that can meet several goals, the one that satisfied it."""
        return next((each.goal for each in self.rounds if each.is_satisfied), None)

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
    encoded: Encoded

    def moves(self, probe: ProbeResult) -> list[str]:
        """The path in words, without the stays after it has arrived."""
        path = list(probe.path)
        while len(path) > 2 and path[-1] == path[-2]:
            path.pop()
        return [move_in_words(self.sentence, *move) for move in pairwise(path)]

    def to_dict(self) -> dict[str, Any]:
        probes = list(map(self._probe_as_dict, self.probes))
        return {"sent_id": self.sentence.sent_id, "model": self.model.name, "probes": probes}

    def _probe_as_dict(self, probe: ProbeResult) -> dict[str, Any]:
        said = {
            "id": probe.id,
            "form": probe.form,
            "goal": probe.goal,
            "path": probe.path,
            "moves": self.moves(probe),
            "predicted": probe.predicted,
            "gold": dict(probe.gold),
            "attention": probe.attention.round(8).tolist(),
        }
        further = {
            "layer": probe.layer,
            "feature": probe.lane.feature,
            "host": probe.host,
            "name": probe.lane.name,
        }
        said |= {name: value for name, value in further.items() if value}
        if not probe.fills:
            said["fills"] = False
        if probe.rounds:
            made = [
                {
                    "goal": each.goal,
                    "path": each.path,
                    "moves": self.moves(each),
                    "stops": round(each.stops, 8),
                }
                for each in probe.rounds
            ]
            said |= {"rounds": made, "met": probe.met, "stopped_by": probe.stopped_by}
        return said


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
    return chain.from_iterable(search_batches(sentences, model))


def search_batches(sentences: Iterable[Sentence], model: Model) -> Iterator[list[SentenceResult]]:
    remaining = iter(sentences)
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        yield run(reach(encode(batch, model.encoding), model.steps), model)


def run(walk: Walk, model: Model) -> list[SentenceResult]:
    """Search sentences that are already encoded for this model."""
    graph = walk.graph
    weights = graph.vector(model.weights)
    transition = moving.transitions(graph, weights)
    by_step = list(moving.attention_by_step(walk, transition))
    each_round = list(rounds.each_round(walk, weights)) if graph.stops else []
    by_step[-1] = moving.settled(walk, rounds.shown(walk, each_round) if each_round else by_step[-1])
    predicted = batched.predictions(graph, batched.valuation(walk, by_step[-1], weights)).tolist()

    shares = dict(zip(graph.lanes, transition.view(len(graph.lanes), -1).numpy(), strict=True))
    results = [
        SentenceResult(own.sentence, model, [], Transitions(own, shares), own) for own in each_encoded(walk)
    ]
    columns = graph.probe_sentence, graph.probe_node - graph.probe_origin, graph.probe_lane
    places = torch.stack(columns, 1).tolist()
    searches = _found(walk, transition, by_step, moving.goals(walk, by_step[-1]))
    probes = [
        _result(graph, graph.sentences[number], word, graph.lanes[lane], found, values, own)
        for (number, word, lane), found, values, own in zip(
            places, searches, predicted, graph.answers.own, strict=True
        )
    ]
    if each_round:
        probes = _with_rounds(probes, each_round, [results[number] for number, *_ in places])
    for first, second in graph.yielding:
        idle = first if probes[second].goal and not probes[first].goal else second
        probes[idle] = replace(probes[idle], gold={}, fills=False)
    for (number, *_), probe in zip(places, probes, strict=True):
        results[number].probes.append(probe)
    return results


class _Found(NamedTuple):
    goal: int
    path: list[int]
    attention: NDArray[np.float64]


def _found(walk: Walk, transition: Tensor, by_step: list[Tensor], goal: Tensor) -> list[_Found]:
    graph, origin = walk.graph, walk.graph.probe_origin
    paths = (moving.best_paths(walk, transition, goal) - origin[:, None]).tolist()

    # Lay the probes' attention side by side, each as wide as its sentence.
    widths = graph.first_node.diff()[graph.probe_sentence]
    starts = widths.cumsum(0) - widths
    column = ((starts - origin)[walk.probe] + walk.node).numpy()
    attention = np.zeros((walk.steps + 1, int(widths.sum())))
    for step, shares in enumerate(by_step):
        attention[step, column[: len(shares)]] = shares.numpy()
    rows = zip((goal - origin).tolist(), paths, starts.tolist(), widths.tolist(), strict=True)
    return [_Found(node, path, attention[:, start : start + width]) for node, path, start, width in rows]


def _result(
    graph: Graph,
    sentence: Sentence,
    word: int,
    lane: Lane,
    found: _Found,
    values: list[int],
    own: Mapping[str, str],
) -> ProbeResult:
    agrees_in = features_of(lane, graph.encoding)
    pairs = map(graph.values.__getitem__, values)
    predicted = {layered(name, lane.layer): value for name, value in pairs if name in agrees_in}
    gold = {layered(name, lane.layer): value for name, value in own.items()}
    return ProbeResult(
        word, sentence[word].form, lane, agrees_in, found.goal, found.path, predicted, gold, found.attention
    )


def _with_rounds(
    probes: list[ProbeResult], each_round: list[rounds.Round], results: list[SentenceResult]
) -> list[ProbeResult]:
    """Each round gets a lane of its own, whose transitions join those of its sentence."""
    walk, graph = each_round[0].walk, each_round[0].walk.graph
    assert graph.stops
    going = graph.stops.goes_on[graph.probe_lane].tolist()
    turns = {row: Turn(probes[row].id, 1) for row, goes_on in enumerate(going) if goes_on}
    made: dict[int, list[ProbeResult]] = {row: [] for row in turns}
    origins, word = graph.probe_origin.tolist(), walk.node - graph.probe_origin[walk.probe]
    moves = torch.stack([walk.probe[walk.source], word[walk.source], word[walk.target]], 1).tolist()
    for each in each_round:
        if not turns:
            break
        found = _found(walk, each.shares, each.by_step, each.goal)
        stops = sum_by(walk.probe, each.is_goal * each.stops, walk.probes).tolist()
        lanes = {row: probes[row].lane._replace(turn=turn) for row, turn in turns.items()}
        for (row, source, target), share in zip(moves, each.shares.tolist(), strict=True):
            if row in lanes:
                results[row].transitions.of_rounds.setdefault(lanes[row], {})[source, target] = share
        for row, lane in lanes.items():
            made[row].append(replace(probes[row], lane=lane, stops=stops[row], **found[row]._asdict()))
            turn, goal = turns.pop(row), found[row].goal
            traits = set(compress(TRAITS, graph.stops.traits[origins[row] + goal].tolist()))
            if traits and stops[row] < rounds.STOPPING:
                turns[row] = Turn(turn.probe, turn.number + 1, turn.closed | {goal}, turn.met | traits)
    return [_showing(probe, made[row]) if row in made else probe for row, probe in enumerate(probes)]


def _showing(probe: ProbeResult, made: list[ProbeResult]) -> ProbeResult:
    shown = next((each for each in made if each.goal == probe.goal), probe)
    attention = np.concatenate([shown.attention[:-1], probe.attention[-1:]])
    return replace(probe, path=shown.path, attention=attention, rounds=tuple(made))
