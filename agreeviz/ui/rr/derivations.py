"""A sentence's RR derivation, alone or beside another's."""

import math
from collections.abc import Sequence
from functools import partial

import streamlit as st

from agreeviz.draw.rr_trees import derivation_graph, levels, parameters_html, top_of
from agreeviz.draw.tikz import derivation_tex
from agreeviz.rr.derivation import Derivation, derivation_of, differing_phases, differing_rules
from agreeviz.rr.grammar import SPELL_OUT, log_probability
from agreeviz.rr.rules import MORPHOSYNTAX, Design
from agreeviz.search.wording.explain import isolated
from agreeviz.trees.gallery import gallery
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.rr.source import Source, splits_picker
from agreeviz.ui.rr.tables import NOTATION
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import graph, md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.sentence_picker import sentence_heading, sentence_picker

_ALONE = "nothing"
_HELD, _BESIDE = "held sentence", "beside"


def derivations(state: AppState, source: Source) -> None:
    sentence_picker(state)
    others = {
        s.meta("title") or s.text: s
        for s in sorted(gallery(), key=lambda s: not s.sent_id.startswith("hebrew"))
    }
    held = parse_treebank(text, "The held sentence")[0] if (text := state.setting(_HELD, "")) else None
    options = {_ALONE: None} | ({f"Held: {isolated(held.text[:40])}": held} if held else {}) | others

    def hold() -> None:
        state.set(_HELD, to_conllu([state.sentence]))
        state.set(_BESIDE, None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        grammar = source.grammar(Design("rr", splits_picker("derivation splits", MORPHOSYNTAX.splits)))
        usual = list(options)[1] if held else _ALONE
        other = options[controls.select("Side by side with", options, kept(_BESIDE, usual))]
        button("Hold this sentence", hold, help="To compare it with any other.")
    first = derivation_of(grammar, source.profile, state.sentence)
    if not other:
        sentence_heading(state.sentence)
        unfolding(first, "derivation")
        return
    second = derivation_of(grammar, source.profile, other)
    phases = differing_phases(first, second)
    only = " only" if len(phases) == 1 else ""
    st.markdown(
        f"**They differ in {', '.join(phases)}{only}**, marked ≠. The rest is shared."
        if phases
        else "**They share every parameter.**"
    )
    compared([(state.sentence, first), (other, second)])
    st.caption(NOTATION)


def compared(pair: Sequence[tuple[Sentence, Derivation]], parameters: bool = True) -> None:
    differing = differing_rules(pair[0][1], pair[1][1])
    for index, (column, (sentence, derivation)) in enumerate(zip(st.columns(2), pair, strict=True)):
        with column:
            sentence_heading(sentence)
            graph(derivation_graph(derivation, None, differing), f"derivation {index}")
            if parameters:
                panel(parameters_html(derivation.steps, differing), f"parameters {index}")


def unfolding(derivation: Derivation, key: str) -> None:
    rows, phase_of = (
        levels(top_of(derivation.tree)),
        {step.rule[1:]: step.rule.phase for step in derivation.steps},
    )
    titles = [
        f"{depth}. {' and '.join(dict.fromkeys(phase_of[rule] for rule in row))}"
        for depth, row in enumerate(rows, 1)
    ]
    titles.append(f"{len(rows) + 1}. {SPELL_OUT}")
    depth = (
        titles.index(controls.slider("Unfold, phase by phase", titles, kept("unfolded", titles[-1]))) + 1
        if rows
        else 1
    )
    finished = depth > len(rows)
    used = {rule for row in rows[:depth] for rule in row}
    steps = [step for step in derivation.steps if finished or step.rule[1:] in used]
    wide = len(derivation.forms) > 8
    picture, figures = [st.container()] * 2 if wide else st.columns([3, 2], gap="medium")
    with picture:
        graph(drawn := derivation_graph(derivation, None if finished else depth), key)
        with st.container(horizontal=True, gap="xsmall"):
            source = partial(
                derivation_tex,
                derivation.tree,
                derivation.forms,
                derivation.mirrored,
                None if finished else depth,
            )
            download("LaTeX (forest)", source, "derivation.tex")
            download("DOT", lambda: drawn.source, "derivation.dot")
    with figures:
        panel(parameters_html(steps), f"{key} parameters")
        total, wordless = log_probability(steps), any(step.p is None for step in steps)
        product = (
            f"Their product is 10 to the power {total / math.log(10):.2f}."
            if total > -math.inf
            else "A parameter was never seen, so the product is 0."
        )
        if wordless:
            product += " The built-in grammars hold no words, so spell-out is left out."
        st.caption(md(f"{product} {NOTATION}"))
