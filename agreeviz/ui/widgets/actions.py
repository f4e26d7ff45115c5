"""Buttons, uploads and downloads whose work is done once, however slow the answer.

Streamlit abandons a run as soon as the next click arrives. So a click only puts its action on the state,
and the action stays there until some run has finished it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.storage.workspace import VISITOR_MEGABYTES
from agreeviz.ui.server.routes import File
from agreeviz.ui.server.streamlit_internals import rerun_whole_page
from agreeviz.ui.state.app_state import Action, AppState, Notice, current_state


@dataclass
class _Clicks:
    pressed: list[Action] = field(default_factory=list)
    submitted: set[str] = field(default_factory=set)
    uploads: set[str] = field(default_factory=set)  # the browser may report one more than once
    repeatable: dict[str, Action] = field(default_factory=dict)  # by the button's class in the page
    file: File | None = None


def _clicks() -> _Clicks:
    clicks: _Clicks = st.session_state.setdefault("clicks", _Clicks())
    return clicks


def widget_value(key: str) -> Any:
    """For callbacks. Reading `st.session_state[key]` would let the next click cut the callback short."""
    return st.session_state.to_dict().get(key)


def attempt(state: AppState, action: Action) -> None:
    """Whatever is wrong with the user's input becomes the notice."""
    if state.notice and not state.notice.undo:
        state.notice = None
    try:
        action()
    except InputError as error:
        state.notice = Notice("error", str(error))


def finish_actions(state: AppState) -> None:
    # What was typed or chosen comes before a click that arrived with it.
    pressed = _clicks().pressed
    state.actions.extend(pressed)
    pressed.clear()
    while state.actions:
        try:
            attempt(state, state.actions[0])
        except Exception:  # Streamlit's interruptions are not of this kind, and leave the action waiting
            state.actions.popleft()
            raise
        state.actions.popleft()


def finish_run() -> None:
    _clicks().submitted.clear()  # their buttons are no longer on the page


def button(label: str, action: Callable[..., object], *arguments: object, **options: Any) -> None:
    """If the action is on a particular thing, `key` must name it: a late click then cannot reach the next.

    A key that starts with “repeats” marks a button such as Next, whose every click counts. Its action must
    start from the state as it then is, as the page may not have been drawn since the last click.
    """
    pressed = _clicks().pressed
    if (key := options.get("key", "")).startswith("repeats"):
        _clicks().repeatable[f"st-key-{key.replace(' ', '-')}"] = partial(action, *arguments)

    def clicked() -> None:
        pressed.append(partial(action, *arguments))
        rerun_whole_page()

    st.button(label, on_click=clicked, **options)


def repeat_receiver() -> Callable[[str], None]:
    """For the clicks that clicks.js reports. Streamlit would merge two that wait for the same run."""
    clicks = _clicks()

    def receive(button_class: str) -> None:
        if action := clicks.repeatable.get(button_class):
            clicks.pressed.append(action)

    return receive


def _submitted(label: str, key: str, options: dict[str, Any]) -> bool:
    submitted = _clicks().submitted
    st.button(label, key=key, on_click=submitted.add, args=[key], **options)
    return key in submitted


def submit(label: str, action: Action, key: str | None = None, **options: Any) -> None:
    """A button whose action needs the controls before it, with what was typed there just before the click."""
    key, clicks, actions = f"submit {key or label}", _clicks(), current_state().actions
    if _submitted(label, key, options):
        actions.append(action)
        clicks.submitted.discard(key)
        st.rerun()


def download(
    label: str, make: Callable[[], str | bytes], name: str, key: str | None = None, **options: Any
) -> None:
    """The file is made by the run that draws the screen, so the two cannot differ. browser_bridge.js saves it."""
    key, clicks = f"download {key or name}", _clicks()

    def offer() -> None:
        content = make()
        clicks.file = File(name, content.encode() if isinstance(content, str) else content)

    if _submitted(label, key, options):
        attempt(current_state(), offer)
        clicks.submitted.discard(key)


def offered_file() -> File | None:
    return _clicks().file


def uploader(label: str, receive: Callable[[str, bytes], object], megabytes: int | None = None) -> None:
    """`receive` gets the file's name and contents, and the box is then empty again."""
    clicks, actions = _clicks(), current_state().actions
    key = f"upload {label} {len(clicks.uploads)}"

    def uploaded() -> None:
        if (upload := widget_value(key)) and upload.file_id not in clicks.uploads:
            actions.append(partial(receive, upload.name, upload.getvalue()))
            clicks.uploads.add(upload.file_id)

    limit = megabytes or (None if current_state().user.is_owner else VISITOR_MEGABYTES)
    st.file_uploader(label, key=key, on_change=uploaded, max_upload_size=limit)
