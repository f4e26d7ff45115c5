"""Small helpers round Streamlit's widgets."""

import re
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any

import graphviz
import plotly.graph_objects as go
import streamlit as st

from agreeviz.draw.text import isolate_right_to_left
from agreeviz.errors import InputError
from agreeviz.jobs import in_turn
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.state.limits import VISITOR_WAIT

_REDRAW_SECONDS = 0.1
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes emoji, icons, arrows and links of these even when they are escaped.
_STILL_READ = re.compile(r"(?<=:)(?=[\w+/-]+:|//)|(?<=www)(?=\.)|(?<=@)|(?<=[<>-])(?=[-=>])")
_EMPTY_SPAN = ":red[]"  # breaks them up, and unlike an invisible character is not copied with the text


def md(text: str) -> str:
    """Users' text for any label or message, all of which Streamlit reads as Markdown."""
    pieces = _STILL_READ.split(isolate_right_to_left(text))
    return _EMPTY_SPAN.join(_PUNCTUATION.sub(r"\\\g<0>", piece) for piece in pieces)


@contextmanager
def reporting() -> Iterator[None]:
    """Shows what is wrong with the user's input, here."""
    try:
        yield
    except InputError as error:
        st.error(md(str(error)))


@contextmanager
def progress_bar(label: str, needed: bool = True) -> Iterator[Callable[[float], None]]:
    """For heavy work, which waits its turn. Yields a function that takes the share done."""
    place, drawn = st.empty(), -inf

    def show(check: Callable[[], None], share: float) -> None:
        nonlocal drawn
        check()
        if time.monotonic() - drawn > _REDRAW_SECONDS:
            place.progress(min(share, 1.0), md(label))
            drawn = time.monotonic()

    if not needed:
        yield lambda _: None
        return
    try:
        show(lambda: None, 0)
        with in_turn(inf if current_state().user.is_owner else VISITOR_WAIT) as check:
            yield partial(show, check)
    finally:
        place.empty()


def chart(figure: go.Figure, key: str, file_name: str = "", **options: Any) -> Any:
    hidden = ["lasso2d", "select2d", "sendChartToCloud"]
    config = {
        "displaylogo": False,
        "modeBarButtonsToRemove": hidden,
        "showSendToCloud": False,
        "toImageButtonOptions": {"filename": file_name or key},
    }
    return st.plotly_chart(figure, key=key, config=config, **options)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def graph(figure: graphviz.Digraph, key: str) -> None:
    """Streamlit redraws a graph over the last one, and keeps attributes that the new one lacks. A key that
    changes with the graph has it start afresh."""
    with st.container(key=f"{key} {zlib.crc32(figure.source.encode())}"):
        st.graphviz_chart(figure)
