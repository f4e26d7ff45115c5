"""ELAN's annotations (.eaf). Tiers are named freely, so their roles are told by the usual names."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from agreeviz.errors import InputError
from agreeviz.formats.documents.phrases import Glossed, Phrase, tidy, word_of, words_of
from agreeviz.formats.examples.example import leading_mark

# The first that fits. FLEx names its tiers as in A_morph-gls-en, and Toolbox as in ge@A.
_ROLES = {
    "translation": r"phrase (gls|lit)|\b(ft\w?|fte|fe|free|tr|trans|transl\w*|tradu\w+|english)\b",
    "number": r"\b(ref|segnum|id)\b",
    "other": r"\b(ps|pos|msa|cf|hn|type|notes?|nt|comments?|title)\b",
    "gloss": r"\b(g[elns]|gls|glos\w*)\b",
    "morphemes": r"\b(mb|mor\w*|gramm units)\b",
    "words": r"\b(words?|wd|mot)\b",
}
_DEEPEST = 10


@dataclass
class _Annotation:
    tier: str
    role: str
    text: str
    start: float = 0
    end: float = 0
    children: list["_Annotation"] = field(default_factory=list)

    def below(self, role: str, depth: int = _DEEPEST) -> Iterator["_Annotation"]:
        for child in self.children if depth else ():
            if child.role == role and child.text:
                yield child
            yield from child.below(role, depth - 1)


class _Placed(NamedTuple):
    annotation: _Annotation
    parent_tier: str | None
    parent: str | None  # or else it lies within its parent's time


def elan_phrases(root: Element, name: str) -> list[Phrase]:
    utterances = _utterances(root)
    if not any(next(each.below("gloss"), None) for each in utterances):
        tiers = ", ".join(tier.get("TIER_ID", "")[:40] for tier in root.findall("TIER")[:12]) or "none"
        raise InputError(
            f"{name} is an ELAN file with no glosses on a tier under the words. Its tiers are: {tiers}. "
            "Name the tier of glosses “gloss” or “ge”."
        )
    glossed_tiers = {each.tier for each in utterances if next(each.below("gloss"), None)}
    # A translation may be on a tier of its own, with the same times.
    beside = {(each.start, each.end): each.text for each in utterances if each.role == "translation"}
    return [
        _phrase(each, beside.get((each.start, each.end), ""))
        for each in sorted(utterances, key=lambda each: each.start)
        if each.tier in glossed_tiers
    ]


def _phrase(utterance: _Annotation, beside: str) -> Phrase:
    numbers = [utterance] if utterance.role == "number" else list(utterance.below("number"))
    spoken = utterance if utterance.role != "number" else next(utterance.below("text"), utterance)
    tiers = {each.tier for each in utterance.below("gloss")}
    words = words_of(_words(utterance, _in_english(tiers))) if tiers else []
    translations = {each.tier: each.text for each in utterance.below("translation")}
    return Phrase(
        numbers[0].text if numbers else "",
        words or [Glossed(form, "") for form in spoken.text.split()],
        translations[_in_english(set(translations))] if translations else beside,
        "" if words and leading_mark(words[0].form) else leading_mark(spoken.text),
    )


def _in_english(tiers: set[str]) -> str:
    """Of several tiers, the one to take: a morpheme's gloss says more than a word's."""
    return min(
        tiers,
        key=lambda tier: ("word" in tier.lower(), not re.search(r"(?i)\b(eng?\w*|ge|fte?)\b", tier), tier),
    )


def _words(whole: _Annotation, tier: str, depth: int = _DEEPEST) -> list[Glossed]:
    """What bears the glosses of `tier`, from any depth."""
    if glosses := [child.text for child in whole.children if child.tier == tier]:
        return _paired(whole.text, glosses)
    parts: dict[str, list[_Annotation]] = defaultdict(list)
    for child in whole.children if depth else ():
        parts[child.tier].append(child)
    bearers = next((run for run in parts.values() if any(_bears(each, tier) for each in run)), [])
    if not bearers:
        lines = [each for each in whole.children if each.role == "morphemes"]
        return words_of(Glossed(each.text, "") for each in lines) or _paired(whole.text, [])
    glossed = [word for each in bearers for word in _words(each, tier, depth - 1)]
    is_one_word = len(whole.text.split()) == 1 and whole.role != "number" and bearers[0].role == "morphemes"
    return [word_of(glossed)] if is_one_word else glossed


def _bears(annotation: _Annotation, tier: str) -> bool:
    return any(each.tier == tier for each in annotation.below("gloss"))


def _paired(text: str, glosses: list[str]) -> list[Glossed]:
    """One annotation may hold a whole line. If the counts differ, it is kept whole."""
    forms, tokens = text.split(), " ".join(glosses).split()
    if len(forms) == 1:
        return [Glossed(text, "-".join(gloss.strip("-") for gloss in glosses))]
    if not tokens:
        return [Glossed(form, "") for form in forms]
    if len(forms) == len(tokens):
        return list(map(Glossed, forms, tokens))
    return [Glossed(text, " ".join(tokens))]


def _role(tier: Element) -> str:
    for label in (tier.get("TIER_ID", "").partition("@")[0], tier.get("LINGUISTIC_TYPE_REF", "")):
        spelt = re.sub(r"[\W_\d]+", " ", label[:200].lower())
        if role := next((role for role, names in _ROLES.items() if re.search(names, spelt)), None):
            return role
    return "text"


def _utterances(root: Element) -> list[_Annotation]:
    """The annotations of the top tiers, each with those that depend on it."""
    times = _times(root)
    by_id, tiers, found = {}, defaultdict[str, list[_Annotation]](list), []
    for tier in root.findall("TIER"):
        name, role = tier.get("TIER_ID", ""), _role(tier)
        for element in _in_order(tier.findall("ANNOTATION/*")):
            start, end = (times.get(element.get(f"TIME_SLOT_REF{at}", ""), 0) for at in (1, 2))
            annotation = _Annotation(name, role, tidy(element.findtext("ANNOTATION_VALUE")), start, end)
            by_id[element.get("ANNOTATION_ID")] = annotation
            tiers[name].append(annotation)
            found.append(_Placed(annotation, tier.get("PARENT_REF"), element.get("ANNOTATION_REF")))
    for annotations in tiers.values():
        annotations.sort(key=lambda each: each.start)
    for annotation, above, reference in sorted(found, key=lambda each: each.annotation.start):
        if reference in by_id and reference:
            by_id[reference].children.append(annotation)
        elif above and (at := bisect_right(tiers[above], annotation.start, key=lambda each: each.start)):
            tiers[above][at - 1].children.append(annotation)
    return [annotation for annotation, above, reference in found if not above and not reference]


def _times(root: Element) -> dict[str, float]:
    """A slot with no time comes just after the one before it."""
    times, last = {}, 0.0
    for slot in root.iterfind("TIME_ORDER/TIME_SLOT"):
        value = slot.get("TIME_VALUE", "")
        last = float(value) if value.isdecimal() else last + 0.001
        times[slot.get("TIME_SLOT_ID", "")] = last
    return times


def _in_order(elements: list[Element]) -> list[Element]:
    """The parts of a word each name the one before them, and may stand in any order in the file."""
    following = {
        each.get("PREVIOUS_ANNOTATION"): each for each in elements if each.get("PREVIOUS_ANNOTATION")
    }
    ordered = []
    for first in (each for each in elements if not each.get("PREVIOUS_ANNOTATION")):
        element: Element | None = first
        while element is not None:
            ordered.append(element)
            element = following.pop(element.get("ANNOTATION_ID"), None)
    return [*ordered, *following.values()]
