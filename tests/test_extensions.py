import json
import math
import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.reproduce import extensions
from agreeviz.results.ledger import shipped_results
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.losses import cross_entropy
from agreeviz.search.model.files import load_model, parse_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.search.wording.preferences import describe_preferences
from agreeviz.trees.sentence import format_pairs
from tests.conftest import real, real_path
from tests.samples import model_with, models, tree, trees
from tests.test_engine import all_paths, chances_by_rule, probes_by_rule, scrambled


def switched(model, **switches):
    model = load_model(model) if isinstance(model, str) else model
    return model.edited({}, theory=model.theory.switched(**switches))


def derives(sentence, model):
    return all(probe.right is not False for probe in trace_search(sentence, model).probes)


def main_goal(sentence, model):
    goal = trace_search(sentence, model).main_probe().goal
    return sentence.name_of(goal) if goal else "default"


def test_bhatts_dialect_against_butts():
    names = ["4", "parasitic-5", "10", "long-distance", "6a", "6b", "7"]
    assert [derives(example(name), load_model("bhatt")) for name in names] == [True] * 4 + [False] * 3
    assert derives(example("7"), load_model("hindi")) and not derives(
        example("parasitic-5"), load_model("hindi")
    )


@given(models())
def test_a_parasite_has_the_hosts_paths_that_end_under_it(model):
    sentence = example("10")
    expected = np.zeros(len(sentence) + 1)
    for path, chance in all_paths(sentence, model, 6).items():
        expected[path[-1] if path[-1] in (3, 4, 5) else 0] += chance
    infinitive = trace_search(sentence, switched(model, dialect="bhatt")).probe(5)
    assert infinitive.host == 6
    np.testing.assert_allclose(infinitive.attention[-1], expected, atol=1e-10)


@given(
    trees(),
    models(),
    st.sampled_from(["both", "down", "up"]),
    st.sets(st.sampled_from(["obj", "nsubj", "NOUN"])),
)
def test_direction_and_blockers_renormalise_the_moves_that_are_left(sentence, model, direction, blockers):
    def is_open(source, target):
        if target in (0, source):
            return True
        up = sentence[source].head == target
        lower = sentence[source if up else target]
        exempt = up and lower.deprel == "aux" and source in probes_by_rule(sentence)
        return not {lower.relation, lower.upos} & blockers and (
            direction != ("down" if up else "up") or exempt
        )

    found = trace_search(sentence, switched(model, direction=direction, blockers=blockers))
    matrix = np.zeros((len(sentence) + 1,) * 2)
    for source in range(len(matrix)):
        for target, chance in chances_by_rule(sentence, model.weights, source).items():
            matrix[source, target] = chance * is_open(source, target)
    power = np.linalg.matrix_power(matrix / matrix.sum(1, keepdims=True), model.steps)
    for probe in found.probes:
        np.testing.assert_allclose(probe.attention[-1], power[probe.id], atol=1e-10)


@given(trees(), models())
def test_greedy_search_takes_a_best_move_at_every_step(sentence, model):
    for probe in trace_search(sentence, switched(model, search="greedy")).probes:
        assert probe.attention[range(len(probe.path)), probe.path].tolist() == [1] * len(probe.path)
        for source, target in zip(probe.path, probe.path[1:], strict=False):
            chances = chances_by_rule(sentence, model.weights, source)
            assert chances[target] == pytest.approx(max(chances.values()))


def conjoined(relation, first, second, word="aur"):
    nouns = [
        f"a NOUN Case=Nom|{first} 4 {relation}",
        f"{word} CCONJ _ 3 cc",
        f"b NOUN Case=Nom|{second} 1 conj",
    ]
    return tree(*nouns, "v VERB Number=Plur 0 root")


@pytest.mark.parametrize(
    ("sentence", "predicted"),
    [
        (conjoined("nsubj", "Gender=Fem|Number=Sing", "Gender=Masc|Number=Sing"), "Masc Plur"),
        (conjoined("nsubj", "Gender=Fem|Number=Sing", "Gender=Fem|Number=Sing"), "Fem Plur"),
        (conjoined("obj", "Gender=Masc|Number=Plur", "Gender=Fem|Number=Sing"), "Fem Sing"),
        (conjoined("nsubj", "Gender=Masc|Number=Sing", "Gender=Fem|Number=Sing", "yaa"), "Fem Sing"),
    ],
)
def test_what_a_conjoined_goal_offers(sentence, predicted):
    assert (
        " ".join(trace_search(sentence, load_model("hindi-conjuncts")).probes[0].predicted.values())
        == predicted
    )


