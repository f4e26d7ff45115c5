"""What a user stored with release 65885cc opens whole. These files are never rewritten."""

import csv
import json
import shutil

import pytest

import agreeviz
from agreeviz.corpus.review import Review, fingerprint
from agreeviz.problems.grid import verdict_grid
from agreeviz.storage.collection import Collection
from agreeviz.storage.workspace import FolderWorkspace, MemoryWorkspace
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.linking import follow_link
from agreeviz.ui.state.open_set import current_set, theories
from agreeviz.ui.state.users import User, new_visitor
from tests.conftest import real
from tests.samples import CASES

STORED = CASES / "format-2"
LINKS = list(csv.DictReader((STORED / "links.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


def stems(folder):
    return sorted(path.stem for path in (STORED / folder).iterdir())


@pytest.fixture
def workspace(home):
    shutil.copytree(STORED, home)
    return FolderWorkspace()


@pytest.fixture
def state(workspace):
    return AppState(User(workspace, MemoryWorkspace(10**6), is_owner=True))


@pytest.mark.parametrize("name", stems("models"))
def test_a_model_keeps_all_that_its_file_holds(state, name):
    stored = json.loads((STORED / "models" / f"{name}.json").read_text("utf-8"))
    written = json.loads(state.store.load(name).to_json())
    assert {key: written[key] for key in stored if key != "format"} == {
        key: stored[key] for key in stored if key != "format"
    }


@pytest.mark.parametrize("name", [name for name in stems("models") if name.startswith("my-")])
def test_a_model_gets_its_examples_right(state, name):
    reports = agreeviz.check(
        CASES / "classics" / f"{name.removeprefix('my-')}.conllu", state.store.load(name)
    )
    assert [report.why for report in reports if not report.fits] == []


@pytest.mark.parametrize("name", stems("sets"))
def test_a_problem_set_has_its_examples_labels_and_theories(state, name):
    stored = json.loads((STORED / "sets" / f"{name}.json").read_text("utf-8"))
    problems = state.user.sets.load(name)
    assert (problems.examples, problems.labels) == (stored["examples"], stored["labels"])
    assert [each.model_dump() for each in problems.left_out] == stored["left_out"]
    grid = verdict_grid(problems.treebank, theories(state, problems))
    assert list(grid) == stored["theories"]
    assert {len(cells) for cells in grid.values()} == {stored["examples"].count("# sent_id")}


def test_the_tree_opens_and_is_saved_again_unchanged(workspace):
    trees = Collection(workspace)
    assert (list(trees.by_name), trees.treebank.problems) == (["tree-1"], ())
    trees.save("tree-1", trees.by_name["tree-1"])
    assert workspace.read("trees", "tree-1") == (STORED / "trees" / "tree-1.conllu").read_bytes()


def test_the_lesson_gets_its_answers(workspace, cli):
    outcome = cli("lesson", workspace.path("lessons", "mine"), "--json")
    assert [step["agrees"] for step in json.loads(outcome.out)] == [True] * 4


def test_each_mark_of_the_review_finds_its_sentence():
    stored = json.loads((STORED / "reviews" / "hi_hdtb_small-test.json").read_text("utf-8"))
    marks = Review.model_validate(stored).marks
    assert marks.keys() == stored["marks"].keys() <= set(map(fingerprint, real("hi_hdtb_small-test")))


def followed(row):
    page, _, link = LINKS[row]["address"].partition("?link=")
    follow_link(state := AppState(new_visitor(), page or "explore"), link, page or "explore")
    return state


def test_a_link_shows_the_verdict_that_it_showed():
    state = followed(0)
    assert (state.sentence.sent_id, state.model.name) == ("icelandic-7", "icelandic-datives")
    assert state.verdict(state.trace()).outcome == "ruled out"


def test_a_link_brings_its_problem_set_and_theories():
    state = followed(1)
    assert list(theories(state, current_set(state))) == ["hindi", "subject-only", "My fitted Hindi"]
