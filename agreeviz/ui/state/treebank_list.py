"""The one list of treebanks that every page draws on."""

from functools import cache

from agreeviz.errors import InputError
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import Progress
from agreeviz.hindi.grammar import synthetic_set
from agreeviz.trees.treebank import GALLERY, SYNTHETIC, Treebank
from agreeviz.ui.state.app_state import AppState


@cache
def _synthetic() -> Treebank:
    return Treebank(SYNTHETIC, tuple(synthetic_set(4, "test")))


def _in_memory(state: AppState) -> list[Treebank]:
    return [treebank for treebank in (state.user.trees.treebank, state.lent, state.loose) if treebank]


def source_names(state: AppState) -> list[str]:
    return [
        GALLERY,
        SYNTHETIC,
        *(treebank.name for treebank in _in_memory(state)),
        *state.user.treebanks.names(),
    ]


def find_source(state: AppState, name: str, progress: Progress | None = None) -> Treebank:
    if name == GALLERY:
        return gallery()
    if name == SYNTHETIC:
        return _synthetic()
    for treebank in _in_memory(state):
        if treebank.name == name:
            return treebank
    if name not in state.user.treebanks.names():
        raise InputError(f"The treebank “{name}” is not among yours. Add it on the Treebanks page.")
    return state.user.treebanks.load(name, progress)
