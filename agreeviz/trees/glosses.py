"""An example as linguists write it (words, Leipzig glosses, a translation) to the start of a tree.

>>> sentence, understood = read_example("Rahul ne so-yaa\\nRahul.M ERG sleep-PFV.M.SG\\n‘Rahul slept.’")
"""

import re
from typing import NamedTuple

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.trees.labels import NOMINAL, VALUES
from agreeviz.trees.rows import check_cell
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs

UNREAD = "Unread"  # in MISC: what was not understood of a gloss, until the user sets the features

# The first abbreviation of each value is the one that is written when a gloss is updated.
_ABBREVIATIONS = {
    **{("Case", case): case for case in VALUES["Case"]},
    ("Case", "Ins"): "ins inst instr",
    ("Gender", "Masc"): "m masc", ("Gender", "Fem"): "f fem", ("Gender", "Neut"): "n neut",
    ("Number", "Sing"): "sg sing s", ("Number", "Plur"): "pl plur p", ("Number", "Dual"): "du",
    ("Person", "1"): "1", ("Person", "2"): "2", ("Person", "3"): "3",
    ("Aspect", "Perf"): "pfv perf prf pf", ("Aspect", "Imp"): "ipfv impf impfv imperf", ("Aspect", "Hab"): "hab",
    ("Aspect", "Prog"): "prog", ("Tense", "Past"): "pst past", ("Tense", "Pres"): "prs pres",
    ("Tense", "Fut"): "fut", ("VerbForm", "Inf"): "inf", ("VerbForm", "Part"): "ptcp",
    ("Mood", "Sub"): "sbjv subj", ("Mood", "Imp"): "imp", ("Voice", "Pass"): "pass", ("LDA", "Yes"): "lda",
    ("Definite", "Def"): "def", ("PronType", "Rel"): "rel", ("Polarity", "Neg"): "neg",
}  # fmt: skip
_TAGS = {short: pair for pair, shorts in _ABBREVIATIONS.items() for short in shorts.lower().split()}
_VERBAL = {"Aspect", "Tense", "VerbForm", "Mood", "Voice"}
_LEXICAL = {
    "AUX": "aux cop be is was were are am",
    "PRON": "i you he she it we they me him her us them my your his our their who pro",
    "DET": "the a an this that dem",
    "CCONJ": "and or but",
}
_CATEGORY = {word: upos for upos, words in _LEXICAL.items() for word in words.split()}
_MORPHEME = re.compile(r"[^.\-=:_~‐‑–]+")
_FUSED = re.compile(r"([123]?)([mfn]?)(sg|pl|du|s|p)?([mfn]?)", re.IGNORECASE)  # 3SG, FSg, 3ms
_EXAMPLE_NUMBER = re.compile(r"(\(\d+[a-z]?\)\s*)?([a-z]\.\s+)?")
_BRACKET = re.compile(r"\[[A-Z]+P\b|[\[\]]")
_MARKS = "*∗?%#"
_QUOTES = "‘’“”'\"`"
_SMALL_CAPITALS = str.maketrans("ᴀʙᴄᴅᴇꜰғɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠ", "ABCDEFFGHIJKLMNOPRSTUV")


class Gloss(NamedTuple):
    stem: str  # the English word, if there is one
    features: dict[str, str]
    unknown: list[str]  # what looks like an abbreviation but is not known


def abbreviated(morpheme: str) -> list[tuple[str, str]]:
    if pair := _TAGS.get(morpheme.lower()):
        return [pair]
    fused = _FUSED.fullmatch(morpheme)
    return [_TAGS[part.lower()] for part in fused.groups() if part] if fused else []


def read_gloss(gloss: str) -> Gloss:
    stem, features, unknown = "", dict[str, str](), []
    for place, morpheme in enumerate(_MORPHEME.findall(gloss.translate(_SMALL_CAPITALS))):
        # At the start, a word in lower case is English even if it looks like an abbreviation: "pass-PFV".
        english = (
            place == 0
            and morpheme.isalpha()
            and morpheme.islower()
            and morpheme not in ("erg", "acc", "dat", "gen")
        )
        if not english and (tags := abbreviated(morpheme)):
            features |= dict(tags)
        elif morpheme.isupper() and morpheme.lower() not in _CATEGORY:
            unknown.append(morpheme)
        else:
            stem = stem or morpheme
    return Gloss(stem, features, unknown)


def reglossed(gloss: str, feature: str, value: str) -> str:
    """The gloss with a feature's abbreviation changed, where it has one."""
    if (feature, value) not in _ABBREVIATIONS or feature not in read_gloss(gloss).features:
        return gloss
    new = _ABBREVIATIONS[feature, value].split()[0]

    def change(morpheme: re.Match[str]) -> str:
        fused = _FUSED.fullmatch(morpheme[0])
        parts = [part for part in fused.groups() if part] if fused else [morpheme[0]]
        if morpheme[0] == read_gloss(gloss).stem:
            return morpheme[0]
        spelt = new.upper() if morpheme[0].isupper() else new.capitalize()
        return "".join(spelt if _TAGS.get(part.lower(), ("",))[0] == feature else part for part in parts)

    return _MORPHEME.sub(change, gloss)


