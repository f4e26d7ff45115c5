"""An example as a reader finds it, before its words and glosses are paired."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from agreeviz.glosses.abbreviations import bundled_meanings

STARS = "*∗＊⁎✗✘\uf02a"  # the last is the asterisk of Word's Symbol font
MARKS = f"{STARS}?%#"
QUOTES = "‘’‛“”„‚«»‹›'\"`´ʻʼ"
# The commands, without their backslash, that start a glossed example or a tree.
TEX_EXAMPLE = (
    r"(?:x?gl{2,8}|digloss|trigloss|Tree)(?![A-Za-z])|(?:ex|[a-f])(?:g|ig|gi)\.|begingl|begin\{forest\}"
)
UNPARSED = "***"  # Toolbox's and FLEx's gloss of a word that their dictionary lacks
NOTE = "agreeviz"  # the heading of an export's column of notes: see notes.py
TEX_NOTE = f"%{NOTE}"  # starts a line of one
_PARTS = re.compile(r"[^\W_]+")
_FUSED = re.compile(r"[123]?[MFN]?(SG|PL|DU)[A-Z]*|[123][MFSP]+|\d\d?[SO]M?|[SO]M\d\d?|G\d|I{2,3}|IV")
_ROLES = "A P S O V N n v SBJ SUBJ OBJ SU DO IO Subject Object Verb Agent Patient Theme noun verb"
_CATEGORIES = (
    "a p r t c d e x adj adv adp det aux pro pron prep post conj comp num part prt nprop propn np vp dp pp "
    "top foc topic focus obl pred cop recipient goal"
)
_ADDRESS = re.compile(r"://|^\W?www\.|\w@\w+\.\w")
_JOINED = re.compile(r"\w[-.=:;_~\\(\[<>]+\w")


class Example(NamedTuple):
    line: int
    words: Sequence[str]
    glosses: Sequence[str] = ()  # "" stands under what has no gloss
    number: str = ""
    judgement: str = ""
    translation: str = ""
    source: str = ""
    fault: str = ""  # why it cannot be read
    note: str = ""
    language: str = ""  # where the document names it


class TexTree(NamedTuple):
    line: int
    number: str
    brackets: str


@lru_cache(maxsize=1 << 14)
def has_label(token: str) -> bool:
    """Whether a token looks like a gloss with a label, such as ERG, book.f.sg or 7-book."""
    if _ADDRESS.search(token):
        return False
    parts, joined = _PARTS.findall(token), bool(_JOINED.search(token))
    for part in parts:
        known = part.upper() in bundled_meanings() or _FUSED.fullmatch(part.upper())
        if part.isdecimal():
            if joined and len(part) < 3 and any(map(str.isalpha, token)):
                return True
        elif "ᴀ" <= part[-1] <= "ᴫ" or part[-1] in "ɢɪʟɴʀꜱꜰ":
            if not any(map(str.isascii, part.lstrip("123"))) and (joined or len(part) > 1):
                return True
        elif part.isupper():
            if (joined and (known or len(part) > 1)) or (known and len(part) > 1):
                return True
        elif known and (part[0].isdigit() or (joined and len(part) > 1 + ("." not in token))):
            return True
    return False


def leading_mark(text: str) -> str:
    return text[: len(text) - len(text.lstrip(MARKS))]


def label_share(tokens: Sequence[str]) -> float:
    return sum(map(has_label, tokens)) / max(len(tokens), 1)


def is_annotation(tokens: Sequence[str]) -> bool:
    """Whether a line gives roles or parts of speech, as “A P V” does. Those are no glosses."""
    names = [name for token in tokens for name in _PARTS.findall(token)]
    known = f"{_ROLES} {_CATEGORIES}".lower().split()
    return all(name.lower() in known for name in names) and not set(names).isdisjoint(_ROLES.split())


def gloss_line(lines: Sequence[Sequence[str]]) -> int:
    """Which of three or more aligned lines has the glosses. The words are on the line before it."""
    return max(
        range(1, len(lines)), key=lambda at: (not is_annotation(lines[at]), label_share(lines[at]), at)
    )


def unquoted(translation: str) -> str:
    """What is in the quotes, if the line has nothing else but a note after them."""
    text = re.sub(r"_\{[^{}]*\}", "", " ".join(translation.split()))
    text = re.sub(rf"^(?i:int(ended)?)[.:]+ ?(?=[{QUOTES}])", "", text)
    if re.fullmatch("‘(?!‘.*['’]{2}$).+['’]", text) and not re.search(rf"[{QUOTES}] ?[(\[=]", text[1:]):
        return text[1:-1].strip()  # any other quotes are its own
    quoted = re.fullmatch(
        rf"[{QUOTES}]+(.*)[{QUOTES}](?<![{QUOTES}]{{2}})[{QUOTES}]?\.?(?: ?[(\[=].*)?", text
    )
    return quoted[1].strip() if quoted else text
