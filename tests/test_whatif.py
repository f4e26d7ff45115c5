import csv
import gzip
import io
import json
import math
import re
from dataclasses import replace

import pandas as pd
import pytest

from agreeviz.draw.tables import to_csv
from agreeviz.formats.gallery import example, gallery
from agreeviz.hindi import systems
from agreeviz.search.analysis.fit import SHARE, fit
from agreeviz.search.analysis.sweep import smallest_flips, sweep
from agreeviz.search.analysis.whatif import Filters, WhatIf
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.verdict import judge
from agreeviz.search.weights import WeightKey
from agreeviz.trees.controllers import with_controller
from tests.conftest import real_path
from tests.samples import model_with, tree

HINDI = load_model()


def difference_of_two_searches(cli, path, model, edit):
    def probes(*options):
        return [
            p
            for s in json.loads(cli("search", path, "--model", model, "--json", *options).out)
            for p in s["probes"]
        ]

    def right(probe):
        return bool(probe["gold"]) and all(
            probe["predicted"][f] in v.split(",") for f, v in probe["gold"].items()
        )

    pairs = list(zip(probes(), probes("--set", edit), strict=True))
    return {
        "probes": len(pairs),
        "goal_changed": sum(a["goal"] != b["goal"] for a, b in pairs),
        "fixed": sum(right(b) and not right(a) for a, b in pairs),
        "broken": sum(right(a) and not right(b) for a, b in pairs),
    }


def test_counts_equal_the_difference_between_two_searches(cli):
    path = real_path("hi_hdtb_small-dev")
    found = json.loads(cli("whatif", path, "--model", "hindi-hdtb", "--set", "case:Erg=8", "--json").out)
    expected = difference_of_two_searches(cli, path, "hindi-hdtb", "case:Erg=8")
    assert {name: found[name] for name in expected} == expected
    assert sum(flow["probes"] for flow in found["flows"]) == expected["goal_changed"] > 50
    assert found["flows"][0]["after"] == "Ergative subject"
    assert (
        sum(c["before"]["right"] is True and not c["after"]["right"] for c in found["changes"])
        == expected["broken"]
    )


def test_the_export_adds_goals_and_changes_nothing_else(cli, tmp_path):
    path, out = real_path("ur_udtb-ud-dev"), tmp_path / "out.conllu"
    assert cli("whatif", path, "--set", "case:Erg=8", "--conllu", out).code == 0
    stripped, count = re.subn(r"\|Goal=\d+\|PredictedGender=\w+\|PredictedNumber=\w+", "", out.read_text())
    assert count == 2303 and stripped == gzip.decompress(path.read_bytes()).decode()


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (Filters("before", default=True, word="Rahul"), [("3", 5), ("3", 6)]),
        (Filters("after", cases=("Erg",), moves=(2,), error=True, word="rahul"), [("2", 5)]),
        (Filters("before", relations=("compound",), word="Ilaa"), [("9a", 6)]),
    ],
)
def test_filters(filters, expected):
    found = filters.apply(WhatIf(gallery(), HINDI, load_model("nepali")).table, gallery())
    assert list(zip(found["sentence"], found["probe"], strict=True)) == expected


def test_no_csv_cell_can_run_as_a_formula():
    table = pd.DataFrame({"=a": ["=1+1", " @x", "-ii", "a;=1", "किताब"], "n": [-1.5, 2, None, 4, 5]})
    text = to_csv(table).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))] == [
        "'=a",
        "'=1+1",
        "' @x",
        "'-ii",
        "a;=1",
        "किताब",
    ]
    assert '"a;=1"' in text and ",-1.5" in text


def test_the_tipping_point_is_where_the_two_logits_meet():
    sentence = tree("s NOUN Case=Erg 3 nsubj", "o NOUN Case=Nom 3 obj", "v VERB _ 0 root")
    weights = {"case:Nom": 8, "case:Erg": -5, "down:nsubj": 2.7, "down:obj": 1}
    trace = trace_search(sentence, model_with(weights, steps=1))
    (crossing,) = sweep(trace, trace.probes[0], WeightKey.parse("case:Erg")).crossings
    assert crossing.in_words(trace) == "Agreement moves to the Ergative subject s when Ergative passes 6.3."


@pytest.mark.parametrize("sent_id", ["long-distance", "3", "relative-clause"])
def test_each_smallest_flip_flips_just_past_its_value_and_not_before(sent_id):
    trace = trace_search(example(sent_id), HINDI)
    probe, flips = trace.main_probe(), smallest_flips(trace, trace.main_probe())
    assert len(flips) > 3
    for flip in flips:
        nudged = [
            HINDI.edited({flip.weight: flip.value + math.copysign(1, flip.change) * by})
            for by in (-0.05, 0.01)
        ]
        assert [trace_search(trace.sentence, m).probe(probe.id).goal for m in nudged] == [
            probe.goal,
            flip.goal,
        ]


@pytest.mark.parametrize(
    ("model", "name"), [("hindi", "Hindi-Urdu"), ("nepali", "Nepali"), ("gujarati", "Gujarati")]
)
def test_presets_have_their_languages_patterns(model, name):
    assert systems.describe(systems.pattern_of(load_model(model))) == name


def test_each_region_of_the_map_has_the_pattern_that_its_weights_give():
    regions = systems.system_map(HINDI, "case:Erg", "case:Acc").regions()
    assert set(systems.NAMED) < set(regions)
    for pattern, (x, y) in regions.items():
        assert systems.pattern_of(HINDI.edited({"case:Erg": x, "case:Acc": y})) == pattern


def stated(sentence, probe, goal):
    plain = replace(sentence, words=tuple(word.with_misc(Controller=None) for word in sentence))
    return with_controller(plain, probe, None, goal)


def test_a_fit_gives_every_judgement():
    judgements = [
        stated(example("2"), 5, 1),
        stated(example("3"), 6, 1),
        stated(example("7"), 3, 2),
    ]
    fitted = HINDI.edited(fit(judgements, HINDI).weights)
    assert [
        judge(trace_search(each, fitted)).trace.probe(at).goal
        for each, at in zip(judgements, (5, 6, 3), strict=True)
    ] == [1, 1, 2]


def test_a_fit_is_the_nearest_where_that_is_known():
    # Only subject and default compete, so the gap closes in equal parts over the three free weights in it.
    model = model_with({"default": 6, "self": -50}, steps=1)
    judgement = stated(tree("s NOUN Case=Erg 2 nsubj", "v VERB _ 0 root"), 2, 1)
    part = (6 + math.log(SHARE / (1 - SHARE))) / 3
    found = fit([judgement], model, ["Case", "Relations down", "Stay and default"]).weights
    assert found == pytest.approx({"case:Erg": part, "down:nsubj": part, "default": 6 - part}, abs=0.03)


def test_judgements_that_hold_already_change_nothing():
    assert fit([stated(example("2"), 5, 3)], HINDI).weights == {}


def test_a_conflict_names_only_the_judgements_in_it():
    twin = example("devanagari")
    judgements = [stated(example("2"), 5, 1), stated(example("1"), 4, 1), stated(example("2"), 5, 3)]
    result = fit(judgements, HINDI)
    assert (result.weights, result.in_conflict) == (None, [0, 2])
    assert fit([stated(twin, 6, 3)], HINDI.edited({}, 2)).beyond == [0]
