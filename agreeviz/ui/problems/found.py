"""The grammar that was found from a set's examples: what it is, and what they leave open."""

from functools import partial

import streamlit as st

from agreeviz.draw.paradigm import questions_html, questions_page
from agreeviz.errors import InputError
from agreeviz.grammars.asking import OpenQuestions, Question, open_questions
from agreeviz.grammars.finding import Fitted, FoundGrammar, is_found
from agreeviz.problems.problem_set import FOUND, ProblemSet, free_number
from agreeviz.storage.workspace import free_name
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.problems.grammar import open_in_editor
from agreeviz.ui.problems.theories import add_theory
from agreeviz.ui.state.app_state import AppState, current_state
from agreeviz.ui.state.open_set import change_set, found_grammar, offer_undo
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.display import counted, md, progress_bar
from agreeviz.ui.widgets.panels import panel


def found_in(problems: ProblemSet) -> FoundGrammar:
    with progress_bar("Finding the grammar", needed=not is_found(problems.treebank)) as progress:
        return found_grammar(current_state(), problems, progress)


def found_summary(state: AppState, problems: ProblemSet) -> None:
    if FOUND not in problems.theories:
        return
    try:
        found = found_in(problems)
    except InputError as error:
        st.info(
            md(f"{error} Pick a model under Add a theory, or describe the language under Change the grammar.")
        )
        return
    model = problems.models.get(FOUND, found.best.model)
    if model.grammar != found.best.model.grammar:
        st.markdown(f"**The grammar that came with this set.** {md(model.description or '')}")
        return
    if found.warning:
        st.warning(found.warning)
    heading = "The nearest grammar" if found.warning else "The simplest grammar that fits"
    scores = md(f"As found, with no slider moved: {found.scores}")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{heading}.** {md(model.description or '')}  \n:small[{scores}]", width="stretch")
        button("Open it in the editor", open_in_editor, state, model, type="tertiary", icon=":material/edit:")


def left_open(state: AppState, problems: ProblemSet) -> None:
    with st.spinner("Looking for other grammars"):
        opened = open_questions(found_in(problems))
        best, *others = opened.grammars
        questions = opened.questions
    st.markdown("#### Other grammars that fit as well")
    clauses = counted(len(opened.cells), "plain clause")
    st.caption(f"The examples settle {opened.settled} of {clauses}, counting nouns and pronouns apart.")
    if FOUND not in problems.theories:
        _offer(FOUND, best, partial(add_theory, state, FOUND))
    for other in others:
        _offer(other.model.name, other, partial(_add, state, problems, other))
    if not others:
        st.write("None was found that differs from it in a plain clause.")
    if questions:
        _questions(state, opened)


def _offer(name: str, grammar: Fitted, add: partial[None]) -> None:
    words, action = st.columns([5, 1], vertical_alignment="center")
    words.markdown(f"**{md(name)}.** {md(grammar.model.description or '')}")
    with action:
        button("Add as a column", add, key=f"column {name} {grammar.model.description}")


def _add(state: AppState, problems: ProblemSet, grammar: Fitted) -> None:
    had = (name for name, model in problems.models.items() if model.grammar == grammar.model.grammar)
    name = next(had, None) or free_name(grammar.model.name, [*problems.theories, *state.store.saved()])
    add_theory(state, name, grammar.model.named(name))


def _questions(state: AppState, opened: OpenQuestions) -> None:
    questions, title = opened.questions, state.problems.name if state.problems else ""
    grammars = [(each.model.name, each.model.description or "") for each in opened.grammars]

    def answer(picked: str) -> None:
        question, grammar = map(int, picked.split())
        _add_answer(state, questions[question], grammar)

    st.markdown("#### What to ask a speaker next")
    st.caption(
        "The most telling first. Click the agreement that the speaker gives, or paste their sentence under "
        "Add examples, and the grammar is found again."
    )
    panel(questions_html(questions, [name for name, _ in grammars]), "questions", answer)
    download(
        "A list to print", partial(questions_page, title, questions, grammars), f"{title} questions.html"
    )


def _add_answer(state: AppState, question: Question, grammar: int) -> None:
    def with_answer(problems: ProblemSet) -> ProblemSet:
        answer = question.predictions[grammar].clause.with_meta(
            sent_id=free_number("asked", {each.sent_id for each in problems.sentences}),
            source="A speaker's answer. English words stand in for the language's own.",
        )
        return problems.with_examples(Treebank("", (answer,)))

    said = f"Added ‘{question.translation}’ with {question.predictions[grammar].gloss}."
    offer_undo(state, said, change_set(state, with_answer, "adding an answer"))
