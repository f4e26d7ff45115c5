"""What a probe would do at every site at once, so that thousands of probes can be tried in a moment.

A set of sites is one integer, with a bit for each. This only ranks the candidates: the engine judges the best.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from agreeviz.grammars.hypotheses import DEPENDENT, LONG_DISTANCE, UNMARKED, Search, Setting
from agreeviz.grammars.sites import Noun, Site
from agreeviz.search.grammar import ARGUMENTS, CLAUSES

Sites = int
_MOST_CASES = 4


class Found(NamedTuple):
    goals: tuple[tuple[str, Sites], ...]  # by place, where the goal is there. Elsewhere it is the default.
    met: tuple[tuple[str, Sites], ...]
    may_decline: Sites = 0  # where the default will do as well


class Table:
    """An example's first site has the example's own bit, its second that bit a row further on, and so on."""

    def __init__(self, examples: Sequence[Sequence[Site]]) -> None:
        self.width, self.rows = len(examples), max(map(len, examples), default=0)
        self.sites = {
            1 << row * self.width + number: site
            for number, own in enumerate(examples)
            for row, site in enumerate(own)
        }
        self.all = sum(self.sites)
        self._has: defaultdict[tuple[str, str | None], Sites] = defaultdict(int)
        self._visible: dict[tuple[object, ...], Sites] = {}
        cases = Counter[str]()
        for bit, site in self.sites.items():
            for place, noun in site.nouns.items():
                for trait in ("anything", noun.case, *noun.traits):
                    self._has[place, trait] |= bit
                if noun.case and noun.case not in UNMARKED and place != "noun":
                    cases[noun.case] += 1
        marked = tuple(sorted(case for case, _ in cases.most_common(_MOST_CASES)))
        places = {place for place, _ in self._has}
        self.setting = Setting(
            marked,
            quirky=any(self.having("subject", case) for case in marked if case not in DEPENDENT),
            has_recipients="indirect object" in places,
            lower=tuple(kind for kind in CLAUSES if any(place.startswith(kind) for place in places)),
        )

    def where(self, holds: Callable[[Site], object]) -> Sites:
        return sum(bit for bit, site in self.sites.items() if holds(site))

    def having(self, place: str, trait: str | None = "anything") -> Sites:
        return self._has.get((place, trait), 0)

    def nouns(self, place: str, among: Sites) -> list[tuple[int, Site, Noun]]:
        return [
            (bit, site, site.nouns[place])
            for bit, site in self.sites.items()
            if bit & among and place in site.nouns
        ]

    def examples(self, sites: Sites) -> int:
        """Those that have one of these sites, a bit for each."""
        found = 0
        while sites:
            found, sites = found | sites, sites >> self.width
        return found & (1 << self.width) - 1

    def in_examples(self, examples: int) -> Sites:
        return sum(examples << row * self.width for row in range(self.rows)) & self.all

    def _seen(self, place: str, search: Search) -> Sites:
        key = place, search.cases, search.only, search.blocked_by_dative, search.long_distance
        if key not in self._visible:
            seen = self.having(place, search.only or "anything")
            if search.cases is not None:
                seen &= sum(self.having(place, case) for case in (None, *search.cases))
            if search.blocked_by_dative:
                seen &= ~(self.having(place, "under a Dative") & self.having(place, "participant"))
            if search.long_distance in ("blocked infinitive", "blocked topic"):
                seen &= ~(
                    self.having(place, "behind a Dative") | self.having(place, "behind a complementizer")
                )
            self._visible[key] = seen
        return self._visible[key]

    def run(self, search: Search) -> Found:
        if search.omnivorous:
            return self._omnivorous(search)
        places = list(search.meets)
        if search.long_distance:
            (kind,) = LONG_DISTANCE[search.long_distance][1]["meets"]
            places += [f"{kind} {place}" for place in search.meets if place in ARGUMENTS]
        going, narrowed, any_met, met, goals = self.all, 0, 0, dict[str, Sites](), dict[str, Sites]()
        for place in places:
            narrow = self.having(place, search.narrows_to) if search.narrows_to else 0
            met[place] = seen = self._seen(place, search) & going & ~(narrowed & ~narrow)
            stopped = seen & self.having(place, search.stops_at)
            taken = {"last": seen, "first": stopped | seen & ~any_met}.get(search.shows, stopped)
            goals = {other: sites & ~taken for other, sites in goals.items()} | {place: taken}
            going, narrowed, any_met = going & ~stopped, narrowed | seen & narrow, any_met | seen
        is_optional = search.long_distance not in (None, "infinitive")
        may_decline = sum(goals[place] for place in places[len(search.meets) :]) if is_optional else 0
        return Found(_listed(goals), _listed(met), may_decline)

    def unreached_clitics(self, search: Search) -> Sites:
        reached = dict(self.run(search).met)
        return union(self.having(place, "clitic") & ~reached.get(place, 0) for place in ARGUMENTS)

    def _omnivorous(self, search: Search) -> Found:
        person, number = (
            self.run(search._replace(omnivorous=False, only=only)) for only in ("participant", "plural")
        )
        goals, filled = defaultdict(int, person.goals), sum(sites for _, sites in person.goals)
        for place, sites in number.goals:
            goals[place] |= sites & ~filled
        return Found(_listed(goals), _listed(goals))


def union(sets: Iterable[Sites]) -> Sites:
    return reduce(or_, sets, 0)


def _listed(by_place: Mapping[str, Sites]) -> tuple[tuple[str, Sites], ...]:
    return tuple(sorted((place, sites) for place, sites in by_place.items() if sites))
