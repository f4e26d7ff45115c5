"""One analysis after its searches: each probe beside the one word that it found, in every feature that it shows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from agreeviz.search.constraints import Check, Finding
from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Encoding
from agreeviz.search.theories.switch import ConjoinedGoal
from agreeviz.search.visible import VisibleTree
from agreeviz.search.wording import explain
from agreeviz.syntax import features
from agreeviz.syntax.features import Match, features_that
from agreeviz.trees.labels import AGREEMENT_FEATURES, unlayered
from agreeviz.trees.sentence import Sentence, Word

_UNIVERSAL_DEFAULT = dict.fromkeys(AGREEMENT_FEATURES, "") | {"Number": "Sing", "Person": "3"}


@dataclass(frozen=True, eq=False, kw_only=True)
class ProbeCheck(Check):
    probe: ProbeResult
    finding: Finding | None = None  # of the first constraint that has anything to say

    @property
    def right(self) -> bool | None:
        if self.finding:
            return False if self.finding.violated else None
        return True if self.shows else None


@lru_cache(maxsize=1 << 12)
def _in_every_feature(sentence: Sentence, encoding: Encoding) -> tuple[VisibleTree, dict[int, ConjoinedGoal]]:
    """What each node has of all the agreement features, and not only of the model's."""
    default = _UNIVERSAL_DEFAULT | dict(encoding.default)
    tree = TreeViewer(encoding._replace(default=tuple(default.items()), infers=True)).view(sentence)
    return tree, {goal.whole: goal for goal in encoding.theory.effects_on(tree).conjoined_goals}


class Searched:
    """A `Derivation`. `probes` stands in for the trace's own, to ask what would hold if a search ended elsewhere."""

    def __init__(self, trace: Trace, probes: Sequence[ProbeResult] | None = None) -> None:
        self.trace, self.sentence, self.syntax = trace, trace.sentence, trace.encoded.syntax
        self.encoding = trace.model.encoding
        self.layers = self.encoding.layers
        self.tree, self._conjoined = _in_every_feature(self.sentence, self.encoding)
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
        word, shows = self.sentence[probe.id], self._shown(probe)
        source, gets = self._offered(probe, shows)
        gets |= settled
        if source and (features.is_honorific(source) or features.is_honorific(word)):
            gets = features.with_respect(gets, shows)
        if source and gets.get("Person") == "3" and self._person_is_unknown(source, shows):
            del gets["Person"]
        shows = features.as_read_with(word, shows, gets)
        lacking = features_that(Match.UNKNOWN, shows, gets)
        left_open = tuple(name for name in lacking if name in _open_in(source, gets))
        return ProbeCheck(
            probe=probe,
            word=word,
            name=explain.probe_name(self.sentence, probe),
            layer=probe.layer,
            goal=probe.goal,
            shows=shows,
            gets=gets,
            clashing=features_that(Match.CLASHES, shows, gets),
            unknown=tuple(name for name in lacking if name not in left_open),
            left_open=left_open,
            intervention=explain.intervention(self.trace, probe),
        )

    def _shown(self, probe: ProbeResult) -> dict[str, str]:
        """Whether or not the model was trained on them."""
        gold = {unlayered(name): value for name, value in probe.gold.items()}
        shows = features.shown_by(self.sentence[probe.id], probe.layer, self.layers) | gold
        if features.is_impersonal(
            features.in_layer(self.sentence[probe.id].features, ["Person"], probe.layer, self.layers)
        ):
            return {}
        if not (own := probe.lane.feature):
            return shows
        # Of a split probe's searches, the first also answers for what the model has no feature for.
        others = self.encoding.features if own == self.encoding.searches[0].feature else shows.keys()
        return {name: value for name, value in shows.items() if name == own or name not in others}

    def _offered(self, probe: ProbeResult, shows: Mapping[str, str]) -> tuple[Word | None, dict[str, str]]:
        """The word whose features count, and those features."""
        nodes = self.tree.nodes
        if probe.goal and not nodes[probe.goal].nominal:
            return None, {unlayered(name): value for name, value in probe.predicted.items()}
        source, offers = probe.goal, nodes[probe.goal].offers
        if (conjoined := self._conjoined.get(probe.goal)) and (mix := self.trace.mix(probe)):
            source, offers = mix.closest, nodes[mix.closest].offers
            if conjoined.resolved and mix.share >= 0.5:
                offers = conjoined.resolved
                # A dual verb is itself the evidence that the language has one.
                if shows.get("Number") == "Dual" and features.are_two(
                    [nodes[each].offers for each in mix.conjuncts]
                ):
                    offers = {**offers, "Number": "Dual"}
        return self.sentence[source] if source else None, {
            name: value for name, value in offers.items() if value
        }

    def _person_is_unknown(self, goal: Word, shows: Mapping[str, str]) -> bool:
        """Third person goes without saying for a noun, but not for what may be a personal pronoun."""
        if "Person" in goal.features or goal.upos in ("NOUN", "PROPN"):
            return False
        if not self.syntax.names_every_role:
            return shows.get("Person") != "3" and not self._is_headed_by_a_person(goal)
        is_personal = goal.upos == "PRON" and goal.features.get("PronType", "Prs") == "Prs"
        return is_personal and not goal.features.keys().isdisjoint(AGREEMENT_FEATURES)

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
    return replace(probe, goal=node, attention=attention)
