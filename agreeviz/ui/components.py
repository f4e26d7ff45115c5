"""Mounting the JavaScript in web/, and receiving its events once each and in order (see web/channel.js)."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from agreeviz.draw.picture import STYLE
from agreeviz.draw.player import PLAYER_SCRIPT, PLAYER_STYLE

Event = dict[str, Any]
_WEB = Path(__file__).with_name("web")


def _web(name: str) -> str:
    return (_WEB / name).read_text(encoding="utf-8")


@cache
def _styles() -> str:
    sheets = [STYLE, PLAYER_STYLE, *(_web(path.name) for path in sorted(_WEB.glob("*.css")))]
    return f"<style>{''.join(sheets)}</style>"


def load_styles() -> None:
    """Once a page, so that they are not sent again with every move of a slider."""
    st.html(_styles())


@st.cache_resource(show_spinner=False)
def _component(name: str) -> ComponentRenderer:
    shared = _web("channel.js") + PLAYER_SCRIPT * (name == "search")
    return st.components.v2.component(
        f"agreeviz_{name}", js=shared + _web(f"{name}.js"), isolate_styles=False
    )


def mount(
    name: str,
    key: str,
    data: dict[str, Any],
    on_event: Callable[[Event], object] | None = None,
    fragments: Callable[[list[Event]], Sequence[str] | None] | None = None,
) -> None:
    """Show web/<name>.js. `fragments` may name what to rerun after some events, or "app" for it all."""
    acknowledged = f"{key} acknowledged"

    def receive() -> None:
        if not (message := st.session_state[key].get("message")):
            return
        client, done = st.session_state.get(acknowledged, (None, 0))
        events = [event for event in message["events"] if client != message["client"] or event["seq"] > done]
        for event in events:
            st.session_state[acknowledged] = message["client"], event["seq"]
            if on_event:
                on_event(event)
        if fragments and (scope := fragments(events)):
            st.rerun(scope)

    _component(name)(
        key=key, data=data | {"ack": st.session_state.get(acknowledged)}, on_message_change=receive
    )
