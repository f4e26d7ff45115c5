"""What a document's labels tell about each other. Each clue gives meanings, as `Case=Erg`, by label."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from agreeviz.glosses.abbreviations import NOT_UNDERSTOOD, Conventions
from agreeviz.glosses.elements import STEM
from agreeviz.glosses.leipzig import Gloss, in_plain_letters, read_gloss
from agreeviz.glosses.proposals import english
from agreeviz.glosses.understanding import category
from agreeviz.trees.labels import NOMINAL, VERBAL

_HUMAN = re.compile("(?P<animacy>N?H)(?P<rest>SG|PL|M|F)")
_ANIMACY = {"H": "Hum", "NH": "Nhum"}
_LONGEST_CLASS, _LONGEST_LABEL = 3, 6  # letters


class _Glosses:
    """A document's different glosses, as they are read so far."""

    def __init__(self, glosses: Iterable[str], conventions: Conventions) -> None:
        self.conventions = conventions
        self.read = {gloss: read_gloss(gloss, conventions) for gloss in map(in_plain_letters, glosses)}
        self.text = " ".join(self.read).upper()
        self.unknown = sorted({label for gloss in self.read.values() for label in gloss.unknown})
        self.hosts = defaultdict[str, dict[str, Gloss]](dict)  # by label, the glosses that have it
        for text, gloss in self.read.items():
            for label in (*gloss.unknown, *gloss.readings):
                self.hosts[label][text] = gloss

    def has(self, *labels: str) -> bool:
        return any(self.hosts[label] for label in labels)

    def shows(self, feature: str, value: str) -> bool:
        return any(value in gloss.values(feature) for gloss in self.read.values())

    def kinds_with(self, label: str) -> set[str]:
        return {category(gloss) for gloss in self.hosts[label].values()}

    def is_only_beside_persons(self, label: str) -> bool:
        hosts = self.hosts[label].values()
        return bool(hosts) and all(gloss.values("Person") and not gloss.stem for gloss in hosts)


def _lower_case(glosses: _Glosses) -> dict[str, str]:
    """Small capitals are pasted as lower case. Such a label is no English word, and stands beside one."""
    beside, found = defaultdict[str, set[str]](set), set[str]()
    for text, gloss in glosses.read.items():
        words = set(filter(english.is_word, gloss.stems))
        if not words or re.search("[A-Z]{2}", text):
            continue
        for morpheme in gloss.morphemes:
            stems = {label.value for label in morpheme if label.name == STEM}
            for piece in stems - words:
                if piece.isascii() and piece.isalpha() and piece.islower() and len(piece) <= _LONGEST_LABEL:
                    beside[piece].add(min(words))
                    recurs, has_no_vowel = len(beside[piece]) > 1, not re.search("[aeiouy]", piece)
                    if recurs or has_no_vowel:
                        found.add(piece.upper())
    return dict.fromkeys(sorted(found), NOT_UNDERSTOOD)


def _near_and_far(glosses: _Glosses) -> dict[str, str]:
    """N.PST and F.PST are tenses where words have no Gender to agree in."""
    found = set(re.findall(r"\b[NFM]\.(?:PST|PAST|FUT)\b", glosses.text))
    has_gender = re.search(r"(?<![A-Z])(M|F|MASC|FEM)(SG|PL)?\b(?!\.(PST|PAST|FUT))", glosses.text)
    is_near_and_far = {label.partition(".")[0] for label in found} == {"N", "F"}
    if has_gender or not (glosses.conventions.classes or is_near_and_far):
        return {}
    return {label: "Tense=Fut" if label.endswith("FUT") else "Tense=Past" for label in sorted(found)}