def test_the_closest_conjunct_of_a_goal_after_its_verb_is_the_first():
    sentence = tree(
        "v VERB _ 0 root", "a NOUN Case=Nom|Gender=Fem 1 obj", "b NOUN Case=Nom|Gender=Masc 2 conj"
    )
    assert trace_search(sentence, load_model("hindi-conjuncts")).probes[0].predicted["Gender"] == "Fem"


def test_the_mix_is_the_sigmoid_of_its_weight():
    model = load_model("hindi-conjuncts").edited({"resolve:nsubj": 0.7})
    walk = reach(encode([example("resolved")], model.encoding), 3)
    plural = batched.search(walk, walk.graph.vector(model.weights))[
        0, walk.graph.values.index(("Number", "Plur"))
    ]
    assert plural.item() == pytest.approx(1 / (1 + math.exp(-0.7)), abs=0.005)


def test_gradients_of_all_the_extensions_together_equal_finite_differences():
    model = switched(model_with({}, extended=True), dialect="bhatt", conjuncts="mixed", blockers=["case"])
    walk = reach(encode([example("4"), example("resolved")], model.encoding), 3)
    weights = torch.randn(
        len(walk.graph.keys), dtype=torch.float64, generator=torch.Generator().manual_seed(0)
    )
    assert torch.autograd.gradcheck(
        lambda w: cross_entropy(walk.graph, batched.search(walk, w)), weights.requires_grad_()
    )


@given(trees(), models(most_steps=3), models())
def test_each_layer_searches_as_a_model_of_its_own(sentence, one, other):
    weights = {
        f"{layer}/{name}": w for layer, m in (("abs", one), ("erg", other)) for name, w in m.weights.items()
    }
    both = trace_search(sentence, model_with(weights, layers=("abs", "erg"), steps=one.steps))
    for layer, alone in (("abs", one), ("erg", other.edited({}, one.steps))):
        for probe in trace_search(sentence, alone).probes:
            np.testing.assert_allclose(both.probe(probe.id, layer).attention, probe.attention, atol=1e-10)


def test_basque_has_three_goals(cli, tmp_path):
    (path := tmp_path / "eu.conllu").write_text(to_conllu([example("basque-three")]), "utf-8")
    probes = json.loads(cli("search", path, "--model", "basque", "--json").out)[0]["probes"]
    assert [(probe["layer"], probe["goal"]) for probe in probes] == [("abs", 3), ("erg", 1), ("dat", 2)]
    assert probes[2]["predicted"] == probes[2]["gold"] == {"Number[dat]": "Plur", "Person[dat]": "3"}
    assert "/case:Erg" in cli("search", path, "--model", "basque", "--set", "case:Erg=3").err


def test_basque_on_overt_arguments_of_the_test_file():
    rows = extensions.layer_scores(real("eu_bdt-ud-test"), load_model("basque"))
    assert rows == shipped_results("extensions")["runs"]["Basque"]
    assert all(0.94 <= row["Number"] < 0.99 for row in rows[:3])


@pytest.mark.parametrize(
    ("name", "file"), [("hindi-extended", "hi_hdtb_small-dev"), ("basque", "eu_bdt-ud-dev")]
)
def test_no_extension_sees_a_probes_own_features(name, file):
    def impolite(word):
        return word._replace(feats=format_pairs({k: v for k, v in word.features.items() if k != "Polite"}))

    sentences, rng = real(file).sentences[:200], random.Random(0)
    changed = [scrambled(sentence, rng) for sentence in sentences]
    if name != "basque":
        changed = [
            replace(s, words=tuple(impolite(w) if w.upos in ("VERB", "AUX") else w for w in s))
            for s in changed
        ]
    for one, other in zip(
        *(find_goals(part, load_model(name)) for part in (sentences, changed)), strict=True
    ):
        assert [probe.predicted for probe in one.probes] == [probe.predicted for probe in other.probes]


def test_train_extended_learns_joint_weights_and_the_mix(cli, tmp_path):
    out = tmp_path / "m.json"
    arguments = "--language", "hi", "--extended", "--epochs", 30, "--out", out
    assert cli("train", real_path("hi_hdtb_small-dev"), *arguments).code == 0
    model = parse_model(out.read_bytes(), "m")
    assert {"down:obj+case:Nom", "default+has:nsubj", "resolve:nsubj"} <= model.weights.keys()
    assert evaluate(real("hi_hdtb_small-dev"), model).overall > 0.88


