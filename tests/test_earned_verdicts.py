"""Verdicts that hang on what a subject is, on what features mean, and on the four rules for an earned “derived”."""

import csv
from dataclasses import replace

import pytest

import agreeviz
from agreeviz.corpus.finding import find
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.problems.grid import verdict_grid
from agreeviz.rr.census import take_census
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.search.wording.explain import intervention
from agreeviz.trees.treebank import Treebank
from tests.conftest import real
from tests.samples import CASES, tree

ROWS = list(csv.DictReader((CASES / "verdicts.tsv").read_text("utf-8").splitlines(), delimiter="\t"))


def read(text):
    if text[0] in "([":
        return parse_treebank(text)[0]
    if " | " in text:
        words, glosses, translation = text.split(" | ")
        return parse_treebank(f"(1) {words}\n{glosses}\n‘{translation}’\n")[0]
    cells = (word.split("/") for word in text.split())
    return tree(
        *(f"{form} {upos} {feats} {head} {relation}" for form, _, upos, feats, head, relation in cells)
    )


def report(model, text):
    sentence = read(text) if isinstance(text, str) else tree(*text)
    return report_on(sentence, load_model(model) if isinstance(model, str) else model)


def doubts(found):
    return [each["name"] for each in found.constraints if not each["violated"]]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["example"][:40])
def test_the_judged_examples(row):
    found, wanted = report(row["model"], row["example"]), row["outcome"]
    assert found.outcome != wanted[4:] if wanted.startswith("not ") else found.outcome == wanted, found.why


@pytest.mark.parametrize(
    ("noun", "verb", "outcome"),
    [
        ("Number=Count", "Number=Plur", "derived"),
        ("Number=Coll", "Number=Sing", "derived"),
        ("Number=Coll", "Number=Plur", "ruled out"),
        ("Gender=Com", "Gender=Fem", "derived"),
        ("Gender=Masc", "Gender=Com", "derived"),
        ("Gender=Com", "Gender=Neut", "ruled out"),
        ("Number=Sing|Polite=Form", "Number=Plur", "derived"),
        ("Number=Sing|Polite=Form", "Number=Sing", "derived"),
        ("Number=Sing|Polite=Infm", "Number=Plur", "ruled out"),
        ("Number=Plur", "Number=Sing|Person=0", "undecided"),
        ("Gender=Masc|SubGender=Masc1", "Gender=Masc", "derived"),
        ("Gender=Masc|Gendr=Masc", "Gender=Masc", "undecided"),
    ],
)
def test_what_features_mean(noun, verb, outcome):
    assert report("subject-only", [f"n NOUN {noun} 2 nsubj", f"v VERB {verb} 0 root"]).outcome == outcome


@pytest.mark.parametrize(
    ("model", "conjuncts", "number", "outcome"),
    [
        ("arabic-order", 2, "Plur", "ruled out"),
        ("arabic-order", 3, "Plur", "derived"),
        ("arabic-order", 3, "Dual", "ruled out"),
        ("english", 2, "Plur", "derived"),
        ("english", 2, "Sing", "ruled out"),
        ("icelandic", 2, "Dual", "derived"),
    ],
)
def test_conjuncts_add_up(model, conjuncts, number, outcome):
    noun = "n PROPN Case=Nom|Gender=Masc|Number=Sing"
    rows = [f"{noun} {conjuncts + 1} nsubj", *[f"{noun} 1 conj"] * (conjuncts - 1)]
    assert report(model, [*rows, f"v VERB Number={number}|Person=3 0 root"]).outcome == outcome


def test_a_probe_for_plurals_finds_two_singulars():
    rows = [
        "a NOUN Number=Sing 2 nsubj",
        "v VERB Number=Plur 0 root",
        "b NOUN Number=Sing 2 obj",
        "c NOUN Number=Sing 3 conj",
    ]
    found = report("kaqchikel-omnivorous", rows)
    assert (found.outcome, found.probes[0]["goal"]) == ("derived", 3)


OUTER = [
    "problem NOUN Number=Sing 7 nsubj:outer", "has AUX Number=Sing|Person=3 7 aux", "been AUX VerbForm=Part 7 cop",
    "that SCONJ _ 7 mark", "dogs NOUN Number=Plur 7 nsubj", "are AUX Number=Plur|Person=3 7 aux",
    "chasing VERB VerbForm=Part 0 root", "cats NOUN Number=Plur 7 obj",
]  # fmt: skip


@pytest.mark.parametrize("model", ["english", "english-clauses"])
def test_each_auxiliary_goes_with_its_own_subject(model):
    found = report(model, OUTER)
    goals = {probe["id"]: probe["goal"] for probe in found.probes}
    assert (found.outcome, goals[2], goals[6]) == ("derived", 1, 5)


