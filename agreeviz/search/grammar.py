"""A grammar is a list of probes, in the field's words. docs/grammars.md describes its file.

>>> Grammar(name="georgian", probe=[{"copies": "Person", "meets": ["object", "subject"], "stops_at": "participant"}])
"""

import json
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from agreeviz.errors import quoted, suggestion
from agreeviz.schema import Record, check_format
from agreeviz.syntax.profile import MOST_LAYERS, CaseName, Features, Pattern
from agreeviz.trees.labels import AGREEMENT_FEATURES, CASES, Layer

FORMAT = 1
MOST_PROBES = 12

# Each kind of word that can bear a probe, with its parts of speech.
BEARERS = {
    "verb": ("VERB", "AUX"), "finite verb": ("VERB", "AUX"), "auxiliary": ("AUX",), "participle": ("VERB", "AUX"),
    "adjective": ("ADJ",), "article": ("DET",), "numeral": ("NUM",), "complementizer": ("SCONJ",),
    "adposition": ("ADP",),
}  # fmt: skip
ARGUMENTS = ("subject", "object", "indirect object")
CLAUSES = ("infinitive", "clause")
GOALS = (*ARGUMENTS, "noun", *CLAUSES)
FILTERS = (
    "pronoun",
    "clitic",
    "participant",
    "third person",
    "plural",
    "preceding",
    "preceding or pronoun",
    "topic",
)
STOPS = ("anything", "participant", "speaker", "addressee", "plural", "nothing")
NARROWINGS = ("participant", "plural")
SHOWINGS = ("last", "first", "all", "default")
CONJUNCTS = ("resolved", "highest", "closest", "default")
COPIED = (*AGREEMENT_FEATURES, "Case", "Definite")
# By its name here, the layer that a gloss puts a marker's features in.
MARKERS: dict[str, Layer] = {
    "plain": None, "subject": "subj", "object": "obj", "indirect object": "io",
    "absolutive": "abs", "ergative": "erg", "dative": "dat", "none": "unspoken",
}  # fmt: skip
USUAL_DEFAULTS = {"Gender": "Masc", "Number": "Sing", "Person": "3", "Case": "Nom", "Definite": "Ind"}


# Other names that the field has for them.
_SYNONYMS = {
    "direct object": "object", "determiner": "article", "preposition": "adposition",
    "postposition": "adposition", "complementiser": "complementizer", "hearer": "addressee",
    "noun class": "nounclass", "definiteness": "definite",
}  # fmt: skip


def _one_of(known: Collection[str]) -> AfterValidator:
    """Capitals, hyphens and a plural ending make no difference."""
    spellings = {word.lower().removesuffix("s"): word for word in known}

    def check(typed: str) -> str:
        words = " ".join(re.split(r"[\s_-]+", typed.strip().lower()))
        plain = _SYNONYMS.get(words) or _SYNONYMS.get(words.removesuffix("s"), words)
        if word := spellings.get(plain.removesuffix("s")):
            return word
        advice = suggestion(words, known) or f" The choices are: {', '.join(known)}."
        raise ValueError(f"{quoted(typed)} is not known here.{advice}")

    return AfterValidator(check)


def _as_list(typed: Any) -> Any:
    """One word needs no square brackets, and several may share their quotes."""
    if isinstance(typed, str):
        return typed.split(",")
    return [typed] if isinstance(typed, dict) else typed


def _probe_name(typed: str) -> str:
    if not re.fullmatch("[a-z]{0,20}", name := typed.strip().lower()):
        raise ValueError("a probe's name is one word of up to 20 letters, from a to z")
    return name


class _Entries(Record):
    @model_validator(mode="before")
    @classmethod
    def _in_small_letters(cls, typed: Any) -> Any:
        """`Stops-at` is stops_at. If both are there, the first is left to be refused."""
        if not isinstance(typed, dict):
            return typed
        entries = dict(typed)
        for key in typed:
            if (plain := re.sub("[ -]", "_", key.lower())) not in entries:
                entries[plain] = entries.pop(key)
        return entries


