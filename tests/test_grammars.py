"""Grammars as data, and probes that meet several goals."""

import json
from itertools import product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import agreeviz
from agreeviz.classics import systems
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.search import paper, rounds
from agreeviz.search.encode.concealing import TreeViewer
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.results import find_goals
from agreeviz.search.engine.walk import reach
from agreeviz.search.grammar import NARROWINGS, STOPS, Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import load_model, parse_grammar, parse_model
from agreeviz.search.model.grammar_words import describe
from agreeviz.search.verdicts.report import report_on
from agreeviz.search.visible import TRAITS
from tests.gradients import checked_gradient
from tests.samples import CASES, tree

RELATIONS = {"subject": "nsubj", "object": "obj", "indirect object": "iobj"}
CASES_SEEN = ["Nom", "Erg", "Acc", "Dat"]
IS = {
    "anything": lambda noun: True,
    "nothing": lambda noun: False,
    "participant": lambda noun: noun["Person"] != "3",
    "third person": lambda noun: noun["Person"] == "3",
    "speaker": lambda noun: noun["Person"] == "1",
    "addressee": lambda noun: noun["Person"] == "2",
    "plural": lambda noun: noun["Number"] == "Plur",
    "pronoun": lambda noun: noun["upos"] == "PRON",
    "preceding": lambda noun: noun["precedes"],
}


def interaction_and_satisfaction(rule, clause):
    """The goals that a probe meets, and the one that it shows. It shares no code with the search."""
    met = []
    for role in rule["meets"]:
        noun = clause.get(role)
        if not noun or noun["Case"] not in rule["cases"] or not all(IS[each](noun) for each in rule["only"]):
            continue
        narrow = IS[rule["narrows_to"] or "nothing"]
        if any(narrow(clause[each]) for each in met) and not narrow(noun):
            continue
        met.append(role)
        if IS[rule["stops_at"]](noun):
            return met, role
    if not met or rule["shows"] == "default":
        return met, None
    return met, met[0] if rule["shows"] == "first" else met[-1]


@st.composite
def rules(draw):
    stops_at = draw(st.sampled_from(STOPS))
    return {
        "copies": ["Number", "Person"],
        "meets": draw(st.lists(st.sampled_from(list(RELATIONS)), min_size=1, unique=True)),
        "cases": draw(
            st.one_of(st.just(CASES_SEEN), st.lists(st.sampled_from(CASES_SEEN), min_size=2, unique=True))
        ),
        "only": draw(
            st.lists(
                st.sampled_from(["participant", "third person", "plural", "pronoun", "preceding"]), max_size=1
            )
        ),
        "stops_at": stops_at,
        "narrows_to": None if stops_at == "anything" else draw(st.sampled_from([None, *NARROWINGS])),
        "shows": draw(st.sampled_from(["last", "first", "default"])),
    }


@st.composite
def clauses(draw):
    clause = {}
    for role in draw(st.lists(st.sampled_from(list(RELATIONS)), min_size=2, unique=True)):
        person = draw(st.sampled_from("123"))
        clause[role] = {
            "Person": person,
            "Number": draw(st.sampled_from(["Sing", "Plur"])),
            "Case": draw(st.sampled_from(CASES_SEEN)),
            "upos": draw(st.sampled_from(["PRON", "NOUN"])) if person == "3" else "PRON",
            "precedes": draw(st.booleans()),
        }
    return clause


def as_tree(clause, auxiliary):
    order = [
        *(r for r in clause if clause[r]["precedes"]),
        "verb",
        *(r for r in clause if not clause[r]["precedes"]),
    ]
    verb = order.index("verb") + 1
    rows = [
        "verb VERB _ 0 root"
        if role == "verb"
        else "{form} {upos} Case={Case}|Number={Number}|Person={Person} {head} {relation}".format(
            **clause[role], form=role.replace(" ", "-"), head=verb, relation=RELATIONS[role]
        )
        for role in order
    ]
    return tree(*rows, *([f"is AUX _ {verb} aux"] if auxiliary else []))


@settings(max_examples=120)
@given(rules(), st.lists(st.tuples(clauses(), st.booleans()), min_size=4, max_size=4))
def test_the_engine_is_interaction_and_satisfaction(rule, drawn):
    results = find_goals([as_tree(*each) for each in drawn], compiled(Grammar(probe=[rule])))
    for (clause, _), result in zip(drawn, results, strict=True):
        probe, roles = result.probes[-1], [None, *(word.form.replace("-", " ") for word in result.sentence)]
        assert ([roles[goal] for goal in probe.met], roles[probe.goal]) == interaction_and_satisfaction(
            rule, clause
        )


def with_random_weights(rule, sentence, seed):
    model = compiled(Grammar(probe=[rule | {"stops_at": "nothing", "only": []}]))
    keys = encode([sentence], model.encoding).keys
    return model.edited(
        dict(zip(keys, np.random.default_rng(seed).normal(0, 2, len(keys)).tolist(), strict=True))
    )


