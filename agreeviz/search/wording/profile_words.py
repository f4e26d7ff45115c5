"""A language profile in plain sentences."""

from collections.abc import Iterable, Iterator

from agreeviz.errors import quoted
from agreeviz.search.model.model import Model
from agreeviz.syntax.profile import IN_CONCORD, Assumed, Exemption, Marker, Pattern, Profile, Seen, Silent
from agreeviz.syntax.textbook import ROLE_OF_LAYER
from agreeviz.trees.labels import layer_name, layer_of, relation_name, unlayered, value_name
from agreeviz.trees.sentence import parse_pairs

_CLASSES = {
    "NOUN": "noun", "PROPN": "name", "PRON": "pronoun", "DET": "determiner", "NUM": "numeral",
    "ADJ": "adjective", "SYM": "symbol", "X": "foreign word",
}  # fmt: skip


def _listed(items: Iterable[str], last: str = "or") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"


def value_in_words(feature: str, value: str) -> str:
    names = _listed(value_name(unlayered(feature), one) for one in value.split(","))
    return f"{names.lower()} person" if unlayered(feature) == "Person" else names


def _feature_in_words(feature: str, value: str) -> str:
    if value == "1,2,3":
        return f"marks {_a(layer_name(layer_of(feature)))} argument"
    if value_name(unlayered(feature), value) in (value, "Yes") and "," not in value:
        return f"has {feature}={value}"
    return f"is {value_in_words(feature, value)}"


def _conditions(pattern: Pattern) -> Iterator[str]:
    """Each follows a word's name, as in “the verb is Passive”."""
    if pattern.form:
        yield f"is {_listed(map(quoted, pattern.form))}"
    elif pattern.upos:
        yield f"is {_listed(_a(_CLASSES.get(tag, tag)) for tag in pattern.upos)}"
    if pattern.ending:
        yield f"ends in {_listed(map(quoted, pattern.ending))}"
    if pattern.relation:
        yield f"is {_listed(_a(relation_name(each)) for each in pattern.relation)}"
    if pattern.case:
        yield f"is {_listed(value_in_words('Case', each) for each in pattern.case)}"
    yield from (_feature_in_words(name, value) for name, value in parse_pairs(pattern.feats).items())
    if below := pattern.dependent:
        named = [*map(quoted, below.form)] or [_a(relation_name(each)) for each in below.relation]
        yield f"has {_listed(named or ['a certain dependent'])}"
    if pattern.head:
        yield f"depends on a word that {_listed([*_conditions(pattern.head)] or ['is anything'], 'and')}"


def _where(conditions: list[str]) -> str:
    return f" where {_listed(conditions, 'and')}" if conditions else ""


def _seen(seen: Seen | None) -> str:
    return f" ({seen.times:,} of {seen.of:,} cases)" if seen else ""


def _context(exemption: Exemption) -> str:
    conditions = [f"it {each}" for each in _conditions(exemption.verb)]
    conditions += [f"its goal {each}" for each in _conditions(exemption.goal)]
    return _where([*conditions, "its goal follows it"] if exemption.goal_follows else conditions)


def where_exempt(exemption: Exemption) -> str:
    return f"in this language{_context(exemption)}{_seen(exemption.seen)}"


def _exemption(exemption: Exemption) -> str:
    verb = f"A verb's {layer_name(exemption.layer)} marker" if exemption.layer else "A verb"
    context = f"{_context(exemption)}{_seen(exemption.seen)}"
    if not exemption.value:
        return f"{verb} often lacks its goal's {exemption.feature}{context}, so such a clash gets no verdict."
    how = "is nearly always" if exemption.always else "may be"
    value = value_in_words(exemption.feature, exemption.value)
    return f"{verb} {how} {value} in spite of its goal{context}."


def _silent(entry: Silent) -> str:
    argument = relation_name(entry.relation)
    if entry.case:
        argument = f"{value_in_words('Case', entry.case)} {argument}"
    if entry.layer and entry.layer not in ROLE_OF_LAYER:
        argument += f" for the {layer_name(entry.layer)} marker"
    context = _where([f"the verb {each}" for each in _conditions(entry.verb)]) + _seen(entry.seen)
    if entry.rare:
        return f"Otherwise {_a(argument)} is seldom silent{context}, so a clause that needs that gets no verdict."
    return f"{_a(argument).replace('a', 'A', 1)} may be silent{context}."


def _marker(marker: Marker) -> str:
    case = value_in_words("Case", marker.on.get("obj", marker.case))
    on = " on an object" if "obj" in marker.on else ""
    return f"{_listed(map(quoted, marker.adpositions))} marks the {case}{on}."


def _assumed(entry: Assumed) -> str:
    values = " ".join(value_in_words(name, value) for name, value in parse_pairs(entry.feats).items())
    goal = _listed([*_conditions(entry.word)] or ["is anything"], "and")
    return f"Where the tree does not say, a goal that {goal} may be taken as {values}{_seen(entry.seen)}."


def describe_profile(profile: Profile) -> list[str]:
    default = ", ".join(value_in_words(name, value) for name, value in profile.default.items())
    markers = [_marker(marker) for marker in profile.marker if marker.adpositions]
    free = [name for name in IN_CONCORD if name not in profile.concord]
    return [
        f"With no goal, as in an impersonal clause, a verb is {default}.",
        *map(_silent, profile.silent),
        *(markers or ["No adposition marks the Case of a subject or an object."]),
        *map(_exemption, profile.exemption),
        *([f"An adjective need not have its noun's {_listed(free)}."] if free else []),
        *map(_assumed, profile.assumed),
    ]


def learned_profile(model: Model) -> list[str]:
    """Nothing, unless training wrote its profile."""
    profile = model.encoding.learned_profile
    return describe_profile(profile) if profile else []
