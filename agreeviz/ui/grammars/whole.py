"""What a grammar says beside its probes."""

from functools import partial

import streamlit as st

from agreeviz.search.grammar import ARGUMENTS, USUAL_DEFAULTS
from agreeviz.search.model.grammar_words import FEATURE_NAMES
from agreeviz.trees.labels import VALUES, value_name
from agreeviz.ui.grammars.draft import Draft
from agreeviz.ui.grammars.entries import Entries, named
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound

_REACHED = {"participants": "each first or second person", "clitics": "each clitic"}
_DEFINITE = {"Ind": "Indefinite", "Def": "Definite"}
_RESOLVED_BY_RULE = ("Number", "Person", "Case")
_TICKS = {
    "clauses_are_phases": "A finite clause is a phase: no probe enters it",
    "case_on_last_word": "Case is marked on the last word of a noun phrase",
    "dual": "Two singular conjuncts make a dual",
}


def whole_grammar(draft: Draft) -> None:
    grammar = draft.now
    entries = Entries("grammar", grammar, draft.change)
    with st.container(horizontal=True):
        entries.several("silent", "These may be left unspoken", named(ARGUMENTS, {}), "No argument")
        entries.one("must_reach", "A probe must reach", _REACHED, "nothing in particular")
        for feature in grammar.features:
            _value(draft, "default", feature, f"Default {FEATURE_NAMES[feature]}")
        for feature in dict.fromkeys([*grammar.features, *grammar.mixed]):
            if feature in grammar.mixed or feature not in _RESOLVED_BY_RULE:
                _value(
                    draft, "mixed", feature, f"Conjuncts of mixed {FEATURE_NAMES.get(feature, feature)} give"
                )
    for entry, label in _TICKS.items():
        entries.tick(entry, label)
    entries.text("description", "Description", "The probes' own sentences")
    entries.text("credit", "Sources", "Such as: The facts follow Deal 2015.")


def _value(draft: Draft, entry: str, feature: str, label: str) -> None:
    """One feature of `default` or of `mixed`."""
    usual = USUAL_DEFAULTS.get(feature, "") if entry == "default" else ""
    value = getattr(draft.now, entry).get(feature, usual)
    known = {"NounClass": draft.classes, "Definite": _DEFINITE}.get(feature) or VALUES.get(feature, {})
    names = {each: value_name(feature, each) for each in (usual, *known, value) if each}
    if feature == "Definite":
        names |= _DEFINITE
    if entry == "mixed":
        names = {"": "the default"} | names
    bound = Bound(f"grammar {entry} {feature}", value, partial(_set, draft, entry, feature, usual))
    controls.select(label, names, bound, names.__getitem__, width=270)


def _set(draft: Draft, entry: str, feature: str, usual: str, value: str) -> None:
    values = getattr(draft.now, entry) | {feature: value}
    if value == usual:
        del values[feature]
    draft.change(entry, values)
