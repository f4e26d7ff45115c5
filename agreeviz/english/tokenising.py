"""Splitting a sentence into words as UD_English-EWT does."""

import re
from typing import NamedTuple

_APOSTROPHE = "['’ʼ]"
_TOKEN = re.compile(
    rf"""
    (?:https?://|www\.)\S*[\w/] | [\w.+-]+@\w+(?:\.\w+)+
    | (?:mrs?|ms|dr|prof|st|jr|sr|vs|etc)\.(?!\s*$) | (?:[^\W\d]\.){{2,}} | (?-i:[A-HJ-Z])\.(?=\s\w)
    | \d+(?:[.,:/]\d+)+
    | (?:(?:anti|co|e|ex|mid|non|post|pre|re|semi)-)?\w[\w\u0300-\u036f]*(?:{_APOSTROPHE}\w+)*
    | {_APOSTROPHE}(?:s|re|m|ve|ll|d)\b
    | \.{{2,}} | [?!]+ | -{{2,}} | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_CLITIC = re.compile(
    rf"(?<=\w)(?=(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|m|ve|ll|d))\b)", re.IGNORECASE
)
# Written as one word, or typed without the apostrophe. “Its”, “well” and “were” are words of their own.
_FUSED = re.compile(
    r"""(can)(not) | (gon|wan)(na) | (got)(ta) | (i)(m|ve) | (you|they)(re|ve) | (he|she|that|there|what)(s)
    | (do|does|did|is|are|was|were|has|have|had|ca|wo|could|should|would|ai)(nt)""",
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    """What is written as one, such as “doesn't”, which is two words."""

    forms: tuple[str, ...]
    space_after: bool


def tokenise(text: str) -> list[Token]:
    return [
        Token(_words(found.group()), not text[found.end() : found.end() + 1].strip())
        for found in _TOKEN.finditer(text)
    ]


def _words(token: str) -> tuple[str, ...]:
    if fused := _FUSED.fullmatch(token):
        return tuple(filter(None, fused.groups()))
    return tuple(_BEFORE_CLITIC.split(token))


def spelt_out(token: Token) -> tuple[str, ...]:
    """With the apostrophe that “doesnt” lacks."""
    host, *clitics = token.forms
    restored = {"nt": "n't", "m": "'m", "ve": "'ve", "re": "'re", "s": "'s"}
    return (host, *(restored.get(clitic.lower(), clitic) for clitic in clitics))
