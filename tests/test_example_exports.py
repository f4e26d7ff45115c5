"""gb4e, expex and CSV exports read back the same, and compile under the preamble that they state."""

import shutil
import subprocess
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.draw.examples import examples_csv, to_expex, to_gb4e
from agreeviz.errors import InputError
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.glosses.understanding import LABELS, labels_of
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.trees.sentence import Sentence, Word
from tests.conftest import need


def to_csv(sentences, labels=None):
    return examples_csv(sentences, labels).decode("utf-8-sig")


every_export = pytest.mark.parametrize("export", [to_gb4e, to_expex, to_csv])
HANDOUT = parse_treebank(
    "(4) Georgian (Harris 1981)\na. kac-ma c'eril-i dac'era\n man-QQ letter-NOM wrote.3SG\n ‘\"Hi,\" wrote the man.’\n"
    "b. *kac-ma 24/7 ic'va\n man-QQ always lay.3SG\n(17) bavšv-i t'iris\n child-NOM cries.3SG\n ‘The child cries.’"
).sentences
TREE = parse_treebank(
    "*[TP [DP_i{Number=Plur} the cats] [T' [T{Number=Sing} has] [VP [DP t_i] [V slept]]]]"
).sentences


def content(sentences):
    return [
        (each.sent_id, each.words, sorted(each.with_meta(sent_id=None, **{LABELS: None}).comments))
        for each in sentences
    ]


def read_back(text):
    treebank = parse_treebank(text)
    assert not treebank.problems
    return treebank.sentences


PIECES = [
    *"aZ7-=.:/*?()[]{}<>\"'`‘’,!%#$&_^~\\+@ ",
    *"ʔəжकש∅⟨ᵢ·□",
    "ERG",
    "3SG",
    "t",
    "pro",
    "--",
    "\\ex",
    "24/7",
]
texts = (
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=5)
    .map(lambda pieces: " ".join(unicodedata.normalize("NFC", "".join(pieces)).split()))
    .filter(bool)
)


@st.composite
def examples(draw):
    pairs = draw(st.lists(st.tuples(texts, st.none() | texts), min_size=1, max_size=4))
    words = [
        Word(at, form, head=at - 1, deprel="dep").with_misc(Gloss=gloss)
        for at, (form, gloss) in enumerate(pairs, 1)
    ]
    return Sentence(tuple(words)).with_meta(
        sent_id=draw(st.sampled_from(["1", "2a", "3.1-ii"]) | texts),
        judgement=draw(st.sampled_from(["", "*", "??", "%", "#", "*?"])),
        text_en=draw(st.none() | texts),
        source=draw(st.none() | texts),
    )


@pytest.mark.slow
@every_export
@settings(max_examples=150)
@given(sentences=st.lists(examples(), min_size=1, max_size=3, unique_by=lambda each: each.sent_id))
def test_any_examples_read_back_the_same(export, sentences):
    assert content(read_back(export(sentences))) == content(sentences)


@every_export
def test_the_gallery_reads_back_with_its_trees(export):
    assert content(read_back(export(gallery().sentences))) == content(gallery())


@every_export
def test_a_handout_needs_no_notes(export):
    assert [(each.sent_id, len(each)) for each in HANDOUT] == [("4a", 3), ("4b", 3), ("17", 2)]
    assert HANDOUT[0].translation == '"Hi," wrote the man.'
    assert "agreeviz" not in export(HANDOUT) and content(read_back(export(HANDOUT))) == content(HANDOUT)


@every_export
def test_settled_labels_travel_and_hold_for_an_edited_example(export):
    problems = EMPTY_SET.with_sentences(HANDOUT).with_label("QQ", "Case=Erg").with_label("ZZ", "")
    text = export(problems.sentences, problems.labels)
    assert content(read_back(text)) == content(problems.sentences)
    edited = read_back(text.replace("kac-ma", "kal-ma"))
    assert (edited[0][1].form, edited[0][1].features["Case"]) == ("kal-ma", "Erg")
    assert labels_of(edited) == problems.labels


