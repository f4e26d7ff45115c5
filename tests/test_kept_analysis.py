"""While a slider moves, the picture keeps its analysis, and says when the verdict has left it."""

import pytest

from agreeviz.draw.search.player import player_data
from agreeviz.formats.gallery import example
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.verdicts.report import change_of_analysis
from agreeviz.search.verdicts.verdict import judge


def searched(sent_id, weights=None, model=None):
    sentence = example(sent_id)
    return trace_search(sentence, load_model(model or sentence.meta("model")).edited(weights or {}))


def shown(trace):
    return player_data(trace, None, analysed=True, judged=judge_keeping(trace))["verdict"]


def test_a_search_that_passes_the_dative_is_drawn_though_another_analysis_saves_the_sentence():
    trace = searched("icelandic-6", {"between:Dat": 0})
    kept = judge_keeping(trace)
    assert judge(trace).checks[0].goal == 0
    assert (kept.trace.sentence[kept.checks[0].goal].form, kept.outcome, kept.fits) == (
        "hundarnir",
        "derived",
        True,
    )
    assert "The picture keeps the tree as written, which is now ruled out." in shown(trace)


def test_nothing_is_said_while_the_analysis_stands():
    assert "has changed" not in shown(searched("icelandic-6", {"between:Dat": -15}))


def test_a_topic_stays_a_topic_while_its_weight_closes_the_way():
    trace = searched("tsez-4", {"topic:Yes": -10})
    kept = judge_keeping(trace)
    assert not judge(trace).analysis and "topic" in kept.analysis[0]
    assert (kept.outcome, change_of_analysis(kept)) == ("ruled out", "")


def test_the_picture_follows_the_verdict_if_only_the_new_analysis_shows_what_the_slider_did():
    model = load_model("tsez-topics").edited({"topic:Yes": 0}).named("no topics")
    kept = judge_keeping(trace_search(example("tsez-4"), model.edited({"topic:Yes": 8})))
    assert (kept.outcome, kept.trace.sentence[kept.checks[-1].goal].form) == ("derived", "magalu")
    assert "it was the tree as written, and now it is the one with a topic" in change_of_analysis(kept)


@pytest.mark.parametrize(
    ("sent_id", "model", "key"),
    [
        ("6a", "hindi", "down:xcomp"),
        ("5", "hindi", "default"),
        ("tsez-3", None, "down:ccomp"),
        ("slovenian-3", None, "resolve:nsubj"),
    ],
)
def test_the_outcome_is_still_that_of_every_analysis(sent_id, model, key):
    for value in range(-20, 21, 10):
        trace = searched(sent_id, {key: value}, model)
        kept, plain = judge_keeping(trace), judge(trace)
        assert (kept.outcome, kept.fits) == (plain.outcome, plain.fits)


@pytest.mark.parametrize(
    ("sent_id", "cell"),
    [
        ("kaqchikel-6", 'Sing 1 <b>✓</b><div class="av-bad"><b>✗</b> <small>Person licensing'),
        ("kaqchikel-3", "Sing 3 <b>✗</b></td>"),
    ],
)
def test_features_are_crossed_out_only_if_they_clash(sent_id, cell):
    assert cell in shown(searched(sent_id))


def test_a_goal_is_not_said_to_have_the_default_gender():
    assert "Neut" not in shown(searched("icelandic-4", {"above:Dat": 0}))
