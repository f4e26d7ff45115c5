"""Choosing a ready-made pattern, or writing one. Every tab of a page shares it."""

import streamlit as st

from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import Matches, find
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import md

PATTERN = "pattern"  # a ready-made one's name, or the user's text
_OWN = "My own pattern"
_START = "pattern { Probe -[1=nsubj]-> Goal; Goal [upos=NOUN] }"
_HELP = (
    "In Grew's language: nodes, as in N [upos=NOUN, Case=Nom|Acc, !Gender]; edges, as in V -[1=nsubj]-> N, "
    "V -[^obj]-> N and V -[aux]-> *; A << B; A.Number = B.Number; and with { … } and without { … }. "
    "Call the agreeing word Probe and its goal Goal. Only basic trees are searched, and not the edges in DEPS."
)


def pattern_menu(state: AppState, nothing: str = "") -> str:
    """Returns a name or a text. nothing is what to call no pattern, if that is on offer."""
    titles = {name: each.title for name, each in constructions().items()} | {_OWN: _OWN}
    titles = ({"": nothing} if nothing else {}) | titles
    typed = state.setting(PATTERN, "") or next(iter(titles))

    def choose(name: str) -> None:
        state.set(PATTERN, state.setting("own pattern", _START) if name == _OWN else name or None)

    bound = Bound("construction", typed if typed in titles else _OWN, choose)
    controls.select(
        "Construction", titles, bound, titles.__getitem__, label_visibility="collapsed", width=240
    )
    return typed


def pattern_box(state: AppState, treebank: Treebank, typed: str) -> Matches | None:
    if not typed:
        return None
    known = constructions().get(typed)
    text = known.pattern_for(treebank.sentences) if known else typed

    def edit(new: str) -> None:
        state.set(PATTERN, new if new.strip() else None)
        state.set("own pattern", new if new.strip() else None)

    with st.expander(md(f"{known.about} See or edit the pattern") if known else "The pattern", not known):
        label, height = (
            "The pattern. Click outside the box to apply it.",
            min(68 + 22 * text.count("\n"), 330),
        )
        with st.container(key="pattern-text"):
            controls.field(st.text_area, label, Bound("pattern text", text, edit), height=height)
        st.caption(md(_HELP))
    found = find(treebank, text)
    if not known and (notes := found.notes()):
        st.warning(md(" ".join(notes)))
    return found
