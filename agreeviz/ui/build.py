"""The parts of the Build page."""

import re

import streamlit as st

from agreeviz.draw.picture import editable_svg
from agreeviz.draw.tables import html_table
from agreeviz.draw.text import clipped
from agreeviz.errors import InputError
from agreeviz.search.explain import isolated
from agreeviz.search.trace import trace_search
from agreeviz.trees.collection import History
from agreeviz.trees.edits import still_needs
from agreeviz.trees.glosses import read_example
from agreeviz.trees.labels import UPOS
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import EMPTY
from agreeviz.trees.shelf import MY_TREES
from agreeviz.trees.writer import to_brackets, to_conllu
from agreeviz.ui.choices import OFFERED, word_fields
from agreeviz.ui.components import mount
from agreeviz.ui.kit import construction_kit
from agreeviz.ui.models import model_menu
from agreeviz.ui.opening import BRACKETS_EXAMPLE
from agreeviz.ui.panels import panel
from agreeviz.ui.picker import sentence_heading, sentence_picker
from agreeviz.ui.player import show_search
from agreeviz.ui.sources import show_problems
from agreeviz.ui.widgets import bound, lazy_tabs, md
from agreeviz.ui.workbench import Workbench

_EXAMPLE = "Rahul ne kitaab paRh-ii thii\nRahul.M ERG book.F.SG read-PFV.F.SG be.PST.F.SG\n‘Rahul had read the book.’"
_BRACKETING = re.compile(r"\s*\*?\[[^\s\[]+\s*\[.*\]\s*", re.DOTALL)
_STARTING = "starting a tree"


def _linked(bench: Workbench) -> bool:
    """A link's sentence comes first, if it is not one of the user's own trees."""
    return st.session_state["came by link"] is True and bench.desk.source != MY_TREES


def tree_bar(bench: Workbench, history: History | None) -> bool:
    """Returns whether the user is starting a new tree."""
    trees, starting = bench.desk.trees, not history or st.session_state.get(_STARTING, _linked(bench))

    def choose(name: str) -> None:
        bench.choose(name)
        st.session_state[_STARTING] = False

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if history:
            texts = {
                name: isolated(clipped(tree.text, 60))
                for name, tree in zip(trees.names(), trees.treebank, strict=True)
            }
            # The key changes with the texts, since a closed list would go on showing the old one.
            options = bound(f"tree {hash(tuple(texts.values()))}", bench.name, choose)
            st.selectbox(
                "My trees",
                texts,
                format_func=lambda name: f"{name}: {texts[name]}",
                label_visibility="collapsed",
                **options,
            )
            st.button(
                "Back to the tree" if starting else "New tree",
                on_click=st.session_state.__setitem__,
                args=[_STARTING, not starting],
            )
            st.button("Delete tree", on_click=bench.delete)
            st.download_button(
                "Download all", to_conllu(trees.treebank), "my trees.conllu", on_click="ignore"
            )
        else:
            st.title("Build a tree")
        if bench.deleted and st.button("Restore the deleted tree"):
            bench.start(bench.deleted)
            bench.deleted = None
            st.rerun()
        model_menu(bench.desk)
    with st.container():
        show_problems(trees.treebank)
    return bool(starting)


def new_tree(bench: Workbench) -> None:
    tabs = {"Type a sentence": _typed, "Construction kit": construction_kit, "Copy an example": _copied}
    if _linked(bench):
        tabs = {"Copy an example": _copied} | tabs
    if lazy_tabs("new tree tab", tabs, bench):
        st.session_state[_STARTING] = False
        st.rerun()


def _typed(bench: Workbench) -> bool:
    st.text_area(
        "The sentence. Under it, if you like, a line of glosses and a translation in quotes.",
        placeholder=_EXAMPLE,
        height=110,
        **bound("typed example", bench.typed, lambda text: setattr(bench, "typed", text)),
    )
    st.caption(
        "Leipzig abbreviations fill in the features. LDA on an infinitive flags long-distance agreement. "
        f"Or type a constituency tree: `{BRACKETS_EXAMPLE}`"
    )
    if not st.button("Start the tree", type="primary"):
        return False
    if _BRACKETING.fullmatch(bench.typed):
        treebank = parse_treebank(bench.typed)
        if len(treebank) + len(treebank.problems) > 1:
            raise InputError(
                "This holds more than one tree. To open several, use Upload or paste in Explore."
            )
        bench.start(treebank[0])
        bench.typed = ""
        return True
    sentence, understood = read_example(bench.typed)
    bench.start(sentence)
    rows = zip(sentence, understood, strict=True)
    glossed = [
        [w.form, gloss, UPOS.get(w.upos, "?"), said] for w, said in rows if (gloss := w.misc_value("Gloss"))
    ]
    bench.understood, bench.typed = glossed, ""
    return True


def _copied(bench: Workbench) -> bool:
    sentence_picker(bench.desk)
    sentence_heading(bench.desk.sentence)
    if copying := st.button("Edit a copy", type="primary"):
        bench.start(bench.desk.sentence)
    show_search(trace_search(bench.desk.sentence, bench.desk.model), bench.desk.view, "copied")
    return copying


def editor(bench: Workbench, history: History) -> None:
    sentence = history.present
    trace = trace_search(sentence, bench.desk.model)
    shared = {"tree": bench.name, "words": word_fields(trace), "refusal": bench.refusal}
    tree, result = st.columns(2, gap="medium")
    with tree:
        data = {
            "svg": editable_svg(trace),
            "offered": OFFERED,
            "selected": bench.selected,
            "translation": sentence.translation or "",
            "mirrored": sentence.right_to_left,
            "loose": any(word.deprel == EMPTY for word in sentence),
            "canUndo": bool(history.past),
            "canRedo": bool(history.future),
        }
        mount("editor", "editor", shared | data, bench.handle)
    with result:
        with st.container():
            if needs := still_needs(sentence):
                st.warning(md(f"Kept, but unfinished. It still needs {'; '.join(needs)}."))
            else:
                sentence_heading(sentence)
        show_search(trace, bench.desk.view, largest=1)

    notation = "Brackets" if sentence.bracketed else "CoNLL-U"

    def text(_: Workbench) -> None:
        typed, fault = bench.broken_texts.get(
            bench.name or "", (to_brackets(sentence) if sentence.bracketed else to_conllu([sentence]), "")
        )
        options = bound(
            "conllu", typed, lambda value: bench.handle({"type": "text", "tree": bench.name, "value": value})
        )
        st.text_area(
            f"{notation}. Click outside the box to apply a change.",
            height=min(160 + 22 * len(sentence), 600),
            **options,
        )
        if fault:
            st.error(md(f"{fault} Your text is kept here, and the tree is as it was."))

    def understood(_: Workbench) -> None:
        panel(html_table(["Word", "Gloss", "Taken for", "With"], bench.understood), "understood")

    tabs = {"Table": lambda _: mount("grid", "grid", shared, bench.handle), notation: text}
    if sentence.bracketed:
        tabs = {notation: text} | tabs
    lazy_tabs("tree view", ({"What the glosses gave": understood} if bench.understood else {}) | tabs, bench)
