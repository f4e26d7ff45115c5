"""A sentence's RR derivation, alone or beside another's."""

import math
from collections.abc import Sequence
from functools import partial

import streamlit as st

from agreeviz.draw.rr.naming import derivation_caption, file_name, full_credit, proposed_notes
from agreeviz.draw.rr.trees import derivation_graph, levels, parameters_html, top_of
from agreeviz.draw.search.hierarchy import captioned
from agreeviz.draw.search.tikz import derivation_tex
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.rr.derivation import Derivation, derivation_of, differing_phases, differing_rules
from agreeviz.rr.grammar import SPELL_OUT, Step, log_probability
from agreeviz.rr.rules import MORPHOSYNTAX, Design
from agreeviz.search.wording.explain import isolated
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.rr.source import Source, splits_picker
from agreeviz.ui.rr.tables import NOTATION
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import graph, md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker
from agreeviz.ui.widgets.steps.adding import add_rr_to_lesson

_ALONE = "nothing"
_FITS_HALF = 8  # words
_HELD, _BESIDE = "held sentence", "beside"


def derivations_tab(source: Source) -> None:
    state = current_state()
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
        unfolding(first, "derivation", source, state.sentence)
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
    if grammar.design == MORPHOSYNTAX:
        add_rr_to_lesson(state, "difference", source.name, beside=other)


def compared(pair: Sequence[tuple[Sentence, Derivation]], parameters: bool = True) -> None:
    """Without `parameters`, only the finished trees."""
    differing = differing_rules(pair[0][1], pair[1][1])
    depth = (
        _depth_slider(max((each for _, each in pair), key=lambda each: len(_levels(each))))
        if parameters
        else None
    )
    is_wide = max(len(derivation.forms) for _, derivation in pair) > _FITS_HALF
    places = [st.container(), st.container()] if is_wide else st.container(key="abreast").columns(2)
    for index, (place, (sentence, derivation)) in enumerate(zip(places, pair, strict=True)):
        with place:
            sentence_heading(sentence)
            own = depth if depth and depth <= len(_levels(derivation)) else None
            graph(derivation_graph(derivation, own, differing), f"derivation {index}")
            if parameters:
                panel(parameters_html(_steps(derivation, own), differing), f"parameters {index}")


def _levels(derivation: Derivation) -> list[list[tuple[str, tuple[str, ...]]]]:
    return levels(top_of(derivation.tree))


def _depth_slider(derivation: Derivation) -> int | None:
    """None once the words are spelt out."""
    phase_of = {step.rule[1:]: step.rule.phase for step in derivation.steps}
    titles = [
        f"{depth}. {' and '.join(dict.fromkeys(phase_of[rule] for rule in row))}"
        for depth, row in enumerate(_levels(derivation), 1)
    ]
    last = f"{len(titles) + 1}. {SPELL_OUT}"
    chosen = (
        controls.slider("Unfold, phase by phase", [*titles, last], kept("unfolded", last)) if titles else last
    )
    return None if chosen == last else titles.index(chosen) + 1


def _steps(derivation: Derivation, depth: int | None) -> list[Step]:
    used = {rule for row in _levels(derivation)[:depth] for rule in row}
    return [step for step in derivation.steps if depth is None or step.rule[1:] in used]


def unfolding(derivation: Derivation, key: str, source: Source, sentence: Sentence | None) -> None:
    caption = derivation_caption(
        sentence, f"Grammar: {full_credit(source.origin)}", proposed_notes(source.census)
    )
    name, depth = file_name("derivation", [source.origin]), _depth_slider(derivation)
    steps = _steps(derivation, depth)
    wide = len(derivation.forms) > _FITS_HALF
    picture, figures = [st.container()] * 2 if wide else st.columns([3, 2], gap="medium")
    with picture:
        graph(drawn := derivation_graph(derivation, depth), key)
        with st.container(horizontal=True, gap="xsmall"):
            tex = partial(
                derivation_tex,
                derivation.tree,
                derivation.forms,
                derivation.mirrored,
                depth,
                caption,
            )
            download("LaTeX (forest)", tex, f"{name}.tex")
            download("DOT", lambda: captioned(drawn, caption).source, f"{name}.dot")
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
