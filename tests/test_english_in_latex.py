"""A paper's English examples have no glosses."""

import pytest

from agreeviz.formats.examples.table import read_table
from agreeviz.formats.examples.tex.reading import read_latex

PROSE = "\n\n" + "This is what the text goes on to say. " * 20


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{exe}\ex Agreement in the clause \begin{xlist}\ex[]{The dog barks.}\ex[*]{The dog bark.}"
        r"\end{xlist}\end{exe}",
        r"\ea \ea\label{a} The \emph{dog} barks. \hfill (Smith 2000) \ex *The dog bark. \z \z",
        r"\ex. \a. The dog barks. \b. \label{b} *The dog bark." + PROSE,
        r"\pex[exno=1] \a The dog barks. \a \ljudge* The dog bark. \xe",
    ],
)
def test_english_examples_keep_their_numbers_and_stars(tex):
    found = [(each.number, each.judgement, " ".join(each.words)) for each in read_latex(tex)]
    assert found == [("1a", "", "The dog barks."), ("1b", "*", "The dog bark.")]


@pytest.mark.parametrize(
    "tex",
    [
        r"\ea Der Hund bellt nicht. \z",
        r"\ea Agree: a probe finds the closest goal. \z",
        r"\ea The verb agrees with the object \\ \gll roTii khaaii\\ bread.F ate.F\\ \z",
    ],
)
def test_headings_definitions_and_other_languages_are_not_parsed(tex):
    assert all(each.glosses for each in read_latex(tex))


def test_only_an_english_row_of_a_table_needs_no_glosses():
    rows = read_table("Example,Gloss\nThe dog barks.,\nDer Hund bellt.,\n")
    assert [each.fault for each in rows] == ["", "it has no glosses"]
