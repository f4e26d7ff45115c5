"""Mounting the JavaScript in web/, and receiving its events once each and in order (see web/channel.js)."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from agreeviz.draw.picture import STYLE
from agreeviz.draw.player import PLAYER_SCRIPT, PLAYER_STYLE
from agreeviz.ui.desk import desk
from agreeviz.ui.links import link_of
from agreeviz.ui.live import Line

Event = dict[str, Any]
Data = dict[str, Any]
Follower = Callable[
    [], Mapping[str, Data]
]  # fresh data for components, by their keys; it may not call Streamlit
_WEB = Path(__file__).with_name("web")
_WITH_FIELDS = ("search", "editor", "grid")
_WITH_ADDRESS = ("keeper", "search", "sliders")  # the last two also change it between runs of the whole page
# Lets the browser drop data that was overtaken on the way. It keeps rising when the server is restarted.
_versions = count(time.time_ns() // 1000)


def _web(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


@cache
def _styles() -> str:
    sheets = [STYLE, PLAYER_STYLE, *(_web(path.name) for path in sorted(_WEB.glob("*.css")))]
    return f"<style>{''.join(sheets)}</style>"


def load_styles() -> None:
    """Once a page, so that they are not sent again with each component."""
    st.html(_styles())


@st.cache_resource(show_spinner=False)
def _component(name: str) -> ComponentRenderer:
    shared = (
        _web("channel.js") + _web("fields.js") * (name in _WITH_FIELDS) + PLAYER_SCRIPT * (name == "search")
    )
    return st.components.v2.component(
        f"agreeviz_{name}", js=shared + _web(f"{name}.js"), isolate_styles=False
    )


class _Inbox:
    def __init__(self) -> None:
        self.acknowledged: tuple[str, int] = ("", 0)
        self.line = Line()
        self._lock = threading.Lock()

    def deliver(self, message: Data, on_event: Callable[[Event], object] | None) -> list[Event]:
        with self._lock:
            client, done = self.acknowledged
            events = [
                event for event in message["events"] if client != message["client"] or event["seq"] > done
            ]
            for event in events:
                self.acknowledged = message["client"], event["seq"]
                if on_event:
                    on_event(event)
            return events


def mount(
    name: str,
    key: str,
    data: Data,
    on_event: Callable[[Event], object] | None = None,
    fragments: Callable[[list[Event]], Sequence[str] | None] | None = None,
    live: Follower | None = None,
) -> None:
    """Show web/<name>.js.

    `fragments` may name what to rerun after some events, or "app" for it all. With `live`, events that
    are marked quick take the short cut of live.py.
    """
    if f"{key} inbox" not in st.session_state:
        st.session_state[f"{key} inbox"] = _Inbox()
    inbox: _Inbox = st.session_state[f"{key} inbox"]

    def receive() -> None:
        if message := st.session_state.get(key, {}).get("message"):  # it may have just left the page
            events = inbox.deliver(message, on_event)
            if fragments and (scope := fragments(events)):
                st.rerun(scope)

    def answer(message: Data) -> Data:
        inbox.deliver(message, on_event)
        return {"ack": inbox.acknowledged, "version": next(_versions), "views": live() if live else {}}

    inbox.line.answer = answer if live else None
    address = inbox.line.address if live else None
    envelope: Data = {"key": key, "ack": inbox.acknowledged, "version": next(_versions), "live": address}
    if name in _WITH_ADDRESS:
        envelope["link"] = link_of(desk()) or ""
    _component(name)(key=key, data=data | envelope, on_message_change=receive)
