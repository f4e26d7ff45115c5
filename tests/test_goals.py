"""Training finds the controller from features alone, and the scores say whether it did."""

import json
from dataclasses import replace

import pytest
import torch

import agreeviz
from agreeviz.reproduce.recipes.bundled import CORPORA
from agreeviz.reproduce.recipes.plain_clauses import LANGUAGES, plain_clauses
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.losses import goal_likelihood
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.files import load_model, parse_model
from agreeviz.trees.treebank import Treebank
from tests.conftest import real
from tests.samples import conllu, model_with, tree

DOG = ("the DET _ 2 det", "dog NOUN Number=Sing 3 nsubj", "barks VERB Number=Sing|Person=3 0 root")
DOGS = ("the DET _ 2 det", "dogs NOUN Number=Plur 3 nsubj", "barks VERB Number=Sing|Person=3 0 root")


def quickly(sentences, **options):
    return train(plan_training(Treebank("made", tuple(sentences)), None, Settings(epochs=60), **options))


@pytest.mark.parametrize(
    ("name", "goal_rate", "accuracy"),
    [
        ("hindi-hdtb", 0.95, 0.922), ("hindi-extended", 0.97, 0.942), ("urdu", 0.80, 0.775), ("hebrew", 0.95, 0.81),
        ("english", 0.95, 0.91), ("french", 0.92, 0.89), ("icelandic", 0.93, 0.90), ("marathi", 0.9, 0.75),
        ("basque", 0.95, 0.75), ("georgian", 0.9, 0.75),
    ],
)  # fmt: skip
def test_a_bundled_model_finds_its_goals_and_scores_what_it_records(name, goal_rate, accuracy):
    model, test = load_model(name), real(CORPORA[name.replace("extended", "hdtb")].files.format("test"))
    searched = search_treebank(test, model)
    outcome, graph = searched.outcome(model), searched.graph
    infinitive = torch.tensor([kind.is_infinitive for kind in graph.kinds])[graph.node_kind[graph.probe_node]]
    scored = searched.marked & ~infinitive if model.language == "hi" else searched.marked
    assert accuracy <= outcome.right[scored].double().mean() < 0.97
    assert searched.goal_rate(outcome) >= goal_rate
    assert evaluate(test, model).summary() == model.training.scores["test"]
    assert "UD_" in model.credit and ("synthetic" in model.description) == (len(model.training.data) > 1)


def test_default_training_on_icelandic():
    scores = evaluate(real("is_modern-ud-test"), train(plan_training(real("is_modern-ud-dev"))))
    assert scores.goal_rate >= 0.93 and scores.overall >= 0.90


def test_a_verb_that_seldom_shows_plural_still_finds_its_subject_and_may_stay_singular():
    sentences = real("tr_pud-ud-test").sentences
    model = train(plan_training(Treebank("start", sentences[:700])))
    assert evaluate(sentences[700:], model).goal_rate > 0.6
    children = tree("çocuklar NOUN Case=Nom|Number=Plur 2 nsubj", "geldi VERB Number=Sing|Person=3 0 root")
    (report,) = agreeviz.check(children, model)
    assert (report.outcome, report.probes[0]["goal"]) == ("derived", 1)
    # A model that was stored before profiles were learned has only its lapses to go by.
    (report,) = agreeviz.check(children, model.model_copy(update={"profile": None}))
    assert (report.outcome, report.probes[0]["goal"]) == ("undecided", 1)


@pytest.mark.parametrize(
    ("file", "layers", "among"),
    [
        ("ka_glc-ud-dev", {"subj", "obj", "io"}, "Number[subj]"),
        ("quc_iu-ud-test", {"subj", "obj"}, "Person[obj]"),
        ("ruc_rdt-ud-test", {"", "obj"}, "NounClass"),
        ("eu_bdt-ud-dev", {"abs", "erg", "dat"}, "Number[dat]"),
        ("tr_pud-ud-test", set(), "Person"),
    ],
)
def test_the_agreeing_features_come_from_the_data(file, layers, among):
    plan = plan_training(real(file))
    assert set(plan.model.layers) == layers and among in plan.model.encoding.valued
    assert among.partition("[")[0] in plan.notes[0]


def test_plain_and_layered_features_mix():
    def clause(subject, thing):
        verb = f"v VERB Number={subject}|Number[obj]={thing} 0 root"
        return tree(f"a NOUN Number={subject} 2 nsubj", verb, f"b NOUN Number={thing} 2 obj")

    numbers = ("Sing", "Plur")
    model = quickly(
        [clause(one, other) for one in numbers for other in numbers], features=["number", "Number[obj]"]
    )
    assert parse_model(model.to_json().encode(), "again") == model
    (report,) = agreeviz.check(clause("Plur", "Sing"), model)
    assert report.outcome == "derived"
    assert [(probe["layer"], probe["goal"]) for probe in report.probes] == [(None, 1), ("obj", 3)]


def test_training_reads_neither_stated_goals_nor_marked_sentences():
    sentences = plain_clauses(LANGUAGES["en"], 40, "few")
    misled = [replace(s, words=tuple(word.with_misc(Controller="1") for word in s)) for s in sentences]
    marked = [tree(*DOGS).with_meta(judgement=mark) for mark in ("*", "?", "%", "#") for _ in range(5)]
    assert quickly([*marked, *misled, *marked]).weights == quickly(sentences).weights


