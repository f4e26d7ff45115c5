"""The menu of the theories' switches."""

from functools import partial

import streamlit as st

from agreeviz.search.theories.switch import LabelSwitch, Switch
from agreeviz.search.theory import SWITCHES
from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound

_FURTHER = 100  # the place from which a switch shows only if the grammar uses it


def theory_menu(state: AppState) -> None:
    menu = controls.popover("Theory", "theory menu")
    if not menu.open:
        return
    with menu, st.container(width=340):
        st.caption("This project's extensions. The first setting of each is the paper's model.")
        # By the model and not the edits, so that a switch stays in its place when it is flipped.
        own = [switch for switch, _ in state.base_model.theory.active()]
        first = [switch for switch in SWITCHES.values() if switch in own or switch.place < _FURTHER]
        for switch in sorted(first, key=lambda switch: switch not in own):
            _control(state, switch)
        with st.expander("More switches"):
            for switch in SWITCHES.values():
                if switch not in first:
                    _control(state, switch)
        button("Reset the switches", _reset, state, disabled=not state.edits.theory)


def _control(state: AppState, switch: Switch) -> None:
    value, name, change = (
        state.model.theory[switch.name],
        f"switch {switch.name}",
        partial(_set, state, switch),
    )
    if isinstance(switch, LabelSwitch):
        labels = dict.fromkeys([*sorted(switch.labels_in([state.sentence])), *value, *RELATIONS, *UPOS])
        bound = Bound(name, list(value), change)
        controls.several_of(
            st.multiselect, switch.title, labels, bound, placeholder="Nothing", help=switch.help
        )
    else:
        titles = {setting.value: setting.label for setting in switch.settings}
        controls.one_of(
            st.segmented_control,
            switch.title,
            titles,
            Bound(name, str(value), change),
            format_func=titles.__getitem__,
            help=switch.help,
        )


def _set(state: AppState, switch: Switch, value: object) -> None:
    state.set_theory(state.model.theory.switched(**{switch.name: value}))


def _reset(state: AppState) -> None:
    edits, before = state.edits, state.edits.copy()
    edits.theory = None
    if before.theory:
        state.notice = Notice(
            "info", "The switches are reset.", partial(edits.take_back, before, edits.copy())
        )
