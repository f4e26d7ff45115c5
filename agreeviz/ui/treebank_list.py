"""The one list of treebanks that every page draws on."""

from functools import cache

from agreeviz.errors import InputError
from agreeviz.experiments.grammar import synthetic_set
from agreeviz.trees.gallery import gallery
from agreeviz.trees.reader import Progress
from agreeviz.trees.shelf import GALLERY, SYNTHETIC
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.desk import Desk


@cache
def _synthetic() -> Treebank:
    return Treebank(SYNTHETIC, tuple(synthetic_set(4, "test")))


def _unshelved(desk: Desk) -> list[Treebank]:
    return [treebank for treebank in (desk.user.trees.treebank, desk.pasted, desk.loose) if treebank]


def source_names(desk: Desk) -> list[str]:
    return [GALLERY, SYNTHETIC, *(treebank.name for treebank in _unshelved(desk)), *desk.user.shelf.names()]


def find_source(desk: Desk, name: str, progress: Progress | None = None) -> Treebank:
    if name == GALLERY:
        return gallery()
    if name == SYNTHETIC:
        return _synthetic()
    for treebank in _unshelved(desk):
        if treebank.name == name:
            return treebank
    if name not in desk.user.shelf.names():
        raise InputError(f"The treebank “{name}” is not among yours. Add it on the Treebanks page.")
    return desk.user.shelf.load(name, progress)
