"""The Lessons page: each step sets the scene, asks for a prediction, and then shows the engine's answer."""

from pathlib import PurePath

import streamlit as st

from agreeviz.draw.picture import Picture, editable_svg
from agreeviz.draw.tables import bar, html_table
from agreeviz.draw.text import escape
from agreeviz.lessons.answers import Scene, scenes, set_scene
from agreeviz.lessons.lesson import ON_RR, Lesson, bundled_lessons, parse_lesson
from agreeviz.search.trace import trace_search
from agreeviz.trees.gallery import gallery
from agreeviz.ui.derivations import compared
from agreeviz.ui.desk import Desk, Edits
from agreeviz.ui.panels import panel
from agreeviz.ui.picker import sentence_heading
from agreeviz.ui.presenting import large_picture, present_button
from agreeviz.ui.widgets import md, reporting
from agreeviz.workspace import free_name

_GUESS = "lesson guess"


def _files(desk: Desk) -> dict[str, bytes]:
    own = {name: desk.workspace.read("lessons", name) for name in desk.workspace.names("lessons")}
    return bundled_lessons() | own


def _go(desk: Desk, name: str, step: int = 0) -> None:
    desk.lesson = name, step, False
    st.session_state.pop(_GUESS, None)


def _leave(desk: Desk) -> None:
    desk.lesson, desk.presented = None, None
    desk.browse(gallery())


def lesson_page(desk: Desk) -> None:
    files = _files(desk)
    if not desk.lesson or desk.lesson[0] not in files:
        _contents(desk, files)
        return
    name, at, revealed = desk.lesson
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("All lessons", on_click=_leave, args=[desk])
        lesson = parse_lesson(files[name], f"{name}.toml")
        at = min(at, len(lesson.step) - 1)
        st.markdown(f"**{md(lesson.title)}**", width="stretch")
        _paging(desk, lesson, name, at, list(files))
        present_button(desk)
    scene = set_scene(lesson.step[at], desk.store.load)
    _stage(desk, scene, (name, at))
    desk.lesson = name, at, revealed
    words, picture = st.columns([1, 3 if scene.pair else 2], gap="large")
    with words:
        _question(desk, scene, revealed)
    with picture:
        _picture(desk, scene, revealed)


def _paging(desk: Desk, lesson: Lesson, name: str, at: int, names: list[str]) -> None:
    st.button("Back", disabled=not at, on_click=_go, args=[desk, name, at - 1])
    st.text(f"Step {at + 1} of {len(lesson.step)}")
    if at + 1 < len(lesson.step) or name == names[-1]:
        st.button("Next", disabled=at + 1 == len(lesson.step), on_click=_go, args=[desk, name, at + 1])
    else:
        st.button("Next lesson", on_click=_go, args=[desk, names[names.index(name) + 1]])


def _stage(desk: Desk, scene: Scene, place: tuple[str, int]) -> None:
    """Put the step on the desk under a name of its own, so that the user's edits to the model are kept."""
    name = desk.store.lend(desk.store.load(scene.step.model), f"{scene.step.model} (lesson)")
    # A link to a lesson brings the step with its sliders already moved.
    if st.session_state.setdefault("staged", place) == place and (desk.model_name, desk.sentence) == (
        name,
        scene.sentence,
    ):
        return
    st.session_state["staged"] = place
    if scene.step.sentence:
        desk.open(gallery(), gallery().sentences.index(scene.sentence), scene.probe)
        desk.sentence = scene.sentence  # and not the user's own variant of it
    else:
        desk.show(scene.sentence, scene.probe)
    desk.model_name, desk.edits_by_model[name] = name, Edits(steps=scene.step.steps)
    desk.set_weights(
        {
            key: value
            for key, value in scene.model.weights.items()
            if value != desk.base_model.weights.get(key)
        }
    )
    desk.set_theory(scene.model.theory)


def _prose(text: str) -> None:
    split = (part for part in text.split("\n\n") if part.strip())
    st.html(f'<div class="av-lesson">{"".join(f"<p>{escape(part)}</p>" for part in split)}</div>')


