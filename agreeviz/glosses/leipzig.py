"""One gloss, by the Leipzig rules: its English stems, and its labels morpheme by morpheme.

>>> read_gloss("1SG.POSS-house-PL", Conventions()).features(verbal=False)
{'Number': 'Plur', 'Person[psor]': '1', 'Number[psor]': 'Sing'}
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from agreeviz.glosses import english
from agreeviz.glosses.abbreviations import CATEGORY, LAYER, Conventions, bundled_meanings, label_for
from agreeviz.syntax.features import Match, compare
from agreeviz.trees.labels import AGREEMENT_FEATURES, layered, unlayered

_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘꞯǫʀꜱᴛᴜᴠᴡʏᴢ‐‑–—−＞›", "ABCDEFFGHIJKLMNOPQQRSTUVWYZ----->>")
_ELEMENT = re.compile(r"[^-=~<>\\.:;_+,/\[\](){}*?!\s]+")
_NEW_MORPHEME = re.compile(r"[-=~<>\\]")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_ROLE = "SBJ|SUBJ|OBJ|POSS|ERG|ABS|DAT|NOM|ACC|SM|OM|IO|[SOAP]"
_NUMBER = "NSG|SG|PL|DU"
# Labels that are written without dots: 3SG, FSg, 3ms, 1sgS, sgO, A3PL, 1sPOSS.
_FUSED = re.compile(
    rf"(?:({_ROLE})(?=[123]))?([123])?([MF]|N(?!S))?({_NUMBER}|NS|[SPD])?([MFN])?(INCL|EXCL)?({_ROLE})?"
    rf"(?:(?<=[OP])({_NUMBER}))?"
)
_SHORT_NUMBERS = {"S": "SG", "P": "PL", "D": "DU", "NS": "NSG"}
_BANTU = re.compile(r"(SM|OM|S|O|CL|NC|C)?(\d\d?)[AB]?(SM|OM|SBJ|OBJ|S|O)?")
_GENDER_CLASS = re.compile(rf"(?:G([1-8])|({'|'.join(_ROMAN[::-1])}))({_NUMBER})?")
_SHOWS_CLASSES = re.compile(
    r"(?<![A-Z\d])(?:(?:[5-9]|1\d|2[0-3])[AB]?(?:\.?(?:SM|OM|[SO])\b|[-.](?-i:[a-z]{3}))|(?:SM|OM)\.?\d\d?\b|\d\.?OM\b|1\.?SM\b|[12]A[-.](?-i:[a-z]{3}))|\b(?:AUG-|CL|NC)\d"
    r"|(?-i:[a-z]{3})[.(](?:[5-9]|1\d|2[0-3])\b",
    re.IGNORECASE,
)
# At the start of a gloss, any other word that is not in capitals is English or a name: pass-PFV, Ben.M.
_LABEL_IN_ANY_CASE = re.compile("NOM|ERG|ABS|ACC|DAT|GEN|OBL|LOC|NEG|AUX|COP|DEF|DEM|REL|PROG|COMP")
_CASE_AS_LAYER = {"Nom": "subj", "Acc": "obj", "Erg": "erg", "Abs": "abs", "Dat": "dat", "Gen": "psor"}
_AGREEING = (*AGREEMENT_FEATURES, "Clusivity")
_STEM = "stem"


class Label(NamedTuple):
    name: str  # a feature, UPOS or Layer
    value: str
    start: int = 0  # where it is in the gloss
    end: int = 0


@dataclass
class _Bundle:
    """The features of one argument."""

    layer: str | None = None
    labels: dict[str, Label] = field(default_factory=dict)


@dataclass
class Gloss:
    morphemes: list[list[Label]] = field(default_factory=list)  # a stem is among them, by the name "stem"
    unknown: list[str] = field(default_factory=list)
    has_clitic: bool = False

    def values(self, name: str) -> list[str]:
        return [label.value for morpheme in self.morphemes for label in morpheme if label.name == name]

    @property
    def stems(self) -> list[str]:
        return self.values(_STEM)

    @property
    def stem(self) -> str:
        """The one that says what the word is: “horses” in the.horses.NOM."""
        return next((s for s in self.stems if not english.closed_class(s)), next(iter(self.stems), ""))

    def features(self, verbal: bool) -> dict[str, str]:
        return {name: label.value for name, label in self.placed(verbal)[0].items()}

    def placed(self, verbal: bool) -> tuple[dict[str, Label], bool]:
        """Each feature with its layer, and whether two labels lay claim to the same one."""
        found: dict[str, Label] = {}
        bundles: list[_Bundle] = []
        for morpheme in self.morphemes:
            agrees = any(label.name in _AGREEING for label in morpheme)
            labels = [_as_layer(label) for label in morpheme] if verbal and agrees else morpheme
            for label in labels:
                is_stem_form = label[:2] == ("Case", "Obl") and "Case" in found
                if label.name not in (*_AGREEING, LAYER, CATEGORY, _STEM) and not is_stem_form:
                    found[label.name] = label
            own = _bundles(labels)
            if bundles and own and not agrees and not bundles[-1].layer and verbal:
                bundles[-1].layer = own[0].layer  # 3SG-OBJ
            bundles += own if verbal else self._on_a_noun(own, morpheme, found)
        unclear = False
        for bundle in bundles:
            for name, label in bundle.labels.items():
                rivals = [layered(name, bundle.layer)]
                if bundle.layer in (None, "subj"):
                    rivals = [name, layered(name, "subj")]
                held = [found[rival].value for rival in rivals if rival in found]
                if any(
                    compare(name, value, label.value) is Match.CLASHES
                    or (self.has_clitic and name == "Person")
                    for value in held
                ):
                    unclear = True
                else:
                    found.setdefault(layered(name, bundle.layer), label)
        return found, unclear

    def _on_a_noun(
        self, bundles: list[_Bundle], morpheme: list[Label], found: dict[str, Label]
    ) -> list[_Bundle]:
        """A Person on a noun is its possessor's, unless it is the third and glosses the stem itself."""
        is_noun = bool(self.stem) and not english.closed_class(self.stem)
        with_stem = any(label.name == _STEM for label in morpheme)
        for bundle in bundles:
            person = bundle.labels.get("Person")
            if bundle.layer == "psor" and not bundle.labels:
                found.setdefault("Case", Label("Case", "Gen"))
            elif bundle.layer in ("subj", "obj") and not is_noun:
                found.setdefault("Case", Label("Case", "Nom" if bundle.layer == "subj" else "Acc"))
                bundle.layer = None
            elif is_noun and person and not bundle.layer and not (with_stem and person.value == "3"):
                bundle.layer = "psor"
        return bundles


