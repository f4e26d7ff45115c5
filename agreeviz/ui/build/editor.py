"""The Build page's list of trees, and its editor."""

from collections.abc import Callable

import streamlit as st

from agreeviz.draw.search.picture import editable_svg
from agreeviz.draw.tables import html_table
from agreeviz.draw.text import clipped
from agreeviz.editing.edits import still_needs
from agreeviz.errors import InputError
from agreeviz.formats.writer import NOT_UD, to_brackets, to_conllu
from agreeviz.glosses.understanding import gloss_of, in_words
from agreeviz.search.engine.trace import Trace
from agreeviz.search.wording.explain import isolated
from agreeviz.storage.collection import DOWNLOAD_NAME, History
from agreeviz.trees.labels import UPOS
from agreeviz.trees.sentence import EMPTY, Sentence
from agreeviz.ui.build.edit_events import handle, open_in_editor, saved_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.set_history import OpenSet
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.components import Event, mount
from agreeviz.ui.widgets.controls import Bound, lazy_tabs
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.notices import delete, recently_deleted
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.model import model_menu
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.pickers.treebank import show_problems
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson
from agreeviz.ui.widgets.word_fields import OFFERED, word_fields


def _delete(state: AppState, name: str, seen: Sentence) -> None:
    with state.user.workspace.changing():
        if state.user.trees.by_name.get(name, seen) != seen:
            raise InputError(
                "This tree was changed elsewhere, so it was not deleted. Here it is as it is now."
            )
        if name in state.user.trees.by_name:
            delete(state, "trees", name, state.open_tree)
    state.close()  # opening the next tree would put its Delete under the pointer


def tree_bar(state: AppState) -> None:
    trees, name = state.user.trees, saved_name(state) if state.editing else None
    listed = {
        each: f"{trees.title(each)}: {isolated(clipped(tree.text, 60))}"
        for each, tree in trees.by_name.items()
    }

    def choose(chosen: str) -> None:
        open_in_editor(state, chosen)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if name:
            bound = Bound("my trees", name, choose)
            controls.select("My trees", listed, bound, listed.__getitem__, label_visibility="collapsed")
        else:
            st.title("Edit the tree" if state.editing else "Build a tree", width="content")
            if state.editing:
                st.caption("A copy, saved once you change it", width="content")
            if listed:
                controls.menu("My trees", listed, choose, format_func=listed.__getitem__)
        if state.editing:
            button("New tree", setattr, state, "editing", False)
        elif state.tree:
            button("Back to the tree", setattr, state, "editing", True)
        if name:
            _rename_menu(state, name)
            button("Delete tree", _delete, state, name, state.sentence, key=f"delete {name}")
        if listed:
            brackets = [tree for tree in trees.treebank if tree.bracketed]
            warning = f"{NOT_UD}: only agreeviz reads them from this file." if brackets else None
            download("Download all", trees.for_download, f"{DOWNLOAD_NAME}.conllu", help=warning)
            if brackets:
                download(
                    "Download brackets", lambda: "\n".join(map(to_brackets, brackets)), "my brackets.txt"
                )
        recently_deleted(state, "trees", state.open_tree)
        model_menu(state)
    with st.container():
        show_problems(trees.treebank)


def _rename_menu(state: AppState, name: str) -> None:
    event = {"type": "comment", "name": "title", "drawing": state.drafts.draw(name, state.sentence)}
    title = state.user.trees.title(name)
    with controls.popover("Rename", f"rename {name} {title}"):
        bound = Bound("tree name", title, lambda typed: handle(state, event | {"value": typed}))
        controls.field(st.text_input, "Name of the tree", bound, max_chars=60)


def tree_editor(
    state: AppState,
    trace: Trace,
    drawing: int,
    history: History | OpenSet | None,
    on_event: Callable[[Event], object],
) -> None:
    sentence = trace.sentence
    data = {
        "drawing": drawing,
        "words": word_fields(trace),
        "refusal": state.drafts.refusal,
        "svg": editable_svg(trace),
        "offered": OFFERED,
        "selected": min(state.drafts.selected, len(sentence)),
        "translation": sentence.translation or "",
        "judgement": sentence.judgement,
        "mirrored": sentence.right_to_left,
        "loose": any(word.deprel == EMPTY for word in sentence),
        "canUndo": bool(history and history.past),
        "canRedo": bool(history and history.future),
    }
    mount("editor", "editor", data, on_event)


def editor(state: AppState) -> None:
    name, sentence, drafts, trace = saved_name(state), state.sentence, state.drafts, state.trace()
    history, drawing = state.user.trees.history(name) if name else None, drafts.draw(name, sentence)
    shared = {"drawing": drawing, "words": word_fields(trace), "refusal": drafts.refusal}
    tree, result = st.columns(2, gap="medium")
    with tree:
        tree_editor(state, trace, drawing, history, lambda event: handle(state, event))
    with result:
        with st.container():
            if needs := still_needs(sentence):
                st.warning(md(f"Kept, but unfinished. It still needs {'; '.join(needs)}."))
            else:
                sentence_heading(sentence)
            if sentence.is_proposed and not needs:
                button("Confirm the tree", handle, state, {"type": "confirm", "drawing": drawing})
        show_search(trace, state.view, analysed=state.analysed, largest=1)
        if not needs:
            add_to_lesson(state)

    def table(_: AppState) -> None:
        mount("grid", "grid", shared, lambda event: handle(state, event))

    def text(_: AppState) -> None:
        _text_view(state, name, drawing)

    def glosses(_: AppState) -> None:
        rows = [
            [word.form, gloss_of(word), UPOS.get(word.upos, "?"), in_words(sentence, word)]
            for word in sentence
        ]
        panel(html_table(["Word", "Gloss", "Taken for", "With"], rows), "understood")

    tabs = {"Brackets": text, "Table": table} if sentence.bracketed else {"Table": table, "CoNLL-U": text}
    if any(map(gloss_of, sentence)) and not sentence.bracketed:
        tabs |= {"What the glosses gave": glosses}
    lazy_tabs("tree view", tabs, state)


def _text_view(state: AppState, name: str | None, drawing: int) -> None:
    sentence, broken = state.sentence, state.drafts.broken_texts.get(name)
    text = to_brackets(sentence) if sentence.bracketed else to_conllu([sentence])
    still_typing = broken and broken.typed_over == sentence
    controls.field(
        st.text_area,
        f"{'Brackets' if sentence.bracketed else 'CoNLL-U'}. Click outside the box to apply a change.",
        Bound(
            "conllu",
            broken.text if broken and still_typing else text,
            lambda typed: handle(state, {"type": "text", "drawing": drawing, "value": typed}),
        ),
        height=min(160 + 22 * len(sentence), 600),
    )
    if broken and still_typing:
        st.error(md(f"{broken.fault} Your text is kept here, and the tree is as it was."))
    elif broken:
        with st.expander("Text that you typed earlier, which could not be read"):
            st.code(broken.text, language=None)
