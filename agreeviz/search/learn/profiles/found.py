"""What each probe of the training data shows, beside what its trained search brought back."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from torch import Tensor

from agreeviz.search.encode.graph import Graph
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.walk import Walk
from agreeviz.search.verdicts.silent import missing_argument
from agreeviz.search.weights import Weights
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import Features, is_impersonal, person_is_unstated
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Word


class Place(NamedTuple):
    syntax: Syntax
    verb: Word
    layer: Layer


class Found(NamedTuple):
    syntax: Syntax
    verb: Word
    layer: Layer
    goal: Word | None
    shows: Features
    gets: Features  # without those that the treebank does not give the goal


_known: WeakKeyDictionary[Graph, list[Place]] = WeakKeyDictionary()


def probe_places(graph: Graph) -> list[Place]:
    if graph not in _known:
        _known[graph] = _places(graph)
    return _known[graph]


def _places(graph: Graph) -> list[Place]:
    cases = [graph.kinds[kind].case for kind in graph.node_kind.tolist()]
    first = graph.first_node.tolist()
    trees = [analyse(each, cases[first[at] + 1 : first[at + 1]]) for at, each in enumerate(graph.sentences)]
    columns = graph.probe_sentence, graph.probe_node - graph.probe_origin, graph.probe_layer
    return [
        Place(trees[at], trees[at].sentence[word], graph.encoding.layers[layer])
        for at, word, layer in zip(*(column.tolist() for column in columns), strict=True)
    ]


def found_goals(walk: Walk, weights: Weights, among: Tensor | None = None) -> Iterator[Found]:
    """A clause that lacks its argument is left out, since a verdict would supply a silent one."""
    graph, vector = walk.graph, walk.graph.vector(weights)
    attention = batched.attend(walk, vector)
    nodes = moving.goals(walk, attention)
    predicted = batched.predictions(graph, batched.valuation(walk, attention, vector)).tolist()
    goals, kinds = (nodes - graph.probe_origin).tolist(), graph.node_kind[nodes].tolist()
    rows = zip(probe_places(graph), graph.answers.own, goals, kinds, predicted, strict=True)
    for (syntax, verb, layer), shows, goal, kind, values in (
        rows if among is None else compress(rows, among.tolist())
    ):
        if not shows or is_impersonal(shows):
            continue
        if missing_argument(syntax, syntax.clause_of(verb), layer, graph.encoding):
            continue
        offers, word = graph.kinds[kind].offers, syntax.sentence[goal] if goal else None
        gets = {name: value for name, value in map(graph.values.__getitem__, values) if name in offers}
        gets |= {name: value for name, value in offers.items() if "," in value}
        if word and gets.get("Person") == "3" and person_is_unstated(word):
            del gets["Person"]
        yield Found(syntax, verb, layer, word, shows, gets)
