"""Which searches each probing word makes."""

from functools import lru_cache
from typing import NamedTuple

from agreeviz.search.grammar import Grammar, ProbeRule
from agreeviz.search.model.model import Encoding, in_searching_order
from agreeviz.search.visible import Lane, VisibleTree
from agreeviz.search.weights import RESOLVE_SUBJECTS, WeightKey
from agreeviz.syntax.features import has_finite_form
from agreeviz.syntax.patterns import matches
from agreeviz.trees.labels import VERBAL, Layer
from agreeviz.trees.sentence import Word


def lanes_of(word: Word, tree: VisibleTree, encoding: Encoding, kind: str | None) -> list[Lane]:
    """`kind` is what the switch for weights by probe takes the word for."""
    if not (grammar := encoding.grammar):
        return _for_any_word(encoding.layers, encoding.split_features, kind)
    borne = [place for place, rule in enumerate(grammar.probe) if _bears(word, tree, rule, encoding)]
    lanes = []
    for layer in grammar.layers:
        own = [place for place in borne if grammar.probe[place].layer == layer]
        lanes += _for_one_marker(grammar, own, encoding, kind)
    return lanes


@lru_cache(maxsize=256)
def _for_any_word(layers: tuple[Layer, ...], split: tuple[str, ...], kind: str | None) -> list[Lane]:
    return [
        Lane(layer, feature, kind)
        for layer in layers
        for feature in (split if split and not layer else [None])
    ]


def features_of(lane: Lane, encoding: Encoding) -> tuple[str, ...]:
    """Those that a search in this lane looks for."""
    rule = encoding.rule_of(lane)
    return (lane.feature,) if lane.feature else rule.copies if rule else encoding.features


class ConjunctRule(NamedTuple):
    ways: tuple[str, ...]  # in which a search may take a conjoined goal; it takes the first
    weight: WeightKey  # for resolving it, against the closest conjunct


def conjunct_rule(lane: Lane, weight: WeightKey, encoding: Encoding) -> ConjunctRule:
    """`weight` is the goal's own, which says whether it counts as a subject."""
    if not (encoding.grammar and lane.rule is not None):
        return ConjunctRule(("resolved",), weight.in_layer(lane.layer))
    rule, prefix = encoding.grammar.probe[lane.rule], encoding.grammar.prefixes[lane.rule]
    ways = rule.conjuncts if weight == RESOLVE_SUBJECTS else rule.conjuncts_after or rule.conjuncts
    return ConjunctRule(ways, weight.in_layer(prefix if prefix and prefix == lane.kind else lane.layer))


def _bears(word: Word, tree: VisibleTree, rule: ProbeRule, encoding: Encoding) -> bool:
    upos = word.upos if word.upos in encoding.probes else "VERB"  # it was marked as a probe
    if upos not in rule.tags or (upos in VERBAL and not any(_is_a(word, bearer) for bearer in rule.on)):
        return False
    if rule.where and not any(matches(pattern, word, tree.syntax) for pattern in rule.where):
        return False
    return not any(matches(pattern, word, tree.syntax) for pattern in rule.unless)


def _is_a(verb: Word, bearer: str) -> bool:
    match bearer:
        case "finite verb":
            return has_finite_form(verb.features)
        case "participle":
            return verb.features.get("VerbForm") == "Part"
        case "auxiliary":
            return verb.upos == "AUX"
    return bearer == "verb"


def _for_one_marker(grammar: Grammar, places: list[int], encoding: Encoding, kind: str | None) -> list[Lane]:
    """A later probe takes its features from an earlier one, so the general rule comes first and exceptions follow."""
    copier: dict[str | None, int] = {}
    for place in (place for place in places if not grammar.probe[place].yields):
        features = grammar.probe[place].copies
        copier |= dict.fromkeys(features or [None], place)
    if not copier:
        return []
    splits = encoding.theory.splits and (
        len(set(copier.values())) > 1 or not (grammar.splits or _layer(grammar, places))
    )
    if splits:
        order = sorted(copier, key=in_searching_order)
        lanes = [_lane(grammar, copier[name], encoding, kind)._replace(feature=name) for name in order]
        lanes = [lane._replace(is_split_by_grammar=grammar.splits) for lane in lanes]
    else:
        lanes = [_lane(grammar, min(copier.values()), encoding, kind)]
    if yielding := [place for place in places if grammar.probe[place].yields]:
        lanes += [_lane(grammar, place, encoding, kind) for place in yielding]
        lanes = [lane._replace(name=_name(grammar, lane)) for lane in lanes]
    return lanes


def _layer(grammar: Grammar, places: list[int]) -> str | None:
    return grammar.probe[places[0]].layer


def _lane(grammar: Grammar, place: int, encoding: Encoding, kind: str | None) -> Lane:
    rule, prefix = grammar.probe[place], grammar.prefixes[place]
    name = "" if rule.copies else rule.name or "no marker"
    has_own_weights = encoding.theory["probes"] == "apart" or rule.yields or grammar.shares_its_words(rule)
    if kind in grammar.prefixes:
        kind = None  # those weights are another probe's
    return Lane(rule.layer, kind=prefix if prefix and has_own_weights else kind, rule=place, name=name)


def _name(grammar: Grammar, lane: Lane) -> str:
    rule = grammar.probe[lane.rule or 0]
    return rule.name or "+".join(rule.copies).lower()
