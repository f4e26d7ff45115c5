"""One analysis after its searches: each probe beside the one word that it found, in every feature that it shows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from agreeviz.search.constraints import Check, Finding
from agreeviz.search.encode.lanes import conjunct_rule
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Mix, Trace
from agreeviz.search.theories.switch import ConjoinedGoal
from agreeviz.search.wording import explain
from agreeviz.syntax import features
from agreeviz.syntax.features import Features, Match, features_that
from agreeviz.trees.labels import unlayered
from agreeviz.trees.sentence import Word

_WAYS = {
    "resolved": "resolved features", "highest": "the first conjunct", "closest": "the closest conjunct",
    "default": "the default",
}  # fmt: skip


class _Offer(NamedTuple):
    source: Word | None  # the word whose features these are
    features: Features
    choice: str = ""
    instead: Mix | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class ProbeCheck(Check):
    probe: ProbeResult
    instead: Mix | None = (
        None  # how it took a conjoined goal, if the grammar leaves a choice and the first did not do
    )
    finding: Finding | None = None  # of the first constraint that has anything to say

    @property
    def right(self) -> bool | None:
        if self.finding:
            return False if self.finding.violated else None
        return True if self.shows else None


class Searched:
    """A `Derivation`. `probes` stands in for the trace's own, to ask what would hold if a search ended elsewhere."""

    def __init__(self, trace: Trace, probes: Sequence[ProbeResult] | None = None) -> None:
        self.trace, self.sentence, self.syntax = trace, trace.sentence, trace.encoded.syntax
        self.encoding = trace.model.encoding
        self.layers = self.encoding.layers
        self.tree = trace.encoded.in_every_feature
        self.checks: list[ProbeCheck] = []
        settled = defaultdict[int, dict[str, str]](dict)
        for probe in probes or trace.probes:
            self.checks.append(check := self._check(probe, settled[probe.goal]))
            if not (check.clashing or check.unknown):  # what a pronoun leaves open, the first probe settles
                settled[probe.goal] |= {name: check.shows[name] for name in check.left_open}

    def name(self, node: int) -> str:
        return explain.node_name(self.sentence, node)

    def role(self, node: int) -> str:
        return explain.role(self.trace, node)

    def _check(self, probe: ProbeResult, settled: Mapping[str, str]) -> ProbeCheck:
        """Where the grammar leaves a choice of what the goal offers, the first that agrees is taken."""
        shows = self._shown(probe)
        checks = (self._against(probe, shows, offer, settled) for offer in self._offers(probe, shows))
        first = next(checks)
        return first if not first.clashing else next((each for each in checks if not each.clashing), first)

    def _against(self, probe: ProbeResult, shows: Features, offer: _Offer, settled: Features) -> ProbeCheck:
        word, source, rule = self.sentence[probe.id], offer.source, self.encoding.rule_of(probe.lane)
        gets = {name: value for name, value in {**offer.features, **settled}.items() if value}
        if source and (features.is_honorific(source) or features.is_honorific(word)):
            gets = features.with_respect(gets, shows)
        if source and gets.get("Person") == "3" and self._person_is_unknown(source, shows):
            del gets["Person"]
        shows = features.as_read_with(word, shows, gets)
        lacking = features_that(Match.UNKNOWN, shows, gets)
        left_open = tuple(name for name in lacking if name in _open_in(source, gets))
        clashing = features_that(Match.CLASHES, shows, gets)
        if rule and rule.shows == "all" and rule.goes_on and shows:
            gets, clashing = self._of_all_goals(probe, shows)
            lacking = left_open = ()
        return ProbeCheck(
            probe=probe,
            word=word,
            name=explain.probe_name(self.sentence, probe),
            layer=probe.layer,
            goal=probe.goal,
            shows=shows,
            gets=gets,
            clashing=clashing,
            unknown=tuple(name for name in lacking if name not in left_open),
            left_open=left_open,
            met=tuple(probe.met),
            rounds=explain.rounds(self.trace, probe),
            is_unspoken=not probe.agrees_in,
            choice=offer.choice,
            instead=offer.instead,
            intervention=explain.intervention(self.trace, probe),
        )

    def _of_all_goals(self, probe: ProbeResult, shows: Features) -> tuple[dict[str, str], tuple[str, ...]]:
        """A marker that shows all its goals has each one's value, and no other."""
        offers = [self.tree.nodes[goal].offers for goal in probe.met or [0]]
        names = [name for name in shows if name in probe.agrees_in]
        gets = {name: {each[name] for each in offers if each.get(name)} for name in names}
        clashing = tuple(name for name in names if gets[name] != set(shows[name].split(",")))
        return {name: ",".join(sorted(values)) for name, values in gets.items()}, clashing

    def _shown(self, probe: ProbeResult) -> dict[str, str]:
        """Whether or not the model was trained on them."""
        word, rule = self.sentence[probe.id], self.encoding.rule_of(probe.lane)
        if not probe.fills or features.is_impersonal(
            features.in_layer(word.features, ["Person"], probe.layer, self.layers)
        ):
            return {}
        if rule and rule.shows == "all" and rule.goes_on:
            return features.in_any_layer(word.features, probe.agrees_in)
        gold = {unlayered(name): value for name, value in probe.gold.items()}
        shows = features.shown_by(word, probe.layer, self.layers) | gold
        if not probe.lane.feature:
            return shows
        # Of a split probe's searches, the first also answers for what none of them looks for.
        first, *others = (each.lane for each in self.trace.searches(probe.id) if each.layer == probe.layer)
        if probe.lane != first:
            return {name: value for name, value in shows.items() if name == probe.lane.feature}
        return {name: value for name, value in shows.items() if all(name != each.feature for each in others)}

    def _offers(self, probe: ProbeResult, shows: Features) -> Iterator[_Offer]:
        nodes, rule = self.tree.nodes, self.encoding.rule_of(probe.lane)
        if probe.goal and not nodes[probe.goal].nominal:
            yield _Offer(None, {unlayered(name): value for name, value in probe.predicted.items()})
        elif (mix := self.trace.mix(probe)) and (conjoined := self._conjoined(probe.goal)):
            ways = conjunct_rule(probe.lane, conjoined.weight, self.encoding).ways
            first = "resolved" if mix.share >= 0.5 else mix.way
            for way in (first, *ways[1:]):
                offer = self._from_conjuncts(conjoined, way, probe, shows)
                if way != first:
                    taken = conjoined.taken(way, probe.id)
                    offer = offer._replace(
                        instead=mix._replace(share=float(way == "resolved"), closest=taken, way=way)
                    )
                yield (
                    offer._replace(choice=f"{self.name(probe.id)} taking {_WAYS[way]}") if ways[1:] else offer
                )
        else:
            yield self._from_node(probe.goal)
        if rule and rule.optional:
            yield self._from_node(0)._replace(choice=f"{self.name(probe.id)} taking the default, as it may")

    def _conjoined(self, node: int) -> ConjoinedGoal | None:
        return self.trace.encoded.conjoined_in_every_feature.get(node)

    def _from_node(self, node: int) -> _Offer:
        return _Offer(self.sentence[node] if node else None, self.tree.nodes[node].offers)

    def _from_conjuncts(self, goal: ConjoinedGoal, way: str, probe: ProbeResult, shows: Features) -> _Offer:
        offer = self._from_node(goal.taken(way, probe.id))
        if way != "resolved" or not goal.resolved:
            return offer
        # A dual verb is itself the evidence that the language has one.
        are_two = features.are_two([self.tree.nodes[each].offers for each in goal.conjuncts])
        dual = {"Number": "Dual"} if are_two and shows.get("Number") == "Dual" else {}
        return offer._replace(features={**goal.resolved, **dual})

    def _person_is_unknown(self, goal: Word, shows: Mapping[str, str]) -> bool:
        """Third person goes without saying for a noun, but not for what may be a personal pronoun."""
        if "Person" in goal.features or goal.upos in ("NOUN", "PROPN"):
            return False
        if not self.syntax.names_every_role:
            return shows.get("Person") != "3" and not self._is_headed_by_a_person(goal)
        return features.person_is_unstated(goal)

    def _is_headed_by_a_person(self, phrase: Word) -> bool:
        while (head := self.syntax.head_of(phrase)) != phrase:
            phrase = head
        return "Person" in phrase.features or phrase.upos in ("NOUN", "PROPN")


def _open_in(goal: Word | None, features: Mapping[str, str]) -> tuple[str, ...]:
    """“I” may be a man or a woman, and “you” one or many. A noun has its Gender, whether or not we are told."""
    if not (goal and goal.upos == "PRON"):
        return ()
    return ("Gender", "Number") if features.get("Person") == "2" else ("Gender",)


def ending_on(probe: ProbeResult, node: int) -> ProbeResult:
    """As if all its attention were there."""
    attention = probe.attention[-1:] * 0
    attention[0, node] = 1
    return replace(probe, goal=node, attention=attention, rounds=())
