"""What features mean: whether two values agree, and what conjuncts add up to."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from agreeviz.trees.labels import AGREEMENT_FEATURES, Layer, layered, unlayered
from agreeviz.trees.sentence import Word, format_pairs

Features = Mapping[str, str]

IMPLIED = {"Person": "3"}  # of any nominal that does not say otherwise
UNMARKED = {"Number": "Sing", "Person": "3"}
PARTICIPANTS = ("1", "2")
# In MISC. English “bark” is plural, or else first or second person: Number=Plur with OrPerson=1,2.
OR_PERSON = "OrPerson"
_IMPERSONAL = "0"
_COUNTS_AS = {
    "Number": {"Ptan": "Plur", "Count": "Plur", "Coll": "Sing", "Sgtv": "Sing"},
    "Person": {_IMPERSONAL: "3"},
}
_COVERS = {"Com": ("Com", "Fem", "Masc")}
_RESPECTFUL = ("Form", "Elev")
_OF_SUBJECTS = (None, "subj")


class Match(Enum):
    FITS = auto()
    CLASHES = auto()
    UNKNOWN = auto()


@lru_cache(maxsize=1 << 12)
def compare(feature: str, one: str | None, other: str | None) -> Match:
    """The only comparison of features. A value may list several, as Fem,Masc does."""
    if not (one and other):
        return Match.UNKNOWN
    feature = unlayered(feature)
    return Match.FITS if _possible(feature, one) & _possible(feature, other) else Match.CLASHES


def _possible(feature: str, value: str) -> set[str]:
    values = counts_as(feature, value).split(",")
    if feature == "Gender":
        return {each for one in values for each in _COVERS.get(one, (one,))}
    return set(values)


def counts_as(feature: str, value: str) -> str:
    """“Clothes” is a plurale tantum, and for agreement simply plural."""
    if feature not in _COUNTS_AS:
        return value
    return ",".join(dict.fromkeys(_COUNTS_AS[feature].get(one, one) for one in value.split(",")))


def features_that(match: Match, shown: Features, offered: Features) -> tuple[str, ...]:
    return tuple(name for name, value in shown.items() if compare(name, value, offered.get(name)) is match)


def all_fit(shown: Features, offered: Features) -> bool:
    return len(features_that(Match.FITS, shown, offered)) == len(shown)


def with_implied_person(word: Word) -> Word:
    """Some treebanks write a noun's third person, and glosses never do."""
    if word.upos not in ("NOUN", "PROPN"):
        return word
    return word._replace(feats=format_pairs({**IMPLIED, **word.features}))


def person_is_unstated(word: Word) -> bool:
    """Third person goes without saying for a noun, but not for what may be a personal pronoun."""
    is_personal = word.upos == "PRON" and word.features.get("PronType", "Prs") == "Prs"
    is_inflected = not word.features.keys().isdisjoint(AGREEMENT_FEATURES)
    return is_personal and is_inflected and "Person" not in word.features


def is_honorific(word: Word) -> bool:
    return word.features.get("Polite") in _RESPECTFUL


def with_respect(offered: Features, shown: Features) -> dict[str, str]:
    """An honorific may take the plural, and a polite “you” the third person."""
    taken = dict(offered)
    if shown.get("Number") == "Plur":
        taken["Number"] = "Plur"
    if (offered.get("Person"), shown.get("Person")) == ("2", "3"):
        taken["Person"] = "3"
    return taken


def as_read_with(word: Word, shown: Features, offered: Features) -> dict[str, str]:
    """What a form with two readings shows, beside this goal."""
    persons = word.misc_value(OR_PERSON)
    if persons and compare("Person", persons, offered.get("Person")) is Match.FITS:
        return {"Person": offered["Person"]}
    return dict(shown)


def resolved(
    conjuncts: Sequence[Features], defaults: Features, mixed: Features, dual: bool
) -> dict[str, str]:
    """Number adds up, and the lowest Person wins. Where others differ, `mixed` decides, or else the default."""
    whole = {}
    for feature, default in defaults.items():
        values = {each[feature] for each in conjuncts if feature in each}
        if feature == "Number":
            whole[feature] = "Dual" if dual and are_two(conjuncts) else "Plur"
        elif values and (feature == "Person" or len(values) == 1):
            whole[feature] = min(values)
        elif values:
            whole[feature] = mixed.get(feature, default)
    return whole


def are_two(conjuncts: Sequence[Features]) -> bool:
    return [each.get("Number", "Sing") for each in conjuncts] == ["Sing", "Sing"]


def has_finite_form(features: Features) -> bool:
    """Glosses seldom say that a verb is finite, so that goes without saying."""
    return features.get("VerbForm", "Fin") == "Fin"


def is_infinitive(word: Word) -> bool:
    return word.features.get("VerbForm") == "Inf"


def names_in_layer(
    features: Features, names: Sequence[str], layer: Layer, layers: Sequence[Layer]
) -> dict[str, str]:
    """`Number[abs]` for `Number`, in the layer abs. To a model with just one of them, plain and subj are one layer."""
    spellings = _spellings(tuple(names), layer, tuple(layers), has_finite_form(features))
    return {name: full for name, full in spellings if full in features}


@lru_cache(maxsize=1 << 10)
def _spellings(
    names: tuple[str, ...], layer: Layer, layers: tuple[Layer, ...], is_finite: bool
) -> list[tuple[str, str]]:
    own = [layer]
    tells_apart = all(each in layers for each in _OF_SUBJECTS)
    if layer in _OF_SUBJECTS and not tells_apart and (not layer or is_finite):
        own = sorted(_OF_SUBJECTS, key=lambda each: each == layer)
    return [(name, layered(name, each)) for each in own for name in names]


def in_layer(
    features: Features, names: Sequence[str], layer: Layer, layers: Sequence[Layer]
) -> dict[str, str]:
    """The values of those features, under their plain names."""
    return {name: features[full] for name, full in names_in_layer(features, names, layer, layers).items()}


def in_any_layer(features: Features, names: Sequence[str]) -> dict[str, str]:
    """All the values of each, whichever marker has them."""
    values = {
        name: {one for full, value in features.items() if unlayered(full) == name for one in value.split(",")}
        for name in names
    }
    return {name: ",".join(sorted(found)) for name, found in values.items() if found}


def shown_by(word: Word, layer: Layer, layers: Sequence[Layer]) -> dict[str, str]:
    """A word's agreement in one layer. An impersonal form shows none."""
    shown = in_layer(word.features, AGREEMENT_FEATURES, layer, layers)
    return {} if is_impersonal(shown) else shown


def is_impersonal(shown: Features) -> bool:
    return shown.get("Person") == _IMPERSONAL
