"""Links and lessons that moved a classic model's weights give what they gave before it was a grammar."""

from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.problems.classics import classic_set
from agreeviz.search.model.files import load_model
from agreeviz.ui.state.links import Link, LinkedSet, parse_link, written
from tests.samples import CASES

NAME = "kaqchikel-omnivorous"


def test_a_link_keeps_the_model_that_its_sliders_were_moved_in():
    moved = {"seek:participant": 0.0}
    linked = LinkedSet(name="a", content=classic_set(NAME), edits={NAME: (moved, None, None)})
    today = written(Link(model=NAME, weights=moved, problems=linked, tabs={"problem tab": "New grammar"}))
    old = parse_link(f"2{today[1:]}")
    assert (
        old.model_file.weights["seek:participant"] > 0 and old.problems.content.models[NAME] == old.model_file
    )
    assert old.tabs == {"problem tab": "Change the grammar"}
    assert parse_link(today).model_file is None
    assert parse_link(f"2{written(Link(model=NAME))[1:]}").model_file is None


def test_a_lessons_sliders_still_move_something():
    old = (CASES / "kaqchikel-lesson-format-2.toml").read_bytes()
    new = bundled_lessons()[NAME]
    for text, has_grammar in ((old, False), (new, True), (new.replace(b"format = 3", b"format = 2"), True)):
        scene, *_ = scenes(parse_lesson(text, "lesson"), load_model, classic_set)
        assert scene.sliders and all(scene.model.weights[key] for key in scene.sliders)
        assert bool(scene.model.grammar) == has_grammar
