"""The Lessons page: each step sets the scene, asks for a prediction, and then shows the engine's answer."""

import zlib
from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.draw.search.picture import Picture, editable_svg
from agreeviz.draw.tables import bar, html_table
from agreeviz.draw.text import escape
from agreeviz.formats.gallery import gallery
from agreeviz.jobs import in_turn
from agreeviz.lessons import offline
from agreeviz.lessons.answers import Scene, scenes, set_scene
from agreeviz.lessons.lesson import ON_RR, Lesson, bundled_lessons, parse_lesson
from agreeviz.storage.workspace import free_name
from agreeviz.ui.problems.sheet import sheet
from agreeviz.ui.rr.derivations import compared
from agreeviz.ui.rr.moving import parameter_sliders
from agreeviz.ui.state.app_state import AppState, LessonPlace, View, current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download, uploader
from agreeviz.ui.widgets.display import md, reporting
from agreeviz.ui.widgets.notices import delete, recently_deleted
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.presenting import large_picture, present_button


def _files(state: AppState) -> dict[str, bytes]:
    workspace = state.user.workspace
    return bundled_lessons() | {name: workspace.read("lessons", name) for name in workspace.names("lessons")}


def _go(state: AppState, name: str, step: int = 0) -> None:
    state.lesson = LessonPlace(name, step)


def _turn(state: AppState, name: str, by: int) -> None:
    """From the step that is open now, so that quick clicks add up. The page keeps it within the lesson."""
    if state.lesson and state.lesson.name == name:
        _go(state, name, max(state.lesson.step + by, 0))


def _leave(state: AppState) -> None:
    state.lesson, state.presented = None, None


def lesson_page(state: AppState) -> None:
    files = _files(state)
    if not (place := state.lesson) or place.name not in files:
        _contents(state, files)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button("All lessons", _leave, state)
        lesson = parse_lesson(files[place.name], f"{place.name}.toml")
        place.step = min(place.step, len(lesson.step) - 1)
        st.markdown(f"**{md(lesson.title)}**", width="stretch")
        _paging(state, lesson, place.name, place.step, list(files))
        present_button(state)
    scene = set_scene(lesson.step[place.step], state.store.load, state.user.sets.load, state.trace)
    # A link to a lesson brings the step with its sliders already moved.
    if not place.state or place.state.sentence != scene.sentence:
        place.state = _staged(state, scene)
    words, picture = st.columns([1, 3 if scene.pair else 2], gap="large")
    with words:
        _question(place, scene)
    with picture:
        _picture(place.state, scene, place.revealed, state.presented is not None)


def _paging(state: AppState, lesson: Lesson, name: str, at: int, names: list[str]) -> None:
    button("Back", _turn, state, name, -1, key="repeats back", disabled=not at)
    st.text(f"Step {at + 1} of {len(lesson.step)}")
    if at + 1 < len(lesson.step) or name == names[-1]:
        button("Next", _turn, state, name, 1, key="repeats next", disabled=at + 1 == len(lesson.step))
    else:
        button("Next lesson", _go, state, names[names.index(name) + 1])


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


def _contents(state: AppState, files: dict[str, bytes]) -> None:
    st.title("Lessons")
    if state.lesson:
        st.error(md(f"The lesson “{state.lesson.name}” is not here. Load its file first."))
    listing, own = st.columns([3, 1], gap="large")
    for name, data in files.items():
        start, summary, file = listing.columns([4, 5, 3], vertical_alignment="center")
        with summary, reporting():
            lesson = parse_lesson(data, f"{name}.toml")
            title = lesson.title + (f" ({name})" if data is not bundled_lessons().get(name) else "")
            with start:
                button(md(title), _go, state, name, key=f"start {name}", type="primary", width="stretch")
            st.markdown(md(lesson.summary))
        with file, st.container(horizontal=True, gap="xsmall"):
            download("File", partial(bytes, data), f"{name}.toml", help="To edit, and load here.")
            download(
                "Web page",
                partial(_web_page, state, name, data),
                f"{name}.html",
                help="One file for a course site. It needs no install.",
            )
            if name in state.user.workspace.names("lessons"):
                with controls.popover("Remove", f"remove menu {name}"):
                    button(f"Delete the copy of {md(name)}", _remove, state, name, key=f"remove {name}")
    with own:
        st.write(
            "Each step asks for a prediction, and the engine answers. To make your own, download a lesson's file, "
            "edit it in any text editor, and load it here."
        )
        uploader("Load a lesson (TOML)", partial(_load, state), megabytes=1)
        recently_deleted(state, "lessons")


def _web_page(state: AppState, name: str, data: bytes) -> str:
    lesson = parse_lesson(data, f"{name}.toml")
    with in_turn():
        return offline.lesson_page(
            lesson, scenes(lesson, state.store.load, state.user.sets.load, state.trace)
        )


def _remove(state: AppState, name: str) -> None:
    if name in state.user.workspace.names("lessons"):
        delete(state, "lessons", name)


def _load(state: AppState, file: str, data: bytes) -> None:
    scenes(parse_lesson(data, file), state.store.load, state.user.sets.load, state.trace)
    with state.user.workspace.changing():
        files = _files(state)
        if not (name := next((other for other in files if files[other] == data), None)):
            name = free_name(PurePath(file).stem, files)
            state.user.workspace.write("lessons", name, data, overwrite=False)
    _go(state, name)
