"""What a page shows before the user has chosen anything. The glosses are model-labelled."""

import re

import pytest

from agreeviz.draw.search.player import player_data
from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.glosses.notation import Notation
from agreeviz.problems.classics import classic_set
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.search.model.files import load_model
from agreeviz.ui.grammars.draft import Draft
from agreeviz.ui.problems.theories import add_theory
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import CHANGING, TABS, current_set, open_set, travel
from agreeviz.ui.state.users import new_visitor
from agreeviz.ui.widgets.leading import leading_weights
from tests.test_pages import called, opened
from tests.test_set_page import showing

OWN_LABEL = "laRkii aa-ii\ngirl.Q come-PFV.F.SG\n‘The girl came.’"


def at(name):
    state = AppState(new_visitor())
    state.browse(gallery(), gallery().sentences.index(example(name)))
    return state


@pytest.mark.parametrize("name", ["long-distance", "3", "icelandic-6", "hebrew-3", "c-command"])
def test_each_leading_slider_can_change_the_goal_and_none_moves_when_one_is_dragged(name):
    state = at(name)
    leading, model, goal = leading_weights(state).first, state.model, state.trace().main_probe().goal
    assert 3 <= len(leading) <= 6
    for key in leading:
        moved = (model.edited({key: model.weights.get(key, 0) + change}) for change in (-30, 30))
        assert any(state.trace(model=each).main_probe().goal != goal for each in moved), key
    state.set_weights({leading[0]: -30})
    assert leading_weights(state).first == leading


def test_a_mechanism_leads_and_each_marker_has_a_slider():
    assert leading_weights(at("icelandic-6")).first[0] == "between:Dat"
    assert leading_weights(at("greek-1")).first[0] == "unspoken/stop:participant"
    assert {key.layer for key in leading_weights(at("basque-three")).first} == {"abs", "erg", "dat"}


@pytest.mark.parametrize("name", ["long-distance", "2", "basque-three", "swahili-3", "joint-weights"])
def test_why_names_weights_in_words_and_a_share_is_written_one_way(name):
    data = player_data(at(name).trace(), None)
    why = re.sub("<[^>]*>", " ", " ".join(data["why"]["parts"]))
    assert not re.findall(r"\w[:=]\w", why)
    everything = re.sub("<[^>]*>", " ", str(data))
    assert re.search(r"\d%", everything) and not re.findall(r"\d\.\d+%", everything)


@pytest.mark.parametrize(("model", "shown"), [("hindi-hdtb", "1"), ("english", "english-1")])
def test_checkpoints_opens_on_a_sentence_that_the_model_derives(model, shown):
    app = opened("checkpoints")
    state = app.session_state.app_state
    state.choose_model(model)
    state.tabs = {"checkpoints tab": "Through training"}
    app.run()
    assert state.sentence.sent_id == shown and state.verdict(state.trace()).fits
    state.browse(gallery())
    app.run()
    assert state.sentence == gallery()[0]


def test_the_editor_opens_on_the_grammar_in_use_and_can_start_again():
    problems = classic_set("pcc-weak")
    app, state = showing(problems, "pcc-weak")
    state.tabs = {TABS: CHANGING}
    assert Draft(state, problems.sentences).now.probe == load_model("pcc-weak").grammar.probe
    assert any("Nothing stops it" in each.value for each in app.run().markdown)
    called(app.run().button, "Add a probe").click().run()
    assert len(Draft(state, problems.sentences).now.probe) == 3  # although the new one is unfinished
    called(app.button, "Start again").click().run()
    assert not any("Nothing stops it" in each.value for each in app.markdown)


def test_a_handout_that_names_its_language_is_offered_that_languages_model():
    handout = parse_treebank("(1) Spanish\nLas niñas compr-an.\nthe.F.PL girl.F.PL buy-3PL\n‘The girls buy.’")
    app, state = showing(EMPTY_SET.with_examples(handout), "hindi")
    called(app.button, "Add spanish").click().run()
    assert current_set(state).theories[-1] == state.model_name == "spanish"
    assert not [button for button in app.button if button.label.startswith("Add spanish")]


def test_checkpoints_says_what_a_model_learned_of_its_language():
    app = opened("checkpoints")
    assert not app.expander
    app.session_state.app_state.choose_model("spanish")
    assert "subject" in called(app.run().expander, "What it learned").markdown[0].value


@pytest.mark.parametrize(("settled", "gender"), [(None, "Fem"), ("Gender=Masc", "Masc")])
def test_a_models_labels_are_used_in_a_set_unless_the_user_settled_them(settled, gender):
    state = AppState(new_visitor())
    problems = EMPTY_SET.with_examples(parse_treebank(OWN_LABEL)).with_label("Q", settled)
    open_set(state, "set", problems)
    notation = Notation(labels={"Q": "Gender=Fem|Source=List"})
    state.store.save(load_model("hindi").model_copy(update={"notation": notation}), "mine")
    add_theory(state, "mine")
    assert current_set(state).sentences[0][1].features["Gender"] == gender
    travel(state, backwards=True)
    assert current_set(state).is_same(problems)
