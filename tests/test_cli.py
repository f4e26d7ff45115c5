import json
import socket
import subprocess
import sys

import pytest

from agreeviz.search.model.files import load_model
from tests.samples import CASES, conllu

CLEAN = CASES / "inputs" / "clean.conllu"
TREES = CASES / "search" / "trees.conllu"


def goals(outcome):
    return [sentence["probes"][0]["goal"] for sentence in json.loads(outcome.out)]


def test_raising_ergative_moves_the_goal(cli):
    assert goals(cli("search", CLEAN, "--json")) == [1, 2]
    assert goals(cli("search", CLEAN, "--json", "--set", "case:Erg=12")) == [1, 1]


def test_search_prints_a_table_with_the_path(cli):
    assert "up aux, down obj" in cli("search", CLEAN).out


def test_steps_set_the_length_of_the_attention(cli):
    assert len(json.loads(cli("search", CLEAN, "--json", "--steps", 5).out)[0]["probes"][0]["attention"]) == 6


def test_evaluate_adds_up_its_files(cli):
    scores = json.loads(cli("evaluate", CLEAN, CLEAN, "--json").out)
    assert (scores["probes"], scores["overall"], scores["default_baseline"]) == (8, 1, 0.5)
    assert set(scores["features"]) == {"Gender", "Number"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--set", "case:Egr=3"], "Did you mean case:Erg?"),
        (["--set", "case:Erg"], "like case:Erg=6.5"),
        (["--set", "case:Erg=nan"], "within ±1,000"),
        (["--set", "case:Erg=1001"], "within ±1,000"),
        (["--steps", "51"], "from 1 to 50"),
        (["--steps", "0"], "from 1 to 50"),
        (["--model", "hindy"], "Did you mean hindi?"),
        (["--model", CLEAN], "not valid JSON"),
    ],
)
def test_a_bad_option_gets_one_message_and_exit_2(cli, options, message):
    outcome = cli("search", CLEAN, *options)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err and outcome.err.count("\n") == 1


def test_a_missing_file_gets_exit_2(cli, tmp_path):
    assert cli("search", tmp_path / "nothing.conllu").code == 2


def test_a_partly_broken_file_gives_results_and_exit_1(cli, tmp_path):
    path = tmp_path / "mixed.conllu"
    path.write_text(CLEAN.read_text() + conllu("a VERB _ 9 obj"))
    outcome = cli("search", path, "--json")
    assert (outcome.code, goals(outcome)) == (1, [1, 2])
    assert "line 13" in outcome.err


def test_words_cannot_steer_the_terminal(cli, tmp_path):
    path = tmp_path / "escape.conllu"
    path.write_text(conllu("\x1b[2Jgo VERB _ 0 root"))
    assert "\x1b" not in cli("search", path).out


def test_train_writes_a_model_and_does_not_replace_one(cli, tmp_path):
    out = tmp_path / "mine.json"
    assert cli("train", TREES, "--epochs", 40, "--out", out).code == 0
    model = load_model(out)
    assert model.name == "mine" and model.training.scores["train"]["overall"] == 1
    refused = cli("train", TREES, "--epochs", 1, "--out", out)
    assert refused.code == 2 and "--force" in refused.err
    assert load_model(out) == model


def test_a_port_in_use_is_reported(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("--port", taken.getsockname()[1], "--no-browser")
    assert outcome.code == 2 and "Cannot listen" in outcome.err


def test_help_does_not_pay_for_torch():
    code = "import sys, agreeviz.cli; sys.exit('torch' in sys.modules or 'streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("path", sorted((CASES / "inputs").iterdir()), ids=lambda path: path.name)
def test_evaluate_reads_a_file_bit_by_bit_as_search_reads_it_whole(cli, path):
    streamed, whole = cli("evaluate", path, "--json"), cli("search", path, "--json")
    assert (streamed.code, streamed.err) == (whole.code, whole.err)
    if not whole.code:
        assert streamed.out == cli("evaluate", CASES / "inputs" / "clean.conllu", "--json").out
