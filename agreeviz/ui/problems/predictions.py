"""The paradigm that the chosen theory predicts, and the search in one of its cells."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from agreeviz.draw.paradigm import paradigm_csv, paradigm_html, paradigm_latex
from agreeviz.errors import InputError
from agreeviz.grammars.paradigm import Entry, paradigm_of
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.model.choosing import NO_GRAMMAR, knows_dependencies
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.problems.found import left_open
from agreeviz.ui.state.app_state import AppState, View
from agreeviz.ui.widgets.actions import download
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson

PARADIGM, _CELL = "predicted paradigm", "cell"


def has_paradigm(state: AppState) -> bool:
    return state.model_name != NO_GRAMMAR and knows_dependencies(state.model) and not state.model.for_sud


def _predicted(state: AppState, problems: ProblemSet) -> tuple[Sequence[Entry], ResultName]:
    name = name_result(state.model)._replace(model=state.model_name)
    return paradigm_of(problems.treebank, state.model, state.model_name), name


def paradigm_now(state: AppState, problems: ProblemSet) -> tuple[str, Sentence | None]:
    """As HTML, with the clause of the cell that was clicked."""
    (entries, name), chosen = _predicted(state, problems), state.setting(_CELL, "")
    clauses = (entry.predicted.clause for entry in entries if entry.clause.sent_id == chosen)
    return paradigm_html(entries, name, chosen), next(clauses, None)


def predictions_view(state: AppState, problems: ProblemSet) -> None:
    with st.container():
        if has_paradigm(state):
            _paradigm(state, problems)
        else:
            st.write("A paradigm needs a theory of dependency trees.")
    try:
        left_open(state, problems)
    except InputError as error:
        st.caption(md(str(error)))


def _paradigm(state: AppState, problems: ProblemSet) -> None:
    def choose(cell: str) -> None:
        state.set(_CELL, None if cell == state.setting(_CELL, "") else cell)
        state.side_views[state.page] = View(cue=state.side_view().cue + 1)

    html, clause = paradigm_now(state, problems)
    panel(html, PARADIGM, choose)
    with st.container():
        if clause:
            st.markdown(f"**{md(clause.translation or '')}** English words stand in for the language's own.")
            show_search(state.trace(clause), state.side_view(), analysed=True, largest=1)
            add_to_lesson(state, clause, view=state.side_view(), key="cell")
    title = state.problems.name if state.problems else ""
    with st.container(horizontal=True, gap="xsmall"):
        download("Paradigm as LaTeX", partial(_latex, state, problems), f"{title} paradigm.tex")
        download("Paradigm as CSV", partial(_csv, state, problems), f"{title} paradigm.csv")


def _latex(state: AppState, problems: ProblemSet) -> str:
    return paradigm_latex(*_predicted(state, problems))


def _csv(state: AppState, problems: ProblemSet) -> bytes:
    return paradigm_csv(*_predicted(state, problems))
