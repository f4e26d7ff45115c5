"""The one message at the foot of the window, and bringing back what was deleted."""

import time
from collections.abc import Callable

import streamlit as st

from agreeviz.storage.trash import DAYS_KEPT, Deleted
from agreeviz.storage.workspace import Kind
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md

Reopen = Callable[[str], object]
_LISTED = 30


def show_notice(state: AppState) -> None:
    """It floats, so that nothing moves under the pointer when it appears."""

    def close(notice: Notice, undoing: bool) -> None:
        if state.notice is notice:
            state.notice = None
            if undoing and notice.undo:
                notice.undo()

    with st.container(key="notice", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if notice := state.notice:
            {"error": st.error, "info": st.info, "success": st.success}[notice.kind](md(notice.text))
            if notice.undo:
                button("Undo", close, notice, True, key=f"undo {id(notice)}", type="primary")
            button("Dismiss", close, notice, False, key=f"dismiss {id(notice)}")


def delete(state: AppState, kind: Kind, name: str, reopen: Reopen | None = None) -> None:
    item = state.user.delete(kind, name)
    state.notice = Notice("info", f"Deleted {item.name}.", lambda: _restore(state, item, reopen))


def _restore(state: AppState, item: Deleted, reopen: Reopen | None) -> None:
    name = state.user.restore(item)
    state.notice = Notice("success", f"{item.name if item.kind == 'trees' else name} is back.")
    if reopen:
        reopen(name)


def recently_deleted(state: AppState, kind: Kind, reopen: Reopen | None = None) -> None:
    if not (items := state.user.trash.items(kind)):
        return
    with st.popover("Recently deleted"), st.container(width=420):
        for item in items[:_LISTED]:
            with st.container(horizontal=True, vertical_alignment="center"):
                when = time.strftime("%d %b, %H:%M", time.localtime(item.nanoseconds / 1e9))
                st.text(f"{item.name} ({when})", width="stretch")
                button("Restore", _restore, state, item, reopen, key=f"restore {kind} {item.file}")
        if state.user.is_owner:
            st.caption(f"They are kept for {DAYS_KEPT} days, in “deleted” in your data folder.")


def where_kept(state: AppState, things: str) -> None:
    if state.user.is_owner:
        st.caption(md(f"{things} are kept in {state.user.workspace.place}."))
    else:
        st.caption(
            f"You are a visitor. {things} are kept for this browser, apart from the owner's. "
            "If you started agreeviz, open the address that it printed."
        )
