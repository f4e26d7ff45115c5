import json
import math
import random
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import read_treebank
from agreeviz.search import paper
from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.engine.walk import reach
from agreeviz.search.learn.losses import cross_entropy
from agreeviz.search.model.files import load_model
from agreeviz.trees.sentence import format_pairs
from benchmarks.treebank import as_in_the_paper
from tests.conftest import real
from tests.samples import CASES, model_with, models, tree, trees


def probes_by_rule(sentence):
    return [w.id for w in sentence if "Probe=Yes" in w.misc or (w.upos in ("VERB", "AUX") and w.misc == "_")]


def chances_by_rule(sentence, weights, node):
    """The table of moves, written out without any of the engine's code."""
    if not node:
        return {0: 1.0}

    def f(word):
        hidden = word.upos in ("VERB", "AUX") or word.id in probes_by_rule(sentence)
        total = weights.get(f"upos:{word.upos}", 0)
        for name, value in word.features.items():
            if name == "Case" or not hidden:
                total += np.mean([weights.get(f"{name.lower()}:{one}", 0) for one in value.split(",")])
        return total

    def relation(way, word):
        return weights.get(f"{way}:{word.deprel}", weights.get(f"{way}:{word.relation}", 0))

    word = sentence[node]
    logits = {0: weights.get("default", 0), node: f(word) + weights.get("self", 0)}
    logits |= {child.id: f(child) + relation("down", child) for child in sentence.children(node)}
    if word.head:
        logits[word.head] = f(sentence[word.head]) + relation("up", word)
    return {target: math.exp(logit) / sum(map(math.exp, logits.values())) for target, logit in logits.items()}


def all_paths(sentence, model, probe):
    paths = {(probe,): 1.0}
    for _ in range(model.steps):
        paths = {
            (*path, target): chance * step
            for path, chance in paths.items()
            for target, step in chances_by_rule(sentence, model.weights, path[-1]).items()
        }
    return paths


@given(st.lists(trees(), min_size=1, max_size=3), models())
def test_attention_goal_and_path_equal_enumeration_of_every_path(sentences, model):
    for sentence, result in zip(sentences, find_goals(sentences, model), strict=True):
        assert [probe.id for probe in result.probes] == probes_by_rule(sentence)
        for probe in result.probes:
            paths = all_paths(sentence, model, probe.id)
            expected = np.zeros_like(probe.attention)
            for path, chance in paths.items():
                expected[range(len(path)), path] += chance
            np.testing.assert_allclose(probe.attention, expected, atol=1e-10)
            assert expected[-1, probe.goal] == pytest.approx(expected[-1].max())
            likeliest = max(chance for path, chance in paths.items() if path[-1] == probe.goal)
            assert paths[tuple(probe.path)] == pytest.approx(likeliest)


@given(trees(), models())
def test_prediction_is_the_value_with_most_attention(sentence, model):
    for probe in next(find_goals([sentence], model)).probes:
        for feature, default in model.default.items():
            held = defaultdict(float, {default: probe.attention[-1, 0]})
            for word in sentence:
                if word.upos not in ("VERB", "AUX") and word.misc != "Probe=Yes" and feature in word.features:
                    values = word.features[feature].split(",")
                    for value in values:
                        held[value] += probe.attention[-1, word.id] / len(values)
            assert held[probe.predicted[feature]] == pytest.approx(max(held.values()))


@given(trees(), models())
def test_explained_logits_give_the_engines_transitions(sentence, model):
    trace = trace_search(sentence, model)
    for word in sentence:
        moves = trace.moves_from(word.id)
        chances = torch.tensor([move.logit for move in moves], dtype=torch.float64).softmax(0)
        assert [move.probability for move in moves] == pytest.approx(chances.tolist())


def test_exact_cases(cli):
    folder = CASES / "search"
    found = json.loads(cli("search", folder / "trees.conllu", "--model", folder / "model.json", "--json").out)
    expected = json.loads((folder / "expected.json").read_text())
    assert [sentence["sent_id"] for sentence in found] == [sentence["sent_id"] for sentence in expected]
    for ours, theirs in zip(found, expected, strict=True):
        for probe, wanted in zip(ours["probes"], theirs["probes"], strict=True):
            assert (probe["goal"], probe["predicted"]) == (wanted["goal"], wanted["predicted"])
            np.testing.assert_allclose(probe["attention"], wanted["attention"], atol=1e-4)


def check_against_the_paper(sentences, model):
    trees = list(map(TreeViewer(model.encoding).view, sentences))
    vocabulary = paper.vocabulary_of(trees)
    weights = paper.parameters_of(model.weights, vocabulary)
    dense = torch.cat(
        [paper.valuation(paper.matrices_of(t, vocabulary), weights, model.steps) for t in trees]
    )
    walk = reach(encode(sentences, model.encoding), model.steps)
    valued = batched.search(walk, walk.graph.vector(model.weights))
    torch.testing.assert_close(valued[:, [walk.graph.values.index(v) for v in vocabulary.values]], dense)


