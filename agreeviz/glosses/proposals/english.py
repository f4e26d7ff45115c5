"""What is known of the English words in glosses and translations."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import parse_pairs


class _Lists(NamedTuple):
    closed: dict[str, str]
    pronouns: dict[str, Mapping[str, str]]
    usual: dict[str, str]


@cache
def _lists() -> _Lists:
    tables = tomllib.loads((ASSETS / "gloss-words.toml").read_text(encoding="utf-8"))
    pronouns = {word: parse_pairs(feats) for key, feats in tables["pronouns"].items() for word in key.split()}
    closed, usual = (
        {word: kind for kind, words in tables[name].items() for word in words.split()}
        for name in ("closed", "usual")
    )
    return _Lists(closed | dict.fromkeys(pronouns, "PRON"), pronouns, usual)


def closed_class(word: str) -> str | None:
    return "NUM" if word.isdecimal() else _lists().closed.get(word.lower())


def pronoun_features(word: str) -> Mapping[str, str]:
    return _lists().pronouns.get(word.lower(), {})


@lru_cache(maxsize=1 << 14)
def lemmas(word: str) -> Mapping[str, str]:
    """By part of speech: “saw” is the noun saw or the verb see."""
    from lemminflect import getAllLemmas  # here, as its dictionary takes a moment to load

    return {upos: found[0] for upos, found in getAllLemmas(word.lower()).items() if found}


def is_word(word: str) -> bool:
    return bool(closed_class(word) or lemmas(word))


def usual_kind(word: str) -> str | None:
    """One of transitive, intransitive, adjective, animate and time."""
    spellings = (word.lower(), *lemmas(word).values())
    return next(filter(None, map(_lists().usual.get, spellings)), None)


def is_plural(noun: str) -> bool:
    return lemmas(noun).get("NOUN", noun.lower()) != noun.lower()


def is_inflected_verb(word: str) -> bool:
    """As “went” and “liked” are. “Books” and “building” are nouns too."""
    found = lemmas(word)
    return found.get("VERB", word.lower()) != word.lower() and "NOUN" not in found


def same_word(one: str, other: str) -> bool:
    return not {one.lower(), *lemmas(one).values()}.isdisjoint({other.lower(), *lemmas(other).values()})
