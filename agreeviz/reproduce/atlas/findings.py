"""What a trained search does in its own treebank: its goals in plain words, and what WALS can be asked about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from agreeviz.search.encode.graph import encode
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.profiles.found import Found, found_goals
from agreeviz.search.model.model import Model
from agreeviz.search.wording.profile_words import value_in_words
from agreeviz.syntax.profile import Profile
from agreeviz.syntax.structure import UNMARKED_CASES, Role
from agreeviz.trees.labels import Layer, layer_name, relation_name, value_name
from agreeviz.trees.sentence import Sentence

_WORTH_SAYING, _OF_A_GOAL, _OFTEN = 0.04, 0.1, 0.3
_LEAST_SEEN = 10
# Bobaljik's (2008) hierarchy: unmarked Case, then dependent Case, then any other.
_RANKS = {**dict.fromkeys(UNMARKED_CASES, 0), "Erg": 1, "Acc": 1}
_OBLIQUE = 2


def finite_probes(sentences: Sequence[Sentence], model: Model) -> list[Found]:
    """Those whose clause has its argument."""
    walk = reach(encode(sentences, model.encoding), model.steps)
    return [found for found in found_goals(walk, model.weights) if found.syntax.is_finite(found.verb)]


def _with_case(case: str | None, noun: str) -> str:
    return f"{value_name('Case', case)} {noun}" if case else noun


class _Goal(NamedTuple):
    wording: str  # with {} for the Case
    case: str | None = None


def _goal(found: Found) -> _Goal:
    syntax = found.syntax
    if found.goal:
        return _Goal(f"its {{}}{relation_name(found.goal.relation)}", syntax.case(found.goal))
    subjects = syntax.clause_of(found.verb).filling(Role.SUBJECT)
    if found.layer or not (subject := next(filter(syntax.is_noun, subjects), None)):
        return _Goal("nothing")
    kind = "pronoun" if subject.upos == "PRON" else "noun"
    return _Goal(f"nothing, where its {{}}subject is a {kind}", syntax.case(subject))


def _in_words(wording: str, cases: Counter[str | None]) -> str:
    """Cases go unnamed where most such words have none."""
    common = [case for case, count in cases.most_common() if case and count >= _OF_A_GOAL * cases.total()]
    if not common or cases[None] > cases.total() / 2:
        return wording.format("")
    return wording.format(" or ".join(value_in_words("Case", case) for case in common) + " ")


def goals_in_words(probes: Sequence[Found]) -> list[str]:
    sentences = []
    for layer, total in Counter(found.layer for found in probes).most_common():
        goals = defaultdict[str, Counter[str | None]](Counter)
        for goal in (_goal(found) for found in probes if found.layer == layer):
            goals[goal.wording][goal.case] += 1
        common = [
            f"{_in_words(wording, cases)} ({cases.total() / total:.0%})"
            for wording, cases in sorted(goals.items(), key=lambda item: -item[1].total())
            if cases.total() >= _WORTH_SAYING * total
        ]
        marker = f"a verb's {layer_name(layer)} marker" if layer else "a verb"
        sentences.append(
            f"In the {total:,} cases where its argument is spoken, {marker} agrees with {', or with '.join(common)}."
        )
    return sentences


def drops_subjects(profile: Profile) -> bool:
    return any(
        entry.relation == "nsubj" and not entry.rare and entry.verb.feats != "Mood=Imp"
        for entry in profile.silent
    )


def person_marking(probes: Sequence[Found]) -> str | None:
    """In the words of WALS 102A, from the clauses that have both a subject and an object."""
    roles = defaultdict[Layer, Counter[Role | None]](Counter)
    for found in probes:
        clause = found.syntax.clause_of(found.verb)
        if (
            "Person" in found.shows
            and found.goal
            and clause.filling(Role.SUBJECT)
            and clause.filling(Role.OBJECT)
        ):
            roles[found.layer][found.syntax.role(found.goal)] += 1
    agent, patient = (
        any(counts[role] >= max(_LEAST_SEEN, _OFTEN * counts.total()) for counts in roles.values())
        for role in (Role.SUBJECT, Role.OBJECT)
    )
    if agent and patient:
        return "Both the A and P arguments"
    if agent or patient:
        return f"Only the {'A' if agent else 'P'} argument"
    return None


def hierarchy_break(probes: Sequence[Found]) -> str:
    """A subject in one Case is mostly agreed with, while one in a less marked Case mostly is not."""
    agreed = {(id(found.syntax), found.goal.id) for found in probes if found.goal}
    subjects = {
        (id(found.syntax), word.id): found.syntax.case(word)
        for found in probes
        for word in filter(found.syntax.is_noun, found.syntax.clause_of(found.verb).filling(Role.SUBJECT))
    }
    counts = defaultdict[str | None, Counter[bool]](Counter)
    for place, case in subjects.items():
        counts[case][place in agreed] += 1
    if "Nom" in counts or "Abs" in counts:  # then a subject without Case is one that was not annotated
        counts.pop(None, None)
    is_goal = {case: own[True] > own[False] for case, own in counts.items() if own.total() >= _LEAST_SEEN}
    for marked in (case for case in is_goal if is_goal[case]):
        for less in (case for case in is_goal if not is_goal[case]):
            if _RANKS.get(less, _OBLIQUE) < _RANKS.get(marked, _OBLIQUE):
                passed_over = _with_case(less, "subjects") if less else "subjects with no Case"
                return f"It agrees with {_with_case(marked, 'subjects')}, but not with {passed_over}."
    return ""