@settings(max_examples=40)
@given(rules(), clauses(), st.integers(0, 99))
def test_the_engine_gives_the_dense_equations(rule, clause, seed):
    model = with_random_weights(rule, sentence := as_tree(clause, True), seed)
    visible = TreeViewer(model.encoding).view(sentence)
    vocabulary = paper.vocabulary_of([visible])
    A = paper.transitions(
        paper.matrices_of(visible, vocabulary), paper.parameters_of(model.weights, vocabulary)
    )
    T = torch.tensor([[False] * len(TRAITS), *map(visible.traits, visible.sentence)], dtype=A.dtype)
    s, c = (
        torch.tensor([model.weights.get(f"{kind}:{trait}", 0.0) for trait in TRAITS], dtype=A.dtype)
        for kind in ("stop", "narrow")
    )
    for probe in next(find_goals([sentence], model)).probes:
        dense = rounds.attention(
            A, probe.id, model.steps, len(rule["meets"]), rounds.Satisfaction(T, s, c, rule["shows"])
        )
        np.testing.assert_allclose(probe.attention[-1], dense, atol=1e-10)
        assert dense.sum() == pytest.approx(1)


def test_rounds_have_a_gradient_and_run_many_settings_at_once():
    rule = {"copies": ["Person"], "meets": list(RELATIONS), "narrows_to": "participant"}
    sentence = tree(
        "a PRON Person=1 2 nsubj", "v VERB Person=1 0 root", "b PRON Person=3 2 obj", "c PRON Person=2 2 iobj"
    )
    model = compiled(Grammar(probe=[rule | {"stops_at": "nothing"}]))
    walk = reach(encode([sentence], model.encoding), 3)
    weights = (walk.graph.vector(model.weights) / 2).requires_grad_()
    gradient = checked_gradient(walk, weights)
    assert all(abs(gradient[key]) > 1e-9 for key in ("stop:any", "stop:speaker", "narrow:participant"))
    both = batched.search(walk, torch.stack([weights, -weights], 1))
    torch.testing.assert_close(
        both, torch.stack([batched.search(walk, weights), batched.search(walk, -weights)], 2)
    )


def clitics(recipient, theme):
    return tree(
        "she NOUN Number=Sing 4 nsubj",
        f"io PRON Case=Dat|Person={recipient} 4 iobj",
        f"do PRON Case=Acc|Person={theme} 4 obj",
        "shows VERB Number=Sing|Person=3 0 root",
    )


def banned(model):
    pairs = [pair for pair in product("123", repeat=2) if pair not in (("1", "1"), ("2", "2"))]
    outcomes = {">".join(pair): report_on(clitics(*pair), model).outcome for pair in pairs}
    assert "undecided" not in outcomes.values()
    return {pair for pair, outcome in outcomes.items() if outcome == "ruled out"}


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("strong", "1>2 2>1 3>1 3>2"),
        ("weak", "3>1 3>2"),
        ("me-first", "2>1 3>1"),
        ("descending", "2>1 3>1 3>2"),
    ],
)
def test_the_four_person_case_constraints(name, pairs):
    assert banned(load_model(f"pcc-{name}")) == set(pairs.split())


def test_one_slider_turns_the_weak_constraint_into_the_strong():
    weak = load_model("pcc-weak")
    assert banned(weak.edited({"unspoken/stop:participant": 16})) == banned(load_model("pcc-strong"))
    halfway = report_on(clitics("1", "2"), weak.edited({"unspoken/stop:participant": 8}))
    assert halfway.outcome == "undecided" and "tie whether do stops" in halfway.why


@pytest.mark.parametrize(
    ("subject", "theme", "right"),
    [("1", "2", "Person=1|Person[agr2]=2"), ("2", "1", "Person=2"), ("3", "1", "Person=1"), ("3", "3", "_")],
)
def test_a_nez_perce_complementizer_shows_all_that_it_met(subject, theme, right):
    def outcome(shown):
        rows = [
            f"s PRON Person={subject} 4 nsubj",
            f"o PRON Person={theme} 4 obj",
            f"calls VERB Person={subject} 0 root",
        ]
        return report_on(
            tree(f"ke SCONJ {shown} 4 mark", *rows), load_model("nez-perce-complementizer")
        ).outcome

    for shown in ("Person=1|Person[agr2]=2", "Person=1", "Person=2", "_"):
        assert outcome(shown) == ("derived" if shown == right else "ruled out")


def test_kaqchikel_has_a_person_probe_and_a_number_probe_for_one_slot():
    rows = [
        "they PRON Number=Plur|Person=3 2 nsubj",
        "saw VERB Number=Sing|Person=1 0 root",
        "me PRON Number=Sing|Person=1 2 obj",
    ]
    sentence, model = tree(*rows), load_model("kaqchikel-omnivorous")
    (filling,) = report_on(sentence, model).probes
    assert (filling["name"], filling["goal"], filling["beside"]) == (
        "person",
        3,
        [{"name": "number", "goal": 1}],
    )
    third = tree(rows[0], "saw VERB Number=Plur|Person=3 0 root", "him PRON Number=Sing|Person=3 2 obj")
    assert agreeviz.evaluate([sentence, third], model).overall == 1


