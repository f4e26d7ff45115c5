"""Weights in plain words."""

from agreeviz.search.grammar import Grammar
from agreeviz.search.weights import DIRECTIONS, Part, WeightKey
from agreeviz.trees import labels

_SPECIAL = {
    Part("self"): "stay",
    Part("default"): "default",
    Part("resolve", "nsubj"): "resolve subjects",
    Part("resolve", "obj"): "resolve objects",
    Part("embedded", "Yes"): "inside a noun phrase or PP",
    Part("seek", "participant"): "first or second person",
    Part("seek", "plural"): "a plural",
    Part("seek", "other"): "any other noun",
    Part("seek", "third"): "a third person",
    Part("seek", "singular"): "a singular",
    Part("seek", "full"): "anything but a clitic",
    Part("stop", "any"): "stop at any goal",
    Part("stop", "participant"): "stop at a first or second person",
    Part("stop", "speaker"): "stop at a first person",
    Part("stop", "addressee"): "stop at a second person",
    Part("stop", "plural"): "stop at a plural",
    Part("narrow", "participant"): "narrow to first and second persons",
    Part("narrow", "plural"): "narrow to plurals",
    Part("between", "Comp"): "past a complementizer",
    Part("topic", "Yes"): "clause with a topic",
    Part("lda", "Yes"): "long-distance flag",
    Part("case", labels.NO_CASE): "no Case",
}
_PREFIXES = {"littlev": "v", "etre": "être", "nounclass": "class"}
# Universal Dependencies' features that cannot agree here, and that a trained model still weighs.
_OTHER_VALUES = {
    "Definite": {"Def": "definite", "Ind": "indefinite", "Cons": "construct state"},
    "PronType": {
        "Prs": "personal pronoun", "Art": "article", "Dem": "demonstrative", "Rel": "relative pronoun",
        "Int": "interrogative", "Ind": "indefinite pronoun", "Neg": "negative pronoun", "Rcp": "reciprocal",
        "Tot": "universal quantifier", "Emp": "emphatic pronoun", "Exp": "expletive",
    },
    "Degree": {"Pos": "positive degree", "Cmp": "comparative", "Sup": "superlative", "Abs": "absolute superlative"},
    "NumType": {"Card": "cardinal", "Ord": "ordinal", "Mult": "multiplicative", "Frac": "fraction"},
    "Animacy": {"Anim": "animate", "Inan": "inanimate", "Hum": "human", "Nhum": "non-human"},
    "Polarity": {"Pos": "affirmative", "Neg": "negative"},
    "Polite": {"Form": "formal", "Infm": "informal"},
    "Poss": {"Yes": "possessive"},
    "Reflex": {"Yes": "reflexive"},
    "Abbr": {"Yes": "abbreviation"},
    "Foreign": {"Yes": "foreign word"},
    "Typo": {"Yes": "misspelt word"},
    "Aspect": {"Prosp": "Prospective"},
    "Mood": {"Cnd": "Conditional", "Des": "Desiderative", "Pot": "Potential"},
    "Tense": {"Imp": "Imperfect", "Pqp": "Pluperfect"},
    "VerbForm": {"Ger": "Gerund", "Sup": "Supine", "Vnoun": "Verbal noun"},
    "Voice": {"Cau": "Causative", "Mid": "Middle", "Dir": "Direct", "Inv": "Inverse"},
}  # fmt: skip


def plain_name(key: WeightKey, grammar: Grammar | None = None) -> str:
    """`Ergative` for `case:Erg`, `down to subject` for `down:nsubj`. A grammar may have a name for the probe."""
    name = ", ".join(map(_plain_part, key.parts))
    return f"[{_whose(key.layer, grammar)}] {name}" if key.layer else name


def _whose(prefix: str, grammar: Grammar | None) -> str:
    own = next((rule for rule in grammar.probe if rule.layer == prefix), None) if grammar else None
    if own and own.name and not own.copies:
        return own.name
    return _PREFIXES.get(prefix) or labels.layer_in_words(prefix)


def _plain_part(part: Part) -> str:
    kind, value = part
    if part in _SPECIAL:
        return _SPECIAL[part]
    if kind in ("as", "has"):
        return f"{'as' if kind == 'as' else 'with'} {labels.relation_name(value)}"
    if kind in ("left", "right"):
        return f"to {'an earlier' if kind == 'left' else 'a later'} {labels.relation_name(value)}"
    if kind == "between":
        return f"past the {labels.value_name('Case', value)}"
    if kind == "above":
        return f"to a first or second person past the {labels.value_name('Case', value)}"
    if kind == "contains":
        return f"phrase with {labels.value_name('Case', value)} inside"
    if kind == "specifier":
        return f"phrase with {labels.value_name('Case', value)} specifier"
    if kind in DIRECTIONS:
        relation = labels.relation_name(value)
        if ":" in value and value not in labels.RELATIONS:
            relation += f" ({value.partition(':')[2]})"
        return f"down to {relation}" if kind == "down" else f"up from {relation}"
    if kind == "upos":
        return labels.UPOS.get(value, value)
    feature = labels.standard_feature(kind)
    if value in _OTHER_VALUES.get(feature, {}):
        return _OTHER_VALUES[feature][value]
    if feature == "NounClass":
        return f"class {value.removeprefix('Bantu')}"
    if feature == "Person":
        return f"{labels.value_name(feature, value)} person"
    if feature == "Case" or value in labels.VALUES.get(feature, {}):
        return labels.value_name(feature, value)
    return f"{feature}={value}"  # one treebank's own, as its words show it
