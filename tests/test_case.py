from collections import Counter

import pytest

from agreeviz.errors import InputError
from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.profile import bundled_profile, parse_profile, profile_codes
from tests.conftest import real
from tests.samples import tree


def case_of(word, *adpositions, language="hi"):
    sentence = tree(
        word.format(head=len(adpositions) + 2), *(f"{a} ADP _ 1 case" for a in adpositions), "v VERB _ 0 root"
    )
    return CaseReader(language and bundled_profile(language))(sentence)[0]


@pytest.mark.parametrize(
    ("relation", "adpositions", "expected"),
    [
        ("nsubj", ["ने"], "Erg"),
        ("nsubj", ["نے"], "Erg"),
        ("obj", ["को"], "Acc"),
        ("nsubj", ["को"], "Dat"),
        ("iobj", ["ko"], "Dat"),
        ("obl", ["को"], "Obl"),
        ("nmod", ["की"], "Gen"),
        ("obl", ["से"], "Ins"),
        ("obl", ["में"], "Loc"),
        ("obl", ["के", "लिए"], "Obl"),
        ("obl", ["तक"], "Obl"),
        ("obj", [], "Acc"),
        ("nsubj", [], "Obl"),
    ],
)
def test_case_of_an_oblique_noun(relation, adpositions, expected):
    assert case_of(f"n NOUN Case=Acc {{head}} {relation}", *adpositions).value == expected


@pytest.mark.parametrize("word", ["x PRON Case=Acc,Erg {head} nsubj", "उसने PRON Case=Acc {head} nsubj"])
def test_fused_pronouns_are_ergative(word):
    assert case_of(word)[:2] == ("Erg", "pronoun")


def test_an_edit_beats_the_adposition():
    assert case_of("n NOUN Case=Acc {head} nsubj Case=Nom", "ने")[:2] == ("Nom", "edit")


def test_without_a_profile_feats_stand_as_written():
    assert case_of("n NOUN Case=Acc {head} nsubj", "ने", language=None).value == "Acc"


@pytest.mark.parametrize(
    ("name", "language"), [("hi_hdtb_small-dev", "hi"), ("hi_pud-first500", "hi"), ("ur_udtb-ud-dev", "ur")]
)
def test_real_subjects_are_often_ergative(name, language):
    cases = CaseReader(bundled_profile(language))
    subjects = Counter(
        case.value
        for s in real(name)
        for word, case in zip(s, cases(s), strict=True)
        if word.deprel == "nsubj"
    )
    assert subjects["Erg"] > 0.12 * subjects.total()


@pytest.mark.parametrize("code", profile_codes())
def test_bundled_profiles_load(code):
    assert bundled_profile(code).default


def test_a_misspelt_profile_entry_is_named():
    with pytest.raises(InputError, match="Did you mean default"):
        parse_profile(b'format = 1\nname = "x"\n[defualt]\nNumber = "Sing"', "x.toml")