def _question(desk: Desk, scene: Scene, revealed: bool) -> None:
    step, (choices, answer) = scene.step, scene.quiz

    def reveal(guess: str | None) -> None:
        st.session_state[_GUESS] = guess
        desk.lesson = desk.lesson and (*desk.lesson[:2], True)

    st.header(md(step.title), anchor=False)
    _prose(step.text)
    st.html(f'<div class="av-lesson"><p><b>{escape(step.question)}</b></p></div>')
    if not revealed:
        with st.container(horizontal=True, gap="xsmall"):
            for choice in choices:
                st.button(md(choice), key=f"guess {choice}", on_click=reveal, args=[choice], type="primary")
        st.button("Just show the answer", on_click=reveal, args=[None], type="tertiary")
        return
    guess = st.session_state.get(_GUESS)
    if guess == answer:
        st.success(md(f"✓ Yes: {answer}."))
    else:
        st.info(md(f"The answer: {answer}." + f" You said {guess}." * bool(guess)))
    if not scene.as_expected:
        st.warning(md(f"The lesson's file expects “{step.expect}”, which is not what the engine gives."))
    _prose(step.explanation)


def _picture(desk: Desk, scene: Scene, revealed: bool) -> None:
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
        sentence_heading(scene.sentence, notes=False)
        # With other weights, the sentence's own endings are beside the point.
        large_picture(scene.sliders, verdict=desk.presented is None and not scene.step.weights)
    else:
        for index, sentence in enumerate([each for each, _ in scene.pair] or [scene.sentence]):
            sentence_heading(sentence, notes=False)
            trace = trace_search(sentence, scene.model)
            still = Picture(trace, [])
            svg = editable_svg(trace) if scene.step.ask in ON_RR else still.still_svg()
            scale = 1 if scene.pair else 1.2 if desk.presented is None else 1.6
            size = f"width: {still.width * scale:.0f}px; min-width: {still.width * 0.8:.0f}px"
            panel(f'<div class="av-still"><div style="{size}">{svg}</div></div>', f"still {index}")


def _contents(desk: Desk, files: dict[str, bytes]) -> None:
    st.title("Lessons")
    if desk.lesson:
        st.error(md(f"The lesson “{desk.lesson[0]}” is not here. Load its file first."))
    listing, own = st.columns([3, 1], gap="large")
    for name, data in files.items():
        start, summary, file = listing.columns([4, 6, 2], vertical_alignment="center")
        with summary, reporting():
            lesson = parse_lesson(data, f"{name}.toml")
            title = lesson.title + f" ({name})" * (data is not bundled_lessons().get(name))
            start.button(
                md(title), f"start {name}", on_click=_go, args=[desk, name], type="primary", width="stretch"
            )
            st.markdown(md(lesson.summary))
        with file, st.container(horizontal=True, gap="xsmall"):
            st.download_button("File", data, f"{name}.toml", "text/plain", f"file {name}", on_click="ignore")
            if name in desk.workspace.names("lessons"):
                with st.popover("Remove"):
                    st.button(
                        f"Delete the copy of {md(name)}",
                        on_click=desk.workspace.delete,
                        args=["lessons", name],
                    )
    with own, reporting():
        st.write(
            "Each step asks for a prediction, and the engine answers. To make your own, download a lesson's file, "
            "edit it in any text editor, and load it here."
        )
        upload = st.file_uploader("Load a lesson (TOML)", max_upload_size=1)
        if upload and upload.file_id != st.session_state.get("uploaded lesson"):
            data = upload.getvalue()
            scenes(parse_lesson(data, upload.name), desk.store.load)
            kept = next((key for key in files if files[key] == data), None)
            if not kept:
                kept = free_name(PurePath(upload.name).stem, files)
                desk.workspace.write("lessons", kept, data, overwrite=False)
            st.session_state["uploaded lesson"] = upload.file_id
            _go(desk, kept)
            st.rerun()