def _as_layer(label: Label) -> Label:
    is_role = label.name == "Case" and label.value in _CASE_AS_LAYER
    return label._replace(name=LAYER, value=_CASE_AS_LAYER[label.value]) if is_role else label


def _bundles(morpheme: list[Label]) -> list[_Bundle]:
    """A role names the features before it, as in 2DU.A.3SG.P, or all roles name those after, as in POSS.1SG."""
    labels = [label for label in morpheme if label.name in (*_AGREEING, LAYER)]
    role_first, bundles = bool(labels) and labels[0].name == LAYER, [_Bundle()]
    for label in labels:
        last = bundles[-1]
        if label.name != LAYER:
            if label.name in last.labels or (last.layer and not role_first and label.name == "Person"):
                bundles.append(_Bundle())
            bundles[-1].labels[label.name] = label
        elif role_first:
            bundles.append(_Bundle(label.value))
        elif last.layer:
            continue
        else:
            last.layer = label.value
            bundles.append(_Bundle())
    return [bundle for bundle in bundles if bundle.labels or bundle.layer]


def shows_classes(glosses: str) -> bool:
    """Whether some number can only be a Bantu noun class, as in 7-book or OM1."""
    return bool(_SHOWS_CLASSES.search(glosses.translate(_SMALL_CAPITALS)))


def read_gloss(gloss: str, conventions: Conventions) -> Gloss:
    text, read, end = gloss.translate(_SMALL_CAPITALS), Gloss([[]], has_clitic="=" in gloss), 0
    elements = list(_ELEMENT.finditer(text))
    words = [match[0] for match in elements]
    for place, match in enumerate(elements):
        between, end = text[end : match.start()], match.end()
        if _NEW_MORPHEME.search(between):
            read.morphemes.append([])
        labels = None if _is_stem(words, place, read) else _labels(match, text, read, conventions)
        if (
            labels is None
            and match[0].upper() == match[0] != match[0].lower()
            and not _is_stem(words, place, read)
        ):
            read.unknown.append(match[0])
        elif labels is None and any(map(str.isdigit, match[0])) and not match[0].isdecimal():
            read.unknown.append(match[0].upper())
        elif labels is None:
            read.morphemes[-1].append(Label(_STEM, match[0]))
        elif (
            "/" in between and labels and read.morphemes[-1] and read.morphemes[-1][-1].name == labels[0].name
        ):
            either = read.morphemes[-1].pop()
            values = ",".join(sorted({either.value, labels[0].value}))
            read.morphemes[-1] += [either._replace(value=values), *labels[1:]]
        else:
            read.morphemes[-1] += labels
        if between == ">" and "<" not in text and len(read.morphemes) > 1:  # 2DU>3SG
            read.morphemes[-2].append(Label(LAYER, "subj"))
            read.morphemes[-1].insert(0, Label(LAYER, "obj"))
    return read


