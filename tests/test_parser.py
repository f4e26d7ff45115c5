import json
import math
from functools import cache
from itertools import combinations, pairwise, product

import nltk
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba import njit

from agreeviz.errors import InputError
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.reproduce import rr_grids
from agreeviz.results.ledger import shipped_results
from agreeviz.results.rr_grids import cells_of
from agreeviz.rr.census import shipped_census, take_census
from agreeviz.rr.grammar import log_probability
from agreeviz.rr.parsing import chart
from agreeviz.rr.parsing.compiling import compile_now, when_compiling
from agreeviz.rr.parsing.dependencies import to_dependencies
from agreeviz.rr.parsing.parser import MOST_WORDS, Parser, Token
from agreeviz.rr.parsing.parseval import evaluate, paired_bootstrap, tokens_of
from agreeviz.rr.parsing.pcfg import Pcfg
from agreeviz.rr.parsing.relations import with_relations
from agreeviz.rr.parsing.smoothing import smoothed_rules
from agreeviz.rr.parsing.typed import read_tokens
from agreeviz.rr.parsing.typical import typical_clause
from agreeviz.rr.phrases import Constituency
from agreeviz.rr.rules import Design
from agreeviz.syntax.profile import bundled_profile
from tests.conftest import real, real_path
from tests.samples import tree
from tests.test_rr import HEBREW, census

PHRASES, TAGS = ["S", "A", "B"], ["x", "y"]
BEST = frozenset({"head", "def", "acc"})
SIDES = st.tuples(
    st.sampled_from(PHRASES), st.lists(st.sampled_from(PHRASES + TAGS * 2), min_size=1, max_size=4).map(tuple)
)
GRAMMARS = st.dictionaries(SIDES, st.floats(0.05, 0.95), min_size=8, max_size=20)
WORDS = st.lists(
    st.dictionaries(st.sampled_from(TAGS), st.floats(0.1, 1), min_size=1), min_size=1, max_size=5
)


def brute_force(rules, words):
    """Every way to cut every span among the children of every unbinarized rule."""

    @cache
    def best(symbol, start, end, above):
        if symbol in TAGS:
            return words[start].get(symbol, 0) if end == start + 1 else 0
        found = [0]
        for (parent, children), p in rules.items():
            if parent == symbol and symbol not in above:  # a unary cycle cannot help
                chain = above | {symbol} if len(children) == 1 else frozenset()
                for cuts in combinations(range(start + 1, end), len(children) - 1):
                    spans = pairwise([start, *cuts, end])
                    found.append(
                        p * math.prod(best(c, *span, chain) for c, span in zip(children, spans, strict=True))
                    )
        return max(found)

    return best("S", 0, len(words), frozenset())


@pytest.mark.slow
@settings(max_examples=300)
@given(GRAMMARS, WORDS)
def test_the_best_score_and_tree_equal_brute_force(rules, words):
    rules = rules | {("S", ("A", "B")): 0.1, ("A", ("x",)): 0.2, ("B", ("y",)): 0.2}

    def probability(node):
        if not node.children:
            return words[node.start][node.symbol]
        return rules[node.symbol, tuple(c.symbol for c in node.children)] * math.prod(
            map(probability, node.children)
        )

    score, node = Pcfg(rules, TAGS, "S").best(words)
    expected = brute_force(rules, words)
    assert math.exp(score) == pytest.approx(expected, rel=1e-4, abs=0)
    assert (probability(node) if node else 0) == pytest.approx(expected, rel=1e-4, abs=0)


