"""The probes that the learner tries, and what each costs. The commonest type is meant to be the cheapest.

The costs were set by hand while looking at the handouts in tests/cases, so scores on those are not held out.
A judgement that a grammar gets wrong costs 4, so nothing dearer than that is adopted for one example's sake.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

WRONG, UNDECIDED = 4.0, 2.0
FURTHER_PROBE, PERFECT_PROBE, UNSPOKEN_PROBE, ODD_DEFAULT = 2.5, 1.5, 5.0, 0.25
# For a finite verb that would agree with a clitic, where no good example needs more than the subject.
CLITIC_AS_GOAL = 6.0
_DEAREST = 10.0  # no dearer search for several goals is tried
_MOST_SEARCHES = 8_000  # the cheapest, where many Cases and lower clauses would give more
UNMARKED = ("Nom", "Abs")
DEPENDENT = ("Erg", "Acc")

_MEETS = {
    ("subject",): 0.0, ("subject", "object"): 0.4, ("object",): 2.0, ("object", "subject"): 1.5,
}  # fmt: skip
_WITH_RECIPIENTS = {
    ("indirect object",): 3.0, ("indirect object", "object"): 2.5, ("object", "indirect object"): 3.0,
    ("indirect object", "subject"): 3.0, ("subject", "indirect object"): 2.5,
    ("subject", "object", "indirect object"): 2.0, ("subject", "indirect object", "object"): 2.0,
    ("object", "indirect object", "subject"): 3.5, ("indirect object", "object", "subject"): 3.5,
}  # fmt: skip
_ONLY = {None: 0.0, "pronoun": 2.5, "preceding": 2.5, "participant": 3.0, "third person": 3.2, "plural": 3.5}
_STOPS = {"participant": 1.5, "addressee": 2.0, "speaker": 2.0, "plural": 2.0, "nothing": 2.2}
_NARROWS = {None: 0.0, "participant": 0.7, "plural": 1.5}
_SHOWS = {"last": 0.0, "first": 0.7, "default": 1.2}
# Where no argument outranks the others, a hierarchy nearly always falls back on the subject.
_FALLS_BACK_ON_AN_OBJECT = 2.5
# A verb that picks among its arguments does so by person or number, and seldom by these.
_PICKS_BY = {"pronoun": 1.5, "preceding": 1.5}
_OMNIVOROUS = 2.8
# A verb that cannot see a marked subject nearly always goes on to an unmarked object (Bobaljik 2008).
_GIVES_UP_AT_THE_SUBJECT = 0.5
# Each way into a lower clause, as what it adds to a probe.
LONG_DISTANCE: dict[str, tuple[float, dict[str, Any]]] = {
    "infinitive": (1.5, {"meets": ["infinitive"]}),
    "optional infinitive": (2.0, {"meets": ["infinitive"], "optional_long_distance": True}),
    "blocked infinitive": (
        3.0,
        {"meets": ["infinitive"], "optional_long_distance": True, "blocked_by": ["Dat"]},
    ),
    "topic": (2.5, {"meets": ["clause"], "only": ["topic"]}),
    "blocked topic": (3.0, {"meets": ["clause"], "only": ["topic"], "blocked_by_complementizer": True}),
}
# Ways to take conjuncts, for a subject before its verb and then for any other goal.
CONJUNCTS: dict[tuple[tuple[str, ...], tuple[str, ...]], float] = {
    (("resolved",), ()): 0.0,
    (("closest",), ()): 1.2,
    (("highest",), ()): 1.0,
    (("resolved",), ("closest",)): 1.3,
    (("resolved",), ("resolved", "closest")): 1.8,
    (("resolved", "closest"), ()): 2.0,
    (("resolved", "highest"), ()): 2.2,
    (("resolved", "highest", "closest"), ("highest",)): 2.6,
    (("resolved", "highest", "closest"), ()): 2.8,
    (("default",), ()): 3.0,
}
DEMANDS = {
    (): 0.0,
    ("obligatory",): 1.5,
    ("crashes",): 1.8,
    ("licenses",): 2.0,
    ("obligatory", "crashes"): 2.2,
    ("optional",): 3.5,
}


class Search(NamedTuple):
    """The part of a probe that decides its goal."""

    meets: tuple[str, ...]
    cases: tuple[str, ...] | None = None
    only: str | None = None
    stops_at: str = "anything"
    narrows_to: str | None = None
    shows: str = "last"
    long_distance: str | None = None
    blocked_by_dative: bool = False  # from a first or second person
    omnivorous: bool = False  # two probes for one slot: for a participant, or else for a plural

    def as_rules(self, copies: list[str]) -> list[dict[str, Any]]:
        if self.omnivorous:
            person, number = (
                self._replace(omnivorous=False, only=only).as_rules(copies)[0]
                for only in ("participant", "plural")
            )
            but_person = [name for name in copies if name != "Person"]
            return [
                person | {"name": "person"},
                number | {"name": "number", "copies": but_person, "yields": True},
            ]
        further = dict(LONG_DISTANCE[self.long_distance][1]) if self.long_distance else {}
        rule = {
            "copies": copies,
            "meets": [*self.meets, *further.pop("meets", ())],
            "cases": self.cases,
            "only": [*filter(None, [self.only]), *further.pop("only", ())],
            "stops_at": self.stops_at,
            "narrows_to": self.narrows_to,
            "shows": self.shows,
            "participants_blocked_by": ["Dat"] if self.blocked_by_dative else [],
        }
        return [rule | further]


# What a marker's own name says that it stands for costs nothing.
USUAL_FOR_LAYER = {
    "subj": Search(("subject",)),
    "obj": Search(("object",)),
    "io": Search(("indirect object",)),
    "abs": Search(("subject", "object"), UNMARKED),
    "erg": Search(("subject",), ("Erg",)),
    "dat": Search(("indirect object", "subject"), ("Dat",)),
}
# Where no noun is Ergative, as in Mayan, only the verb's markers tell the arguments apart.
USUAL_WITHOUT_CASE = USUAL_FOR_LAYER | {"abs": Search(("object", "subject")), "erg": Search(("subject",))}
UNUSUAL_FOR_ITS_SLOT = 0.5
OF_NOUNS = {Search(("noun", "subject")): 0.0, Search(("noun",), only="pronoun"): 1.5}
NO_AGREEMENT = Search(("noun",))  # the predicate of a clause modifies no noun, so it shows the default
OF_PERFECTS = {
    NO_AGREEMENT: 0.0,
    Search(("object",), only="preceding"): 0.8,
    Search(("object",), only="pronoun"): 1.0,
    Search(("object",)): 1.2,
}
OF_CLITICS = {
    Search(("object", "indirect object"), None, "clitic", stops_at, narrows_to): UNSPOKEN_PROBE + cost
    for stops_at, narrows_to, cost in [
        ("participant", None, 0.0), ("nothing", "participant", 0.1), ("speaker", None, 0.3),
        ("speaker", "participant", 0.4), ("addressee", None, 1.0), ("addressee", "participant", 1.0),
    ]
}  # fmt: skip
SHOWING_ALL = {
    Search(meets, None, "participant", stops_at, None, "all"): 3.0 + _MEETS[meets] + _STOPS[stops_at]
    for meets in (("subject", "object"), ("object", "subject"))
    for stops_at in ("addressee", "speaker", "nothing")
}


class Setting(NamedTuple):
    """What the examples have, which decides the searches that are worth trying."""

    marked: tuple[str, ...]  # Cases
    quirky: bool  # whether some subject has a lexical Case
    has_recipients: bool
    lower: tuple[str, ...]  # the kinds of lower clause


def _case_sets(setting: Setting) -> dict[tuple[str, ...] | None, float]:
    """Those that follow the hierarchy (unmarked, dependent, lexical) are cheaper. Few verbs see a quirky subject."""
    marked = setting.marked
    for_all, for_some = (0.9, 0.0) if setting.quirky else (0.0, 1.0)
    costs: dict[tuple[str, ...] | None, float] = {None: for_all}
    for size in range(len(marked) + 1):
        for more in combinations(marked, size):
            if size < len(marked):
                costs[(*UNMARKED, *more)] = for_some + sum(0.4 if case in DEPENDENT else 1.2 for case in more)
            if more:
                costs[more] = 3.0 + 0.3 * size
    return costs


@lru_cache(maxsize=16)
def searches(setting: Setting) -> dict[Search, float]:
    """For a verb or a complementizer, the cheapest first."""
    marked, lower = setting.marked, setting.lower
    orders = _MEETS | _WITH_RECIPIENTS if setting.has_recipients else _MEETS
    found = dict(_plain_searches(_case_sets(setting), orders))
    ways = [way for way, (_, added) in LONG_DISTANCE.items() if added["meets"][0] in lower]
    for search, cost in list(found.items()):
        if search.stops_at != "anything":
            continue
        blockable = "Dat" in marked and not search.only
        for way, blocked in product([None, *ways], (False, True) if blockable else (False,)):
            more = (LONG_DISTANCE[way][0] if way else 0) + (1.5 if blocked else 0)
            found[search._replace(long_distance=way, blocked_by_dative=blocked)] = cost + more
        if len(search.meets) > 1 and not search.only:
            found[search._replace(omnivorous=True)] = cost + _OMNIVOROUS
    return dict(sorted(found.items(), key=lambda entry: entry[1])[:_MOST_SEARCHES])


def _plain_searches(case_sets: dict[Any, float], orders: dict[Any, float]) -> Iterator[tuple[Search, float]]:
    cycles = [
        ((stop, narrow, shows), _STOPS[stop] + _NARROWS[narrow] + _SHOWS[shows])
        for stop, narrow, shows in product(_STOPS, _NARROWS, _SHOWS)
        if narrow != stop and (stop, shows) not in (("nothing", "first"), ("nothing", "default"))
    ]
    for (meets, for_order), (cases, for_cases), (only, for_filter) in product(
        orders.items(), case_sets.items(), _ONLY.items()
    ):
        cost = for_order + for_cases + for_filter + (_PICKS_BY.get(only or "", 0) if meets[1:] else 0)
        if meets == ("subject",) and "Nom" in (cases or ()) and not only:
            cost += _GIVES_UP_AT_THE_SUBJECT
        yield Search(meets, cases, only), cost
        for cycle, for_cycle in cycles if len(meets) > 1 else ():
            search = Search(meets, cases, only, *cycle)
            fallback = {"last": meets[-1], "first": meets[0]}.get(search.shows, "subject")
            total = cost + for_cycle + (0 if fallback == "subject" else _FALLS_BACK_ON_AN_OBJECT)
            if total <= _DEAREST:
                yield search, total
