"""The box in which an English sentence is typed."""

import threading
from functools import cache, partial

from agreeviz.errors import InputError
from agreeviz.formats.examples.document import read_examples
from agreeviz.formats.examples.plain import read_sentences
from agreeviz.formats.examples.unglossed import ENGLISH, is_plain_english
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import bundled_model
from agreeviz.search.verdicts.verdict import judge
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import LOOSE, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets.actions import attempt
from agreeviz.ui.widgets.components import Data, Event, mount
from agreeviz.ui.widgets.player import search_data

LABEL = "Type an English sentence"
_REFUSED = "refused sentence"  # it stays in the box, to be mended
_MOST_CHARACTERS = 2_000
_WARM_AFTER = 1.0  # seconds, by when the first picture has gone out


def sentence_box(state: AppState) -> None:
    is_typed = state.source == LOOSE and is_plain_english(state.sentence)
    shown = state.sentence.judgement + state.sentence.text if is_typed else ""

    def receive(event: Event) -> None:
        if event["type"] == "typed":
            attempt(state, partial(_open, state, str(event["text"])))

    def picture() -> dict[str, Data]:
        try:
            return {
                "search": search_data(
                    state, state.trace(), state.view, state.analysed, why=True, editable=True
                )
            }
        except InputError:
            return {}  # the page says why when it next runs

    data = {
        "label": LABEL,
        "placeholder": f"{LABEL} and press Enter: The key to the cabinets is rusty",
        "text": state.setting(_REFUSED, shown),
    }
    mount("typed", "typed", data, receive, lambda _: "app", picture)


def _read(text: str) -> list[Sentence]:
    sentences = []
    for _, found in read_examples(text, read_sentences):
        if not isinstance(found, Sentence):
            raise InputError(f"This gets no tree: {found.cause}. Upload or paste takes either.")
        sentences.append(found)
    return sentences


def _open(state: AppState, text: str) -> None:
    if len(text) > _MOST_CHARACTERS:
        raise InputError("That is too long for one sentence. Upload or paste takes many, one on each line.")
    state.set(_REFUSED, text.strip() or None)
    if not (sentences := _read(text)):
        return
    state.set(_REFUSED, None)
    if not is_plain_english(state.sentence) and state.base_model.language != "en":
        state.chosen_model = None  # it was chosen for another language
    state.loose = Treebank(LOOSE, tuple(sentences))
    state.browse(state.loose)


def _warm() -> None:
    (sentence,) = _read("The dog barks.")
    judge(trace_search(sentence, bundled_model(ENGLISH)))


@cache
def warm_the_parser() -> None:
    """Once, so that the first sentence does not wait for the parser or its model to load."""
    threading.Timer(_WARM_AFTER, _warm).start()
