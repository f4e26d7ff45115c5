"""The tabs of the Parse page."""

from collections import Counter
from typing import Literal

import streamlit as st

from agreeviz.draw.rr.charts import grid_heatmap, learning_curve
from agreeviz.draw.rr.trees import phrase_graph
from agreeviz.draw.tables import frame_html
from agreeviz.jobs import in_turn
from agreeviz.results import rr_grids
from agreeviz.rr.derivation import derive
from agreeviz.rr.parsing.dependencies import to_dependencies, typed_words
from agreeviz.rr.parsing.parser import Parse, Parser, Token
from agreeviz.rr.parsing.parseval import brackets, tokens_of
from agreeviz.rr.phrases import Bracket, Constituency, Phrase
from agreeviz.rr.rules import Design
from agreeviz.search.verdicts.obstacles import has_tree
from agreeviz.syntax.language import guess_language
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.ui.models.table1 import choose_results
from agreeviz.ui.rr.derivations import unfolding
from agreeviz.ui.rr.source import Source, sentence_language, splits_picker
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import submit
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, graph, md
from agreeviz.ui.widgets.panels import csv_button, panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker

_KINDS: dict[str, Literal["rr", "sp"]] = {"RR": "rr", "SP": "sp"}
_PICKED, _TYPED = "A sentence's tags", "Typed"
_WORDS = "A sentence's words"
_SEQUENCES_HELP = (
    "How a run of modifiers is generated. Whole is the paper's way. Markovised takes them one at a time, outwards "
    "from the head, and so copes with runs that it has never seen."
)
_SIDE_BY_SIDE = 8  # words


def parse_tab(source: Source) -> None:
    with st.container(horizontal=True, gap="large"):
        ways = [_PICKED, _WORDS, _TYPED] if source.treebank else [_PICKED, _TYPED]
        way = controls.one_of(st.segmented_control, "Input", ways, kept("input", _PICKED))
        splits = splits_picker("parser splits", frozenset({"head", "def", "acc"}))
        sequences = controls.one_of(
            st.segmented_control,
            "Sequences",
            rr_grids.SEQUENCES,
            kept("sequences", "Markovised"),
            help=_SEQUENCES_HELP,
        )
    designs = {name: Design(kind, splits, rr_grids.SEQUENCES[sequences]) for name, kind in _KINDS.items()}
    with st.spinner("Preparing the grammars"), in_turn():
        parsers = {name: _parser(source, design) for name, design in designs.items()}
    sentence = gold = None
    if way == _TYPED:
        if not (tokens := _typed(source, parsers["RR"])):
            return
    else:
        sentence_picker(current_state())
        sentence_heading(sentence := current_state().sentence)
        own = Constituency(source.profile)(sentence)[0]
        tokens = tokens_of(sentence, own, with_tags=way == _PICKED)
        gold = own if has_tree(sentence) and not sentence.is_proposed else None
        if remark := _remark(source, scored=bool(gold)):
            st.caption(md(remark))

    forms = [token.form for token in tokens]
    mirrored = Sentence(tuple(Word(at, form) for at, form in enumerate(forms, 1))).right_to_left
    with st.spinner("Parsing. The first time, this compiles the parser."), in_turn():
        parses = {name: parser.parse(tokens) for name, parser in parsers.items()}
    _show_trees(parses, tokens, sentence, gold, mirrored)
    if tree := parses["RR"].tree:
        st.header("The RR derivation")
        st.caption(
            "With the tables' parameters. The parser smooths them, so it can use one that is unseen here."
        )
        parsed = (sentence or typed_words(tokens, tree)).with_meta(tree="proposed")
        derivation = derive(source.grammar(Design("rr", splits)), tree, forms, mirrored)
        unfolding(derivation, "parse", source, parsed)


def _show_trees(
    parses: dict[str, Parse],
    tokens: list[Token],
    sentence: Sentence | None,
    gold: Phrase | None,
    mirrored: bool,
) -> None:
    count = len(parses) + bool(gold)
    places = (
        st.container(key="abreast").columns(count)
        if len(tokens) <= _SIDE_BY_SIDE
        else [st.container() for _ in range(count)]
    )
    for place, (name, parse) in zip(places, parses.items(), strict=False):
        with place:
            _show(name, parse, tokens, sentence, brackets(gold) if gold else None, mirrored)
    if gold:
        with places[-1]:
            st.markdown("**The sentence's own tree**")
            graph(phrase_graph(gold, [token.form for token in tokens], None, mirrored), "own tree")
    st.caption("A thick line leads to the head, and ✗ marks a bracket that the sentence's own tree lacks.")


