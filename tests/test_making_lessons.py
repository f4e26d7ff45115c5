"""Lessons that the app makes: what is on screen comes back from the file, for a reader who has nothing saved."""

from functools import partial
from pathlib import Path

import pytest
from hypothesis import example as also
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.grammars.finding import find_grammar
from agreeviz.lessons import editing
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.asking import questions
from agreeviz.lessons.capturing import grid_step, parameters_between, rr_step, search_step, self_contained
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.lessons.store import to_toml
from agreeviz.paths import ASSETS
from agreeviz.problems.classics import classic_set
from agreeviz.problems.problem_set import EMPTY_SET, FOUND
from agreeviz.rr.census import shipped_census
from agreeviz.rr.transitive import PARAMETERS, ClauseGrammar
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import follow_link, lesson_link
from agreeviz.ui.state.own_lessons import change_lesson, undo_change
from agreeviz.ui.state.users import new_visitor
from agreeviz.ui.widgets.steps.form import suggested_sliders

CASES = Path(__file__).parent / "cases"
HANDOUT = EMPTY_SET.with_examples(read_treebank(ASSETS / "examples" / "handout.txt"))
SPLIT = parse_lesson(bundled_lessons()["split-ergativity"], "split")


def reopened(lesson):
    return scenes(parse_lesson(to_toml(lesson), "it"), load_model, {}.get)


def searched_alike(one, other):
    labels = {"name", "description", "notation", "training"}
    return one.model_dump(exclude=labels) == other.model_dump(exclude=labels)


def found():
    return find_grammar(HANDOUT.treebank).best.model


def switched():
    model = load_model("icelandic-datives")
    return model.edited({"case:Dat": 2.5}, 4, model.theory.switched(intervention="off", blockers=["xcomp"]))


ON_SCREEN = {
    "typed": lambda: (parse_treebank("*The key to the cabinets are rusty.")[0], load_model("english")),
    "switches and sliders": lambda: (example("icelandic-7"), switched()),
    "a changed word": lambda: (example("2").with_meta(judgement="*"), load_model("hindi")),
    "brackets": lambda: (
        parse_treebank("[TP [vP [DP{NOM.F.SG} laRkii] [V aa-ii]] [T{F.SG} thii]]")[0],
        load_model("phrase-structure"),
    ),
    "a found grammar": lambda: (HANDOUT.sentences[1], found().edited({"down:nsubj": -3})),
    "a trained model of one's own": lambda: (example("2"), load_model("hindi-hdtb").named("mine")),
    "one that has a bundled name": lambda: (example("2"), load_model("nepali").named("hindi")),
}


@pytest.mark.parametrize("case", ON_SCREEN)
def test_a_picture_comes_back_from_the_file(case):
    sentence, model = ON_SCREEN[case]()
    probe = (trace := trace_search(sentence, model)).probes[0].id
    (scene,) = reopened(search_step(trace, probe))
    assert (scene.sentence, scene.probe) == (sentence, probe)
    assert searched_alike(scene.model, model)


def test_a_found_grammar_is_written_as_its_probes():
    text = to_toml(search_step(trace_search(HANDOUT.sentences[0], found()), None)).decode()
    assert "meets" in text and "down:nsubj" not in text


@pytest.mark.parametrize("is_classic", [False, True])
def test_a_grid_comes_back_with_its_edited_columns(is_classic):
    problems = classic_set("icelandic-datives") if is_classic else HANDOUT
    theories = dict(problems.models) if is_classic else {FOUND: found().edited({"default": 30})}
    theories |= {"icelandic-datives": switched(), "nepali": load_model("nepali")}
    lesson = grid_step(problems, theories)
    examples, columns = reopened(lesson)[0].grid
    assert examples.sentences == problems.sentences
    assert all(searched_alike(*pair) for pair in zip(columns.values(), theories.values(), strict=True))
    assert not lesson.models


