"""A probe's rounds, in the picture, in Why and in every export."""

import json
from itertools import product

import pytest

import agreeviz
from agreeviz.draw.search.figures import EVERY_STEP, Look, figure
from agreeviz.draw.search.player import player_data
from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.wording.preferences import describe_preferences
from agreeviz.search.wording.weight_names import plain_name
from tests.samples import CASES

FILE = CASES / "invented/pcc-weak.txt"
CLAUSES = read_treebank(FILE)
YOU_TO_ME, HIM_TO_ME, ME_TO_HIM = CLAUSES[0], CLAUSES[1], CLAUSES[4]
RECIPIENT, OBJECT = 2, 3


def searched(sentence, model):
    return trace_search(sentence, load_model(model))


def test_the_rounds_are_played_in_turn():
    frames = player_data(searched(HIM_TO_ME, "pcc-strong"), None)["frames"]
    assert len(frames) == 8
    assert frames[3]["shares"][OBJECT] > 0.4 > frames[3]["shares"][RECIPIENT]
    assert frames[6]["shares"][RECIPIENT] > 0.4 and frames[6]["shares"][OBJECT] == 0
    assert [frame["overlay"].count(". met, ") for frame in frames] == [0, 0, 0, 1, 1, 1, 2, 2]
    assert frames[4]["caption"].startswith("Round 2 starts again from mos-un, with so closed.")
    assert "meets so and goes on, then meets mi, which satisfies it" in frames[7]["caption"]


def test_why_gives_the_weights_that_narrow_and_stop():
    why = player_data(searched(ME_TO_HIM, "pcc-weak"), None)["why"]
    assert len(why["steps"]) == 8
    first, last = ("".join(why["parts"][part] for part in why["steps"][step]) for step in (1, -1))
    assert "narrow to" not in first and "− 12.00 <small>narrow to first and second persons" in last
    assert "stop it?" in last and "−8.00 <small>stop at any goal" in last
    assert "<small>unspoken" not in last


@pytest.mark.parametrize("ending", [".svg", ".tex", ".dot", ".html"])
def test_every_figure_says_what_came_of_each_goal(ending):
    stopped = figure(searched(YOU_TO_ME, "pcc-strong"), ending, Look())
    assert "1. met, stops it" in stopped and "never reached" in stopped
    passed = figure(searched(HIM_TO_ME, "pcc-strong"), ending, Look(step=EVERY_STEP))
    assert "1. met, passed" in passed and "2. met, stops it" in passed and "never reached" not in passed


def test_a_figure_can_show_a_step_of_a_later_round():
    trace = searched(HIM_TO_ME, "pcc-strong")
    drawn = figure(trace, ".tex", Look(step=5))
    assert "iobj (4 clitics)" in drawn and "met, passed" in drawn and "stops it" not in drawn
    with pytest.raises(InputError, match="steps 0 to 7"):
        figure(trace, ".svg", Look(step=8))


@pytest.mark.parametrize("model", ["pcc-strong", "pcc-weak", "pcc-me-first", "pcc-descending"])
def test_the_table_has_the_rounds_of_each_search(model):
    searches = agreeviz.find_goals(CLAUSES, model=model)
    rows = searches.to_pandas().query("name == 'clitics'")
    probes = [probe for each in searches for probe in each.probes if probe.rounds]
    assert list(rows["met"]) == [" then ".join(map(str, probe.met)) for probe in probes]
    assert list(rows["stopped_by"]) == [probe.stopped_by or 0 for probe in probes]
    assert set(rows["predicted"]) == {""}


def test_the_command_gives_the_rounds(cli):
    said = " ".join(cli("search", FILE, "--model", "pcc-strong").out.split())
    assert "meets to, which satisfies it. mi is never reached." in said
    stopped, passed, *_ = json.loads(cli("search", FILE, "--model", "pcc-strong", "--json").out)
    assert (stopped["never_reached"], passed["never_reached"]) == ([RECIPIENT], [])
    assert (passed["probes"][1]["met"], passed["probes"][1]["stopped_by"]) == ([OBJECT, RECIPIENT], RECIPIENT)


def test_a_probe_without_a_marker_is_named_in_words():
    model = load_model("pcc-weak")
    names = [plain_name(key, grammar) for key, grammar in product(model.weights, [model.grammar, None])]
    assert "[clitics] stop at a first or second person" in names
    assert "unspoken" not in " ".join([*names, describe_preferences(model)])
