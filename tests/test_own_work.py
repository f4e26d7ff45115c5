"""What a user chose, edited or pasted changes only when they change it, and a link says what it lacks."""

import pytest

from agreeviz.editing.edits import set_feature
from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.search.weights import parse_weights
from agreeviz.trees.treebank import SYNTHETIC
from agreeviz.ui.state.app_state import AppState, Edits
from agreeviz.ui.state.linking import follow_link, link_of, return_to
from agreeviz.ui.state.links import Link, parse_link, written
from agreeviz.ui.state.overwriting import follow_link_with_undo
from agreeviz.ui.state.treebank_list import find_source
from agreeviz.ui.state.users import new_visitor
from tests.test_pages import called, opened

SPANISH = """(1) María ha comido las manzanas
María have.PRS.3SG eat.PTCP.M.SG the.F.PL apple.F.PL
‘María has eaten the apples.’
"""


@pytest.fixture
def state():
    return AppState(new_visitor())


def browse_to(state, sent_id):
    state.browse(gallery(), gallery().sentences.index(example(sent_id)))


def test_a_switch_stays_on_from_one_half_of_a_pair_to_the_other(state):
    browse_to(state, "parasitic-6a")
    state.set_theory(tried := state.model.theory.switched(direction="down"))
    position = next(
        at for at, one in enumerate(gallery()) if one.meta("model") == "bhatt" and at != state.position
    )
    state.browse(gallery(), position)
    assert (state.model_name, state.model.theory) == ("bhatt", tried)


def move_a_slider(state):
    state.set_weights(parse_weights({"case:Erg": 9}))
    browse_to(state, "2")


def lose_the_chosen_model(state):
    state.choose_model("nepali")
    state.forget_model()


@pytest.mark.parametrize(
    "act",
    [
        move_a_slider,
        lose_the_chosen_model,
        lambda state: return_to(state, ""),
        lambda state: follow_link(state, written(Link(weights={"case:Erg": 9})), "explore"),
    ],
)
def test_only_choosing_a_model_chooses_it(state, act):
    act(state)
    spanish = parse_treebank(SPANISH, "pair")
    state.browse(spanish)
    assert state.chosen_model is None and state.model_name == "no-grammar"
    state.choose_model("hindi")
    state.browse(spanish)
    assert state.model_name == "hindi"


@pytest.mark.parametrize(("name", "model"), [("hi_hdtb-ud-dev", "hindi"), ("eu_bdt-ud-dev", "basque")])
def test_edits_to_hindi_go_along_to_real_hindi_only(state, name, model):
    move_a_slider(state)
    state.browse(parse_treebank(to_conllu([example("2").with_meta(model=None)]), name))
    assert state.model_name == model


def test_every_synthetic_sentence_gets_hindi_whatever_was_open_before(state):
    synthetic, spanish = find_source(state, SYNTHETIC), parse_treebank(SPANISH, "pair")
    for position in range(0, len(synthetic), 7):
        state.browse(spanish)
        state.browse(synthetic, position)
        assert state.model_name == "hindi"


def test_undoing_a_pasted_link_takes_back_only_what_the_link_did(state):
    link = link_of(sender := AppState(state.user, chosen=True, edits_by_model={"hindi": Edits(steps=5)}))
    state.set_weights(parse_weights({"case:Erg": 9, "case:Acc": 1}))
    state.vary(changed := set_feature(state.sentence, 3, "Gender", "Masc"))
    follow_link_with_undo(state, link, "explore")
    assert (state.edits, state.sentence) == (sender.edits, sender.sentence)
    assert "your edits to hindi and your changes to the sentence" in state.notice.text
    state.set_weights(parse_weights({"case:Acc": 2}))
    state.notice.undo()
    assert (state.edits, state.sentence) == (Edits({"case:Erg": 9, "case:Acc": 2}), changed)


def test_a_link_that_fails_half_way_can_be_undone_too(state):
    move_a_slider(state)
    follow_link_with_undo(state, written(Link(source="theirs", sentence="1")), "explore")
    assert "needs the treebank “theirs”" in state.notice.text
    state.notice.undo()
    assert state.edits.weights == {"case:Erg": 9}


def paste(app, text):
    called(app.text_area, "Or paste").set_value(text)
    called(app.button, "Open the pasted text").click().run()
    return app.session_state.app_state


def test_each_paste_is_kept_among_the_users_treebanks_once():
    app = opened()
    for text in (SPANISH, to_conllu([example("1")]), SPANISH):
        state = paste(app, text)
    assert len(state.user.treebanks.names()) == 2
    assert state.source == "Pasted text, María ha comido las"
    assert state.user.treebanks.text(state.source) == SPANISH


def pasted_link(page, **parts):
    app = opened()
    paste(app, f"/{page}?link={written(Link(**parts))}")
    return app


TWO = {"tabs": {"tables tab": "Two treebanks"}}


@pytest.mark.parametrize(
    ("page", "parts"),
    [
        ("tables", TWO | {"settings": {"compare with": "theirs"}}),
        ("tables", TWO | {"settings": {"compare with": "theirs"}, "grammar": "also theirs"}),
        ("tables", {"tabs": {"tables tab": "What if"}, "settings": {"realization from": "theirs"}}),
        ("tables", {"grammar": "theirs (built in)"}),
        ("train", {"settings": {"train on": "theirs"}}),
        ("checkpoints", {"tabs": {"checkpoints tab": "Compare"}, "settings": {"compare with": "theirs"}}),
    ],
)
def test_a_link_says_what_it_names_that_is_missing(page, parts):
    said = pasted_link(page, **parts).session_state.app_state.notice.text
    assert "“theirs" in said and "is not here" in said and parts.get("grammar", "") in said


def test_a_link_names_what_its_page_shows_and_not_a_choice_that_has_gone():
    app = pasted_link("tables", **TWO, settings={"compare with": "German (built in)"})
    state = app.session_state.app_state
    assert state.notice is None
    state.grammar_source = "German (built in)"
    app.run()
    assert state.notice is None
    assert parse_link(state.link).settings == {"compare with": called(app.selectbox, "Compare with").value}
