"""A tick is earned: by the right goal, in every feature, under some analysis that the grammar permits."""

import json
import re
from dataclasses import replace

import pytest

import agreeviz
from agreeviz.editing.edits import set_feature
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.lessons.answers import set_scene
from agreeviz.lessons.lesson import Step
from agreeviz.reproduce.recipes.plain_clauses import LANGUAGES, plain_clauses
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.trees.controllers import stated_controller
from agreeviz.trees.labels import unlayered
from agreeviz.trees.sentence import format_pairs
from tests.samples import CASES, conllu, tree

TEXTBOOK = sorted((CASES / "textbook").glob("*.conllu"))
GIRL, COMES = (
    "laRkii NOUN Case=Nom|Gender=Fem|Number=Sing 2 nsubj",
    "aatii VERB Gender=Fem|Number=Sing 0 root",
)


def verdict(model, *rows, mark=None):
    return report_on(
        tree(*rows).with_meta(judgement=mark), load_model(model) if isinstance(model, str) else model
    )


def typed(text, model="hindi"):
    return report_on(parse_treebank(text)[0], load_model(model))


@pytest.mark.parametrize("file", TEXTBOOK, ids=lambda file: file.stem)
def test_the_textbook_comes_out_right_by_the_right_goals(cli, file):
    outcome = cli("check", file, "--model", file.stem, "--json")
    reports = json.loads(outcome.out)
    for sentence, report in zip(read_treebank(file), reports, strict=True):
        assert (report["outcome"], report["fits"]) == ("ruled out" if sentence.starred else "derived", True)
        assert (report["model"], report["tree"], report["judgement"]) == (
            file.stem,
            "given",
            sentence.judgement,
        )
        for probe in report["probes"]:
            assert stated_controller(sentence, sentence[probe["id"]], probe["layer"]) in (None, probe["goal"])
    assert outcome.code == 0
    assert reports == [report.to_dict() for report in agreeviz.check(file, file.stem)]


def is_whole(sentence):
    """A silent argument has any features, so only a clause that lacks none has a starred twin."""
    return not any(re.search(r"Controller\[\w+\]=0", word.misc) for word in sentence) and any(
        word.deprel == "nsubj" and word.head == sentence.roots[0].id for word in sentence
    )


def with_one_wrong_feature(sentence):
    probe = [word for word in sentence if "Controller" in word.misc][-1]
    name = [name for name in probe.features if unlayered(name) in ("Number", "Person")][len(sentence) % 2]
    wrong = {"Sing": "Plur", "Plur": "Sing", "1": "2", "2": "3", "3": "1"}[probe.features[name]]
    changed = probe._replace(feats=format_pairs({**probe.features, name: wrong}))
    return replace(sentence, words=tuple(changed if word is probe else word for word in sentence)).with_meta(
        judgement="*"
    )


@pytest.mark.parametrize(
    "name", ["hindi", "urdu", "marathi", "hebrew", "english", "french", "icelandic", "basque"]
)
def test_fresh_simple_clauses_and_their_starred_twins(name):
    model = load_model(name)
    left_out = {"acl:relcl", *(["conj"] if name == "hindi" else [])}  # the paper's model takes one conjunct
    sentences = [
        s
        for s in plain_clauses(LANGUAGES[model.language], 100, "fresh")
        if left_out.isdisjoint(w.deprel for w in s) and is_whole(s)
    ]
    reports = [
        report_on(each, model)
        for sentence in sentences
        for each in (sentence, with_one_wrong_feature(sentence))
    ]
    assert len(reports) > 100 and [report.why for report in reports if not report.fits] == []


def test_the_papers_4_and_5_as_a_user_types_them():
    glosses = "Vivek.M ERG book.F read-INF.{0} want-PFV.{1}.SG"
    four = typed("(4) Vivek ne [kitaab paRh-nii] chaah-ii\n" + glosses.format("F", "F"))
    five = typed("(5) Vivek ne [kitaab paRh-naa] chaah-aa\n" + glosses.format("M", "M"))
    six_b = typed("*Vivek ne [kitaab paRh-naa] chaah-ii\n" + glosses.format("M", "F"))
    assert [[probe["goal"] for probe in each.probes] for each in (four, five)] == [[3, 3], [0, 0]]
    assert four.analysis == ["long-distance agreement (paRh-nii)"] and "long-distance" in four.why
    assert five.analysis == ["a non-specific object without Case (kitaab)"]
    assert (four.fits, five.fits, six_b.fits, six_b.outcome) == (True, True, True, "ruled out")


