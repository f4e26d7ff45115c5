"""The chosen example: its search, and correcting its tree."""

from functools import partial

import streamlit as st

from agreeviz.editing.edits import confirm
from agreeviz.errors import InputError
from agreeviz.glosses.proposals.rivals import SETTLED, answered, question_about
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.trees.controllers import with_controllers_of
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.build.edit_events import edited, selected_word
from agreeviz.ui.build.editor import tree_editor
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import change_set, offer_undo, travel
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.components import Event
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson

_CORRECTING = "correcting"


def example_view(state: AppState, sentence: Sentence) -> None:
    correcting = state.setting(_CORRECTING, False)

    def remove() -> None:
        name = f"removing example {sentence.sent_id}"
        change = change_set(state, lambda problems: problems.with_example(sentence, None), name)
        offer_undo(state, f"Removed example {sentence.sent_id}.", change)

    def explore() -> None:
        theory = state.model_name
        state.arrive_at("explore")  # first, as Problem set's choice of a model is its own
        state.show(sentence)
        state.choose_model(theory)
        state.go_to("explore")

    # The grid takes half the screen, so the picture stands beside its heading and not under it.
    about, picture = (st.container(), st.container()) if correcting else st.columns([1, 3], gap="small")
    with about, st.container(horizontal=True, gap="xsmall"):
        sentence_heading(sentence)
        if sentence.is_proposed and len(sentence.roots) == 1:
            confirming = partial(change_example, state, sentence, confirm(sentence), "confirming")
            button("Confirm the tree", confirming, key=f"confirm {sentence.sent_id}")
        button(
            "Done" if correcting else "Correct the tree", state.set, _CORRECTING, None if correcting else True
        )
        button("Open in Explore", explore)
        add_to_lesson(state, sentence, view=state.side_view())
        if correcting:
            button("Remove example", remove, key=f"remove {sentence.sent_id}")
    with picture, st.container():
        _ask(state, sentence)
    with picture, st.container():
        if correcting and (opened := state.problems):
            drawing = state.drafts.draw(None, sentence)
            history = opened.of_example(sentence.sent_id)
            tree_editor(state, state.trace(sentence), drawing, history, lambda event: _handle(state, event))
    with picture:
        show_search(state.trace(sentence), state.side_view(), analysed=True, largest=1)


def _ask(state: AppState, sentence: Sentence) -> None:
    """Only where the answer decides the chosen theory's verdict."""
    if not (question := question_about(sentence)):
        return
    if not any(finding.constraint == SETTLED for finding in state.verdict(state.trace(sentence)).findings):
        return

    def answer(chosen: Sentence) -> None:
        def settle(problems: ProblemSet) -> ProblemSet:
            problems.with_example(sentence, chosen)  # which refuses if it was changed elsewhere
            return problems.with_sentences(answered(problems.sentences, sentence, chosen))

        change_set(state, settle, f"settling example {sentence.sent_id}", sentence.sent_id)

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", border=True):
        st.markdown(f"**{md(question.text)}**", width="content")
        for label, chosen in question.answers.items():
            button(md(label), answer, chosen, key=f"answer {sentence.sent_id} {question.text} {label}")


def change_example(state: AppState, old: Sentence, new: Sentence, doing: str) -> None:
    name = f"{doing} example {old.sent_id}"
    change_set(state, lambda problems: problems.with_example(old, new), name, old.sent_id)


def _handle(state: AppState, event: Event) -> None:
    drafts, opened = state.drafts, state.problems
    drafts.refusal = ""
    try:
        if not (opened and (drawing := drafts.drawings.get(event["drawing"]))):
            raise InputError("The tree has changed since then. Try that again.")
        if event["type"] == "select":
            drafts.selected = selected_word(drawing, event["word"])
        elif event["type"] in ("undo", "redo"):
            travel(state, event["type"] == "undo", drawing.sentence.sent_id)
        else:
            before = drawing.sentence
            after, order = edited(state, drawing, event, opened.content.conventions(before))
            change_example(state, before, with_controllers_of(before, after, order), "correcting")
            drafts.follow(drawing, None, opened.content.treebank[before.sent_id], order)
    except InputError as error:
        drafts.refusal = str(error)
