import pytest

from agreeviz.classics import systems
from agreeviz.formats.gallery import example
from agreeviz.hindi.grammar import ALL_FRAMES, PAPER_FRAMES, synthetic_set
from agreeviz.reproduce.recipes.bundled import RECIPES
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import bundled_names, learned_names, load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.trees.controllers import stated_controller
from tests.conftest import real_path

GRAMMATICAL = ["1", "2", "3", "4", "5", "7", "8a", "8b", "9a", "9b", "9c", "10"]


def goal(sent_id, model):
    trace = trace_search(example(sent_id), load_model(model))
    return trace.sentence[trace.main_probe().goal].deprel if trace.main_probe().goal else "default"


def test_the_grammar_has_the_papers_98_frames():
    assert len(PAPER_FRAMES) == 98
    assert sum(PAPER_FRAMES.values()) == pytest.approx(1)
    assert set(PAPER_FRAMES) < set(ALL_FRAMES)


def test_hindi_finds_every_goal_of_every_frame_with_nine_tenths_of_the_attention():
    results = find_goals(synthetic_set(8, "fresh words"), load_model("hindi"))
    shares = [
        probe.attention[-1, stated_controller(result.sentence, result.sentence[probe.id])]
        for result in results
        for probe in result.probes
    ]
    assert len(shares) > 2000
    assert min(shares) >= 0.9


@pytest.mark.parametrize("sent_id", [*GRAMMATICAL, "long-distance", "relative-clause", "devanagari", "urdu"])
def test_hindi_derives_the_gallery(sent_id):
    assert report_on(example(sent_id), load_model()).why == "The model derives this sentence."


def test_starred_examples():
    assert "accepts it" in report_on(example("6a"), load_model()).why
    assert "rules it out" in report_on(example("6b"), load_model()).why


def test_a_miss_is_explained():
    assert "“down xcomp” scores 6.40" in report_on(example("4"), load_model("table2")).why
    short = load_model().edited({}, steps=2)
    assert "3 moves away" in report_on(example("long-distance"), short).why


@pytest.mark.parametrize(
    ("model", "goals"),
    [
        ("hindi", ["nsubj", "obj", "default"]),
        ("table2", ["nsubj", "obj", "default"]),
        ("nepali", ["nsubj", "nsubj", "nsubj"]),
        ("gujarati", ["nsubj", "obj", "obj"]),
        ("subject-only", ["nsubj", "nsubj", "nsubj"]),
    ],
)
def test_each_preset_gives_its_pattern(model, goals):
    assert [goal(sent_id, model) for sent_id in "123"] == goals


def test_table2_splits_long_distance_attention_between_object_and_default():
    shares = trace_search(example("4"), load_model("table2")).main_probe().attention[-1]
    assert (round(shares[3], 2), round(shares[0], 2)) == (0.42, 0.53)


def test_every_bundled_model_has_a_recipe_or_a_grammar():
    assert sorted([*RECIPES, *systems(), *learned_names()]) == bundled_names()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hindi", "hindi-hdtb", "table2", "nepali", "gujarati", "subject-only"])
def test_a_recipe_rebuilds_its_model(name):
    folders = [real_path("hi_hdtb_small-train").parent] if name == "hindi-hdtb" else []
    assert RECIPES[name](folders).weights == pytest.approx(load_model(name).weights, abs=0.05)
