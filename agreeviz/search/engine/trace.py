"""One sentence's search, opened up: its moves, their logits and where attention flows.

>>> trace = trace_search(sentence, model)
>>> [(move.words, move.logit) for move in trace.moves_from(verb.id)]
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agreeviz.errors import InputError, quoted
from agreeviz.search.encode.lanes import conjunct_rule
from agreeviz.search.encode.stops import stop_keys
from agreeviz.search.engine.encoded import Encoded, walk_of
from agreeviz.search.engine.results import ProbeResult, SentenceResult, move_in_words, run
from agreeviz.search.model.model import Model
from agreeviz.search.theories.switch import Intervener
from agreeviz.search.visible import TRAITS, Lane, Terms
from agreeviz.search.weights import WeightKey, governing_key, weight_of
from agreeviz.syntax.profile import normal_form
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Sentence


class Term(NamedTuple):
    key: WeightKey
    share: float
    weight: float


class ScoredMove(NamedTuple):
    source: int
    target: int
    words: str
    terms: list[Term]
    probability: float

    @property
    def logit(self) -> float:
        return sum(term.share * term.weight for term in self.terms)


class Flow(NamedTuple):
    source: int
    target: int
    share: float


class Mix(NamedTuple):
    conjuncts: list[int]
    resolved: Mapping[str, str] | None
    share: float  # of the resolved features; those of `closest` have the rest
    closest: int
    way: str = "closest"  # a grammar may take the highest conjunct, or the default, in its place


@dataclass(frozen=True, eq=False)
class Trace:
    result: SentenceResult
    # The verdict, the picture and Why all ask for the same few.
    _moves: dict[tuple[int, Lane], list[ScoredMove]] = field(default_factory=dict, init=False, repr=False)
    _terms: dict[tuple[WeightKey, float], Term | None] = field(default_factory=dict, init=False, repr=False)

    @property
    def encoded(self) -> Encoded:
        return self.result.encoded

    @property
    def sentence(self) -> Sentence:
        return self.result.sentence

    @property
    def model(self) -> Model:
        return self.result.model

    @property
    def probes(self) -> list[ProbeResult]:
        return self.result.probes

    def probe(self, word_id: int, layer: Layer = None) -> ProbeResult | None:
        """Without `layer`, the word's plain search, or else its first."""
        searches = self.searches(word_id)
        own = [probe for probe in searches if probe.layer == layer and probe.fills]
        return next(iter(own if own or layer else searches), None)

    def probe_called(self, name: str) -> ProbeResult:
        """By its word's ID or form."""
        for probe in reversed(self.probes):
            if normal_form(name) in (str(probe.id), normal_form(probe.form)):
                return self.searches(probe.id)[0]
        probes = ", ".join(dict.fromkeys(f"{probe.id} {probe.form}" for probe in self.probes)) or "none"
        raise InputError(f"{quoted(name)} is not a probe of this sentence. Its probes are: {probes}.")

    def searches(self, word_id: int) -> list[ProbeResult]:
        """One for each layer, or for each feature of a split probe."""
        return [probe for probe in self.probes if probe.id == word_id]

    def mix(self, probe: ProbeResult) -> Mix | None:
        """What the probe's goal offers, if it is conjoined and the theory looks past the first conjunct."""
        if not (goal := self.encoded.conjoined(probe.goal)):
            return None
        (way, *_), key = conjunct_rule(probe.lane, goal.weight, self.model.encoding)
        may_resolve = goal.resolved and way in ("resolved", "closest")
        share = (1 + math.tanh(weight_of(key, self.model.weights) / 2)) / 2  # the sigmoid, without overflow
        way = "closest" if way == "resolved" else way
        return Mix(
            list(goal.conjuncts), goal.resolved, share if may_resolve else 0.0, goal.taken(way, probe.id), way
        )

    def intervener(self, probe: ProbeResult) -> Intervener | None:
        """The word that stopped this search."""
        if not (behind := self.encoded.effects.interveners):
            return None
        for node in dict.fromkeys(probe.path):
            taken, *others = self.moves_from(node, probe.lane)
            downwards = [move for move in others if move.target and self.sentence[move.target].head == node]
            for move in downwards:
                for found in behind.get(move.target, ()):
                    cost = sum(term.weight for term in move.terms if term.key.parts == found.weight.parts)
                    if move.logit - cost > taken.logit:
                        return found
        return None

    def main_probe(self) -> ProbeResult | None:
        """The last probe of the main clause, which in Hindi has the longest way to go.

        A word whose probe can meet several goals comes before any other.
        """
        syntax = self.encoded.syntax
        with_rounds = {probe.id for probe in self.probes if probe.rounds}

        def rank(probe: ProbeResult) -> tuple[bool, bool, bool, int]:
            word = self.sentence[probe.id]
            top = syntax.projection(
                self.sentence[word.head] if syntax.is_functional(word) and word.head else word
            )
            return probe.id in with_rounds, not top.head, bool(probe.gold), probe.id

        return max(self.probes, key=rank, default=None)

    def weights_that_matter(self) -> set[WeightKey]:
        """Those of every move that some probe can make."""
        weights = self.model.weights
        reached = self.encoded.keys_in_reach
        return {governing_key(name, weights) for name in reached if self.model.shows(name)}

    def moves_from(self, node: int, lane: Lane | None = None) -> list[ScoredMove]:
        """The moves that compete at a node, the likeliest first."""
        lane = lane or self.encoded.walk.graph.lanes[0]
        if (node, lane) not in self._moves:
            self._moves[node, lane] = self._scored(node, lane)
        return self._moves[node, lane]

    def _scored(self, node: int, lane: Lane) -> list[ScoredMove]:
        closed, shares = lane.turn.closed if lane.turn else (), self.result.transitions[lane]
        moves = [
            ScoredMove(
                node,
                target,
                move_in_words(self.sentence, node, target),
                self._weighed((*terms, *self._narrowing(lane, target))),
                shares.get((node, target), 0.0),
            )
            for target, terms in self.encoded.sums(lane, node).items()
            if target not in closed
        ]
        return sorted(moves, key=lambda move: (-move.logit, -move.probability))

    def _weighed(self, terms: Terms) -> list[Term]:
        model, known = self.model, self._terms
        for name, share in terms:
            if (name, share) not in known:
                term = Term(governing_key(name, model.weights), share, weight_of(name, model.weights))
                known[name, share] = term if model.shows(name) else None
        return list(filter(None, map(known.get, terms)))

    def _narrowing(self, lane: Lane, target: int) -> Terms:
        if not (lane.turn and lane.turn.met and (traits := self.encoded.traits(target))):
            return ()
        keys = stop_keys(lane, self.model.encoding)
        return tuple(
            (key, -1.0) for trait in sorted(lane.turn.met - traits) for key in keys.get(("narrow", trait), ())
        )

    def stopping(self, made: ProbeResult) -> list[Term]:
        """For one round, the weights that add up to the log odds of its goal's stopping the probe."""
        keys, traits = stop_keys(made.lane, self.model.encoding), self.encoded.traits(made.goal)
        return self._weighed(
            tuple((key, 1.0) for trait in TRAITS if trait in traits for key in keys["stop", trait])
        )

    def flows(self, probe: ProbeResult, step: int, least: float) -> list[Flow]:
        """The attention that takes each move on the way to `step`, where it is at least `least`."""
        before = probe.attention[step - 1]
        flows = (
            Flow(source, target, float(before[source]) * self.result.transitions[probe.lane][source, target])
            for source in (before >= least).nonzero()[0].tolist()
            for target in self.encoded.sums(probe.lane, source)
        )
        return [flow for flow in flows if flow.share >= least]


Search = Callable[[Sentence, Model], Trace]


def trace_search(sentence: Sentence, model: Model) -> Trace:
    shared = walk_of(sentence, model.encoding, model.steps)
    # Equal sentences share their encoding, but may differ in their place in a file.
    return Trace(replace(run(shared, model)[0], sentence=sentence))
