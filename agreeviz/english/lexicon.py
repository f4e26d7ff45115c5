"""What the dictionary says of a form, whatever sentence it is in."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache

from agreeviz.paths import ASSETS


@cache
def listed(table: str) -> dict[str, str]:
    """A table of english-words.toml, by word."""
    tables = tomllib.loads((ASSETS / "english-words.toml").read_text(encoding="utf-8"))
    return {word: value for value, words in tables[table].items() for word in words.split()}


@lru_cache(maxsize=1 << 16)
def lemmas(form: str) -> Mapping[str, tuple[str, ...]]:
    """By part of speech: “leaves” is of the nouns leave and leaf, and of the verb leave."""
    from lemminflect import getAllLemmas  # here, as its dictionary takes a moment to load

    return dict(getAllLemmas(form.lower()))


@lru_cache(maxsize=1 << 16)
def inflections(lemma: str, upos: str) -> Mapping[str, tuple[str, ...]]:
    """By Penn tag, with the usual spelling first."""
    from lemminflect import getAllInflections

    forms = dict(getAllInflections(lemma, upos))
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])
    return forms


@lru_cache(maxsize=1 << 16)
def readings(form: str) -> Mapping[str, str]:
    """Each Penn tag that a lower-case form may have, with its lemma."""
    found: dict[str, str] = {}
    for upos, candidates in lemmas(form).items():
        for lemma in candidates:
            for tag, spellings in inflections(lemma, upos).items():
                # The dictionary lets any noun with a mass use be its own plural.
                if form in spellings and (tag != "NNS" or form != lemma or form == spellings[0]):
                    found.setdefault(tag, lemma)
    return found


def without_s(form: str) -> str:
    """The stem of a word that the dictionary lacks, such as “wugs”."""
    if len(form) < 4 or not form.endswith("s") or form.endswith(("ss", "us", "is", "'s")):
        return form
    if form.endswith(("sses", "shes", "ches", "xes", "zzes")):
        return form[:-2]
    return form[:-3] + "y" if form.endswith("ies") else form[:-1]
