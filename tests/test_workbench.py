"""Edits that come late, or from two tabs, and the files that they are saved in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.editing.edits import set_feature
from agreeviz.editing.merging import merged
from agreeviz.errors import InputError
from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.search.model.files import load_model, parse_model
from agreeviz.storage.collection import is_collection
from agreeviz.storage.trash import Trash
from agreeviz.storage.workspace import MemoryWorkspace
from agreeviz.ui.build.edit_events import handle, saved_name, start_tree
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.users import new_visitor
from tests.samples import conllu, trees

CYCLE = "# sent_id = bad\n" + conllu("a NOUN _ 2 nsubj", "b VERB _ 1 obj")


class Tab:
    """It sends events about what it last drew, as a browser does until the next answer."""

    def __init__(self, user, name=None):
        self.state = AppState(user)
        self.state.open_tree(name or start_tree(self.state, example("2")))
        self.draw()

    def draw(self):
        self.state.catch_up()
        self.drawing = self.state.drafts.draw(saved_name(self.state), self.state.sentence)

    def send(self, kind, word=1, **more):
        handle(self.state, {"type": kind, "word": word, "drawing": self.drawing, **more})


@pytest.fixture
def user():
    return new_visitor()


def texts(user):
    return [" ".join(word.form for word in tree) for tree in user.trees.treebank]


def test_two_tabs_edits_to_one_word_are_both_kept(user):
    one, other = Tab(user), Tab(user, "tree-1")
    one.send("feature", 3, name="Gender", value="Masc")
    other.send("feature", 3, name="Person", value="3")
    other.send("column", 1, name="form", value="Ram")
    (tree,) = user.trees.treebank
    assert (tree[3].features["Gender"], tree[3].features["Person"], tree[1].form) == ("Masc", "3", "Ram")


@pytest.mark.parametrize("first", [{"kind": "column", "name": "form", "value": "Ram"}, {"kind": "delete"}])
def test_edits_that_clash_become_two_trees(user, first):
    one, other = Tab(user), Tab(user, "tree-1")
    one.send(**first)
    kept = texts(user)
    other.send("column", name="form", value="Mohan")
    other.send("column", 3, name="form", value="khat")
    assert texts(user) == [*kept, "Mohan ne khat paRh-ii thii"]
    assert other.state.tree == "tree-2" and "saved as tree-2" in other.state.notice.text


def test_an_edit_never_reaches_another_tree(user):
    one, other = Tab(user), Tab(user, "tree-1")
    user.delete("trees", "tree-1")
    start_tree(one.state, example("3"))
    other.send("column", name="form", value="Mohan")
    assert texts(user) == [example("3").text, "Mohan ne kitaab paRh-ii thii"]


def test_undo_does_not_take_back_what_this_tab_has_not_seen(user):
    one, other = Tab(user), Tab(user, "tree-1")
    one.send("column", name="form", value="Ram")
    other.send("undo")
    assert texts(user)[0].startswith("Ram") and "changed elsewhere" in other.state.drafts.refusal


def test_events_before_the_first_answer_follow_their_word(user):
    tab = Tab(user)
    tab.send("move", 1, by=1)
    tab.send("move", 1, by=1)
    tab.send("delete", 2)
    tab.send("delete", 2)
    tab.send("column", 5, name="form", value="hai")
    assert texts(user) == ["kitaab Rahul paRh-ii hai"]


def test_an_example_is_saved_only_at_its_first_edit_and_keeps_its_star(user):
    tab = Tab(user)
    tab.state.open(gallery(), gallery().sentences.index(example("6a")))
    tab.draw()
    tab.send("select", 3)
    assert len(texts(user)) == 1
    tab.send("feature", 3, name="Gender", value="Masc")
    assert tab.state.tree == "tree-2" and tab.state.sentence.starred
    tab.send("undo")
    assert tab.state.sentence.words == example("6a").words


def test_a_case_changed_and_changed_back_is_the_original(user):
    state = AppState(user)
    state.open(gallery(), gallery().sentences.index(example("6a")))
    state.change_word(set_feature(state.sentence, 3, "Case", "Acc"))
    assert state.sentence.starred and state.sentence != example("6a")
    state.change_word(set_feature(state.sentence, 3, "Case", "Nom"))
    assert state.sentence == example("6a")


@given(trees(), st.data())
def test_merging_equals_making_both_edits_in_turn(base, data):
    words = st.integers(1, len(base))
    one = data.draw(words), "Gender", data.draw(st.sampled_from(["Masc", "Neut", ""]))
    other = data.draw(words), data.draw(st.sampled_from(["Number", "Gloss"])), "Dual"
    assert merged(base, set_feature(base, *one), set_feature(base, *other)) == set_feature(
        set_feature(base, *one), *other
    )


@pytest.mark.parametrize("second_id", ["mine", "tree-1", None])
def test_sentences_added_to_a_file_by_hand_are_trees_and_survive_edits(user, second_id):
    tab, added = Tab(user), to_conllu([example("3").with_meta(sent_id=second_id)]) + CYCLE
    user.workspace.write(
        "trees", "tree-1", user.workspace.read("trees", "tree-1") + added.encode(), overwrite=True
    )
    tab.send("column", name="form", value="Ram")
    assert user.workspace.read("trees", "tree-1").decode().endswith(added)
    Tab(user, list(user.trees.by_name)[1]).send("column", name="form", value="Mohan")
    assert [text.split()[0] for text in texts(user)] == ["Ram", "Mohan"]
    user.delete("trees", "tree-1")
    assert texts(user)[0].startswith("Mohan") and CYCLE in user.workspace.read("trees", "tree-1").decode()


def test_the_downloaded_collection_loads_back_whole_and_only_once(user):
    Tab(user).send("comment", name="title", value="My first")
    Tab(user).send("comment", name="judgement", value="*")
    file, other = parse_treebank(user.trees.for_download(), "renamed.conllu"), new_visitor()
    assert is_collection(file) and not is_collection(gallery())
    for _ in range(2):
        other.trees.take_in(file)
        assert other.trees.by_name == user.trees.by_name


def test_what_is_deleted_comes_back_once_and_replaces_nothing(user):
    user.workspace.write("lessons", "mine", b"first", overwrite=False)
    item = user.delete("lessons", "mine")
    user.workspace.write("lessons", "mine", b"second", overwrite=False)
    assert user.workspace.read("lessons", user.restore(item)) == b"first"
    assert user.workspace.read("lessons", "mine") == b"second"
    with pytest.raises(InputError, match="already been brought back"):
        user.restore(item)


def test_the_trash_drops_its_oldest_when_full_and_after_a_month():
    trash = Trash(store := MemoryWorkspace(12))
    store.write("trees", "1 ancient", b"", overwrite=False)
    for name in "abc":
        trash.put("trees", name, b"12345")
    assert [item.name for item in trash.items("trees")] == ["c", "b"]


def test_an_edited_model_keeps_its_training_and_loads_again():
    base = load_model("hindi-hdtb")
    edited = base.with_changes(base.edited({"case:Erg": 9, "down:myown": 1}), "hindi-hdtb", 2)
    again = parse_model(edited.to_json().encode(), "mine.json")
    assert (again.training.history, again.training.later_changes) == (base.training.history, 2)
    assert again.weights["case:Erg"] == 9 and base.description in again.description
