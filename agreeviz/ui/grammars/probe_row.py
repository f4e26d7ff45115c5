"""One probe in the editor: its sentence, its three main choices, and the rest behind More."""

from functools import partial

import streamlit as st

from agreeviz.search import grammar
from agreeviz.search.grammar import DraftProbe
from agreeviz.search.model.grammar_words import FEATURE_NAMES, as_sentence, describe_pattern, describe_probe
from agreeviz.trees.labels import CASES, value_name
from agreeviz.ui.grammars.draft import Draft
from agreeviz.ui.grammars.entries import Entries, named, several
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.controls import Bound
from agreeviz.ui.widgets.display import md

_OPEN = "open probe"
_CASELESS = "caseless"
_CASES = {case: value_name("Case", case) for case in CASES}
_FEATURES = named(grammar.COPIED, FEATURE_NAMES)
_BEARERS = named(grammar.BEARERS, {"verb": "any verb"})
_MARKERS = named(grammar.MARKERS, {"plain": "its plain agreement", "none": "none: it only licenses"})
_GOALS = named(
    grammar.GOALS, {"noun": "its own noun", "infinitive": "infinitive below", "clause": "clause below"}
)
_FILTERS = named(
    grammar.FILTERS,
    {
        "pronoun": "pronouns", "clitic": "clitics", "participant": "first and second persons",
        "third person": "third persons", "plural": "plurals", "preceding": "what precedes the verb",
        "preceding or pronoun": "what precedes, or a pronoun", "topic": "a topic, in a clause below",
    },
)  # fmt: skip
_KINDS = {
    "anything": "the first goal that it sees", "participant": "a first or second person",
    "speaker": "a first person", "addressee": "a second person", "plural": "a plural",
}  # fmt: skip
_SHOWINGS = named(
    grammar.SHOWINGS,
    {"last": "the last goal met", "first": "the first goal met", "all": "every goal met", "default": "the default"},
)  # fmt: skip
_CONJUNCTS = named(
    grammar.CONJUNCTS,
    {"resolved": "resolved features", "highest": "the first", "closest": "the closest", "default": "the default"},
)  # fmt: skip
_TICKS = {
    "optional": "Agreement is optional: the default will always do",
    "optional_long_distance": "Agreement into an infinitive is optional",
    "obligatory": "A goal that it finds must show on the word",
    "crashes": "If it finds no goal, the sentence crashes",
    "blocked_by_complementizer": "A complementizer blocks it",
    "yields": "It fills its marker only if the probe before it finds no goal",
}


def probe_row(state: AppState, draft: Draft, place: int) -> None:
    whole = draft.now
    rule, is_open = whole.probe[place], state.setting(_OPEN, -1) == place
    entries = Entries(f"probe {place}", rule, partial(draft.change_probe, place))
    faults = [fault.words for fault in whole.faults() if fault.place == place]
    with st.container(border=True, key=f"probe-{place + 1}", gap="xsmall"):
        words, buttons = st.columns([5, 2], gap="xsmall")
        sentence = "This probe is not finished." if faults else describe_probe(whole, place)
        words.markdown(f"**Probe {place + 1}.** {md(sentence)}")
        with buttons, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            opening = None if is_open else place
            button("Less" if is_open else "More", state.set, _OPEN, opening, key=f"more of probe {place}")
            _arranging(state, draft, place)
        with st.container(horizontal=True):
            entries.several("copies", "It copies", _FEATURES, "Nothing")
            entries.several("meets", "It meets, in this order", _GOALS)
            _cases(entries, rule)
        with st.container():
            for fault in faults:
                st.warning(md(as_sentence(fault)))
        if is_open:
            _more(entries, rule)


def _arranging(state: AppState, draft: Draft, place: int) -> None:
    count = len(draft.now.probe)
    if count == 1:
        return

    def move_up() -> None:
        draft.move_up(place)
        if (opened := state.setting(_OPEN, -2)) in (place, place - 1):
            state.set(_OPEN, place - 1 if opened == place else place)

    def remove() -> None:
        draft.remove_probe(place)
        state.set(_OPEN, None)

    button("Move up", move_up, key=f"move probe {place} of {count}", disabled=place == 0)
    button("Remove", remove, key=f"remove probe {place} of {count}")


def _cases(entries: Entries, rule: DraftProbe) -> None:
    """An empty box is any Case, so a probe that sees none needs a choice of its own."""

    def change(chosen: list[str]) -> None:
        cases = [] if chosen[-1:] == [_CASELESS] else [case for case in chosen if case != _CASELESS]
        entries.change("cases", cases if chosen else None)

    chosen = [] if rule.cases is None else list(rule.cases) or [_CASELESS]
    names = _CASES | {_CASELESS: "Only nouns without Case"}
    several("It sees these Cases", names, Bound(f"{entries.owner} cases", chosen, change), "Any Case")


def _more(entries: Entries, rule: DraftProbe) -> None:
    with st.container(horizontal=True):
        entries.several("on", "It is on", _BEARERS)
        entries.one("marker", "The marker that it fills", _MARKERS)
        entries.several("only", "It sees only", _FILTERS, "Any noun")
        entries.one("stops_at", "It stops at", named(grammar.STOPS, _KINDS))
        entries.one(
            "narrows_to", "Having met one, it narrows to", named(grammar.NARROWINGS, _KINDS), "no narrowing"
        )
        entries.one("shows", "If never stopped, it shows", _SHOWINGS)
        entries.several("conjuncts", "From conjuncts it may take", _CONJUNCTS)
        entries.several("conjuncts_after", "From conjuncts after the verb", _CONJUNCTS, "The same")
        entries.several("blocked_by", "A lower clause is blocked by", _CASES, "No Case")
        entries.several(
            "participants_blocked_by", "A first or second person is blocked by", _CASES, "No Case"
        )
        bound = Bound(f"{entries.owner} name", rule.name, partial(entries.change, "name"))
        controls.field(st.text_input, "Its name among the sliders", bound, max_chars=20, width=270)
    for entry, label in _TICKS.items():
        entries.tick(entry, label)
    for entry, lead, patterns in (("where", "Only on", rule.where), ("unless", "Not on", rule.unless)):
        if patterns:
            with st.container(horizontal=True, vertical_alignment="center"):
                words = ", or ".join(f"a word {describe_pattern(each, most=None)}" for each in patterns)
                st.caption(md(f"{lead} {words}. To change this, edit “{entry}” in the grammar's file."))
                button("Drop this condition", entries.change, entry, [], key=f"drop {entries.owner} {entry}")