_SEVERAL = BeforeValidator(_as_list)
_ONCE_EACH = AfterValidator(lambda words: tuple(dict.fromkeys(words)))
Case = Annotated[CaseName, _one_of(CASES)]
Cases = Annotated[tuple[Case, ...], _SEVERAL, _ONCE_EACH]
Conjuncts = Annotated[tuple[Annotated[str, _one_of(CONJUNCTS)], ...], _SEVERAL, _ONCE_EACH]


class DraftProbe(_Entries):
    """Each entry is well formed, but together they may not make sense yet."""

    # Which words bear it, and which marker it fills.
    on: Annotated[tuple[Annotated[str, _one_of(BEARERS)], ...], _SEVERAL, _ONCE_EACH] = ("verb",)
    where: Annotated[tuple[Pattern, ...], _SEVERAL] = ()  # any one of them
    unless: Annotated[tuple[Pattern, ...], _SEVERAL] = ()
    marker: Annotated[str, _one_of(MARKERS)] = "plain"
    copies: Annotated[tuple[Annotated[str, _one_of(COPIED)], ...], _SEVERAL, _ONCE_EACH] = ()
    yields: bool = False  # it fills the marker only if the probe before it finds no goal
    name: Annotated[str, AfterValidator(_probe_name)] = ""  # before its weights, as in participle/left:obj

    # What it meets, and can see.
    meets: Annotated[tuple[Annotated[str, _one_of(GOALS)], ...], _SEVERAL, _ONCE_EACH] = ()
    cases: Cases | None = None  # None is all. A noun without Case is always seen.
    only: Annotated[tuple[Annotated[str, _one_of(FILTERS)], ...], _SEVERAL, _ONCE_EACH] = ()
    blocked_by: Cases = ()  # between the verb and a lower clause
    blocked_by_complementizer: bool = False
    participants_blocked_by: Cases = ()

    # Several goals.
    stops_at: Annotated[str, _one_of(STOPS)] = "anything"
    narrows_to: Annotated[str, _one_of(NARROWINGS)] | None = None
    shows: Annotated[str, _one_of(SHOWINGS)] = "last"  # if it is never stopped

    conjuncts: Conjuncts = ("resolved",)
    conjuncts_after: Conjuncts = ()  # for a goal that is no subject before its verb, if it differs

    optional: bool = False  # the default will always do
    optional_long_distance: bool = False
    obligatory: bool = False  # a goal must show on the word
    crashes: bool = False  # if it finds no goal

    def faults(self) -> Iterator[str]:
        if not self.on:
            yield "say which words it is on"
        if self.marker == "none" and self.copies:
            yield "a probe with the marker “none” copies nothing"
        if self.marker != "none" and not self.copies:
            yield "say what it copies, or give it the marker “none”"
        if not self.meets:
            yield "say what it meets, such as the subject"
        if "noun" in self.meets and (others := set(self.only) - {"pronoun"}):
            yield f"a probe that meets its own noun cannot see only “{min(others)}”"
        if "preceding or pronoun" in self.only and self.meets[1:]:
            yield "“preceding or pronoun” needs a probe that meets one argument"
        if self.narrows_to and not self.goes_on:
            yield "a probe that stops at anything cannot narrow: say what it stops at"
        if not self.conjuncts:
            yield "say what it takes from conjuncts"

    @property
    def layer(self) -> Layer:
        return MARKERS[self.marker]

    @property
    def goes_on(self) -> bool:
        """Whether it may meet several goals."""
        return self.stops_at != "anything"

    @property
    def tags(self) -> list[str]:
        return [tag for bearer in self.on for tag in BEARERS[bearer]]


class ProbeRule(DraftProbe):
    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for fault in self.faults():
            raise ValueError(fault)
        return self


class Fault(NamedTuple):
    words: str
    place: int | None = None  # of its probe, unless it is the whole grammar's


