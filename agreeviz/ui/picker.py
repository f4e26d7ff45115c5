"""Choosing a sentence: the source, a search, and paging."""

from bisect import bisect_left

import streamlit as st

from agreeviz.cache import SizedCache
from agreeviz.draw.text import clipped, escape, isolate_right_to_left
from agreeviz.errors import InputError
from agreeviz.search.explain import isolated
from agreeviz.trees.gallery import gallery, starred
from agreeviz.trees.query import find_sentences
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import GALLERY
from agreeviz.trees.treebank import Treebank
from agreeviz.ui import controls
from agreeviz.ui.actions import button
from agreeviz.ui.controls import Bound
from agreeviz.ui.desk import Desk
from agreeviz.ui.opening import open_menu
from agreeviz.ui.sources import load_source, show_problems
from agreeviz.ui.treebank_list import source_names
from agreeviz.ui.widgets import counted, md

_LISTED = 100  # sentences on each side of the current one
_SEARCHABLE = 30
_SEARCH_HELP = (
    "Words, a sentence's ID, a relation such as xcomp, or a feature such as Case=Erg. All must match."
)
_matches = SizedCache[list[int]](16, lambda _: 1)


def sentence_picker(desk: Desk, uploads: bool = True) -> None:
    try:
        treebank = load_source(desk, desk.source)
    except InputError as error:
        st.error(md(str(error)))
        desk.browse(treebank := gallery())
    desk.position = min(desk.position, len(treebank) - 1)

    def matching() -> list[int]:
        profile = desk.base_model.scheme.profile
        key = (treebank.identity, desk.query, profile and profile.name)
        return _matches.get(key, lambda: find_sentences(treebank.sentences, desk.query, profile))

    def search(query: str) -> None:
        desk.query = query
        if (found := matching()) and desk.position not in found:
            desk.browse(treebank, found[0])

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        source = Bound("source", desk.source, lambda name: desk.browse(load_source(desk, name)))
        controls.select("Source", source_names(desk), source, label_visibility="collapsed", width=190)
        if len(treebank) > _SEARCHABLE and desk.source != GALLERY:
            controls.field(
                st.text_input,
                "Search the treebank",
                Bound("query", desk.query, search),
                placeholder="Search: a word, Case=Erg…",
                label_visibility="collapsed",
                width=190,
            )
        found = matching()
        _pager(desk, treebank, found)
        if uploads:
            open_menu(desk)
    if desk.query:
        st.caption(
            f"{counted(len(found), 'sentence')} of {len(treebank):,} found. {md(_SEARCH_HELP) * (not found)}"
        )
    show_problems(treebank)


def _pager(desk: Desk, treebank: Treebank, found: list[int]) -> None:
    place = bisect_left(found, desk.position)
    following = place + (found[place : place + 1] == [desk.position])
    listed = sorted({*found[max(place - _LISTED, 0) : place + _LISTED], desk.position})

    def describe(position: int) -> str:
        sentence = treebank.sentences[position]
        if desk.source == GALLERY:
            return sentence.meta("title") or sentence.text
        return f"{position + 1:,} of {len(treebank):,}: {isolated(clipped(sentence.text, 70))}"

    def go(position: int) -> None:
        desk.browse(treebank, position)

    bound = Bound(f"sentence in {treebank.identity}", desk.position, go)
    controls.select("Sentence", listed, bound, describe, label_visibility="collapsed")
    for label, index in (("Previous", place - 1), ("Next", following)):
        exists = 0 <= index < len(found)
        button(label, go, found[index] if exists else 0, key=f"repeats {label}", disabled=not exists)


def sentence_heading(sentence: Sentence, notes: bool = True, model: str = "") -> None:
    star = "*" * starred(sentence)
    # By most of its letters and not the first, which may be a Latin name or a number.
    direction = "rtl" if sentence.right_to_left else "ltr"
    first = f'<bdi class="av-text" dir="{direction}">{star}{escape(clipped(sentence.text, 600))}</bdi>'
    if sentence.translation:
        first += f" &ensp;‘<bdi>{escape(clipped(sentence.translation, 600))}</bdi>’"
    source = sentence.meta("source") or f"Sentence {sentence.sent_id}"
    remarks = [
        f"{source.rstrip('.')}.",
        "A star marks it as ungrammatical." * bool(star),
    ]
    if model:
        first += f' &ensp;<span class="av-model">Model: {escape(isolate_right_to_left(model))}</span>'
    remarks += [sentence.meta("note") or "", *Treebank("", (sentence,)).notes()] * notes
    second = escape(isolate_right_to_left(clipped(" ".join(filter(None, remarks)), 900)))
    st.html(f'<div class="av-heading"><p>{first}</p><p><small>{second}</small></p></div>')
