"""The theories' switches, and what each costs on a treebank."""

from functools import partial

import pandas as pd
import streamlit as st

from agreeviz.cache import SizedCache
from agreeviz.draw.tables import html_table, pick
from agreeviz.search.costs import alternatives, theory_costs
from agreeviz.search.explain import number
from agreeviz.search.locality import blocker_names
from agreeviz.search.theory import SETTINGS
from agreeviz.search.weights import governing_name
from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.ui import controls
from agreeviz.ui.actions import button
from agreeviz.ui.baseline import compare_theories
from agreeviz.ui.controls import Bound
from agreeviz.ui.desk import Desk, Notice
from agreeviz.ui.opening import open_menu
from agreeviz.ui.panels import csv_button, panel
from agreeviz.ui.sliders import Wiring
from agreeviz.ui.sources import load_survey, treebank_picker
from agreeviz.ui.widgets import md, progress_bar

WHAT_IF_TAB = "what-if tab"
_costs = SizedCache[pd.DataFrame](16, lambda _: 1)
_SWITCHES = {
    "dialect": (
        "Infinitives",
        ["Butt: search alone", "Bhatt: parasitic"],
        "A parasitic infinitive agrees only if the main verb's search passes through it.",
    ),
    "conjuncts": (
        "Conjoined goals",
        ["First conjunct", "Resolved or closest"],
        "Two more sliders set the mix, for subjects and for objects.",
    ),
    "direction": (
        "Direction",
        ["Both", "Downward", "Upward"],
        "Downward, an auxiliary or a T still steps to its mother, to search what it c-commands.",
    ),
    "search": ("Search", ["Soft", "Greedy"], "A greedy search gives all its attention to the best move."),
}
_BLOCKERS_HELP = (
    "No search enters or leaves a word with this relation or category. A phrase is a phase: its edge stays "
    "in reach, and its complement does not."
)


def theory_menu(desk: Desk) -> None:
    theory = desk.model.theory

    def switch(name: str, setting: object) -> None:
        desk.set_theory(desk.model.theory.switched(**{name: setting}))

    def reset() -> None:
        edits, switched = desk.edits, desk.edits.theory
        edits.theory = None
        if switched:
            desk.notice = Notice(
                "info", "The switches are reset.", lambda: setattr(edits, "theory", switched)
            )

    menu = st.popover("Theory", key="theory menu", on_change="rerun")
    if not menu.open:
        return
    with menu, st.container(width=340):
        st.caption("This project's extensions. The first setting of each is the paper's model.")
        for name, (title, labels, explanation) in _SWITCHES.items():
            controls.one_of(
                st.segmented_control,
                title,
                SETTINGS[name],
                Bound(f"switch {name}", getattr(theory, name), partial(switch, name)),
                format_func=dict(zip(SETTINGS[name], labels, strict=True)).__getitem__,
                help=explanation,
            )
        controls.several_of(
            st.multiselect,
            "Blocked by",
            dict.fromkeys([*sorted(blocker_names([desk.sentence])), *theory.blockers, *RELATIONS, *UPOS]),
            Bound("blockers", list(theory.blockers), partial(switch, "blockers")),
            placeholder="Nothing",
            help=_BLOCKERS_HELP,
        )
        button("Reset the switches", reset, disabled=not desk.edits.theory)


def theories_tab(desk: Desk) -> Wiring:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(desk)
        open_menu(desk)
    model, survey = desk.model, load_survey(desk, treebank)
    key = treebank.identity, model.scheme, model.steps, frozenset(model.weights.items())
    with progress_bar("Trying each switch", key not in _costs) as progress:
        costs = _costs.get(key, lambda: theory_costs(treebank, model, progress))
    others = alternatives(model.theory, treebank.sentences[0].bracketed)
    now = costs["accuracy_before"].tolist()[0]
    scored = (
        "No probe here has features to be right about."
        if now is None
        else f"{'With your edits' if desk.edits else 'As it is'}, {desk.model_name} is right for {now:.1%} of probes."
    )
    st.write(
        md(
            f"{scored} Each row flips one of this project's switches and keeps the weights, without training again."
        )
    )

    def row(
        switch: str, changed: int, fixed: int, broken: int, _: float | None, after: float | None
    ) -> list[object]:
        accuracy = (
            ["", ""]
            if after is None
            else [f"{after:.1%}", "+" * (after - now >= 0.0005) + number(100 * (after - now), 1)]
        )
        return [
            switch[0].upper() + switch[1:],
            *accuracy,
            changed,
            fixed,
            broken,
            pick("See the sentences", switch, name=f"See the sentences: {switch}"),
        ]

    def try_out(switch: str) -> None:
        compare_theories(desk, model.theory, others[switch])
        desk.tabs.pop(WHAT_IF_TAB, None)

    header = ["Switch", "Accuracy", "Points", "Changed goal", "Became right", "Became wrong", ""]
    panel(html_table(header, [row(*values) for values in costs.astype(object).to_numpy()]), "costs", try_out)
    csv_button(costs, "theories")
    return Wiring({governing_name(name, model.weights) for name in survey.graph.names}, dict)
