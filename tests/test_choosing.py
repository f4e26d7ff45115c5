"""No result comes silently from the wrong model or profile."""

import json
import shutil
import warnings
from dataclasses import replace

import pytest

import agreeviz
from agreeviz.formats.reader import read_treebank
from agreeviz.reproduce.recipes.bundled import CORPORA
from agreeviz.search.model.choosing import WITH_WRITTEN_PROFILES, suited_models
from agreeviz.syntax.language import guess_language, official_language
from agreeviz.trees.catalogue import catalogue
from agreeviz.trees.treebank import Treebank
from tests.conftest import real, real_path
from tests.samples import CASES, conllu

BRACKETS = "[TP [DP{Number=Plur} dogs] [T' [T{Number=Plur} are] [VP [V barking]]]]"


def test_each_language_has_the_model_trained_on_it():
    assert {corpus.language: name for name, corpus in CORPORA.items()} == WITH_WRITTEN_PROFILES
    assert {"ka", "is", "quc", "ruc"} <= {official_language(entry.name) for entry in catalogue()}


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("en_ewt-ud-test.conllu", "english"),
        ("en_gum-ud-dev.conllu", "english"),
        ("en_notes.conllu", "no-grammar"),
        ("brackets.txt", "phrase-structure"),
    ],
)
def test_every_result_names_the_model_that_suits_the_file(cli, tmp_path, name, model):
    file = tmp_path / name
    file.write_text(BRACKETS) if name.endswith(".txt") else shutil.copy(
        CASES / "textbook" / "english.conllu", file
    )
    for command, *options in (["search"], ["check"], ["evaluate"], ["whatif", "--steps", 2]):
        result = json.loads(cli(command, file, *options, "--json").out)
        named = "found grammar" if (command, model) == ("check", "no-grammar") else model
        assert (result[0] if isinstance(result, list) else result)["model"] == named
        assert named in cli(command, file, *options).out
    for ending in ("svg", "tex", "dot", "html"):
        assert cli("export", file, "--position", 1, "--out", tmp_path / f"a.{ending}").code == 0
        assert model in (tmp_path / f"a.{ending}").read_text("utf-8").rpartition("Model: ")[2][:60]
    results = [
        agreeviz.find_goals(file),
        agreeviz.evaluate(file),
        agreeviz.what_if(file, steps=2),
    ]
    assert agreeviz.check(file)[0].model == model.replace("no-grammar", "found grammar")
    assert {result.model for result in results} == {model}


def test_files_that_suit_different_models_are_not_scored_together(cli, tmp_path):
    files = [
        shutil.copy(CASES / "textbook" / "french.conllu", tmp_path / name)
        for name in ("fr_gsd-ud-dev", "en_ewt-ud-dev")
    ]
    outcome = cli("evaluate", *files)
    assert outcome.code == 2 and "english, french" in outcome.err
    with pytest.raises(agreeviz.InputError, match="english, french"):
        agreeviz.evaluate(files)
    assert {report.model for report in agreeviz.check(files)} == {"english", "french"}


def test_a_language_without_a_model_is_said_to_have_none(cli, tmp_path):
    file = shutil.copy(CASES / "textbook" / "english.conllu", tmp_path / "ko_pud-ud-test.conllu")
    assert "No bundled model" in cli("evaluate", file).err
    with pytest.warns(UserWarning, match="No bundled model"):
        agreeviz.evaluate(file)


def test_a_loose_name_decides_no_profile(cli, tmp_path):
    hindi, marathi = real("hi_hdtb_small-dev").sentences, real("mr_ufal-ud-train").sentences
    assert [guess_language(name, hindi) for name in ("my_hindi", "marathi.conllu", "he_said")] == ["hi"] * 3
    assert [guess_language(name, marathi) for name in ("marathi.conllu", "hi_there", "hindi")] == [None] * 3
    official = real_path("hi_hdtb_small-dev")
    renamed = shutil.copy(official, tmp_path / "my_hindi.conllu.gz")
    loose, named = (json.loads(cli("rr", "tables", file, "--json").out) for file in (renamed, official))
    assert {key for key in named if loose[key] != named[key]} == {"treebank", "credit"}