def test_an_outer_subject_is_no_mismatch_and_no_part_of_the_word_order():
    assert not len(find(Treebank("", (tree(*OUTER),)), "mismatch").table())
    wrong = tree(*(row.replace("has AUX Number=Sing", "have AUX Number=Plur") for row in OUTER))
    assert len(find(Treebank("", (wrong,)), "mismatch").table()) == 1
    without_inner_subject = tree(
        "plan NOUN _ 3 nsubj:outer", "is AUX _ 3 cop", "feed VERB _ 0 root", "cats NOUN _ 3 obj"
    )
    assert not any(clause.word_order for clause in take_census([without_inner_subject], None).clauses)


def test_real_outer_subjects_are_hardly_ever_ruled_out():
    sentences = [
        s
        for split in ("dev", "test")
        for s in real(f"en_ewt-ud-{split}")
        if any("outer" in w.deprel for w in s)
    ]
    ruled_out = [s.sent_id for s in sentences if report_on(s, load_model("english")).outcome == "ruled out"]
    assert len(sentences) > 40 and len(ruled_out) <= 3, ruled_out


@pytest.mark.parametrize(
    ("subject", "verb", "outcome"),
    [
        ("I", "VBP like", "derived"),
        ("You", "VBP like", "derived"),
        ("We", "VBP like", "derived"),
        ("He", "VBP like", "ruled out"),
        ("I", "VBZ likes", "ruled out"),
    ],
)
def test_penn_pronouns_and_the_bare_present(subject, verb, outcome):
    assert (
        report("phrase-structure", f"(S (NP (PRP {subject})) (VP ({verb}) (NP (NNS apples))))").outcome
        == outcome
    )


def test_a_featureless_subject_is_not_passed_for_a_plural_object():
    found = report("phrase-structure", "[TP [DP John] [T' [T{3PL} are] [VP [V reading] [DP{PL} books]]]]")
    assert (found.outcome, found.probes[0]["goal"]) == ("undecided", 1)


@pytest.mark.parametrize(
    ("feature", "right", "wrong"),
    [("NounClass", "Bantu2", "Bantu7"), ("Number", "Plur", "Sing"), ("Gender", "Fem", "Masc")],
)
def test_an_adjective_that_is_plainly_wrong_earns_nothing(feature, right, wrong):
    def with_adjective(value):
        noun, verb = f"n NOUN {feature}={right} 3 nsubj", f"v VERB {feature}={right} 0 root"
        return report("subject-only", [noun, f"a ADJ {feature}={value} 1 amod", verb])

    assert (with_adjective(right).outcome, doubts(with_adjective(wrong))) == ("derived", ["Concord"])


SUBJECT, TALKED = "Gwyn PROPN Number=Sing 2 nsubj", "talked VERB Number=Sing 0 root"


@pytest.mark.parametrize(
    "rows",
    [
        [SUBJECT, TALKED, "about ADP Number=Sing|Person=3 4 case", "them PRON Number=Plur|Person=3 2 obl"],
        [SUBJECT, TALKED, "that SCONJ Number=Plur 5 mark", "she PRON Number=Sing 5 nsubj", "left VERB Number=Sing 2 ccomp"],
        [SUBJECT, "sees VERB Definite=Ind|Number=Sing|Person=3 0 root"],
    ],
)  # fmt: skip
def test_agreement_that_no_probe_checked_is_a_doubt(rows):
    assert doubts(report("subject-only", rows)) == ["Nothing is left unchecked"]


LONG_DISTANCE = [
    "kitaab NOUN Case=Nom|Gender=Fem|Number=Sing 2 obj", "paRhnii VERB Gender=Fem|VerbForm=Inf 3 xcomp Probe=No",
    "caahii VERB Aspect=Perf|Gender=Fem|Number=Sing 0 root",
]  # fmt: skip


def test_no_silent_subject_is_invented_for_long_distance_agreement():
    assert doubts(report("subject-only", LONG_DISTANCE)) == ["The analysis is earned"]
    named = report("subject-only", [*LONG_DISTANCE[:2], f"{LONG_DISTANCE[2]} Controller=1"])
    assert (named.outcome, named.analysis) == ("ruled out", [])


def test_no_silent_subject_stands_beside_a_shared_one():
    rows = ["yeled NOUN Gender=Masc 2 nsubj", "ba VERB Gender=Masc 0 root", "yashva VERB Gender=Fem 2 conj"]
    assert doubts(report("hebrew", rows)) == ["The analysis is earned"]


def test_a_reflexive_particle_leaves_room_for_a_silent_subject():
    assert report(
        "subject-only", ["se PRON Reflex=Yes 2 expl:pv", "lavan VERB Number=Plur|Person=3 0 root"]
    ).fits


