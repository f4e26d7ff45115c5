"""Choosing the treebank and the splits that the RR pages share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.draw.rr.naming import proposed_note
from agreeviz.rr.census import Census, shipped_census, shipped_index, take_census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.rules import SPLITS, Design, Splits
from agreeviz.search.model.choosing import suited_model
from agreeviz.search.model.files import bundled_model
from agreeviz.syntax.language import guess_language, suited_profile
from agreeviz.syntax.profile import Profile, bundled_profile, profile_codes
from agreeviz.trees.treebank import GALLERY, LOOSE, SYNTHETIC, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.treebank_list import source_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import counted, md, progress_bar
from agreeviz.ui.widgets.pickers.treebank import load_source
from agreeviz.ui.widgets.uploading import open_menu

T = TypeVar("T")
BUILT_IN = " (built in)"
_censuses = SharedCache[Census](400_000, lambda census: census.locals.total())
_derived = SharedCache[Any](14, lambda _: 1)


@dataclass(frozen=True)
class Source:
    name: str
    census: Census
    profile: Profile | None
    treebank: Treebank | None  # if it is at hand
    key: Hashable

    def derived(self, what: Hashable, make: Callable[[], T]) -> T:
        """Something computed from the census, kept for every page and visitor."""
        made: T = _derived.get((self.key, what), make)
        return made

    def grammar(self, design: Design) -> Grammar:
        return self.derived(design, lambda: Grammar(self.census, design))


def rr_names(state: AppState) -> list[str]:
    own = [name for name in source_names(state) if name not in (GALLERY, SYNTHETIC, LOOSE)]
    return [*(name + BUILT_IN for name in shipped_index()), *own]


def load_rr(state: AppState, name: str) -> Source:
    """A built-in language gets its words and examples from its treebank, if the user has that."""
    language = name.removesuffix(BUILT_IN)
    about = shipped_index().get(language) if name.endswith(BUILT_IN) else None
    copy = state.user.treebanks.copy_of(about["file"], about["blob"]) if about else name
    if not copy:
        return Source(
            language, shipped_census(language), suited_profile(shipped_index()[language]["file"]), None, name
        )
    treebank = load_source(state, copy)
    profile = suited_profile(treebank.name, treebank.sentences)
    if (code := state.grammar_profiles.get(name)) is not None:
        profile = bundled_profile(code) if code else None
    key = treebank.identity, profile and profile.name
    with progress_bar(f"Counting {treebank.name}", key not in _censuses) as progress:
        census = _censuses.get(key, lambda: take_census(treebank.sentences, profile, treebank.name, progress))
    return Source(language, census, profile, treebank, key)


def sentence_language(state: AppState) -> str | None:
    if state.source in (GALLERY, SYNTHETIC):
        return bundled_model(suited_model(state.source, state.sentence)).language
    return guess_language(state.source, [state.sentence])


def profile_for(state: AppState, source: Source) -> Profile | None:
    """To read the open sentence with: its own language's, if that is known, and else the grammar's."""
    code = sentence_language(state)
    return (
        bundled_profile(code)
        if code and code in profile_codes() and state.source != source.name
        else source.profile
    )


def _choose_profile(state: AppState, name: str, current: Profile | None) -> None:
    titles = {"": "No profile"} | {code: f"{bundled_profile(code).name} profile" for code in profile_codes()}
    shown = next((code for code in profile_codes() if bundled_profile(code) == current), "")
    bound = Bound("rr profile", shown, lambda code: state.grammar_profiles.update({name: code}))
    controls.select(
        "Language profile", titles, bound, titles.__getitem__, label_visibility="collapsed", width=170
    )


def source_bar(state: AppState, title: str, uploads: bool = True) -> Source:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(title, width="content")
        bound = Bound(
            "rr source", state.grammar_source, lambda chosen: setattr(state, "grammar_source", chosen)
        )
        name = controls.select(
            "Grammar from", rr_names(state), bound, label_visibility="collapsed", width=240
        )
        source = load_rr(state, name)
        if not name.endswith(BUILT_IN):
            _choose_profile(state, name, source.profile)
        if uploads:
            open_menu(state)
    about = shipped_index().get(source.name, {}) if name.endswith(BUILT_IN) else {}
    size = counted(source.census.about["sentences"], "sentence")
    st.caption(md(f"{size}. {about.get('credit') or proposed_note(source.census)}"))
    return source


def splits_picker(key: str, start: Splits) -> Splits:
    explained = " ".join(f"**{name.capitalize()}** adds {meaning}." for name, meaning in SPLITS.items())
    chosen = controls.several_of(
        st.pills,
        "Splits",
        SPLITS,
        kept(key, [name for name in SPLITS if name in start], list[str]),
        selection_mode="multi",
        format_func=str.capitalize,
        help=f"A split makes each category more specific. {explained}",
    )
    return frozenset(chosen)
