"""Saving, downloading, uploading and deleting models."""

from pathlib import PurePath

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.search.model import DEFAULT_MODEL, Model, parse_model
from agreeviz.ui.desk import Desk, Edits
from agreeviz.ui.widgets import counted, md, reporting
from agreeviz.workspace import safe_name


def _as_kept(desk: Desk) -> Model:
    """With edits, the record of training is no longer true of the weights."""
    if not desk.edits:
        return desk.base_model
    changes = counted(len(desk.edits.weights) + bool(desk.edits.steps) + bool(desk.edits.theory), "change")
    return desk.model.model_copy(
        update={"training": None, "description": f"{desk.model_name} with {changes}."}
    )


def _done(message: str) -> None:
    st.session_state["model message"] = message
    st.rerun()


def files_tab(desk: Desk) -> None:
    if message := st.session_state.pop("model message", None):
        st.success(md(message))
    keep, bring = st.columns(2, gap="large")
    with keep, reporting():
        _save(desk)
    with bring, reporting():
        upload = st.file_uploader("Upload a model file (JSON)")
        if upload and upload.file_id != st.session_state.get("uploaded model"):
            model = parse_model(upload.getvalue(), upload.name)
            wanted = model.name if "name" in model.model_fields_set else PurePath(upload.name).stem
            desk.choose_model(desk.store.save(model, desk.store.free_name(wanted)))
            st.session_state["uploaded model"] = upload.file_id
            _done(f"Saved as {desk.model_name}.")


def _save(desk: Desk) -> None:
    model, saved = _as_kept(desk), desk.store.saved()
    suggested = desk.model_name if desk.model_name in saved else desk.store.free_name(f"my {desk.model_name}")
    name = safe_name(st.text_input("Save this model, with your edits, as", suggested, max_chars=50))
    replacing = name in saved and st.checkbox(f"Replace the {md(name)} that is already saved")
    with st.container(horizontal=True):
        save = st.button("Save", type="primary")
        named = model.model_copy(update={"name": name})
        st.download_button("Download", named.to_json, f"{name}.json", "application/json", on_click="ignore")
        if desk.model_name in saved:
            with st.popover("Delete"):
                if st.button(f"Delete {md(desk.model_name)} for good"):
                    deleted = desk.model_name
                    desk.choose_model(DEFAULT_MODEL)
                    desk.store.remove(deleted)
                    desk.edits_by_model.pop(deleted, None)
                    _done(f"Deleted {deleted}.")
    st.caption(md(f"Models are kept in {desk.workspace.place}."))
    if save:
        if name in saved and not replacing:
            raise InputError(
                f"You already have a model called “{name}”. Tick the box to replace it, or rename."
            )
        desk.choose_model(desk.store.save(model, name, overwrite=replacing))
        desk.edits_by_model[name] = Edits()
        _done(f"Saved as {name}.")
