"""What the learner chose, as a grammar."""

from collections.abc import Sequence
from typing import Any

from agreeviz.grammars import sites
from agreeviz.grammars.hypotheses import NO_AGREEMENT
from agreeviz.grammars.learning import Choice, Learner
from agreeviz.grammars.sites import VERBS, Site
from agreeviz.grammars.slots import Candidate, Slot
from agreeviz.search.grammar import MARKERS, USUAL_DEFAULTS, DraftGrammar, Grammar, ProbeRule
from agreeviz.search.model.grammar_words import describe
from agreeviz.syntax.features import in_layer
from agreeviz.trees.labels import AGREEMENT_FEATURES, layer_of

_MARKER_OF_LAYER = {layer: marker for marker, layer in MARKERS.items()}
_ON = {
    sites.FINITE: ["verb"], sites.PARTICIPLE: ["participle"], sites.PERFECT: ["participle"],
    sites.MODIFIER: ["article", "adjective"], sites.COMPLEMENTIZER: ["complementizer"],
    sites.ADPOSITION: ["adposition"],
}  # fmt: skip
_PERFECT = "perfect"
_LAYERS_OF_ARGUMENT = {"subject": ("subj",), "object": ("obj", "abs"), "indirect object": ("io", "dat")}


def stated(learner: Learner, choice: Choice, name: str) -> Grammar:
    filled = [
        (slot, each) for slot, each in zip(choice.plan.slots, choice.chosen, strict=True) if each.search
    ]
    rules = [rule for slot, each in filled for rule in _rules(slot, each, learner.sites)]
    copied = {feature for rule in rules for feature in rule["copies"]}
    content = {
        "name": name,
        "default": {
            key: value
            for key, value in choice.plan.default
            if key in copied and value != USUAL_DEFAULTS.get(key)
        },
        "silent": _silent(learner.good_sites, learner.sites),
        "must_reach": _must_reach(filled),
        "mixed": learner.evidence.mixed if "Gender" in copied else {},
        "dual": learner.evidence.dual,
        "probe": rules,
    }
    return Grammar.model_validate(content)


def _must_reach(filled: Sequence[tuple[Slot, Candidate]]) -> str | None:
    if any(not slot.copies for slot, _ in filled):
        return "clitics"
    return "participants" if any("licenses" in each.demands for _, each in filled) else None


def _rules(slot: Slot, chosen: Candidate, every_site: Sequence[Site]) -> list[dict[str, Any]]:
    assert chosen.search
    before, after = chosen.ways
    more: dict[str, Any] = {
        "on": _ON[slot.bearers[0]],
        "marker": _MARKER_OF_LAYER[slot.layer],
        "conjuncts": before,
        "conjuncts_after": after,
    }
    more |= {demand: True for demand in chosen.demands if demand != "licenses"}
    if not slot.copies:
        more["name"] = "clitics"
    if slot.bearers == (sites.PERFECT,):
        more |= _perfects(every_site)
    return [rule | more for rule in chosen.search.as_rules(list(slot.copies))]


def _perfects(every_site: Sequence[Site]) -> dict[str, Any]:
    """The examples have only some forms of “have”, so an object tells one too."""
    be = sorted({form for site in every_site for form in site.be})
    have = sorted({form for site in every_site for form in site.have})
    under_have = [{"dependent": {"relation": ["aux"], "form": have}}] if have else []
    return {
        "name": _PERFECT,
        "where": [*under_have, {"dependent": {"relation": ["obj"]}}],
        "unless": [{"dependent": {"relation": ["aux", "cop"], "form": be}}] if be else [],
    }


def _silent(good: Sequence[Site], every: Sequence[Site]) -> list[str]:
    """Those that some good example leaves unspoken. Most languages drop subjects, so only a star forbids that."""

    def dropped(among: Sequence[Site], place: str) -> bool:
        return any(_drops(site, place) for site in among if site.bearer in VERBS)

    return [
        place
        for place in _LAYERS_OF_ARGUMENT
        if dropped(good, place) or (place == "subject" and not dropped(every, place))
    ]


def _drops(site: Site, place: str) -> bool:
    layers = _LAYERS_OF_ARGUMENT[place]
    if not (noun := site.nouns.get(place)):
        return any(layer_of(name) in layers for name in site.word.features)
    is_marked = bool(in_layer(site.word.features, AGREEMENT_FEATURES, layers[0], layers[:1]))
    return noun.is_silent and (is_marked or "unwritten" not in noun.traits)


def in_a_few_words(grammar: Grammar, every_site: Sequence[Site]) -> str:
    """It names only the Cases that the examples have, and the subject's agreement once however it is glossed."""
    written = {noun.case for site in every_site for noun in site.nouns.values()}

    def as_the_examples_have_it(rule: ProbeRule) -> ProbeRule:
        cases = tuple(case for case in rule.cases or () if case in written)
        return rule.model_copy(update={"cases": (cases or rule.cases) if any(written) else None})

    rules = [
        as_the_examples_have_it(rule)
        for rule in grammar.probe
        if rule.marker != "subject" or rule.model_copy(update={"marker": "plain"}) not in grammar.probe
    ]
    others = tuple(rule for rule in rules if rule.name != _PERFECT)
    perfects = (_of_a_perfect(rule) for rule in rules if rule.name == _PERFECT)
    return " ".join([describe(grammar.model_copy(update={"probe": others})), *perfects])


def _of_a_perfect(rule: ProbeRule) -> str:
    """Its patterns, with the forms of “have” and “be”, would take longer to say than the rule."""
    if rule.meets == NO_AGREEMENT.meets:
        return "A participle with “have” does not agree."
    copies = tuple(name for name in rule.copies if name != "Person") or rule.copies
    plain = rule.model_copy(update={"where": (), "unless": (), "copies": copies})
    return describe(DraftGrammar(probe=(plain,))).replace("The participle", "A participle with “have”", 1)
