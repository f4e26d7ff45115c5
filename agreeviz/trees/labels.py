"""Universal Dependencies labels: their standard spelling, and their names in plain words."""

import re
import tomllib
from difflib import get_close_matches
from functools import lru_cache

from agreeviz.errors import InputError, quoted
from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import EMPTY, base_relation

UPOS = {
    "NOUN": "noun", "PROPN": "name", "PRON": "pronoun", "VERB": "verb", "AUX": "auxiliary",
    "ADP": "adposition", "ADJ": "adjective", "ADV": "adverb", "DET": "determiner", "NUM": "numeral",
    "PART": "particle", "CCONJ": "coordinator", "SCONJ": "subordinator", "INTJ": "interjection",
    "PUNCT": "punctuation", "SYM": "symbol", "X": "other",
}  # fmt: skip

RELATIONS = {
    "nsubj": "subject", "obj": "object", "iobj": "indirect object", "aux": "auxiliary",
    "case": "case marker", "xcomp": "open complement", "compound": "compound part", "cop": "copula",
    "obl": "oblique", "nmod": "noun modifier", "acl": "clause on a noun", "acl:relcl": "relative clause",
    "advcl": "adverbial clause", "advmod": "adverb", "amod": "adjective", "appos": "apposition",
    "cc": "coordinator", "ccomp": "complement clause", "clf": "classifier", "conj": "conjunct",
    "csubj": "clausal subject", "dep": "other dependent", "det": "determiner", "discourse": "discourse word",
    "dislocated": "dislocated phrase", "expl": "expletive", "fixed": "fixed expression", "flat": "name part",
    "goeswith": "word part", "list": "list item", "mark": "subordinator", "nsubj:pass": "passive subject",
    "aux:pass": "passive auxiliary", "nummod": "numeral", "orphan": "orphan", "parataxis": "parataxis",
    "punct": "punctuation", "reparandum": "repair", "root": "root", "vocative": "vocative",
}  # fmt: skip

_IN_SUD = {
    "subj": "subject", "comp": "complement", "comp:obj": "object", "comp:obl": "oblique complement",
    "comp:aux": "auxiliary's verb", "comp:pred": "predicate", "mod": "modifier", "udep": "oblique",
}  # fmt: skip

VALUES = {
    "Case": {
        "Nom": "Nominative", "Erg": "Ergative", "Acc": "Accusative", "Dat": "Dative", "Gen": "Genitive",
        "Ins": "Instrumental", "Loc": "Locative", "Obl": "Oblique", "Abs": "Absolutive", "Abl": "Ablative",
        "Voc": "Vocative", "Par": "Partitive", "Com": "Comitative", "Ine": "Inessive", "All": "Allative",
    },
    "Gender": {"Masc": "Masculine", "Fem": "Feminine", "Neut": "Neuter", "Com": "Common"},
    "Number": {"Sing": "Singular", "Plur": "Plural", "Dual": "Dual"},
    "Person": {"1": "First", "2": "Second", "3": "Third"},
    "VerbForm": {"Inf": "Infinitive", "Fin": "Finite", "Part": "Participle", "Conv": "Converb"},
    "Aspect": {"Perf": "Perfective", "Imp": "Imperfective", "Hab": "Habitual", "Prog": "Progressive"},
    "Tense": {"Past": "Past", "Pres": "Present", "Fut": "Future"},
    "Mood": {"Ind": "Indicative", "Sub": "Subjunctive", "Imp": "Imperative"},
    "Voice": {"Act": "Active", "Pass": "Passive"},
    "LDA": {"Yes": "Yes", "No": "No"},
}  # fmt: skip

Layer = str | None  # as in Number[erg]; None where a word agrees only once
NO_CASE = "None"  # in MISC, Case=None takes a word's Case away
NOMINAL = ("NOUN", "PROPN", "PRON")
VERBAL = ("VERB", "AUX")
PHI_FEATURES = ("Gender", "Number", "Person")
AGREEMENT_FEATURES = (*PHI_FEATURES, "NounClass")

_CORE = ("Case", *PHI_FEATURES, "Probe")
_RARE_CASES = "Abe Add Ade Ben Cau Cmp Cns Del Dis Ela Equ Ess Ill Lat Per Sbe Sbl Spl Sub Sup Tem Ter Tra"
CASES = (*VALUES["Case"], *_RARE_CASES.split())
_IN_UD = tomllib.loads((ASSETS / "ud-labels.toml").read_text("utf-8"))
_UD_FEATURES = frozenset(_IN_UD["features"].split())
_UD_VALUES: dict[str, list[str]] = {feature: values.split() for feature, values in _IN_UD["values"].items()}
_UD_VALUES["Case"] += ["Obl", NO_CASE]  # this project's own
_OTHER_FEATURES = "Abbr Animacy Clusivity Definite Degree Evident Foreign NounClass NumType Polarity Polite"
FEATURES = (*VALUES, *_OTHER_FEATURES.split(), "Poss", "PronType", "Reflex", "Typo")
COMMON_VALUES = {value for values in VALUES.values() for value in values}
_FEATURE_SPELLING = {name.lower(): name for name in FEATURES}
_VALUE_SPELLING = {
    (feature, spelling.lower()): value
    for feature, values in VALUES.items()
    for value, name in values.items()
    for spelling in (value, name)
} | {
    ("Gender", "m"): "Masc", ("Gender", "f"): "Fem", ("Gender", "n"): "Neut",
    ("Number", "sg"): "Sing", ("Number", "pl"): "Plur", ("Number", "du"): "Dual",
}  # fmt: skip
# UD v1 names that parsers still write.
_RENAMED = {"dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass"}
_PAIR = re.compile(r"([^\s=]+)\s*=\s*([^=]+)")


