"""Adding, changing and removing a problem set's theories."""

from functools import partial

import streamlit as st

from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.model.choosing import menu_place, with_phenomenon
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.open_set import change_set, theory_names, travel
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, submit
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.model_picker import describe_model
from agreeviz.ui.widgets.theory_menu import theory_menu


def add_theory(state: AppState, name: str, model: Model | None = None) -> None:
    """A model that is neither bundled nor saved is kept in the set."""
    if not model and name not in (*bundled_names(), *state.store.saved()):
        model = state.store.load(name)
    change_set(state, lambda problems: problems.with_theory(name, model))
    state.choose_model(state.store.lend(model, name) if model else name)


def _add_variant(state: AppState, model: Model, typed: str, changes: int) -> None:
    name = state.store.free_name(typed)
    variant = state.base_model.with_changes(model, state.model_name, changes)
    add_theory(state, name, variant.model_copy(update={"name": name}))


def _keep_edits(state: AppState, typed: str) -> None:
    edited, edits = state.model_name, state.edits
    if edits:
        _add_variant(state, state.model, typed, len(edits))
        del state.edits_by_model[edited]


def _remove(state: AppState, name: str) -> None:
    change_set(state, lambda problems: problems.without_theory(name))
    state.notice = Notice("info", f"Removed {name} from the set.", lambda: travel(state, True))


def theory_controls(state: AppState, problems: ProblemSet) -> None:
    names = theory_names(state, problems)
    chosen = next((name for name, here in names.items() if here == state.model_name), None)
    bracketed = all(sentence.bracketed for sentence in problems.sentences)
    switched = state.model.theory.alternatives(bracketed) if chosen else {}
    offered = {f"{state.model_name}, {words}": theory for words, theory in switched.items()}

    def add(name: str) -> None:
        if name in offered:
            _add_variant(state, state.model.edited({}, theory=offered[name]), name, len(state.edits) + 1)
        else:
            add_theory(state, name)

    others = [
        name
        for name in [*sorted(state.store.names(), key=menu_place), *offered]
        if name not in names.values()
    ]
    controls.menu(
        "Add a theory",
        list(dict.fromkeys(others)),
        add,
        format_func=lambda name: f"One switch away: {name}" if name in offered else with_phenomenon(name),
    )
    for missing in problems.theories:
        if missing not in names:
            st.warning(md(f"The model {missing} is not here, or cannot be read."))
            button(md(f"Remove {missing}"), _remove, state, missing)
    if not chosen:
        return
    st.markdown(f"**{md(state.model_name)}** :small[{md(describe_model(state.base_model))}]")
    with st.container(horizontal=True, gap="xsmall"):
        theory_menu(state)
        button("Remove", _remove, state, chosen, key=f"remove theory {chosen}")
        if state.edits:
            with controls.popover("Keep as a new theory", f"keep {chosen}"):
                typed = controls.field(
                    st.text_input,
                    "Name of the theory",
                    kept("theory name", f"{state.model_name}, edited"),
                    max_chars=60,
                )
                submit("Keep it", partial(_keep_edits, state, typed), type="primary")