def test_a_grid_keeps_the_grammar_that_was_found_then():
    unknown = EMPTY_SET.with_examples(read_treebank(CASES / "languages" / "welsh.txt"))
    assert FOUND in unknown.theories
    (scene,) = reopened(grid_step(unknown, {FOUND: found(), "hindi": load_model("hindi")}))
    assert searched_alike(next(iter(scene.grid.theories.values())), found())


def test_two_models_of_one_name_stay_apart_and_leave_with_their_steps():
    first, second = (load_model(name).named("mine") for name in ("nepali", "subject-only"))
    lesson, *others = (
        search_step(trace_search(example("2"), each), None) for each in (first, second, second)
    )
    for single in others:
        lesson = editing.added(lesson, single).lesson
    assert [scene.model for scene in reopened(lesson)] == [first, second, second]
    assert len(lesson.models) == 2
    fewer, undo = editing.removed(lesson, lesson.step[0], 0)
    assert list(fewer.models.values()) == [second]
    assert [scene.model for scene in reopened(undo(fewer).lesson)] == [first, second, second]


def test_only_questions_with_an_answer_are_offered():
    def offered(single):
        return questions(single, load_model, {}.get, trace_search)

    def on(model):
        return offered(search_step(trace_search(example("2"), load_model(model)), None))

    assert list(on("hindi")) == ["goal", "features", "grammatical"]
    assert "grammatical" not in on("no-grammar")
    assert not offered(grid_step(HANDOUT, {"hindi": load_model("hindi")}))
    scene = on("hindi")["goal"]
    first, _ = suggested_sliders(AppState(new_visitor()), scene)
    goals = {
        trace_search(scene.sentence, scene.model.edited({first: weight})).main_probe().goal
        for weight in (-40, 40)
    }
    assert len(goals) == 2


@settings(max_examples=20, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([*PARAMETERS]), st.sampled_from([0, 0.03, 0.5, 0.9])), max_size=4))
@also([("OVS", 1), ("marked subject", 1)])
def test_moved_rr_parameters_come_back(moves):
    counted = grammar = ClauseGrammar.of(shipped_census("Hebrew"), shipped_census("Hebrew"))
    for move in moves:
        grammar = grammar.moved(*move)
    parameters = parameters_between(counted, grammar)
    again = counted.edited(parameters)
    assert [again.p(name) for name in PARAMETERS] == pytest.approx(
        [grammar.p(n) for n in PARAMETERS], abs=1e-5
    )
    assert len(parameters) <= len(moves) or any(p == 1 for _, p in moves)


@settings(max_examples=30, deadline=None)
@given(st.text("\"'\\\n\r\t #=[]aש\u200f\U0001f600"))
@also('\n""" \'\'\' \\n \\\n\u200fשלום\u2028 # [[step]] \x00\x7f"')
@also("a\r\nb\rc\n")
def test_any_text_loads_back_identical(text):
    step = SPLIT.step[0].changed(title=text, question=text, explanation=text)
    lesson = SPLIT.model_copy(update={"title": text, "step": (step,)})
    assert parse_lesson(to_toml(lesson), "it").model_dump() == lesson.model_dump()


def test_a_copy_of_any_bundled_lesson_is_the_same_lesson():
    for name, data in bundled_lessons().items():
        lesson = parse_lesson(data, name)
        copy = parse_lesson(to_toml(lesson), name)
        assert copy.step == lesson.step and copy.model_dump() == lesson.model_dump()


@pytest.fixture
def tabs():
    user = new_visitor()
    user.lessons.add("mine", to_toml(SPLIT.upgraded(load_model)))
    return AppState(user), AppState(user)


def saved(state):
    return state.user.lessons.readable()["mine"]


def change(state, edit, **arguments):
    """As a tab does that still shows the lesson as it was at first."""
    return change_lesson(state, "mine", SPLIT, partial(edit, **arguments), "it")


def reword(state, at, **entries):
    single = editing.with_steps(SPLIT, [SPLIT.step[at]])
    return change(state, editing.revised, single=single, near=at, entries=entries)


