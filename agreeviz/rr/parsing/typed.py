"""What a user types for the parser: words, tags, or word/TAG."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.rr.parsing.parser import Parser, Token
from agreeviz.rr.phrases import Label
from agreeviz.trees.labels import UPOS

_TAG_LIKE = re.compile(r"[A-Za-z]+(-[A-Za-z]+)*")


def _nearest_tag(name: str, tags: Collection[str]) -> str:
    """Two letters swapped in a short tag, as in APD, leave too little in order for difflib to see."""
    by_upper = {tag.upper(): tag for tag in tags}
    swapped = [tag for tag in by_upper if sorted(tag) == sorted(name.upper())]
    near = swapped or get_close_matches(name.upper(), by_upper, 1, 0.7)
    return by_upper[near[0]] if near else ""


class _Line:
    """Whether `part` or `NATO` is a tag or a word depends on the treebank's words and on the rest of the line."""

    def __init__(self, parser: Parser, text: str) -> None:
        self._labels, self._has_words = parser.tags, bool(parser.census.words)
        self._words = parser.grammar.lexicon.entries
        self._tags = {name.lower(): name for name in parser.tag_names()}
        names = [typed.partition(".")[0] for typed in text.split()]
        are_tags = [name.lower() in self._tags for name in names if _TAG_LIKE.fullmatch(name)]
        self._mostly_tags = 2 * sum(are_tags) >= len(are_tags) and any(are_tags)
        self._only_tags = sum(are_tags) == len(names) > 1

    def token(self, typed: str) -> Token:
        form, _, tag = typed.rpartition("/")
        name, *features = tag.split(".")
        known = self._tags.get(name.lower())
        if known and (form or name == known or not self._is_a_word_like_a_tag(typed)):
            return Token(form or known, self._label(known, features), exact=False)
        if known or (self._has_words and not self._is_a_mistyped_tag(typed, name, bool(form))):
            return Token(typed)
        tags = self._tags.values()
        hint = suggestion(_nearest_tag(name, tags) or name, tags)
        if self._has_words:
            remedy = "" if form else f" If it is a word, give it a tag, as in {typed}/NOUN."
        else:
            remedy = " This grammar has no words, so each needs a tag, as in word/NOUN."
        raise InputError(f"{quoted(name or typed)} is not one of the tags.{hint}{remedy}")

    def _is_a_word_like_a_tag(self, typed: str) -> bool:
        if not self._has_words or self._only_tags:
            return False
        return typed in self._words or not self._mostly_tags

    def _is_a_mistyped_tag(self, typed: str, name: str, after_a_slash: bool) -> bool:
        """A word of the treebank, such as and/or, is a word."""
        if typed in self._words or not _TAG_LIKE.fullmatch(name):
            return False
        is_near = bool(_nearest_tag(name, [*self._tags.values(), *UPOS]))
        if name.partition("-")[0].isupper():
            return after_a_slash or is_near or self._mostly_tags
        return after_a_slash or (is_near and self._mostly_tags)

    def _label(self, category: str, features: list[str]) -> Label:
        asked = {feature.capitalize() for feature in features}
        gender = next((label.gender for label in self._labels if label.gender in asked), "")
        case = next((label.case for label in self._labels if label.case.capitalize() in asked), "")
        if unknown := min(asked - {gender, case.capitalize(), "Def", "Acc"}, default=""):
            raise InputError(f"{quoted(unknown)} is not Def, or a gender or Case that this grammar has.")
        return Label(category, "", "Def" in asked, "Acc" in asked, gender, case)


def read_tokens(parser: Parser, text: str) -> list[Token]:
    """A tag may go on with features, as in NOUN.Fem."""
    return list(map(_Line(parser, text).token, text.split()))
