"""What a profile lets a probe show in spite of its goal, or where the tree does not say what the goal has."""

from collections.abc import Iterator
from dataclasses import replace

from agreeviz.search.constraints import Finding, doubt
from agreeviz.search.verdicts.derivation import ProbeCheck, Searched
from agreeviz.search.wording.profile_words import value_in_words, where_exempt
from agreeviz.syntax.features import Match, compare, with_implied_person
from agreeviz.syntax.patterns import matches
from agreeviz.syntax.profile import Exemption, Pattern
from agreeviz.trees.sentence import parse_pairs

_ANY_GOAL = Pattern()


def _that_apply(searched: Searched, check: ProbeCheck) -> Iterator[Exemption]:
    profile, syntax = searched.encoding.profile, searched.syntax
    for each in profile.exemption if profile else ():
        if each.feature not in check.shows or each.layer != (check.layer or ""):
            continue
        if check.goal:
            fits_goal = matches(each.goal, with_implied_person(searched.sentence[check.goal]), syntax)
            follows = check.goal > check.word.id and not searched.sentence[check.goal].is_silent
        else:
            fits_goal, follows = each.goal == _ANY_GOAL, False
        if fits_goal and (follows or not each.goal_follows) and matches(each.verb, check.word, syntax):
            yield each


def _assumed(searched: Searched, check: ProbeCheck, feature: str) -> str | None:
    profile = searched.encoding.profile
    for each in profile.assumed if profile and check.goal else ():
        value = parse_pairs(each.feats).get(feature)
        if value and matches(each.word, searched.sentence[check.goal], searched.syntax):
            return value
    return None


def excused(searched: Searched, check: ProbeCheck) -> ProbeCheck:
    """Without the clashes and unknowns that the profile accounts for. Its `choice` says which those were."""
    if not (check.clashing or check.unknown):
        return check
    shows, said = check.shows, [check.choice]
    kept = {each.feature for each in _that_apply(searched, check) if each.value == shows[each.feature]}
    kept &= {*check.clashing, *check.unknown}
    assumed = [
        name
        for name in check.unknown
        if name not in kept and compare(name, shows[name], _assumed(searched, check, name)) is Match.FITS
    ]
    if not (kept or assumed):
        return check
    if kept:
        values = " ".join(value_in_words(name, shows[name]) for name in shows if name in kept)
        said.append(f"{check.name} being {values} whatever its goal, as it may")
    if assumed:
        values = " ".join(value_in_words(name, shows[name]) for name in assumed)
        said.append(f"{searched.name(check.goal)} as {values}")
    return replace(
        check,
        gets={**check.gets, **{name: shows[name] for name in (*kept, *assumed)}},
        clashing=tuple(name for name in check.clashing if name not in kept),
        unknown=tuple(name for name in check.unknown if name not in (*kept, *assumed)),
        choice=" and ".join(filter(None, said)),
    )


def known_exceptions(searched: Searched, check: ProbeCheck) -> Finding | None:
    """In doubt: a clash where clashes are common, and agreement where verbs hardly ever agree."""
    applying = list(_that_apply(searched, check))
    unsettled = {each.feature: each for each in applying if not each.value}
    if check.clashing and all(name in unsettled for name in check.clashing):
        first, goal = unsettled[check.clashing[0]], searched.name(check.goal)
        return doubt(
            f"{check.name} does not have the {first.feature} of {goal}, but that is common {where_exempt(first)}."
        )
    for each in applying if not check.clashing else ():
        if each.always and compare(each.feature, check.shows[each.feature], each.value) is Match.CLASHES:
            usual = value_in_words(each.feature, each.value or "")
            return doubt(f"{check.name} agrees, but a verb is nearly always {usual} {where_exempt(each)}.")
    return None