@pytest.mark.parametrize("design", [Design("rr", frozenset({"def"})), Design("sp", frozenset(), 1)], ids=str)
def test_best_scores_equal_nltks(design):
    sentences = [sentence for sentence in real("he_htb_r25-train") if len(sentence) <= 7][:50]
    parser = Parser(take_census(sentences, bundled_profile("he")), design, smoothed=False)
    grammar = parser.grammar
    productions = [
        nltk.ProbabilisticProduction(
            nltk.Nonterminal(rule.given),
            [nltk.Nonterminal(s) if s in grammar.totals else s for s in rule.outcome],
            prob=grammar.p(rule),
        )
        for rule in grammar.counts
    ]
    viterbi = nltk.ViterbiParser(nltk.PCFG(nltk.Nonterminal("ROOT"), productions), max_time=None)
    for sentence in sentences[:8]:
        root = HEBREW(sentence)[0]
        tags = [
            step.rule.given
            for step in grammar.derivation(root, ["_"] * len(sentence))
            if step.rule.phase == "spell-out"
        ]
        ours = parser.parse(tokens_of(sentence, root, with_tags=True))
        assert ours.log_probability == pytest.approx(math.log(next(viterbi.parse(tags)).prob()), abs=1e-4)


@pytest.mark.parametrize("kind", ["rr", "sp"])
def test_from_words_alone_the_score_is_that_of_the_trees_derivation(kind):
    parser, parsed = Parser(census("he_htb_r25-dev"), Design(kind, BEST, 1), smoothed=False), 0
    for sentence in real("he_htb_r25-test").sentences[:15]:
        forms = [word.form for word in sentence]
        parse = parser.parse([Token(form) for form in forms])
        if not parse.backed_off:  # so small a grammar does not cover everything
            parsed += 1
            steps = parser.grammar.derivation(parse.tree, forms)
            assert parse.log_probability == pytest.approx(log_probability(steps), rel=1e-5)
    assert parsed >= 3


def test_gold_tags_do_not_depend_on_the_tree():
    for sentence in real("hi_hdtb_small-dev").sentences[:40]:
        constituency = Constituency(bundled_profile("hi"))
        loose = [constituency.tag(word._replace(head=0, deprel="_")) for word in sentence]
        assert [token.tag for token in tokens_of(sentence, constituency(sentence)[0], True)] == loose


def test_backing_off_and_failing_are_reported_and_a_failure_is_a_miss():
    train = [
        tree("s NOUN Gender=Masc 2 nsubj", "v VERB Gender=Masc 0 root"),
        tree("s NOUN Gender=Fem 0 root"),
    ]
    test = [
        tree("s NOUN Gender=Fem 2 nsubj", "v VERB Gender=Masc 0 root"),
        tree("a ADJ _ 2 amod", "b ADJ _ 0 root"),
    ]
    scores = evaluate(
        Parser(take_census(train, None), Design("rr", frozenset({"gen"})), False), test, None, True
    ).summary
    assert (scores["backed_off"], scores["failed"]) == (1, 1)
    assert (scores["precision"], scores["recall"], scores["attachment"]) == (100, 50, 50)


@pytest.mark.slow
def test_a_hundred_words_parse_and_more_than_the_limit_are_refused():
    parser = Parser(shipped_census("Hebrew"), Design("rr", BEST, 1))
    assert (
        len(
            parser.parse(
                read_tokens(parser, "NOUN VERB ADP NOUN CCONJ " * 19 + "NOUN VERB ADP NOUN ADJ")
            ).tree.leaves()
        )
        == 100
    )
    with pytest.raises(InputError, match=f"{MOST_WORDS} words"):
        parser.parse(read_tokens(parser, "NOUN " * (MOST_WORDS + 1)))


def test_a_parse_becomes_a_dependency_tree_with_the_inputs_features():
    sentence, parser = example("hebrew-3"), Parser(shipped_census("Hebrew"), Design("rr", BEST, 1))
    converted = to_dependencies(parser.parse(tokens_of(sentence, HEBREW(sentence)[0], True)).tree, sentence)
    assert [(word.head, word.feats) for word in converted] == [(word.head, word.feats) for word in sentence]
    assert [word.deprel for word in converted] == ["nsubj", "root", "case", "det", "obj", "case", "obl"]
    assert converted.is_proposed


