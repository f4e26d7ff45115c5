import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agreeviz
from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import find
from agreeviz.errors import InputError
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.reproduce.surface import to_sud
from agreeviz.trees.sentence import Word
from agreeviz.trees.treebank import Treebank
from tests.conftest import real, real_path
from tests.samples import conllu, trees

# Each clause beside what it means, for a matcher that tries every assignment.
ONE = {
    "{0} []": lambda a: True,
    "{0} [upos=NOUN|VERB]": lambda a: a.upos in ("NOUN", "VERB"),
    "{0} [Case<>Erg]": lambda a: a.features.get("Case") == "Nom",
    "{0} [!Gender, Number]": lambda a: "Gender" not in a.features and "Number" in a.features,
    '{0} [form="w1"|w2]': lambda a: a.form in ("w1", "w2"),
    "{0}.Gender = Fem": lambda a: a.features.get("Gender") == "Fem",
    "{0}.Gender": lambda a: "Gender" in a.features,
    "{0}.Number = *": lambda a: "Number" in a.features,
    "!{0}.Gender": lambda a: "Gender" not in a.features,
    "* -> {0}": lambda a: a.id,
    "* -[^obj]-> {0}": lambda a: a.id and a.deprel != "obj",
    "{0} [Probe=Yes]": lambda a: a.misc == "Probe=Yes",
}
TWO = {
    "{0} -> {1}": lambda a, b: b.id and b.head == a.id,
    "{0} -[nsubj|obj]-> {1}": lambda a, b: b.head == a.id and b.deprel in ("nsubj", "obj"),
    "{0} -[1=nsubj]-> {1}": lambda a, b: b.head == a.id and b.deprel.startswith("nsubj"),
    "{0} -[1<>obj, !2]-> {1}": lambda a, b: b.id and b.head == a.id and b.deprel not in ("obj", "nsubj:pass"),
    "{0} -[^nsubj|obj]-> {1}": lambda a, b: b.id and b.head == a.id and b.deprel not in ("nsubj", "obj"),
    "{0} < {1}": lambda a, b: a.id + 1 == b.id,
    "{0} << {1}": lambda a, b: a.id < b.id,
    "{0}[]; {1}[]; {0}.Number = {1}.Number": lambda a, b: (
        a.features.get("Number", 0) == b.features.get("Number")
    ),
    "{0}[]; {1}[]; {0}.Case <> {1}.Case": lambda a, b: (
        {a.features.get("Case"), b.features.get("Case")} == {"Nom", "Erg"}
    ),
}
OUTGOING = {"{0} -> *": lambda b: True, "{0} -[1=nsubj]-> *": lambda b: b.relation == "nsubj"}


def holds(sentence, form, *words):
    if form in OUTGOING:
        return any(map(OUTGOING[form], sentence.children(words[0].id)))
    return (ONE | TWO)[form](*words)


def clauses(names):
    name = st.sampled_from(names)
    clause = st.tuples(st.sampled_from([*ONE, *OUTGOING]), name) | st.tuples(
        st.sampled_from(list(TWO)), name, name
    )
    return st.lists(clause, min_size=1, max_size=3)


def assignments(sentence, wanted, bound):
    names = [name for name in dict.fromkeys(n for _, *names in wanted for n in names) if name not in bound]
    free = [word for word in (Word(0, "__0__"), *sentence) if word not in bound.values()]
    for words in permutations(free, len(names)):
        nodes = bound | dict(zip(names, words, strict=True))
        if all(holds(sentence, form, *map(nodes.get, names)) for form, *names in wanted):
            yield nodes


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.lists(trees(5), min_size=1, max_size=3),
    clauses("ABC"),
    st.lists(st.tuples(st.sampled_from(["with", "without"]), clauses("ABD")), max_size=2),
)
def test_matches_are_those_of_trying_every_injective_assignment(sentences, wanted, filters):
    items = [("pattern", wanted), *filters]
    text = "\n".join(
        f"{word} {{ {'; '.join(form.format(*names) for form, *names in each)} }}" for word, each in items
    )
    expected = [
        (position, sorted((name, word.id) for name, word in nodes.items()))
        for position, sentence in enumerate(sentences)
        for nodes in assignments(sentence, wanted, {})
        if all(any(assignments(sentence, each, nodes)) == (word == "with") for word, each in filters)
    ]
    found = find(Treebank("", tuple(sentences)), text)
    got = [(found.positions[row], sorted(found.words(row).items())) for row in range(len(found))]
    assert sorted(got) == sorted(expected)