def test_labels_that_the_model_has_never_seen_are_named_with_their_counts(cli, tmp_path):
    file = tmp_path / "sud.conllu"
    file.write_text(
        2 * conllu("a NOUN Case=Ergg 2 subj", "v VERB Gender=Masc 0 root", "b NOUN Gender=Fme 2 comp:obj")
    )
    for command in (["search"], ["check"], ["evaluate"], ["whatif", "--steps", 2]):
        said = cli(*command, file).err
        assert all(f"{label} (2)" in said for label in ("subj", "comp", "Case=Ergg", "Gender=Fme"))
    with pytest.warns(UserWarning, match=r"Case=Ergg \(2\)"), pytest.raises(agreeviz.InputError, match="SUD"):
        agreeviz.evaluate(file)
    assert "never seen" not in cli("evaluate", CASES / "textbook" / "hindi.conllu").err


def test_python_gets_the_readers_notes():
    with pytest.warns(UserWarning, match="Several roots"):
        agreeviz.read(conllu("a NOUN _ 0 root", "v VERB _ 0 root"))


SPANISH = """(1) María ha comido las manzanas
Mary.F.SG have.3SG eat.PTCP.M.SG the.F.PL apple.F.PL
‘Mary has eaten the apples.’

(2) *María han comidas las manzanas
Mary.F.SG have.3PL eat.PTCP.F.PL the.F.PL apple.F.PL
"""
NOT_HINDI = [
    *(CASES / "classics").glob("*"),
    *(path for path in (CASES / "textbook").glob("*") if path.stem not in ("hindi", "urdu")),
]


def test_with_no_model_chosen_another_language_gets_the_grammar_found_from_it():
    with pytest.warns(UserWarning, match="was found from these examples"):
        assert {(report.model, report.fits) for report in agreeviz.check(SPANISH)} == {
            ("found grammar", True)
        }
    assert "undecided" not in {report.outcome for report in agreeviz.check(SPANISH, "hindi")}


@pytest.mark.parametrize("path", sorted(NOT_HINDI), ids=lambda path: path.name)
def test_no_other_language_is_taken_for_hindi(path):
    assert set(suited_models(read_treebank(path))) == {"no-grammar"}


@pytest.mark.parametrize(
    "name", ["textbook/hindi.txt", "textbook/urdu.conllu", "handouts/gb4e.tex", "search/trees.conllu"]
)
def test_hindi_and_urdu_are_recognised_in_any_spelling(name):
    assert set(suited_models(read_treebank(CASES / name))) == {"hindi"}


def test_a_hindi_handout_does_not_vouch_for_a_spanish_example():
    mixed = (CASES / "textbook" / "hindi.txt").read_text("utf-8") + SPANISH
    assert [report.model for report in agreeviz.check(mixed)] == ["hindi"] * 10 + ["found grammar"] * 2


@pytest.mark.parametrize(
    ("name", "least", "most"), [("hi_pud-first500", 0.98, 1), ("mr_ufal-ud-train", 0, 0.01)]
)
def test_real_text_in_one_script_is_told_apart(name, least, most):
    models = suited_models(Treebank("mine", real(name).sentences))
    assert least <= models.count("hindi") / len(models) <= most


@pytest.mark.parametrize("where", ["feats", "misc"])
def test_a_misspelt_case_gives_no_verdict(where):
    subject, *rest = (sentence := agreeviz.example("1")).words
    subject = subject._replace(**{where: "Case=Nomm"})
    with pytest.warns(UserWarning, match="Case=Nomm"):
        (report,) = agreeviz.check(replace(sentence, words=(subject, *rest)), "hindi")
    assert report.outcome == "undecided" and "Case=Nomm" in report.why


def test_a_model_for_both_kinds_of_tree_judges_both():
    both = agreeviz.load_model("hindi").edited({"upos:DP": 1, "down:head": 1})
    assert all(report.fits for report in agreeviz.check(CASES / "textbook" / "hindi.conllu", both))
    for model, tree in (("phrase-structure", agreeviz.example("2")), ("hindi", BRACKETS)):
        with warnings.catch_warnings(action="ignore"):
            assert "not made for" in agreeviz.check(tree, model)[0].why
