"""The Lessons page: each step sets the scene, asks for a prediction, and then shows the engine's answer."""

import zlib
from functools import partial
from pathlib import PurePath

import streamlit as st

from agreeviz.draw.picture import Picture, editable_svg
from agreeviz.draw.tables import bar, html_table
from agreeviz.draw.text import escape
from agreeviz.lessons.answers import Scene, scenes, set_scene
from agreeviz.lessons.lesson import ON_RR, Lesson, bundled_lessons, parse_lesson
from agreeviz.trees.gallery import gallery
from agreeviz.ui.actions import button, download, uploader
from agreeviz.ui.derivations import compared
from agreeviz.ui.desk import Desk, LessonPlace, View
from agreeviz.ui.notices import delete, recently_deleted
from agreeviz.ui.panels import panel
from agreeviz.ui.picker import sentence_heading
from agreeviz.ui.presenting import large_picture, present_button
from agreeviz.ui.widgets import md, reporting
from agreeviz.workspace import free_name


def _files(desk: Desk) -> dict[str, bytes]:
    workspace = desk.user.workspace
    return bundled_lessons() | {name: workspace.read("lessons", name) for name in workspace.names("lessons")}


def _go(desk: Desk, name: str, step: int = 0) -> None:
    desk.lesson = LessonPlace(name, step)


def _leave(desk: Desk) -> None:
    desk.lesson, desk.presented = None, None


def lesson_page(desk: Desk) -> None:
    files = _files(desk)
    if not (place := desk.lesson) or place.name not in files:
        _contents(desk, files)
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button("All lessons", _leave, desk)
        lesson = parse_lesson(files[place.name], f"{place.name}.toml")
        place.step = min(place.step, len(lesson.step) - 1)
        st.markdown(f"**{md(lesson.title)}**", width="stretch")
        _paging(desk, lesson, place.name, place.step, list(files))
        present_button(desk)
    scene = set_scene(lesson.step[place.step], desk.store.load, desk.trace)
    # A link to a lesson brings the step with its sliders already moved.
    if not place.desk or place.desk.sentence != scene.sentence:
        place.desk = _staged(desk, scene)
    words, picture = st.columns([1, 3 if scene.pair else 2], gap="large")
    with words:
        _question(place, scene)
    with picture:
        _picture(place.desk, scene, place.revealed, desk.presented is not None)


def _paging(desk: Desk, lesson: Lesson, name: str, at: int, names: list[str]) -> None:
    button("Back", _go, desk, name, at - 1, key="repeats back", disabled=not at)
    st.text(f"Step {at + 1} of {len(lesson.step)}")
    if at + 1 < len(lesson.step) or name == names[-1]:
        button("Next", _go, desk, name, at + 1, key="repeats next", disabled=at + 1 == len(lesson.step))
    else:
        button("Next lesson", _go, desk, names[names.index(name) + 1])


def _staged(desk: Desk, scene: Scene) -> Desk:
    """A step has a desk of its own, so that its sentence and weights never reach the user's."""
    stage = Desk(desk.user, view=View(cue=zlib.crc32(scene.step.model_dump_json().encode())))
    stage.store.lent = desk.store.lent
    if scene.step.sentence:
        stage.open(gallery(), gallery().sentences.index(scene.sentence), scene.probe)
    else:
        stage.show(scene.sentence, scene.probe)
    stage.choose_model(scene.step.model)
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
        st.success(md(f"✓ Yes: {answer}."))
    else:
        st.info(md(f"The answer: {answer}." + f" You said {guess}." * bool(guess)))
    if not scene.as_expected:
        st.warning(md(f"The lesson's file expects “{step.expect}”, which is not what the engine gives."))
    _prose(step.explanation)


def _picture(stage: Desk, scene: Scene, revealed: bool, presenting: bool) -> None:
    if scene.pair and revealed:
        with st.container(key="abreast"):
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
        sentence_heading(scene.sentence, notes=False, model=stage.model_name if presenting else "")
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


def _contents(desk: Desk, files: dict[str, bytes]) -> None:
    st.title("Lessons")
    if desk.lesson:
        st.error(md(f"The lesson “{desk.lesson.name}” is not here. Load its file first."))
    listing, own = st.columns([3, 1], gap="large")
    for name, data in files.items():
        start, summary, file = listing.columns([4, 6, 2], vertical_alignment="center")
        with summary, reporting():
            lesson = parse_lesson(data, f"{name}.toml")
            title = lesson.title + f" ({name})" * (data is not bundled_lessons().get(name))
            with start:
                button(md(title), _go, desk, name, key=f"start {name}", type="primary", width="stretch")
            st.markdown(md(lesson.summary))
        with file, st.container(horizontal=True, gap="xsmall"):
            download("File", partial(bytes, data), f"{name}.toml")
            if name in desk.user.workspace.names("lessons"):
                with st.popover("Remove", key=f"remove menu {name}", on_change="rerun"):
                    button(f"Delete the copy of {md(name)}", _remove, desk, name, key=f"remove {name}")
    with own:
        st.write(
            "Each step asks for a prediction, and the engine answers. To make your own, download a lesson's file, "
            "edit it in any text editor, and load it here."
        )
        uploader("Load a lesson (TOML)", partial(_load, desk), megabytes=1)
        recently_deleted(desk, "lessons")


def _remove(desk: Desk, name: str) -> None:
    if name in desk.user.workspace.names("lessons"):
        delete(desk, "lessons", name)


def _load(desk: Desk, file: str, data: bytes) -> None:
    scenes(parse_lesson(data, file), desk.store.load, desk.trace)
    files = _files(desk)
    if not (name := next((other for other in files if files[other] == data), None)):
        name = free_name(PurePath(file).stem, files)
        desk.user.workspace.write("lessons", name, data, overwrite=False)
    _go(desk, name)