def test_a_choice_that_the_user_has_made_stands():
    model = load_model()
    assert report_on(set_feature(example("4"), 4, "LDA", "No"), model).outcome == "ruled out"
    assert report_on(set_feature(example("5"), 3, "Case", "Nom"), model).outcome == "ruled out"


def test_a_search_keeps_to_the_tree_as_annotated():
    unflagged = set_feature(example("4"), 4, "LDA", "")
    assert agreeviz.find_goals(unflagged)[0].probes[-1].goal == 0
    assert agreeviz.evaluate(unflagged).overall == 0.5 and agreeviz.check(unflagged)[0].fits


BREAD = "roTii NOUN Case=Nom|Gender=Fem|Number=Sing 2 obj"


@pytest.mark.parametrize(
    ("model", "rows", "outcome", "goal"),
    [
        ("hindi", [BREAD, "khaataa VERB Aspect=Hab|Gender=Masc|Number=Sing 0 root"], "derived", "silent"),
        ("hindi", [BREAD, "khaaii VERB Aspect=Perf|Gender=Fem|Number=Sing 0 root"], "derived", 1),
        ("hindi", [BREAD, "khaayaa VERB Aspect=Perf|Gender=Masc|Number=Sing 0 root"], "ruled out", 1),
        ("hindi", ["jaatii VERB Gender=Fem 0 root", "thaa AUX Gender=Masc 1 aux"], "ruled out", "silent"),
        ("hindi", ["laRkii NOUN Gender=Fem 2 nsubj", "aataa VERB Gender=Masc 0 root"], "ruled out", 1),
        ("hebrew", ["sefer NOUN Number=Sing 2 obj", "katav VERB Number=Sing 0 root"], "derived", "silent"),
        ("french", ["chantez VERB Mood=Imp|Number=Plur|Person=2 0 root"], "derived", "silent"),
        ("english", ["you PRON Person=2 2 nsubj", "are VERB Number=Plur|Person=2 0 root"], "derived", 1),
        ("hebrew", ["ani PRON Person=1 2 nsubj", "kotevet VERB Gender=Fem 0 root"], "derived", 1),
    ],
)  # fmt: skip
def test_silent_arguments_and_open_features(model, rows, outcome, goal):
    report = verdict(model, *rows)
    assert (report.outcome, "silent" if report.probes[0]["silent"] else report.probes[0]["goal"]) == (
        outcome,
        goal,
    )


def test_a_pronoun_has_one_gender_for_all_its_probes():
    rows = ["maiM PRON Case=Nom|Person=1 2 nsubj", "jaataa VERB Gender=Masc 0 root"]
    outcomes = [
        verdict("hindi", *rows, f"was AUX Gender={gender} 2 aux").outcome for gender in ("Masc", "Fem")
    ]
    assert outcomes == ["derived", "ruled out"]


def test_urdu_gets_hindis_examples_right_too():
    assert all(report.fits for report in agreeviz.check(CASES / "textbook" / "hindi.conllu", "urdu"))


@pytest.mark.parametrize("case", ["Acc", "Dat"])
def test_a_marathi_object_in_laa_gives_the_default_whatever_its_case_is_called(case):
    rows = ["mulaane NOUN Case=Erg|Gender=Masc 3 nsubj", f"muliilaa NOUN Case={case}|Gender=Fem 3 obj"]
    verbs = [f"saw VERB Aspect=Perf|Gender={gender} 0 root" for gender in ("Neut", "Fem")]
    assert [verdict("marathi", *rows, verb).outcome for verb in verbs] == ["derived", "ruled out"]


def test_a_basque_complement_clause_is_third_person_singular():
    rows = [
        "haurrak NOUN Case=Abs|Number=Plur 2 nsubj",
        "datozela VERB Number[abs]=Plur|Person[abs]=3 3 ccomp",
    ]
    verbs = [
        f"diot VERB Number[abs]={number}|Person[abs]=3|Person[erg]=1 0 root" for number in ("Sing", "Plur")
    ]
    assert [verdict("basque", *rows, verb).outcome for verb in verbs] == ["derived", "ruled out"]