def test_a_real_treebank_gives_what_a_loop_gives(cli):
    pattern = "pattern { V -[1=nsubj]-> S; V.Number <> S.Number } without { S -[case]-> K }"
    expected = [
        {"sent_id": sentence.sent_id, "nodes": {"V": word.head, "S": word.id}}
        for sentence in real("hi_hdtb_small-test")
        for word in sentence
        if word.relation == "nsubj"
        and {word.features.get("Number"), sentence[word.head].features.get("Number")} == {"Sing", "Plur"}
        and not any(other.deprel == "case" for other in sentence.children(word.id))
    ]
    found = json.loads(cli("find", real_path("hi_hdtb_small-test"), "--pattern", pattern, "--json").out)
    assert len(found) > 20 and sorted(found, key=str) == sorted(expected, key=str)


@pytest.mark.parametrize(
    "typed",
    [
        "pattern{V-[1=comp,2=obj,deep=lvc]->N;N[Number__psor=Plur]}",
        "% mine\r\npattern {\r\n  V -[comp:obj@lvc]-> N % why\r\n  N [form=“किताब”]\r\n}\r\n",
        "\ufeffpattern { V -> N; V [upos] } pattern { N [form=किताब]; }",
        '\u2068pattern { V -\u2060[1=comp]-\u2060> N; N [form="\u2068किताब\u2069"] }\u200b',
        "pattern { V -[aux]-> N } or pattern { V -[1=comp]-> N } or pattern { V [upos=VERB]; N < V }",
    ],
)
def test_the_ways_that_people_write_a_pattern(typed):
    treebank = parse_treebank(conllu("किताब NOUN Number[psor]=Plur 2 comp:obj@lvc", "v VERB _ 0 root"))
    assert list(find(treebank, typed)) == [{"sent_id": "1", "nodes": {"V": 2, "N": 1}}]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("global { is_tree }", "line 1, column 1 .*global"),
        ("pattern { A [] }\nwith { }", "line 2, column 1 .*this with is empty"),
        ('pattern { A [lemma=re"a.*"] }', "column 20 .*regular expressions"),
        ("pattern { A [lemma=/a/i] }", "regular expressions"),
        ("pattern { e: A -> B }", "named edges"),
        ("pattern { A ->> B }", "dominance"),
        ("pattern { * -[obj]-> * }", "“.” stands where a name should be"),
        ("pattern { A$ [] }", "not injective"),
        ("pattern { A [x]|[y] }", "disjunction"),
        ("pattern { A []; B []; delta(A,B) = 1 }", "delta"),
        ("pattern { A [] } commands { del_node A }", "commands"),
        ("pattern { A [upos=NOUN }", r"column 24 \(pattern . A .upos=NOUN ▶.\): “}” stands where “,” or “]”"),
        ("pattern { A [] B [] }", "column 16 .*“;” should"),
        ("pattern { Verb []; Verb.x = Vreb.x }", "no node Vreb. Did you mean Verb"),
        ("pattern { A -[label=obj]-> B }", "1, 2 and deep"),
        ("without { A [] }", "needs a pattern"),
        ("long distance", "Did you mean long-distance"),
        ("pattern { A[]; B[]; C[]; D[]; E[]; F[]; G[] }", "too many ways to match"),
    ],
)
def test_what_is_not_understood_is_named_at_its_place(pattern, message):
    with pytest.raises(InputError, match=message):
        find(gallery(), pattern)


