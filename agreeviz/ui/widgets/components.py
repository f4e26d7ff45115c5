"""Mounting a JavaScript component, and receiving its events once each and in order (see channel.js)."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from agreeviz.draw.grid import GRID_STYLE
from agreeviz.draw.search.picture import STYLE
from agreeviz.draw.search.player import PLAYER_SCRIPT, PLAYER_STYLE
from agreeviz.errors import InputError
from agreeviz.ui.server.routes import LiveRoute
from agreeviz.ui.server.streamlit_internals import rerun_whole_page
from agreeviz.ui.state.app_state import Notice, current_state
from agreeviz.ui.state.linking import link_of
from agreeviz.ui.state.links import for_address
from agreeviz.ui.widgets.actions import widget_value

Event = dict[str, Any]
Data = dict[str, Any]
Follower = Callable[
    [], Mapping[str, Data]
]  # fresh data for components, by their keys; it may not call Streamlit
_FILES = {
    path.name: path for ending in ("js", "css") for path in Path(__file__).parents[1].rglob(f"*.{ending}")
}
_PARTS = {  # the scripts that a component needs beside its own and channel.js
    "search": ["fields.js"],
    "editor": ["fields.js"],
    "grid": ["fields.js"],
    "browser_bridge": ["address.js", "clicks.js", "typing.js", "saving.js"],
}
_WITH_ADDRESS = (
    "browser_bridge",
    "search",
    "sliders",
    "scrubber",
)  # the others change nothing between whole runs
# Lets the browser drop data that was overtaken on the way. It keeps rising when the server is restarted.
_versions = count(time.time_ns() // 1000)


def _source(name: str) -> str:
    return _FILES[name].read_text(encoding="utf-8")


@cache
def _styles() -> str:
    sheets = [
        STYLE,
        PLAYER_STYLE,
        GRID_STYLE,
        *(_source(name) for name in sorted(_FILES) if name.endswith(".css")),
    ]
    return f"<style>{''.join(sheets)}</style>"


def load_styles() -> None:
    """Once a page, so that they are not sent again with each component."""
    st.html(_styles())


@st.cache_resource(show_spinner=False)
def _component(name: str) -> ComponentRenderer:
    scripts = [_source(file) for file in ["channel.js", *_PARTS.get(name, []), f"{name}.js"]]
    script = "".join([PLAYER_SCRIPT, *scripts] if name == "search" else scripts)
    return st.components.v2.component(f"agreeviz_{name}", js=script, isolate_styles=False)


class _Inbox:
    def __init__(self) -> None:
        self.acknowledged: tuple[str, int] = ("", 0)
        self.route = LiveRoute()
        self._lock = threading.Lock()

    def new_events(self, message: Data) -> list[Event]:
        with self._lock:
            client, done = self.acknowledged
            events = [
                event for event in message["events"] if client != message["client"] or event["seq"] > done
            ]
            if events:
                self.acknowledged = message["client"], events[-1]["seq"]
            return events


def mount(
    name: str,
    key: str,
    data: Data,
    on_event: Callable[[Event], object] | None = None,
    fragments: Callable[[list[Event]], Sequence[str] | None] | None = None,
    live: Follower | None = None,
) -> None:
    """Show <name>.js. `on_event` may not call Streamlit: slow work goes among the state's actions.

    `fragments` may name what to rerun after some events, or "app" for it all. With `live`, events that
    are marked quick are answered with its data, through the short cut of routes.py.
    """
    if f"{key} inbox" not in st.session_state:
        st.session_state[f"{key} inbox"] = _Inbox()
    inbox: _Inbox = st.session_state[f"{key} inbox"]
    state = current_state()

    def deliver(message: Data) -> list[Event]:
        events = inbox.new_events(message)
        for event in events:
            try:
                if on_event:
                    on_event(event)
            except InputError as error:
                state.notice = Notice("error", str(error))
        return events

    def receive() -> None:
        if message := (widget_value(key) or {}).get("message"):  # it may have just left the page
            notice, events = state.notice, deliver(message)
            if state.notice is not notice or state.actions:
                rerun_whole_page()
            elif fragments and (scope := fragments(events)):
                st.rerun(scope)

    def answer(message: Data) -> Data:
        deliver(message)
        return {"ack": inbox.acknowledged, "version": next(_versions), "views": live() if live else {}}

    inbox.route.answer = answer
    envelope = {
        "key": key,
        "ack": inbox.acknowledged,
        "version": next(_versions),
        "live": inbox.route.address,
    }
    if name in _WITH_ADDRESS:
        session = st.session_state.setdefault("session", secrets.token_hex(6))
        envelope["address"] = {"link": for_address(link_of(state)), "state": state.id, "session": session}
    # In a tuple, or Streamlit would import pandas to look for data frames in it.
    _component(name)(key=key, data=(data | envelope,), on_message_change=receive)
