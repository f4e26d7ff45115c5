import json
import re

import pytest

from agreeviz.formats.gallery import gallery
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.lessons.sliding import quiz_at, sliders_of, tasks_of
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model

OWN = """format = 1
title = "Mine"
[[step]]
title = "One"
sentence = 2
weights = { "Case:ERG" = 15 }
question = "Who?"
expect = "rahul"
"""


@pytest.mark.parametrize("name", bundled_lessons())
def test_the_engine_gives_every_stated_outcome(name):
    for scene in scenes(parse_lesson(bundled_lessons()[name], name), load_model, {}.get):
        assert scene.step.expect == scene.quiz.answer
        if scene.step.ask == "grammatical":
            assert not re.search(r"starred|is good|accept", scene.step.text)
        if re.search(r"(?m)^1\s", scene.step.tree or ""):
            assert "no speaker has checked" in scene.sentence.meta("source")


@pytest.mark.parametrize("name", bundled_lessons())
def test_each_slider_changes_the_answer_the_way_that_its_step_says(name):
    """At a position that both the web page and the app's track have."""
    for scene in scenes(parse_lesson(bundled_lessons()[name], name), load_model, {}.get):
        tasks = tasks_of(scene, sliders_of(scene))
        assert {task.slider.name for task in tasks} == set(scene.step.sliders)
        for task in tasks:
            reach = max(20, abs(task.slider.start) + 5)
            positions = [value for value in task.positions if abs(value) <= reach]
            answers = (quiz_at(scene, task.slider.name, value, trace_search).answer for value in positions)
            assert task.answer != scene.quiz.answer and task.answer in answers, (scene.step.title, str(task))


def test_every_example_says_that_no_speaker_has_checked_it():
    assert all("no speaker has checked" in sentence.meta("source") for sentence in gallery())


def test_a_noun_has_the_gender_that_its_grammar_would_copy():
    for sentence in (each for each in gallery() if each.meta("model") == "icelandic-datives"):
        assert all("Gender" in word.features for word in sentence if word.upos == "NOUN")


@pytest.mark.parametrize(
    ("more", "code", "warning"),
    [
        ('sliders = ["case:Erg"]\nlowering = { "case:Erg" = "kitaab" }', 0, ""),
        (
            'sliders = ["case:Erg"]\nraising = { "case:Erg" = "kitaab" }',
            1,
            "Raising “Ergative” does not change",
        ),
        ('sliders = ["case:Dat"]', 0, "Moving “Dative” alone never changes the answer."),
        ('raising = { "case:Erg" = "kitaab" }', 2, "is not among the step's “sliders”"),
    ],
)
def test_what_a_teacher_says_of_a_slider_is_checked(cli, tmp_path, more, code, warning):
    (path := tmp_path / "mine.toml").write_text(OWN + more, "utf-8")
    outcome = cli("lesson", path)
    assert outcome.code == code and warning in outcome.err and bool(outcome.err) == bool(warning)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_own_file(cli, tmp_path, encoding):
    (path := tmp_path / "mine.toml").write_bytes(OWN.replace("\n", "\r\n").encode(encoding))
    outcome = cli("lesson", path, "--json")
    assert (outcome.code, json.loads(outcome.out)[0]["answer"]) == (0, "Rahul")


def test_the_answer_is_the_engines_and_not_the_files(cli, tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN.replace("15", "-15"))
    outcome = cli("lesson", path, "--json")
    assert (outcome.code, json.loads(outcome.out)[0]["answer"]) == (1, "kitaab")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Case:ERG", "case:Eerg", "Step 1 of “Mine”: There is no weight “case:Eerg”. Did you mean case:Erg?"),
        ("question", "qestion", "Did you mean question?"),
        ('"Who?"', "“Who?”", "curly quotes"),
        ("sentence = 2", "", "either a sentence"),
        ("sentence = 2", 'sentence = 2\nmodel = "hindu"', "Did you mean hindi?"),
        ("format = 1", "format = 4", "reads formats 1 to 3"),
    ],
)
def test_a_slip_is_named(cli, tmp_path, old, new, message):
    (path := tmp_path / "mine.toml").write_text(OWN.replace(old, new), "utf-8")
    outcome = cli("lesson", path)
    assert outcome.code == 2 and message in outcome.err
