"""The choices of each kind of question. Exactly one is right, and they have one shape whichever it is."""

import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import lcm, prod
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.problems.grid import Column, Score
from agreeviz.rr.marking import UNKNOWN
from agreeviz.rr.rules import PHASES
from agreeviz.rr.tables import Table
from agreeviz.rr.transitive import ORDERS, Reading
from agreeviz.search.verdicts.derivation import ProbeCheck
from agreeviz.search.verdicts.verdict import Outcome, Verdict
from agreeviz.syntax.profile import normal_form
from agreeviz.trees.labels import NOMINAL, PHI_FEATURES, VALUES, relation_name, unlayered, value_name

_DEFAULT, _TIE = "the default", "a tie"
_OUTCOMES = {Outcome.DERIVED: "yes", Outcome.RULED_OUT: "no", Outcome.UNDECIDED: "undecided"}
_MOST_COMBINATIONS = 9
_FEATURE_ORDER = {"Person": 0, "Gender": 1, "NounClass": 2, "Number": 3}
# What a question offers even if the sentence has no such value.
_USUAL = {
    "Person": ("1", "2", "3"), "Gender": ("Masc", "Fem"), "Number": ("Sing", "Plur"),
    "Case": ("Nom", "Acc"), "Definite": ("Def", "Ind"),
}  # fmt: skip
_SYNONYMS = {"grammatical": "yes", "ungrammatical": "no"} | {
    value.lower(): name.lower() for feature in PHI_FEATURES for value, name in VALUES[feature].items()
}


class Quiz(NamedTuple):
    choices: list[str]
    answer: str
    also: tuple[str, ...] = ()  # other ways in which a teacher may write the answer

    def accepts(self, written: str) -> bool:
        if written in self.choices:
            return written == self.answer
        return any(_words(written) == _words(each) for each in (self.answer, *self.also))


def _words(answer: str) -> set[str]:
    words = re.findall(r"[^\s,.;:]+", normal_form(answer))
    return {_SYNONYMS.get(word, word) for word in words} - {"the", "and", "person"} or set(words)


class _Blank(NamedTuple):
    """One part of an answer: the goal of one search, or one feature of it."""

    search: str  # its name, if the word makes several
    options: list[str]
    answer: str


def _written(blanks: Sequence[_Blank], values: Sequence[str]) -> str:
    by_search: dict[str, list[str]] = {}
    for blank, value in zip(blanks, values, strict=True):
        by_search.setdefault(blank.search, []).append(value)
    return "; ".join(f"{name}: {' '.join(own)}" if name else " ".join(own) for name, own in by_search.items())


def _filling(blanks: Sequence[_Blank], *also: str) -> Quiz:
    """Every combination or, if those are too many, a cycle of them in which no option is commoner than another."""
    sizes = [len(blank.options) for blank in blanks]
    if len(blanks) == 1 or prod(sizes) <= _MOST_COMBINATIONS:
        rows = list(product(*map(range, sizes)))
    else:
        right = [blank.options.index(blank.answer) for blank in blanks]
        turns = range(min(lcm(*sizes), _MOST_COMBINATIONS))
        rows = sorted(
            tuple((at + turn) % size for at, size in zip(right, sizes, strict=True)) for turn in turns
        )
    choices = [
        _written(blanks, [blank.options[at] for blank, at in zip(blanks, row, strict=True)]) for row in rows
    ]
    answers = [blank.answer for blank in blanks]
    return Quiz(choices, _written(blanks, answers), (" ".join(answers), *also))


def on_grammaticality(verdict: Verdict) -> Quiz:
    return Quiz(list(_OUTCOMES.values()), _OUTCOMES[verdict.outcome])


def _searches_of(verdict: Verdict, word: int) -> list[ProbeCheck]:
    """Those that the word has a marker for or, if its ending is left off, all that could give it one."""
    own = [check for check in verdict.checks if check.probe.id == word]
    spoken = [check for check in own if check.probe.fills and not check.is_unspoken]
    return [check for check in spoken if check.shows] or spoken or own


def on_goals(verdict: Verdict, word: int) -> Quiz:
    checks = _searches_of(verdict, word)
    goals = [check.goal for check in checks]
    names = _possible_goals(verdict, word, goals)
    # Among many combinations, the right one would be the only one in which every search succeeds.
    if all(goals) and len(checks) > 1 and len(names) ** len(checks) > _MOST_COMBINATIONS and len(names) > 2:
        del names[0]
    labels = [check.probe.lane.label or "agreement" for check in checks] if checks[1:] else [""]
    blanks = [
        _Blank(label, [*names.values()], names[goal]) for label, goal in zip(labels, goals, strict=True)
    ]
    forms = (verdict.trace.sentence.name_of(goal) if goal else _DEFAULT for goal in goals)
    return _filling(blanks, *forms)


