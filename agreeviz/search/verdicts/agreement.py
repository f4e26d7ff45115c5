"""The constraints on each search. The first that has anything to say about it decides."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from agreeviz.search.constraints import (
    Finding,
    argument_without_marker,
    doubt,
    marker_and_argument,
    marker_without_argument,
    violation,
)
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.verdicts.derivation import ProbeCheck, Searched
from agreeviz.search.verdicts.exemptions import excused, known_exceptions
from agreeviz.search.wording.explain import parasitism, percent
from agreeviz.syntax.features import has_finite_form, names_in_layer
from agreeviz.syntax.patterns import matches
from agreeviz.syntax.structure import Link, Role
from agreeviz.trees.labels import AGREEMENT_FEATURES, unlayered, value_name

LEAST_LEAD = 0.1  # of the attention: a goal that is less far ahead of another node is tied with it
_OFTEN = 0.3
Test = Callable[[Searched, ProbeCheck], Finding | None]


def _covered(searched: Searched, check: ProbeCheck) -> Finding | None:
    profile = searched.encoding.profile
    for choice in profile.choice if profile and check.shows else ():
        if not choice.options and matches(choice.word, check.word, searched.syntax):
            return doubt(f"{check.name} is {choice.name}, which this grammar does not cover.")
    return None


def _one_goal(searched: Searched, check: ProbeCheck) -> Finding | None:
    matters = check.shows or check.is_unspoken or not check.probe.fills
    if not (matters or any(test(searched, check) for _, test in _of_the_grammar(searched))):
        return None
    goal = searched.name(check.goal)
    for made in check.probe.rounds:
        if made.goal and abs(2 * made.stops - 1) < LEAST_LEAD:
            return doubt(f"It is a tie whether {searched.name(made.goal)} stops the search of {check.name}.")
    if tie := next(
        filter(None, (_tie(searched, each) for each in check.probe.rounds or [check.probe])), None
    ):
        return doubt(f"The search of {check.name} is a tie: {tie}.")
    if (mix := searched.trace.mix(check.probe)) and abs(2 * mix.share - 1) < LEAST_LEAD:
        closest, resolved = searched.tree.nodes[mix.closest].offers, mix.resolved or {}
        if all(closest.get(name) == resolved.get(name) for name in check.shows):
            return None
        return doubt(
            f"For {check.name}, the resolved features of {goal} tie with those of the closest conjunct."
        )
    return None


def _tie(searched: Searched, search: ProbeResult) -> str:
    final, goal = search.attention[-1], search.goal
    if not (
        close := [node for node in (final > final[goal] - LEAST_LEAD).nonzero()[0].tolist() if node != goal]
    ):
        return ""
    rival = max(close, key=final.item)
    return f"{searched.name(goal)} has {percent(final[goal])}, and {searched.name(rival)} {percent(final[rival])}"


def _has_a_subject(searched: Searched, check: ProbeCheck) -> Finding | None:
    """In brackets, a lower clause's subject may be a gap that nobody has written."""
    syntax = searched.syntax
    if syntax.names_every_role or check.goal or not check.shows:
        return None
    clause = syntax.clause_of(check.word)
    if clause.link is Link.MAIN or clause.filling(Role.SUBJECT, Role.EXPLETIVE):
        return None
    return doubt(f"The clause of {check.name} has no subject. Write a trace, or pro with its features.")


def _required_marker(searched: Searched, check: ProbeCheck) -> Finding | None:
    profile, rule = searched.encoding.profile, searched.encoding.rule_of(check.probe.lane)
    if profile and check.layer in profile.required:
        return marker_and_argument(searched, check)
    if rule and rule.obligatory and check.probe.fills and (found := argument_without_marker(searched, check)):
        return found
    return marker_without_argument(searched, check) if rule and rule.crashes else None


def _nominal_goal(searched: Searched, check: ProbeCheck) -> Finding | None:
    if not (check.shows and check.goal) or searched.tree.nodes[check.goal].nominal:
        return None
    ending = f"ends on {searched.name(check.goal)}, which is no noun phrase"
    if not check.clashing:
        return doubt(f"The search of {check.name} {ending}.")
    shows, gets = (_in_words(check.clashing, values) for values in (check.shows, check.gets))
    return violation(f"{check.name} is {shows}, but its search {ending}, and it comes out {gets}.")


