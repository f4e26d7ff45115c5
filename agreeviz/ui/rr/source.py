"""Choosing the treebank and the splits that the RR pages share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

from agreeviz.cache import SharedCache
from agreeviz.draw.rr.naming import proposed_note
from agreeviz.rr.census import Census, shipped_census, shipped_index, take_census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.origin import Origin, origin_in
from agreeviz.rr.rules import SPLITS, Design, Splits
from agreeviz.rr.summary import shipped_summaries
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
TABLES_TABS, PARSE_TABS = "tables tab", "parse tab"
_censuses = SharedCache[Census](400_000, lambda census: census.locals.total())
_derived = SharedCache[Any](14, lambda _: 1)


@dataclass(frozen=True)
class Source:
    choice: str  # as the menu has it
    name: str
    origin: Origin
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


def _own_names(state: AppState) -> list[str]:
    return [name for name in source_names(state) if name not in (GALLERY, SYNTHETIC, LOOSE)]


def rr_names(state: AppState) -> list[str]:
    """The paper's language, the user's treebanks, and then the long list of other languages."""
    first, *others = (name + BUILT_IN for name in shipped_index())
    return [first, *_own_names(state), *others]


def load_rr(state: AppState, choice: str) -> Source:
    """A built-in language gets its words and examples from its treebank, if the user has that."""
    name = choice.removesuffix(BUILT_IN)
    about = shipped_index().get(name) if choice.endswith(BUILT_IN) else None
    copy = state.user.treebanks.copy_of(about["file"], about["blob"]) if about else choice
    if about and not copy:
        profile = suited_profile(about["file"])
        return Source(choice, name, origin_in(about), shipped_census(name), profile, None, choice)
    if not about:  # a file may have a built-in language's name
        name = f"{choice} (your own)" if name in shipped_index() else choice
    treebank = load_source(state, copy or choice)
    profile = suited_profile(treebank.name, treebank.sentences)
    if (code := state.grammar_profiles.get(choice)) is not None:
        profile = bundled_profile(code) if code else None
    key = treebank.identity, profile and profile.name
    with progress_bar(f"Counting {treebank.name}", key not in _censuses) as progress:
        census = _censuses.get(key, lambda: take_census(treebank.sentences, profile, treebank.name, progress))
    return Source(choice, name, origin_in(about or census.about), census, profile, treebank, key)


def sentence_language(state: AppState) -> str | None:
    if state.source in (GALLERY, SYNTHETIC):
        return bundled_model(suited_model(state.source, state.sentence)).language
    return guess_language(state.source, [state.sentence])


def language_sources(state: AppState) -> tuple[Profile | None, list[Census]]:
    """What to read the open sentence with: its own language's profile and counts, whichever grammar is chosen."""
    code = sentence_language(state) or ""
    built_in = [shipped_census(shipped_summaries()[code].name)] if code in shipped_summaries() else []
    if state.source in _own_names(state):
        own = load_rr(state, state.source)
        return own.profile, [*built_in, own.census]
    return bundled_profile(code) if code in profile_codes() else None, built_in


def open_tables(state: AppState, name: str, *, built_in: bool = True) -> None:
    """Go to the tables of a built-in language (`Summary.name`), or of one of the user's treebanks."""
    state.grammar_source = name + BUILT_IN if built_in else name
    state.tabs.pop(TABLES_TABS, None)
    state.go_to("tables")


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
            "Grammar from", rr_names(state), bound, label_visibility="collapsed", width=280
        )
        source = load_rr(state, name)
        if not name.endswith(BUILT_IN):
            _choose_profile(state, name, source.profile)
        if uploads:
            open_menu(state, lambda: setattr(state, "grammar_source", state.source))
    size, origin = counted(source.census.about["sentences"], "sentence"), source.origin
    st.caption(
        md(f"{size}. {origin.brief_credit} {proposed_note(source.census)}"),
        help=None if origin.brief_credit == origin.credit else md(origin.credit),
    )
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
