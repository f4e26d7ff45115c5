import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.search.model import load_model
from agreeviz.search.store import ModelStore
from agreeviz.trees.collection import Collection
from agreeviz.trees.edits import set_feature
from agreeviz.trees.gallery import example, gallery
from agreeviz.trees.shelf import Shelf
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.desk import Desk, View
from agreeviz.ui.links import follow_link, link_of, parse_link
from agreeviz.workspace import MemoryWorkspace
from tests.samples import models, trees

# As format 1 writes it. Links that people have kept must go on opening.
KEPT = "1.eNqrVirOLy1KTlWyUnJPzMlJLapU0lEqTs0rSc0DC-bk56XrpmQWlySC-DpK5amZ6RklxUpW1UrJicWpVq5F6UpWhkZ6BrW1ANc2GVc"


def new_desk():
    workspace = MemoryWorkspace(10**7)
    return Desk(
        workspace, Shelf(workspace), ModelStore(workspace), Collection(workspace), gallery().sentences[0]
    )


def picture(desk):
    model = desk.model
    return desk.sentence, model.weights, model.steps, model.scheme, desk.view.probe, desk.view.step


def reopened(desk, other=None):
    follow_link(other := other or new_desk(), link_of(desk))
    return other


def test_a_kept_link_opens():
    follow_link(desk := new_desk(), KEPT + ").")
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
    desk.open(desk.shelf.add("t.conllu", to_conllu([example("1"), example("2")]).encode()), 1)
    with pytest.raises(InputError, match="needs the treebank “t”"):
        reopened(desk)
    other.shelf.add("t.conllu", to_conllu([example("3").with_meta(sent_id="2")]).encode())
    with pytest.raises(InputError, match="the copy here lacks"):
        reopened(desk, other)
    assert reopened(desk, desk).sentence == example("2")


def test_a_link_cut_short_or_garbled_anywhere_is_refused():
    for at in range(len(KEPT) - 1):
        for damaged in (KEPT[:at], KEPT[:at] + "é" + KEPT[at + 1 :], KEPT[:at] + KEPT[at + 1 :]):
            with pytest.raises(InputError, match="damaged"):
                parse_link(damaged)
    with pytest.raises(InputError, match="newer agreeviz"):
        parse_link("2" + KEPT[1:])
