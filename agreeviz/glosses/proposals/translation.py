"""An English translation's tree, and which of its words each glossed word stands for (Xia and Lewis 2007)."""

import re

from agreeviz.english.parsing import parse
from agreeviz.english.recognising import is_english
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.sentence import Sentence, Word

_BRACKETED_PRONOUN = re.compile(r"\((I|we|you|s?he|s/he|it|they|me|us|him|her|them)\)", re.IGNORECASE)
# A heading, a remark, all options but the last, and a second translation.
_ASIDE = re.compile(r"(?i)^\W*(intended|int|lit)\w*[.:]+|\([^()]*\)|[][*]|\b\w+/|(?<=[.?!])['’”\"].*")
_PHRASE = r"(?:the|an?|I|me|you|s?he|him|her|we|us|they|them|[A-Z]\w*)\b"
_CLEFT = re.compile(rf"It (?:is|was) ({_PHRASE}.*?) (?:whom?|that) (.+?)\W*")
_LONGEST = 600  # characters
CORE = ("nsubj", "obj", "iobj")
CLAUSAL = ("ccomp", "xcomp", "advcl", "acl", "csubj", "conj", "parataxis")


def as_english(text: str) -> str:
    """What the parser is given of a translation. It is empty for one in another language."""
    text = " ".join(_ASIDE.sub("", _BRACKETED_PRONOUN.sub(r"\1", text[:_LONGEST])).split()).strip("‘’“”\"'` ")
    if cleft := _CLEFT.fullmatch(text):
        focus, rest = cleft.groups()
        text = f"{rest} {focus}." if re.match(_PHRASE, rest) else f"{focus} {rest}."
    return text if text and is_english(text) else ""


class Translation:
    """It has no words if it is missing or not English."""

    def __init__(self, text: str) -> None:
        self.tree = parse(english) if (english := as_english(text)) else Sentence(())
        self.of: dict[int, Word] = {}  # the English word, by the glossed word's ID
        verbs = [word for word in self.tree if word.upos in VERBAL and word.relation in ("root", *CLAUSAL)]
        self.predicates = [word for word in self.tree if word in verbs or self.below(word, "cop")]

    def align(self, at: int, word: Word) -> None:
        self.of = {other: own for other, own in self.of.items() if own != word} | {at: word}

    def source(self, word: Word) -> int:
        """The glossed word's ID, or 0."""
        return next((at for at, own in self.of.items() if own == word), 0)

    def free(self) -> list[Word]:
        return [word for word in self.tree if word not in self.of.values()]

    def relation(self, at: int) -> str:
        return self.of[at].relation if at in self.of else ""

    def head(self, at: int) -> int:
        return self.source(self.tree[self.of[at].head]) if at in self.of and self.of[at].head else 0

    def below(self, word: Word, *relations: str) -> list[Word]:
        return [child for child in self.tree.children(word.id) if child.relation in relations]

    def upwards(self, word: Word) -> list[Word]:
        return [word, *self.upwards(self.tree[word.head])] if word.head else [word]

    def markers(self, word: Word) -> list[str]:
        return [marker.form.lower() for marker in self.below(word, "case")]

    def role(self, word: Word) -> str:
        """A recipient is an indirect object however it is put, and “cats” the subject of “There are cats”."""
        if self.markers(word) or word.relation not in CORE:
            return "iobj" if "to" in self.markers(word) else "obl"
        subjects = self.below(self.tree[word.head], "nsubj", "expl")
        is_inverted = subjects and all(each.relation == "expl" or self.markers(each) for each in subjects)
        return "nsubj" if is_inverted else word.relation
