"""A chapter has several languages, numbered statements and scanned pages. The glosses are model-labelled."""

import pytest

from agreeviz.formats.documents.pdf.reading import pdf_text
from agreeviz.formats.examples.document import read_examples
from agreeviz.formats.examples.plain import read_plain
from agreeviz.formats.examples.unglossed import STATEMENT
from agreeviz.formats.reader import read_treebank
from agreeviz.trees.treebank import Problem
from tests.test_pdf_examples import PICTURE, Text, drawn, example, pdf

SWAHILI = "(1) Swahili (Ashton 1944)\nki-tabu ki-me-anguka\n7-book 7SM-PRF-fall\n‘The book has fallen.’\n\n"
HINDI = "(2) Hindi (Bhatt 2005)\nlaRkii so-egii\ngirl.F sleep-FUT.3.F\n‘The girl will sleep.’\n\n"
ZULU = "(3) Zulu (Doke 1927)\numuthi u-wile\n3.tree 3-fall.PST\n‘The tree fell.’\n\n"


def read(text):
    return [found for _, found in read_examples(text, read_plain)]


@pytest.mark.parametrize(
    "listed",
    ["", "Abbreviations: numbers refer to noun classes; FUT future; PRF perfect; SM subject marker\n"],
)
def test_a_bare_number_is_a_class_only_in_the_languages_that_may_have_them(listed):
    _, hindi, zulu = read(SWAHILI + HINDI + ZULU + listed)
    assert "Person=3" in hindi[2].feats and "NounClass" not in hindi[2].feats
    assert "NounClass=Bantu3" in zulu[2].feats


def test_a_language_with_many_glosses_and_no_class_has_none():
    spanish = "({}) Spanish (Bello 1847)\nlos perros ladran\nthe.PL dog.PL bark.3\n‘The dogs bark.’\n\n"
    *_, last = read(SWAHILI + "".join(spanish.format(number) for number in range(2, 70)))
    assert "Person=3" in last[3].feats


def test_one_language_s_gender_does_not_hide_another_s_near_past():
    swahili, _ = read(SWAHILI.replace("PRF", "N.PST") + HINDI)
    assert "Tense=Past" in swahili[2].feats and "Gender" not in swahili[2].feats


@pytest.mark.parametrize(
    ("text", "is_example"),
    [
        ("The verb agrees with the highest object that is not marked.", False),
        ("No more than two OMs may occur together.", False),
        ("The objects on the table near the window are heavy.", True),
        ("The CEO of the firms is here.", True),
        ("*The subject of the clauses are missing.", True),
    ],
)
def test_a_numbered_statement_is_listed_and_not_judged(text, is_example):
    _, found = read(f"{SWAHILI}(2) {text}\n")
    assert (found.cause if isinstance(found, Problem) else None) == (None if is_example else STATEMENT)


@pytest.mark.parametrize("page", [example(1), [Text(60, 700, "The dog barks.")]])
def test_a_scanned_page_among_others_is_listed(page, tmp_path):
    data = pdf(drawn(page), PICTURE, drawn(page))
    (tmp_path / "a.pdf").write_bytes(data)
    (tmp_path / "kept.txt").write_text(pdf_text(data, "a.pdf"), encoding="utf-8")
    for name in ("a.pdf", "kept.txt"):
        treebank = read_treebank(tmp_path / name)
        (problem,) = treebank.problems
        assert len(treebank.sentences) == 2 and problem.cause.startswith("page 2 is a scan")
