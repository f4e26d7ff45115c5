"""Each probe against the one word that it found, in every agreement feature that it shows."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Encoding, Model
from agreeviz.search.theories.switch import Effects
from agreeviz.search.verdicts.analyses import shown_by
from agreeviz.search.visible import Node
from agreeviz.trees.labels import AGREEMENT_FEATURES, in_layer, overlap, unlayered
from agreeviz.trees.sentence import Sentence, Word

LEAST_LEAD = 0.1  # of the attention: a goal that is less far ahead of another node is tied with it
_OFTEN = 0.3
_UNIVERSAL_DEFAULT = dict.fromkeys(AGREEMENT_FEATURES, "") | {"Number": "Sing", "Person": "3"}


class Finding(Enum):
    UNMARKED = auto()
    AGREES = auto()
    # These rule the analysis out.
    CLASHES = auto()
    LACKS_MARKER = auto()
    LACKS_ARGUMENT = auto()
    UNLICENSED = auto()
    CRASHES = auto()
    # These leave it undecided.
    TIED = auto()
    ENDS_ON_NO_GOAL = auto()
    GOAL_LACKS_FEATURE = auto()
    NOT_SEARCHED = auto()
    NOT_COVERED = auto()
    MAY_LAPSE = auto()


FAULTS = (Finding.CLASHES, Finding.LACKS_MARKER, Finding.LACKS_ARGUMENT, Finding.UNLICENSED, Finding.CRASHES)


class Check(NamedTuple):
    probe: ProbeResult
    finding: Finding
    shows: Mapping[str, str]  # without their layer
    gets: Mapping[str, str]
    features: tuple[str, ...] = ()  # those at fault or, if it agrees, those that a pronoun leaves open
    rival: int | None = None  # the node that the goal is tied with, or that is left unlicensed

    @property
    def right(self) -> bool | None:
        return True if self.finding is Finding.AGREES else False if self.finding in FAULTS else None


@lru_cache(maxsize=1 << 12)
def known(sentence: Sentence, encoding: Encoding) -> tuple[list[Node], Effects]:
    """What each node has of all the agreement features, and not only of the model's."""
    default = _UNIVERSAL_DEFAULT | dict(encoding.default)
    tree = TreeViewer(encoding._replace(default=tuple(default.items()), infers=True)).view(sentence)
    return tree.nodes, encoding.theory.effects_on(tree)


def check_probes(trace: Trace) -> list[Check]:
    encoding = trace.model.encoding
    checks, settled = [], defaultdict[int, dict[str, str]](dict)
    for probe in trace.probes:
        checks.append(check := _check(trace, probe, encoding, settled[probe.goal]))
        if check.right:  # what a pronoun leaves open, the first probe settles for the others
            settled[probe.goal] |= {name: check.shows[name] for name in check.features}
    for index, check in enumerate(checks):
        word = trace.sentence[check.probe.id]
        own_names = {name: name for name in word.features if unlayered(name) in AGREEMENT_FEATURES}
        named = {**word.features, **own_names}
        searched = {
            name
            for layer in encoding.layers
            for name in in_layer(named, AGREEMENT_FEATURES, layer, encoding.layers).values()
        }
        missed = tuple(name for name in own_names if name not in searched)
        if missed and check.finding in (Finding.AGREES, Finding.UNMARKED):
            checks[index] = check._replace(finding=Finding.NOT_SEARCHED, features=missed)
    return _with_licensing(trace, checks)


def _with_licensing(trace: Trace, checks: list[Check]) -> list[Check]:
    """The fault is that of the clause's own probe. A clause that has none asks for no licensing."""
    sentence, marked = trace.sentence, [at for at, check in enumerate(checks) if check.shows]
    reached = {checks[at].probe.goal for at in marked}
    for node in sorted(known(sentence, trace.model.encoding)[1].to_license - reached):
        for at in marked:
            word = sentence[checks[at].probe.id]
            clause = word.head if word.relation in ("aux", "cop") else word.id
            if sentence.bracketed or clause == sentence[node].head:
                checks[at] = checks[at]._replace(finding=Finding.UNLICENSED, rival=node)
                break
    return checks


def checks_by_goal(trace: Trace, probe: ProbeResult) -> dict[int, Check]:
    """What would be found if the search ended on the default, or on each noun phrase."""
    encoding, sure = trace.model.encoding, np.eye(len(trace.sentence) + 1)
    nominals = [node for node, each in enumerate(known(trace.sentence, encoding)[0]) if each.nominal]
    return {
        node: _check(trace, replace(probe, goal=node, attention=sure[[node]]), encoding, {})
        for node in [0, *nominals]
    }


