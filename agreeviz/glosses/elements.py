"""One element of a gloss, such as ERG, 3SG or OM7. Each way of writing one is a rule, and the first that fits holds."""

import re
from collections.abc import Callable
from typing import NamedTuple

from agreeviz.glosses.abbreviations import LAYER, Conventions
from agreeviz.trees.labels import AGREEMENT_FEATURES

STEM, UNKNOWN = "stem", "unknown"  # the names of Labels that are no features
AGREEING = (*AGREEMENT_FEATURES, "Clusivity")
SHORT_NUMBERS = {"S": "SG", "P": "PL", "D": "DU", "NS": "NSG"}
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
ROMAN = "|".join(reversed(_ROMAN))
_NUMBER = "NSG|SG|PL|DU|DL"
_ROLE = "SBJ|SUBJ|OBJ|POSS|ERG|ABS|DAT|NOM|ACC|SM|OM|IO|[SOAP]"
_FUSED = re.compile(
    rf"""(?:(?P<role_before>{_ROLE})(?=[123]))?
    (?P<person>[123])?
    (?P<gender>[MF]|N(?!S))?
    (?P<number>{_NUMBER}|NS|[SPD])?
    (?P<gender_after>[MFN])?
    (?P<clusivity>INCL|EXCL)?
    (?P<role>{_ROLE})?
    (?:(?<=[OP])(?P<number_of_object>{_NUMBER}))?""",
    re.VERBOSE,
)
# Bantuists call a subject marker also subject agreement, concord or prefix.
_BANTU_ROLE = "[SO][MACP]?|SBJ|SUBJ|OBJ"
_BANTU = re.compile(rf"(?:(?P<before>{_BANTU_ROLE})|CL|NC|C)?(?P<number>\d\d?)[AB]?(?P<after>{_BANTU_ROLE})?")
_GENDER_CLASS = re.compile(rf"(?:G(?P<arabic>[1-8])|(?P<roman>{ROMAN}))(?P<number>{_NUMBER})?")
_STACKED = re.compile(r"(?P<first>[A-Z]{2,}(?=\d)|\d\d?(?:SG|PL|DU)?+(?=[A-Z]{2}))(?P<second>.+)")


class Label(NamedTuple):
    name: str  # a feature, UPOS or Layer
    value: str
    start: int = 0  # where it is in the gloss
    end: int = 0


class Element(NamedTuple):
    text: str  # in capitals
    start: int
    conventions: Conventions
    said: frozenset[str] = frozenset()  # the features that its morpheme has given so far
    is_counted: bool = False  # whether .SG or .PL follows

    def means(self, label: str, span: tuple[int, int] | None = None) -> list[Label]:
        """What a label gives, placed at a part of this element or at the whole."""
        start, end = span or (0, len(self.text))
        meant = self.conventions.meanings.get(label, {})
        return [Label(name, value, self.start + start, self.start + end) for name, value in meant.items()]


def is_number(label: str) -> bool:
    return bool(re.fullmatch(_NUMBER, label))


def _bantu_class(element: Element) -> list[Label] | None:
    """7, CL7, OM7 and 2SA, in a document with noun classes. Even there, 1.SG is a Person."""
    found = _BANTU.fullmatch(element.text)
    if not (found and element.conventions.classes) or (
        element.is_counted and element.text in ("1", "2", "3")
    ):
        return None
    if LAYER in element.said and re.fullmatch("[123]S", element.text):  # POSS.3S
        return None
    labels = [Label("NounClass", f"Bantu{int(found['number'])}")]
    if role := found["before"] or found["after"]:
        labels += element.means("SBJ" if role.startswith("S") else "OBJ")
    return labels


def _p_for_person(element: Element) -> list[Label] | None:
    """3P.SG"""
    if element.is_counted and re.fullmatch("[123]P", element.text):
        return element.means(element.text.removesuffix("P"), (0, 1))
    return None


def _number_after_gender(element: Element) -> list[Label] | None:
    """F.S and M.P, where S and P are no roles."""
    if element.text in ("S", "P") and "Gender" in element.said and "Number" not in element.said:
        return element.means(SHORT_NUMBERS[element.text])
    return None


def _subject_after_features(element: Element) -> list[Label] | None:
    """1SG.SUBJ, which is no subjunctive."""
    if element.text == "SUBJ" and not element.said.isdisjoint(AGREEING):
        return element.means("SBJ")
    return None


def _abbreviation(element: Element) -> list[Label] | None:
    """Leipzig rule 3."""
    return element.means(element.text) if element.text in element.conventions.meanings else None


def _gender_class(element: Element) -> list[Label] | None:
    """III, G3 and IIPL, as in the Caucasus."""
    if not (found := _GENDER_CLASS.fullmatch(element.text)):
        return None
    labels = [Label("NounClass", found["roman"] or _ROMAN[int(found["arabic"]) - 1])]
    if found["number"]:
        labels += element.means(found["number"], found.span("number"))
    return labels


def _fused(element: Element) -> list[Label] | None:
    """Leipzig rules 5 and 5A, and what authors make of them: 3SG, 3ms, FSg, 1sgS, sgO, A3PL, 1sPOSS."""
    if not (found := _FUSED.fullmatch(element.text)):
        return None
    number = found["number"] or ""
    if not (found["person"] or len(number) > 1 or (number and found["gender"])):
        return None
    spelt = {part: label.replace("SUBJ", "SBJ") for part, label in found.groupdict().items() if label}
    if number:
        spelt["number"] = SHORT_NUMBERS.get(number, number)
    parts = {part: element.means(label, found.span(part)) for part, label in spelt.items()}
    if found["number_of_object"]:  # 1sgOsg: the role belongs to what follows it
        role, of_object = parts.pop("role"), parts.pop("number_of_object")
        parts["role"] = [Label(LAYER, "subj"), *of_object, *role]
    return [label for part in parts.values() for label in part]


def _numbered(element: Element) -> list[Label] | None:
    """GEN2 is the second genitive. Where there are noun classes, DEM2 is of class 2."""
    label = element.text[:-1]
    if re.fullmatch(r"[A-Z]{3,}\d", element.text) and label in element.conventions.meanings:
        is_class = element.conventions.classes and not any(
            name in element.conventions.meanings[label] for name in ("Tense", "Aspect", "Mood")
        )
        return None if is_class else element.means(label, (0, len(label)))
    return None


def _stacked(element: Element) -> list[Label] | None:
    """Two labels with no dot between them: DEM10, PRON2SG, 2HON. A class is read even beside an unknown one."""
    if not (found := _STACKED.fullmatch(element.text)):
        return None
    first, second = (
        read_element(element._replace(text=found[part], start=element.start + found.start(part)))
        for part in ("first", "second")
    )
    names = {label.name for label in (*first, *second)}
    return first + second if UNKNOWN not in names or "NounClass" in names else None


_RULES: tuple[Callable[[Element], list[Label] | None], ...] = (
    _bantu_class,
    _p_for_person,
    _number_after_gender,
    _subject_after_features,
    _abbreviation,
    _gender_class,
    _fused,
    _numbered,
    _stacked,
)


def read_element(element: Element) -> list[Label]:
    """One that no rule reads gives a single Label, named UNKNOWN."""
    if element.text not in element.conventions.unread:
        for rule in _RULES:
            if (labels := rule(element)) is not None:
                return labels
    return [Label(UNKNOWN, element.text)]
