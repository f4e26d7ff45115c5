"""The menu of the theories' switches."""

from functools import partial

import streamlit as st

from agreeviz.search.theories.locality import blocker_names
from agreeviz.search.theories.theory import SETTINGS
from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound

_SWITCHES = {
    "dialect": (
        "Infinitives",
        ["Butt: search alone", "Bhatt: parasitic"],
        "A parasitic infinitive agrees only if the main verb's search passes through it.",
    ),
    "conjuncts": (
        "Conjoined goals",
        ["First conjunct", "Resolved or closest"],
        "Two more sliders set the mix, for subjects and for objects.",
    ),
    "direction": (
        "Direction",
        ["Both", "Downward", "Upward"],
        "Downward, an auxiliary or a T still steps to its mother, to search what it c-commands.",
    ),
    "search": ("Search", ["Soft", "Greedy"], "A greedy search gives all its attention to the best move."),
}
_BLOCKERS_HELP = (
    "No search enters or leaves a word with this relation or category. A phrase is a phase: its edge stays "
    "in reach, and its complement does not."
)


def theory_menu(state: AppState) -> None:
    theory = state.model.theory

    def switch(name: str, setting: object) -> None:
        state.set_theory(state.model.theory.switched(**{name: setting}))

    def reset() -> None:
        edits, switched = state.edits, state.edits.theory
        edits.theory = None
        if switched:
            state.notice = Notice(
                "info", "The switches are reset.", lambda: setattr(edits, "theory", switched)
            )

    menu = st.popover("Theory", key="theory menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=340):
        st.caption("This project's extensions. The first setting of each is the paper's model.")
        for name, (title, labels, explanation) in _SWITCHES.items():
            controls.one_of(
                st.segmented_control,
                title,
                SETTINGS[name],
                Bound(f"switch {name}", getattr(theory, name), partial(switch, name)),
                format_func=dict(zip(SETTINGS[name], labels, strict=True)).__getitem__,
                help=explanation,
            )
        controls.several_of(
            st.multiselect,
            "Blocked by",
            dict.fromkeys([*sorted(blocker_names([state.sentence])), *theory.blockers, *RELATIONS, *UPOS]),
            Bound("blockers", list(theory.blockers), partial(switch, "blockers")),
            placeholder="Nothing",
            help=_BLOCKERS_HELP,
        )
        button("Reset the switches", reset, disabled=not state.edits.theory)