def test_engine_equals_the_papers_equations_on_real_hindi():
    check_against_the_paper(
        real("hi_hdtb_small-dev").sentences[:60], as_in_the_paper(load_model("hindi-hdtb"))
    )


@given(st.lists(trees(), min_size=1, max_size=3), models(), st.sampled_from([1, 15, 160]))
def test_engine_equals_the_papers_equations_for_small_and_huge_weights(sentences, model, scale):
    check_against_the_paper(
        sentences, model.edited({key: scale * value for key, value in model.weights.items()})
    )


def test_scores_are_the_same_in_batches(monkeypatch):
    sentences, model = real("eu_bdt-ud-dev").sentences[:80], load_model("basque")
    whole = json.dumps(evaluate(sentences, model).to_dict())
    monkeypatch.setattr(scoring, "_SENTENCES_AT_ONCE", 3)
    assert json.dumps(evaluate(sentences, model).to_dict()) == whole


def test_gradient_equals_finite_differences():
    walk = reach(encode(read_treebank(CASES / "search" / "trees.conllu"), model_with({}).encoding), 3)
    weights = torch.randn(
        len(walk.graph.keys), dtype=torch.float64, generator=torch.Generator().manual_seed(0)
    )

    def loss(weights):
        return cross_entropy(walk.graph, batched.search(walk, weights))

    assert torch.autograd.gradcheck(loss, weights.requires_grad_())


def test_a_batch_of_weights_equals_each_on_its_own():
    walk = reach(encode(gallery(), load_model().encoding), 3)
    batch = torch.randn(
        len(walk.graph.keys), 4, dtype=torch.float64, generator=torch.Generator().manual_seed(0)
    )
    singly = torch.stack([batched.attend(walk, column) for column in batch.T], 1)
    torch.testing.assert_close(batched.attend(walk, batch), singly)


def test_weights_at_the_limit_stay_finite():
    model = model_with({"case:Nom": 1000, "down:nsubj": 1000, "default": -1000, "self": -1000}, steps=50)
    probe = next(find_goals([tree("a NOUN Case=Nom 2 nsubj", "b VERB _ 0 root")], model)).probes[0]
    np.testing.assert_allclose(probe.attention.sum(1), 1)
    assert np.isfinite(probe.attention).all() and probe.attention[1, 1] == 1


@pytest.mark.parametrize(("genders", "predicted"), [("Fem,Neut", "Masc"), ("Fem", "Fem")])
def test_a_tie_gives_the_default_value(genders, predicted):
    sentence = tree(f"a NOUN Gender={genders} 2 nsubj", "b VERB _ 0 root")
    probe = next(find_goals([sentence], model_with({"upos:NOUN": 20}))).probes[0]
    assert (probe.goal, probe.predicted["Gender"]) == (1, predicted)


def scrambled(sentence, rng):
    choices = {
        "Gender": ["Masc", "Fem"],
        "Number": ["Sing", "Plur"],
        "Person": "123",
        **{f"Number[{layer}]": ["Sing", "Plur"] for layer in ("abs", "erg", "dat")},
        **{f"Person[{layer}]": "123" for layer in ("abs", "erg", "dat")},
    }
    words = [
        word._replace(feats=format_pairs({**word.features, **{f: rng.choice(v) for f, v in choices.items()}}))
        if word.upos in ("VERB", "AUX")
        else word
        for word in sentence
    ]
    return replace(sentence, words=tuple(words))


def test_scrambling_the_verbs_own_features_changes_nothing():
    rng, sentences = random.Random(0), real("hi_hdtb_small-dev").sentences
    model = load_model("hindi-hdtb").edited({"upos:VERB": 4, "number[abs]:Plur": 5})  # tempt it to copy
    changed = [scrambled(sentence, rng) for sentence in sentences]
    assert evaluate(changed, model).overall < 0.4
    for one, other in zip(find_goals(sentences, model), find_goals(changed, model), strict=True):
        for before, after in zip(one.probes, other.probes, strict=True):
            assert before.predicted == after.predicted
            np.testing.assert_allclose(before.attention, after.attention, atol=1e-12)


def test_score_counts_marked_probes_and_needs_every_feature_right():
    noun = "n NOUN Gender=Fem|Number=Plur 2 nsubj"
    golds = ["Gender=Fem|Number=Plur", "Gender=Fem|Number=Sing", "Gender=Fem,Masc", "_", "Number=Sing"]
    scores = evaluate([tree(noun, f"v VERB {gold} 0 root") for gold in golds], model_with({"upos:NOUN": 20}))
    assert (scores.probes, scores.overall, scores.default_baseline) == (4, 0.5, 0.5)
    assert (scores.features["Gender"].probes, scores.features["Gender"].accuracy) == (3, 1)


def test_only_the_papers_score_leaves_out_null_predictions():
    sentences = [tree(f"n NOUN {feats} 2 nsubj", "v VERB Gender=Fem 0 root") for feats in ("_", "Gender=Fem")]
    scores = evaluate(sentences, model_with({"upos:NOUN": 20}))
    assert (scores.overall, scores.paper_overall) == (0.5, 1)
