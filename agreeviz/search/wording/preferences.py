"""A model's preferences in plain words.

A raw weight means nothing, since the same number can be added to every move. So this compares the logits
of the moves that compete at a verb, and gives each as its lead over the default.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from agreeviz.search.model.model import Model
from agreeviz.search.weights import DEFAULT, STAY, WeightKey, weight_key
from agreeviz.trees.labels import NOMINAL, PHI_FEATURES, value_name

_UNMARKED = "unmarked"
# What a verb's dependents commonly are, and the Cases that each commonly has.
_DEPENDENTS = {
    "nsubj": ("subject", [_UNMARKED, "Erg", "Dat"]),
    "obj": ("object", [_UNMARKED, "Acc"]),
    "iobj": ("indirect object", ["Dat"]),
    "compound": ("host noun", [_UNMARKED]),
    "obl": ("phrase", ["Obl"]),
}
_CORE_ARGUMENTS = [
    ("Abs", "nsubj"),
    ("Abs", "obj"),
    ("Nom", "nsubj"),
    ("Acc", "obj"),
    ("Erg", "nsubj"),
    ("Dat", "iobj"),
]
_MAIN_VERB = (
    "upos:VERB",
    "case:None",
    "as:root",
    "has:nsubj",
    "voice:Act",
)  # for an extended model's default
_RARE = 10  # words in training, below which a weight is mostly its random start
_CLOSE = 1.0


class Preference(NamedTuple):
    goal: str
    lead: float  # its logit minus the default's


def _by_spelling(by_key: Mapping[WeightKey, float]) -> dict[str, float]:
    return {str(key): value for key, value in by_key.items()}


def preferences(model: Model) -> list[Preference]:
    """What a verb would go to, best first, with the default in its place."""
    if model.layers:
        return [entry for layer in model.layers for entry in _of_layer(model, layer)]
    weights, seen = _by_spelling(model.weights), _by_spelling(model.training.seen if model.training else {})

    def known(name: str) -> bool:
        return name in weights and seen.get(name, _RARE) >= _RARE

    # Where nouns have no Case, as in English, Nominative belongs to pronouns alone.
    nominative = "case:Nom" in weights and seen.get("case:Nom", 1) >= seen.get("upos:NOUN", 0) / 2
    profile = model.encoding.profile
    by_adposition = {"Obl", *(marker.case for marker in (profile.marker if profile else ()))}
    noun, logits = _typical_noun(model), {}
    for relation, (name, cases) in _DEPENDENTS.items():
        if not known(f"down:{relation}") and relation not in ("nsubj", "obj"):
            continue
        if relation == "compound" and not nominative:
            continue  # only Case tells a light verb's host from a particle
        move = noun + weights.get(f"down:{relation}", 0) + weights.get(f"down:{relation}+upos:NOUN", 0)
        by_case = {
            case: sum(weights.get(f"{on}case:{case}", 0) for on in ("", f"down:{relation}+"))
            for case in ["Nom", *cases]
        }
        marked = [case for case in cases if known(f"case:{case}") and (nominative or case in by_adposition)]
        if relation == "nsubj" and "Erg" not in marked:
            marked = []  # where Ergative is unknown, so as a rule are Dative subjects
        if _UNMARKED in cases:
            label = f"{_UNMARKED} {name}" if marked or nominative else name
            logits[label] = move + by_case["Nom"] if nominative else move
        logits |= {f"{value_name('Case', case)} {name}": move + by_case[case] for case in marked}
    if known("lda:Yes"):
        infinitive = sum(weights.get(name, 0) for name in ("down:xcomp", "upos:VERB", "verbform:Inf"))
        logits |= {"flagged infinitive": infinitive + weights["lda:Yes"], "unflagged infinitive": infinitive}
    default = weights.get(DEFAULT, 0) + sum(weights.get(f"{DEFAULT}+{name}", 0) for name in _MAIN_VERB)
    return _ranked(logits, default)


def _of_layer(model: Model, layer: str) -> list[Preference]:
    """A probe may step to another layer's argument and leave again, so a goal must also be worth staying on."""
    in_layer = {key.in_layer(None): value for key, value in model.weights.items() if key.layer == layer}
    own, noun = _by_spelling(in_layer), _typical_noun(model.model_copy(update={"weights": in_layer}))
    logits = {
        f"{value_name('Case', case)} {_DEPENDENTS[relation][0]}": noun
        + own[f"case:{case}"]
        + min(own[f"down:{relation}"], own.get(STAY, 0))
        for case, relation in _CORE_ARGUMENTS
        if f"case:{case}" in own and f"down:{relation}" in own
    }
    return [Preference(f"[{layer}] {goal}", lead) for goal, lead in _ranked(logits, own.get(DEFAULT, 0))]


def _ranked(logits: dict[str, float], default: float) -> list[Preference]:
    leads = [Preference(DEFAULT, 0), *(Preference(goal, logit - default) for goal, logit in logits.items())]
    return sorted(leads, key=lambda preference: -preference.lead)


def _typical_noun(model: Model) -> float:
    """f(j) of a noun without Case whose agreement would show.

    Training cannot tell agreement with a noun that has the default values from no agreement, so their
    weights say little. The other values' weights are averaged by how often they were seen.
    """
    seen = model.training.seen if model.training else {}
    nominals = sum(seen.get(weight_key("upos", tag), 0) for tag in NOMINAL)
    total = model.weights.get(weight_key("upos", "NOUN"), 0)
    for feature in PHI_FEATURES:
        counts = {
            name: seen.get(name, 1)
            for name in model.weights
            if name.kind == feature.lower() and not name.layer
        }
        if counts and sum(counts.values()) >= nominals / 2:  # else only pronouns have it
            if feature != "Person" and len(counts) > 1:  # a noun is third person
                counts.pop(weight_key(feature, model.default.get(feature, "")), None)
            total += sum(model.weights[name] * count for name, count in counts.items()) / sum(counts.values())
    return total


def describe_preferences(model: Model) -> str:
    if not model.layers:
        return _in_words("A verb", preferences(model))
    unprefixed = (
        [Preference(goal.partition(" ")[2], lead) for goal, lead in _of_layer(model, layer)]
        for layer in model.layers
    )
    return " ".join(
        _in_words(f"The [{layer}] probe", ranked)
        for layer, ranked in zip(model.layers, unprefixed, strict=True)
    )


def _in_words(probe: str, ranked: list[Preference]) -> str:
    cut = ranked.index(Preference(DEFAULT, 0)) + 1
    text = f"{probe} goes for: {ranked[0].goal}"
    for above, below in pairwise(ranked[:cut]):
        text += f"{' or about equally' if above.lead - below.lead < _CLOSE else ', then'} {below.goal}"
    passed_over = ", ".join(preference.goal for preference in ranked[cut:])
    return f"{text}." + (f" It takes the default rather than: {passed_over}." if passed_over else "")
