"""The Build page's list of trees, and its editor."""

import streamlit as st

from agreeviz.draw.picture import editable_svg
from agreeviz.draw.tables import html_table
from agreeviz.draw.text import clipped
from agreeviz.errors import InputError
from agreeviz.search.explain import isolated
from agreeviz.trees.collection import DOWNLOAD_NAME
from agreeviz.trees.edits import still_needs
from agreeviz.trees.sentence import EMPTY, Sentence
from agreeviz.trees.writer import to_brackets, to_conllu
from agreeviz.ui import controls
from agreeviz.ui.actions import button, download
from agreeviz.ui.choices import OFFERED, word_fields
from agreeviz.ui.components import mount
from agreeviz.ui.controls import Bound, lazy_tabs
from agreeviz.ui.desk import Desk
from agreeviz.ui.models import model_menu
from agreeviz.ui.notices import delete, recently_deleted
from agreeviz.ui.panels import panel
from agreeviz.ui.picker import sentence_heading
from agreeviz.ui.player import show_search
from agreeviz.ui.sources import show_problems
from agreeviz.ui.widgets import md
from agreeviz.ui.workbench import handle, open_in_editor, saved_name


def _delete(desk: Desk, name: str, seen: Sentence) -> None:
    with desk.user.trees.lock:
        if desk.user.trees.by_name.get(name, seen) != seen:
            raise InputError(
                "This tree was changed elsewhere, so it was not deleted. Here it is as it is now."
            )
        if name in desk.user.trees.by_name:
            delete(desk, "trees", name, desk.open_tree)
    desk.close()  # opening the next tree would put its Delete under the pointer


def tree_bar(desk: Desk) -> None:
    trees, name = desk.user.trees, saved_name(desk) if desk.editing else None
    listed = {
        each: f"{trees.title(each)}: {isolated(clipped(tree.text, 60))}"
        for each, tree in trees.by_name.items()
    }

    def choose(chosen: str) -> None:
        open_in_editor(desk, chosen)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if name:
            bound = Bound("my trees", name, choose)
            controls.select("My trees", listed, bound, listed.__getitem__, label_visibility="collapsed")
        else:
            st.title("A copy, saved once you change it" if desk.editing else "Build a tree", width="content")
            if listed:
                controls.menu("My trees", listed, choose, format_func=listed.__getitem__)
        if desk.editing:
            button("New tree", setattr, desk, "editing", False)
        elif desk.tree:
            button("Back to the tree", setattr, desk, "editing", True)
        if name:
            _rename_menu(desk, name)
            button("Delete tree", _delete, desk, name, desk.sentence, key=f"delete {name}")
        if listed:
            download("Download all", trees.as_text, f"{DOWNLOAD_NAME}.conllu")
        recently_deleted(desk, "trees", desk.open_tree)
        model_menu(desk)
    with st.container():
        show_problems(trees.treebank)


def _rename_menu(desk: Desk, name: str) -> None:
    event = {"type": "comment", "name": "title", "drawing": desk.drafts.draw(name, desk.sentence)}
    title = desk.user.trees.title(name)
    with st.popover("Rename", key=f"rename {name} {title}", on_change="rerun"):
        bound = Bound("tree name", title, lambda typed: handle(desk, event | {"value": typed}))
        controls.field(st.text_input, "Name of the tree", bound, max_chars=60)


def editor(desk: Desk) -> None:
    name, sentence, drafts, trace = saved_name(desk), desk.sentence, desk.drafts, desk.trace()
    history, drawing = desk.user.trees.history(name) if name else None, drafts.draw(name, sentence)
    shared = {"drawing": drawing, "words": word_fields(trace), "refusal": drafts.refusal}
    tree, result = st.columns(2, gap="medium")
    with tree:
        data = {
            "svg": editable_svg(trace),
            "offered": OFFERED,
            "selected": min(drafts.selected, len(sentence)),
            "translation": sentence.translation or "",
            "judgement": sentence.meta("judgement") or "",
            "mirrored": sentence.right_to_left,
            "loose": any(word.deprel == EMPTY for word in sentence),
            "canUndo": bool(history and history.past),
            "canRedo": bool(history and history.future),
        }
        mount("editor", "editor", shared | data, lambda event: handle(desk, event))
    with result:
        with st.container():
            if needs := still_needs(sentence):
                st.warning(md(f"Kept, but unfinished. It still needs {'; '.join(needs)}."))
            else:
                sentence_heading(sentence)
        show_search(trace, desk.view, largest=1)

    def table(_: Desk) -> None:
        mount("grid", "grid", shared, lambda event: handle(desk, event))

    def text(_: Desk) -> None:
        _text_view(desk, name, drawing)

    def glosses(_: Desk) -> None:
        panel(html_table(["Word", "Gloss", "Taken for", "With"], drafts.understood[name or ""]), "understood")

    tabs = {"Brackets": text, "Table": table} if sentence.bracketed else {"Table": table, "CoNLL-U": text}
    if name in drafts.understood:
        tabs = {"What the glosses gave": glosses} | tabs
    lazy_tabs("tree view", tabs, desk)


def _text_view(desk: Desk, name: str | None, drawing: int) -> None:
    sentence, broken = desk.sentence, desk.drafts.broken_texts.get(name)
    text = to_brackets(sentence) if sentence.bracketed else to_conllu([sentence])
    still_typing = broken and broken.typed_over == sentence
    controls.field(
        st.text_area,
        f"{'Brackets' if sentence.bracketed else 'CoNLL-U'}. Click outside the box to apply a change.",
        Bound(
            "conllu",
            broken.text if broken and still_typing else text,
            lambda typed: handle(desk, {"type": "text", "drawing": drawing, "value": typed}),
        ),
        height=min(160 + 22 * len(sentence), 600),
    )
    if broken and still_typing:
        st.error(md(f"{broken.fault} Your text is kept here, and the tree is as it was."))
    elif broken:
        with st.expander("Text that you typed earlier, which could not be read"):
            st.code(broken.text, language=None)