def _is_stem(words: list[str], place: int, read: Gloss) -> bool:
    word = words[place]
    if word == "I":  # the pronoun, unless it is the class of another word
        others = [other for other in words if other.islower() and not english.closed_class(other)]
        return place == 0 and not any(other.upper() not in bundled_meanings() for other in others)
    if not word.isalpha() or word.isupper() or _LABEL_IN_ANY_CASE.fullmatch(word.upper()):
        return False
    if english.closed_class(word):
        return True
    if not read.stems and word.istitle():
        return len(word) > 1 and (place == 0 or not any(other.islower() for other in words))
    in_capitals = any(other.isupper() and len(other) > 1 for other in words)
    return (len(word) > 2 and bool(english.lemmas(word)) and (in_capitals or not read.stems)) or word in (
        "go",
        "do",
    )


def _labels(match: re.Match[str], text: str, read: Gloss, conventions: Conventions) -> list[Label] | None:
    word, meanings = match[0].upper(), conventions.meanings

    def meant(label: str, start: int = 0, end: int = len(word)) -> Iterator[Label]:
        for name, value in meanings.get(label, {}).items():
            yield Label(name, value, match.start() + start, match.start() + end)

    said = {label.name for label in read.morphemes[-1]}
    counted = re.match(rf"\.({_NUMBER})\b", text[match.end() :].upper())
    if conventions.classes and (bantu := _BANTU.fullmatch(word)) and not (counted and word in "123"):
        role = bantu[1] if bantu[1] in ("SM", "OM", "S", "O") else bantu[3]
        return [Label("NounClass", f"Bantu{int(bantu[2])}"), *meant(role or "")]
    if counted and re.fullmatch("[123]P", word):  # P for person
        return list(meant(word[0], 0, 1))
    if word in ("S", "P") and "Gender" in said and "Number" not in said:
        return list(meant(_SHORT_NUMBERS[word]))
    if word == "SUBJ" and said & {*_AGREEING}:  # and not the subjunctive
        return list(meant("SBJ"))
    if word in meanings:
        return list(meant(word))
    if gender := _GENDER_CLASS.fullmatch(word):
        name = gender[2] or _ROMAN[int(gender[1]) - 1]
        return [Label("NounClass", name), *meant(gender[3] or "", gender.start(3))]
    if (fused := _FUSED.fullmatch(word)) and (fused[2] or (fused[4] and (len(fused[4]) > 1 or fused[3]))):
        spelt = {4: _SHORT_NUMBERS.get(fused[4], fused[4])}
        labels = [
            label
            for group in range(1, 9)
            if fused[group]
            for label in meant(spelt.get(group) or fused[group].replace("SUBJ", "SBJ"), *fused.span(group))
        ]
        if fused[8]:  # 1sgOsg: the role belongs to what follows it
            labels[-2:] = [Label(LAYER, "subj"), labels[-1], labels[-2]]
        return labels
    numbered = re.fullmatch(r"([A-Z]{3,})\d", word)  # GEN2, DEM1
    return list(meant(numbered[1], 0, len(word) - 1)) if numbered and numbered[1] in meanings else None


def abbreviated(label: str) -> list[tuple[str, str]]:
    """The features that one label, such as NOM or 3SG, stands for."""
    gloss = read_gloss(
        f"x.{_SHORT_NUMBERS.get(label.upper(), label.upper())}", Conventions(bundled_meanings())
    )
    return [each[:2] for each in gloss.morphemes[0] if each.name not in (_STEM, LAYER, CATEGORY)]


def reglossed(gloss: str, feature: str, value: str, verbal: bool, conventions: Conventions) -> str:
    """The gloss with a feature's label changed, where it has one."""
    placed: Mapping[str, Label] = read_gloss(gloss, conventions).placed(verbal)[0]
    old, new = placed.get(feature), label_for(unlayered(feature), value)
    if not (old and old.end and new) or old.value == value:
        return gloss
    written = gloss[old.start : old.end]
    spelt = new.lower() if written.islower() else new if written.isupper() else new.capitalize()
    return gloss[: old.start] + spelt + gloss[old.end :]
