"""Pasted sentences. They are kept as an uploaded treebank is, but travel in links, as no reader has their file."""

from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import safe_name
from agreeviz.trees.treebank import PASTED, Treebank

_WORDS_IN_A_NAME = 4


def keep_pasted(store: TreebankStore, text: str, treebank: Treebank) -> Treebank:
    """`treebank` is what `text` was read as. It is named by its first words."""
    start = " ".join(treebank.sentences[0].text.split()[:_WORDS_IN_A_NAME])
    return store.keep(safe_name(f"{PASTED}, {start}"), text.encode(errors="replace"), treebank)


def is_pasted(name: str) -> bool:
    return name.startswith(PASTED)
