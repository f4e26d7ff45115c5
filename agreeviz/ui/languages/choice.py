"""Which languages the page shows, which of them are ticked, and which is open. The address holds it all."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from agreeviz.draw.atlas.tables import COLUMNS, Sorting
from agreeviz.draw.rr.naming import proposed_note
from agreeviz.storage.downloading import added
from agreeviz.survey.rows import Row, language_rows, matching, own_key, own_row
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.rr.source import load_rr
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md, reporting
from agreeviz.ui.widgets.uploading import treebank_uploader

_OWN, _CHOSEN, _OPEN, _SORT = "own", "chosen", "open", "sort"  # among the page's settings
_ALL, _WITH_FIGURES, _WITH_A_MODEL, _TICKED = "All languages", "With figures", "With a model", "Chosen"
_FIRST = "hi"  # the paper's language, which the page opens with


@dataclass(frozen=True)
class Choice:
    state: AppState
    shown: list[Row]  # in the table's order
    chosen: list[Row]  # ticked, whether shown or not
    opened: Row | None
    sorting: Sorting

    @property
    def chosen_keys(self) -> set[str]:
        return {row.key for row in self.chosen}

    @property
    def opened_key(self) -> str:
        return self.opened.key if self.opened else ""


def _ticked(state: AppState) -> set[str]:
    return set(state.setting(_CHOSEN, list[str](), list[str]))


def tick(state: AppState, keys: Sequence[str], ticked: bool) -> None:
    before = _ticked(state)
    state.set(_CHOSEN, sorted(before.union(keys) if ticked else before.difference(keys)) or None)


def follow_pick(state: AppState, value: str, ticked: bool = False) -> None:
    """Of a click in the table, the chart or the comparison with WALS."""
    verb, _, subject = value.partition(" ")
    if verb == "open":
        state.set(_OPEN, subject)
    elif verb == "choose":
        tick(state, [subject], ticked)
    elif verb == "sort" and subject in COLUMNS:
        state.set(_SORT, list(state.setting(_SORT, Sorting()).then_by(subject)))


def add_own(state: AppState, name: str) -> None:
    state.set(_OWN, list(dict.fromkeys([*state.setting(_OWN, [], list[str]), name])))
    state.set(_OPEN, own_key(name))


def is_added(state: AppState, name: str) -> bool:
    return name in state.setting(_OWN, [], list[str])


def _own_menu(state: AppState) -> list[str]:
    def uploaded(treebank: Treebank) -> None:
        add_own(state, treebank.name)
        if treebank.problems:
            state.notice = Notice("success", added(treebank))

    with controls.popover("Add your own", "own menu"), st.container(width=480):
        names = controls.several_of(
            st.pills,
            "Your treebanks",
            state.user.treebanks.names(),
            kept(_OWN, [], list[str]),
            selection_mode="multi",
            format_func=md,
            help="Each gets a row and a point, with its word order and marking.",
        )
        treebank_uploader(state, uploaded)
    return names


def _own_rows(state: AppState, names: Sequence[str]) -> list[Row]:
    rows = []
    for name in names:
        with reporting():  # one broken file leaves the others standing
            census = load_rr(state, name).census
            rows.append(own_row(name, census, proposed_note(census)))
    return rows


def choose_languages(state: AppState) -> Choice:
    """Draws the title and the filters."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title("Languages", width="content")
        text = controls.field(
            st.text_input,
            "Search",
            kept("search", ""),
            placeholder="Search: Basque, Slavic, VSO",
            width=230,
            label_visibility="collapsed",
        )
        families = controls.several_of(
            st.multiselect,
            "Families",
            sorted({row.family for row in language_rows()}),
            kept("families", [], list[str]),
            placeholder="All families",
            label_visibility="collapsed",
        )
        views = (_ALL, _WITH_FIGURES, _WITH_A_MODEL, _TICKED)
        view = controls.select("Show", views, kept("show", _ALL), width=160, label_visibility="collapsed")
        own = _own_menu(state)
    with st.container():
        sorting = state.setting(_SORT, Sorting())
        rows = sorting.applied([*_own_rows(state, own), *language_rows()])
    ticked = _ticked(state)
    found = {row.key for row in matching(language_rows(), text) if not families or row.family in families}

    def is_shown(row: Row) -> bool:
        passes = {_WITH_FIGURES: row.has_figures, _WITH_A_MODEL: bool(row.model), _TICKED: row.key in ticked}
        return passes.get(view, True) and (row.is_own or row.key in found)

    shown = list(filter(is_shown, rows))
    opened = _opened(shown, state.setting(_OPEN, ""), text)
    return Choice(state, shown, [row for row in rows if row.key in ticked], opened, sorting)


def _opened(shown: Sequence[Row], clicked: str, typed: str) -> Row | None:
    """The one that was clicked, while it is shown. Or else Greek for “greek”, though Ancient Greek is above it."""

    def merit(row: Row) -> tuple[bool, ...]:
        is_typed = row.name.casefold() == typed.strip().casefold()
        return row.key == clicked, is_typed, not row.is_own, row.key == _FIRST

    return max(shown, key=merit, default=None)