def _remark(source: Source, scored: bool) -> str:
    state, bank = current_state(), source.treebank
    ours = (
        guess_language(bank.name, bank.sentences) if bank else source.census.about["file"].partition("_")[0]
    )
    if not scored:
        return "The parses are not scored, as this sentence has no tree that someone has confirmed."
    if bank and state.source == bank.name:
        return "The grammar was read off this very treebank, so it will do worse on new sentences."
    if ours and sentence_language(state) not in (None, ours):
        return f"The grammar is that of {source.name}. For a sentence in another language, change it above."
    return ""


def _parser(source: Source, design: Design) -> Parser:
    return source.derived(("parser", design), lambda: Parser(source.census, design))


def _typed(source: Source, parser: Parser) -> list[Token]:
    label = (
        "Words, split as in the treebank, or tags, or word/TAG" if source.treebank else "Tags, or word/TAG"
    )
    example = "dani/PROPN natan/VERB et/ADP-acc ha/DET-def matana/NOUN.Fem"
    text = controls.field(st.text_input, label, kept("to parse", ""), placeholder=example)
    st.caption(md(f"Tags: {', '.join(parser.tag_names())}."))
    return parser.read_tokens(text)


def _show(
    name: str,
    parse: Parse,
    tokens: list[Token],
    sentence: Sentence | None,
    right: Counter[Bracket] | None,
    mirrored: bool,
) -> None:
    if not (tree := parse.tree):
        st.warning(
            f"{name} has no parse, even without splits. Is the grammar one of this sentence's language?"
        )
        return
    found = brackets(tree)
    score = f": {(found & right).total()} of {found.total()} brackets right" if right is not None else ""
    st.markdown(f"**{name}**{score}" + (f". Backed off to {parse.design}." if parse.backed_off else ""))
    graph(phrase_graph(tree, [token.form for token in tokens], right, mirrored), name)

    def build() -> None:
        state.show(to_dependencies(tree, sentence or typed_words(tokens, tree)))
        state.suit_model()
        state.go_to("build")

    state = current_state()
    submit(f"Open the {name} parse in Build", build)


def results_tab(_: Source) -> None:
    results = choose_results(current_state(), "rr")
    cells = rr_grids.cells_of(results)
    st.write(
        "Does RR parse better than a state-split PCFG (SP), and gain more from morphology? Each figure is labelled F1 "
        "on test sentences. The best splits were chosen on dev, and brackets hold 95% paired bootstrap intervals."
    )
    panel(frame_html(rr_grids.headline(cells)), "headline")
    if len(curves := rr_grids.curves_of(results)):
        st.markdown("**Learning from little data**: Hebrew with gold tags, and the Parent and Head splits")
        titles = {"coverage": "% parsed without backing off", "f1": "F1"}
        for column, (measure, title) in zip(st.columns(2), titles.items(), strict=True):
            with column:
                chart(learning_curve(curves, measure, title), f"curve of {measure}")
    with st.container(horizontal=True, gap="large"):
        grids, ways = cells["grid"].unique().tolist(), cells["sequences"].unique().tolist()
        grid = controls.radio("Data", grids, kept("grid", grids[0]))
        sequences = controls.radio("Sequences", ways, kept("grid sequences", ways[0]), help=_SEQUENCES_HELP)
    chosen = cells[(cells["grid"] == grid) & (cells["sequences"] == sequences)]
    ours, theirs = st.columns(2)
    with ours:
        st.markdown("**This run**, with each grammar's number of rules")
        chart(grid_heatmap(chosen, "f1", "rules"), "our grid")
    with theirs:
        if chosen["paper_f1"].notna().any():
            st.markdown(f"**The paper's Table {1 if 'guessed' in grid else 2}**")
            chart(grid_heatmap(chosen, "paper_f1", "paper_rules"), "their grid")
        else:
            st.info("The paper has no Icelandic. These trees are GreynirCorpus's own phrase structure.")
    st.caption(
        "Our Hebrew trees are converted from dependencies, so their figures do not compare directly with the paper's: "
        "compare RR with SP, and morphology with none. Rerun it with `agreeviz reproduce rr`."
    )
    csv_button(rr_grids.paired(chosen), "rr against sp")
