"""The editor of a grammar: opening one, its probes, and saving it into the grid."""

from contextlib import suppress
from functools import partial

import streamlit as st

from agreeviz import classics
from agreeviz.errors import InputError
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.grammar import MOST_PROBES
from agreeviz.search.model.choosing import with_phenomenon
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import parse_model
from agreeviz.search.model.grammar_words import as_sentence
from agreeviz.search.model.model import Model
from agreeviz.storage.workspace import safe_name
from agreeviz.ui.grammars.draft import Draft, first_draft, grammar_of, is_changed, load
from agreeviz.ui.grammars.probe_row import probe_row
from agreeviz.ui.grammars.whole import whole_grammar
from agreeviz.ui.problems.theories import add_theory
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.open_set import CHANGING, TABS, change_set, theory_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download, submit, uploader
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import md


def grammar_form(state: AppState, problems: ProblemSet) -> None:
    draft = Draft(state, problems.sentences)
    _opening(state, problems)
    with st.container(gap="xsmall"):
        for place in range(len(draft.now.probe)):
            probe_row(state, draft, place)
    with st.container(horizontal=True, vertical_alignment="center"):
        button("Add a probe", draft.add_probe, disabled=len(draft.now.probe) == MOST_PROBES)
        label = "Defaults, unspoken arguments and licensing"
        is_open = controls.field(st.toggle, label, kept("whole grammar", False))
    with st.container(gap="xsmall"):
        if is_open:
            whole_grammar(draft)
    _saving(state, draft)
    st.space("large")  # or the notice would cover the buttons


def open_in_editor(state: AppState, model: Model) -> None:
    """A callback, for the Problem set page."""
    if not (model.grammar and (grammar := grammar_of(model))):
        raise InputError(f"{model.name} has only weights, and no list of probes to edit.")
    said, own = f"{model.name} is in the editor.", compiled(model.grammar)
    if (model.weights, model.theory, model.steps) != (own.weights, own.theory, own.steps):
        said += " Its moved sliders and switches are no part of its grammar, and are not shown here."
    load(state, grammar, said)
    state.tabs[TABS] = CHANGING


def _opening(state: AppState, problems: ProblemSet) -> None:
    def choose(name: str) -> None:
        open_in_editor(state, state.edited_model(name).named(name))

    def upload(file: str, data: bytes) -> None:
        open_in_editor(state, parse_model(data, file))

    def start_again() -> None:
        load(state, first_draft(problems.sentences), "The editor starts again from what the verbs show.")

    names = dict.fromkeys(
        [*theory_names(state, problems).values(), *state.store.saved(), *classics.systems()]
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        offered = [name for name in names if _has_grammar(state, name)]
        controls.menu("Open a grammar", offered, choose, format_func=with_phenomenon, width=400)
        with controls.popover("Open a file", f"grammar file {id(state.notice)}"), st.container(width=420):
            uploader("A grammar's file (TOML)", upload, megabytes=1)
        button("Start again", start_again)
        if not is_changed(state):
            in_use = f"This is the theory in use, “{state.model_name}”."
            st.caption(
                md(in_use) if grammar_of(state.base_model) else "A first draft, from what the verbs show."
            )


def _has_grammar(state: AppState, name: str) -> bool:
    with suppress(InputError):  # a broken file is reported where it is chosen as a model
        return grammar_of(state.store.load(name)) is not None
    return False


def _saving(state: AppState, draft: Draft) -> None:
    def rename(typed: str) -> None:
        if not typed.strip():
            raise InputError("Give the grammar a name.")
        draft.change("name", typed.strip())

    grammar = draft.now
    name, faults = safe_name(grammar.name), list(grammar.faults())
    with st.container():
        if faults and all(fault.place is None for fault in faults):
            st.warning(md(" ".join(as_sentence(fault.words) for fault in faults)))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        bound = Bound("grammar name", grammar.name, rename)
        controls.field(st.text_input, "Name of the grammar", bound, max_chars=60, width=270)
        submit("Add the grammar", partial(add_grammar, state, draft), type="primary")
        download("Download as TOML", lambda: draft.finished().to_toml(), f"{name}.toml", "grammar")
        if name in state.store.saved() and _has_grammar(state, name):
            submit(md(f"Save over {name}"), partial(save_over, state, draft, name))


def _model(draft: Draft, name: str) -> Model:
    return compiled(draft.finished().model_copy(update={"name": name}))


def add_grammar(state: AppState, draft: Draft) -> None:
    with state.user.workspace.changing():
        name = state.store.free_name(draft.now.name)
        model = _model(draft, name)
        if state.problems:
            state.problems.content.with_theory(name)  # a full set refuses before anything is saved
        add_theory(state, state.store.save(model, name))
    draft.change("name", name)
    state.notice = Notice("success", f"{name} is in the grid, and among your models on every page.")


def save_over(state: AppState, draft: Draft, name: str) -> None:
    """The old one goes to Recently deleted, and its moved sliders go with it."""
    model, workspace = _model(draft, name), state.user.workspace
    with workspace.changing():
        before = state.store.load(name)
        change_set(state, lambda problems: _following_the_saved(problems, name, before), f"adding {name}")
        state.user.trash.put("models", name, workspace.read("models", name))
        state.store.save(model, name, overwrite=True)
    edits = state.edits_by_model.pop(name, None)
    state.choose_model(name)

    def undo() -> None:
        state.store.save(before, name, overwrite=True)
        if edits:
            state.edits_by_model[name] = edits
        state.notice = Notice("success", f"{name} is as it was.")

    state.notice = Notice("success", f"Saved over {name}. The grid has the new one.", undo)


def _following_the_saved(problems: ProblemSet, name: str, saved: Model) -> ProblemSet:
    """The set's own copy of the old grammar would otherwise stay in its column."""
    models = {
        other: own for other, own in problems.models.items() if (other, own) != (name, saved.portable())
    }
    return problems.model_copy(update={"models": models}).with_theory(name)
