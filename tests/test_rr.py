import json
import math
import re
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from agreeviz.draw.latex import latex_table
from agreeviz.formats.gallery import example
from agreeviz.rr import tables, typology
from agreeviz.rr.census import Census, shipped_census, shipped_index, take_census
from agreeviz.rr.clauses import words_in
from agreeviz.rr.grammar import Grammar, log_probability
from agreeviz.rr.layers import layered, stripped
from agreeviz.rr.parsing.parseval import heads
from agreeviz.rr.phrases import Constituency, bracketing, projective
from agreeviz.rr.rules import SPLITS, Design, locals_of, symbol
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import bundled_profile
from tests.conftest import real, real_path
from tests.samples import tree, trees

HEBREW = Constituency(bundled_profile("he"))
MARKING = frozenset({"def", "acc"})
DESIGNS = [
    Design(kind, splits, markov)
    for kind in ("rr", "sp")
    for splits in (frozenset(), frozenset(SPLITS))
    for markov in (None, 1)
]


@cache
def census(name):
    return take_census(real(name).sentences, suited_profile(name))


def rules(sent_id):
    sentence = example(f"hebrew-{sent_id}")
    steps = Grammar(shipped_census("Hebrew"), Design("rr", MARKING)).derivation(
        HEBREW(sentence)[0], [w.form for w in sentence]
    )
    return {step.rule for step in steps}


def test_example_3_has_the_papers_relations():
    sentence = example("hebrew-3")
    found = bracketing(HEBREW(sentence)[0].children[0], [word.misc_value("Translit") for word in sentence])
    assert found == (
        "(S (PROPN-SBJ dani) (VERB natan) (NP-OBJ (ADP-acc et) (DET-def ha) (NOUN matana)) "
        "(PP-COM (ADP-dat le) (PROPN dina)))"
    )


@pytest.mark.parametrize(("one", "other"), [("3", "4a"), ("3", "4b"), ("5a", "5b"), ("6a", "6b")])
def test_word_orders_differ_in_configuration_only(one, other):
    assert [rule.phase for rule in rules(one) ^ rules(other)] == ["configuration"] * 2


def test_definiteness_is_found_at_any_depth_of_a_construct_state():
    assert ("realization", "OBJ@S", ("NP.Def.Acc",)) in rules("6a") & rules("5a")


def test_a_lifted_word_fills_a_slot_and_is_no_argument():
    crossing = tree("o NOUN _ 4 obj", "s NOUN _ 3 nsubj", "v VERB _ 0 root", "inf VERB VerbForm=Inf 3 xcomp")
    assert [child.relation for child in HEBREW(crossing)[0].children[0].children] == [
        "",
        "SBJ",
        "PRD",
        "I-COM",
    ]


@given(trees(8))
def test_lifting_removes_crossings_and_moves_words_only_to_ancestors(sentence):
    lifted, _ = projective([word.head for word in sentence])
    arcs = [sorted((node, head)) for node, head in enumerate(lifted, 1)]
    assert not any(a < c < b < d for a, b in arcs for c, d in arcs)
    for word, head in zip(sentence, lifted, strict=True):
        above = [word.head]
        while above[-1]:
            above.append(sentence[above[-1]].head)
        assert head in above
    root = HEBREW(sentence)[0]
    assert [leaf.word for leaf in root.leaves()] == [word.id for word in sentence]
    assert heads(root) == dict(enumerate(lifted, 1))


@pytest.mark.parametrize("name", ["he_htb_r25-dev", "is_greynir-test"])
@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: f"{design}-{design.markov}")
def test_distributions_sum_to_one_layers_strip_off_and_parameters_multiply(name, design):
    grammar, totals = Grammar(census(name), design), defaultdict(float)
    for rule in grammar.counts:
        totals[rule.given] += grammar.p(rule)
    for tags in grammar.lexicon.entries.values():
        for tag, p in tags.items():
            totals[tag] += p
    assert list(totals.values()) == pytest.approx([1] * len(totals))

    def outline(phrase):
        relation = phrase.relation if design.kind == "rr" or phrase.relation == "PRD" else ""
        return phrase.label.category, relation, phrase.word, [*map(outline, phrase.children)]

    def nodes(node):
        return [node, *(inner for child in node.children for inner in nodes(child))]

    # The probability of a tree, counted afresh from the layered trees themselves.
    constituency = Constituency(suited_profile(name))
    roots = [constituency(sentence)[0] for sentence in real(name)]
    expansions = [
        [(n.symbol, tuple(c.symbol for c in n.children)) for n in nodes(layered(root, design)) if n.children]
        for root in roots
    ]
    counts = Counter(rule for used in expansions for rule in used)
    by_mother = Counter(mother for mother, _ in counts.elements())
    for sentence, root, used in list(zip(real(name), roots, expansions, strict=True))[:60]:
        steps = grammar.derivation(root, [word.form for word in sentence.tokens])
        expected = sum(math.log(counts[rule] / by_mother[rule[0]]) for rule in used)
        assert log_probability([step for step in steps if step.rule.phase != "spell-out"]) == pytest.approx(
            expected
        )
        labels = {
            symbol(local.label, local.parent, design.splits): local.label for _, local in locals_of(root)
        }
        labels |= {symbol(leaf.label, "", design.splits): leaf.label for leaf in root.leaves()}
        assert outline(stripped(layered(root, design), labels)) == outline(root)