def unlayered(feature: str) -> str:
    """`Number` for `Number[psor]`."""
    return feature.partition("[")[0]


def layer_of(feature: str) -> Layer:
    return feature.partition("[")[2].rstrip("]") or None


_LAYERS_IN_WORDS = {"subj": "subject", "obj": "object", "io": "indirect object", "unspoken": "no marker"}


def layer_in_words(layer: str) -> str:
    """Those named for a Case stay as a gloss has them."""
    return _LAYERS_IN_WORDS.get(layer, layer)


def layer_name(layer: Layer) -> str:
    return f"[{layer_in_words(layer)}]" if layer else "the plain features"


def layered(feature: str, layer: Layer) -> str:
    return f"{feature}[{layer}]" if layer else feature


def standard_feature(name: str) -> str:
    base, bracket, layer = name.strip().partition("[")
    spelt = _FEATURE_SPELLING.get(base.lower()) or base[:1].upper() + base[1:]
    return spelt + bracket + layer.lower()


def standard_value(feature: str, value: str) -> str:
    feature, value = unlayered(feature), value.strip()
    if known := _VALUE_SPELLING.get((feature, value.lower())):
        return known
    if feature == "NounClass" and re.fullmatch("[IVXivx]+", value):
        return value.upper()
    # Treebanks have features of their own with values in capitals, such as HebBinyan=PAAL.
    universal = feature.lower() in _FEATURE_SPELLING
    return value.capitalize() if value.islower() or (universal and value.isupper()) else value


@lru_cache(maxsize=1 << 14)
def standard_feats(column: str) -> str:
    """FEATS as UD spells it, so that `case=ERG` and `Case=Erg` get the same weight."""
    pairs: dict[str, str] = {}
    for part in column.split("|"):
        if part.strip() in ("", EMPTY):
            continue
        if not (match := _PAIR.fullmatch(part.strip())):
            raise InputError(f"FEATS has {quoted(part)}, but should look like Case=Nom|Gender=Fem")
        name = standard_feature(match[1])
        values = dict.fromkeys(standard_value(name, value) for value in match[2].split(",") if value.strip())
        if pairs.setdefault(name, ",".join(values)) != ",".join(values):
            raise InputError(f"FEATS gives {name} twice; write several values as {name}=A,B")
    return "|".join(f"{name}={value}" for name, value in pairs.items() if value) or EMPTY


@lru_cache(maxsize=1 << 10)
def standard_relation(deprel: str) -> str:
    deprel = deprel.strip().lower()
    return _RENAMED.get(deprel, deprel)


def misspelling(feature: str, value: str = "") -> str:
    """A message if this is nearly a core feature or value. Anything further off may be a treebank's own."""
    feature = unlayered(feature)
    is_known = feature in _UD_FEATURES or feature in _CORE or feature.lower() in _FEATURE_SPELLING
    if not is_known and (near := get_close_matches(feature, _CORE, 1, 0.8)):
        return f"{quoted(feature)} is not a feature. Did you mean {near[0]}?"
    for one in value.split(","):
        if near_value := nearest_value(feature, one):
            return f"{quoted(one)} is not a value of {feature}. Did you mean {near_value}?"
    return ""


def is_standard_value(feature: str, value: str) -> bool:
    """For Case, Gender, Number and Person. Any other feature may have any value."""
    return feature not in _UD_VALUES or value in _UD_VALUES[feature]


def nearest_value(feature: str, value: str) -> str | None:
    """The standard value that was probably meant, if this is not one."""
    if feature == "Person" or is_standard_value(feature, value):
        return None
    return next(iter(get_close_matches(value, [*VALUES[feature], *_UD_VALUES[feature]], 1, 0.75)), None)


def nearest_relation(relation: str) -> str | None:
    """The standard relation that was probably meant, if this is not one."""
    if relation in RELATIONS:
        return None
    by_name = {name: standard for standard, name in RELATIONS.items()}
    return by_name.get(relation) or next(iter(get_close_matches(relation, RELATIONS, 1, 0.8)), None)


def misspelt_relation(deprel: str) -> str:
    near = nearest_relation(base := base_relation(deprel))
    return f"{quoted(base)} is not a relation. Did you mean {near}?" if near else ""


def value_name(feature: str, value: str) -> str:
    """`Ergative` for Case=Erg; an unknown value as it is."""
    if unlayered(feature) == "NounClass":
        return f"class {value.replace('Bantu', '')}"
    names = VALUES.get(unlayered(feature), {})
    return " or ".join(names.get(one, one) for one in value.split(","))


def relation_name(deprel: str) -> str:
    names = (deprel.partition("@")[0], base_relation(deprel))
    return next((table[name] for name in names for table in (RELATIONS, _IN_SUD) if name in table), deprel)
