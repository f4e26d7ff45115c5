"""Putting together two people's edits to one tree, or one person's in two tabs."""

from collections.abc import Mapping
from typing import TypeVar

from agreeviz.trees.sentence import EMPTY, Sentence, Word, find_cycle, format_pairs

T = TypeVar("T")


class _Clash(Exception):
    pass


def merged(base: Sentence, mine: Sentence, theirs: Sentence) -> Sentence | None:
    """`base` with both sets of changes. None if both changed the same thing, or one renumbered the words."""
    if base in (mine, theirs) or mine == theirs:
        return theirs if mine == base else mine
    if not (_same_words(base, mine) and _same_words(base, theirs)):
        return None
    try:
        words = tuple(_word(*versions) for versions in zip(base, mine, theirs, strict=True))
        comments = _entries(_comments(base), _comments(mine), _comments(theirs))
        extras = _either(base.extras, mine.extras, theirs.extras)
    except _Clash:
        return None
    if find_cycle([word.head for word in words]):
        return None
    return Sentence(words, tuple(comments.values()), extras, theirs.number)


def _same_words(base: Sentence, other: Sentence) -> bool:
    """One different form is a word retyped. More may be a move, or another sentence altogether."""
    return len(base) == len(other) and sum(a.form != b.form for a, b in zip(base, other, strict=True)) <= 1


def _either(base: T, mine: T, theirs: T) -> T:
    if mine not in (base, theirs) and theirs != base:
        raise _Clash
    return theirs if mine == base else mine


def _entries(base: Mapping[str, str], mine: Mapping[str, str], theirs: Mapping[str, str]) -> dict[str, str]:
    values = {key: _either(base.get(key), mine.get(key), theirs.get(key)) for key in {**theirs, **mine}}
    return {key: value for key, value in values.items() if value is not None}


def _comments(sentence: Sentence) -> dict[str, str]:
    return {comment.partition("=")[0]: comment for comment in sentence.comments}


def _misc(word: Word) -> dict[str, str]:
    return {entry.partition("=")[0]: entry for entry in word.misc.split("|") if entry != EMPTY}


def _word(base: Word, mine: Word, theirs: Word) -> Word:
    versions = base, mine, theirs
    # A relation means little apart from its head, so the two change together.
    head, deprel = _either(*((word.head, word.deprel) for word in versions))
    return type(base)(
        base.id,
        _either(base.form, mine.form, theirs.form),
        _either(base.lemma, mine.lemma, theirs.lemma),
        _either(base.upos, mine.upos, theirs.upos),
        _either(base.xpos, mine.xpos, theirs.xpos),
        format_pairs(_entries(base.features, mine.features, theirs.features)),
        head,
        deprel,
        _either(base.deps, mine.deps, theirs.deps),
        "|".join(_entries(*map(_misc, versions)).values()) or EMPTY,
    )