def test_a_relative_pronoun_has_its_antecedents_features():
    def rows(number):
        return (
            "dogs NOUN Number=Plur 0 root",
            "that PRON PronType=Rel 3 nsubj",
            f"bark VERB Number={number}|Person=3 1 acl:relcl",
        )

    assert [verdict("english", *rows(number)).outcome for number in ("Plur", "Sing")] == [
        "derived",
        "ruled out",
    ]


def test_a_basque_marker_needs_its_argument():
    marks = "Number[abs]=Sing|Person[abs]=3"
    child = "haurra NOUN Case=Abs|Number=Sing 2 nsubj"
    assert verdict("basque", child, f"dator VERB {marks} 0 root").outcome == "derived"
    extra = verdict("basque", child, f"du VERB {marks}|Number[erg]=Sing|Person[erg]=3 0 root")
    assert extra.outcome == "ruled out" and "finds no such argument" in extra.why
    missing = verdict(
        "basque", child, f"da VERB {marks} 0 root", "niri PRON Case=Dat|Number=Sing|Person=1 2 iobj"
    )
    assert missing.outcome == "ruled out" and "no [dat] marker" in missing.why


def test_georgian_finds_the_subject_in_any_case():
    for subject, thing in (("Nom", "Dat"), ("Erg", "Nom"), ("Dat", "Nom")):
        rows = [
            f"a NOUN Animacy=Anim|Case={subject}|Number=Plur 3 nsubj",
            f"b NOUN Case={thing}|Number=Sing 3 obj",
        ]
        report = verdict("georgian", *rows, "v VERB Number[subj]=Plur|Person[obj]=3|Person[subj]=3 0 root")
        assert report.outcome == "derived" and [probe["goal"] for probe in report.probes[:2]] == [1, 2]


@pytest.mark.parametrize("mark", [None, "*"])
@pytest.mark.parametrize(
    ("model", "rows", "cause"),
    [
        ("hindi", ["laRkii NOUN Gender=Fem 0 _", "aatii VERB Gender=Fem 0 _"], "no tree"),
        ("hindi", ["laRkii NOUN Gender=Fem 2 dep", COMES], "needs a relation"),
        ("hindi", [GIRL, "aa VERB _ 0 root"], "nothing to check"),
        ("hindi", [GIRL, "acchii ADJ Gender=Fem 0 root"], "Nothing searches"),
        ("hindi", ["kitaab NOUN Case=Nom|Number=Sing 2 nsubj", COMES], "Gender, which cannot be checked"),
        ("hindi", ["maiM PRON Case=Nom|Number=Sing 2 nsubj", "hai VERB Person=3 0 root"], "Person, which cannot"),
        ("hindi", [GIRL, "aatii VERB Gender=Fem|Number[abs]=Plur 0 root"], "Number[abs], for which hindi has no probe"),
        ("hindi", [GIRL.replace("nsubj", "subj"), COMES], "never seen subj"),
        ("hindi", [GIRL.replace("Nom", "Ergg"), COMES], "never seen Case=Ergg"),
        ("hindi", [GIRL, COMES, GIRL], "tie"),
        ("hindi", [GIRL, COMES, "Sita PROPN Case=Nom|Gender=Fem 1 conj"], "no rule for conjoined goals"),
        ("hindi", [GIRL, COMES, "baiThaa VERB Gender=Masc 2 conj"], "no rule for conjoined verbs"),
        ("hindi", [GIRL, COMES, "choTaa ADJ Gender=Masc 1 amod"], "its noun's Gender"),
        ("hindi", [GIRL.replace("NOUN", "NUON"), COMES], "NUON"),
        ("hebrew", ["yalda NOUN Number=Sing 0 root", "kotvim VERB Number=Plur 1 acl:relcl"], "that it modifies"),
        ("phrase-structure", [GIRL, COMES], "dependency tree"),
        ("french", ["elle PRON Gender=Fem 3 nsubj", "a AUX _ 3 aux", "dormi VERB Gender=Masc 0 root"], "avoir"),
    ],
)  # fmt: skip
def test_what_the_model_cannot_know_earns_nothing(model, rows, cause, mark):
    report = verdict(model, *rows, mark=mark)
    assert (report.outcome, report.fits) == ("undecided", None) and cause in report.why
    assert report.tree == ("none" if cause == "no tree" else "given")