def test_a_relation_that_training_met_only_as_a_subtype_gets_its_weight():
    sentences = plain_clauses(LANGUAGES["fr"], 60, "few")
    subtyped = [
        replace(s, words=tuple(w._replace(deprel="aux:tense") if w.deprel == "aux" else w for w in s))
        for s in sentences
    ]
    typed = tree(
        "chats NOUN Number=Plur 3 nsubj", "ont AUX Number=Plur|Person=3 3 aux", "dormi VERB _ 0 root"
    )
    assert next(find_goals([typed], quickly(subtyped))).probes[0].goal == 1


def test_the_likelihood_is_that_of_one_goal_for_all_features():
    sentence = tree(
        "the DET Gender=Fem|Number=Plur 2 det",
        "a NOUN Gender=Fem|Number=Sing 4 nsubj",
        "b PRON Number=Plur 4 obj",
        "v VERB Gender=Fem|Number=Plur 0 root",
    )
    model = model_with({"down:nsubj": 1.0, "down:det": 0.5, "self": 0.3}, infers=True)
    walk = reach(encode([sentence], model.encoding), model.steps)
    weights, lapses = walk.graph.vector(model.weights), torch.tensor([0.2, 0.1], dtype=torch.float64)
    default, _, a, b, _ = next(find_goals([sentence], model)).probes[0].attention[-1]
    by_hand = default * 0.9 * 0.05 * 0.05 + a * (0.98 * 0.8) * 0.05 + b * 0.1 * (0.98 * 0.9)
    assert goal_likelihood(walk)(batched.attend(walk, weights), weights, lapses).item() == pytest.approx(
        by_hand
    )


def test_the_right_features_from_the_default_count_for_accuracy_and_not_for_the_goal_rate():
    lazy = load_model("english").edited({"default": 50})
    scores = evaluate([tree(*DOG)], lazy)
    assert (scores.overall, scores.rule_baseline, scores.plain_probes, scores.goal_rate) == (1, 1, 1, 0)
    assert evaluate([tree(*DOG)], load_model("english")).goal_rate == 1


@pytest.mark.parametrize("language", ["en", "hi", "mr", "eu"])
def test_the_textbook_rule_picks_the_goals_that_generated_the_sentences(language):
    sentences = plain_clauses(LANGUAGES[language], 100, "rule")
    model = load_model({"en": "english", "hi": "hindi-hdtb", "mr": "marathi", "eu": "basque"}[language])
    scores = evaluate(sentences, model)
    # All that it lacks is the Gender and Person of mixed conjuncts, and an associate in an infinitive.
    simple = [s for s in sentences if not any(word.deprel in ("conj", "xcomp") for word in s)]
    assert evaluate(simple, model).rule_baseline == 1 > scores.default_baseline


@pytest.fixture
def judged(tmp_path):
    def write(*pairs):
        (file := tmp_path / "pair.conllu").write_text(
            "".join(f"# judgement = {mark}\n{conllu(*rows)}" for mark, rows in pairs)
        )
        return file

    return write


def test_a_correctly_judged_minimal_pair_scores_one(cli, judged, tmp_path):
    file = judged(("ok", DOG), ("*", DOGS), ("?", DOGS))
    scores = json.loads(cli("evaluate", file, "--model", "english", "--json").out)
    assert (scores["probes"], scores["overall"], scores["default_baseline"], scores["rule_baseline"]) == (
        2,
        1,
        0.5,
        1,
    )
    change = json.loads(cli("whatif", file, "--model", "english", "--set", "default=50", "--json").out)
    assert (change["accuracy_before"], change["accuracy_after"], change["broken"]) == (1, 0.5, 1)
    assert (change["goal_rate_before"], change["goal_rate_after"], change["model"]) == (1, 0, "english")
    bark = (*DOGS[:2], "bark VERB Number=Plur|Person=3 0 root")
    file = judged(("ok", DOG), ("*", DOGS), ("", bark))
    trained = json.loads(cli("train", file, "--language", "en", "--out", tmp_path / "m.json", "--json").out)
    assert (trained["scores"]["train"]["probes"], trained["scores"]["train"]["overall"]) == (3, 1)


def test_a_star_for_person_counts_under_a_model_without_person(cli, judged):
    rows = ("maiM PRON Case=Nom|Number=Sing|Person=1 2 nsubj", "hai VERB Number=Sing|Person=3 0 root")
    assert json.loads(cli("evaluate", judged(("*", rows)), "--json").out)["overall"] == 1


def test_nothing_is_learnt_from_starred_sentences_alone(cli, judged, tmp_path):
    outcome = cli("train", judged(("*", DOGS)), "--out", tmp_path / "m.json")
    assert outcome.code == 2 and "only good ones" in outcome.err


def test_an_adjective_agrees_with_a_predicate_noun_and_needs_no_subject():
    def clause(noun, adjective):
        rows = ["sie PRON Gender=Fem 4 nsubj", "ist AUX _ 4 cop", f"gut ADJ Gender={adjective} 4 amod"]
        return tree(*rows, f"n NOUN Gender={noun} 0 root")

    model = quickly([clause(gender, gender) for gender in ("Masc", "Fem", "Neut")], probes=["ADJ"])
    reports = agreeviz.check([clause("Neut", "Neut"), clause("Neut", "Fem")], model)
    assert [(report.outcome, report.probes[0]["goal"]) for report in reports] == [
        ("derived", 4),
        ("ruled out", 4),
    ]