def _check(trace: Trace, probe: ProbeResult, encoding: Encoding, settled: Mapping[str, str]) -> Check:
    word, (nodes, effects) = trace.sentence[probe.id], known(trace.sentence, encoding)
    coordinations = {each.whole: each for each in effects.coordinations}
    shows = shown_by(word, probe.layer, encoding) | {
        unlayered(name): value for name, value in probe.gold.items()
    }
    if own := probe.lane.feature:  # the first search also answers for what the model has no feature for
        others = set(encoding.features) if own == encoding.searches[0].feature else shows.keys()
        shows = {name: value for name, value in shows.items() if name == own or name not in others}
    source, offers, mix = (
        probe.goal,
        nodes[probe.goal].offers,
        trace.mix(probe) if probe.goal in coordinations else None,
    )
    if mix:
        source, resolved = mix.closest, coordinations[probe.goal].resolved
        offers = resolved if resolved and mix.share >= 0.5 else nodes[source].offers
    gets = {name: value for name, value in {**offers, **settled}.items() if value}
    check = Check(probe, Finding.AGREES, shows, gets)

    is_required = bool(encoding.profile and probe.layer in encoding.profile.required)
    is_required |= effects.markers_required and bool(probe.layer)
    is_finite = any(shown_by(word, layer, encoding) for layer in encoding.layers)
    if not shows and not (is_required and is_finite and nodes[probe.goal].nominal):
        return check._replace(finding=Finding.UNMARKED)
    if (rival := _rival(probe)) is not None or (mix and abs(2 * mix.share - 1) < LEAST_LEAD):
        return check._replace(finding=Finding.TIED, rival=rival)
    if not shows:
        return check._replace(finding=Finding.LACKS_MARKER)
    if probe.goal and not nodes[probe.goal].nominal:
        predicted = {unlayered(name): value for name, value in probe.predicted.items()}
        clashing = _clashing(shows, predicted)
        return Check(
            probe, Finding.CLASHES if clashing else Finding.ENDS_ON_NO_GOAL, shows, predicted, clashing
        )
    if is_required and not probe.goal:
        return check._replace(finding=Finding.LACKS_ARGUMENT)
    if effects.failure_crashes and not probe.goal:
        return check._replace(finding=Finding.CRASHES)
    check = _compared(check, trace.sentence[source] if source else None, trace.sentence.bracketed)
    return check._replace(finding=Finding.MAY_LAPSE) if _may_lapse(check, trace.model) else check


def _may_lapse(check: Check, model: Model) -> bool:
    """A Turkish verb is often singular with a plural subject. Without a profile, nothing says when it may be."""
    lapses = (model.training and not model.encoding.profile and model.training.lapses) or {}
    optional = {
        name
        for name, share in lapses.items()
        if share >= _OFTEN and check.shows.get(name) == model.default.get(name)
    }
    return check.finding is Finding.CLASHES and optional.issuperset(check.features)


def _compared(check: Check, goal: Word | None, bracketed: bool) -> Check:
    shows, gets = check.shows, dict(check.gets)
    if goal and gets.get("Person") == "3" and _person_is_unknown(goal, shows, bracketed):
        del gets["Person"]
    if clashing := _clashing(shows, gets):
        return check._replace(finding=Finding.CLASHES, features=clashing)
    lacking = tuple(name for name in shows if name not in gets)
    # “I” may be a man or a woman, and “you” one or many. A noun has its Gender, whether or not we are told.
    open_features = ("Gender", "Number") if gets.get("Person") == "2" else ("Gender",)
    if unknown := tuple(
        name for name in lacking if not (goal and goal.upos == "PRON" and name in open_features)
    ):
        return check._replace(finding=Finding.GOAL_LACKS_FEATURE, gets=gets, features=unknown)
    return check._replace(features=lacking)


def _person_is_unknown(goal: Word, shows: Mapping[str, str], bracketed: bool) -> bool:
    """Third person goes without saying for a noun, but not for what may be a personal pronoun."""
    if "Person" in goal.features or goal.upos in ("NOUN", "PROPN"):
        return False
    if bracketed:
        return shows.get("Person") != "3"
    is_personal = goal.features.get("PronType", "Prs") == "Prs"
    return goal.upos == "PRON" and is_personal and not goal.features.keys().isdisjoint(AGREEMENT_FEATURES)


def _clashing(shows: Mapping[str, str], gets: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(name for name, value in shows.items() if not overlap(value, gets.get(name, value)))


def _rival(probe: ProbeResult) -> int | None:
    final = probe.attention[-1]
    close = (final > final[probe.goal] - LEAST_LEAD).nonzero()[0].tolist()
    return max((node for node in close if node != probe.goal), key=final.item, default=None)
