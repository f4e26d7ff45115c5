"""One step of a lesson: it sets the scene, asks for a prediction, and then shows the engine's answer."""

import zlib

import streamlit as st

from agreeviz.draw.search.picture import Picture, editable_svg
from agreeviz.draw.tables import bar, html_table
from agreeviz.draw.text import escape
from agreeviz.formats.gallery import gallery
from agreeviz.lessons.answers import Scene
from agreeviz.lessons.lesson import ON_RR
from agreeviz.ui.problems.sheet import sheet
from agreeviz.ui.rr.derivations import compared
from agreeviz.ui.rr.moving import parameter_sliders
from agreeviz.ui.state.app_state import AppState, LessonPlace, View, current_state
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.presenting import large_picture


def show_step(state: AppState, place: LessonPlace, scene: Scene) -> None:
    # A link to a lesson brings the step with its sliders already moved.
    if not place.state or place.state.sentence != scene.sentence:
        place.state = _staged(state, scene)
    words, picture = st.columns([1, 3 if scene.pair else 2], gap="large")
    with words:
        _question(place, scene)
    with picture:
        _picture(place.state, scene, place.revealed, state.presented is not None)


def _cue(scene: Scene) -> int:
    return zlib.crc32(scene.step.model_dump_json().encode())


def _staged(state: AppState, scene: Scene) -> AppState:
    """A step has a state of its own, so that its sentence and weights never reach the user's."""
    stage = AppState(state.user, view=View(cue=_cue(scene)))
    stage.store.lent = state.store.lent
    if scene.step.sentence and not scene.step.problem_set:
        stage.open(gallery(), gallery().sentences.index(scene.sentence), scene.probe)
    else:
        stage.show(scene.sentence, scene.probe)
    known = scene.step.model in stage.store.names()  # or else a problem set brings it
    stage.choose_model(scene.step.model if known else stage.store.lend(scene.model, scene.step.model))
    stage.edits.steps = scene.step.steps
    stage.set_weights(scene.model.weights)
    stage.set_theory(scene.model.theory)
    return stage


def _prose(text: str) -> None:
    split = (part for part in text.split("\n\n") if part.strip())
    st.html(f'<div class="av-lesson">{"".join(f"<p>{escape(part)}</p>" for part in split)}</div>')


def _question(place: LessonPlace, scene: Scene) -> None:
    step, (choices, answer) = scene.step, scene.quiz

    def reveal(guess: str | None) -> None:
        if not place.revealed:
            place.revealed, place.guess = True, guess

    st.header(md(step.title), anchor=False)
    _prose(step.text)
    st.html(f'<div class="av-lesson"><p><b>{escape(step.question)}</b></p></div>')
    if not place.revealed:
        with st.container(horizontal=True, gap="xsmall"):
            for choice in choices:
                button(
                    md(choice),
                    reveal,
                    choice,
                    key=f"guess {place.name} {place.step} {choice}",
                    type="primary",
                )
        button("Just show the answer", reveal, None, type="tertiary")
        return
    guess = place.guess
    if guess == answer:
        st.success(md(f"✓ You are right. The answer: {answer}."))
    else:
        st.info(md(f"The answer: {answer}." + (f" You said {guess}." if guess else "")))
    if not scene.as_expected:
        st.warning(md(f"The lesson's file expects “{step.expect}”, which is not what the engine gives."))
    _prose(step.explanation)


def _picture(stage: AppState, scene: Scene, revealed: bool, presenting: bool) -> None:
    if scene.grid:
        sheet(stage, scene.grid[0], scene.grid[1] if revealed else {})
    elif scene.clause and revealed:
        sentence_heading(scene.sentence, notes=False)
        html, above = scene.readings_html, st.container()
        step = f"step {_cue(scene)}"
        with st.container(width=460):
            grammar = parameter_sliders(
                current_state(), scene.clause.grammar, scene.step.sliders, html, (step, step)
            )
        with above:
            panel(html(grammar), "readings")
    elif scene.pair and revealed:
        compared(scene.pair, parameters=False)
        st.caption(
            "≠ marks what differs. A figure is the probability of the step below it; #:PRD is a slot before a head."
        )
    elif scene.table and revealed:
        rows = scene.table.rows[["given", "outcome", "count", "p"]].astype(object).to_numpy()
        panel(
            html_table(["Given", "Outcome", "Count", "Share"], [[*row[:3], bar(row[3])] for row in rows]),
            "lesson table",
        )
        st.caption(
            md(f"Counted in the built-in {scene.step.language} treebank. The Parameter tables page has more.")
        )
    elif revealed:
        sentence_heading(scene.sentence, notes=False)
        # With other weights, the sentence's own endings are beside the point.
        large_picture(
            stage, scene.sliders, presenting=presenting, verdict=not (presenting or scene.step.weights)
        )
    else:
        for index, sentence in enumerate([each for each, _ in scene.pair] or [scene.sentence]):
            sentence_heading(sentence, notes=False)
            trace = stage.trace(sentence, scene.model)
            still = Picture(trace, [])
            svg = editable_svg(trace) if scene.step.ask in ON_RR else still.still_svg()
            scale = 1 if scene.pair else 1.6 if presenting else 1.2
            size = f"width: {still.width * scale:.0f}px; min-width: {still.width * 0.8:.0f}px"
            panel(f'<div class="av-still"><div style="{size}">{svg}</div></div>', f"still {index}")