def test_an_exception_does_not_lend_its_weights_to_the_general_rule():
    general = {"copies": "Number", "meets": "subject"}
    exception = {"copies": "Number", "meets": "object", "where": {"dependent": {"case": ["Erg"]}}}
    clauses = [
        tree(f"s NOUN Case={case} 3 nsubj", "o NOUN Case=Nom 3 obj", "v VERB Number=Sing 0 root")
        for case in ("Nom", "Erg")
    ]
    results = find_goals(clauses, compiled(Grammar(probe=[general, exception])))
    assert [result.probes[0].goal for result in results] == [1, 2]


HANDOUTS = {
    "languages/greek": "pcc-strong", "languages/italian": "pcc-weak", "languages/georgian": "georgian-cyclic",
    "languages/ojibwe": "ojibwe-prefix", "languages/slovenian": "slovenian-conjuncts", "languages/welsh": "welsh-pronouns",
    "languages/hungarian": "hungarian-definite", "languages/west-flemish": "flemish-complementizer",
    **{f"invented/{name}": name for name in systems() if name.startswith("pcc")},
}  # fmt: skip


@pytest.mark.parametrize("handout", HANDOUTS)
def test_each_system_gets_its_handout(handout):
    reports = agreeviz.check(CASES / f"{handout}.txt", HANDOUTS[handout])
    assert [(report.sent_id, report.why) for report in reports if not report.fits] == []


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("pcc-strong", "*Tis mas sistis-e. / 3SG.F.GEN 1PL.ACC introduce.PST-3SG / He introduced us to her."),
        ("pcc-weak", "Ce lo mand-ano. / 1PL.DAT 3SG.M.ACC send-PRS.3PL / They send it to us."),
        ("georgian-cyclic", "*me šen v-xat'av. / 1SG.NOM 2SG.DAT 1.SBJ-draw.PRS / I draw you."),
        ("ojibwe-prefix", "*w-noondaw-ig nini. / 3-hear-INV man / The man hears me."),
        ("welsh-pronouns", "Edrych-odd Siôn arn-i. / look-PST.3SG Siôn.M on-3SG.F / Siôn looked at her."),
        ("hungarian-definite", "*Én lát-ok téged. / 1SG.NOM see-1SG.INDF 2SG.ACC / I see you."),
        ("hungarian-definite", "Péter lát téged. / Peter.NOM see.3SG.INDF 2SG.ACC / Peter sees you."),
    ],
)
def test_sentences_that_no_handout_has(name, example):
    (sentence,) = parse_treebank("(1) {}\n{}\n‘{}’\n".format(*example.split(" / ")))
    report = report_on(sentence, load_model(name))
    assert report.fits, report.why


def test_a_participle_does_not_rule_out_a_good_pair_of_clitics():
    (sentence,) = parse_treebank(
        "(1) Mi ti hanno affidat-o.\n1SG.ACC 2SG.DAT have.3PL entrust.PTCP-M.SG\n‘They have entrusted me to you.’\n"
    )
    assert report_on(sentence, load_model("pcc-weak")).outcome != "ruled out"


@pytest.mark.parametrize("name", systems())
def test_a_grammar_is_written_and_read_back_and_travels_in_its_model(name):
    model = load_model(name)
    assert parse_grammar(model.grammar.to_toml().encode(), "other.toml") == model.grammar
    assert parse_model(model.to_json().encode(), "mine.json").encoding == model.encoding


def test_a_command_takes_a_grammars_own_file(cli, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('[[probe]]\ncopies = "person"\nmeets = ["Object", "subject"]\nstops_at = "participant"\n')
    (report, *_) = json.loads(
        cli("check", CASES / "languages" / "georgian.txt", "--model", file, "--json").out
    )
    assert (report["model"], report["fits"], report["probes"][0]["met"]) == ("mine", True, [2, 1])
    assert describe(load_model(file).grammar) == (
        "The verb agrees in person with the object if that is first or second person, and otherwise with the subject."
    )


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (
            'copies = "Person"\nmeets = "subjekt"',
            "probe → 1 → meets → 1: “subjekt” is not known here. Did you mean subject?",
        ),
        (
            'copies = "Person"\nmeet = "subject"',
            "“probe → 1 → meet” is not a known entry. Did you mean meets?",
        ),
        ('copies = "Person"\nmeets = "subject"\nwhere = { forms = ["a"] }', "Did you mean form?"),
        ('copies = "Persn"\nmeets = "subject"', "Did you mean Person?"),
        ('copies = "Person"\nmeets = "subject"\ncases = "Nomm"', "Nom?"),
        ('meets = "subject"', "probe → 1: say what it copies"),
        ('copies = "NounClass"\nmeets = "subject"', "NounClass needs a default"),
        ('copies = "Person"\nmeets = "subject"\nyields = true', "no probe before it"),
    ],
)
def test_an_error_names_its_place_and_the_nearest_word(lines, said):
    with pytest.raises(InputError) as refused:
        parse_model(f"[[probe]]\n{lines}\n".encode(), "mine.toml")
    assert said in str(refused.value)
