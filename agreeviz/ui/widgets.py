"""Small helpers round Streamlit's widgets."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import plotly.graph_objects as go
import streamlit as st

from agreeviz.errors import InputError
from agreeviz.jobs import in_turn
from agreeviz.ui.desk import desk

T = TypeVar("T")
R = TypeVar("R")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes emoji, icons, arrows and links of these even when they are escaped.
_STILL_READ = re.compile(r":(?=[\w+/-]+:|//)|www(?=\.)|@|[<>-](?=[-=>])")
_PENDING, _SHOWN = "pending messages", "widgets on this page"


def md(text: str) -> str:
    """Users' text for any label or message, all of which Streamlit reads as Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", _STILL_READ.sub("\\g<0>\u2060", text))


@contextmanager
def reporting() -> Iterator[None]:
    """Shows what is wrong with the user's input, here."""
    try:
        yield
    except InputError as error:
        st.error(md(str(error)))


def report_later(error: InputError) -> None:
    st.session_state.setdefault(_PENDING, []).append(str(error))


def show_pending() -> None:
    for message in st.session_state.pop(_PENDING, []):
        st.error(md(message))


def arrive_at(page: str) -> None:
    if st.session_state.get(_SHOWN, [None])[0] != page:
        st.session_state[_SHOWN] = page, set()


def _is_new(key: str) -> bool:
    """Streamlit keeps a widget's value from another page, but does not show it unless it is set again."""
    shown: set[str] = st.session_state[_SHOWN][1]
    new = key not in shown or key not in st.session_state
    shown.add(key)
    return new


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, which lives elsewhere, and passes changes on."""
    if _is_new(key) or st.session_state[key] != value:
        st.session_state[key] = value

    def changed() -> None:
        try:
            on_change(st.session_state[key])
        except InputError as error:
            report_later(error)

    return {"key": key, "on_change": changed}


@contextmanager
def progress_bar(label: str, needed: bool = True) -> Iterator[Callable[[float], None]]:
    """For heavy work, which waits its turn. Yields a function that takes the share done."""
    place = st.empty()

    def show(share: float) -> None:
        place.progress(min(share, 1.0), md(label))

    if not needed:
        yield lambda _: None
        return
    try:
        show(0)
        with in_turn():
            yield show
    finally:
        place.empty()


def chart(figure: go.Figure, key: str, **options: Any) -> Any:
    hidden = ["lasso2d", "select2d", "sendChartToCloud"]
    config = {"displaylogo": False, "modeBarButtonsToRemove": hidden, "showSendToCloud": False}
    return st.plotly_chart(figure, key=key, config=config, **options)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def lazy_tabs(key: str, tabs: Mapping[str, Callable[[T], R]], argument: T) -> R | None:
    """Only the open tab runs. The desk remembers which it is."""
    first, open_tabs = next(iter(tabs)), desk().tabs

    def remember(title: str) -> None:
        open_tabs.pop(key, None)
        open_tabs.update({key: title} if title != first else {})

    options = bound(key, open_tabs[key] if open_tabs.get(key) in tabs else first, remember)
    for tab, show in zip(st.tabs(list(tabs), **options), tabs.values(), strict=True):
        if tab.open:
            with tab, reporting():
                return show(argument)
    return None
