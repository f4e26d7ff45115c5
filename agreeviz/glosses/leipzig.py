"""One gloss, by the Leipzig rules: its English stems, and its labels morpheme by morpheme.

>>> read_gloss("1SG.POSS-house-PL", Conventions()).features(verbal=False)
{'Number': 'Plur', 'Person[psor]': '1', 'Number[psor]': 'Sing'}
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from agreeviz.glosses.abbreviations import CATEGORY, LAYER, Conventions, bundled_meanings, label_for
from agreeviz.glosses.elements import (
    ROMAN,
    SHORT_NUMBERS,
    STEM,
    UNKNOWN,
    Element,
    Label,
    is_number,
    read_element,
)
from agreeviz.glosses.markers import Placed, on_a_nominal, on_a_probe
from agreeviz.glosses.proposals import english
from agreeviz.trees.labels import unlayered

_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘꞯǫʀꜱᴛᴜᴠᴡʏᴢ‐‑–—−＞›", "ABCDEFFGHIJKLMNOPQQRSTUVWYZ----->>")
# Rules 2, 8, 9 and 10 divide morphemes, as do 4D and 4E. Rules 4, 6 and 7 only divide a morpheme's elements.
_NEW_MORPHEME = re.compile(r"[-=~<>\\]")
_ELEMENT = re.compile(r"[^-=~<>\\.:;_+,/\[\](){}*?!\s]+")
_CLASS_AND_STEM = re.compile(r"(?P<first>\d\d?(?:[ab](?=[A-Z]))?)(?P<second>[^\W\d][^\W\dA-Z]{2,})")
_STEM_AND_CLASS = re.compile(rf"(?P<first>[^\W\d][^\W\dA-Z]{{2,}})(?P<second>(?:{ROMAN})(?:SG|PL)?)")
_SHOWS_CLASSES = re.compile(
    r"""(?<![A-Z\d])(?:
        (?:[5-9]|1\d|2[0-3])[AB]?(?:\.?(?:[SO][MACP]?)\b|[-.]?(?-i:[a-zA-Z][a-z]{2}))  # 7OM, 7-book, 9Lucy
        |(?:SM|OM)\.?\d\d?\b|\d\.?OM\b|1\.?SM\b  # SM2, 2OM, 1SM
        |[12]A[-.](?-i:[a-z]{3})  # 1a-father
        |1[678]\.LOC|LOC\.?1[678]\b
    )
    |\b(?:AUG-|CL|NC)\d
    |(?-i:[a-z]{3})[.(](?:[5-9]|1\d|2[0-3])\b  # book.7""",
    re.IGNORECASE | re.VERBOSE,
)
# At the start of a gloss, any other word that is not in capitals is English or a name: pass-PFV, Ben.M.
_LABEL_IN_ANY_CASE = re.compile("NOM|ERG|ABS|ACC|DAT|GEN|OBL|LOC|NEG|AUX|COP|DEF|DEM|REL|PROG|COMP")


class _Piece(NamedTuple):
    text: str
    start: int
    divider: str  # what stands before it


@dataclass
class Gloss:
    morphemes: list[list[Label]] = field(default_factory=list)  # a stem is among them, by the name "stem"
    unknown: list[str] = field(default_factory=list)
    has_clitic: bool = False
    readings: dict[str, list[Label]] = field(default_factory=dict)  # of each label that was understood

    def values(self, name: str) -> list[str]:
        return [label.value for morpheme in self.morphemes for label in morpheme if label.name == name]

    @property
    def stems(self) -> list[str]:
        return self.values(STEM)

    @property
    def stem(self) -> str:
        """The one that says what the word is: “horses” in the.horses.NOM."""
        return next((s for s in self.stems if not english.closed_class(s)), next(iter(self.stems), ""))

    def features(self, verbal: bool) -> dict[str, str]:
        return {name: label.value for name, label in self.placed(verbal).features.items()}

    def placed(self, verbal: bool) -> Placed:
        if verbal:
            return on_a_probe(self.morphemes, self.has_clitic)
        is_noun = bool(self.stem) and not english.closed_class(self.stem)
        return on_a_nominal(self.morphemes, self.has_clitic, is_noun)


def in_plain_letters(gloss: str) -> str:
    return gloss.translate(_SMALL_CAPITALS)


def shows_classes(glosses: str) -> bool:
    """Whether some number can only be a Bantu noun class, as in 7-book or OM1."""
    return bool(_SHOWS_CLASSES.search(in_plain_letters(glosses)))


def read_gloss(gloss: str, conventions: Conventions) -> Gloss:
    text, read = in_plain_letters(gloss), Gloss([[]], has_clitic="=" in gloss)
    pieces = _joined(list(_pieces(text)), conventions)
    for place, piece in enumerate(pieces):
        if _NEW_MORPHEME.search(piece.divider):
            read.morphemes.append([])
        labels = _labels(pieces, place, read, conventions)
        read.unknown += [label.value for label in labels if label.name == UNKNOWN]
        known = [label for label in labels if label.name != UNKNOWN]
        if known == labels and not any(label.name == STEM for label in known):
            read.readings[piece.text.upper()] = known
        _add(read.morphemes[-1], known, is_alternative="/" in piece.divider)
        if piece.divider.endswith(">") and "<" not in text:  # with both, it is an infix
            _acts_on(read.morphemes, has_agent=place > 0 and piece.divider == ">")
    return read


