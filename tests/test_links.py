import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.search.model import load_model
from agreeviz.trees.edits import set_feature
from agreeviz.trees.gallery import example, gallery
from agreeviz.trees.shelf import PASTED
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.desk import Desk, View
from agreeviz.ui.linking import follow_link, link_of, return_to
from agreeviz.ui.links import Link, parse_link, written
from agreeviz.ui.users import new_visitor
from tests.samples import models, trees

# As format 1 writes it. Links that people have kept must go on opening.
KEPT = "1.eNqrVirOLy1KTlWyUnJPzMlJLapU0lEqTs0rSc0DC-bk56XrpmQWlySC-DpK5amZ6RklxUpW1UrJicWpVq5F6UpWhkZ6BrW1ANc2GVc"


def new_desk():
    return Desk(new_visitor())


def picture(desk):
    model = desk.model
    return desk.sentence, model.weights, model.steps, model.scheme, desk.view.probe, desk.view.step


def reopened(desk, other=None):
    follow_link(other := other or new_desk(), link_of(desk), desk.page)
    return other


def test_a_kept_link_opens():
    follow_link(desk := new_desk(), KEPT + ").", "explore")
    assert (desk.sentence.sent_id, desk.model_name, desk.edits.weights) == (
        "long-distance",
        "hindi",
        {"case:Erg": 12},
    )


@given(trees(), models(), st.integers(0, 3))
def test_a_built_tree_and_a_saved_model_travel_in_the_link_and_are_not_saved(sentence, model, step):
    desk = new_desk()
    desk.show(sentence)
    desk.choose_model(desk.store.save(model, "mine"))
    desk.set_weights({"case:Erg": 7.25})
    desk.set_theory(model.theory.switched(direction="up", blockers=["obj"]))
    desk.view = View(1, step)
    other = reopened(desk)
    assert picture(other) == picture(desk) and not other.store.saved()


def test_the_readers_own_model_of_the_same_name_is_neither_used_nor_changed():
    desk, other = new_desk(), new_desk()
    desk.choose_model(desk.store.save(load_model("nepali"), "mine"))
    other.store.save(load_model("gujarati"), "mine")
    assert picture(reopened(desk, other)) == picture(desk)
    assert other.store.load("mine").weights == load_model("gujarati").weights


def test_a_word_changed_in_place():
    desk = new_desk()
    desk.vary(set_feature(desk.sentence, 3, "Gender", "Masc"))
    other = reopened(desk)
    assert (other.sentence, other.original) == (desk.sentence, gallery().sentences[0])


def test_a_treebank_must_be_there_and_be_the_same():
    desk, other = new_desk(), new_desk()
    desk.open(desk.user.shelf.add("t.conllu", to_conllu([example("1"), example("2")]).encode()), 1)
    with pytest.raises(InputError, match="needs the treebank “t”"):
        reopened(desk)
    other.user.shelf.add("t.conllu", to_conllu([example("3").with_meta(sent_id="2")]).encode())
    with pytest.raises(InputError, match="the copy here lacks"):
        reopened(desk, other)
    assert reopened(desk, desk).sentence == example("2")


def test_a_link_cut_short_or_garbled_anywhere_is_refused():
    for at in range(len(KEPT) - 1):
        for damaged in (KEPT[:at], KEPT[:at] + "é" + KEPT[at + 1 :], KEPT[:at] + KEPT[at + 1 :]):
            with pytest.raises(InputError, match="damaged"):
                parse_link(damaged)
    with pytest.raises(InputError, match="newer agreeviz"):
        parse_link("3" + KEPT[1:])


def test_of_two_sentences_with_one_id_the_link_opens_its_own():
    desk = new_desk()
    twins = [example("2"), set_feature(example("2"), 3, "Gender", "Masc")]
    desk.open(desk.user.shelf.add("t.conllu", to_conllu(twins).encode()), 1)
    assert reopened(desk, Desk(desk.user)).sentence == twins[1]


def test_a_page_that_counts_pasted_sentences_carries_them_and_explore_does_not():
    desk = new_desk()
    desk.pasted = Treebank(PASTED, (example("1"), example("2")))
    desk.open(desk.pasted, 1)
    assert reopened(desk).pasted is None
    desk.page = "whatif"
    other = reopened(desk)
    assert (other.surveyed, other.pasted.sentences, other.position) == (PASTED, desk.pasted.sentences, 1)


def test_a_setting_of_the_wrong_shape_is_ignored():
    link = Link(settings={"epochs": "many", "seed": 7})
    follow_link(desk := new_desk(), written(link), "train")
    assert (desk.setting("epochs", 100), desk.setting("seed", 0)) == (100, 7)


def test_going_back_returns_to_the_place_and_undoes_no_work():
    desk = new_desk()
    desk.open(gallery(), 3)
    desk.view.step = 1
    left = link_of(desk)
    desk.open(gallery(), 5)
    desk.set_weights({"case:Erg": 9})
    return_to(desk, left)
    assert (desk.position, desk.view.step, desk.edits.weights) == (3, 1, {"case:Erg": 9})
