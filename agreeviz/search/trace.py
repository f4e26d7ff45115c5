"""One sentence's search, opened up: its moves, their logits and where attention flows.

>>> trace = trace_search(sentence, model)
>>> [(move.words, move.logit) for move in trace.moves_from(verb.id)]
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from agreeviz.search.graph import encode
from agreeviz.search.model import Model, Scheme
from agreeviz.search.nodes import Node, Terms
from agreeviz.search.results import ProbeResult, SentenceResult, move_in_words, run
from agreeviz.search.walk import Walk, reach
from agreeviz.search.weights import governing_name, weight_of
from agreeviz.trees.case import Case, CaseReader
from agreeviz.trees.sentence import Sentence


class Term(NamedTuple):
    name: str
    share: float
    weight: float


class Move(NamedTuple):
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


@dataclass(frozen=True, eq=False)
class Encoded:
    """What does not depend on the weights, and so survives the move of a slider."""

    sentence: Sentence
    walk: Walk

    @cached_property
    def cases(self) -> list[Case]:
        return CaseReader(self.walk.graph.scheme.profile)(self.sentence)

    @cached_property
    def nodes(self) -> list[Node]:
        """By node number, the default node first."""
        graph = self.walk.graph
        return [graph.kinds[kind] for kind in graph.node_kind.tolist()]

    @cached_property
    def sums(self) -> list[dict[int, Terms]]:
        """For each node, the weights that make up the logit of the move to each neighbour."""
        graph = self.walk.graph
        sums: list[dict[int, Terms]] = [{} for _ in self.nodes]
        edges = zip(graph.source.tolist(), graph.target.tolist(), graph.edge_sum.tolist(), strict=True)
        for source, target, index in edges:
            sums[source][target] = graph.sums[index]
        return sums

    @cached_property
    def names_in_reach(self) -> set[str]:
        graph = self.walk.graph
        return {
            name
            for index in graph.edge_sum[self.walk.edge].unique().tolist()
            for name, _ in graph.sums[index]
        }


@lru_cache(maxsize=128)
def encoded(sentence: Sentence, scheme: Scheme, steps: int) -> Encoded:
    return Encoded(sentence, reach(encode([sentence], scheme), steps))


@dataclass(frozen=True, eq=False)
class Trace:
    encoded: Encoded
    result: SentenceResult

    @property
    def sentence(self) -> Sentence:
        return self.result.sentence

    @property
    def model(self) -> Model:
        return self.result.model

    @property
    def probes(self) -> list[ProbeResult]:
        return self.result.probes

    def probe(self, word_id: int) -> ProbeResult | None:
        return next((probe for probe in self.probes if probe.id == word_id), None)

    def main_probe(self) -> ProbeResult | None:
        """The last probe of the main clause, which in Hindi has the longest way to go."""
        roots = {word.id for word in self.sentence.roots}

        def rank(probe: ProbeResult) -> tuple[bool, bool, int]:
            word = self.sentence[probe.id]
            main = word.id in roots or (word.head in roots and word.relation in ("aux", "cop"))
            return main, bool(probe.gold), probe.id

        return max(self.probes, key=rank, default=None)

    def weights_that_matter(self) -> set[str]:
        """Those of every move that some probe can make."""
        return {governing_name(name, self.model.weights) for name in self.encoded.names_in_reach}

    def moves_from(self, node: int) -> list[Move]:
        """The moves that compete at a node, the likeliest first."""
        weights = self.model.weights
        moves = [
            Move(
                node,
                target,
                move_in_words(self.sentence, node, target),
                [
                    Term(governing_name(name, weights), share, weight_of(name, weights))
                    for name, share in terms
                ],
                self.result.transition[node, target],
            )
            for target, terms in self.encoded.sums[node].items()
        ]
        return sorted(moves, key=lambda move: -move.logit)

    def flows(self, probe: ProbeResult, step: int, least: float) -> list[Flow]:
        """The attention that takes each move on the way to `step`, where it is at least `least`."""
        before = probe.attention[step - 1]
        flows = (
            Flow(source, target, before[source] * self.result.transition[source, target])
            for source in (before >= least).nonzero()[0].tolist()
            for target in self.encoded.sums[source]
        )
        return [flow for flow in flows if flow.share >= least]


def trace_search(sentence: Sentence, model: Model) -> Trace:
    shared = encoded(sentence, model.scheme, model.steps)
    # Equal sentences share their encoding, but may differ in their place in a file.
    return Trace(shared, replace(run(shared.walk, model)[0], sentence=sentence))
