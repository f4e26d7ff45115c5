"""Figures, web pages, commands and Python all say when a model was edited, or a tree proposed."""

import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import agreeviz
from agreeviz.draw.search.figures import ENDINGS, Look, figure
from agreeviz.draw.search.player import player_data
from agreeviz.draw.text import escape
from agreeviz.formats.gallery import example
from agreeviz.formats.writer import to_conllu
from agreeviz.lessons.answers import scenes
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.lessons.offline import lesson_page, problem_page
from agreeviz.problems.classics import classic_set
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import bundled_model
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.treebank import Treebank
from tests.conftest import need
from tests.test_naming import CHANGE, HINDI, RAISED

EDITED = f"hindi (edited: {CHANGE})"
TWO = example("2")
STARRED = TWO.with_meta(judgement="*", tree="proposed")


def visible(trace, ending):
    """Without comments and descriptions, which no reader of the picture sees."""
    text = figure(trace, ending, Look())
    if ending == ".svg":
        return " ".join(each.text or "" for each in ElementTree.fromstring(text).findall(".//{*}text"))
    lines = (line for line in text.splitlines() if not line.startswith(("%", "//")))
    return " ".join(lines).replace(r"\n", " ").replace("{*}", "*")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "hi.conllu"
    path.write_text(to_conllu([TWO, example("1").with_meta(tree="proposed")]), encoding="utf-8")
    return path


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_figure_shows_its_edits_its_star_and_its_proposed_tree(ending):
    shown = visible(trace_search(STARRED, RAISED), ending)
    assert EDITED in shown
    assert f"*{TWO.text}" in shown
    assert "The tree is proposed." in shown
    plain = visible(trace_search(TWO, HINDI), ending)
    assert "Model: hindi." in plain
    assert "(edited" not in plain
    assert "is proposed" not in plain


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_figure_of_many_edits_lists_them_all_in_its_source(ending):
    model = HINDI.edited({key: value + 1 for key, value in list(HINDI.weights.items())[:20]})
    text = figure(trace_search(TWO, model), ending, Look())
    assert all(change in text for change in name_result(model).changes)


def test_a_caption_keeps_an_odd_name_as_text_in_latex(tmp_path):
    need(shutil.which("lualatex"), "needs LuaLaTeX")
    model = HINDI.named("a_b & 5% \\x\n}").edited({"case:Erg": 8})
    (tmp_path / "f.tex").write_text(figure(trace_search(STARRED, model), ".tex", Look()), encoding="utf-8")
    subprocess.run(["lualatex", "-halt-on-error", "f.tex"], cwd=tmp_path, check=True, capture_output=True)


def test_a_picture_without_its_verdict_is_still_named():
    assert EDITED in player_data(trace_search(TWO, RAISED), None, verdict=False)["verdict"]


@pytest.mark.parametrize("name", bundled_lessons())
def test_a_lesson_credits_no_rival_to_the_real_grammar(name):
    lesson = parse_lesson(bundled_lessons()[name], name)
    made = scenes(lesson, bundled_model, classic_set)
    for scene in made:
        if scene.clause:
            assert ("(edited" in scene.readings_html(scene.clause.grammar)) == bool(scene.step.parameters)
        elif scene.step.title.startswith("A rival"):
            named = name_result(scene.model)
            assert named.changes
            assert f"Some steps use: {escape(named.full)}" in lesson_page(lesson, [scene, scene])


def test_a_problem_set_as_a_web_page_lists_the_edits():
    assert EDITED in problem_page("mine", Treebank("mine", (TWO,)), {"hindi": RAISED}, "hindi", [])


@pytest.mark.parametrize("command", ["search", "check", "evaluate", "whatif"])
def test_a_command_names_the_edits(cli, file, command):
    table = cli(command, file, "--model", "hindi", "--set", "case:Erg=8")
    assert EDITED in table.out + table.err
    assert "proposed" in table.out
    found = json.loads(cli(command, file, "--model", "hindi", "--set", "case:Erg=8", "--json").out)
    first = found[0] if isinstance(found, list) else found
    assert (first["model"], first["edited"]) == ("hindi", [CHANGE])


def test_whatif_names_the_edits_in_its_csv(cli, file, tmp_path):
    cli("whatif", file, "--set", "case:Erg=8", "--csv", tmp_path / "out.csv")
    assert CHANGE in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("work", [agreeviz.find_goals, agreeviz.evaluate, agreeviz.what_if])
def test_python_names_the_edits(work):
    result = work(TWO, weights={"case:Erg": 8})
    assert (result.model, result.edited) == ("hindi", [CHANGE])
    assert set(result.to_pandas()["edited"]) == {CHANGE}
    assert work(TWO).edited == []


def test_a_model_that_a_script_changes_is_edited_and_its_file_is_not_the_bundled_one(tmp_path):
    model = agreeviz.load_model("hindi")
    model.weights["case:Erg"] = 8.0
    assert agreeviz.find_goals(TWO, model).edited == [CHANGE]
    (tmp_path / "mine.json").write_text(model.to_json(), encoding="utf-8")
    assert agreeviz.find_goals(TWO, tmp_path / "mine.json").model == "mine.json"


def test_a_model_that_was_just_trained_is_not_edited():
    trees = [example(name) for name in ("1", "2", "3")]
    assert agreeviz.find_goals(trees, agreeviz.train(trees, language="hi")).edited == []


def test_rr_tables_say_that_they_count_proposed_trees(cli, file):
    said = "1 of the 2 trees is proposed. The counts include it."
    assert said in cli("rr", "tables", file).err
    assert json.loads(cli("rr", "tables", file, "--json").out)["proposed_trees"] == 1
    with pytest.warns(UserWarning, match=said):
        agreeviz.rr_tables(file)


@pytest.mark.parametrize("ending", [".tex", ".dot"])
def test_an_rr_figure_keeps_the_star_and_says_that_its_tree_is_proposed(cli, tmp_path, ending):
    (tmp_path / "s.conllu").write_text(to_conllu([STARRED]), encoding="utf-8")
    cli("export", tmp_path / "s.conllu", "--rr", "--out", tmp_path / f"tree{ending}")
    text = (tmp_path / f"tree{ending}").read_text(encoding="utf-8").replace("{*}", "*")
    assert f"*{TWO.text}" in text
    assert "The tree is proposed." in text
