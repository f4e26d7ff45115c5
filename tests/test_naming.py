"""A result says whose it is: the model, how it was edited, and whether the tree is proposed."""

from agreeviz.formats.gallery import gallery
from agreeviz.search.model.files import bundled_model, parse_model
from agreeviz.search.wording.naming import name_result

HINDI = bundled_model("hindi")
RAISED = HINDI.edited({"case:Erg": 8})
CHANGE = "Ergative from -8.94 to 8"


def test_an_unedited_model_is_named_plainly():
    assert str(name_result(HINDI)) == str(name_result(HINDI.edited({}))) == "Model: hindi."


def test_edits_add_up_and_are_named_in_plain_words():
    model = RAISED.edited({}, 5).edited({}, theory=HINDI.theory.switched(direction="down"))
    name = name_result(model)
    assert name.short == "hindi (edited)"
    assert name.full == f"hindi (edited: downward only; 5 steps instead of 3; {CHANGE})"


def test_an_edit_that_is_taken_back_is_none():
    assert name_result(RAISED.edited(HINDI.weights)).full == "hindi"


def test_a_switch_that_is_turned_off_is_an_edit():
    blocked = HINDI.edited({}, theory=HINDI.theory.switched(blockers=["xcomp"]))
    own = blocked.model_copy(update={"name": "mine"})
    assert name_result(own).full == "mine"
    assert name_result(own.edited({}, theory=HINDI.theory)).changes == ("not blocked by xcomp",)


def test_a_brief_name_keeps_the_largest_changes_and_counts_the_rest():
    nudged = {key: value + 0.001 for key, value in list(HINDI.weights.items())[:6]}
    name = name_result(HINDI.edited(nudged).edited({"case:Erg": 8}))
    assert name.brief(1).changes == (CHANGE, f"{len(name.changes) - 1} more changes")


def test_proposed_trees_are_named():
    given = gallery()[0]
    proposed = given.with_meta(tree="proposed")
    assert str(name_result(HINDI, given)) == "Model: hindi."
    assert str(name_result(HINDI, proposed)) == "Model: hindi. The tree is proposed."
    assert name_result(HINDI, given, proposed).tree_note == "1 of the 2 trees is proposed."


def test_what_a_model_remembers_is_no_part_of_its_file_or_its_equality():
    kept = RAISED.model_copy(update={"name": "mine"})
    assert parse_model(kept.to_json().encode(), "mine.json") == kept
