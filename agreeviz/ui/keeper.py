"""What outlasts a reload: the link in the address and, in a room, each visitor's trees in their own browser."""

import secrets
import time
from dataclasses import dataclass, field

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.trees.shelf import LOOSE
from agreeviz.ui.components import Event, mount
from agreeviz.ui.desk import Desk, serves_a_room
from agreeviz.ui.links import PARAMETER, follow_link
from agreeviz.ui.widgets import md, report_later


@dataclass
class _Stored:
    restored: bool = False
    keys: dict[str, str] = field(default_factory=dict)  # by the tree's name, which another tab may use too
    deleted: list[str] = field(default_factory=list)


def _stored() -> _Stored:
    stored: _Stored = st.session_state.setdefault("stored trees", _Stored(restored=not serves_a_room()))
    return stored


def open_link(desk: Desk) -> None:
    """Once a visit. From then on, the address follows the desk."""
    if "came by link" not in st.session_state:
        st.session_state["came by link"] = PARAMETER in st.query_params
        if (link := st.query_params.get(PARAMETER)) is not None:
            st.query_params.clear()
            try:
                follow_link(desk, link)
            except InputError as error:
                st.session_state["link fault"] = str(error)
    # Restoring a visitor's trees reruns the page at once, and the message must outlast that.
    if fault := (st.session_state.pop if _stored().restored else st.session_state.get)("link fault", None):
        st.error(md(fault))


def keep(desk: Desk) -> None:
    stored = _stored()
    names = desk.workspace.names("trees") if serves_a_room() else []
    stored.deleted += [stored.keys.pop(name) for name in stored.keys.keys() - set(names)]
    for name in names:
        stored.keys.setdefault(name, f"{time.time_ns()}-{secrets.token_hex(4)}")
    trees = {
        key: desk.workspace.read("trees", name).decode(errors="replace") for name, key in stored.keys.items()
    }
    data = {"restoring": not stored.restored, "trees": dict.fromkeys(stored.deleted) | trees}
    mount("keeper", "keeper", data, lambda event: _restore(desk, stored, event))


def _restore(desk: Desk, stored: _Stored, event: Event) -> None:
    if stored.restored:
        return
    stored.restored = True
    try:
        for key, text in sorted(event["trees"].items()):
            stored.keys[desk.trees.restore(str(text))] = key
    except InputError as error:
        report_later(error)
    if desk.source == LOOSE and desk.sentence in (own := desk.trees.treebank).sentences:
        view = desk.view
        desk.open(own, own.sentences.index(desk.sentence))
        desk.view = view
