"""No command or function gives Hindi's results, unasked, for another language."""

import json

import pytest

import agreeviz
from agreeviz.formats.writer import to_conllu

SPANISH = """(1) María ha comido las manzanas
María have.3SG eat.PTCP.M.SG the.F.PL apple.F.PL
'María has eaten the apples.'

(2) *María han comido las manzanas
María have.3PL eat.PTCP.M.SG the.F.PL apple.F.PL
'María has eaten the apples.'
"""
SAID = "so no-grammar is used"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pair.txt").write_text(SPANISH, encoding="utf-8")
    return tmp_path / "pair.txt"


@pytest.mark.parametrize("command", [["search"], ["evaluate"], ["whatif", "--steps", 2]])
def test_a_command_says_once_that_it_has_no_grammar(cli, file, command):
    code, out, err = cli(*command, file, "--json")
    found = json.loads(out)
    assert code == 0
    assert {each["model"] for each in (found if isinstance(found, list) else [found])} == {"no-grammar"}
    assert err.count(SAID) == 1
    assert "--model" in err
    assert SAID not in cli(*command, file, "--model", "no-grammar").err


def test_a_figure_is_not_hindis(cli, file, tmp_path):
    assert SAID in cli("export", file, "--position", 1, "--out", tmp_path / "a.svg").err
    assert "Model: no-grammar." in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("work", [agreeviz.find_goals, agreeviz.evaluate, agreeviz.what_if])
def test_python_warns_that_it_has_no_grammar(work):
    with pytest.warns(UserWarning, match=SAID):
        assert set(work(SPANISH).to_pandas()["model"]) == {"no-grammar"}


def test_each_of_two_languages_gets_its_own_search_and_one_score_for_both_is_remarked_on(cli, tmp_path):
    mixed = [*map(agreeviz.example, "1237"), agreeviz.read(SPANISH)[0]]
    mixed.insert(1, mixed.pop())
    models = ["hindi", "no-grammar", "hindi", "hindi", "hindi"]
    assert [each.model for each in agreeviz.check(mixed)] == ["hindi", "found grammar", *models[2:]]
    found = agreeviz.find_goals(mixed)
    assert [each.model for each in found] == models
    assert found.to_pandas().groupby("position")["model"].first().tolist() == models
    (tmp_path / "mixed.conllu").write_text(to_conllu(mixed), encoding="utf-8")
    assert [
        each["model"] for each in json.loads(cli("search", tmp_path / "mixed.conllu", "--json").out)
    ] == models
    with pytest.warns(UserWarning, match="does not suit them all"):
        agreeviz.evaluate(mixed)


def test_a_model_for_brackets_is_remarked_on_for_dependency_trees(cli, file):
    assert "dependency trees, which" in cli("search", file, "--model", "phrase-structure").err
