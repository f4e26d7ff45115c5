"""Training on a treebank whose verbs hardly ever show agreement."""

import pytest

from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.learn.training import train


def clause(features):
    return (
        f"1\tit\t_\tNOUN\t_\tGender=Fem\t2\tnsubj\t_\t_\n2\tgoes\t_\tVERB\t_\t{features}\t0\troot\t_\t_\n\n"
    )


PLAIN, AGREEING = clause("Mood=Ind"), clause("Gender=Fem|Mood=Ind")


def test_a_stray_feature_is_counted_and_not_offered():
    with pytest.raises(InputError, match=r"only 1 of its 41 probes .*\. They have Mood, which"):
        plan_training(parse_treebank(AGREEING + PLAIN * 40))


@pytest.mark.parametrize("text", [AGREEING + PLAIN * 40, PLAIN * 40 + AGREEING])
def test_a_rare_feature_that_is_asked_for_is_learnt_wherever_it_is(text):
    plan = plan_training(parse_treebank(text), None, Settings(epochs=2), features=["Gender"])
    assert "Too few probes show these features to hold any out" in plan.notes[-1]
    assert train(plan).training.scores["dev"]["probes"] == 1


def test_validation_data_without_the_features_is_named():
    with pytest.raises(InputError, match="other cannot validate"):
        plan_training(parse_treebank(AGREEING), parse_treebank(PLAIN, "other"))
