"""From what a list of abbreviations calls a label, such as “past participle”, to what it means."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache

from agreeviz.glosses.abbreviations import CATEGORY, LAYER, NOT_UNDERSTOOD, bundled_meanings
from agreeviz.glosses.elements import AGREEING
from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import format_pairs

_OF_ARGUMENTS = frozenset({*AGREEING, "Case", LAYER})
_CLASS = re.compile(
    r"(noun |gender |agreement )*(class(es)?|genders?)( (markers?|prefix(es)?|agreement|\w))*"
)
_ENOUGH_LETTERS = 4  # to know “ergative” in “Ergativ”


@cache
def _terms() -> dict[str, Mapping[str, str]]:
    """The longest first."""
    names = tomllib.loads((ASSETS / "label-names.toml").read_text(encoding="utf-8"))
    terms = {
        " ".join(term.split()): bundled_meanings()[label]
        for label, listed in names.items()
        for term in listed.split(",")
    }
    return dict(sorted(terms.items(), key=lambda entry: -len(entry[0])))


def _read(definition: str) -> tuple[dict[str, str], list[str]]:
    """What its terms mean, and the words that are left over."""
    text = " ".join(re.findall(r"\w+", re.sub(r"\bnon[- ]", "non", definition.lower())))
    text, meant = f" {text} ", dict[str, str]()
    for term, pairs in _terms().items():
        if f" {term} " in text and all(meant.get(name, value) == value for name, value in pairs.items()):
            text = text.replace(f" {term} ", " ")
            meant |= pairs
    return meant, text.split()


def understood_wholly(definition: str) -> dict[str, str] | None:
    """By the first wording that is: “narrative case (ergative)” has two."""
    for wording in (definition, *re.split(r"[/(),]| or ", definition)):
        meant, left = _read(wording)
        if wording.strip() and not left and not ("case" in wording.lower().split() and "Case" not in meant):
            return meant
    return None


def defined(label: str, definition: str) -> str | None:
    """The meaning, or None where the usual reading of the label stands."""
    usual, whole = bundled_meanings().get(label), understood_wholly(definition)
    if label.isdecimal() and (usual is not None or not whole):  # a Person or a class, as the glosses show
        return None
    if label.isalpha() and _CLASS.fullmatch(definition.lower()):
        is_a_name = len(label) == 1 or definition.lower().endswith(f" {label.lower()}")
        return f"NounClass={label.capitalize()}" if is_a_name and label != "I" else None
    meant, _ = _read(definition)
    if whole is not None:
        meant = whole
    elif not meant or not _OF_ARGUMENTS.isdisjoint(meant) or "case" in definition.lower().split():
        # “Remote past” is a past, but “plural addressee” is no plural subject.
        return None if _may_be_the_usual(label, definition) else NOT_UNDERSTOOD
    if usual is not None and _say_the_same(usual, meant):
        return None
    if len(meant) > 1 and meant.get(CATEGORY) == "VERB" and _OF_ARGUMENTS.isdisjoint(meant):
        del meant[CATEGORY]  # a tense says so already
    return format_pairs(meant) if meant else ""


def _say_the_same(usual: Mapping[str, str], meant: Mapping[str, str]) -> bool:
    if not (usual and meant):
        return (
            _OF_ARGUMENTS.isdisjoint({*usual, *meant}) and "Definite" not in usual and "Clitic" not in meant
        )
    return usual.items() <= meant.items() or meant.items() <= usual.items()


def _may_be_the_usual(label: str, definition: str) -> bool:
    """As “agent-like argument” is for A, and “modal particle” is not for M."""
    usual = bundled_meanings().get(label)
    if usual is None or _OF_ARGUMENTS.isdisjoint(usual):
        return True
    names = {label.lower(), *(term[:_ENOUGH_LETTERS] for term, pairs in _terms().items() if pairs == usual)}
    return any(word[:_ENOUGH_LETTERS] in names for word in re.findall(r"\w+", definition.lower()))
