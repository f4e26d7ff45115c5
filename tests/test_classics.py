"""The classic systems, and the mechanisms that they are stated with."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from agreeviz.classics import systems
from agreeviz.draw.search.figures import Look, figure
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.formats.writer import to_brackets, to_conllu
from agreeviz.problems.classics import classic_set
from agreeviz.problems.grid import Score, verdict_grid
from agreeviz.reproduce import learnability
from agreeviz.reproduce.recipes.classic_clauses import SYSTEMS as CLASSICS
from agreeviz.reproduce.recipes.classic_clauses import classic_cases
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.engine.walk import reach
from agreeviz.search.model.files import load_model
from agreeviz.search.theory import Theory
from agreeviz.search.verdicts.report import report_on
from agreeviz.search.wording.explain import mechanisms
from agreeviz.trees.controllers import stated_controller
from agreeviz.trees.movement import movements
from tests.gradients import checked_gradient
from tests.samples import CASES, tree

ALL_ON = {
    "order": "on",
    "probes": "apart",
    "features": "split",
    "seeks": "marked",
    "intervention": "on",
    "licensing": "on",
    "traces": "copies",
}


@pytest.mark.parametrize("name", CLASSICS)
def test_the_shared_cases_by_the_right_goals_whatever_their_words(cli, name):
    file = CASES / f"classics/{name}.conllu"
    reports = json.loads(cli("check", file, "--model", name, "--json").out)
    for sentence, report in zip(read_treebank(file), reports, strict=True):
        assert report["outcome"] == ("ruled out" if sentence.starred else "derived") and report["fits"]
        for probe in report["probes"]:
            assert stated_controller(sentence, sentence[probe["id"]], probe["layer"]) in (None, probe["goal"])
        nonce = [
            word if word.upos == "AUX" else word._replace(form="wug").with_misc(Gloss=None)
            for word in sentence
        ]
        assert report_on(replace(sentence, words=tuple(nonce)), load_model(name)).probes == report["probes"]


@pytest.mark.parametrize("name", CLASSICS)
def test_the_same_cases_as_a_handout(name):
    assert all(
        report_on(each, load_model(name)).fits for each in read_treebank(CASES / f"classics/{name}.txt")
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSICS)
def test_a_model_is_its_symbolic_rule(name):
    cases = classic_cases(name)
    assert {case.sentence.starred for case in cases} == {True, False}
    for case in cases:
        report = report_on(case.sentence, load_model(name))
        assert report.fits, (case.pattern, report.why)
        goals = {
            (probe["id"], probe["layer"] or probe.get("feature")): probe["goal"] for probe in report.probes
        }
        assert case.sentence.starred or case.goals.items() <= goals.items()


@pytest.mark.parametrize("name", systems())
def test_a_classic_set_tells_its_grammar_from_each_rival(name):
    problems = classic_set(name)
    models = {each: problems.models.get(each) or load_model(each) for each in problems.theories}
    own, *rivals = map(Score.of, verdict_grid(problems.treebank, models).values())
    assert own == (len(problems.sentences), 0, 0) and len(rivals) == len(systems()[name].rivals)
    assert all(rival.wrong for rival in rivals)
    assert all("model-labelled" in sentence.meta("source") for sentence in problems.sentences)


def test_with_their_weights_at_zero_the_mechanisms_change_no_search():
    hindi = load_model("hindi")
    for sent_id in ("2", "4", "icelandic-6", "french-6"):
        plain = {probe.id: probe.attention for probe in trace_search(example(sent_id), hindi).probes}
        for probe in trace_search(
            example(sent_id), hindi.edited({}, theory=Theory().switched(**ALL_ON))
        ).probes:
            np.testing.assert_allclose(probe.attention, plain[probe.id], atol=1e-12)


def test_the_weights_of_a_move_add_up_as_written():
    # A Dative subject after the verb, and after that a first-person plural object, which is in no lower clause.
    sentence = tree(
        "v VERB Number=Sing|VerbForm=Part 0 root",
        "d NOUN Case=Dat 1 nsubj",
        "o PRON Number=Plur|Person=1 1 obj",
    )
    weights = {
        "right:obj": 0.1,
        "between:Dat": 0.2,
        "above:Dat": 0.4,
        "seek:participant": 0.8,
        "seek:plural": 1.6,
        "participle/down:obj": -1.0,
        "number/right:obj": -0.5,
        "seek:other": 0.3,
        "left:obj": 9,
        "verb/default": 9,
    }
    model = (
        load_model("hindi").model_copy(update={"weights": {}}).edited(weights, 1, Theory().switched(**ALL_ON))
    )
    for probe in trace_search(sentence, model).probes:
        logits = np.array([0, 0, 0.3, 1.9 - 0.5 * (probe.lane.feature == "Number")])
        np.testing.assert_allclose(probe.attention[1], np.exp(logits) / np.exp(logits).sum())


def test_the_mechanisms_are_differentiable():
    encoding = load_model("icelandic-datives").edited({}, theory=Theory().switched(**ALL_ON)).encoding
    walk, rng = reach(encode([example("icelandic-4"), example("icelandic-7")], encoding), 3), random.Random(0)
    weights = torch.tensor(
        [rng.uniform(-1, 1) for _ in walk.graph.keys], dtype=torch.float64, requires_grad=True
    )
    gradient = checked_gradient(walk, weights)
    assert all(
        gradient[key] != 0
        for key in ("between:Dat", "above:Dat", "right:obj", "seek:plural", "number/default", "verb/default")
    )


@pytest.mark.parametrize(
    ("sent_id", "drawn", "said"),
    [
        ("icelandic-6", "intervenes", "The Dative konu intervenes"),
        ("kaqchikel-6", "unlicensed", ""),
        ("kaqchikel-2", "", "passes over achin"),
        ("arabic-3", "Number", "Word order decides: al-banaat-u stands after naam-at"),
    ],
)
def test_a_mechanism_shows_in_every_figure_and_in_words(sent_id, drawn, said):
    trace = trace_search(example(sent_id), load_model(example(sent_id).meta("model")))
    assert all(drawn in figure(trace, ending, Look()) for ending in (".svg", ".tex", ".dot"))
    assert said in " ".join(mechanisms(trace, probe) for probe in trace.probes)


def test_a_dative_that_stops_nothing_is_not_marked():
    model = load_model("icelandic-datives")
    assert "intervenes" not in figure(
        trace_search(example("icelandic-6"), model.edited({"between:Dat": 0})), ".svg", Look()
    )


@pytest.mark.parametrize(
    "text",
    [
        "[TP [DP_i{NOM.PL} the dogs] [T' [T{PL} are] [VP [DP t_i] [V barking]]]]",
        "[TP [DPi [D the] [N{PL} dogs]] [T' [T{PL} are] [VP tᵢ [V barking]]]]",
        "[TP [DP{NOM.PL}_1 the dogs] [T' [T{PL} are] [VP [DP_1 ⟨the dogs⟩] [V barking]]]]",
        r"\Tree [.TP [.DP$_i$ [.D the ] [.N$_{\textsc{pl}}$ dogs ] ] [.T$'$ [.T$_{\textsc{pl}}$ are ] [.VP [.DP t$_i$ ] [.V barking ] ] ] ]",
    ],
)
def test_a_trace_offers_its_antecedents_features(text):
    sentence, model = parse_treebank(text)[0], load_model("phrase-structure")
    ((trace, _),) = movements(sentence).items()
    downward = model.edited({}, theory=model.theory.switched(direction="down"))
    report = report_on(sentence, downward)
    assert (report.outcome, report.probes[0]["goal"]) == ("derived", trace)
    assert (
        report_on(sentence, downward.edited({}, theory=downward.theory.switched(traces="empty"))).outcome
        == "ruled out"
    )
    assert parse_treebank(to_brackets(sentence))[0] == sentence == parse_treebank(to_conllu([sentence]))[0]
    assert 'class="movement"' in figure(trace_search(sentence, model), ".svg", Look())


def test_a_weight_names_the_switch_that_it_needs(cli):
    file = CASES / "classics/french-participles.conllu"
    assert (
        "needs the switch order=on"
        in cli("check", file, "--model", "french", "--set", "left:obj=3", "--theory", "order=off").err
    )
    assert (
        cli(
            "check",
            file,
            "--model",
            "hindi",
            "--set",
            "participle/left:obj=3",
            "--theory",
            "order=on",
            "--theory",
            "probes=apart",
        ).code
        == 0
    )


@pytest.mark.slow
def test_good_sentences_teach_word_order_but_not_the_person_case_constraint(tmp_path):
    table = learnability.reproduce(
        tmp_path / "runs.json", ["arabic-order", "basque-person-case"], 1, False, lambda _: None
    )
    right = table.set_index("Pattern")["Seeds with all right"]
    assert (right["verb first"], right["Dative over third person"], right["Dative over participant"]) == (
        1,
        1,
        0,
    )
