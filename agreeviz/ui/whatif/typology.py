"""The list of every system that a theory can give. A click on one shows it."""

import streamlit as st

from agreeviz.draw.whatif import typology_html, typology_summary
from agreeviz.hindi.typology import FREE, Restriction, Source, System, typology
from agreeviz.ui.state.app_state import AppState, Edits, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.panels import panel

_RESTRICTIONS = {restriction.title: restriction for restriction in Restriction}
_SOURCES = {source.value: source for source in Source}
_SCOPES = {
    Source.WEIGHTS: "Found by a search over six weights of hindi (the three Cases, subject, object and default), so "
    "there may be more. Attention can reach a noun and move on, which gives systems that no ranking of goals does.",
    Source.GRAMMARS: "All that one probe gives, alone or with a second that yields to it, by its order of goals and "
    "the Cases that it sees. Probes that are kept to some clauses can give more.",
}
_MEANINGS = {
    Restriction.NONE: "",
    Restriction.CASE_HIERARCHY: "Ergative and Accusative are no more accessible than Nominative.",
    Restriction.HIGHEST_FIRST: "Ergative and Accusative are no more accessible than Nominative, and Case aside, the "
    "subject goes before the object.",
}


def typology_list(state: AppState, pattern: str | None) -> None:
    left, right = st.columns([4, 5])
    with left:
        source = _SOURCES[controls.select("Theory", _SOURCES, kept("typology", Source.WEIGHTS.value))]
    with right:
        chosen = controls.select("Restricted by", _RESTRICTIONS, kept("restriction", Restriction.NONE.title))
    restriction = _RESTRICTIONS[chosen]
    with st.spinner("Finding the systems"):
        found = typology(source, restriction)
    st.write(typology_summary(found, is_complete=source is Source.GRAMMARS))
    panel(typology_html(found, pattern), "typology", lambda at: _show(state, found[int(at)]))
    st.caption(
        f"S is the subject, O the object and – the default. {_SCOPES[source]} {_MEANINGS[restriction]}"
    )


def _show(state: AppState, system: System) -> None:
    """Other edits could change the system, so they are put aside."""
    model = system.model
    name = state.store.lend(model, model.name) if model.grammar else model.name
    state.choose_model(name)
    before, state.edits_by_model[name] = state.edits, Edits()
    if not model.grammar:
        state.set_weights({key: model.weights[key] for key in FREE})
    if before.weights.keys() - FREE or before.steps or before.theory:
        state.notice = Notice(
            "info",
            f"Your other changes to {name} were reset, to show this system.",
            lambda: state.edits_by_model.update({name: before}),
        )