def _may_lapse(searched: Searched, check: ProbeCheck) -> Finding | None:
    """A Turkish verb is often singular with a plural subject. Without a profile, nothing says when it may be."""
    model = searched.trace.model
    if not (check.clashing and model.training and model.training.lapses) or searched.encoding.profile:
        return None
    for name in check.clashing:
        if model.training.lapses.get(name, 0) < _OFTEN or check.shows[name] != model.default.get(name):
            return None
    lacking, goal = " or ".join(check.clashing), searched.name(check.goal)
    return doubt(f"{check.name} does not have the {lacking} of {goal}, but in training that was common.")


def _agrees(searched: Searched, check: ProbeCheck) -> Finding | None:
    if not check.clashing:
        return None
    shows, gets = (_in_words(check.clashing, values) for values in (check.shows, check.gets))
    opening, goal = f"{check.name} is {shows}, but", searched.name(check.goal)
    if check.probe.host:
        return violation(f"{opening} comes out {gets}. {parasitism(searched.trace, check.probe)}")
    if check.rounds and (rule := searched.encoding.rule_of(check.probe.lane)) and rule.shows == "all":
        return violation(f"{check.name} must show each goal that it meets, and no other. {check.rounds}")
    if searched.trace.mix(check.probe):
        return violation(f"{opening} gets {gets} from the conjoined phrase of {goal}.")
    return violation(f"{opening} gets {gets} from {goal}. {check.intervention or check.rounds}".strip())


def _checkable(searched: Searched, check: ProbeCheck) -> Finding | None:
    if not check.unknown:
        return None
    shown, goal = " and ".join(check.unknown), searched.name(check.goal)
    return doubt(f"{check.name} shows {shown}, which cannot be checked: {goal} has none.")


def _every_marker_searched(searched: Searched, check: ProbeCheck) -> Finding | None:
    features, layers = check.word.features, searched.layers
    if not (has_finite_form(features) or check.word.misc_value("Gloss")):
        return None  # a treebank gives a verbal noun its own Number and possessor, as it does any noun
    own = searched.trace.searches(check.word.id)
    if any((rule := searched.encoding.rule_of(each.lane)) and rule.shows == "all" for each in own):
        return None
    searched_for = {
        name
        for each in own
        for name in names_in_layer(features, AGREEMENT_FEATURES, each.layer, layers).values()
    }
    missed = [name for name in features if unlayered(name) in AGREEMENT_FEATURES and name not in searched_for]
    if not missed:
        return None
    word, model = searched.name(check.word.id), searched.trace.model.name
    return doubt(f"{word} shows {', '.join(missed)}, for which {model} has no probe.")


def _in_words(features: tuple[str, ...], values: Mapping[str, str]) -> str:
    names = {name: value_name(name, values[name]) for name in features}
    return " ".join(f"{value} person" if name == "Person" else value for name, value in names.items())


_FIRST: list[tuple[str, Test]] = [
    ("Covered by the grammar", _covered),
    ("One goal", _one_goal),
    ("A written subject", _has_a_subject),
]
OF_THE_GOAL: dict[str, Test] = {
    "A nominal goal": _nominal_goal,
    "Agreement may lapse": _may_lapse,
    "A known exception": known_exceptions,
    "Agreement": _agrees,
    "The goal has the feature": _checkable,
    "A probe for each marker": _every_marker_searched,
}


def _of_the_grammar(searched: Searched) -> list[tuple[str, Test]]:
    return [("Required markers", _required_marker), *searched.encoding.theory.constraints]


def judged_checks(searched: Searched) -> list[ProbeCheck]:
    """Each with its finding, if it has one."""
    constraints = [*_FIRST, *_of_the_grammar(searched), *OF_THE_GOAL.items()]

    def judged(check: ProbeCheck) -> ProbeCheck:
        for name, test in constraints:
            if finding := test(searched, check):
                return replace(check, finding=finding._replace(constraint=name))
        return check

    return [judged(excused(searched, check)) for check in searched.checks]