def test_hebrew_agrees_with_the_direct_counts(cli):
    found = json.loads(cli("rr", "tables", real_path("he_htb_r25-train"), "--language", "he", "--json").out)
    shares = {
        order: 100 * count / sum(found["word_order"].values()) for order, count in found["word_order"].items()
    }
    assert shares == pytest.approx({"SVO": 79.2, "VSO": 13.8, "OVS": 3.7, "VOS": 2.0, "OSV": 1.3}, abs=3)
    marked = [
        kind["marked"] / (kind["marked"] + kind["unmarked"])
        for kind in [*found["object_marking"].values()][:2]
    ]
    assert marked == pytest.approx([1316 / 1379, 33 / 1490], abs=0.03)
    assert set(found["parameters"][0]) == {"phase", "given", "outcome", "count", "p"}


@pytest.mark.parametrize("file", ["he_htb-ud-dev", "he_iahltwiki-ud-test"])
def test_other_hebrew_treebanks_show_the_same_object_marking(file):
    shares = tables.object_marking(census(file)).rows.set_index(["given", "outcome"])["p"]
    assert shares["definite", "marked"] > 0.85 and shares["indefinite", "unmarked"] > 0.94


# The commonest order, whether definiteness is shown, and the markers that a tenth of the objects have.
TYPES = {
    "Hebrew": ("SVO", True, "unmarked Accusative"),
    "Arabic": ("VSO", True, "Accusative unmarked"),  # most Case endings are short vowels, and not written
    "Basque": ("SOV", True, "unmarked"),
    "English": ("SVO", True, "unmarked"),
    "Finnish": ("SVO", False, "Partitive Genitive unmarked"),  # UD Finnish calls a total object Genitive
    "French": ("SVO", True, "unmarked"),
    "German": ("SOV", True, "Accusative unmarked"),  # V is the main verb, and not the auxiliary
    "Hindi": ("SOV", False, "unmarked Accusative"),
    "Icelandic": ("SVO", True, "Accusative Dative unmarked"),
    "Irish": ("VSO", True, "unmarked"),
    "Japanese": ("SOV", False, "adposition"),
    "Marathi": ("SOV", False, "unmarked Accusative"),
    "Tamil": ("SOV", False, "Accusative unmarked"),
    "Turkish": ("SOV", False, "Accusative unmarked Dative"),
    "Urdu": ("SOV", False, "unmarked Accusative"),
}


@pytest.mark.parametrize("language", TYPES)
def test_each_built_in_language_has_its_known_type(language):
    (order, has_articles, markers), built_in = TYPES[language], shipped_census(language)
    rows = tables.object_marking(built_in, by_marker=True).rows
    counts = rows.groupby("outcome")["count"].sum()
    assert tables.word_order(built_in).rows["outcome"].iloc[0] == order
    assert set(rows["given"]) == ({"definite", "indefinite"} if has_articles else {"unknown"})
    assert set(counts[counts > 0.1 * counts.sum()].index) == set(markers.split())


def test_a_clause_is_no_object_for_word_order_and_unknown_is_a_key(cli):
    found = json.loads(cli("rr", "tables", real_path("ur_udtb-ud-dev"), "--json").out)
    assert "SVO" not in found["word_order"] and found["word_order"]["SOV"] > 100
    assert found["object_marking"]["indefinite"] == {"marked": 0, "unmarked": 0}
    assert (
        tables.as_dict(shipped_census("Japanese"), pd.DataFrame(), [])["object_marking"]["unknown"]["marked"]
        == 775
    )


def test_what_a_treebank_does_show_is_offered():
    assert "animacy" in tables.factors_shown(shipped_census("Tamil"))
    rows = tables.object_marking(shipped_census("Finnish"), "the clause's polarity", by_marker=True).rows
    assert rows.set_index(["given", "outcome"])["p"]["negative", "Partitive"] > 0.8


