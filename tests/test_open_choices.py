"""What is drawn and judged where a grammar or a gloss leaves a choice."""

import pytest

import agreeviz
from tests.samples import CASES


def test_the_picture_shows_the_conjunct_that_the_verdict_took():
    examples = agreeviz.read(CASES / "languages/slovenian.txt")
    taken = {
        "the closest conjunct": "closest conjunct",
        "the first conjunct": "first conjunct",
        "resolved": "resolved",
    }
    seen = set()
    for report, found in zip(
        agreeviz.check(examples, "slovenian-conjuncts"),
        agreeviz.find_goals(examples, "slovenian-conjuncts"),
        strict=True,
    ):
        for way in (way for way in taken if report.outcome == "derived" and way in " ".join(report.analysis)):
            drawn = found._repr_svg_()
            assert [label for label in taken.values() if f">{label} " in drawn] == [taken[way]]
            seen.add(way)
    assert seen == set(taken)


@pytest.mark.parametrize(
    ("model", "example"),
    [
        (
            "pcc-strong",
            "(1) Esena tha tu stil-une.\n2SG.ACC FUT CL.3SG.M.GEN send-3PL\n‘They will send you to him.’",
        ),
        (
            "pcc-strong",
            "(1) beka tuna si mos-un\ngirl.NOM 2SG.ACC CL.3SG.DAT show.PST-3SG\n‘The girl showed you to him.’",
        ),
        ("hungarian-definite", "(1) Lát-ok valaki-t.\nsee-1SG.INDF someone-ACC\n‘I see someone.’"),
    ],
)
def test_a_strong_pronoun_is_no_clitic_and_someone_is_indefinite(model, example):
    assert agreeviz.check(example, model)[0].outcome == "derived"
