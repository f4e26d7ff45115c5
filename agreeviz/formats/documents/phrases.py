"""Analysed phrases, in which each morpheme has its own gloss, as rows of a table of examples."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_BOUNDARIES = "-=~"


class Glossed(NamedTuple):
    """A word or a morpheme."""

    form: str
    gloss: str


class Phrase(NamedTuple):
    number: str
    words: Sequence[Glossed]
    translation: str
    judgement: str = ""
    source: str = ""
    language: str = ""


def word_of(morphemes: Sequence[Glossed]) -> Glossed:
    """A boundary is written on an affix, and often not on its gloss. Between two stems there is none."""
    morphemes = [each for each in morphemes if each.form.strip(_BOUNDARIES)]
    if not morphemes:
        return Glossed("", "")
    forms, glosses, after = list[str](), list[str](), ""
    for form, gloss in morphemes:
        before = form[0] if form[0] in _BOUNDARIES else after
        boundary = (before or "-") if forms else ""
        forms.append(boundary + form.strip(_BOUNDARIES))
        glosses.append(boundary + (gloss.strip(f"{_BOUNDARIES}*") or "…"))
        after = form[-1] if form[-1] in _BOUNDARIES else ""
    is_glossed = any(each.gloss.strip("*") for each in morphemes)
    return Glossed("".join(forms), "".join(glosses) if is_glossed else "")


def words_of(morphemes: Iterable[Glossed]) -> list[Glossed]:
    """Where only their hyphens say which morphemes make a word."""
    words: list[list[Glossed]] = []
    for morpheme in (each for each in morphemes if each.form):
        if words and (morpheme.form[0] in _BOUNDARIES or words[-1][-1].form[-1] in _BOUNDARIES):
            words[-1].append(morpheme)
        else:
            words.append([morpheme])
    return [word_of(word) for word in words]


def phrase_table(phrases: Iterable[Phrase]) -> str:
    """As in CLDF, tabs divide the words within a cell."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["No", "Judgement", "Words", "Gloss", "Translation", "Source", "Language"])
    for phrase in phrases:
        words = [word for word in phrase.words if word.form]
        forms = "\t".join(tidy(word.form) for word in words)
        glosses = "\t".join(tidy(word.gloss) for word in words)
        about = (phrase.translation, phrase.source, phrase.language)
        table.writerow([tidy(phrase.number), phrase.judgement, forms, glosses, *map(tidy, about)])
    return text.getvalue()


def tidy(text: str | None) -> str:
    """On one line, and without the marks of direction that FLEx adds."""
    return " ".join(re.sub("[\u200e\u200f]", "", text or "").split())
