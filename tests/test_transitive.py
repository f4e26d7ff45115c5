from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.gallery import example
from agreeviz.rr import typology
from agreeviz.rr.census import shipped_census, take_census
from agreeviz.rr.transitive import PARAMETERS, ClauseGrammar, arguments_of, readings
from agreeviz.syntax.profile import bundled_profile
from tests.samples import tree

HEBREW = shipped_census("Hebrew")
GRAMMAR = ClauseGrammar.of(HEBREW, HEBREW)


def ranked(grammar, sent_id):
    return readings(grammar, arguments_of(example(sent_id), bundled_profile("he"), HEBREW))


@given(st.lists(st.tuples(st.sampled_from(list(PARAMETERS)), st.floats(0, 1)), min_size=1))
def test_every_distribution_sums_to_one_after_any_moves(moves):
    grammar = GRAMMAR
    for name, p in moves:
        grammar = grammar.moved(name, p)
    assert grammar.p(name) == p
    assert [sum(each.values()) for each in grammar.distributions.values()] == pytest.approx([1] * 4)


def test_a_readings_share_is_its_share_of_the_clauses_that_the_grammar_generates():
    grammar = GRAMMAR.edited({"OVS": 0.3, "subject like an object": 0.3, "definite object": 0.6})
    # (5b) is a definite noun with the object's marker, the verb, and a definite noun without.
    shapes = ((order, text.split()) for order, text in grammar.sample(40_000) if order[1] == "V")
    like_it = Counter(
        order for order, w in shapes if w[0] == w[3] == "the" and "-ACC" in w[1] and "-" not in w[4]
    )
    expected = {order: count / like_it.total() for order, count in like_it.items()}
    assert {each.order: each.share for each in ranked(grammar, "hebrew-5b")} == pytest.approx(
        expected, abs=0.02
    )


def test_et_beats_position_until_it_says_nothing():
    english = ClauseGrammar.of(shipped_census("English"), HEBREW)
    idle = GRAMMAR.edited({"definite object": 0.5, "subject like an object": 0.5})
    assert [ranked(each, "hebrew-5b")[0].order for each in (GRAMMAR, idle)] == ["OVS", "SVO"]
    assert ranked(english, "hebrew-5b")[0].share < ranked(GRAMMAR, "hebrew-5b")[0].share


@pytest.mark.parametrize(
    "language", ["Hebrew", "English", "Japanese", "Basque", "Russian", "Italian", "Hindi"]
)
def test_an_unmoved_grammar_lies_near_its_language(language):
    census = shipped_census(language)
    (freedom, marking), counted = ClauseGrammar.of(census, census).position(), typology.position(census)
    assert (freedom, marking) == (
        pytest.approx(counted.freedom.value, abs=0.08),
        pytest.approx(counted.marking.value, abs=0.1),
    )


def test_bad_input_is_named():
    with pytest.raises(InputError, match="Did you mean definite object"):
        GRAMMAR.moved("definit object", 0.5)
    with pytest.raises(InputError, match="no verb with"):
        arguments_of(
            intransitive := tree("s NOUN _ 2 nsubj", "v VERB _ 0 root"),
            None,
            take_census([intransitive], None),
        )


FRONTED = tree(
    "猫 NOUN _ 5 obj", "を ADP _ 1 case", "犬 NOUN _ 5 nsubj", "が ADP _ 3 case", "見た VERB _ 0 root"
)


@pytest.mark.parametrize("configuration", ["Hebrew", "Japanese"])
@pytest.mark.parametrize("known", [[], ["Japanese"]])
def test_markers_are_read_with_the_sentences_own_language(configuration, known):
    grammar = ClauseGrammar.of(shipped_census(configuration), shipped_census("Japanese"))
    best = readings(grammar, arguments_of(FRONTED, None, *map(shipped_census, known)))[0]
    assert best.order == "OSV" and best.share > 0.9


def test_a_pronoun_with_no_case_is_no_evidence_for_either_role():
    sentence = tree("lo PRON _ 2 obj", "vede VERB _ 0 root", "Gianni PROPN _ 2 nsubj")
    always_marked = GRAMMAR.edited({"definite object": 1})
    assert readings(always_marked, arguments_of(sentence, None))[0].object.text == "lo"


@given(
    st.lists(st.tuples(st.sampled_from(list(PARAMETERS)), st.floats(0, 1)), min_size=1),
    st.permutations(list(PARAMETERS)),
)
def test_resetting_the_sliders_one_by_one_restores_each_for_good(moves, order):
    grammar = GRAMMAR.edited(dict(moves))
    for done, name in enumerate(order, 1):
        grammar = grammar.restored(name, GRAMMAR)
        assert [grammar.p(each) for each in order[:done]] == pytest.approx(list(map(GRAMMAR.p, order[:done])))
        assert [sum(each.values()) for each in grammar.distributions.values()] == pytest.approx([1] * 4)
