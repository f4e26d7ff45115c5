"""One step of a lesson: it sets the scene, asks for a prediction, and then shows the engine's answer."""

import zlib

import streamlit as st

from agreeviz.draw.search.picture import Picture, editable_svg
from agreeviz.draw.text import escape
from agreeviz.formats.gallery import gallery
from agreeviz.lessons.answers import Grid, Scene
from agreeviz.lessons.checking import unexpected
from agreeviz.lessons.lesson import ON_RR, ON_SEARCH
from agreeviz.lessons.offline_rr import DERIVATION_KEY
from agreeviz.lessons.sliding import sliders_of, tasks_of
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.twins import twins_in
from agreeviz.ui.problems.sheet import sheet
from agreeviz.ui.rr.derivations import compared
from agreeviz.ui.rr.moving import parameter_sliders
from agreeviz.ui.state.app_state import AppState, Edits, LessonPlace, View, current_state
from agreeviz.ui.widgets.actions import button
from agreeviz.ui.widgets.components import Event
from agreeviz.ui.widgets.display import md, reporting
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.pickers.sentence import sentence_heading
from agreeviz.ui.widgets.player import follow_search, show_search
from agreeviz.ui.widgets.sliders import SliderScope, weight_sliders


def show_step(state: AppState, place: LessonPlace, scene: Scene) -> None:
    # A link to a lesson brings the step with its sliders already moved.
    if not place.state or place.state.sentence.words != scene.sentence.words:
        place.state = _staged(state, scene)
    presenting = state.presented is not None
    if place.revealed and scene.step.ask in ON_SEARCH:
        _with_its_search(place, place.state, scene, presenting)
        return
    words, picture = st.columns([1, 3 if scene.pair else 2], gap="large")
    with words:
        _question(place, scene)
    with picture:
        if place.revealed:
            _answered(place.state, scene)
        else:
            _before_the_answer(place.state, scene, presenting)


def _cue(scene: Scene) -> int:
    return zlib.crc32(scene.step.model_dump_json().encode())


def _staged(state: AppState, scene: Scene) -> AppState:
    """A step has a state of its own, so that its sentence, model and weights never reach the user's."""
    stage, base = AppState(state.user, view=View(cue=_cue(scene))), scene.model.unedited
    if scene.step.sentence and not scene.step.problem_set:
        stage.open(gallery(), gallery().sentences.index(scene.sentence), scene.probe)
    else:
        stage.show(scene.sentence, scene.probe)
    is_bundled = base.name in bundled_names() and stage.store.load(base.name) == base
    stage.choose_model(base.name if is_bundled else stage.store.lend(base, base.name))
    stage.edits_by_model[stage.model_name] = _start(scene, base)
    return stage


def _start(scene: Scene, base: Model) -> Edits:
    """The step's own changes, before any slider moves."""
    model = scene.model
    return Edits(
        {key: value for key, value in model.weights.items() if value != base.weights.get(key)},
        None if model.steps == base.steps else model.steps,
        None if model.theory == base.theory else model.theory,
    )


def _prose(text: str) -> None:
    split = (part for part in text.split("\n\n") if part.strip())
    st.html(f'<div class="av-lesson">{"".join(f"<p>{escape(part)}</p>" for part in split)}</div>')


def _question(place: LessonPlace, scene: Scene) -> None:
    step, choices, answer = scene.step, scene.quiz.choices, scene.quiz.answer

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
    if warning := unexpected(scene):
        st.warning(md(warning))
    _prose(step.explanation)
    for task in tasks_of(scene, sliders_of(scene)):
        st.html(f'<div class="av-lesson"><p><b>Try it.</b> {escape(str(task))}</p></div>')


def _before_the_answer(stage: AppState, scene: Scene, presenting: bool) -> None:
    if scene.grid:
        sheet(stage, scene.grid.examples, {})
        return
    for index, sentence in enumerate(scene.before_the_answer()):
        sentence_heading(sentence, notes=False)
        trace = stage.trace(sentence, scene.model)
        still = Picture(trace, [])
        svg = editable_svg(trace) if scene.step.ask in ON_RR else still.still_svg()
        scale = 1 if scene.pair else 1.6 if presenting else 1.2
        size = f"width: {still.width * scale:.0f}px; min-width: {still.width * 0.8:.0f}px"
        panel(f'<div class="av-still"><div style="{size}">{svg}</div></div>', f"still {index}")


def _answered(stage: AppState, scene: Scene) -> None:
    if scene.grid:
        _grid(stage, scene.grid)
    elif scene.clause:
        sentence_heading(scene.sentence, notes=False)
        html, above = scene.readings_html, st.container()
        step = f"step {_cue(scene)}"
        with st.container(width=460):
            grammar = parameter_sliders(
                current_state(), scene.clause.grammar, scene.step.sliders, html, (step, step)
            )
        with above:
            panel(html(grammar), "readings")
    elif scene.pair:
        compared(scene.pair, parameters=False)
        st.caption(DERIVATION_KEY)
    else:
        panel(scene.table_html(), "lesson table")
        st.caption(
            md(f"Counted in the built-in {scene.step.language} treebank. The Parameter tables page has more.")
        )


@st.fragment
@reporting()
def _with_its_search(place: LessonPlace, stage: AppState, scene: Scene, presenting: bool) -> None:
    """The sliders stand beside the picture, where a verdict that grows cannot move them under the hand."""
    # A projector has room for the verdict only where that is the answer.
    verdict = scene.step.ask == "grammatical" if presenting else scene.shows_verdict
    words, picture = st.columns([1, 2], gap="large")
    with words:
        _question(place, scene)
    with picture:
        sentence_heading(scene.sentence, notes=False)
        with (large := st.container(key="large-picture")):
            show_search(stage.trace(), stage.view, analysed=True, verdict=verdict, presenting=presenting)
    if scene.sliders:
        start, live = _start(scene, stage.base_model), follow_search(stage, verdict=verdict)
        with large if presenting else words:
            weight_sliders(stage, SliderScope(scene.sliders, live, start=start), rest_title=None)


def _grid(stage: AppState, grid: Grid) -> None:
    """A cell opens its search below."""
    examples, theories = grid

    def choose(event: Event) -> None:
        for name in ("example", "theory"):
            if event.get(name):
                stage.set(name, str(event[name]))
        stage.side_views[stage.page] = View(cue=stage.side_view().cue + 1)

    wanted, theory = stage.setting("example", ""), stage.setting("theory", "")
    place = next((at for at, each in enumerate(examples) if each.sent_id == wanted), None)
    theory = theory if theory in theories else next(iter(theories))
    sheet(stage, examples, theories, place, choose, theory)
    if place is None:
        st.caption("Click a cell to see its search.")
        return
    sentence_heading(sentence := examples[place], notes=False)
    trace, twin = stage.trace(sentence, theories[theory]), twins_in(examples).get(sentence)
    show_search(trace, stage.side_view(), analysed=True, twin=twin, largest=1)
