import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.editing.edits import set_feature
from agreeviz.errors import InputError
from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.search.model.files import load_model
from agreeviz.search.weights import parse_weights
from agreeviz.ui.state.app_state import AppState, View
from agreeviz.ui.state.linking import follow_link, link_of, return_to
from agreeviz.ui.state.links import Link, for_address, parse_link, written
from agreeviz.ui.state.pasting import keep_pasted
from agreeviz.ui.state.treebank_list import find_source
from agreeviz.ui.state.users import new_visitor
from tests.samples import models, tree, trees

# As format 1 writes it. Links that people have kept must go on opening.
KEPT = "1.eNqrVirOLy1KTlWyUnJPzMlJLapU0lEqTs0rSc0DC-bk56XrpmQWlySC-DpK5amZ6RklxUpW1UrJicWpVq5F6UpWhkZ6BrW1ANc2GVc"


def new_state():
    return AppState(new_visitor())


def picture(state):
    model = state.model
    return state.sentence, model.weights, model.steps, model.encoding, state.view.probe, state.view.step


def reopened(state, other=None):
    follow_link(other := other or new_state(), link_of(state), state.page)
    return other


def test_a_kept_link_opens():
    follow_link(state := new_state(), KEPT + ").", "explore")
    assert (state.sentence.sent_id, state.model_name, state.edits.weights) == (
        "long-distance",
        "hindi",
        {"case:Erg": 12},
    )


@given(trees(), models(), st.integers(0, 3))
def test_a_built_tree_and_a_saved_model_travel_in_the_link_and_are_not_saved(sentence, model, step):
    state = new_state()
    state.show(sentence)
    state.choose_model(state.store.save(model, "mine"))
    state.set_weights(parse_weights({"case:Erg": 7.25}))
    state.set_theory(model.theory.switched(direction="up", blockers=["obj"]))
    state.view = View(1, step)
    other = reopened(state)
    assert picture(other) == picture(state) and not other.store.saved()


def test_the_readers_own_model_of_the_same_name_is_neither_used_nor_changed():
    state, other = new_state(), new_state()
    state.choose_model(state.store.save(load_model("nepali"), "mine"))
    other.store.save(load_model("gujarati"), "mine")
    assert picture(reopened(state, other)) == picture(state)
    assert other.store.load("mine").weights == load_model("gujarati").weights


def test_a_word_changed_in_place():
    state = new_state()
    state.vary(set_feature(state.sentence, 3, "Gender", "Masc"))
    other = reopened(state)
    assert (other.sentence, other.original) == (state.sentence, gallery().sentences[0])


def test_a_treebank_must_be_there_and_be_the_same():
    state, other = new_state(), new_state()
    state.open(state.user.treebanks.add("t.conllu", to_conllu([example("1"), example("2")]).encode()), 1)
    with pytest.raises(InputError, match="needs the treebank “t”"):
        reopened(state)
    other.user.treebanks.add("t.conllu", to_conllu([example("3").with_meta(sent_id="2")]).encode())
    with pytest.raises(InputError, match="the copy here lacks"):
        reopened(state, other)
    assert reopened(state, state).sentence == example("2")


def test_a_link_cut_short_or_garbled_anywhere_is_refused():
    for at in range(len(KEPT) - 1):
        for damaged in (KEPT[:at], KEPT[:at] + "é" + KEPT[at + 1 :], KEPT[:at] + KEPT[at + 1 :]):
            with pytest.raises(InputError, match="damaged"):
                parse_link(damaged)
    with pytest.raises(InputError, match="newer agreeviz"):
        parse_link("4" + KEPT[1:])


def test_of_two_sentences_with_one_id_the_link_opens_its_own():
    state = new_state()
    twins = [example("2"), set_feature(example("2"), 3, "Gender", "Masc")]
    state.open(state.user.treebanks.add("t.conllu", to_conllu(twins).encode()), 1)
    assert reopened(state, AppState(state.user)).sentence == twins[1]


def test_a_page_that_counts_pasted_sentences_carries_them_and_explore_does_not():
    state = new_state()
    text = to_conllu([example("1"), example("2")])
    pasted = keep_pasted(state.user.treebanks, text, parse_treebank(text))
    state.open(pasted, 1)
    alone = reopened(state)
    assert (alone.lent, alone.sentence.words) == (None, pasted[1].words)
    state.page = "whatif"
    other = reopened(state)
    assert (other.scored_source, other.lent.sentences, other.position) == (pasted.name, pasted.sentences, 1)
    assert not other.user.treebanks.names()
    assert reopened(state, AppState(state.user)).lent is None


def test_a_links_pasted_sentences_are_not_taken_for_the_readers_of_the_same_name():
    state, other = new_state(), new_state()
    for each, second in ((state, "2"), (other, "3")):
        text = to_conllu([example("1"), example(second)])
        each.open(keep_pasted(each.user.treebanks, text, parse_treebank(text)), 1)
    assert state.source == other.source
    state.page = "whatif"
    reopened(state, other)
    assert find_source(other, other.scored_source)[1].text == other.sentence.text == example("2").text


def test_a_setting_of_the_wrong_shape_is_ignored():
    link = Link(settings={"epochs": "many", "seed": 7})
    follow_link(state := new_state(), written(link), "train")
    assert (state.setting("epochs", 100), state.setting("seed", 0)) == (100, 7)


def test_going_back_returns_to_the_place_and_undoes_no_work():
    state = new_state()
    state.open(gallery(), 3)
    state.view.step = 1
    left = link_of(state)
    state.open(gallery(), 5)
    state.set_weights(parse_weights({"case:Erg": 9}))
    return_to(state, left)
    assert (state.position, state.view.step, state.edits.weights) == (3, 1, {"case:Erg": 9})


def test_going_back_to_a_page_that_was_too_large_for_its_address():
    state, rng = new_state(), random.Random(0)
    large = tree(*(f"{rng.getrandbits(200):x} NOUN _ {head} dep" for head in range(999)))
    state.show(large)
    mark = for_address(link_of(state))
    state.open(gallery())
    return_to(state, mark)
    assert len(mark) < 40 and state.sentence == large
