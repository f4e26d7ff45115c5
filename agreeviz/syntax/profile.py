"""Language profiles: what agrees in a language, and how its treebanks show Case."""

import unicodedata
from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from agreeviz.errors import InputError
from agreeviz.files import read_bytes
from agreeviz.paths import ASSETS
from agreeviz.schema import Record, check_format, parse_toml, validate
from agreeviz.trees.labels import (
    misspelling,
    standard_feats,
    standard_feature,
    standard_relation,
    standard_value,
)
from agreeviz.trees.sentence import Word

FORMAT = 3
MAX_BYTES = 1_000_000
MOST_LAYERS = 4
IN_CONCORD = ("Gender", "Number", "NounClass")


@lru_cache(maxsize=1 << 16)
def normal_form(text: str) -> str:
    """Spelling as it is compared: NFC, lower case, and without the invisible joiners of Indic text."""
    return unicodedata.normalize("NFC", text).casefold().replace("\u200d", "").replace("\u200c", "").strip()


def _standard_default(default: dict[str, str]) -> dict[str, str]:
    if not default:
        raise ValueError("name at least one agreeing feature with its default value")
    if any(not value.strip() or "," in value for value in default.values()):
        raise ValueError("each feature needs exactly one default value")
    if misplaced := sorted(default.keys() & Profile.model_fields.keys()):
        raise ValueError(
            f"“{misplaced[0]}” is not a feature; in a profile, move its line above the first [heading]"
        )
    return _standard_features(default)


def _standard_features(features: dict[str, str]) -> dict[str, str]:
    standard = {
        standard_feature(name): standard_value(standard_feature(name), value)
        for name, value in features.items()
    }
    for name, value in standard.items():
        if slip := misspelling(name, value):
            raise ValueError(slip)
    return standard


def _one_spelling(text: str) -> str:
    if "," in text:
        raise ValueError(f'“{text}” is several words; give each its own quotes, as in ["ne", "ko"]')
    return normal_form(text)


def _standard_case(case: str) -> str:
    values = case.rpartition("=")[2].split(",")
    return ",".join(sorted(_standard_features({"Case": value})["Case"] for value in values))


Value = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value)
]  # Person = 3
Features = Annotated[dict[str, Value], AfterValidator(_standard_features)]
Defaults = Annotated[dict[str, Value], AfterValidator(_standard_default)]
CaseName = Annotated[str, AfterValidator(_standard_case)]
Spelling = Annotated[str, AfterValidator(_one_spelling)]
Feature = Annotated[str, AfterValidator(standard_feature)]
Feats = Annotated[str, AfterValidator(standard_feats)]
Relation = Annotated[str, AfterValidator(standard_relation)]
LayerName = Annotated[
    str, AfterValidator(str.lower), Field(pattern=r"^[a-zA-Z]{0,12}$")
]  # "" is for plain features
Layers = Annotated[
    tuple[LayerName, ...],
    AfterValidator(lambda names: tuple(dict.fromkeys(names))),
    Field(max_length=MOST_LAYERS),
]


class Marker(Record):
    """One Case and the ways in which it shows."""

    case: CaseName
    on: dict[Relation, CaseName] = Field(default_factory=dict)  # another Case on these relations
    adpositions: tuple[Spelling, ...] = ()
    pronouns: tuple[Spelling, ...] = ()
    feats: tuple[CaseName, ...] = ()

    def case_of(self, word: Word) -> str:
        return self.on.get(word.deprel) or self.on.get(word.relation, self.case)


class Resolution(Record):
    """How conjuncts' features add up. Person is the lowest, in any language."""

    mixed: Features = Field(default_factory=dict)  # where they differ; if unlisted, the default
    dual: bool = False  # whether two singulars make a dual, and not a plural
    disjunctions: tuple[Spelling, ...] = ()  # with these, only the closest conjunct counts


class Pattern(Record):
    """Which words are meant. All that it gives must hold, and a list means any of its members."""

    relation: tuple[Relation, ...] = ()
    upos: tuple[Annotated[str, AfterValidator(str.upper)], ...] = ()
    form: tuple[Spelling, ...] = ()  # or lemma
    ending: tuple[Spelling, ...] = ()
    case: tuple[CaseName, ...] = ()  # as the search reads it; "None" for a word without
    feats: Feats = "_"
    head: "Pattern | None" = None
    dependent: "Pattern | None" = None


def _one_feature(option: str) -> str:
    feats = standard_feats(option)
    if "|" in feats:
        raise ValueError(f"“{option}” should set one feature")
    return feats


