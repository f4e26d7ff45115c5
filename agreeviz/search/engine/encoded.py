"""One sentence's part of a graph, in word IDs. None of it depends on the weights, so it survives a slider's move."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress
from weakref import WeakKeyDictionary

from agreeviz.search.encode.concealing import viewer_of
from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.engine.walk import Walk, keys_in_reach, reach
from agreeviz.search.model.model import Encoding
from agreeviz.search.theories.switch import ConjoinedGoal, Effects
from agreeviz.search.visible import TRAITS, Lane, Node, Terms, VisibleTree
from agreeviz.search.weights import WeightKey
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.case import Case
from agreeviz.syntax.features import UNMARKED
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import AGREEMENT_FEATURES
from agreeviz.trees.sentence import Sentence

_UNIVERSAL_DEFAULT = dict.fromkeys(AGREEMENT_FEATURES, "") | UNMARKED


@lru_cache(maxsize=128)
def walk_of(sentence: Sentence, encoding: Encoding, steps: int) -> Walk:
    return reach(encode([sentence], encoding), steps)


@dataclass(frozen=True, eq=False)
class Encoded:
    _graph: Graph
    _steps: int
    _place: int
    _origin: int  # its default node

    @property
    def sentence(self) -> Sentence:
        return self._graph.sentences[self._place]

    @property
    def walk(self) -> Walk:
        """Of this sentence alone."""
        return walk_of(self.sentence, self._graph.encoding, self._steps)

    @cached_property
    def cases(self) -> list[Case]:
        return viewer_of(self._graph.encoding).read_cases(self.sentence)

    @cached_property
    def syntax(self) -> Syntax:
        """Of the whole sentence, answers and all."""
        return analyse(self.sentence, [case.value for case in self.cases])

    @cached_property
    def nodes(self) -> list[Node]:
        """By node number, the default node first."""
        kinds = self._graph.node_kind[self._origin : self._origin + len(self.sentence) + 1]
        return [self._graph.kinds[kind] for kind in kinds.tolist()]

    @cached_property
    def in_every_feature(self) -> VisibleTree:
        """What each node has of all the agreement features, and not only of the model's."""
        encoding = self._graph.encoding
        default = _UNIVERSAL_DEFAULT | dict(encoding.default)
        return viewer_of(encoding._replace(default=tuple(default.items()), infers=True)).view(self.sentence)

    @cached_property
    def conjoined_in_every_feature(self) -> dict[int, ConjoinedGoal]:
        effects = self._graph.encoding.theory.effects_on(self.in_every_feature)
        return {goal.whole: goal for goal in effects.conjoined_goals}

    @cached_property
    def _first_edge(self) -> list[int]:
        return self._graph.first_edge[self._origin : self._origin + len(self.sentence) + 2].tolist()

    @property
    def edges(self) -> slice:
        return slice(self._first_edge[0], self._first_edge[-1])

    @cached_property
    def moves(self) -> list[tuple[int, int]]:
        """Each of its edges, from and to."""
        source, target = (
            ends.numpy()[self.edges] - self._origin for ends in (self._graph.source, self._graph.target)
        )
        return list(zip(source.tolist(), target.tolist(), strict=True))

    @cached_property
    def _sums(self) -> dict[tuple[Lane, int], dict[int, Terms]]:
        return {}

    def sums(self, lane: Lane, node: int) -> dict[int, Terms]:
        """The weights that make up the logit of the move to each neighbour."""
        lane = lane._replace(turn=None) if lane.turn else lane
        if (lane, node) not in self._sums:
            graph, leaving = self._graph, slice(*self._first_edge[node : node + 2])
            sums = graph.edge_sum.view(len(graph.lanes), -1)[graph.lanes.index(lane), leaving].tolist()
            targets = (graph.target[leaving] - self._origin).tolist()
            self._sums[lane, node] = {
                target: graph.sums[at] for target, at in zip(targets, sums, strict=True)
            }
        return self._sums[lane, node]

    @cached_property
    def effects(self) -> Effects:
        return self._graph.effects.get(self._place, Effects())

    def conjoined(self, node: int) -> ConjoinedGoal | None:
        """If the theory looks past its first conjunct."""
        goal, _ = self._graph.conjoined.get(self._origin + node, (None, None))
        return goal

    def traits(self, node: int) -> set[str]:
        """What it is that may stop a probe."""
        stops = self._graph.stops
        return set(compress(TRAITS, stops.traits[self._origin + node].tolist())) if stops else set()

    @property
    def blocked(self) -> set[int]:
        return self.effects.barriers

    @cached_property
    def keys_in_reach(self) -> set[WeightKey]:
        return keys_in_reach(self.walk)


_encoded = WeakKeyDictionary[Walk, list[Encoded]]()


def each_encoded(walk: Walk) -> list[Encoded]:
    """The same ones for as long as the walk is kept."""
    if walk not in _encoded:
        origins = walk.graph.first_node[:-1].tolist()
        _encoded[walk] = [Encoded(walk.graph, walk.steps, *each) for each in enumerate(origins)]
    return _encoded[walk]