def _pieces(text: str) -> Iterator[_Piece]:
    end = 0
    for found in _ELEMENT.finditer(text):
        divider, end = text[end : found.start()], found.end()
        if parts := _class_beside_stem(found[0]):
            yield _Piece(parts["first"], found.start(), divider)
            between = "-" if parts.re is _CLASS_AND_STEM else "."
            yield _Piece(parts["second"], found.start() + parts.start("second"), between)
        else:
            yield _Piece(found[0], found.start(), divider)


def _class_beside_stem(element: str) -> re.Match[str] | None:
    """1Lucy, 7book and bookII, where the class was a subscript. 1sgS, 3fem and 1Poss have no stem."""
    if found := _CLASS_AND_STEM.fullmatch(element):
        stem = found["second"]
        is_label = read_element(Element(element.upper(), 0, Conventions()))[0].name != UNKNOWN
        return found if not is_label and (stem.istitle() or english.is_word(stem)) else None
    return _STEM_AND_CLASS.fullmatch(element)


def _joined(pieces: list[_Piece], conventions: Conventions) -> list[_Piece]:
    """Some labels have two pieces: a document's N.PST, and non-3SG, which rule 3 would write N3SG."""
    joined = pieces[:1]
    for piece in pieces[1:]:
        last = joined[-1]
        whole = last.text + piece.divider + piece.text
        if whole.upper() in conventions.meanings:
            joined[-1] = last._replace(text=whole)
        elif last.text.upper() == "NON" and f"N{piece.text.upper()}" in conventions.meanings:
            joined[-1] = last._replace(text=f"N{piece.text.upper()}")
        else:
            joined.append(piece)
    return joined


def _labels(pieces: list[_Piece], place: int, read: Gloss, conventions: Conventions) -> list[Label]:
    piece = pieces[place]
    stem = [Label(STEM, piece.text)]
    if _is_stem([each.text for each in pieces], place, read):
        return stem
    element = Element(
        piece.text.upper(),
        piece.start,
        conventions,
        said=frozenset(label.name for label in read.morphemes[-1]),
        is_counted=any(
            following.divider == "." and is_number(following.text.upper())
            for following in pieces[place + 1 : place + 2]
        ),
    )
    labels = read_element(element)
    has_digit = any(map(str.isdigit, piece.text)) and not piece.text.isdecimal()
    must_be_label = piece.text.isupper() or has_digit or element.text in conventions.unread
    return labels if must_be_label or labels != [Label(UNKNOWN, element.text)] else stem


def _add(morpheme: list[Label], labels: list[Label], is_alternative: bool) -> None:
    """F/M is one feature with either value."""
    if is_alternative and labels and morpheme and morpheme[-1].name == labels[0].name != STEM:
        either, (other, *labels) = morpheme.pop(), labels
        morpheme.append(either._replace(value=",".join(sorted({either.value, other.value}))))
    morpheme += labels


def _acts_on(morphemes: list[list[Label]], has_agent: bool) -> None:
    """Rule 4E: 2DU>3SG. In hit->1-3, the marker names only the object."""
    *_, agent, patient = morphemes
    if has_agent:
        agent.append(Label(LAYER, "subj"))
    patient.insert(0, Label(LAYER, "obj"))


def _is_stem(words: list[str], place: int, read: Gloss) -> bool:
    word = words[place]
    if word == "I":  # the pronoun, unless it is the class of another word
        others = [other for other in words if other.islower() and not english.closed_class(other)]
        return place == 0 and all(other.upper() in bundled_meanings() for other in others)
    if not word.isalpha() or word.isupper() or _LABEL_IN_ANY_CASE.fullmatch(word.upper()):
        return False
    if english.closed_class(word) or word in ("go", "do"):
        return True
    if not read.stems and word.istitle():
        return len(word) > 1 and (place == 0 or not any(other.islower() for other in words))
    in_capitals = any(other.isupper() and len(other) > 1 for other in words)
    return len(word) > 2 and bool(english.lemmas(word)) and (in_capitals or not read.stems)


def abbreviated(label: str) -> list[tuple[str, str]]:
    """The features that one label, such as NOM or 3SG, stands for."""
    spelt = SHORT_NUMBERS.get(label.upper(), label.upper())
    morpheme, *_ = read_gloss(f"x.{spelt}", Conventions(bundled_meanings())).morphemes
    return [(each.name, each.value) for each in morpheme if each.name not in (STEM, LAYER, CATEGORY)]


def reglossed(gloss: str, feature: str, value: str, verbal: bool, conventions: Conventions) -> str:
    """The gloss with a feature's label changed, where it has one."""
    old = read_gloss(gloss, conventions).placed(verbal).features.get(feature)
    new = label_for(unlayered(feature), value)
    if not (old and old.end and new) or old.value == value:
        return gloss
    written = gloss[old.start : old.end]
    if written.islower():
        new = new.lower()
    elif not written.isupper():
        new = new.capitalize()
    return gloss[: old.start] + new + gloss[old.end :]
