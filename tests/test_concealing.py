"""No model can see what a probe shows, and a tree's labels mean what they say."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.search.analysis.scoring import evaluate
from agreeviz.search.encode.graph import encode
from agreeviz.search.encode.whitelist import is_probe
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.theories.switch import Setting, Switch
from agreeviz.search.theory import SWITCHES, Theory
from agreeviz.syntax.profile import profile_codes
from agreeviz.trees.labels import layered
from agreeviz.trees.sentence import format_pairs
from tests.samples import conllu, model_with, tree, trees

VALUES = {
    "Case": ["Nom", "Erg", "Abs"],
    "Gender": ["Masc", "Fem"],
    "Number": ["Sing", "Plur"],
    "VerbForm": ["Fin", "Inf"],
    "Voice": ["Act", "Pass"],
    "NounClass": ["One", "Two"],
}
SETTINGS = {
    name: [setting.value for setting in switch.settings] or [(), ("xcomp", "vP")]
    for name, switch in SWITCHES.items()
}
ALL_ON = {name: settings[-1] for name, settings in SETTINGS.items()}
BRACKETS = parse_treebank(
    "[TP [DP{Probe=Yes} [D the] [NP [A{Probe=Yes} big] [N{Case=Nom,Gender=Fem} cat]]] "
    "[T' [T is] [vP [v do] [DP{PL} it]]]]"
)[0]


@st.composite
def sentences(draw):
    """With the relations and words by which a profile passes Case around."""
    if not draw(st.integers(0, 4)):
        return BRACKETS
    words = [
        word._replace(
            form=draw(st.sampled_from(["ne", "ko", "use", "hura", "w"])),
            upos=draw(st.sampled_from([word.upos, "ADJ", "PRON"])),
            deprel=draw(st.sampled_from([word.deprel, "amod", "case"])) if word.head else "root",
        )
        for word in draw(trees())
    ]
    return replace(BRACKETS, words=tuple(words))


@st.composite
def untrained(draw):
    features = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=3, unique=True))
    switches = draw(
        st.one_of(
            st.just(ALL_ON),
            st.fixed_dictionaries({name: st.sampled_from(each) for name, each in SETTINGS.items()}),
        )
    )
    return Model(
        format=1,
        default={feature: VALUES[feature][0] for feature in features},
        weights={},
        language=draw(st.sampled_from([None, "eu", *profile_codes()])),
        probes=draw(st.sampled_from([("VERB", "AUX"), ("ADJ",), ("ADJ", "PRON", "NOUN")])),
        layers=draw(st.sampled_from([(), ("abs", "erg"), ("", "abs")])),
        extended=draw(st.booleans()),
        infers=draw(st.booleans()),
        theory=Theory().switched(**switches),
    )


def scrambled(sentence, model, rng):
    def changed(word):
        shown = {
            layered(feature, layer): rng.choice(VALUES[feature])
            for feature in model.default
            for layer in (None, *model.layers)
        }
        word = word._replace(
            feats=format_pairs({**word.features, **shown}), deps=rng.choice(["_", "1:nsubj"])
        )
        word = word.with_misc(Controller=rng.choice("012"), Gloss=rng.choice(["go.F", "go.M"]))
        if not word.is_phrase:
            word = word._replace(form=rng.choice(["ne", "ko", "aataa", "aatii"]))
        if not sentence.bracketed:
            word = word._replace(xpos=rng.choice(["VBZ", "VBP"]))
        return word.with_misc(Case=rng.choice([None, *VALUES["Case"]])) if "Case" in model.default else word

    return replace(sentence, words=tuple(changed(w) if is_probe(w, model.probes) else w for w in sentence))


@settings(max_examples=250)
@given(
    sentences(), untrained(), st.randoms(use_true_random=False, note_method_calls=False), st.integers(0, 99)
)
def test_scrambling_what_the_probes_show_changes_no_prediction(sentence, model, rng, seed):
    pair = [scrambled(sentence, model, rng) for _ in range(2)]
    keys = encode(pair, model.encoding).keys
    model = model.edited(dict(zip(keys, np.random.default_rng(seed).normal(0, 2, len(keys)), strict=True)))
    one, other = (next(find_goals([each], model)).probes for each in pair)
    for before, after in zip(one, other, strict=True):
        assert before.predicted == after.predicted
        np.testing.assert_allclose(before.attention, after.attention, atol=1e-12)


def test_every_switch_is_on_in_the_leak_test():
    assert Theory().switched(**ALL_ON).root.keys() == SWITCHES.keys()


@pytest.mark.parametrize(
    "text",
    [
        "1\tdog\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbarks\tbarks\tVERB\tVBZ\tNumber=Sing\t0\troot\t0:root\tController=1|Gloss=bark.3SG|Translit=barks\n",
        "(S (NP (NN dog)) (VP (VBZ barks)))",
    ],
)
def test_a_switch_that_looks_for_the_answer_finds_none(monkeypatch, text):
    seen = []
    spy = Switch(
        name="spy",
        title="Spy",
        help="",
        place=0,
        settings=(Setting("off", "", ""), Setting("on", "", "")),
        on_sentence=lambda _, sentence: seen.append(sentence) or sentence,
        on_tree=lambda _, visible, effects: seen.extend([visible.sentence, visible.nodes]),
    )
    monkeypatch.setitem(SWITCHES, "spy", spy)
    encode(
        parse_treebank("# note = barks\n" + text), model_with({}, theory=Theory().switched(spy="on")).encoding
    )
    assert "dog" in repr(seen) and not re.search("bark|VBZ|Controller|3SG|0:root", repr(seen))


def test_a_profile_cannot_sort_probes_by_their_endings():
    kinds = [
        {"name": "feminine", "word": {"ending": ["ii"]}},
        {"name": "masculine", "word": {"form": ["aataa"]}},
    ]
    profile = {"format": 2, "name": "mine", "default": {"Gender": "Masc"}, "probe": kinds}
    model = model_with({}, profile=profile, theory=Theory().switched(probes="apart"))
    pair = [tree(f"{form} VERB _ 0 root") for form in ("aatii", "aataa")]
    assert [lane.kind for lane in encode(pair, model.encoding).lanes] == ["verb"]


def case_model(weights, **more):
    return Model(format=1, default={"Case": "Nom"}, probes=("ADJ",), weights=weights, **more)


def test_an_extended_model_cannot_use_a_probes_own_case():
    """These weights would take the default exactly when the adjective is itself Nominative."""
    model = case_model({"up:amod": 10, "default+case:Nom": 30, "self+upos:NOUN": 30}, extended=True)
    pair = [tree(f"a ADJ Case={case} 2 amod", "n NOUN Case=Dat 0 root") for case in ("Nom", "Dat")]
    assert evaluate(pair, model).overall == 0.5


@pytest.mark.parametrize("adjective", ["handiak ADJ Case=Erg 1 amod", "handiak ADJ _ 1 amod Case=Erg"])
def test_a_probing_adjective_does_not_lend_its_case_to_a_basque_noun(adjective):
    sentence = tree("etxe NOUN _ 0 root", adjective)
    (probe,) = next(find_goals([sentence], case_model({"upos:NOUN": 20}, language="eu"))).probes
    assert (probe.goal, probe.predicted, probe.gold) == (1, {"Case": "Nom"}, {"Case": "Erg"})


@pytest.mark.parametrize("note", ["Phrase=NP", "Phrase=Yes"])
def test_a_users_phrase_note_leaves_the_word_a_word(note):
    text = conllu(f"cat NOUN _ 2 nsubj {note}", f"sleeps VERB _ 0 root {note}")
    sentence = parse_treebank(text)[0]
    assert (sentence.bracketed, sentence.name_of(1), sentence.text) == (False, "cat", "cat sleeps")
    assert to_conllu([sentence]) == text


@pytest.mark.parametrize("label", ["vP", "VP", "v", "V"])
def test_little_v_and_big_v_have_weights_of_their_own(label):
    typed = parse_treebank("[TP [T x] [vP [v y]] [VP [V z]]]")[0]
    for sentence in (typed, parse_treebank(to_conllu([typed]))[0]):
        trace = trace_search(sentence, model_with({f"upos:{label}": 20}))
        assert {sentence[m.target].xpos for w in sentence for m in trace.moves_from(w.id) if m.logit} == {
            label
        }


def test_an_id_node_names_the_tree_and_is_no_word():
    sentence = parse_treebank("( (IP-MAT (NP-SBJ (N dogs)) (VB bark)) (ID 1150.GRAMMAR,.1))")[0]
    assert (sentence.sent_id, sentence.text, sentence.roots[0].xpos) == (
        "1150.GRAMMAR,.1",
        "dogs bark",
        "IP-MAT",
    )
