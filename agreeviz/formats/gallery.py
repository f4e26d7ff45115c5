"""The examples that ship with agreeviz."""

from functools import cache

from agreeviz.formats.reader import read_treebank
from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import GALLERY, Treebank

_FILES = ("hindi.conllu", "extensions.conllu", "classics.conllu", "phrases.txt", "hebrew.conllu")


@cache
def gallery() -> Treebank:
    parts = [read_treebank(ASSETS / "examples" / name) for name in _FILES]
    return Treebank(GALLERY, tuple(sentence for part in parts for sentence in part))


def example(sent_id: str) -> Sentence:
    return gallery().sentence(sent_id)
