"""One marker on one kind of word, and the probes that could fill it, each with the examples that it rules out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, product
from typing import NamedTuple

from agreeviz.grammars import hypotheses
from agreeviz.grammars.hypotheses import (
    CONJUNCTS,
    DEMANDS,
    USUAL_FOR_LAYER,
    USUAL_WITHOUT_CASE,
    WRONG,
    Search,
)
from agreeviz.grammars.sites import ADPOSITION, COMPLEMENTIZER, FINITE, MODIFIER, PERFECT, VERBS, Noun, Site
from agreeviz.grammars.table import Found, Sites, Table, union
from agreeviz.search.grammar import ARGUMENTS
from agreeviz.syntax import features
from agreeviz.syntax.features import Features, Match
from agreeviz.trees.labels import AGREEMENT_FEATURES, Layer

Ways = tuple[
    tuple[str, ...], tuple[str, ...]
]  # to take conjuncts: for a subject before its verb, and otherwise
_RESOLVED: Ways = (("resolved",), ())
_ANY_WAY: Ways = (("resolved", "highest", "closest", "default"), ())
_SEARCHES_KEPT = 120  # for each slot, of those that do best on the good examples


class Slot(NamedTuple):
    bearers: tuple[str, ...]
    layer: Layer
    copies: tuple[str, ...]  # none for a probe that only has to reach clitics


class Candidate(NamedTuple):
    cost: float
    violated: int  # the examples, a bit for each
    doubted: int
    search: Search | None = None  # None leaves the slot without a probe
    ways: Ways = _RESOLVED
    demands: tuple[str, ...] = ()


class Evidence:
    """The examples' sites, and what every search finds at them."""

    def __init__(
        self, table: Table, good: int, layers: tuple[Layer, ...], resolution: tuple[Features, bool]
    ) -> None:
        self.table, self.good, self.layers = table, table.in_examples(good), layers
        self.mixed, self.dual = resolution
        self._shown: dict[Slot, dict[Sites, Features]] = {}
        self.usual = USUAL_FOR_LAYER if "Erg" in table.setting.marked else USUAL_WITHOUT_CASE
        self.has_conjuncts = any(
            noun.conjuncts[1:] for site in table.sites.values() for noun in site.nouns.values()
        )

    @cached_property
    def searches(self) -> dict[Found, list[tuple[Search, float]]]:
        """Those that do the same here stand together, the cheapest first."""
        alike = defaultdict(list)
        for search, cost in hypotheses.searches(self.table.setting).items():
            alike[self.table.run(search)].append((search, cost))
        return alike

    @cached_property
    def of_one_probe(self) -> dict[Found, list[tuple[Search, float]]]:
        """Without the omnivorous searches, which need a marker for both person and number."""
        return {
            found: kept
            for found, alike in self.searches.items()
            if (kept := [(search, cost) for search, cost in alike if not search.omnivorous])
        }

    @cached_property
    def without_own_marker(self) -> dict[str, Sites]:
        """By place, the agreeing words that have no marker named after that argument."""

        def lacks(layer: str, site: Site) -> bool:
            agrees = site.bearer not in VERBS or features.in_any_layer(site.word.features, AGREEMENT_FEATURES)
            return bool(agrees) and not features.shown_by(site.word, layer, (None, "subj"))

        layers = {"subject": "subj", "object": "obj", "indirect object": "io", "noun": "obj"}
        return {place: self.table.where(partial(lacks, layer)) for place, layer in layers.items()}

    def shown(self, slot: Slot) -> dict[Sites, Features]:
        """By site, the features in that slot's marker, where there are any."""
        if slot not in self._shown:
            self._shown[slot] = {
                bit: shown
                for bit, site in self.table.sites.items()
                if site.bearer in slot.bearers
                and (shown := features.in_layer(site.word.features, slot.copies, slot.layer, self.layers))
            }
        return self._shown[slot]


