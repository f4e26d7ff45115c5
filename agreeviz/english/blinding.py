"""What the network is shown of a word.

A parser that saw agreement would repair “The dog bark” into a noun phrase. So the forms of a verb that differ
only in agreement look alike. All that is left of an -s is that the word could be a plural noun, and training
makes that no evidence against a verb.
"""

from functools import lru_cache
from typing import NamedTuple

from agreeviz.english import lexicon

_ONE_FORM = {
    **dict.fromkeys(("is", "are", "am", "'re", "'m", "ai"), "is"),
    **dict.fromkeys(("was", "were"), "was"),
    **dict.fromkeys(("has", "have", "'ve"), "have"),
    **dict.fromkeys(("does", "do"), "do"),
    **dict.fromkeys(("this", "these", "those"), "this"),
    **dict.fromkeys(("a", "an"), "a"),
}
_PLAIN_MARKS = str.maketrans("’‘ʼ“”", "'''\"\"")
_CLASSES = ("NN", "VB", "VBD", "VBN", "VBG", "JJ", "JJR", "JJS", "RB")


class Seen(NamedTuple):
    stem: str
    ending: str
    long_ending: str
    shape: str
    classes: str  # the tags that the dictionary allows the stem
    plural: str


def plain(form: str) -> str:
    return form.translate(_PLAIN_MARKS).lower()


@lru_cache(maxsize=1 << 16)
def seen(form: str) -> Seen:
    stem, plural = _stem(plain(form))
    classes = " ".join(tag for tag in _CLASSES if tag in lexicon.readings(stem))
    return Seen(stem, stem[-2:], stem[-3:], _shape(form), classes, "yes" if plural else "no")


def in_present(verb: str, tag: str) -> str:
    """“Bark” for the tag VBP and “barks” for VBZ, from either of them."""
    stem = seen(verb).stem
    if stem in _ONE_FORM:
        return verb
    form = stem if tag == "VBP" else lexicon.inflections(stem, "VERB").get("VBZ", [f"{stem}s"])[0]
    if verb.isupper():
        return form.upper()
    return form.capitalize() if verb[0].isupper() else form


def _stem(form: str) -> tuple[str, bool]:
    """The form without its number or agreement, and whether it could be a plural noun."""
    if form in _ONE_FORM:
        return _ONE_FORM[form], False
    if any(letter.isdigit() for letter in form):
        return "".join("0" if letter.isdigit() else letter for letter in form), False
    if readings := lexicon.readings(form):
        stem = readings.get("VBZ") or readings.get("NNS") or form
        return stem, stem != form and "NNS" in readings
    stem = lexicon.without_s(form)
    return stem, stem != form


def _shape(form: str) -> str:
    if any(letter.isdigit() for letter in form):
        return "digits"
    if not any(letter.isalpha() for letter in form):
        return "marks"
    if form.isupper() and len(form) > 1:
        return "capitals"
    return "capital" if form[0].isupper() else "small"
