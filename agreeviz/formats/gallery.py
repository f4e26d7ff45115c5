"""The examples that ship with agreeviz."""

from functools import cache

from agreeviz import classics
from agreeviz.formats.reader import read_treebank
from agreeviz.paths import ASSETS
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import GALLERY, Treebank

_FIRST, _LAST = ("hindi.conllu", "extensions.conllu"), ("phrases.txt", "hebrew.conllu")


@cache
def classic_examples(name: str) -> Treebank:
    """Each is opened with its folder's grammar."""
    examples = read_treebank(classics.FOLDER / name / "examples.conllu")
    return Treebank(name, tuple(sentence.with_meta(model=name) for sentence in examples))


@cache
def gallery() -> Treebank:
    first, last = ([read_treebank(ASSETS / "examples" / name) for name in each] for each in (_FIRST, _LAST))
    parts = [*first, *map(classic_examples, classics.systems()), *last]
    return Treebank(GALLERY, tuple(sentence for part in parts for sentence in part))


def example(sent_id: str) -> Sentence:
    return gallery().sentence(sent_id)
