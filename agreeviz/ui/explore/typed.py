"""The box in which an English sentence is typed."""

import threading
from functools import cache, partial

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.formats.examples.document import read_examples
from agreeviz.formats.examples.plain import read_sentences
from agreeviz.formats.examples.unglossed import is_plain_english
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import LOOSE, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound

LABEL = "Type an English sentence"
_REFUSED = "refused sentence"  # it stays in the box, to be mended
_WARM_AFTER = 1.0  # seconds, by when the first picture has gone out


def sentence_box(state: AppState) -> None:
    is_typed = state.source == LOOSE and is_plain_english(state.sentence)
    shown = state.sentence.judgement + state.sentence.text if is_typed else ""
    controls.field(
        st.text_input,
        LABEL,
        Bound("typed sentence", state.setting(_REFUSED, shown), partial(_open, state)),
        placeholder=f"{LABEL} and press Enter: The key to the cabinets is rusty",
        label_visibility="collapsed",
    )


def _read(text: str) -> list[Sentence]:
    sentences = []
    for _, found in read_examples(text, read_sentences):
        if not isinstance(found, Sentence):
            raise InputError(f"This gets no tree: {found.cause}. Upload or paste takes either.")
        sentences.append(found)
    return sentences


def _open(state: AppState, text: str) -> None:
    state.set(_REFUSED, text or None)
    if not (sentences := _read(text)):
        return
    state.set(_REFUSED, None)
    if not is_plain_english(state.sentence) and state.base_model.language != "en":
        state.chosen_model = None  # it was chosen for another language
    state.loose = Treebank(LOOSE, tuple(sentences))
    state.browse(state.loose)


@cache
def warm_the_parser() -> None:
    """Once, so that the first sentence does not wait for it to load."""
    threading.Timer(_WARM_AFTER, _read, ["The dog barks."]).start()
