"""The two builders give one account of a sentence, and verdicts read it. The trees are model-labelled."""

import pytest

from agreeviz.formats.reader import parse_treebank
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import resolved
from agreeviz.syntax.structure import Role
from tests.samples import tree

TRANSITIVE = ["dogs NOUN _ 2 nsubj", "chase VERB _ 0 root", "cats NOUN _ 2 obj"]
EMBEDDING = ["we PRON _ 2 nsubj", "know VERB _ 0 root", "that SCONJ _ 5 mark", "dogs NOUN _ 5 nsubj", "chase VERB _ 2 ccomp", "cats NOUN _ 5 obj"]  # fmt: skip
CONJOINED = ["dogs NOUN _ 4 nsubj", "and CCONJ _ 3 cc", "foxes NOUN _ 1 conj", "chase VERB _ 0 root", "cats NOUN _ 4 obj"]  # fmt: skip
PENN = "(S (NP (NNS dogs)) (VP (VBP chase) (NP (NNS cats))))"
X_BAR = "[TP [DP [D the] [NP [N dogs]]] [T' [T will] [VP [V chase] [DP [D the] [NP [N cats]]]]]]"
PENN_EMBEDDING = f"(S (NP (PRP we)) (VP (VBP know) (SBAR (IN that) {PENN})))"
PENN_CONJOINED = "(S (NP (NP (NNS dogs)) (CC and) (NP (NNS foxes))) (VP (VBP chase) (NP (NNS cats))))"


def syntax_of(written):
    return analyse(parse_treebank(written)[0] if isinstance(written, str) else tree(*written))


def clause(syntax, verb):
    return syntax.clause_of(next(word for word in syntax.sentence if word.form == verb))


def nouns(syntax, nodes):
    """The first noun or pronoun of each, which is the same in either kind of tree."""
    words = [word for word in syntax.sentence.tokens if word.upos in ("NOUN", "PRON", "N")]
    return [next(w.form for w in words if node in (w, *syntax.ancestors(w))) for node in nodes]


@pytest.mark.parametrize(
    "written", [TRANSITIVE, PENN, X_BAR, EMBEDDING, PENN_EMBEDDING, CONJOINED, PENN_CONJOINED]
)
def test_either_kind_of_tree_has_the_same_subject_and_object(written):
    syntax = syntax_of(written)
    chasing = clause(syntax, "chase")
    assert nouns(syntax, chasing.filling(Role.SUBJECT)) == ["dogs"]
    assert nouns(syntax, chasing.filling(Role.OBJECT)) == ["cats"]
    assert syntax.clause_around(syntax.subject(chasing)) == chasing


@pytest.mark.parametrize("written", [EMBEDDING, PENN_EMBEDDING])
def test_a_lower_clause_keeps_its_arguments(written):
    syntax = syntax_of(written)
    knowing = clause(syntax, "know")
    assert nouns(syntax, knowing.filling(Role.SUBJECT, Role.OBJECT)) == ["we"]
    assert len(knowing.filling(Role.CLAUSAL_COMPLEMENT)) == 1


@pytest.mark.parametrize("written", [CONJOINED, PENN_CONJOINED])
def test_either_kind_of_tree_has_the_same_coordination(written):
    syntax = syntax_of(written)
    (coordination,) = syntax.coordinations.values()
    assert coordination.whole == syntax.subject(clause(syntax, "chase"))
    assert nouns(syntax, coordination.conjuncts) == ["dogs", "foxes"]


@pytest.mark.parametrize(
    "written",
    [
        ["dogs NOUN _ 2 nsubj", "run VERB _ 0 root", "and CCONJ _ 4 cc", "bark VERB _ 2 conj"],
        "(S (NP (NNS dogs)) (VP (VP (VBP run)) (CC and) (VP (VBP bark))))",
    ],
)
def test_conjoined_verbs_share_their_subject(written):
    syntax = syntax_of(written)
    assert nouns(syntax, [syntax.subject(clause(syntax, "bark"))]) == ["dogs"]
    assert not syntax.coordinations


@pytest.mark.parametrize(
    ("relation", "roles"), [("expl", [Role.EXPLETIVE]), ("expl:pv", []), ("expl:pass", [])]
)
def test_a_reflexive_particle_is_no_argument(relation, roles):
    syntax = syntax_of([f"se PRON _ 2 {relation}", "verb VERB _ 0 root"])
    assert [role for role, _ in clause(syntax, "verb").arguments] == roles


@pytest.mark.parametrize(("persons", "lowest"), [("31", "1"), ("23", "2"), ("12", "1")])
def test_conjuncts_have_their_lowest_person(persons, lowest):
    conjuncts = [{"Person": person} for person in persons]
    assert resolved(conjuncts, {"Person": "3"}, {}, dual=False) == {"Person": lowest}


def test_a_possessive_need_not_have_its_nouns_number():
    rows = [
        "our DET Number=Plur|Person=1|Poss=Yes 2 det",
        "dog NOUN Number=Sing 3 nsubj",
        "barks VERB Number=Sing|Person=3 0 root",
    ]
    assert report_on(tree(*rows), load_model("subject-only")).outcome == "derived"


@pytest.mark.parametrize(
    ("lower_verb", "person", "outcome"),
    [
        ("Number=Sing|Person=3", 3, "derived"),
        ("Number=Sing|Person=3", 1, "ruled out"),
        ("VerbForm=Inf", 1, "derived"),
    ],
)
def test_each_clause_licenses_its_own_arguments_if_it_agrees(lower_verb, person, outcome):
    rows = [
        "Ann PROPN Number=Sing 2 nsubj",
        "says VERB Number=Sing|Person=3 0 root",
        "Bo PROPN Number=Sing 4 nsubj",
        f"see VERB {lower_verb} 2 ccomp",
        f"someone PRON Number=Sing|Person={person} 4 obj",
    ]
    probe = {"copies": ["Number", "Person"], "meets": ["subject", "object"]}
    model = compiled(Grammar(must_reach="participants", probe=[probe]))
    assert report_on(tree(*rows), model).outcome == outcome