@pytest.mark.parametrize(
    ("rows", "definite"),
    [
        (["my PRON Poss=Yes 2 nmod:poss", "dog NOUN _ 3 obj"], True),
        (["this DET PronType=Dem 2 det", "dog NOUN _ 3 obj"], True),
        (["sifrei NOUN Definite=Cons 3 obj", "dani PROPN _ 1 compound"], True),
        (["sifrei NOUN Definite=Cons 3 obj", "limud NOUN _ 1 compound"], False),
        (["Boston PROPN _ 2 compound", "terrier NOUN _ 3 obj"], False),
    ],
)
def test_what_makes_a_noun_phrase_definite(rows, definite):
    assert HEBREW(tree(*rows, "v VERB _ 0 root"))[0].children[0].children[0].label.definite == definite


def test_a_counts_examples_mark_what_was_counted():
    treebank, counted = real("he_htb_r25-dev"), census("he_htb_r25-dev")
    marking, parameters = tables.object_marking(counted), tables.parameters(Grammar(counted, Design()))
    assert {
        treebank[at][word].relation for row in marking.rows.index for at, word in marking.places(row)
    } == {"obj"}
    row = parameters.rows.index[parameters.rows["given"] == "OBJ@S"][0]
    for at, head in parameters.places(row)[:20]:
        words = words_in(HEBREW(treebank[at])[0], head, parameters.slots(row))
        assert {treebank[at][word].relation for word in words} == {"obj"}


def test_the_shipped_counts_are_current_credited_and_wordless():
    for language in ("Hindi", "Icelandic", "Japanese", "Irish"):
        shipped, fresh = shipped_census(language), census(shipped_index()[language]["file"])
        assert (shipped.locals, shipped.clauses, shipped.objects) == (
            fresh.locals,
            fresh.clauses,
            fresh.objects,
        )
        assert "CC BY" in shipped.about["credit"]
        assert not re.search(
            "[\u0590-\u09ff\u3040-\u9fff]", repr([shipped.locals, shipped.clauses, shipped.objects])
        )


def test_a_row_leads_to_as_many_examples_as_it_counts():
    table = tables.parameters(Grammar(census("he_htb_r25-dev"), Design("rr", MARKING)))
    for row in table.rows.groupby("phase").head(2).index:
        assert len(table.places(row)) == table.rows["count"][row]


def test_intervals_are_wilsons():
    sentences = [tree("s NOUN _ 2 nsubj", "v VERB _ 0 root", "o NOUN _ 2 obj")] * 8
    sentences += [tree("v VERB _ 0 root", "s NOUN _ 1 nsubj", "o NOUN _ 1 obj")] * 2
    row = tables.word_order(take_census(sentences, None)).rows.iloc[0]
    for bound in (row["low"], row["high"]):  # where the score test just rejects
        assert abs(0.8 - bound) / math.sqrt(bound * (1 - bound) / 10) == pytest.approx(1.96)


def test_clause_types_come_from_the_annotation():
    sentences = [
        tree("v VERB Mood=Imp 0 root", "o NOUN _ 1 obj"),
        tree("who PRON PronType=Int 2 nsubj", "v VERB _ 0 root"),
        tree("s NOUN _ 2 nsubj", "v VERB _ 0 root", "? PUNCT _ 2 punct"),
    ]
    rows = tables.paradigm(take_census(sentences, None)).rows
    assert rows[["given", "outcome", "count"]].to_numpy().tolist() == [
        ["interrogative", "{SBJ,PRD}", 2],
        ["imperative", "{PRD,OBJ}", 1],
    ]


def test_differences_come_largest_first():
    found = tables.differences(
        *(tables.word_order(shipped_census(name)).rows for name in ("Irish", "Japanese")), 30
    )
    assert found["outcome"].tolist()[:2] == ["SOV", "VSO"] and found["count_one"][0] == 0


def test_the_corrected_entropy_is_nearly_unbiased_in_small_samples():
    p = np.array([0.5, 0.25, 0.125, 0.125])
    samples = np.random.default_rng(0).multinomial(30, p, 4000)
    assert typology.entropy(samples).mean() == pytest.approx(1.75, abs=0.015)


def test_typology_at_its_corners():
    def placed(subject, marked_object, orders):
        rows = {
            "S": f"s NOUN {subject} {{}} nsubj",
            "O": f"o NOUN {marked_object} {{}} obj",
            "V": "v VERB _ 0 root",
        }
        sentences = [tree(*(rows[part].format(order.index("V") + 1) for part in order)) for order in orders]
        return typology.position(take_census(sentences * 200, None))

    rigid, free = placed("_", "_", ["SVO"]), placed("Case=Nom", "Case=Acc", ["SVO", "OVS"])
    assert (rigid.freedom.value, rigid.marking.value) == (0, 0)
    assert (free.freedom.value, free.marking.value) == pytest.approx((1, 1), abs=0.01)
    assert typology.position(Census({}, Counter(), Counter(), Counter())) is None


def test_latex_keeps_words_as_text():
    assert r"\textbackslash{}input\{x\} \& $\square$" in latex_table(pd.DataFrame({"a": [r"\input{x} & □"]}))
