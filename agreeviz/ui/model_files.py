"""Saving, downloading, uploading and deleting models."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.search.model import DEFAULT_MODEL, Model, parse_model
from agreeviz.ui import controls
from agreeviz.ui.actions import button, download, submit, uploader
from agreeviz.ui.controls import kept
from agreeviz.ui.desk import Desk, Notice
from agreeviz.ui.notices import delete, recently_deleted, where_kept
from agreeviz.ui.widgets import md
from agreeviz.workspace import safe_name

_NAME, _REPLACE = "name to save under", "replace"


def _as_kept(desk: Desk, name: str) -> Model:
    model = desk.base_model
    if desk.edits:
        model = model.with_changes(desk.model, desk.model_name, len(desk.edits))
    return model.model_copy(update={"name": name})


def _open_saved(desk: Desk, name: str) -> None:
    desk.edits_by_model.pop(name, None)  # they are in the file now, or were to another model of this name
    desk.choose_model(name)
    desk.notice = Notice("success", f"Saved as {name}.")


def _upload(desk: Desk, file: str, data: bytes) -> None:
    model = parse_model(data, file)
    wanted = model.name if "name" in model.model_fields_set else PurePath(file).stem
    _open_saved(desk, desk.store.save(model, desk.store.free_name(wanted)))


def _save(desk: Desk, name: str, replacing: bool) -> None:
    model, taken = _as_kept(desk, name), name in desk.store.saved()
    if taken and not replacing:
        raise InputError(f"You already have a model called “{name}”. Tick the box to replace it, or rename.")
    if taken:
        desk.user.trash.put("models", name, desk.user.workspace.read("models", name))
    _open_saved(desk, desk.store.save(model, name, overwrite=taken))
    if taken:
        desk.notice = Notice(
            "success", f"Saved as {name}. The one that it replaces is under Recently deleted."
        )
    desk.set(_NAME, None)
    desk.set(f"{_REPLACE} {name}", None)


def _delete(desk: Desk, name: str) -> None:
    if name in desk.store.saved():
        delete(desk, "models", name, desk.choose_model)
    desk.choose_model(DEFAULT_MODEL)


def files_tab(desk: Desk) -> None:
    keep, bring = st.columns(2, gap="large")
    with keep:
        current, saved = desk.model_name, desk.store.saved()
        suggested = current if current in saved else desk.store.free_name(f"my {current}")
        label = "Save this model, with your edits, as"
        name = safe_name(controls.field(st.text_input, label, kept(_NAME, suggested), max_chars=50))
        with st.container():  # the buttons keep their place, and so their clicks, when this appears
            label = f"Replace the {md(name)} that is already saved"
            replacing = name in saved and controls.field(
                st.checkbox, label, kept(f"{_REPLACE} {name}", False)
            )
        with st.container(horizontal=True):
            submit("Save", partial(_save, desk, name, replacing), type="primary")
            download("Download", lambda: _as_kept(desk, name).to_json(), f"{name}.json", "model")
            recently_deleted(desk, "models", desk.choose_model)
            if current in saved:
                button("Delete", _delete, desk, current, key=f"delete {current}")
        where_kept(desk, "Models")
    with bring:
        uploader("Upload a model file (JSON)", partial(_upload, desk))
