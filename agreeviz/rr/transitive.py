"""The transitive clause as an RR grammar small enough to move: a configuration, and a realization for each argument.

So that one language's realization can go with another's configuration, a marker is only the object's or the subject's.

>>> grammar = ClauseGrammar.of(hebrew, hebrew).moved("OVS", 0.5)
>>> readings(grammar, arguments_of(sentence, profile, hebrew))
"""

import random
from collections import ChainMap, Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import permutations
from math import isclose, prod
from typing import NamedTuple

import numpy as np

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.rr.census import Census, take_census
from agreeviz.rr.clauses import transitive_clause
from agreeviz.rr.marking import UNKNOWN, UNMARKED, Marks, Paradigms
from agreeviz.rr.phrases import Constituency, Phrase
from agreeviz.rr.typology import position
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence

ORDERS = ("SVO", "SOV", "VSO", "VOS", "OVS", "OSV")
BARE, OF_OBJECTS, OF_SUBJECTS = MARKERS = ("no marker", "the object's marker", "the subject's marker")
ORDER, SUBJECT, OBJECTS = "order", "subject", {True: "definite object", False: "indefinite object"}
# What can be moved: a distribution, and one of its outcomes.
PARAMETERS = {
    **{order: (ORDER, order) for order in ORDERS},
    **{name: (name, OF_OBJECTS) for name in OBJECTS.values()},
    "marked subject": (SUBJECT, OF_SUBJECTS),
    "subject like an object": (SUBJECT, OF_OBJECTS),
}
_IN_ANY_LANGUAGE = {UNMARKED: BARE, UNKNOWN: UNKNOWN}
_BY_NAME = {"Acc": OF_OBJECTS, "Erg": OF_SUBJECTS}
_UNSEEN = 0.1  # added to every count, so that any reading can be ranked
_NOUNS, _VERBS = ("dog", "child", "teacher", "cat", "girl", "horse"), ("saw", "chased", "found", "heard")
Distribution = Mapping[str, float]


class ClauseGrammar(NamedTuple):
    distributions: Mapping[str, Distribution]
    definite: Mapping[str, float]  # how often the subject (S) and the object (O) are

    @classmethod
    def of(cls, configuration: Census, realization: Census) -> "ClauseGrammar":
        marking = _counted(realization)
        return cls(
            {**marking.distributions, ORDER: _counted(configuration).distributions[ORDER]}, marking.definite
        )

    def p(self, parameter: str) -> float:
        name, outcome = PARAMETERS[parameter]
        return self.distributions[name][outcome]

    def moved(self, parameter: str, p: float) -> "ClauseGrammar":
        """The other outcomes keep their proportions, and share what is left."""
        if parameter not in PARAMETERS:
            raise InputError(f"There is no parameter {quoted(parameter)}.{suggestion(parameter, PARAMETERS)}")
        if not 0 <= p <= 1:
            raise InputError(f"{parameter} is {p:g}, but a probability must be from 0 to 1.")
        name, outcome = PARAMETERS[parameter]
        others = {other: share for other, share in self.distributions[name].items() if other != outcome}
        others = _normalised(others if any(others.values()) else dict.fromkeys(others, 1))
        moved = {other: (1 - p) * others.get(other, 0) for other in self.distributions[name]} | {outcome: p}
        return self._replace(distributions={**self.distributions, name: moved})

    def restored(self, parameter: str, start: "ClauseGrammar") -> "ClauseGrammar":
        """Back to its value in `start`. Outcomes that are back there already stay, and the others make room."""
        name, outcome = PARAMETERS[parameter]
        now, counted = self.distributions[name], start.distributions[name]
        moved = [other for other in now if other != outcome and not isclose(now[other], counted[other])]
        room = sum(counted[other] for other in moved)
        shares = now if any(now[other] for other in moved) else counted
        rest = {
            other: room * p for other, p in _normalised({other: shares[other] for other in moved}).items()
        }
        return self._replace(distributions={**self.distributions, name: {**counted, **rest}})

    def edited(self, parameters: Mapping[str, float]) -> "ClauseGrammar":
        """In their order, as a later move rescales an earlier one."""
        grammar = self
        for parameter, p in parameters.items():
            grammar = grammar.moved(parameter, p)
        return grammar

    def markers(self, role: str, definite: bool) -> Distribution:
        return self.distributions[SUBJECT if role == "S" else OBJECTS[definite]]

    def form(self, role: str, definite: bool, marker: str) -> float:
        """P(a noun phrase's definiteness and marker | its role)."""
        kind = self.definite[role] if definite else 1 - self.definite[role]
        return kind if marker == UNKNOWN else kind * self.markers(role, definite)[marker]

    def position(self) -> tuple[float, float]:
        """On the typology chart: freedom of order, and what marking tells about the role, in bits."""
        by_role = np.array(
            [
                [self.form(role, True, each) + self.form(role, False, each) for each in MARKERS]
                for role in "SO"
            ]
        )
        telling = _entropy(by_role.mean(0)) - (_entropy(by_role[0]) + _entropy(by_role[1])) / 2
        return _entropy(np.array(list(self.distributions[ORDER].values()))), max(telling, 0)

    def sample(self, count: int) -> list[tuple[str, str]]:
        """Each clause's order and its words. The dice are fixed, so a small move changes few of them."""
        dice, clauses = random.Random(0), []

        def draw(distribution: Distribution) -> str:
            return dice.choices(list(distribution), list(distribution.values()))[0]

        for _ in range(count):
            words, order = {"V": dice.choice(_VERBS)}, draw(self.distributions[ORDER])
            for role, noun in zip("SO", dice.sample(_NOUNS, 2), strict=True):
                definite = dice.random() < self.definite[role]
                ending = {OF_OBJECTS: "-ACC", OF_SUBJECTS: "-SBJ"}.get(draw(self.markers(role, definite)), "")
                words[role] = f"{'the' if definite else 'a'} {noun}{ending}"
            clauses.append((order, " ".join(words[letter] for letter in order)))
        return clauses


