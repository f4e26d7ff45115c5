"""What training assumes before it reads the data: which weights it learns, and what holds them back."""

from collections import Counter
from collections.abc import Mapping

from agreeviz.search.encode.graph import Graph
from agreeviz.search.model.model import Model
from agreeviz.search.theory import SWITCHES
from agreeviz.search.weights import (
    DIRECTIONS,
    OTHER_GROUP,
    RESOLVE_SUBJECTS,
    STAY,
    WeightKey,
    Weights,
    in_group_order,
    weight_key,
)
from agreeviz.syntax.dependencies import RELATION_OF_ROLE
from agreeviz.syntax.textbook import ROLE_OF_LAYER
from agreeviz.trees.labels import AGREEMENT_FEATURES, unlayered

MOST_WEIGHTS = 1000  # of an extended model, so that a person can still read it
_LEAST_SEEN = 10
_PRIOR = 0.1  # the L2 penalty times the number of probes: with less data, weights keep nearer to zero
_PAPER_L2 = 1e-5
_JOINT_L2, _INCIDENTAL_L2 = 10, 5  # times the usual penalty
_TELLING = (weight_key("VerbForm", "Inf"), weight_key("LDA", "Yes"))
_OF_MOVES = (*DIRECTIONS, "default", *(kind for switch in SWITCHES.values() for kind in switch.kinds))
_LEANING = 3.0
_DECIMALS = 3


def times_seen(graph: Graph) -> dict[WeightKey, int]:
    """For each weight, the words or the edges of the data that it applies to."""
    seen = Counter(dict.fromkeys(graph.keys, 0))
    for terms, count in zip(graph.sums, graph.edge_sum.bincount().tolist(), strict=False):
        # Every word has one move that stays, so its features are counted there.
        stays = terms and terms[0][0].parts == STAY.parts
        seen.update({name: count for name, _ in terms if stays or name.is_joint or name.kind in _OF_MOVES})
    for layer in graph.encoding.layers:
        seen.update(coordination.weight.in_layer(layer) for coordination, _ in graph.conjoined.values())
    return seen


def worth_learning(seen: dict[WeightKey, int]) -> list[WeightKey]:
    """All the simple weights, and as many of the commonest joint ones as there is room for."""
    simple = [name for name in seen if not name.is_joint]
    joint = sorted(
        (name for name in seen if name.is_joint and seen[name] >= _LEAST_SEEN), key=lambda name: -seen[name]
    )
    return simple + joint[: max(MOST_WEIGHTS - len(simple), 0)]


def as_stored(learned: Weights, seen: Mapping[WeightKey, int], model: Model) -> dict[WeightKey, float]:
    """A user types `aux` where a treebank has only `aux:tense`, so a missing relation takes its commonest subtype's."""
    commonest_last = sorted(learned, key=lambda key: (seen[key], key)) if model.infers else []
    weights = {key.base: learned[key] for key in commonest_last} | dict(learned)
    return {key: round(weights[key], _DECIMALS) for key in in_group_order(weights)}


def expected_weights(model: Model) -> Weights:
    """Where weights start, and what the penalty draws them to. All others are at zero.

    Conjoined subjects are plural until the data says otherwise. And a layer that is named after a relation
    leans to it: where all arguments are third person singular, features cannot tell [obj] from [subj].
    """
    if not model.infers:
        return {}
    layers = model.probe_layers
    named = [
        weight_key("down", RELATION_OF_ROLE[ROLE_OF_LAYER[at]]).in_layer(at)
        for at in layers
        if at in ROLE_OF_LAYER
    ]
    return dict.fromkeys([*named, *map(RESOLVE_SUBJECTS.in_layer, layers)], _LEANING)


def may_steer(key: WeightKey, model: Model) -> bool:
    """If a goal's Number could steer, singular nouns would go unfound: the default gives the same."""
    agreeing = {name.lower() for name in (*AGREEMENT_FEATURES, *model.default)} - {"case"}
    return not (model.infers and unlayered(key.kind) in agreeing)


def relative_penalty(key: WeightKey, model: Model) -> int:
    """Joint weights are many and rare. Features such as Definite are seldom in a user's own examples."""
    if key.is_joint:
        return _JOINT_L2
    if key.layer not in model.probe_layers or key.group == "Word order":
        return _INCIDENTAL_L2
    return _INCIDENTAL_L2 if model.infers and key.group == OTHER_GROUP and key not in _TELLING else 1


def usual_l2(model: Model, probes: int) -> float:
    return _PRIOR / probes if model.infers else _PAPER_L2