@given(
    st.lists(
        st.sampled_from(
            [*'{}[];,|=!<>."% \nAB1*^', "pattern {", "with {", "without {", "->", "-[", "]->", "or", "upos"]
        )
    )
)
def test_any_text_gives_matches_or_a_message(pieces):
    try:
        found = find(gallery(), "pattern { A " + "".join(pieces) + "}")
    except InputError as error:
        assert "pattern" in str(error)
    else:
        assert len(found.table()) == len(found)


def test_a_slip_that_matches_nothing_is_pointed_out():
    assert find(gallery(), "pattern { A [upos=NOUM, Gendr=Fem]; A -[nsubjj]-> B }").notes() == [
        "No word here has the upos NOUM. Did you mean NOUN?",
        "No word here has Gendr. Did you mean Gender?",
        "No word here has the relation nsubjj. Did you mean nsubj?",
    ]


def telling(treebank, name):
    found = find(treebank, name)
    return {found.sentence(row).sent_id for row in found.telling({}).nonzero()[0]}


@pytest.mark.parametrize(
    ("file", "sent_id"), [("hi_hdtb_small-train", "dev-s639"), ("ur_udtb-ud-dev", "dev-s179")]
)
def test_real_long_distance_agreement_is_found_in_ud_and_sud(file, sent_id):
    treebank = real(file)
    assert sent_id in telling(treebank, "long-distance")
    assert sent_id in telling(Treebank("", tuple(map(to_sud, treebank))), "long-distance")
    assert len(telling(treebank, "long-distance")) < 20


@pytest.mark.parametrize(
    ("name", "shows", "does_not"),
    [
        ("long-distance", "4", "5"),
        ("object", "2", "1"),
        ("default", "3", "2"),
        ("dative-subject", "icelandic-2", "icelandic-1"),
    ],
)
def test_the_papers_examples_are_cases_of_their_constructions(name, shows, does_not):
    found = {match["sent_id"] for match in find(gallery(), name)}
    assert shows in found and does_not not in found


@pytest.mark.parametrize("name", constructions())
def test_each_construction_is_found_in_real_text_in_both_schemes(name):
    sentences = (*real("hi_hdtb_small-train"), *real("fr_sequoia-ud-dev"))
    ud, sud = (
        {match["sent_id"] for match in find(Treebank("", each), name)}
        for each in (sentences, tuple(map(to_sud, sentences)))
    )
    assert len(ud & sud) >= 0.3 * len(ud) > 0


def test_groups_have_wilsons_intervals_and_their_sentences(cli, tmp_path):
    rows = [f"n NOUN Gender={gender} 2 obj" for gender in ["Fem"] * 2 + ["Masc"] * 8]
    (file := tmp_path / "t.conllu").write_text("".join(conllu(row, "v VERB _ 0 root") for row in rows))
    options = (
        "--pattern",
        "pattern { V -[obj]-> O }",
        "--group-by",
        "O.Gender",
        "--conllu",
        tmp_path / "out.conllu",
    )
    _, fem = json.loads(cli("find", file, *options, "--json").out)
    assert fem == pytest.approx(
        {"O.Gender": "Fem", "count": 2, "total": 10, "p": 0.2, "low": 0.0567, "high": 0.5098}, abs=1e-4
    )
    assert [word.misc for word in agreeviz.read(tmp_path / "out.conllu")[9]] == ["Match=O", "Match=V"]


