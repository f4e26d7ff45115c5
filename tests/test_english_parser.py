"""Typed English gets a tree, whether or not it agrees. The sentences are model-labelled."""

import json
import subprocess
import sys
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.english.network import read_network
from agreeviz.english.parsing import parse, parse_all
from agreeviz.english.predicting import CHECKPOINT, bundled_network
from agreeviz.english.recognising import is_english
from agreeviz.english.spanning import best_heads
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.reproduce import english
from agreeviz.reproduce.recipes import parser
from agreeviz.trees.sentence import find_cycle
from agreeviz.trees.treebank import Treebank
from tests.conftest import real, real_path


def word_of(text, form):
    return next(word for word in parse(text) if word.form == form)


@pytest.mark.parametrize(
    ("frame", "verbs", "subject"),
    [
        ("The dog {}", "barks bark", "dog"),
        ("the dogs {}", "bark barks", "dogs"),
        ("The key to the cabinets {} rusty.", "is are", "key"),
        ("The author of the novels {} well.", "writes write", "author"),
        ("The man the dogs chase {}.", "runs run", "man"),
        ("The girl who feeds the cats {} here.", "was were", "girl"),
        ("John and Mary {} pizza.", "like likes", "John"),
        ("Everyone {} dogs.", "likes like", "Everyone"),
        ("{} the children eaten?", "Have Has", "children"),
        ("Which books {} the boy read?", "does do", "boy"),
        ("There {} two cats in the garden.", "are is", "cats"),
        ("There {} to be some problems.", "seem seems", "problems"),
        ("Here {} the bus.", "comes come", "bus"),
        ("The wug {} the dax.", "blicks blick", "wug"),
        ("Fish {}.", "swim swims", "Fish"),
    ],
)
def test_a_sentence_that_does_not_agree_gets_the_tree_of_its_twin(frame, verbs, subject):
    good, bad = parse_all([frame.format(verb) for verb in verbs.split()])
    assert [(w.upos, w.head, w.deprel) for w in good] == [(w.upos, w.head, w.deprel) for w in bad]
    assert next(word for word in good if word.form == subject).deprel == "nsubj"
    assert [word.feats for word in good] != [word.feats for word in bad]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("She doesn’t bark", "She does n’t bark"),
        ("I can't, and I cannot.", "I ca n't , and I can not ."),
        ("he dont know", "he do nt know"),
        ("Mr. Lee's dogs' bowls cost $3.50!", "Mr. Lee 's dogs ' bowls cost $ 3.50 !"),
        ("They'd've said “no”...", "They 'd 've said “ no ” ..."),
    ],
)
def test_words_are_split_as_in_the_treebank(text, forms):
    assert [word.form for word in parse(text)] == forms.split()


@pytest.mark.parametrize(
    ("text", "form", "number"),
    [
        ("The mice sleeps.", "mice", "Plur"),
        ("The oxen sleeps.", "oxen", "Plur"),
        ("The people is here.", "people", "Plur"),
        ("The news are bad.", "news", "Sing"),
        ("The bus stop here.", "bus", "Sing"),
        ("James run.", "James", "Sing"),
        ("The sheep grazes.", "sheep", "Plur,Sing"),
        ("These sheep grazes.", "sheep", "Plur"),
        ("A lot of dogs is here.", "lot", "Plur"),
        ("Some of the water are cold.", "Some", "Sing"),
        ("A number of dogs is here.", "number", "Plur"),
        ("The number of dogs are growing.", "number", "Sing"),
        ("You are here.", "You", None),
    ],
)
def test_a_noun_has_the_number_of_its_form_and_not_of_its_verb(text, form, number):
    assert word_of(text, form).features.get("Number") == number


@pytest.mark.parametrize(
    ("text", "form", "lemma", "shown"),
    [
        ("He bark loudly.", "bark", "bark", ("Ind", "Plur", None, "1,2")),
        ("They barks loudly.", "barks", "bark", ("Ind", "Sing", "3", None)),
        ("I were happy.", "were", "be", ("Ind", "Plur", None, "2")),
        ("We was happy.", "was", "be", ("Ind", "Sing", "1,3", None)),
        ("She’s eaten the cake.", "’s", "have", ("Ind", "Sing", "3", None)),
        ("The dog hit the ball.", "hit", "hit", ("Ind", None, None, None)),
        ("He won't go.", "wo", "will", (None, None, None, None)),
        ("He can swim.", "swim", "swim", (None, None, None, None)),
        ("Close the door.", "Close", "close", ("Imp", None, None, None)),
        ("If I were rich, I would travel.", "were", "be", ("Sub", None, None, None)),
    ],
)
def test_a_verb_shows_what_its_form_shows(text, form, lemma, shown):
    verb = word_of(text, form)
    assert (
        verb.lemma,
        *map(verb.features.get, ("Mood", "Number", "Person")),
        verb.misc_value("OrPerson"),
    ) == (lemma, *shown)


