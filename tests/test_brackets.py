from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_brackets, to_conllu
from agreeviz.rr.phrases import Constituency, bracketing
from tests.conftest import real

PENN = """( (S (NP-SBJ-1 (DT the) (NN dog))
  (VP (MD will) (VP (VB give) (NP (PRP her)) (NP (NNS bones)) (NP (-NONE- *)))) (. .)) )"""
GREYNIR = """( (META (ID-CORPUS x) (COMMENT ))
  (S0 (S-MAIN (IP (NP-SUBJ (person_et_nf_kvk Anna Eir (lemma Anna)))
     (VP (VP (so_1_þf_fh_p3_et_nt_gm les (lemma lesa))) (NP-OBJ (no_et_þf_kvk_gr bókina (lemma bók)))))) (grm \\))))"""


def as_rr(text):
    sentence = parse_treebank(text).sentences[0]
    return bracketing(Constituency(None)(sentence)[0].children[0], [word.form for word in sentence.tokens])


def test_penn_tags_give_relations_and_the_head_table_the_rest():
    verb_phrase = "(VP (MD will) (VP (VB give) (NP-COM (PRP her)) (NP-OBJ (NNS bones))))"
    assert as_rr(PENN) == f"(S (NP-SBJ (DT the) (NN dog)) {verb_phrase} (.-stop .))"


def test_greynir_has_morphology_in_its_tags():
    sentence = parse_treebank(GREYNIR).sentences[0]
    assert [word.form for word in sentence.tokens] == ["Anna Eir", "les", "bókina", ")"]
    assert sentence[3].feats == "Case=Acc|Definite=Def|Gender=Fem|Number=Sing"
    assert "Case" not in sentence[2].features


@pytest.mark.parametrize(
    "text",
    [
        "[TP [DP{case=erg, Gender=Masc} Rahul] [T' [T thaa]]]",
        "\ufeff(TP (DP[Case=Erg|Gender=Masc] Rahul)\r\n  (T' (T thaa)))",
    ],
)
def test_features_in_either_kind_of_bracket(text):
    sentence = parse_treebank(text).sentences[0]
    assert (sentence.text, sentence[1].feats) == ("Rahul thaa", "Case=Erg|Gender=Masc")
    assert parse_treebank(to_conllu([sentence])).sentences[0] == sentence


@pytest.mark.parametrize(
    ("broken", "cause"), [("(S (NN a)", "1 more ) should close it"), ("(S (NN a)))", "one ) too many")]
)
def test_an_unbalanced_tree_spoils_no_other(broken, cause):
    treebank = parse_treebank(f"(S (NN x))\n\n{broken}\n\n(S (NN z))")
    assert [sentence.text for sentence in treebank] == ["x", "z"]
    assert treebank.problems[0].line == 3 and cause in treebank.problems[0].cause


def test_a_tree_too_deep_is_refused():
    with pytest.raises(InputError, match="limit"):
        parse_treebank("(S " * 5000 + "a" + ")" * 5000)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            ["(", "(", ")", ")", "(NP", "(NN a)", "x", "\n\n", "#", "{a=b}", "[", "(-NONE- *)", "(S-SBJ"]
        )
    )
)
def test_any_brackets_give_trees_or_our_own_error(parts):
    with suppress(InputError):
        for sentence in parse_treebank("(S " + " ".join(parts) + ")"):
            assert len(Constituency(None)(sentence)[0].leaves()) == len(sentence.tokens)


@pytest.mark.parametrize(
    "typed",
    [
        "[TP [DP {Case=Nom, Gender=Fem} kitaab] [T' [T thii]]]",
        "[TP [DP[Case=Nom,Gender=Fem] kitaab] [T’ [T° thii]]]",
        "[TP [DP[NOM.F] kitaab] [T‘ [T0 thii]]]",
        "[TP [DP{nom, fem} kitaab] [T′ [T thii]]]",
        "[TP [DP1{Case:Nom,F}-2 kitaab] [T' [T thii]]]",
        "[.TP [.DP kitaab[Nom,Fem] ] [.T' [.T thii ] ] ]",
        "[TP [DP{Nominative,Feminine} [kitaab]] [T' [T [thii]]]]",
        "# a comment\r(1) *[TP [DP{Case=Nom,Gender=Fem} kitaab] [T' [T thii]]]\r",
    ],
)
def test_the_ways_that_people_type_a_tree(typed):
    clean = parse_treebank("[TP [DP{Case=Nom,Gender=Fem} kitaab] [T' [T thii]]]")[0]
    assert parse_treebank(typed)[0].words == clean.words


@pytest.mark.parametrize(
    ("features", "message"), [("Gendr=Fem", "Gender"), ("Case=Nomm", "be Nom"), ("wh", "not a feature")]
)
def test_a_misspelt_feature_is_refused(features, message):
    with pytest.raises(InputError, match=message):
        parse_treebank(f"[TP [DP{{{features}}} kitaab] [T thii]]")


def test_a_tree_comes_back_from_its_brackets():
    for sentence in [example("c-command"), example("phase"), *real("is_greynir-test").sentences[:100]]:
        again = parse_treebank(to_brackets(sentence))[0]
        assert [(w.form, w.xpos, w.features, w.head, w.misc) for w in again] == [
            (w.form, w.xpos, w.features, w.head, w.misc) for w in sentence
        ]


@pytest.mark.parametrize(
    "tex",
    [
        r"\Tree [.TP [.DP_{pl} dogs ] [.T' [.T_{\textsc{3pl}} are ] [.V^0 barking ] ] ]",
        r"\Tree [ [ dogs ].DP_pl [ [ are ].T$_{3pl}$ [ barking ].V ].T' ].TP",
        r"\Tree [.TP DP_{pl}\\dogs [.T' T\\{[3pl]}\\are [.V\\barking ] ].T' ].TP",
    ],
)
def test_qtrees_subscripts_late_labels_and_stacked_words(tex):
    assert (
        parse_treebank(tex)[0].words
        == parse_treebank("[TP [DP{PL} dogs] [T' [T{3PL} are] [V barking]]]")[0].words
    )