def test_c_command_and_phases():
    model = load_model("phrase-structure")
    assert main_goal(example("c-command"), model) == "kitaab"
    assert main_goal(example("specifier"), model) == "[DP the children]"
    assert main_goal(example("specifier"), switched(model, direction="down")) == "default"
    assert main_goal(example("phase"), model) == "default"
    assert main_goal(example("phase"), switched(model, blockers=[])) == "Mona"


def test_a_phases_edge_stays_in_reach():
    text = "[TP [T x] [VP [V y] [CP [DP{Case=Nom} edge] [C' [C z] [TP [DP{Case=Nom} deep] [VP w]]]]]]"
    assert main_goal(parse_treebank(text).sentences[0], load_model("phrase-structure")) == "edge"


def test_a_phrase_does_not_show_its_probes_features():
    sentence = parse_treebank("[TP [T{Gender=Fem} x] [VP [V{Gender=Fem} y]]]").sentences[0]
    assert (
        trace_search(sentence, model_with({"upos:VP": 9, "upos:TP": 9})).probes[0].predicted["Gender"]
        == "Masc"
    )


def test_each_example_shows_what_its_note_says():
    failing = {
        s.sent_id
        for s in gallery()
        if s.meta("model") and report_on(s, load_model(s.meta("model"))).fits is not True
    }
    assert failing == {"greedy"}


def test_whatif_prices_each_switch(cli):
    file = real_path("hi_hdtb_small-dev")
    costs = {
        row["switch"]: row
        for row in json.loads(cli("whatif", file, "--model", "hindi-hdtb", "--theories", "--json").out)
    }
    upward = json.loads(
        cli("evaluate", file, "--model", "hindi-hdtb", "--theory", "direction=Up", "--json").out
    )
    assert costs["upward only"]["accuracy_after"] == upward["overall"] < 0.75


@pytest.mark.parametrize(
    ("switch", "message"),
    [("blockers=xcmop", "xcomp"), ("dialekt=bhatt", "dialect"), ("direction=left", "'down'")],
)
def test_a_misspelt_switch_is_refused(cli, switch, message):
    outcome = cli("search", "tests/cases/inputs/clean.conllu", "--theory", switch)
    assert outcome.code == 2 and message in outcome.err


def test_a_model_keeps_its_theory_and_one_without_has_the_papers():
    model = switched("basque", blockers=["acl"], search="greedy")
    assert parse_model(model.to_json().encode(), "m") == model
    assert not {"theory", "layers", "extended"} & json.loads(load_model("hindi").to_json()).keys()


CATS = "[DP{Case=Nom,Number=Plur} [D the] [NP [N cats]]]"
SITA, GITA = (f"[DP{{NOM.F.SG}} {name}]" for name in ("Sita", "Gita"))


@pytest.mark.parametrize(
    ("inside", "predicted"),
    [
        (f"{CATS} [V here]", "Masc Plur"),
        (
            "[DP{Case=Erg} Rahul] [VP [PP [DP{Number=Plur} ghar] [P meM]] [V' [DP{F} kitaab] [V paRhii]]]",
            "Fem Sing",
        ),
        (f"[NP{{Case=Nom,Number=Sing}} [N man] [RC {CATS} [V saw]]] [V here]", "Masc Sing"),
        (f"[DP {SITA} [Conj aur] {GITA}] [v' [V aayii]]", "Fem Plur"),
        (f"[&P {SITA} [&' [& aur] {GITA}]] [v' [V aayii]]", "Fem Plur"),
    ],
)
def test_textbook_trees(inside, predicted):
    probe = trace_search(
        parse_treebank(f"[TP [vP {inside}] [T x]]")[0], load_model("phrase-structure")
    ).probes[0]
    assert (
        " ".join(probe.predicted.values()) == predicted
        and probe.goal
        and probe.attention[-1, probe.goal] > 0.9
    )


def test_a_conjunct_of_a_conjunct_counts():
    nouns = ["a NOUN Case=Nom|Gender=Fem 4 nsubj", "b NOUN Gender=Fem 1 conj", "c NOUN Gender=Masc 2 conj"]
    probe = trace_search(tree(*nouns, "v VERB _ 0 root"), load_model("hindi-conjuncts")).probes[0]
    assert probe.predicted == {"Gender": "Masc", "Number": "Plur"}


def test_the_reading_of_basque_gives_each_probe_its_own_argument():
    reading = describe_preferences(load_model("basque"))
    for start in (
        "[abs] probe goes for: Absolutive",
        "[erg] probe goes for: Ergative subject, then default",
        "[dat] probe goes for: Dative",
    ):
        assert start in reading