@pytest.mark.slow
def test_the_parse_command(cli, tmp_path):
    assert cli("rr", "parse", "dani/PROPN yashan/VERB").out == "(S (PROPN-SBJ dani) (VERB yashan))\n"
    assert "Gender=Fem\t2\tnsubj" in cli("rr", "parse", "a/NOUN.Fem b/VERB ./PUNCT-stop", "--conllu").out
    refused = cli("rr", "parse", "dani/PROPM")
    assert refused.code == 2 and "Did you mean PROPN" in refused.err
    (tmp_path / "one.conllu").write_text(to_conllu([example("hebrew-3")]))
    assert "NP-OBJ" in json.loads(cli("rr", "parse", tmp_path / "one.conllu", "--json").out)[0]["tree"]


def test_the_evaluate_command(cli):
    files = ["--train", real_path("he_htb_r25-dev"), "--test", real_path("he_htb_r25-test")]
    scores = json.loads(
        cli("rr", "evaluate", *files, "--splits", "head,def", "--gold-tags", "--max-words", 15, "--json").out
    )
    assert 55 < scores["f1"] < 90 and scores["sentences"] + scores["too_long"] == 491
    assert "Did you mean parent" in cli("rr", "evaluate", *files, "--splits", "parnet").err


def test_the_bootstrap_is_paired():
    noisy = np.array([[matched, 10, 10] for matched in [1, 8] * 20])
    assert paired_bootstrap(noisy + np.array([1, 0, 0]), noisy) == (10, 10, 10)


def test_a_tiny_run_of_the_grids(cli, monkeypatch):
    monkeypatch.setattr(rr_grids, "QUICK", rr_grids.Plan(12, 30, 8, ("Markovised",), (10,)))
    outcome = cli("reproduce", "rr", "--quick", "--treebanks", real_path("he_htb_r25-dev").parent, "--json")
    cells, best, curves = json.loads(outcome.out).values()
    assert (len(cells), len(best), len(curves)) == (44, 3, 2) and "converted from dependencies" in outcome.err


@pytest.mark.slow
def test_the_shipped_run_is_complete_and_the_code_still_gives_it():
    cells = cells_of(shipped_results("rr"))
    assert len(cells) == len(list(product(rr_grids.SEQUENCES, range(44), "RS")))
    recorded = shipped_results("rr")["runs"]["Hebrew, gold tags/Markovised/Head/DefAcc/RR"]["test"]
    parser = Parser(shipped_census("Hebrew"), Design("rr", BEST, 1))
    now = evaluate(parser, real("he_htb_r25-test").sentences, bundled_profile("he"), True, 40).summary
    assert (now["f1"], now["rules"]) == (pytest.approx(recorded["f1"], abs=0.15), recorded["rules"])


def test_smoothing_is_witten_bells():
    """Three clauses, in two of which a feminine S has its subject first. By hand, for that configuration."""
    rows = "s NOUN _ 2 nsubj", "v VERB Gender=Fem 0 root"
    sentences = [tree(*rows), tree(*rows), tree("v VERB Gender=Masc 0 root", "s NOUN _ 1 nsubj")]
    rules = smoothed_rules(take_census(sentences, None), Design("rr", frozenset({"gen"})))
    seen, coarser = (p for (given, _), p in rules.items() if given == "{PRD,SBJ}@S.Fem")
    assert (seen, coarser) == pytest.approx((2 / 3 + 1 / 3 * 2 / 3, 1 / 3))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "least"), [("rr", 71.6), ("sp", 72.4)])
def test_smoothing_adds_two_points_to_the_best_relative_frequencies(kind, least):
    parser = Parser(shipped_census("Hebrew"), Design(kind, frozenset({"parent", "head"}), 1))
    assert (
        evaluate(parser, real("he_htb_r25-test").sentences, bundled_profile("he"), True, 40).summary["f1"]
        >= least
    )