def _possible_goals(verdict: Verdict, word: int, goals: Sequence[int]) -> dict[int, str]:
    """The nominals. If a search ends on another kind of word, that is not the only such word on offer."""
    sentence, encoded = verdict.trace.sentence, verdict.trace.encoded
    words = [each for each in sentence if not each.is_phrase and each.upos != "PUNCT"]
    found = {each.id for each in words if each.upos in NOMINAL or encoded.nodes[each.id].offers} - {word}
    wholes = {goal.whole: goal.conjuncts for goal in encoded.effects.conjoined_goals}
    apart = {conjunct for conjuncts in wholes.values() for conjunct in conjuncts} - set(goals)
    found = (found - apart) | wholes.keys()
    if any(goal and sentence[goal].is_phrase for goal in goals):
        found |= {each.id for each in sentence if each.is_phrase and encoded.nodes[each.id].nominal}
    if not found or set(goals) - found - {0}:
        found |= {*goals, *(each.id for each in words)} - {0}

    def form(node: int) -> str:
        if sentence[node].is_silent and not sentence.bracketed:
            return f"a silent {relation_name(sentence[node].deprel)}"
        return " + ".join(map(sentence.name_of, wholes.get(node, [node])))

    forms = {node: form(node) for node in sorted(found)}
    taken = [*forms.values(), _DEFAULT]
    names = {node: f"{form} ({node})" if taken.count(form) > 1 else form for node, form in forms.items()}
    return names | {0: _DEFAULT}


def on_features(verdict: Verdict, word: int) -> Quiz:
    checks = _searches_of(verdict, word)
    given = [(check, values) for check in checks if (values := _given(check))]
    if not given:
        raise InputError("That probe takes no features to ask about. Ask for its goal.")
    has_markers = len({check.layer for check, _ in given}) > 1
    by_marker: dict[str, dict[str, str]] = {}
    for check, values in given:
        by_marker.setdefault((check.probe.lane.label or "agreement") if has_markers else "", {}).update(
            values
        )
    blanks = [
        _Blank(marker, _possible_values(verdict, name, values[name]), _in_words(name, values[name]))
        for marker, values in by_marker.items()
        for name in sorted(values, key=lambda name: _FEATURE_ORDER.get(name, len(_FEATURE_ORDER)))
    ]
    in_the_model = (" ".join(value_name(*pair) for pair in check.probe.predicted.items()) for check in checks)
    return _filling(blanks, *filter(None, in_the_model))


def _given(check: ProbeCheck) -> dict[str, str]:
    """In the features that the word shows, whether or not the model has them. A pronoun may leave one open."""
    predicted = {unlayered(name): value for name, value in check.probe.predicted.items()}
    return {name: check.gets[name] for name in check.shows if check.gets.get(name)} or predicted


def _possible_values(verdict: Verdict, feature: str, answer: str) -> list[str]:
    sentence, parts = verdict.trace.sentence, answer.split(",")
    written = (
        value for word in sentence for name, value in word.features.items() if unlayered(name) == feature
    )
    default = verdict.trace.model.default.get(feature, "")
    found = {one for value in (*written, default, answer) for one in value.split(",") if one}
    usual = _USUAL.get(feature, ())
    values = [*usual, *sorted(found - set(usual))]
    if len(values) <= len(parts):
        return [_in_words(feature, answer), "another value"]
    return [_in_words(feature, ",".join(each)) for each in combinations(values, len(parts))]


def _in_words(feature: str, value: str) -> str:
    if feature == "Definite":
        return {"Def": "Definite", "Ind": "Indefinite"}.get(value, value)
    said = value_name(feature, ",".join(sorted(value.split(",")))).replace(" or ", "/")
    return f"{said} person" if feature == "Person" else said


def on_theories(grid: Mapping[str, Column], names: Mapping[str, str]) -> Quiz:
    """`names` has each column's model's own name. The order is shuffled, as a set's first theory is often its best."""
    scores = {label: Score.of(cells).right for label, cells in grid.items()}
    best = [label for label in scores if scores[label] == max(scores.values())]
    choices = sorted(scores, key=lambda label: zlib.crc32(label.encode()))
    also = (" ".join(best), " ".join(names[label] for label in best))
    return Quiz([*choices, _TIE], _TIE if best[1:] else best[0], also)


def on_phases(differing: Sequence[str]) -> Quiz:
    several, none = "more than one", "nothing"
    phases = [phase for phase in differing if phase in PHASES[:3]]
    answer = several if phases[1:] else next(iter(phases), none)
    return Quiz([*PHASES[:3], several, none], answer, (" ".join(phases) or none,))


def on_readings(readings: Sequence[Reading]) -> Quiz:
    first, second = readings[:2]
    answer = _TIE if abs(first.share - second.share) < 1e-9 else first.order
    return Quiz([*sorted({reading.order for reading in readings}), _TIE], answer)


def on_word_order(table: Table) -> Quiz:
    return Quiz([*ORDERS], table.rows["outcome"].iloc[0])


def on_object_marking(table: Table) -> Quiz:
    rows = table.rows
    mostly = set(rows.loc[(rows["outcome"] == "marked") & (rows["p"] > 0.5), "given"])
    answer = "both" if len(mostly) > 1 else next(iter(mostly), "neither")
    is_known = UNKNOWN not in set(rows["given"])
    return Quiz(["definite", "indefinite", "both", "neither", UNKNOWN], answer if is_known else UNKNOWN)
