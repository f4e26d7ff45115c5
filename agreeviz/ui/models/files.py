"""Saving, downloading, uploading and deleting models."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.search.model.files import parse_model
from agreeviz.search.model.model import Model
from agreeviz.storage.workspace import safe_name
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download, submit, uploader
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.notices import delete, recently_deleted, where_kept

_NAME, _REPLACE = "name to save under", "replace"


def _as_kept(state: AppState, name: str) -> Model:
    model = state.base_model
    if state.edits:
        model = model.with_changes(state.model, state.model_name, len(state.edits))
    return model.named(name)


def _open_saved(state: AppState, name: str) -> None:
    state.edits_by_model.pop(name, None)  # they are in the file now, or were to another model of this name
    state.choose_model(name)
    state.notice = Notice("success", f"Saved as {name}.")


def _upload(state: AppState, file: str, data: bytes) -> None:
    model = parse_model(data, file)
    wanted = model.name if "name" in model.model_fields_set else PurePath(file).stem
    with state.user.workspace.changing():
        _open_saved(state, state.store.save(model, state.store.free_name(wanted)))


def _save(state: AppState, name: str, replacing: bool) -> None:
    with state.user.workspace.changing():
        model, taken = _as_kept(state, name), name in state.store.saved()
        if taken and not replacing:
            raise InputError(
                f"You already have a model called “{name}”. Tick the box to replace it, or rename."
            )
        if taken:
            state.user.trash.put("models", name, state.user.workspace.read("models", name))
        _open_saved(state, state.store.save(model, name, overwrite=taken))
    if taken:
        state.notice = Notice(
            "success", f"Saved as {name}. The one that it replaces is under Recently deleted."
        )
    state.set(_NAME, None)
    state.set(f"{_REPLACE} {name}", None)


def _delete(state: AppState, name: str) -> None:
    if name in state.store.saved():
        delete(state, "models", name, state.choose_model)
    state.forget_model()


def files_tab(state: AppState) -> None:
    keep, bring = st.columns(2, gap="large")
    with keep:
        current, saved = state.model_name, state.store.saved()
        suggested = current if current in saved else state.store.free_name(f"my {current}")
        label = "Save this model, with your edits, as"
        name = safe_name(controls.field(st.text_input, label, kept(_NAME, suggested), max_chars=50))
        with st.container():  # the buttons keep their place, and so their clicks, when this appears
            label = f"Replace the {md(name)} that is already saved"
            replacing = name in saved and controls.field(
                st.checkbox, label, kept(f"{_REPLACE} {name}", False)
            )
        with st.container(horizontal=True):
            submit("Save", partial(_save, state, name, replacing), type="primary")
            download("Download", lambda: _as_kept(state, name).to_json(), f"{name}.json", "model")
            recently_deleted(state, "models", state.choose_model)
            if current in saved:
                button("Delete", _delete, state, current, key=f"delete {current}")
        where_kept(state, "Models")
    with bring:
        uploader("Upload a model file (JSON) or a grammar (TOML)", partial(_upload, state))