class Filling:
    """The candidates for one slot, given the defaults."""

    def __init__(self, evidence: Evidence, slot: Slot, default: Features) -> None:
        self.evidence, self.table, self.slot, self.default = evidence, evidence.table, slot, default
        self._shown = evidence.shown(slot)
        self.own = self.table.where(lambda site: site.bearer in slot.bearers)
        self.marked = sum(self._shown)
        self._not_default = sum(
            bit for bit, shown in self._shown.items() if not features.all_fit(shown, default)
        )
        self._fits: dict[tuple[str, Ways], tuple[Sites, Sites]] = {}

    def _against(self, place: str, ways: Ways) -> tuple[Sites, Sites]:
        """Where the noun in that place clashes with the marker, and where that cannot be told."""
        if (place, ways) not in self._fits:
            clashes = unknown = 0
            for bit, site, noun in self.table.nouns(place, self.marked):
                open_ways = ways[0] if "subject first" in noun.traits else ways[1] or ways[0]
                found = {self._compare(site, self._shown[bit], noun, way) for way in open_ways}
                if Match.FITS not in found and Match.UNKNOWN in found:
                    unknown |= bit
                elif Match.FITS not in found:
                    clashes |= bit
            self._fits[place, ways] = clashes, unknown
        return self._fits[place, ways]

    def _compare(self, site: Site, shown: Features, noun: Noun, way: str) -> Match:
        offered = noun.conjuncts[noun.closest if way == "closest" else 0]
        if noun.conjuncts[1:] and way == "resolved":
            offered = features.resolved(noun.conjuncts, self.default, self.evidence.mixed, self.evidence.dual)
        elif noun.conjuncts[1:] and way == "default":
            offered = self.default
        shown = features.as_read_with(site.word, shown, offered)
        if features.features_that(Match.CLASHES, shown, offered):
            return Match.CLASHES
        is_open = ["Gender", "Number"] if "addressee" in noun.traits else ["Gender"]
        lacking = set(features.features_that(Match.UNKNOWN, shown, offered))
        if "pronoun" in noun.traits:
            lacking -= set(is_open)
        return Match.UNKNOWN if lacking and not noun.is_silent else Match.FITS

    def _clashes(self, found: Found, ways: Ways) -> tuple[Sites, Sites]:
        violated, doubted, with_goal = 0, 0, 0
        for place, sites in found.goals:
            clashes, unknown = self._against(place, ways)
            violated, doubted, with_goal = (
                violated | clashes & sites,
                doubted | unknown & sites,
                with_goal | sites,
            )
        declined = found.may_decline & ~self._not_default
        # A marker that names its argument may stand for one that nobody wrote.
        lacking = self._not_default & ~with_goal & ~self._may_be_dropped
        return (violated | lacking) & ~declined, doubted & ~declined

    @cached_property
    def _may_be_dropped(self) -> Sites:
        if self.slot.layer in (None, "subj"):
            return 0
        usual = self.table.run(self.evidence.usual[self.slot.layer or ""])
        return ~sum(sites for _, sites in usual.goals)

    def _unmet(self, found: Found, demand: str) -> Sites:
        """Where this demand is violated."""
        if demand == "optional":
            return 0
        if demand == "crashes":
            return self.marked & ~sum(sites for _, sites in found.goals) & ~self._may_be_dropped
        if demand == "obligatory":
            lacking = (sites & self.evidence.without_own_marker.get(place, 0) for place, sites in found.goals)
            return union(lacking) & self.own & ~self.marked
        reached, table = dict(found.met), self.table
        bare = {
            place: table.having(place, "participant") & table.having(place, "unmarked") for place in ARGUMENTS
        }
        return self.marked & union(sites & ~reached.get(place, 0) for place, sites in bare.items())

    @cached_property
    def _searches(self) -> Mapping[Found, list[tuple[Search, float]]]:
        """By what they find here, with their costs."""
        if self.slot.bearers[0] in (MODIFIER, ADPOSITION):
            return self._by_finding(hypotheses.OF_NOUNS)
        may_be_omnivorous = FINITE in self.slot.bearers and {"Person", "Number"} <= set(self.slot.copies)
        searches = self.evidence.searches if may_be_omnivorous else self.evidence.of_one_probe
        if not (usual := self._usual_searches()):
            return searches
        unusual = {
            found: [(search, cost + hypotheses.UNUSUAL_FOR_ITS_SLOT)]
            for found, ((search, cost), *_) in searches.items()
        }
        return unusual | self._by_finding(usual)

    def _by_finding(self, costs: Mapping[Search, float]) -> dict[Found, list[tuple[Search, float]]]:
        dearest_first = sorted(costs.items(), key=lambda entry: -entry[1])
        return {self.table.run(search): [(search, cost)] for search, cost in dearest_first}

    def _usual_searches(self) -> Mapping[Search, float]:
        """Those that the slot itself suggests, unless that is just the subject."""
        if self.slot.bearers == (PERFECT,):
            return hypotheses.OF_PERFECTS
        layer = "obj" if self.slot.copies == ("Definite",) else self.slot.layer
        if layer is None or layer == "subj":
            return {}
        usual = self.evidence.usual[layer]
        return {
            usual: 0.0,
            usual._replace(blocked_by_dative=True): 1.5,
            usual._replace(only="third person"): 2.0,
        }

    def _promising(self) -> list[tuple[Found, list[tuple[Search, float]]]]:
        def loss(entry: tuple[Found, list[tuple[Search, float]]]) -> float:
            found, ((_, cost), *_) = entry
            violated, _ = self._clashes(found, _ANY_WAY if self.evidence.has_conjuncts else _RESOLVED)
            wrong = violated & self.evidence.good
            return cost + min(
                WRONG * wrong.bit_count(),
                DEMANDS[("optional",)] + WRONG * (wrong & self._not_default).bit_count(),
            )

        distinct = {}
        for found, alike in sorted(self._searches.items(), key=lambda entry: -entry[1][0][1]):
            distinct[
                tuple((place, sites & self.own) for place, sites in (*found.goals, *found.met)),
                found.may_decline,
            ] = found, alike
        return sorted(distinct.values(), key=loss)[:_SEARCHES_KEPT]

    @cached_property
    def _clitics_needlessly(self) -> dict[str, Sites]:
        """By place. Agreeing with these would “explain” a ban on clitics."""
        by_subject, _ = self._clashes(self.table.run(Search(("subject",))), _ANY_WAY)
        if self.slot.layer not in (None, "subj") or by_subject & self.evidence.good:
            return {}
        finite = self.marked & self.table.where(lambda site: site.bearer == FINITE)
        return {place: finite & self.table.having(place, "clitic") for place in ARGUMENTS}

    def _variants(
        self, found: Found, all_ways: Iterable[Ways], all_demands: Sequence[tuple[str, ...]]
    ) -> Iterator[Candidate]:
        """For each way with conjuncts that makes a difference, and each set of demands. They lack the search's cost."""
        distinct: dict[tuple[Sites, Sites], Ways] = {}
        for ways in all_ways:
            distinct.setdefault(self._clashes(found, ways), ways)
        unmet = {demand: self._unmet(found, demand) for demand in set(chain(*all_demands))}
        takes_clitics = any(sites & self._clitics_needlessly.get(place, 0) for place, sites in found.goals)
        for_clitics = hypotheses.CLITIC_AS_GOAL if takes_clitics else 0
        for ((clashes, doubted), ways), demands in product(distinct.items(), all_demands):
            violated = clashes & self._not_default if "optional" in demands else clashes
            for demand in demands:
                violated |= unmet[demand]
            yield Candidate(
                CONJUNCTS[ways] + DEMANDS[demands] + for_clitics, violated, doubted, None, ways, demands
            )

    def _with_a_marker(self) -> Iterator[Candidate]:
        all_ways = (
            sorted(CONJUNCTS, key=CONJUNCTS.__getitem__) if self.evidence.has_conjuncts else [_RESOLVED]
        )
        is_verbal = self.slot.bearers[0] in VERBS and self.slot.layer is None
        all_demands = [each for each in DEMANDS if is_verbal or "licenses" not in each]
        for found, ((search, cost), *_) in self._promising():
            for each in self._variants(found, all_ways, all_demands):
                yield Candidate(
                    each.cost + cost, each.violated, each.doubted, search, each.ways, each.demands
                )

    def _for_clitics(self) -> Iterator[Candidate]:
        yield Candidate(0, 0, 0)
        for search, cost in hypotheses.OF_CLITICS.items():
            yield Candidate(cost, self.table.unreached_clitics(search) & self.own, 0, search)

    def _showing_all(self) -> Iterator[Candidate]:
        def shows(person: str) -> Sites:
            return self.table.where(
                lambda site: person in features.in_any_layer(site.word.features, ["Person"]).get("Person", "")
            )

        persons = {"speaker": shows("1"), "addressee": shows("2")}
        for search, cost in hypotheses.SHOWING_ALL.items():
            met = self.table.run(search).met
            wrong = (
                shown ^ union(sites & self.table.having(place, trait) for place, sites in met)
                for trait, shown in persons.items()
            )
            yield Candidate(cost, union(wrong) & self.own, 0, search, demands=("obligatory",))

    def _by_site(self) -> Iterator[Candidate]:
        if not self.slot.copies:
            yield from self._for_clitics()
            return
        yield from self._with_a_marker()
        if self.slot.bearers == (COMPLEMENTIZER,):
            yield from self._showing_all()
        # Without a probe, what is plainly wrong is only doubted.
        if self.slot.bearers[0] in (MODIFIER, ADPOSITION):
            violated, _ = self._clashes(self.table.run(Search(("noun", "subject"))), _RESOLVED)
            has_person = self.table.where(
                lambda site: site.bearer == ADPOSITION and "Person" in site.word.features
            )
            yield Candidate(0.3, 0, violated | has_person & self.own)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The cheapest for each way of judging the examples."""
        cheapest: dict[tuple[int, int], Candidate] = {}
        for each in sorted(self._by_site(), key=lambda each: each.cost):
            cheapest.setdefault((each.violated, each.doubted), each)
        by_example: dict[tuple[int, int], Candidate] = {}
        for each in cheapest.values():
            violated, doubted = self.table.examples(each.violated), self.table.examples(each.doubted)
            by_example.setdefault((violated, doubted), each._replace(violated=violated, doubted=doubted))
        return list(by_example.values())

    def as_good_as(self, chosen: Candidate, ruled_out: int) -> list[Candidate]:
        """With each other search that judges the examples as it does. Other probes have `ruled_out` some anyway."""

        def judging(violated: Sites) -> int:
            return self.table.examples(violated) | ruled_out

        if not self.slot.copies:
            others = list(self._for_clitics())
        elif chosen.search in hypotheses.SHOWING_ALL:
            others = list(self._showing_all())
        else:
            others = [
                candidate._replace(search=search, cost=candidate.cost + cost)
                for found, alike in self._searches.items()
                for candidate in self._variants(found, [chosen.ways], [chosen.demands])
                if judging(candidate.violated) == chosen.violated | ruled_out
                for search, cost in alike
            ]
        kept = (each for each in others if judging(each.violated) == chosen.violated | ruled_out)
        return sorted(kept, key=lambda each: each.cost)