class DraftGrammar(_Entries):
    """What the editor holds. It is a grammar once it has no faults."""

    format: int = FORMAT
    name: Annotated[str, Field(min_length=1, max_length=60)] = "my grammar"
    description: str | None = None
    credit: str | None = None
    default: Features = Field(default_factory=dict)  # where it is not the usual one
    silent: Annotated[tuple[Annotated[str, _one_of(ARGUMENTS)], ...], _SEVERAL, _ONCE_EACH] = ("subject",)
    must_reach: Annotated[str, _one_of(("participants", "clitics"))] | None = None
    clauses_are_phases: bool = False
    case_on_last_word: bool = False
    mixed: Features = Field(default_factory=dict)  # what conjuncts resolve to where they differ
    dual: bool = False
    probe: Annotated[tuple[DraftProbe, ...], Field(max_length=MOST_PROBES)] = ()

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    def faults(self) -> Iterator[Fault]:
        for place, rule in enumerate(self.probe):
            yield from (Fault(words, place) for words in rule.faults())
            earlier = [each for each in self.probe[:place] if each.marker == rule.marker]
            if rule.yields and not earlier:
                yield Fault("it yields, but no probe before it fills its marker", place)
            if rule.yields and any(each.yields for each in earlier):
                yield Fault("it yields, but only one probe for a marker may", place)
        if not self.probe:
            yield Fault("a grammar needs a probe")
        elif not self.features:
            yield Fault("at least one probe must copy a feature")
        for name in self.features:
            if name not in USUAL_DEFAULTS | self.default:
                yield Fault(f'{name} needs a default, as in default = {{ {name} = "I" }}')
        if len(self.layers) > MOST_LAYERS:
            yield Fault(f"a grammar may have up to {MOST_LAYERS} different markers")

    @cached_property
    def features(self) -> list[str]:
        return [name for name in COPIED if any(name in rule.copies for rule in self.probe)]

    @cached_property
    def layers(self) -> list[Layer]:
        return list(dict.fromkeys(rule.layer for rule in self.probe))

    def as_written(self) -> dict[str, Any]:
        """Only what differs from the usual."""
        return {"format": self.format, **self.model_dump(mode="json", exclude_defaults=True)}


class Grammar(DraftGrammar):
    probe: Annotated[tuple[ProbeRule, ...], Field(max_length=MOST_PROBES)]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for words, place in self.faults():
            raise ValueError(words if place is None else f"probe {place + 1}: {words}")
        return self

    @cached_property
    def prefixes(self) -> list[str | None]:
        """For each probe, what its own weights begin with. The first for each marker has that marker's weights."""
        prefixes: list[str | None] = []
        for place, rule in enumerate(self.probe):
            earlier = [each for each in self.probe[:place] if each.marker == rule.marker]
            free = (name for name in _names_for(rule, earlier) if name not in (*prefixes, *MARKERS.values()))
            prefixes.append(next(free) if earlier else None)
        return prefixes

    def shares_its_words(self, rule: ProbeRule) -> bool:
        """Whether it takes only some of its marker's features from an earlier probe on the same words."""
        earlier = self.probe[: self.probe.index(rule)]
        return not rule.yields and any(
            each.marker == rule.marker
            and _on_the_same_words(each, rule)
            and set(each.copies) - set(rule.copies)
            for each in earlier
        )

    @cached_property
    def splits(self) -> bool:
        return any(map(self.shares_its_words, self.probe))

    def to_toml(self) -> str:
        content = self.as_written()
        probes = content.pop("probe")
        blocks = [_entries(content), *(f"[[probe]]\n{_entries(rule)}" for rule in probes)]
        return "\n".join(blocks)


def _on_the_same_words(one: ProbeRule, other: ProbeRule) -> bool:
    return bool(set(one.tags) & set(other.tags)) and {*one.on, *other.on} != {"finite verb", "participle"}


def _names_for(rule: ProbeRule, earlier: list[ProbeRule]) -> Iterator[str]:
    if rule.name:
        name = rule.name
    elif rule.copies and any(each.on == rule.on and not rule.where for each in earlier):
        name = rule.copies[0].lower()
    else:
        name = "modifier" if rule.on[0] in ("adjective", "article", "numeral") else rule.on[0].split()[0]
    yield name
    yield from (name + letter for letter in "bcdefghijklmnopqrstuvwxyz")


def _entries(table: dict[str, Any]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{ "
            + ", ".join(
                f"{json.dumps(key) if not key.isalnum() else key} = {_value(item)}"
                for key, item in value.items()
            )
            + " }"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
