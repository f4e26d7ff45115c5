"""Parsing a sentence with an RR and an SP grammar."""

from collections import Counter
from typing import Literal

import streamlit as st

from agreeviz.draw.rr.trees import phrase_graph
from agreeviz.formats.gallery import example
from agreeviz.jobs import in_turn
from agreeviz.results import rr_grids
from agreeviz.rr.derivation import derive
from agreeviz.rr.parsing.dependencies import to_dependencies, typed_words
from agreeviz.rr.parsing.parser import Parse, Parser, Token
from agreeviz.rr.parsing.parseval import brackets, tokens_of
from agreeviz.rr.parsing.relations import with_relations
from agreeviz.rr.parsing.typed import read_tokens
from agreeviz.rr.parsing.typical import typical_clause
from agreeviz.rr.phrases import Bracket, Constituency, Phrase
from agreeviz.rr.rules import Design
from agreeviz.search.verdicts.obstacles import has_tree
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.ui.rr.derivations import unfolding
from agreeviz.ui.rr.results import SEQUENCES_HELP
from agreeviz.ui.rr.source import Source, sentence_language, splits_picker
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import submit
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import graph, md
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker

_KINDS: dict[str, Literal["rr", "sp"]] = {"RR": "rr", "SP": "sp"}
_PICKED, _TYPED = "A sentence's tags", "Typed"
_WORDS = "A sentence's words"
_FIRST_EXAMPLE = "hebrew-3"
_PARSING = "Parsing. Just after installing, this may first compile the parser, which takes about 15 seconds."
_SIDE_BY_SIDE = 8  # words


def _is_foreign(source: Source) -> bool:
    """Whether the open sentence is known to be of another language than the grammar."""
    return bool(source.origin.code) and sentence_language(current_state()) not in (None, source.origin.code)


def _way(source: Source) -> str:
    """The page opens on a Hebrew example, which another language's grammar can make nothing of."""
    ways = [_PICKED, _WORDS, _TYPED] if source.treebank else [_PICKED, _TYPED]
    is_unsuited = current_state().sentence == example(_FIRST_EXAMPLE) and _is_foreign(source)
    return controls.one_of(
        st.segmented_control, "Input", ways, kept("input", _TYPED if is_unsuited else _PICKED)
    )


def parse_tab(source: Source) -> None:
    with st.container(horizontal=True, gap="large"):
        way = _way(source)
        splits = splits_picker("parser splits", frozenset({"head", "def", "acc"}))
        sequences = controls.one_of(
            st.segmented_control,
            "Sequences",
            rr_grids.SEQUENCES,
            kept("sequences", "Markovised"),
            help=SEQUENCES_HELP,
        )
    designs = {name: Design(kind, splits, rr_grids.SEQUENCES[sequences]) for name, kind in _KINDS.items()}
    with st.spinner("Preparing the grammars", show_time=True), in_turn():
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
    with st.spinner(_PARSING, show_time=True), in_turn():
        parses = {name: parser.parse(tokens) for name, parser in parsers.items()}
    _show_trees(source, parses, tokens, sentence, gold, mirrored)
    if tree := parses["RR"].tree:
        st.header("The RR derivation")
        st.caption(
            "With the tables' parameters. The parser smooths them, so it can use one that is unseen here."
        )
        parsed = (sentence or typed_words(tokens, tree)).with_meta(tree="proposed")
        derivation = derive(source.grammar(Design("rr", splits)), tree, forms, mirrored)
        unfolding(derivation, "parse", source, parsed)


def _show_trees(
    source: Source,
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
            _show(source, name, parse, tokens, sentence, brackets(gold) if gold else None, mirrored)
    if gold:
        with places[-1]:
            st.markdown("**The sentence's own tree**")
            graph(phrase_graph(gold, [token.form for token in tokens], None, mirrored), "own tree")
    wrong = ", and ✗ marks a bracket that the sentence's own tree lacks" if gold else ""
    st.caption(f"A thick line leads to the head{wrong}.")


def _remark(source: Source, scored: bool) -> str:
    state, bank = current_state(), source.treebank
    if not scored:
        return "The parses are not scored, as this sentence has no tree that someone has confirmed."
    if bank and state.source == bank.name:
        return "The grammar was read off this very treebank, so it will do worse on new sentences."
    if _is_foreign(source):
        return f"The grammar is that of {source.name}. For a sentence in another language, change it above."
    return ""


def _parser(source: Source, design: Design) -> Parser:
    return source.derived(("parser", design), lambda: Parser(source.census, design))


def _typed(source: Source, parser: Parser) -> list[Token]:
    label = (
        "Words, split as in the treebank, or tags, or word/TAG" if source.treebank else "Tags, or word/TAG"
    )
    typical = source.derived("typical clause", lambda: typical_clause(source.census))
    text = controls.field(st.text_input, label, kept("to parse", ""), placeholder=typical).strip()
    meanwhile = "" if text else f"Until you type, this parses a typical clause of {source.name}. "
    tags = ", ".join(parser.tag_names())
    st.caption(md(f"{meanwhile}A tag may have a word and features, as in gift/NOUN.Def. Tags: {tags}."))
    return read_tokens(parser, text or typical)


def _show(
    source: Source,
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
        labelled = with_relations(tree, parse.design, source.census)
        state.show(to_dependencies(labelled, sentence or typed_words(tokens, tree)))
        state.suit_model()
        state.go_to("build")

    state = current_state()
    submit(f"Open the {name} parse in Build", build)
