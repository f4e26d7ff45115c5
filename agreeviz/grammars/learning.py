"""The simplest grammars that give the examples' judgements. Markers are searched one at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.grammars.hypotheses import FURTHER_PROBE, ODD_DEFAULT, PERFECT_PROBE, UNDECIDED, WRONG
from agreeviz.grammars.sites import (
    ADPOSITION,
    COMPLEMENTIZER,
    FINITE,
    MODIFIER,
    OTHER_VERB,
    PARTICIPLE,
    PERFECT,
    VERBS,
    sites_of,
)  # fmt: skip
from agreeviz.grammars.slots import Candidate, Evidence, Filling, Slot
from agreeviz.grammars.table import Table
from agreeviz.search.grammar import MARKERS, USUAL_DEFAULTS
from agreeviz.syntax.features import in_layer
from agreeviz.syntax.profile import MOST_LAYERS
from agreeviz.trees.labels import AGREEMENT_FEATURES, Layer, layer_of, unlayered
from agreeviz.trees.sentence import Sentence

_MOST_DEFAULTS, _SHORTLIST, _PLANS_KEPT = 4, 150, 6
_TRIED_IN_FULL = (
    150_000  # candidates × groups left out. With more, one group changes little, and shortlists serve.
)


class Plan(NamedTuple):
    """Which probes a grammar has, before what each does is chosen."""

    cost: float
    default: tuple[tuple[str, str], ...]
    slots: tuple[Slot, ...]


class Choice(NamedTuple):
    loss: float
    plan: Plan
    chosen: tuple[Candidate, ...]  # one for each slot


class Learner:
    """`sentences` are good or starred, and have dependency trees."""

    def __init__(self, sentences: Sequence[Sentence], progress: Callable[[float], None]) -> None:
        self.starred = sum(1 << number for number, each in enumerate(sentences) if each.starred)
        self.every = (1 << len(sentences)) - 1
        self.table = Table([sites_of(sentence) for sentence in sentences])
        self.sites = list(self.table.sites.values())
        self.good_sites = [
            site for bit, site in self.table.sites.items() if not self.table.examples(bit) & self.starred
        ]
        self._layers = self._marker_layers()
        genders, numbers = self._values("Gender"), self._values("Number")
        resolution = {"Gender": "Masc"} if "Masc" in genders else {}, "Dual" in numbers
        self.evidence = Evidence(self.table, self.every & ~self.starred, self._layers, resolution)
        self._fillings: dict[object, Filling] = {}
        plans, self.choices = list(self._plans()), []
        for done, plan in enumerate(plans):
            progress(done / len(plans))
            self.choices.append(
                self._best(plan, [self.filling(plan, slot).candidates for slot in plan.slots], self.every)
            )
        self.choices.sort(key=lambda choice: choice.loss)

    def _marker_layers(self) -> tuple[Layer, ...]:
        """Those on verbs, the commonest first. A lone subject marker is the plain one."""
        names = (name for site in self.sites if site.bearer in VERBS for name in site.word.features)
        counts = Counter(layer_of(name) for name in names if unlayered(name) in AGREEMENT_FEATURES)
        return tuple(layer for layer, _ in counts.most_common() if layer in MARKERS.values())[
            : MOST_LAYERS - 1
        ]

    def _values(self, feature: str) -> list[str]:
        """On the good examples' agreeing words, the commonest first."""
        values = (
            value
            for site in self.good_sites
            for name, value in site.word.features.items()
            if unlayered(name) == feature
        )
        return [value for value, _ in Counter(value for value in values if "," not in value).most_common()]

    def _shown(self, bearers: tuple[str, ...], layer: Layer, names: Sequence[str]) -> tuple[str, ...]:
        layers = self._layers if bearers[0] in VERBS else (None,)
        own = (site.word.features for site in self.sites if site.bearer in bearers)
        shown = {name for features in own for name in in_layer(features, names, layer, layers)}
        return tuple(name for name in names if name in shown)

    def _verbal_layouts(self) -> Iterator[tuple[float, list[Slot]]]:
        """The main marker has one probe, or one more for participles, or one more for a feature."""
        if not self._layers:
            yield 0, []
            return
        main = None if None in self._layers else "subj" if "subj" in self._layers else self._layers[0]
        copies = self._shown(VERBS, main, AGREEMENT_FEATURES)
        others = [
            Slot(VERBS, layer, self._shown(VERBS, layer, AGREEMENT_FEATURES))
            for layer in self._layers
            if layer != main
        ]
        if any(site.bearer == FINITE and "Definite" in site.word.features for site in self.sites):
            others.append(Slot(VERBS, main, ("Definite",)))
        for for_grouping, (*earlier, last) in self._groupings(main, copies):
            whole = [Slot(bearers, main, copies) for bearers in earlier]
            yield for_grouping, [*whole, Slot(last, main, copies), *others]
            own = self._shown(last, main, copies)
            for apart in own[1:] if len(own) == 2 else own if own[1:] else ():
                rest = tuple(name for name in copies if name != apart)
                yield (
                    for_grouping + FURTHER_PROBE,
                    [*whole, Slot(last, main, rest), Slot(last, main, (apart,)), *others],
                )

    def _groupings(
        self, layer: Layer, copies: Sequence[str]
    ) -> Iterator[tuple[float, list[tuple[str, ...]]]]:
        """The kinds of verb that share a probe, with the cost of telling them apart."""
        finite, participle, perfect = (
            self._shown((kind,), layer, copies) for kind in (FINITE, PARTICIPLE, PERFECT)
        )
        yield 0, [VERBS]
        if perfect and (finite or participle):
            yield PERFECT_PROBE, [(FINITE, OTHER_VERB, PARTICIPLE), (PERFECT,)]
        if finite and participle:
            yield FURTHER_PROBE, [(FINITE, OTHER_VERB), (PARTICIPLE, PERFECT)]
        if finite and participle and perfect:
            yield FURTHER_PROBE + PERFECT_PROBE, [(FINITE, OTHER_VERB), (PARTICIPLE,), (PERFECT,)]

    def _other_slots(self) -> Iterator[list[Slot]]:
        slots = [
            Slot((kind,), None, shown)
            for kind in (COMPLEMENTIZER, ADPOSITION)
            if (shown := self._shown((kind,), None, AGREEMENT_FEATURES))
        ]
        has_room = len({None, *self._layers}) < MOST_LAYERS
        if has_room and any(self.table.having(place, "clitic") for place in ("object", "indirect object")):
            slots.append(Slot((FINITE, OTHER_VERB), MARKERS["none"], ()))
        concord = [
            self._shown((MODIFIER,), None, names)
            for names in (("Gender", "Number", "NounClass", "Case"), ("Gender", "Number", "NounClass"))
        ]
        for shown in dict.fromkeys(concord):
            yield [*slots, Slot((MODIFIER,), None, shown)] if shown else slots

    def _defaults(self) -> list[tuple[float, dict[str, str]]]:
        genders = dict.fromkeys(["Masc", *self._values("Gender")]) if self._values("Gender") else ["Masc"]
        classes = self._values("NounClass") or ["I"]
        pairs = list(product(genders, classes))[: _MOST_DEFAULTS * 2 if classes[1:] else _MOST_DEFAULTS]
        # A neuter, where there is one, is the likeliest default.
        usual = "Neut" if "Neut" in genders else "Masc"
        return [
            (0 if gender == usual else ODD_DEFAULT, USUAL_DEFAULTS | {"Gender": gender, "NounClass": kind})
            for gender, kind in pairs
        ]

    def _plans(self) -> Iterator[Plan]:
        for (for_layout, verbal), others in product(self._verbal_layouts(), self._other_slots()):
            if not any(slot.copies for slot in (*verbal, *others)):
                raise InputError(
                    "No word in these examples is glossed for agreement, so there is no grammar to find."
                )
            for for_default, default in self._defaults():
                yield Plan(for_layout + for_default, tuple(default.items()), (*verbal, *others))

    def filling(self, plan: Plan, slot: Slot) -> Filling:
        default = {name: value for name, value in plan.default if name in slot.copies}
        if (key := (slot, *default.values())) not in self._fillings:
            self._fillings[key] = Filling(self.evidence, slot, default)
        return self._fillings[key]

    def right(self, chosen: Sequence[Candidate]) -> int:
        """The examples whose judgements these probes give."""
        violated, doubted = _together(chosen)
        return violated & self.starred | ~violated & ~doubted & ~self.starred & self.every

    def _losses(
        self, others: Sequence[Candidate], candidates: Sequence[Candidate], among: int
    ) -> list[float]:
        (violated, doubted), starred = _together(others), self.starred
        losses = []
        for each in candidates:
            out = violated | each.violated
            undecided = (doubted | each.doubted) & ~out & among
            wrong = (out ^ starred) & among & ~undecided
            losses.append(each.cost + WRONG * wrong.bit_count() + UNDECIDED * undecided.bit_count())
        return losses

    def _best(self, plan: Plan, candidates: Sequence[Sequence[Candidate]], among: int) -> Choice:
        """Each slot first does its best for the good examples. Then they take turns, until none can do better."""
        start = [self._best_beside((), own, among & ~self.starred)[1] for own in candidates]
        # Whichever goes first may explain the stars badly, and leave nothing to the one that would do it well.
        places, choices = range(len(candidates)), []
        for turns in dict.fromkeys([tuple(places), tuple(reversed(places))]):
            chosen, before = list(start), None
            while chosen != before:
                before = list(chosen)
                for place in turns:
                    others = [*chosen[:place], *chosen[place + 1 :]]
                    loss, chosen[place] = self._best_beside(others, candidates[place], among)
            choices.append(Choice(plan.cost + loss + sum(each.cost for each in others), plan, tuple(chosen)))
        return min(choices, key=lambda choice: choice.loss)

    def _best_beside(
        self, others: Sequence[Candidate], own: Sequence[Candidate], among: int
    ) -> tuple[float, Candidate]:
        losses = self._losses(others, own, among)
        return min(losses), own[losses.index(min(losses))]

    def held_out(self, groups: Sequence[int]) -> tuple[int, int]:
        """The examples that are right, and those that get other probes, when each group is left out in turn."""
        shortlists = [
            (choice.plan, [self.filling(choice.plan, slot).candidates for slot in choice.plan.slots])
            for choice in sorted(
                self.choices, key=lambda choice: choice.plan
            )  # so that no tie goes to the best
        ]
        if len(groups) * sum(len(own) for _, lists in shortlists for own in lists) > _TRIED_IN_FULL:
            # Whatever is further behind than this cannot win when one group is left out.
            margin = WRONG * max(group.bit_count() for group in groups)
            near = [choice for choice in self.choices if choice.loss <= self.choices[0].loss + margin]
            shortlists = [(choice.plan, self._shortlists(choice, margin)) for choice in near[:_PLANS_KEPT]]
        right = changed = 0
        for group in groups:
            choices = (self._best(plan, candidates, self.every & ~group) for plan, candidates in shortlists)
            best = min(choices, key=lambda choice: choice.loss)
            right |= self.right(best.chosen) & group
            changed |= group if best.chosen != self.choices[0].chosen else 0
        return right, changed

    def _shortlists(self, choice: Choice, margin: float) -> list[list[Candidate]]:
        shortlists = []
        for place, slot in enumerate(choice.plan.slots):
            own = self.filling(choice.plan, slot).candidates
            losses = self._losses([*choice.chosen[:place], *choice.chosen[place + 1 :]], own, self.every)
            kept = sorted(range(len(own)), key=losses.__getitem__)[:_SHORTLIST]
            shortlists.append([own[at] for at in sorted(kept) if losses[at] <= losses[kept[0]] + margin])
        return shortlists

    def survivors(self, choice: Choice, place: int) -> list[Candidate]:
        """For the slot in that place, all that would judge the examples in the same way, the cheapest first."""
        ruled_out, _ = _together([*choice.chosen[:place], *choice.chosen[place + 1 :]])
        return self.filling(choice.plan, choice.plan.slots[place]).as_good_as(choice.chosen[place], ruled_out)


def _together(chosen: Sequence[Candidate]) -> tuple[int, int]:
    violated = doubted = 0
    for each in chosen:
        violated, doubted = violated | each.violated, doubted | each.doubted
    return violated, doubted
