"""No change to a problem set, and no Undo, takes other work with it."""

import subprocess
import sys
from itertools import permutations

import pytest

from agreeviz.editing import edits
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.problems.store import SetStore
from agreeviz.problems.undoing import undone
from agreeviz.search.model.files import load_model
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.controllers import stated_controller, with_controller, with_controllers_of
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import change_set, current_set, offer_undo, open_set, rename_set, travel
from agreeviz.ui.state.users import User
from tests.samples import CASES

SET = (
    EMPTY_SET.with_examples(read_treebank(CASES / "handouts/plain.txt"))
    .with_examples(parse_treebank("(3) billii machlii khaaii\ncat.F-XYZ fish.F eat-PFV.F\n(4) a b\nx.F"))
    .with_theory("own", load_model("nepali"))
)


def removing(number):
    return lambda now: now.with_example(now.treebank.sentence(number), None)


def respelling(number, form):
    def edit(now):
        old = now.treebank.sentence(number)
        return now.with_example(old, edits.set_column(old, 1, "form", form))

    return edit


CHANGES = {
    "remove an example": removing("1b"),
    "remove one with a label": removing("3"),
    "correct a tree": respelling("2-i", "Ravii"),
    "add an example": lambda now: now.with_examples(parse_treebank("(5) kuttaa aayaa\ndog.M-XYZ come-PFV.M")),
    "settle a label": lambda now: now.with_label("XYZ", "Case=Erg"),
    "add a theory": lambda now: now.with_theory("kept", load_model("basque")),
    "remove a theory": lambda now: now.without_theory("own"),
    "forget what was left out": lambda now: now.model_copy(update={"left_out": ()}),
}


@pytest.mark.parametrize(("first", "second"), list(permutations(CHANGES, 2)))
def test_undoing_the_first_of_two_changes_leaves_the_second(first, second):
    after = CHANGES[first](SET)
    assert after != SET
    assert undone(CHANGES[second](after), SET, after).is_same(CHANGES[second](SET))


def test_an_example_comes_back_beside_one_that_took_its_number():
    after = removing("1b")(SET)
    now = after.with_examples(parse_treebank("(1b) kuttaa aayaa\ndog.M come-PFV.M"))
    back = undone(now, SET, after).treebank
    assert back.sentence("1b.2").words == SET.treebank.sentence("1b").words
    assert back.sentence("1b").text == "kuttaa aayaa"


def test_an_undo_that_would_take_a_later_correction_is_refused():
    after = respelling("1a", "one")(SET)
    with pytest.raises(InputError, match="Example 1a has been changed since"):
        undone(respelling("1a", "two")(after), SET, after)


def tab_on(folder, name="week 2"):
    """As in a process of its own: it shares only the folder with the others."""
    user = User(FolderWorkspace(folder), FolderWorkspace(folder / "deleted"), is_owner=True)
    state = AppState(user, page="problems")
    open_set(state, name if user.sets.names() else user.sets.add(name, SET))
    return state


def test_a_notice_undoes_its_own_change_in_its_own_set(tmp_path):
    state = tab_on(tmp_path)
    offer_undo(state, "Removed.", change_set(state, removing("1b"), "removing example 1b"))
    change_set(state, CHANGES["add a theory"], "adding kept")
    open_set(state, state.user.sets.add("other", SET))
    change_set(state, removing("1a"), "removing example 1a")
    state.notice.undo()
    assert state.notice.text == "Undid removing example 1b in week 2."
    assert state.user.sets.load("week 2").is_same(CHANGES["add a theory"](SET))
    assert current_set(state).is_same(removing("1a")(SET))


def test_a_trees_undo_and_redo_reach_only_that_tree(tmp_path):
    state = tab_on(tmp_path)
    change_set(state, respelling("1a", "one"), "correcting", "1a")
    change_set(state, respelling("1b", "two"), "correcting", "1b")
    change_set(state, CHANGES["add a theory"], "adding kept")
    everything = current_set(state)
    for _ in range(2):
        travel(state, backwards=True, example="1a")
        assert current_set(state).is_same(CHANGES["add a theory"](respelling("1b", "two")(SET)))
    travel(state, backwards=False, example="1a")
    assert current_set(state).is_same(everything)


@pytest.mark.parametrize("names", [["week 3"], ["Week 2"], ["a", "b", "week 2"]])
def test_a_tab_follows_a_rename(tmp_path, names):
    one, other = tab_on(tmp_path), tab_on(tmp_path)
    for name in names:
        rename_set(one, one.problems, name)
    change_set(other, removing("1b"))
    assert other.user.sets.names() == [other.problems.name] == names[-1:]
    assert current_set(one).is_same(removing("1b")(SET))


def test_a_tab_leaves_alone_a_new_set_with_its_old_name(tmp_path):
    one, renamed = tab_on(tmp_path), tab_on(tmp_path)
    rename_set(one, one.problems, "week 3")
    deleted = tab_on(tmp_path, one.user.sets.add("week 2", SET))
    one.user.delete("sets", "week 2")
    one.user.sets.add("week 2", EMPTY_SET)
    change_set(renamed, removing("1b"))
    change_set(deleted, removing("1a"))
    assert (renamed.problems.name, deleted.problems.name) == ("week 3", "week 2 (2)")
    assert not one.user.sets.load("week 2").sentences


ADDING = """
import sys
from pathlib import Path
from agreeviz.problems.store import SetStore
from agreeviz.formats.reader import parse_treebank
from agreeviz.storage.workspace import FolderWorkspace

sets = SetStore(FolderWorkspace(Path(sys.argv[1])))
print(flush=True)
input()
for number in range(40):
    new = parse_treebank(f"(1) {sys.argv[2]}{number} aayaa\\ndog.M come-PFV.M")
    sets.change("shared", lambda now: now.with_examples(new))
"""


@pytest.mark.slow
def test_two_processes_lose_no_addition(tmp_path):
    sets = SetStore(FolderWorkspace(tmp_path))
    sets.add("shared", EMPTY_SET)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", ADDING, tmp_path, "a"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", ADDING, tmp_path, "b"], **pipes) as other,
    ):
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):  # both are ready, so they start together
            process.stdin.write(b"\n")
            process.stdin.flush()
    assert (one.returncode, other.returncode, len(sets.load("shared").sentences)) == (0, 0, 80)


@pytest.mark.parametrize(
    ("edit", "order", "probe", "goal"),
    [
        (lambda tree: edits.set_column(tree, 2, "form", "machhlii"), None, 3, 2),
        (lambda tree: edits.set_feature(tree, 1, "Gloss", "kitten.F"), None, 3, 2),
        (lambda tree: edits.insert_word(tree, 1, "new"), [1, 0, 2, 3], 4, 3),
        (lambda tree: edits.move_word(tree, 2, 1), [2, 1, 3], 3, 1),
        (lambda tree: edits.delete_word(tree, 1), [2, 3], 2, 1),
        (lambda tree: edits.delete_word(tree, 2), [1, 3], 2, None),
    ],
)
def test_a_named_goal_follows_its_word(edit, order, probe, goal):
    before = with_controller(SET.treebank.sentence("3"), 3, None, 2)
    after = with_controllers_of(before, edit(before), order)
    assert stated_controller(after, after[probe]) == goal