def test_that_is_relative_or_demonstrative():
    assert word_of("The dog that barks is here.", "that").feats == "PronType=Rel"
    assert word_of("I like that dog.", "that").feats == "Number=Sing|PronType=Dem"


@given(st.text("ab'’ .,#_|=*\t\né1", min_size=1, max_size=40).filter(str.strip))
def test_anything_gets_one_proposed_tree_that_can_be_saved(text):
    tree = parse(text)
    assert [word.deprel for word in tree.roots] == ["root"] and not find_cycle([word.head for word in tree])
    assert "".join(word.form for word in tree) == "".join(text.split())
    assert tree.is_proposed and tree.meta("model") == "english"
    assert parse_treebank(to_conllu(Treebank("typed", (tree,))))[0].words == tree.words


def test_a_blank_is_refused():
    with pytest.raises(InputError, match="no sentence"):
        parse(" \n")


def test_the_best_tree_is_found():
    trees = [heads for heads in product(range(5), repeat=4) if heads.count(0) == 1 and not find_cycle(heads)]
    for scores in np.random.default_rng(0).normal(size=(100, 4, 5)):
        assert tuple(best_heads(scores)) == max(trees, key=lambda heads: scores[range(4), heads].sum())


@pytest.mark.parametrize(
    "text",
    [
        "Dogs bark",
        "I'm happy.",
        "john sleeps",
        "Priya texted Oluwaseun.",
        "A wug is here",
        "the dgo barks",
        "El Greco paints",
    ],
)
def test_english_is_recognised(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "El perro ladra.",
            "Die Kinder singen.",
            "De man is in de tuin",
            "Jan is ziek",
            "Les chats mangent.",
        ),
        *("Marie dort.", "Ram ne roti khayi", "ve ghar me the", "लड़का आता है", "1 2 3", ""),
    ],
)
def test_other_languages_are_not(text):
    assert not is_english(text)


def test_torch_waits_for_the_first_sentence():
    code = "import sys, agreeviz.english.parsing, agreeviz.english.recognising as r; r.is_english('Dogs bark'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_checkpoint_is_small_and_names_nobody():
    stems = bundled_network().vocabulary.inputs["stem"]
    assert CHECKPOINT.stat().st_size < 5e6
    assert "dog" in stems and not {"enron", "john", "iraq"} & set(stems)
    assert not any("@" in stem[1:] or set(stem) & set("123456789") for stem in stems)


def test_pairs_are_scored_by_rank_with_half_for_a_tie():
    rows = [
        ("a", "The dog barks.", "The dog bark."),
        ("b", "The dogs bark.", "The dog barks."),
        ("c", "The dog bark.", "The dog barked."),
    ]
    table = english.on_minimal_pairs(pd.DataFrame(rows, columns=["paradigm", "good", "bad"]))
    assert table["Forced choice"].tolist() == [1, 0.5, 0, 0.5]
    assert table["Verdicts wrong"].tolist()[:2] == [0, 0.5]


@pytest.mark.slow
def test_the_figures_on_real_english(cli):
    outcome = cli(
        "reproduce", "english", "--quick", "--treebanks", real_path("en_ewt-ud-test").parent, "--json"
    )
    assert outcome.code == 0, outcome.err
    (_, on_test), (*_, pairs) = json.loads(outcome.out).values()
    assert on_test["With relations"] >= 0.85 and on_test["Same tree after a flip"] >= 0.985
    assert pairs["Forced choice"] >= 0.96 and pairs["Verdicts wrong"] <= 0.04


@pytest.mark.slow
def test_rebuilding_resumes_and_gives_the_same_parser(cli, tmp_path, monkeypatch):
    sentences = real("en_ewt-ud-dev").sentences[:40]
    (tmp_path / f"{parser.FILE}.conllu").write_text(to_conllu(Treebank("few", sentences)), encoding="utf-8")
    monkeypatch.setattr(parser, "EPOCHS", 2)
    monkeypatch.setattr(parser, "_CLASSROOM_SENTENCES", 20)

    def interrupt(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        parser.train(sentences, tmp_path / "parser.unfinished", interrupt)
    assert (tmp_path / "parser.unfinished").exists()
    assert cli("rebuild", "parser", "--treebanks", tmp_path, "--out", tmp_path).code == 0
    unbroken = parser.train(sentences, tmp_path / "other", lambda share: None)
    assert read_network(tmp_path / "parser.npz").tagger.weight.equal(unbroken.tagger.weight.half().float())
    assert not (tmp_path / "parser.unfinished").exists()
