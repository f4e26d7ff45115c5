"""A model's preferences in plain words, read off its own searches of small clauses.

Each kind of dependent is put under a verb alone, to see whether it is found, and beside each other kind, to
see which wins. So the reading holds for the model's switches and its number of steps too.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from agreeviz.formats.reader import parse_treebank
from agreeviz.search.engine.results import ProbeResult, find_goals
from agreeviz.search.model.choosing import knows_dependencies
from agreeviz.search.model.model import Model
from agreeviz.search.weights import DEFAULT, weight_key
from agreeviz.trees.labels import VALUES, Layer, layer_name, value_name
from agreeviz.trees.sentence import Sentence, Word, format_pairs

_UNMARKED = "unmarked"
# What a verb's dependents commonly are, and the Cases that each commonly has.
_DEPENDENTS = {
    "nsubj": ("subject", [_UNMARKED, "Abs", "Erg", "Dat"]),
    "obj": ("object", [_UNMARKED, "Abs", "Acc"]),
    "iobj": ("indirect object", ["Dat"]),
    "compound": ("host noun", [_UNMARKED]),
    "obl": ("phrase", ["Obl"]),
}
_RARE = 10  # words in training, below which a weight says little
_CLOSE = 1.0  # in log odds
_LEAST_SHARE = 1e-6


class Preference(NamedTuple):
    goal: str
    lead: float  # the log odds of its being found, when it is the verb's only dependent
    found: bool = True
    like_the_last: bool = False  # about as good as the one before it


class _Dependent(NamedTuple):
    name: str
    relation: str  # an xcomp is an infinitive, whose object is the noun
    case: str | None
    flagged: bool = False
    upos: str = "NOUN"


def _dependents(model: Model) -> list[_Dependent]:
    """Those that the model knows something about."""
    seen = {key.in_layer(None): count for key, count in model.training.seen.items()} if model.training else {}
    listed = {key.in_layer(None) for key in model.weights}

    def known(kind: str, value: str) -> bool:
        return weight_key(kind, value) in listed and seen.get(weight_key(kind, value), _RARE) >= _RARE

    def on_nouns(case: str) -> bool:
        """Where nouns have no Case, as in English, Nominative belongs to pronouns alone."""
        return (
            known("case", case)
            and seen.get(weight_key("case", case), 1) >= seen.get(weight_key("upos", "NOUN"), 0) / 5
        )

    profile, has_case = model.encoding.profile, on_nouns("Nom") or on_nouns("Abs")
    by_adposition = {"Obl", *(marker.case for marker in (profile.marker if profile else ()))}
    bare, dependents = "Nom" if on_nouns("Nom") else None, []
    for relation, (name, cases) in _DEPENDENTS.items():
        if relation not in ("nsubj", "obj") and (
            not knows_dependencies(model) or not known("down", relation)
        ):
            continue
        marked = [case for case in cases if known("case", case) and (has_case or case in by_adposition)]
        marked = [case for case in marked if case != "Abs" or not bare]
        if _UNMARKED in cases and (bare or not has_case) and (bare or relation != "compound"):
            dependents.append(_Dependent(f"{_UNMARKED} {name}" if marked or bare else name, relation, bare))
        dependents += [_Dependent(f"{value_name('Case', case)} {name}", relation, case) for case in marked]
    if known("lda", "Yes"):
        dependents += [
            _Dependent("flagged infinitive", "xcomp", bare, True),
            _Dependent("unflagged infinitive", "xcomp", bare),
        ]
    return dependents


def _clause(dependents: Sequence[_Dependent], noun: Mapping[str, str], model: Model) -> Sentence:
    """Each dependent's noun has its place in `dependents` as its form. The verb is the last probe."""
    feats = [{**noun, **({"Case": each.case} if each.case else {})} for each in dependents]
    if not knows_dependencies(model):
        phrases = {"nsubj": "", "obj": ""}
        for place, each in enumerate(dependents):
            phrases[each.relation] += f"[DP{{{format_pairs(feats[place]).replace('|', ',')}}} {place}]"
        return parse_treebank(f"[TP {phrases['nsubj']} [T' [T does] [VP [V verb] {phrases['obj']}]]]")[0]
    words: list[Word] = []
    verb = len(dependents) + sum(each.relation == "xcomp" for each in dependents) + 1
    for place, each in enumerate(dependents):
        word = Word(len(words) + 1, str(place), upos=each.upos, feats=format_pairs(feats[place])).with_misc(
            Case=each.case
        )
        if each.relation == "xcomp":
            flags = "LDA=Yes|VerbForm=Inf" if each.flagged else "VerbForm=Inf"
            words.append(word._replace(head=word.id + 1, deprel="obj"))
            word = Word(word.id + 1, "infinitive", upos="VERB", feats=flags)
        words.append(word._replace(head=verb, deprel=each.relation))
    return Sentence((*words, Word(verb, "verb", upos="VERB", deprel="root", misc="Probe=Yes")))