def _entropy(p: "np.ndarray") -> float:
    return float(-(p[p > 0] * np.log2(p[p > 0])).sum())


def _normalised(counts: Mapping[str, float]) -> dict[str, float]:
    return {outcome: count / sum(counts.values()) for outcome, count in counts.items()}


@lru_cache(maxsize=32)
def _whose(census: Census) -> dict[str, str]:
    """A mark is the object's marker if it is commoner on objects."""
    lead = Counter[str]()
    for clause, count in census.clauses.items():
        if clause.word_order:
            lead.update({clause.object_mark: count})
            lead.subtract({clause.subject_mark: count})
    return {mark: OF_OBJECTS if lead[mark] > 0 else OF_SUBJECTS for mark in lead} | _IN_ANY_LANGUAGE


@lru_cache(maxsize=32)
def _counted(census: Census) -> ClauseGrammar:
    counts = {name: dict.fromkeys(MARKERS, _UNSEEN) for name in (SUBJECT, *OBJECTS.values())}
    counts[ORDER] = dict.fromkeys(ORDERS, _UNSEEN)
    kinds, whose = {role: {"definite": _UNSEEN, "indefinite": _UNSEEN} for role in "SO"}, _whose(census)
    for clause, count in census.clauses.items():
        if clause.word_order:
            counts[ORDER][clause.word_order] += count
        if clause.word_order and UNKNOWN not in (clause.subject_mark, clause.object_mark):
            counts[SUBJECT][whose[clause.subject_mark]] += count
            for definite, name in OBJECTS.items():
                if clause.object_definiteness in (UNKNOWN, "definite" if definite else "indefinite"):
                    counts[name][whose[clause.object_mark]] += count
            if clause.object_definiteness != UNKNOWN:
                kinds["S"][clause.subject_definiteness] += count
                kinds["O"][clause.object_definiteness] += count
    return ClauseGrammar(
        {name: _normalised(each) for name, each in counts.items()},
        {role: _normalised(each)["definite"] for role, each in kinds.items()},
    )


class Argument(NamedTuple):
    word: int
    text: str
    definite: bool
    marker: str


class Arguments(NamedTuple):
    verb: Argument
    nominals: tuple[Argument, Argument]  # in the sentence's order, which does not say whose role is whose


class Reading(NamedTuple):
    subject: Argument
    object: Argument
    order: str
    configuration: float
    realization: float
    share: float  # of both readings


def arguments_of(sentence: Sentence, profile: Profile | None, *of_its_language: Census) -> Arguments:
    """Whose marker an adposition or a Case is can only be told from the sentence's own language, whichever
    grammar then reads it. The censuses of that language are asked in turn, and at last the sentence itself."""
    root, cases = Constituency(profile)(sentence)
    if not (clause := transitive_clause(root, sentence)):
        raise InputError("This sentence has no verb with a nominal subject and an object. Choose another.")
    whose = ChainMap(
        *(_whose(census) for census in of_its_language if position(census)),
        _BY_NAME,
        *map(_whose, [*of_its_language, take_census([sentence], profile)]),
    )
    paradigms = next((census.paradigms for census in of_its_language if census.paradigms), None)
    marks = Marks(sentence, cases, paradigms or Paradigms([sentence]), profile)

    def argument(phrase: Phrase) -> Argument:
        words = [sentence[leaf.word] for leaf in phrase.leaves()]
        text = " ".join(word.misc_value("Translit") or word.form for word in words)
        return Argument(phrase.word, text, phrase.is_definite, whose.get(marks.of(phrase), OF_OBJECTS))

    verb, *nominals = map(argument, clause)
    return Arguments(verb, (min(nominals), max(nominals)))


def readings(grammar: ClauseGrammar, arguments: Arguments) -> list[Reading]:
    """The likelier first."""
    found = []
    for subject, obj in permutations(arguments.nominals):
        places = {"S": subject.word, "V": arguments.verb.word, "O": obj.word}
        order = "".join(sorted(places, key=places.__getitem__))
        forms = prod(
            grammar.form(role, each.definite, each.marker) for role, each in (("S", subject), ("O", obj))
        )
        found.append((subject, obj, order, grammar.distributions[ORDER][order], forms))
    total = sum(order * forms for *_, order, forms in found)
    shared = [Reading(*each, each[3] * each[4] / total if total else 0) for each in found]
    return sorted(shared, key=lambda reading: -reading.share)