def test_a_gloss_that_was_not_understood_holds_the_verdict_until_the_features_are_set():
    sentence = parse_treebank("laRkii aa-yii\ngirl.F.XYZ come-PFV.F.SG")[0]
    assert "XYZ" in report_on(sentence, load_model()).why
    assert report_on(set_feature(sentence, 1, "Number", "Sing"), load_model()).fits


def test_a_silent_subject_is_not_assumed_for_an_unknown_language():
    unknown = load_model("hebrew").model_copy(update={"language": None})
    assert verdict(unknown, "cantamos VERB Number=Plur|Person=1 0 root").outcome == "undecided"
    assert verdict("english", "am VERB Number=Sing|Person=1 0 root").outcome != "derived"


@pytest.mark.parametrize("mark", ["?", "??", "%", "#", "?*"])
def test_a_doubtful_mark_is_kept_and_gets_neither_tick_nor_cross(mark):
    report = typed(f"{mark}laRkii aa-yii\ngirl.F come-PFV.F.SG")
    assert (report.judgement, report.outcome, report.fits) == (mark, "derived", None)


def test_the_right_features_from_the_default_get_no_tick():
    lazy = load_model("english").edited({"default": 50})
    report = verdict(lazy, "dog NOUN Number=Sing 2 nsubj", "barks VERB Number=Sing|Person=3 0 root")
    assert report.fits is None and "should agree with dog" in report.why


@pytest.mark.parametrize(
    ("subject", "rest", "goal"),
    [
        ("[DP{Number=Plur} dogs]", "[V barking]", "dogs"),
        ("[DP{Number=Plur} dogs]", "[V chasing] [DP{Number=Sing} it]", "dogs"),
        ("[DP{Case=Nom,Number=Plur} dogs]", "[V chasing] [DP{Case=Nom,Number=Sing} it]", "dogs"),
        (
            "[DP [DP{Case=Gen,Number=Sing} Ann] [D' [D 's] [NP{Number=Plur} dogs]]]",
            "[V barking]",
            "[DP Ann 's dogs]",
        ),
        ("[DP there]", "[V sitting] [DP{Number=Plur} cats]", "cats"),
        ("[DP{Case=Erg,Number=Sing} he]", "[V seeing] [DP{Number=Plur} cats]", "cats"),
    ],
)
def test_t_finds_its_specifier_first(subject, rest, goal):
    sentence = parse_treebank(f"[TP {subject} [T' [T{{Number=Plur}} are] [VP {rest}]]]")[0]
    (report,) = agreeviz.check(sentence)
    assert (report.model, report.fits, sentence.name_of(report.probes[0]["goal"])) == (
        "phrase-structure",
        True,
        goal,
    )


def test_a_bare_object_is_not_nominative_beside_a_nominative_subject():
    text = "[TP [DP{Number=Plur} dogs] [T' [T{Number=Plur} are] [VP [V chasing] [DP{Number=Sing} it]]]]"
    nodes = agreeviz.find_goals(text)[0]._trace.encoded.nodes
    assert (nodes[1].case, nodes[4].case) == ("Nom", "Acc")


def test_check_takes_several_models_and_edits_and_exits_with_0(cli):
    file = CASES / "textbook" / "urdu.conllu"
    outcome = cli("check", file, "--model", "hindi", "--model", "nepali", "--json")
    pairs = [(report["model"], report["outcome"]) for report in json.loads(outcome.out)]
    assert outcome.code == 0 and pairs[2:4] == [("hindi", "derived"), ("nepali", "ruled out")]
    assert "2 ✓, 1 ✗" in cli("check", file, "--set", "case:Erg=11").err


def test_too_many_analyses_leave_a_sentence_undecided_and_not_ruled_out():
    infinitives = ["khaanii VERB Gender=Fem|VerbForm=Inf 2 xcomp"] * 6
    report = verdict("hindi", GIRL, COMES, *infinitives)
    assert report.outcome == "undecided" and "more than 32 analyses" in report.why


def test_a_lesson_gives_the_same_verdict():
    def answer(text):
        step = Step(title="t", question="q", ask="grammatical", tree=text)
        return set_scene(step, load_model, {}.get).quiz.answer

    assert answer(to_conllu([set_feature(example("4"), 4, "LDA", "")])) == "yes"
    assert answer("[TP [DP{Number=Sing} dog] [T' [T{Number=Plur} are] [VP [V barking]]]]") == "no"
    assert answer(conllu(GIRL.replace("Gender=Fem|", ""), COMES)) == "undecided"