def test_a_parse_has_the_treebanks_relations_for_most_words():
    same = [
        word.relation == again.relation
        for sentence in real("he_htb_r25-dev")
        for word, again in zip(sentence, to_dependencies(HEBREW(sentence)[0], sentence), strict=True)
    ]
    assert sum(same) > 0.85 * len(same)


@pytest.mark.parametrize(
    "typed",
    [
        "NOUM VERB",
        "dani/propm",
        "dani/PROPN natan/VREB",
        "DET-dfe NOUN",
        "APD",
        "דני DTE",
        "noun vreb",
        "NOUN QQ VERB",
        "דני INTJ",
    ],
)
def test_a_mistyped_tag_is_not_taken_for_a_word(typed):
    parser = Parser(take_census([example("hebrew-3")], bundled_profile("he")), Design())
    assert [token.tag for token in read_tokens(parser, "NATO 1/2 dani")] == [None] * 3
    with pytest.raises(InputError, match="is not one of the tags"):
        read_tokens(parser, typed)


def test_tags_in_lower_case_are_tags_unless_the_line_is_of_words():
    english = tree("the DET _ 2 det", "part NOUN _ 3 nsubj", "works VERB _ 0 root", "not PART _ 3 advmod")
    parser = Parser(take_census([english], None), Design())

    def tags(text):
        return [token.tag and token.tag.category for token in read_tokens(parser, text)]

    assert tags("det noun verb part") == ["DET", "NOUN", "VERB", "PART"]
    assert tags("the part verb") == [None, None, "VERB"]
    assert tags("the odd verb works") == [None] * 4
    with pytest.raises(InputError, match="Did you mean DET"):
        tags("DTE NOUN")


@pytest.mark.parametrize(
    ("language", "typed", "relations"),
    [
        ("he", "PROPN VERB ADP-acc DET-def NOUN", "nsubj root case det obj"),
        ("Russian", "NOUN.Acc VERB NOUN.Nom PUNCT-stop", "obj root nsubj punct"),
        ("upper sorbian", "NOUN.Nom VERB NOUN.Acc PUNCT-stop", "nsubj root obj punct"),
    ],
)
def test_an_sp_parse_gets_a_subject_and_an_object(cli, language, typed, relations):
    printed = cli("rr", "parse", typed, "--train", language, "--grammar", "sp", "--conllu").out
    assert [word.deprel for word in parse_treebank(printed)[0]] == relations.split()


def test_relations_are_recovered_from_categories_alone():
    census, design = shipped_census("Hebrew"), Design("sp", frozenset({"head", "def", "acc"}))
    same = [
        own.relation == found.relation
        for root in (HEBREW(sentence)[0] for sentence in real("he_htb_r25-dev").sentences[:150])
        for own, found in zip(root.walk(), with_relations(root, design, census).walk(), strict=True)
        if own.relation in ("SBJ", "OBJ")
    ]
    assert sum(same) > 0.85 * len(same)


@pytest.mark.parametrize("language", ["Romanian", "Warlpiri"])
def test_a_built_in_grammar_parses_its_typical_clause(language):
    census = shipped_census(language)
    parser = Parser(census, Design("rr", frozenset({"head", "def", "acc"}), 1))
    found = parser.parse(read_tokens(parser, typical_clause(census))).tree
    assert {"SBJ", "OBJ"} <= {phrase.relation for phrase in found.walk()}


def test_after_compiling_ahead_a_real_parse_compiles_nothing():
    compile_now()
    parser, said = Parser(shipped_census("Warlpiri"), Design("rr", frozenset({"head"}), 1)), []
    with when_compiling(lambda: said.append("compiling")):
        assert parser.parse(read_tokens(parser, "NOUN NOUN VERB PUNCT-stop")).tree and not said
        njit(lambda: 1)()
    assert said == ["compiling"]
    assert len(chart.best_derivation.signatures) == len(chart.around.signatures) == 1