def _neuter(glosses: _Glosses) -> dict[str, str]:
    """Beside a neuter, NSG and NPL are neuter too. “Non-singular” is for languages with a dual."""
    if glosses.shows("Number", "Dual") or not (glosses.shows("Gender", "Neut") or glosses.has("HPL")):
        return {}
    meanings = {"NSG": "Gender=Neut|Number=Sing", "NPL": "Gender=Neut|Number=Plur"}
    if not (glosses.has("HPL") or re.search(r"\bN\.(SG|PL)\b", glosses.text)):
        del meanings["NSG"]
    return {label: meant for label, meant in meanings.items() if label in glosses.text}


def _classes(glosses: _Glosses) -> dict[str, str]:
    """A short label that is part of a noun, and stands on verbs too, is a class: boy(V) V-come."""
    found = [
        label
        for label in glosses.unknown
        if label.isalpha()
        and len(label) <= _LONGEST_CLASS
        and not glosses.kinds_with(label).isdisjoint(VERBAL)
        and any(_is_inherent(label, text, gloss) for text, gloss in glosses.hosts[label].items())
    ]
    if any(len(label) == 1 for label in found):  # then so are the other letters
        found += [label for label in glosses.unknown if len(label) == 1]
    return {label: f"NounClass={label.capitalize()}|{_of_humans(label, glosses)}" for label in found}


def _is_inherent(label: str, text: str, gloss: Gloss) -> bool:
    """A longer suffix or clitic on nouns and verbs alike may well be “also” or “only”."""
    is_suffix = len(label) > 1 and re.search(rf"[-=]{label}\b", text.upper()) and not _HUMAN.fullmatch(label)
    return category(gloss) in NOMINAL and not is_suffix


def _humans(glosses: _Glosses) -> dict[str, str]:
    return {label: meant for label in glosses.unknown if (meant := _of_humans(label, glosses))}


def _of_humans(label: str, glosses: _Glosses) -> str:
    """HPL is human plural, and HF human feminine."""
    if not (found := _HUMAN.fullmatch(label)):
        return ""
    meant = {"Animacy": _ANIMACY[found["animacy"]], **glosses.conventions.meanings.get(found["rest"], {})}
    return "|".join(f"{name}={value}" for name, value in meant.items())


def _direct(glosses: _Glosses) -> dict[str, str]:
    """DIR is the opposite of inverse on verbs, and of oblique on nouns. Elsewhere it may be a directional."""
    if "DIR" not in glosses.unknown:
        return {}
    on_verbs = glosses.kinds_with("DIR") <= set(VERBAL)
    with_persons = all(gloss.values("Person") for gloss in glosses.hosts["DIR"].values())
    if glosses.has("INV") or (on_verbs and with_persons):
        return {"DIR": "Voice=Dir"}
    return {"DIR": "Case=Nom"} if glosses.has("OBL") and not on_verbs else {}


def _proximate(glosses: _Glosses) -> dict[str, str]:
    """Beside the obviative, PROX is no demonstrative."""
    return {"PROX": "Obviation=Prx"} if glosses.has("OBV") and glosses.has("PROX") else {}


def _beside_persons(glosses: _Glosses) -> dict[str, str]:
    """CL.1SG is a clitic and no classifier, and C-2SG a complementizer."""
    meanings = {"CL": "Clitic=Yes", "C": "UPOS=SCONJ"}
    return {label: meant for label, meant in meanings.items() if glosses.is_only_beside_persons(label)}


_CLUES: tuple[Callable[[_Glosses], dict[str, str]], ...] = (
    _lower_case,
    _near_and_far,
    _neuter,
    _beside_persons,
    _classes,
    _humans,
    _direct,
    _proximate,
)


def inferred(glosses: Iterable[str], conventions: Conventions) -> dict[str, str]:
    """Each clue builds on those before it. None overrules a meaning that the document or the user has given."""
    document, found = _Glosses(sorted(set(glosses)), conventions), dict[str, str]()
    for clue in _CLUES:
        if new := {
            label: meant for label, meant in clue(document).items() if not conventions.is_given(label)
        }:
            found |= new
            document = _Glosses(document.read, conventions.settled(found))
    return found