def test_two_tabs_keep_each_others_work_and_undo_only_their_own(tabs):
    one, other = tabs
    moving = change(one, editing.moved, seen=SPLIT.step[0], near=0, by=2)
    asking = reword(one, 0, question="Who?")
    deleting = change(one, editing.removed, seen=SPLIT.step[3], near=3)
    reword(other, 0, explanation="Because.")
    assert (saved(one).step[2].question, saved(one).step[2].explanation) == ("Who?", "Because.")
    for done in (moving, deleting, asking):
        undo_change(one, done)
    wanted = [SPLIT.step[0].changed(explanation="Because."), *SPLIT.step[1:]]
    assert [step.model_dump() for step in saved(one).step] == [step.model_dump() for step in wanted]


def test_typing_brings_back_what_another_tab_deleted(tabs):
    one, other = tabs
    change(one, editing.removed, seen=SPLIT.step[1], near=1)
    reword(other, 1, title="Typed")
    assert [step.title for step in saved(one).step][:3] == [SPLIT.step[0].title, "Typed", SPLIT.step[2].title]
    one.user.delete("lessons", "mine")
    reword(other, 0, title="Again")
    assert saved(one).step[0].title == "Again"


def test_editing_an_old_file_keeps_its_answers_and_its_comments():
    state, old = AppState(new_visitor()), (CASES / "kaqchikel-lesson-format-2.toml").read_bytes()
    state.user.lessons.add("mine", old)
    change(state, editing.described, entry="title", text="Mine")
    before = scenes(parse_lesson(old, "old"), load_model, classic_set)
    for one, other in zip(before, reopened(saved(state)), strict=True):
        assert one.quiz == other.quiz and searched_alike(one.model, other.model)
    assert [state.user.trash.read(item) for item in state.user.trash.items("lessons")] == [old]


def test_saved_models_and_sets_that_a_file_names_go_inside():
    text = """format = 3\ntitle = "t"
    [[step]]\ntitle = "a"\nquestion = "?"\nsentence = 2\nmodel = "mine"
    [[step]]\ntitle = "b"\nquestion = "?"\nask = "theory"\nproblem_set = "week 2"
    [[step]]\ntitle = "c"\nquestion = "?"\nask = "theory"\nproblem_set = "week 3"\n"""
    state = AppState(new_visitor())
    state.store.save(load_model("nepali"), "mine")
    lesson = parse_lesson(text.encode(), "t")
    sets = {
        name: HANDOUT.with_theory("own", load_model(model))
        for name, model in (("week 2", "gujarati"), ("week 3", "nepali"))
    }
    at_home = scenes(lesson, state.store.load, sets.get)
    elsewhere = reopened(self_contained(lesson, state.store.load, sets))
    assert [scene.quiz.answer for scene in elsewhere] == [scene.quiz.answer for scene in at_home]
    for one, other in zip(at_home[1:], elsewhere[1:], strict=True):
        assert [*one.grid.theories.values()] == [*other.grid.theories.values()]
    assert self_contained(SPLIT, load_model, {}) is SPLIT


def test_a_question_on_counts_needs_no_sentence():
    (scene,) = reopened(rr_step("word order", "Hebrew", [example("2")], {}))
    assert scene.quiz.answer == "SVO" and not scene.before_the_answer()


def test_a_link_lends_its_lesson_and_hides_none_of_the_readers(tabs):
    reader, _ = tabs
    theirs = to_toml(SPLIT.model_copy(update={"title": "Theirs"}))
    follow_link(reader, lesson_link("mine", theirs.decode()), "lessons")
    assert reader.lesson_work.lent == {reader.lesson.name: theirs}
    assert reader.user.lessons.names() == ["mine"] and reader.lesson.name != "mine"
    follow_link(reader, lesson_link("other", reader.user.lessons.files()["mine"].decode()), "lessons")
    assert reader.lesson.name == "mine"
    with pytest.raises(InputError, match="not valid TOML"):
        follow_link(reader, lesson_link("broken", "= ="), "lessons")
