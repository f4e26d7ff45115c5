"""A classic system is a folder of data: a grammar, examples, rivals and perhaps a lesson."""

import json
import shutil

import pytest

from agreeviz import classics
from agreeviz.formats.gallery import classic_examples, gallery
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.problems.classics import classic_set
from agreeviz.search.model.files import bundled_names, load_model
from agreeviz.search.verdicts.report import report_on
from tests.samples import CASES

TAUGHT = [name for name in classics.systems() if name in bundled_lessons()]


def forget_the_folders():
    for cached in (classics.systems, gallery, bundled_lessons, bundled_names):
        cached.cache_clear()


@pytest.fixture
def another_system(tmp_path, monkeypatch):
    folder = shutil.copytree(classics.FOLDER, tmp_path / "classics")
    (folder / "laz-cyclic").mkdir()
    for file in (folder / "georgian-cyclic").iterdir():
        text = file.read_text("utf-8").replace("georgian", "laz").replace("place = 140", "place = 15")
        (folder / "laz-cyclic" / file.name).write_text(text, "utf-8")
    monkeypatch.setattr(classics, "FOLDER", folder)
    forget_the_folders()
    yield "laz-cyclic"
    forget_the_folders()


def test_a_new_folder_is_a_model_a_problem_set_and_a_lesson(another_system, cli):
    def its_neighbours(names):
        names = list(dict.fromkeys(names))
        return names[names.index(another_system) - 1], names[names.index(another_system) + 1]

    assert another_system in bundled_names()
    assert another_system in bundled_lessons()
    assert its_neighbours(each.meta("model") for each in gallery()) == ("icelandic-datives", "tsez-topics")
    assert list(classic_set(another_system).theories) == [another_system, "laz, any object stops it"]
    assert all(step["agrees"] for step in json.loads(cli("lesson", another_system, "--json").out))


def test_no_two_examples_share_an_id():
    assert len({sentence.sent_id for sentence in gallery()}) == len(gallery())


@pytest.mark.parametrize("name", TAUGHT)
def test_a_rival_fails_at_the_end(name):
    made = scenes(parse_lesson(bundled_lessons()[name], name), load_model, {}.get)
    assert made[-1].quiz.answer == ("yes" if made[-1].sentence.starred else "no")


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("icelandic-datives", "case:Dat above:Dat between:Dat"),
        ("tsez-topics", "topic:Yes between:Comp"),
        ("kaqchikel-omnivorous", "seek:participant seek:plural seek:other"),
        ("french-participles", "participle/left:obj participle/right:obj"),
        ("arabic-order", "number/right:nsubj"),
        ("basque-person-case", "abs/above:Dat"),
        ("english-clauses", "down:xcomp"),
    ],
)
def test_a_stored_edit_or_switch_gives_the_verdicts_of_the_stored_model(name, keys):
    def verdicts(model):
        edited = [model.edited({key: 0}) for key in keys.split()]
        edited += [model.edited({}, theory=model.theory.switched(**rival.theory)) for rival in rivals]
        return [[report_on(each, one).outcome for each in classic_examples(name)] for one in edited]

    rivals = classics.systems()[name].rivals.values()
    assert verdicts(load_model(name)) == verdicts(
        load_model(CASES / "format-2" / "models" / f"my-{name}.json")
    )
