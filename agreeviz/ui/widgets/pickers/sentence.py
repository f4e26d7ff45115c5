"""Choosing a sentence: the source, a search, and paging."""

from bisect import bisect_left, bisect_right

import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.draw.text import clipped, escape, isolate_right_to_left
from agreeviz.errors import InputError
from agreeviz.formats.gallery import gallery
from agreeviz.glosses.understanding import gloss_of
from agreeviz.search.model.choosing import phenomenon_of, suited_model
from agreeviz.search.wording.explain import isolated
from agreeviz.syntax.query import find_sentences
from agreeviz.trees.sentence import FROM_THE_PARSER, Sentence
from agreeviz.trees.treebank import GALLERY, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.treebank_list import source_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.pickers.treebank import load_source, show_problems
from agreeviz.ui.widgets.uploading import open_menu

_LISTED = 100  # sentences on each side of the current one
_SEARCHABLE = 30
_SEARCH_HELP = (
    "Words, a sentence's ID, a relation such as xcomp, or a feature such as Case=Erg. All must match."
)
_matches = SharedCache[list[int]](16, lambda _: 1)


def sentence_picker(state: AppState, uploads: bool = True) -> None:
    try:
        treebank = load_source(state, state.source)
    except InputError as error:
        st.error(md(str(error)))
        state.browse(treebank := gallery())
    state.position = min(state.position, len(treebank) - 1)

    def matching() -> list[int]:
        profile = state.base_model.encoding.profile
        key = (treebank.identity, state.query, profile and profile.name)
        return _matches.get(key, lambda: find_sentences(treebank.sentences, state.query, profile))

    def search(query: str) -> None:
        state.query = query
        if (found := matching()) and state.position not in found:
            state.browse(treebank, found[0])

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        source = Bound("source", state.source, lambda name: state.browse(load_source(state, name)))
        controls.select("Source", source_names(state), source, label_visibility="collapsed", width=190)
        if len(treebank) > _SEARCHABLE and state.source != GALLERY:
            controls.field(
                st.text_input,
                "Search the treebank",
                Bound("query", state.query, search),
                placeholder="Search: a word, Case=Erg…",
                label_visibility="collapsed",
                width=190,
            )
        found = matching()
        _pager(state, treebank, found)
        if uploads:
            open_menu(state)
    if state.query:
        st.caption(
            f"{counted(len(found), 'sentence')} of {len(treebank):,} found. {'' if found else md(_SEARCH_HELP)}"
        )
    show_problems(treebank)


def _topic(example: Sentence) -> str:
    return example.meta("topic") or phenomenon_of(suited_model(GALLERY, example))


def _neighbour(found: list[int], position: int, forwards: bool) -> int | None:
    place = bisect_right(found, position) if forwards else bisect_left(found, position) - 1
    return found[place] if 0 <= place < len(found) else None


def _pager(state: AppState, treebank: Treebank, found: list[int]) -> None:
    place = bisect_left(found, state.position)
    near = found[max(place - _LISTED, 0) : place + _LISTED]
    # The Gallery has no search box: it is searched by typing into this list.
    listed = sorted({*(found if state.source == GALLERY else near), state.position})

    def describe(position: int) -> str:
        sentence = treebank.sentences[position]
        if state.source == GALLERY:
            return f"{_topic(sentence)} · {sentence.meta('title') or sentence.text}"
        return f"{position + 1:,} of {len(treebank):,}: {isolated(clipped(sentence.text, 70))}"

    def go(position: int) -> None:
        state.browse(treebank, position)

    def turn(forwards: bool) -> None:
        if (
            state.source == treebank.name
            and (position := _neighbour(found, state.position, forwards)) is not None
        ):
            go(position)

    bound = Bound(f"sentence in {treebank.identity}", state.position, go)
    controls.select("Sentence", listed, bound, describe, label_visibility="collapsed")
    for label, forwards in (("Previous", False), ("Next", True)):
        at_the_end = _neighbour(found, state.position, forwards) is None
        button(label, turn, forwards, key=f"repeats {label}", disabled=at_the_end)


def sentence_heading(sentence: Sentence, notes: bool = True) -> None:
    star = sentence.judgement
    # By most of its letters and not the first, which may be a Latin name or a number.
    direction = "rtl" if sentence.right_to_left else "ltr"
    first = f'<bdi class="av-text" dir="{direction}">{star}{escape(clipped(sentence.text, 600))}</bdi>'
    if sentence.translation:
        first += f" &ensp;‘<bdi>{escape(clipped(sentence.translation, 600))}</bdi>’"
    source = sentence.meta("source") or f"Sentence {sentence.sent_id}"
    glossed = source != FROM_THE_PARSER and any(map(gloss_of, sentence))
    remarks = [
        f"{source.rstrip('.')}.",
        ("A star marks it as ungrammatical." if sentence.starred else ""),
        (f"The tree is proposed{' from the glosses' if glossed else ''}." if sentence.is_proposed else ""),
    ]
    remarks += [sentence.meta("note") or "", *Treebank("", (sentence,)).notes()] if notes else []
    second = escape(isolate_right_to_left(clipped(" ".join(filter(None, remarks)), 900)))
    st.html(f'<div class="av-heading"><p>{first}</p><p><small>{second}</small></p></div>')
