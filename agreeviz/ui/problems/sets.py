"""Starting, choosing, adding to and exporting a problem set."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.classics import systems
from agreeviz.draw.examples import examples_csv, to_expex, to_gb4e
from agreeviz.draw.grid import grid_latex
from agreeviz.draw.text import clipped
from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.formats.writer import NOT_UD, to_brackets, to_ud
from agreeviz.jobs import in_turn
from agreeviz.lessons.capturing import grid_step, search_step
from agreeviz.lessons.lesson import Lesson
from agreeviz.lessons.offline import problem_page
from agreeviz.paths import ASSETS
from agreeviz.problems.classics import classic_set
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.languages import by_language
from agreeviz.problems.problem_set import EMPTY_SET, ProblemSet, is_problem_set, parse_problem_set
from agreeviz.search.model.choosing import with_phenomenon
from agreeviz.search.weights import in_group_order
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.explore.sharing import share_link
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.open_set import (
    change_set,
    current_set,
    open_set,
    rename_set,
    self_contained,
    theories,
    undo,
)
from agreeviz.ui.state.set_history import OpenSet
from agreeviz.ui.state.treebank_list import find_source, source_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download, uploader
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.notices import delete, recently_deleted, where_kept
from agreeviz.ui.widgets.steps.adding import lesson_menu
from agreeviz.ui.widgets.uploading import read_input

_TYPED, EXAMPLE = "typed examples", "example"
_SAMPLE = ASSETS / "examples" / "handout.txt"
_TELLING = ("Intervention", "What is sought", "Word order", "Case")
_LISTED = 50
_LONGEST_LABEL = 32


def _start(state: AppState, treebank: Treebank, name: str) -> None:
    """A set for each language that the examples name."""
    sets = {language: EMPTY_SET.with_examples(own) for language, own in by_language(treebank).items()}
    if len(sets) == 1:
        open_set(state, state.user.sets.add(name, *sets.values()))
        return
    stem = name[:_LONGEST_LABEL]
    names = [state.user.sets.add(f"{language or 'Others'} ({stem})", own) for language, own in sets.items()]
    open_set(state, names[0])
    listed = ", ".join(f"{language or 'Others'} ({len(own.sentences)})" for language, own in sets.items())
    state.notice = Notice(
        "success", f"Made a set for each language: {listed}. Choose among them in the list of sets."
    )


def _take(state: AppState, treebank: Treebank, name: str = "Problem set") -> None:
    if not state.problems:
        _start(state, treebank, name)
        return
    change = change_set(state, lambda problems: problems.with_examples(treebank), "adding examples")
    added = len(change.after.sentences) - len(change.before.sentences) if change else 0
    had = f" The set had the other {len(treebank) - added:,} already." if added < len(treebank) else ""
    state.notice = Notice("success", f"Added {counted(added, 'example')}.{had}")


def _paste(state: AppState) -> None:
    if not (typed := state.setting(_TYPED, "")).strip():
        raise InputError("Paste some examples into the box first.")
    _take(state, read_input(state, "The pasted text", typed))
    state.set(_TYPED, None)


def _upload(state: AppState, file: str, data: bytes) -> None:
    name = PurePath(file).name.partition(".")[0]
    if is_problem_set(data):
        open_set(state, state.user.sets.add(name, parse_problem_set(data, file)))
    else:
        _take(state, read_input(state, file, data), name)


def _examples_box(state: AppState, label: str) -> None:
    controls.field(
        st.text_area,
        "Paste glossed examples or English sentences: a handout, LaTeX (gb4e, linguex, expex), "
        "Toolbox or cells from a spreadsheet",
        kept(_TYPED, ""),
        height=220,
        placeholder="\n".join(_SAMPLE.read_text(encoding="utf-8").splitlines()[2:7]),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        button(label, _paste, state, type="primary")
        if not state.problems:
            button(
                "Try a sample",
                lambda: open_set(state, "Sample", EMPTY_SET.with_examples(read_treebank(_SAMPLE))),
            )
        controls.menu(
            "Or take the sentences of",
            source_names(state),
            lambda name: _take(state, find_source(state, name), name),
            width=260,
        )
    uploader(
        "Or upload a file of examples or trees (Word, Excel, PDF, FLEx, ELAN or text), or a problem set's own file",
        partial(_upload, state),
    )


def new_set(state: AppState) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title("Which theory gets which example?", width="content")
        if names := state.user.sets.names():
            controls.menu("My problem sets", names, partial(open_set, state), width=260)
        controls.menu(
            "Classic problem sets",
            systems(),
            lambda name: open_set(state, name, classic_set(name)),
            format_func=with_phenomenon,
            width=340,
        )
        recently_deleted(state, "sets", partial(open_set, state))
    with st.container(width=900):
        _examples_box(state, "Test the theories")
        where_kept(state, "Your problem sets")


def _delete(state: AppState, opened: OpenSet) -> None:
    with state.user.workspace.changing():
        if state.problems is opened and current_set(state):  # it may have another name by now
            if opened.saved:
                delete(state, "sets", opened.name, partial(open_set, state))
            state.problems = None


def _undo_button(state: AppState, opened: OpenSet) -> None:
    if not opened.past:
        st.button("Undo", disabled=True)
        return
    change = opened.past[-1]
    label = clipped(f"Undo {change.name}", _LONGEST_LABEL)
    button(md(label), undo, state, opened, change, key=f"undo set {id(change)}")


def set_bar(state: AppState, problems: ProblemSet) -> None:
    opened = state.problems
    assert opened

    def rename(typed: str) -> None:
        if typed.strip():
            rename_set(state, opened, typed)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        names = {name: name for name in state.user.sets.names()} | (
            {} if opened.saved else {"": f"{opened.name} (not saved)"}
        )
        bound = Bound(
            "problem set",
            opened.name if opened.saved else "",
            lambda name: open_set(state, name) if name else None,
        )
        controls.select("Problem set", names, bound, names.__getitem__, label_visibility="collapsed")
        with (
            controls.popover("Add examples", f"add examples {len(problems.sentences)}"),
            st.container(width=640),
        ):
            _examples_box(state, "Add them")
        _export_menu(state, problems, opened.name)
        if problems.sentences:
            lesson_menu(state, partial(_to_ask_about, state, problems), "grid")
        _undo_button(state, opened)
        with controls.popover("This set", f"set menu {opened.name} {opened.saved}"), st.container(width=320):
            controls.field(
                st.text_input, "Name of the set", Bound("set name", opened.name, rename), max_chars=60
            )
            with st.container(horizontal=True, gap="xsmall"):
                button("New set", setattr, state, "problems", None)
                if opened.saved:
                    button("Delete set", _delete, state, opened, key=f"delete set {opened.name}")
                else:
                    button("Save the set", rename, opened.name)
            st.caption("Every change is saved. To keep moved sliders, keep them as a new theory.")
    with st.container():
        _left_out(state, problems)


def chosen_example(state: AppState, problems: ProblemSet) -> int:
    wanted = state.setting(EXAMPLE, "")
    return next((at for at, each in enumerate(problems.sentences) if each.sent_id == wanted), 0)


def _to_ask_about(state: AppState, problems: ProblemSet) -> list[Lesson]:
    """The grid, and the picture under it."""
    if not (models := theories(state, problems)):
        raise InputError("Add a theory first, as it gives the answer.")
    example = problems.sentences[chosen_example(state, problems)]
    return [grid_step(problems, models), search_step(state.trace(example), state.side_view().probe)]


def _left_out(state: AppState, problems: ProblemSet) -> None:
    if not problems.left_out:
        return
    with st.expander(f"Left out: {counted(len(problems.left_out), 'example')}", icon=":material/warning:"):
        st.caption("Correct them, and paste them into Add examples.")
        for each in problems.left_out[:_LISTED]:
            st.markdown(md(f"Line {each.line}: {each.why}."))
            st.code(each.text, language=None)
        button(
            "Forget these",
            change_set,
            state,
            lambda now: now.model_copy(update={"left_out": now.left_out[_LISTED:]}),
            "forgetting examples",
        )


def _web_page(state: AppState, problems: ProblemSet, name: str) -> str:
    """With the sliders that were moved, or else those of the Cases in the examples."""
    models = theories(state, problems)
    if not (models and problems.sentences):
        raise InputError("A web page needs an example and a theory.")
    that_matter = {
        key for sentence in problems.sentences for key in state.trace(sentence).weights_that_matter()
    }
    sliders = [*state.edits.weights] or [key for key in in_group_order(that_matter) if key.group in _TELLING]
    with in_turn():
        return problem_page(name, problems.treebank, models, state.model_name, sliders)


def _export_menu(state: AppState, problems: ProblemSet, name: str) -> None:
    menu = controls.popover("Export", "export menu")
    if not menu.open:
        return
    sentences = problems.sentences
    dependencies, brackets = (
        [each for each in sentences if each.bracketed == kind] for kind in (False, True)
    )
    with menu, st.container(width=560):
        table = grid_latex(sentences, verdict_grid(problems.treebank, theories(state, problems)))
        st.markdown("**The grid**, to copy into a paper")
        st.code(table, language="latex", height=150)
        with st.container(horizontal=True, gap="xsmall"):
            download("LaTeX table", lambda: table, f"{name} grid.tex")
            download(
                "Web page",
                partial(_web_page, state, problems, name),
                f"{name}.html",
                help="One file for a course site. It needs no install.",
            )
        st.markdown("**The examples**")
        with st.container(horizontal=True, gap="xsmall"):
            download("gb4e", partial(to_gb4e, sentences, problems.labels), f"{name} gb4e.tex")
            download("expex", partial(to_expex, sentences, problems.labels), f"{name} expex.tex")
            download("CSV", partial(examples_csv, sentences, problems.labels), f"{name}.csv")
            if dependencies:
                download("CoNLL-U", partial(to_ud, dependencies), f"{name}.conllu")
            if brackets:
                download("Brackets", lambda: "\n".join(map(to_brackets, brackets)), f"{name}.txt")
            download("The whole set", lambda: self_contained(state, problems).to_json(), f"{name}.json")
        if brackets:
            st.caption(f"{NOT_UD}, so they are saved as brackets.")
        share_link(state, "It opens this set, its theories and their sliders")