class Choice(Record):
    """Something that a reader cannot hear. A verdict tries each option."""

    name: str  # {} stands for the word
    word: Pattern
    # Such as "LDA=Yes", or "" for the word as it is. With none, the grammar does not cover such a probe.
    options: tuple[Annotated[str, AfterValidator(_one_feature)], ...]
    doubt: str = ""  # if given, only the first option earns “derived”, and this says why


class ProbeKind(Record):
    """Probes with weights of their own, such as a French participle under être. The first that fits counts."""

    name: Annotated[str, Field(pattern=r"^[a-z]{1,20}$")]
    word: Pattern


class Seen(NamedTuple):
    """The evidence for something that was learned."""

    times: int
    of: int

    @property
    def share(self) -> float:
        return self.times / self.of if self.of else 0.0


class Silent(Record):
    """An argument that may be dropped. For each layer, the first entry that fits the clause counts."""

    relation: Relation = "nsubj"
    case: CaseName | None = None
    layer: LayerName = ""
    feats: Feats = "_"  # those that it must have, whatever the probe shows
    verb: Pattern = Pattern()  # a verb has its auxiliaries' features too
    rare: bool = False  # a sentence that needs it is undecided
    seen: Seen | None = None


class Exemption(Record):
    """Where a verb need not have its goal's value of one feature."""

    feature: Feature
    layer: LayerName = ""
    value: Value | None = None  # what it may show instead; with none, a clash is undecided
    always: bool = False  # a verb that agrees all the same is undecided
    verb: Pattern = Pattern()
    goal: Pattern = Pattern()
    goal_follows: bool = False
    seen: Seen | None = None

    @field_validator("value")
    @classmethod
    def _standard(cls, value: str | None, info: ValidationInfo) -> str | None:
        feature = info.data.get("feature")
        return _standard_features({feature: value})[feature] if feature and value else value


class Assumed(Record):
    """What a goal may be taken to have where the tree does not say. Any other value stays undecided."""

    word: Pattern
    feats: Feats
    seen: Seen | None = None


class Profile(Record):
    format: int
    name: str
    learned: bool = False  # counted in a treebank, and not written by a person
    default: Defaults
    other_adposition: CaseName | None = None  # without it, an unlisted adposition leaves Case alone
    marker: tuple[Marker, ...] = ()
    phrase_final: tuple[Relation, ...] = ()  # dependents that carry their noun's Case when they follow it
    pronouns: dict[Spelling, Feats] = Field(default_factory=dict)  # missing FEATS
    implied: Features = Field(default_factory=dict)  # for a goal that does not show the feature
    layers: Layers = ()  # one probe for each, as for Number[abs] and Number[erg]
    resolution: Resolution = Resolution()
    controller: Literal["subject", "unmarked"] = "subject"  # the textbook rule, for the goal rate
    probe: tuple[ProbeKind, ...] = ()  # for the switch probes=apart
    # For verdicts alone.
    choice: tuple[Choice, ...] = ()
    silent: tuple[Silent, ...] = ()
    exemption: tuple[Exemption, ...] = ()
    assumed: tuple[Assumed, ...] = ()
    concord: tuple[Feature, ...] = IN_CONCORD  # what adjectives and articles must have of their noun
    required: Layers = ()  # in these layers, a verb has a marker if and only if it has the argument
    # For RR grammars: a relation, or a verb's dependent with a Case as in "obl/Dat", and what it counts as.
    relations: dict[Relation, Literal["SBJ", "OBJ", "COM", "I-COM", "CNJ"]] = Field(default_factory=dict)

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    @field_validator("marker")
    @classmethod
    def _one_case_each(cls, markers: tuple[Marker, ...]) -> tuple[Marker, ...]:
        listed = Counter(form for marker in markers for form in {*marker.adpositions})
        if repeated := [form for form, count in listed.items() if count > 1]:
            raise ValueError(
                f"the adposition “{repeated[0]}” is under two markers; “on” gives it a Case by relation"
            )
        return markers


def profile_codes() -> list[str]:
    return sorted(path.stem for path in (ASSETS / "profiles").glob("*.toml"))


@cache
def bundled_profile(code: str) -> Profile:
    if code not in (codes := profile_codes()):
        raise InputError(f"There is no language profile “{code}”; there are {', '.join(codes)}.")
    return read_profile(ASSETS / "profiles" / f"{code}.toml")


def read_profile(path: Path) -> Profile:
    return parse_profile(read_bytes(path, MAX_BYTES), path.name)


def parse_profile(data: bytes, name: str) -> Profile:
    return validate(Profile, parse_toml(data, name, MAX_BYTES), name)