def _with_pronouns(dependents: list[_Dependent], noun: Mapping[str, str], model: Model) -> list[_Dependent]:
    """A pronoun subject is listed apart only if it is found where a noun is not, as in Welsh."""
    subject = next((each for each in dependents if each.relation == "nsubj"), None)
    if not (subject and model.encoding.learned_profile):
        return dependents
    pronoun = subject._replace(name="pronoun subject", upos="PRON")
    results = find_goals((_clause([each], noun, model) for each in (subject, pronoun)), model)
    noun_is_found, pronoun_is_found = (any(probe.goal == 1 for probe in each.probes) for each in results)
    if noun_is_found or not pronoun_is_found:
        return dependents
    return [
        pronoun,
        *(each._replace(name="noun subject") if each == subject else each for each in dependents),
    ]


def _rankings(model: Model, noun: Mapping[str, str]) -> dict[Layer, list[Preference]]:
    dependents = _with_pronouns(_dependents(model), noun, model)
    contests = [*combinations(dependents, 1), *combinations(dependents, 2)]
    results = find_goals((_clause(contest, noun, model) for contest in contests), model)
    alone: dict[Layer, dict[_Dependent, Preference]] = {layer: {} for layer in model.probe_layers}
    ahead: dict[tuple[Layer, _Dependent, _Dependent], float] = {}
    for contest, result in zip(contests, results, strict=True):
        nouns = sorted(
            (word for word in result.sentence if word.form.isdecimal()), key=lambda word: word.form
        )
        for probe in (each for each in result.probes if each.form in ("verb", "does")):
            shares = [_share(probe, word) for word in nouns]
            lead = math.log(shares[0] / (shares[1] if shares[1:] else max(1 - shares[0], _LEAST_SHARE)))
            if shares[1:]:
                ahead[probe.layer, contest[0], contest[1]], ahead[probe.layer, contest[1], contest[0]] = (
                    lead,
                    -lead,
                )
            else:
                alone[probe.layer][contest[0]] = Preference(contest[0].name, lead, probe.goal == nouns[0].id)

    def ranked(layer: Layer) -> list[Preference]:
        found = [each for each in dependents if alone[layer][each].found]
        order = sorted(
            found, key=lambda one: -sum(ahead.get((layer, one, other), 0) > 1e-9 for other in found)
        )
        close = {below for above, below in pairwise(order) if ahead[layer, above, below] < _CLOSE}
        passed_over = sorted(
            (each for each in alone[layer].values() if not each.found), key=lambda each: -each.lead
        )
        best = [alone[layer][each]._replace(like_the_last=each in close) for each in order]
        return [*best, Preference(DEFAULT, 0), *passed_over]

    return {layer: ranked(layer) for layer in model.probe_layers}


def _share(probe: ProbeResult, word: Word) -> float:
    return max(float(probe.attention[-1, word.id]), _LEAST_SHARE)


def _readings(model: Model) -> dict[str, list[Preference]]:
    """By the probe that each is about. Nouns with the default's values get their own, if the search differs."""
    plain = {"Number": "Sing"} | {
        name: value for name, value in model.default.items() if name in ("Gender", "Number")
    }
    other = {name: next(value for value in VALUES[name] if value != usual) for name, usual in plain.items()}
    rankings = [_rankings(model, noun) for noun in (plain, other)]
    readings = {}
    for layer in model.probe_layers:
        probe = f"The {layer_name(layer)} probe" if layer else "A verb"
        if len({tuple(each.goal for each in ranking[layer] if each.found) for ranking in rankings}) == 1:
            readings[probe] = rankings[0][layer]
            continue
        for noun, ranking in zip((plain, other), rankings, strict=True):
            values = " ".join(value_name(name, noun[name]).lower() for name in sorted(noun))
            readings[f"{probe}, among {values} nouns,"] = ranking[layer]
    return readings


def preferences(model: Model) -> list[Preference]:
    """What a verb would go to, best first, with the default in its place."""
    readings = _readings(model)
    if len(readings) == 1:
        return next(iter(readings.values()))
    return [
        each._replace(goal=f"{probe.rstrip(',')}: {each.goal}")
        for probe, ranked in readings.items()
        for each in ranked
    ]


def describe_preferences(model: Model) -> str:
    return " ".join(_in_words(probe, ranked) for probe, ranked in _readings(model).items())


def _in_words(probe: str, ranked: list[Preference]) -> str:
    first, *later = (each for each in ranked if each.found)
    text = f"{probe} goes for: {first.goal}"
    text += "".join(
        f"{' or about equally' if each.like_the_last else ', then'} {each.goal}" for each in later
    )
    passed_over = ", ".join(each.goal for each in ranked if not each.found)
    return f"{text}." + (f" It passes over: {passed_over}." if passed_over else "")
