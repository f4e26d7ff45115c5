"""What is known of a system: the languages that have it, and the generalisations that exclude it.

Each generalisation is read weakly, as a claim about a whole language, so that what it excludes is beyond dispute.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from agreeviz.hindi.systems import CELLS, pattern_of
from agreeviz.search.model.files import bundled_model

# The bundled languages with one marker and all of the paradigm's Cases. English, say, fills only its first row.
_LANGUAGES = ("hindi", "urdu", "marathi", "gujarati", "nepali")


class Generalisation(NamedTuple):
    name: str
    forbids: str
    excludes: Callable[[str], bool]


def _objects_only(pattern: str) -> bool:
    return "O" in pattern and "S" not in pattern


def _dependent_case_only(pattern: str) -> bool:
    cases = {
        subject if letter == "S" else object_case
        for (subject, object_case), letter in zip(CELLS, pattern, strict=True)
        if letter in "SO"
    }
    return bool(cases) and "Nom" not in cases


def _ergative_on_accusative(pattern: str) -> bool:
    """The intransitive subject goes with the object, in agreeing or in not agreeing, and against the other subject."""
    controller = dict(zip(CELLS, pattern, strict=True))
    return (controller["Nom", None], controller["Nom", "Acc"]) in (("S", "O"), ("D", "S"))


GENERALISATIONS = (
    Generalisation(
        "Moravcsik, by function", "agreement with objects but never with a subject", _objects_only
    ),
    Generalisation(
        "Moravcsik, by Case",
        "agreement with an Ergative or Accusative but never with a Nominative",
        _dependent_case_only,
    ),
    Generalisation("Bobaljik's gap", "ergative agreement where Case is accusative", _ergative_on_accusative),
)


def excluded_by(pattern: str) -> list[Generalisation]:
    return [each for each in GENERALISATIONS if each.excludes(pattern)]


def languages_with(pattern: str) -> list[str]:
    return [name.title() for name, own in _patterns_of_languages().items() if own == pattern]


@cache
def _patterns_of_languages() -> dict[str, str | None]:
    return {name: pattern_of(bundled_model(name)) for name in _LANGUAGES}
