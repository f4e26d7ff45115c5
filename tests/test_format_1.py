"""What a user stored with release 0.1.0 opens whole. These files are never rewritten."""

import csv
import json
import shutil

import pytest

import agreeviz
from agreeviz.search.model.store import ModelStore
from agreeviz.storage.collection import Collection
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.syntax.profile import parse_profile
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import follow_link
from agreeviz.ui.state.users import new_visitor
from tests.samples import CASES

STORED = CASES / "format-1"
GOALS = json.loads((STORED / "goals.json").read_text("utf-8"))
LINKS = list(csv.DictReader((STORED / "links.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


@pytest.fixture
def workspace(home):
    shutil.copytree(STORED, home)
    return FolderWorkspace()


@pytest.mark.parametrize("name", GOALS)
def test_a_model_gives_the_goals_that_it_gave_and_keeps_its_training(workspace, name):
    model = ModelStore(workspace).load(name)
    found = agreeviz.find_goals(CASES / GOALS[name]["trees"], model)
    assert [[probe.goal for probe in search.probes] for search in found] == GOALS[name]["goals"]
    assert json.loads(model.to_json()) == json.loads(workspace.read("models", name))


def test_the_trees_open_and_are_saved_again_unchanged(workspace):
    trees = Collection(workspace)
    assert (list(trees.by_name), trees.treebank.problems) == (["tree-1", "tree-2"], ())
    assert trees.by_name["tree-1"].translation and trees.by_name["tree-2"].name_of(7) == "[VP kitaab paRh-ii]"
    for name, tree in trees.by_name.items():
        trees.save(name, tree)
        assert workspace.read("trees", name) == (STORED / "trees" / f"{name}.conllu").read_bytes()


def test_the_lesson_gets_its_answers(workspace, cli):
    outcome = cli("lesson", workspace.path("lessons", "mine"), "--json")
    assert [step["agrees"] for step in json.loads(outcome.out)] == [True, True]


def test_the_profile_is_the_one_in_its_model(workspace):
    profile = parse_profile((STORED / "profile.toml").read_bytes(), "profile.toml")
    assert profile == ModelStore(workspace).load("own-profile").profile


@pytest.mark.parametrize(
    ("row", "probe", "goal"), [(0, "paRh-ii", "Rahul"), (1, "khaa-nii", None), (2, "thii", "kitaab")]
)
def test_a_link_shows_what_it_showed(row, probe, goal):
    follow_link(state := AppState(new_visitor()), LINKS[row]["address"].removeprefix("?link="), "explore")
    found = state.trace().probe_called(probe).goal
    assert (state.sentence[found].form if found else None) == goal


def test_a_model_trained_on_both_kinds_of_tree_scores_and_judges_as_it_did():
    model, trees = STORED / "models" / "joint.json", CASES / "textbook" / "hindi.conllu"
    unstarred = [
        sentence.with_meta(judgement=None) for sentence in agreeviz.read(trees)
    ]  # as 0.1.0 read them
    assert agreeviz.evaluate(unstarred, model).overall == pytest.approx(0.684, abs=0.001)
    assert agreeviz.evaluate(trees, model).overall > 0.684
    assert {report.outcome for report in agreeviz.check(trees, model)} >= {"derived", "ruled out"}
