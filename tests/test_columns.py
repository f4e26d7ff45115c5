"""Tabs and fixed columns decide which gloss goes with which word. The examples are model-labelled."""

import pytest

from agreeviz.formats.reader import parse_treebank

TWO_EACH = [("Mira-ne", "Mira-ERG"), ("roTii", "flat.bread.F"), ("khaa lii", "eat.PFV.F")]
UNGLOSSED = [("Mira-ne", "Mira-ERG"), ("to", None), ("roTii", "bread.F"), ("khaa-ii", "eat-F")]
PLAIN = [("Mira-ne", "Mira-ERG"), ("roTii", "bread.F"), ("khaa-ii", "eat-F")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1)\tMira-ne\troTii\tkhaa lii\n\tMira-ERG\tflat bread.F\teat.PFV.F", TWO_EACH),
        ("(1)\ta.\tMira-ne\t\troTii\tkhaa lii\n\tMira-ERG\tflat bread.F\t\teat.PFV.F", TWO_EACH),
        ("(1) Mira-ne  roTii        khaa lii\n    Mira-ERG flat bread.F eat.PFV.F", TWO_EACH),
        ("(1) *Mira-ne  roTii        khaa lii\n     Mira-ERG flat bread.F eat.PFV.F", TWO_EACH),
        ("(1)\tMira-ne\tto\troTii\tkhaa-ii\n\tMira-ERG\t\tbread.F\teat-F", UNGLOSSED),
        ("(1) Mira-ne  to roTii   khaa-ii\n    Mira-ERG    bread.F eat-F", UNGLOSSED),
        ("(1)\tMira\troTii\tkhaa-ii\n\t\tbread.F\teat-F", [("Mira", None), *PLAIN[1:]]),
        ("(1)\tMira-ne roTii\tkhaa-ii\n\tMira-ERG\tbread.F\teat-F", PLAIN),
        ("(1)\tMira-ne\troTii\tkhaa-ii\n\tMira-ERG bread.F\teat-F", PLAIN),
        ("(1)\tMira-ne\troTii\tkhaa-ii\v\tMira-ERG\tbread.F\teat-F", PLAIN),
    ],
)
def test_the_layout_pairs_words_and_glosses(text, expected):
    (sentence,) = parse_treebank(text)
    assert [(word.form, word.misc_value("Gloss")) for word in sentence] == expected
