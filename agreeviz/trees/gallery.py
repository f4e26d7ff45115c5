"""The examples that ship with agreeviz, and what a sentence's comments say about it."""

from dataclasses import replace
from functools import cache

from agreeviz.paths import ASSETS
from agreeviz.trees.labels import Layer, layered
from agreeviz.trees.reader import read_treebank
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.store import GALLERY
from agreeviz.trees.treebank import Treebank

CONTROLLER = "Controller"  # in MISC: the ID of the word that a probe should agree with, or 0 for the default
_FILES = ("hindi.conllu", "extensions.conllu", "classics.conllu", "phrases.txt", "hebrew.conllu")


@cache
def gallery() -> Treebank:
    parts = [read_treebank(ASSETS / "examples" / name) for name in _FILES]
    return Treebank(GALLERY, tuple(sentence for part in parts for sentence in part))


def example(sent_id: str) -> Sentence:
    return gallery().sentence(sent_id)


def stated_controller(sentence: Sentence, probe: Word, layer: Layer = None) -> int | None:
    stated = probe.misc_value(layered(CONTROLLER, layer)) or ""
    return int(stated) if stated.isdecimal() and len(stated) < 5 and int(stated) <= len(sentence) else None


def with_controller(sentence: Sentence, probe: int, layer: Layer, goal: int | None) -> Sentence:
    named = sentence[probe].with_misc(**{layered(CONTROLLER, layer): None if goal is None else str(goal)})
    return replace(sentence, words=tuple(named if word.id == probe else word for word in sentence))
