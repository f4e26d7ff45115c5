import json

import pytest

from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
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
        assert scene.quiz.answer in scene.quiz.choices and len(scene.quiz.choices) > 1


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