def test_scores_and_what_if_keep_to_a_pattern(cli):
    treebank, pattern = real("hi_hdtb_small-dev"), 'pattern { V -[nsubj]-> S; S -[case]-> K; K [form="ने"] }'
    table = agreeviz.find_goals(treebank, "hindi-hdtb").to_pandas()
    verbs = {(match["sent_id"], match["nodes"]["V"]) for match in find(treebank, pattern)}

    def is_meant(row):
        word = treebank[row.position][row.probe]
        return (row.sentence, word.head if word.relation in ("aux", "cop") else word.id) in verbs

    meant = table[table.apply(is_meant, axis=1)]
    scores = agreeviz.evaluate(treebank, "hindi-hdtb", pattern=pattern)
    assert (scores.probes, scores.overall) == (meant.marked.sum(), meant[meant.marked].right.mean())
    options = "--model", "hindi-hdtb", "--set", "case:Erg=9", "--json", "--pattern"
    changed = json.loads(cli("whatif", real_path("hi_hdtb_small-dev"), *options, pattern).out)
    assert changed["probes"] == len(meant) and changed["goal_changed"] > 0.5 * len(meant)
    nothing = cli("evaluate", "gallery", "--model", "hindi", "--pattern", "pattern { A [form=zzz] }")
    assert nothing.code == 2 and "matches no probe" in nothing.err


def test_case_is_the_one_that_the_search_reads_and_the_written_one_has_its_own_name():
    treebank = parse_treebank(
        conllu("राम PROPN Case=Acc 5 nsubj", "ने ADP _ 1 case", "उसे PRON Case=Acc,Dat 5 iobj",
               "चाय NOUN Case=Nom 5 obj", "दी VERB _ 0 root")
    )  # fmt: skip
    for each in treebank, Treebank("hi_hdtb_sud", tuple(map(to_sud, treebank))):
        found = find(each, "pattern { N [Case] }")
        assert list(found.values("N.Case")) == ["Erg", "Dat", "Nom"]
        assert list(found.values("N.Case__written")) == ["Acc", "Acc,Dat", "Nom"]
        assert "write Case__written" in found.notes()[0]
        for test in "Case=Erg", "Case__written=Acc":
            assert [match["nodes"] for match in find(each, f"pattern {{ N [{test}] }}")] == [{"N": 1}]
    assert not find(parse_treebank(conllu("er PRON Case=Nom 0 root")), "pattern { N [Case] }").notes()


@pytest.mark.parametrize("relation", ["ccomp", "obj"])
@pytest.mark.parametrize("finite", ["ki SCONJ _ 3 mark", "hogaa AUX _ 3 aux"])
def test_long_distance_agreement_does_not_enter_a_finite_clause(relation, finite):
    def matches(last):
        rows = (
            "kahaa VERB Number=Sing 0 root",
            "kaam NOUN Number=Sing 3 obj",
            f"karnaa VERB VerbForm=Inf 1 {relation}",
        )
        return len(find(parse_treebank(conllu(*rows, last)), "long-distance"))

    assert (matches("bhii PART _ 3 dep"), matches(finite)) == (1, 0)


@pytest.mark.parametrize(
    ("name", "probe", "relation", "conjunct"),
    [
        ("object", "Number[obj]=Sing", "obj", False),
        ("mismatch", "Number=Plur", "nsubj", False),
        ("resolved", "Number=Plur", "nsubj", True),
        ("closest-conjunct", "Number=Sing", "nsubj", True),
    ],
)
def test_the_predicate_of_another_clause_is_no_goal(name, probe, relation, conjunct):
    def matches(last, convert):
        rows = [f"v VERB {probe} 0 root", f"n NOUN Number=Sing 1 {relation}", last, "often ADV _ 1 advmod"]
        if conjunct:
            rows.append("m NOUN Number=Sing 2 conj")
        return len(find(Treebank("", tuple(map(convert, parse_treebank(conllu(*rows))))), name))

    assert matches("big ADJ _ 2 amod", lambda tree: tree) == 1
    assert (
        matches("is AUX Number=Sing 2 cop", lambda tree: tree)
        == matches("is AUX Number=Sing 2 cop", to_sud)
        == 0
    )
