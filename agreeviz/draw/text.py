"""Users' text in pictures: how wide it is at most, and keeping it text."""

import html
import re
import unicodedata
from functools import lru_cache

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_RTL_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT = re.compile(f"\u2068[^\u2069]*\u2069|{_RTL_WORD}(?:[ _\"'\u200c\u200d-]{_RTL_WORD})*")
_LONGEST = 40
# Widths in ems, a little above those of common sans-serif fonts: the browser is not there to ask.
_LATIN = {
    letter: width
    for letters, width in (("iljI.,:;'|!· ", 0.3), ("ftr()[]-/", 0.42), ("mwMW%@", 0.95))
    for letter in letters
}
_SCRIPTS = {
    "DEVANAGARI": 0.72,
    "ARABIC": 0.62,
    "HEBREW": 0.62,
    "LATIN": 0.66,
    "GREEK": 0.68,
    "CYRILLIC": 0.72,
}


def printable(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def escape(text: str) -> str:
    return html.escape(printable(text))


def clipped(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


@lru_cache(maxsize=1 << 12)
def _letter_width(letter: str) -> float:
    if letter.isascii():
        return _LATIN.get(letter, 0.7 if letter.isupper() else 0.59)
    category, script = unicodedata.category(letter), unicodedata.name(letter, "").partition(" ")[0]
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "Mc":
        return 0.32 if script == "DEVANAGARI" else 0.8
    return _SCRIPTS.get(script, 1.1)


def text_width(text: str, size: float) -> float:
    return size * sum(map(_letter_width, text))


def isolate_right_to_left(text: str) -> str:
    """Keeps each Hebrew or Arabic phrase in its place among the English, numbers and punctuation round it."""
    return _RIGHT_TO_LEFT.sub(lambda run: run[0] if run[0][0] == "\u2068" else f"\u2068{run[0]}\u2069", text)
