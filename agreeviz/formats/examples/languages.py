"""The language that an example's heading names, as in “Spanish (Smith 2001)”."""

import re
from itertools import takewhile

from agreeviz.english import lexicon

# The dictionary has no proper names, so a capitalised word that it lacks is one. These it has as common words.
_ALSO_WORDS = (
    "Polish Welsh Mandarin Even Ewe Fang Fur Crow Fox Creek Beaver Slave Bench Male Creole Pidgin Language"
)
_TERM_OF_GRAMMAR = re.compile(r"(?:ives?|tions?|ity|[a-z]{3}ing|clitics?)$|^\w$|[A-Z]{2}|\d", re.ASCII)
_AUTHOR = re.compile(r"[^(\[,]*?(?:\bet al|[\s(\[,]+(?:\d{4}|p\. ?c\.))")
_LONGEST_NAME = 4  # words


def language_in(heading: str) -> str:
    """Empty for a heading that is a topic, an author or a sentence."""
    title = re.split(r"[(\[,:;]|\s[-–—]\s", heading, maxsplit=1)[0].strip()
    if _AUTHOR.match(heading[:200]) or title.endswith((".", "?", "!")):
        return ""
    return _name(title.rpartition(" in ")[2].split()) or _name(title.split())


def language_of_source(source: str) -> str:
    """A source may be a bare surname, so only the name before a reference counts."""
    return language_in(source) if re.search(r"\w \(\D+\d{4}", source[:200]) else ""


def _name(words: list[str]) -> str:
    name = list(takewhile(_is_capitalised, words))
    # What follows a name is English, as in “Old Swahili possessives”.
    rest = words[len(name) :]
    if rest and (rest[0].isdecimal() or not (_is_common(rest[0]) or _is_common(rest[-1]))):
        return ""
    while name and _is_common(name[-1]):
        name.pop()
    return " ".join(name) if len(name) <= _LONGEST_NAME else ""


def _is_capitalised(word: str) -> bool:
    return word.lstrip("ǃǂǀǁ!ʼʻ")[:1].isupper() and bool(re.fullmatch(r"[\w!'’\u0300-\u036f-]+", word))


def _is_common(word: str) -> bool:
    if word in _ALSO_WORDS.split():
        return False
    last = word.rpartition("-")[2]
    is_listed = last.lower() in lexicon.listed("language") or last.lower() in lexicon.listed("pronouns")
    return bool(is_listed or lexicon.lemmas(last) or _TERM_OF_GRAMMAR.search(last))