def _category(gloss: Gloss) -> str:
    if known := _CATEGORY.get(gloss.stem.lower()):
        return known
    if _VERBAL & gloss.features.keys():
        return "VERB" if gloss.stem else "AUX"
    if gloss.stem:
        return "PROPN" if gloss.stem[0].isupper() else "NOUN" if gloss.features else EMPTY
    for feature, upos in (
        ("Person", "PRON"),
        ("PronType", "PRON"),
        ("Case", "ADP"),
        ("Definite", "DET"),
        ("Polarity", "PART"),
    ):
        if feature in gloss.features:
            return upos
    return EMPTY


def _tokens(line: str) -> list[str]:
    """Without brackets round constituents, and the punctuation at the edges of words."""
    return [token for raw in _BRACKET.sub(" ", line).split() if (token := raw.strip(".,;?!।۔\u200e\u200f"))]


def read_example(text: str) -> tuple[Sentence, list[str]]:
    """The words with their features and case markers attached, and what was understood of each."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines or len(lines) > 3:
        raise InputError(
            "Write the sentence on one line, with its glosses and its translation on one line each."
        )
    translation = (
        lines.pop().strip(_QUOTES) if len(lines) == 3 or (lines[1:] and lines[1][0] in _QUOTES) else None
    )
    first = _EXAMPLE_NUMBER.sub("", lines[0], count=1)
    forms = _tokens(first.lstrip(_MARKS))
    glosses = _tokens(lines[1]) if lines[1:] else [""] * len(forms)
    if not 0 < len(forms) <= MAX_WORDS:
        raise InputError(f"A sentence needs from 1 to {MAX_WORDS:,} words.")
    if len(glosses) != len(forms):
        raise InputError(
            f"The sentence has {len(forms)} words but the second line has {len(glosses)} glosses. Give each word one "
            "gloss, joining its parts with dots. If that line is a translation, put it in quotes."
        )
    if barred := next((gloss for gloss in glosses if "|" in gloss), None):
        raise InputError(f"The gloss {quoted(barred)} holds the character |, which CoNLL-U cannot store.")
    read = [read_gloss(gloss) for gloss in glosses]
    words = [
        Word(number, check_cell(form), upos=_category(gloss), feats=format_pairs(gloss.features)).with_misc(
            **{"Gloss": written or None, UNREAD: ",".join(gloss.unknown) or None}
        )
        for number, (form, gloss, written) in enumerate(zip(forms, read, glosses, strict=True), 1)
    ]
    words = [_completed(word) for word in _with_case_markers(words)]
    sentence = Sentence(tuple(words)).with_meta(
        text=" ".join(forms), text_en=translation, judgement=first[: -len(first.lstrip(_MARKS))]
    )
    return sentence, [_understood(sentence, word, gloss) for word, gloss in zip(words, read, strict=True)]


def _with_case_markers(words: list[Word]) -> list[Word]:
    """A marker gives its Case to the noun before it, or, if some marker has none before it, the one after."""

    def could_be_noun(place: int) -> bool:
        return 0 <= place < len(words) and words[place].upos in (*NOMINAL, EMPTY)

    markers = [place for place, word in enumerate(words) if word.upos == "ADP"]
    side = -1 if all(could_be_noun(place - 1) for place in markers) else 1
    for place in markers:
        if could_be_noun(place + side):
            noun, marker = words[place + side], words[place]
            feats = format_pairs({**noun.features, "Case": marker.features["Case"]})
            words[place + side] = noun._replace(upos="NOUN" if noun.upos == EMPTY else noun.upos, feats=feats)
            words[place] = marker._replace(feats=EMPTY, head=noun.id, deprel="case")
    return words


def _completed(word: Word) -> Word:
    """A noun is Nominative and singular unless it is glossed otherwise."""
    if word.upos not in NOMINAL:
        return word
    feats = format_pairs(
        {"Case": "Nom", **({} if word.upos == "PRON" else {"Number": "Sing"}), **word.features}
    )
    # A glossed Case is the user's word, and must hold however the marker is spelt.
    return word._replace(feats=feats).with_misc(Case=word.features.get("Case"))


def _understood(sentence: Sentence, word: Word, gloss: Gloss) -> str:
    said = [f"marks the Case of {sentence[word.head].form}"] if word.head else []
    said += [
        f"{name}={value}"
        + (
            " (assumed)"
            if name not in gloss.features and not (name == "Case" and word.misc_value("Case"))
            else ""
        )
        for name, value in word.features.items()
    ]
    return ", ".join([*said, *(f"{tag} not understood" for tag in gloss.unknown)])