@every_export
def test_an_edit_is_not_overruled_by_the_note(export):
    corrected = HANDOUT[2].with_meta(tree=None)
    text = export([corrected])
    (translated,) = read_back(text.replace("The child cries", "A child cries", 2))
    assert (translated.translation, translated.is_proposed) == ("A child cries.", False)
    (respelt,) = read_back(
        text.replace("t'iris \\\\", "mgeris \\\\")
        .replace("t'iris //", "mgeris //")
        .replace("t'iris\"", 'mgeris"')
    )
    assert (respelt[2].form, respelt.is_proposed) == ("mgeris", True)


@every_export
def test_a_constituency_tree_stays_one_when_edited(export):
    text = export(TREE)
    assert content(read_back(text)) == content(TREE)
    (edited,) = read_back(text.replace("slept]", "left]").replace("slept{]}", "left{]}"))
    assert edited.starred and edited.words == tuple(
        word._replace(form=word.form.replace("slept", "left")) for word in TREE[0]
    )


@every_export
@pytest.mark.parametrize("translation", ["‘Hi,’ he said", "‘", "an example, gloss, and more", "'tis `so'"])
def test_a_translation_stays_as_it_is(export, translation):
    sentence = HANDOUT[2].with_meta(text_en=translation)
    assert read_back(export([sentence]))[0].translation == translation


def test_a_table_without_its_examples_says_so():
    with pytest.raises(InputError, match="no column headed Example"):
        parse_treebank("Number,Judgement,Gloss,Translation\n1,*,cat.PL sleep.3SG,Cats sleep.\n")


def test_a_damaged_note_is_named():
    text = to_gb4e([HANDOUT[0], HANDOUT[2].with_meta(tree=None)]).replace("\t2\tnsubj", "\t9\tnsubj")
    assert "agreeviz note is damaged" in parse_treebank(text).problems[0].cause


SCRIPTS = {
    "ASCII": ['"a"', "24/7", "a--b", "x`y", "a//b", "@", "+"],
    "Icelandic": ["þórður", "«sá»"],
    "IPA and Cyrillic": ["ʔəɬqʷʼa", "t͡ʃʰɨŋ", "книгу", "кӏалэм", "βιβλίο", "t₁", "⟨ŋ⟩", "a→b✓"],
    "others": ["किताब", "ספר", "წიგნი"],
}


@pytest.mark.slow
@pytest.mark.parametrize("export", [to_gb4e, to_expex])
@pytest.mark.parametrize("script", SCRIPTS)
def test_no_letter_is_missing_under_the_stated_preamble(export, script, tmp_path):
    need(shutil.which("lualatex") and shutil.which("pdftotext"), "needs TeX Live and pdftotext")
    forms = SCRIPTS[script]
    words = tuple(Word(at, form).with_misc(Gloss=f"{form}-ERG") for at, form in enumerate(forms, 1))
    sentence = Sentence(words).with_meta(sent_id="12b", judgement="#", text_en=forms[0], source=forms[1])
    lines = export([sentence, *TREE]).split("\n")
    preamble = "\n".join(line[2:] for line in lines if line.startswith("% "))
    document = [r"\documentclass{article}", preamble, r"\begin{document}", *lines, r"\end{document}"]
    (tmp_path / "a.tex").write_text("\n".join(document), encoding="utf-8")
    run = subprocess.run(["lualatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    log = (tmp_path / "a.log").read_text(errors="replace")
    assert run.returncode == 0 and "Missing character" not in log, log[-1500:]
    printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / "a.pdf", "-"], text=True)
    assert "(12b)" in printed and "slept" in printed
    assert all(form in printed for form in forms if form in ("a--b", "þórður", "книгу", "ʔəɬqʷʼa", "წიგნი"))