def test_real_long_distance_agreement_is_never_derived_by_the_subject_alone():
    found = find(real("hi_hdtb_small-test"), "long-distance")
    for sentence in found.marked_sentences(list(range(len(found.table())))):
        matched = [word.id for word in sentence if "Probe" in (word.misc_value("Match") or "")]
        found = report_on(sentence, load_model("subject-only"))
        by_a_silent_subject = any(probe["silent"] for probe in found.probes if probe["id"] in matched)
        assert matched and not (found.fits and by_a_silent_subject), (
            sentence.sent_id,
            sentence.text,
            found.why,
        )


def test_twins_that_no_model_can_tell_apart_are_both_reported_as_that():
    good = tree(SUBJECT, TALKED).with_meta(sent_id="a")
    starred = replace(good, words=(good[1], good[2]._replace(form="talkt"))).with_meta(
        sent_id="b", judgement="*"
    )
    other = tree("Ann PROPN Number=Sing 2 nsubj", "left VERB Number=Sing 0 root")
    first, second, third = agreeviz.check([good, starred, other], "subject-only")
    assert "cannot tell it from (b)" in first.why and "cannot tell it from (a)" in second.why
    assert [each.fits for each in (first, second, third)] == [None, None, True]
    (column,) = verdict_grid(
        Treebank("", (good, starred, other)), {"mine": load_model("subject-only")}
    ).values()
    assert [cell.fits for cell in column] == [None, None, True]


def test_the_textbook_denies_no_tick_to_a_users_own_theory():
    welsh = compiled(Grammar(probe=[{"copies": ["Number", "Person"], "meets": "subject", "only": "pronoun"}]))
    assert report(welsh, ["walked VERB Number=Sing|Person=3 0 root", "men NOUN Number=Plur 1 nsubj"]).fits


def test_a_participle_that_is_the_main_verb_earns_no_tick_through_the_default():
    rows = [
        "laRkaa NOUN Case=Nom|Gender=Masc|Number=Sing 2 nsubj",
        "aayaa VERB Gender=Masc|Number=Sing|VerbForm=Part 0 root",
    ]
    found = report(load_model("hindi").edited({"default": 50}), rows)
    assert (found.outcome, found.fits) == ("derived", None) and "should agree with laRkaa" in found.why


def test_a_dative_that_is_raised_blocks_nothing_and_one_that_is_not_names_the_goal_behind_it():
    rows = [
        "virðast VERB Number=Plur|Person=3 0 root", "manninum NOUN Case=Dat|Number=Sing 1 nsubj",
        "hestarnir NOUN Case=Nom|Number=Plur 4 nsubj", "seinir ADJ Case=Nom|Number=Plur 1 xcomp",
    ]  # fmt: skip
    assert report("icelandic-datives", rows).outcome == "derived"
    assert report("icelandic-datives", [*rows, "það PRON _ 1 expl"]).outcome == "ruled out"
    trace = trace_search(example("icelandic-6"), load_model("icelandic-datives"))
    missed = next(word.form for word in trace.sentence if word.relation == "nsubj" and "Nom" in word.feats)
    assert f"closer than \u2068{missed}\u2069," in intervention(
        trace, trace.probes[0]
    ) or f"closer than {missed}," in intervention(trace, trace.probes[0])


def test_a_participant_is_licensed_in_its_own_clause_only():
    matrix = ["he PRON Number=Sing|Person=3 2 nsubj", "wants VERB Number=Sing|Person=3 0 root"]
    lower = ["see VERB VerbForm=Inf 2 advcl", "me PRON Number=Sing|Person=1 3 obj"]
    model = compiled(
        Grammar(must_reach="participants", probe=[{"copies": "Person", "meets": ["subject", "object"]}])
    )
    assert report(model, [*matrix, *lower]).outcome == "derived"
    found = report(model, [*matrix, "me PRON Number=Sing|Person=1 2 obj"])
    assert found.constraints == [{"name": "Person licensing", "violated": True}]


def test_a_grid_notices_a_tie_that_leaves_the_goal_where_it_was():
    examples = Treebank(
        "", (tree("a NOUN Number=Sing 2 nsubj", "v VERB Number=Sing 0 root", "b NOUN Number=Sing 2 obj"),)
    )
    outcomes = [
        verdict_grid(examples, {"mine": load_model("subject-only").edited({"down:obj": weight})})["mine"][
            0
        ].outcome
        for weight in (0, 15.95)
    ]
    assert outcomes == ["derived", "undecided"]


@pytest.mark.parametrize("verb", ["VBZ bites", "VBP bite"])
def test_a_bracketed_relative_clause_with_no_trace_is_undecided(verb):
    text = f"(S (NP (NP (NNS dogs)) (SBAR (WHNP (WDT that)) (S (VP ({verb}))))) (VP (VBP bark)))"
    assert doubts(report("phrase-structure", text)) == ["A written subject"]
