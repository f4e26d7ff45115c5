"""A PDF's examples are read by where their words stand. The glosses here are model-labelled."""

import random
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.documents.pdf.reading import MOST_PAGES, pdf_text
from agreeviz.formats.examples.plain import read_plain
from agreeviz.formats.examples.tex.reading import read_latex
from benchmarks.pdf_examples import Reading, readings

CASES = Path(__file__).parent / "cases" / "pdf"
HANDOUT = (CASES / "small-capitals.pdf").read_bytes()
PICTURE = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: float = 10


def drawn(texts: Sequence[Text]) -> str:
    return "\n".join(
        f"BT /F {size:f} Tf {x:f} {y:f} Td <{text.encode('cp1252').hex()}> Tj ET"
        for x, y, text, size in texts
    )


def pdf(*pages: str, trailer: str = "", page: str = "") -> bytes:
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for content in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{page}>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{table}{end}".encode()


def row(y: float, *cells: str, left: float = 100) -> list[Text]:
    return [Text(left + 70 * at, y, cell) for at, cell in enumerate(cells) if cell]


def example(number: int, y: float = 700, left: float = 100) -> list[Text]:
    return [
        Text(left - 40, y, f"({number})"),
        *row(y, "die", "Hunde", "bellen", left=left),
        *row(y - 12, "the.PL", "dog.PL", "bark.3PL", left=left),
        Text(left, y - 24, "‘The dogs bark.’"),
    ]


DOGS = Reading("", "die Hunde bellen", "the.PL dog.PL bark.3PL")


def read(data: bytes) -> list[Reading]:
    return list(readings(pdf_text(data, "a.pdf"), read_plain).elements())


def test_small_capitals_are_capitals() -> None:
    assert read(HANDOUT) == [
        Reading("", "Mira-ne roTii khaa-ii", "Mira.F-ERG bread.F.SG eat-PFV.F.SG"),
        Reading("*", "Mira-ne roTii khaa-yaa", "Mira.F-ERG bread.F.SG eat-PFV.M.SG"),
    ]


def test_a_browser_s_stacked_accents_and_shrunken_capitals() -> None:
    """The words are invented. Chromium printed them from a table."""
    text = pdf_text((CASES / "from-a-browser.pdf").read_bytes(), "a.pdf")
    assert text.splitlines() == ["(1)\tɔ̃̀ɖɛ́\tkʰafi", "\tdog.F.NOM\tgo out-PFV", "‘It went out.’"]


@pytest.mark.parametrize("seed", range(3))
def test_words_may_be_drawn_in_any_order(seed: int) -> None:
    texts = [*example(1), Text(90, 700, "*")]
    random.Random(seed).shuffle(texts)
    assert read(pdf(drawn(texts))) == [DOGS._replace(judgement="*")]


def test_a_turned_page_is_read_as_it_is_shown() -> None:
    assert read(pdf("0 1 -1 0 600 0 cm\n" + drawn(example(1, y=500)), page="/Rotate 90")) == [DOGS]


def test_positions_decide_the_columns() -> None:
    texts = [*row(700, "Hunde", "t", "bellen", "", "German"), *row(688, "dog.PL", "", "bark loudly")]
    assert pdf_text(pdf(drawn([Text(60, 700, "(1)"), *texts])), "a.pdf").splitlines() == [
        "(1)\tGerman",
        "\tHunde\tt\tbellen",
        "\tdog.PL\t\tbark loudly",
    ]


def test_indices_and_footnote_marks_are_no_part_of_a_word() -> None:
    texts = [*example(1), Text(200, 698, "i", 7), Text(266.7, 700, "."), Text(269.5, 704, "2", 7)]
    assert "Hunde_{i}\tbellen.²" in pdf_text(pdf(drawn(texts)), "a.pdf")
    assert read(pdf(drawn(texts))) == [DOGS]


def test_an_example_goes_on_past_a_footnote_a_page_number_and_a_running_head() -> None:
    head = Text(60, 760, "Agreement in German")
    note = [Text(60, 63, "1", 6), Text(64, 60, "Some speakers differ.", 8)]
    start = [Text(60, 112, "(2)"), *row(112, "die", "Hunde"), *row(100, "the.PL", "dog.PL")]
    rest = [*row(730, "bellen"), *row(718, "bark.3PL"), *row(706, "‘The dogs bark.’")]
    data = pdf(
        drawn([head, *example(1), *start, *note, Text(300, 30, "1")]),
        drawn([head, *rest, Text(300, 30, "2")]),
    )
    assert read(data) == [DOGS, DOGS]
    assert pdf_text(data, "a.pdf").endswith("‘The dogs bark.’\n\n¹Some speakers differ.\n")


def test_two_columns_are_read_one_after_the_other() -> None:
    texts = [text for at in range(6) for text in example(at + 1, 700 - 48 * (at % 3), 80 + 270 * (at // 3))]
    assert [each.number for each in read_plain(pdf_text(pdf(drawn(texts)), "a.pdf"))] == list("123456")
    assert read(pdf(drawn(texts))) == [DOGS] * 6


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
@pytest.mark.parametrize("options", ["12pt", "twocolumn"])
def test_a_chapter_reads_as_its_source_does(options: str, tmp_path: Path) -> None:
    """With TeX's loose accents, ligatures and wrapped lines, and prose that mentions the examples."""
    section = r"""The verb agrees with its subject, as (1) and (2a) show, and this is so however far apart the
two may stand.\footnote{Some speakers differ, and more work is needed on the dialects of the north.}
\begin{exe}\ex\begin{xlist}
\ex[*]{\gll Öfter fliegt die Vögel über den großen Fluss zu den schönen alten Bäumen hinüber\\
often fly.\textsc{3sg} the.\textsc{nom} bird.\textsc{pl} over the.\textsc{acc} big river to the.\textsc{dat}
fine old tree.\textsc{pl} across\\ \glt `The birds often fly over the big river to the fine old trees.'}
\ex[]{\gll Ni-li-mw-ona.\\ \textsc{1sg-pst-om1}-see\\ \glt `I saw her.'}
\end{xlist}\end{exe}
"""
    source = rf"\documentclass[{options}]{{article}}\usepackage{{gb4e}}\begin{{document}}{section * 12}\end{{document}}"
    (tmp_path / "a.tex").write_text(source, encoding="utf-8")
    subprocess.run(["pdflatex", "-interaction=batchmode", "a"], cwd=tmp_path, check=True, capture_output=True)
    expected = list(readings(source, read_latex).elements())
    assert len(expected) == 24
    assert read((tmp_path / "a.pdf").read_bytes()) == expected


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
REFUSED = {
    "is a scan": pdf(PICTURE),
    "is a scan, or": pdf(drawn([Text(60, 20, "Digitised by the library")]) + "\n" + PICTURE),
    "is encrypted": pdf(drawn(example(1)), trailer=LOCK),
    "is a damaged PDF": HANDOUT[:2000],
    f"has {MOST_PAGES + 1} pages": pdf(*[""] * (MOST_PAGES + 1)),
    "has more than 50,000 characters": pdf(
        drawn([Text(0, at * 3, f"{at:03}x" * 60, 2) for at in range(250)])
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause: str) -> None:
    with pytest.raises(InputError, match=f"^a.pdf {cause}"):
        pdf_text(REFUSED[cause], "a.pdf")


def test_progress_is_told_at_each_page() -> None:
    shares: list[float] = []
    pdf_text(pdf(*[drawn(example(1))] * 4), "a.pdf", shares.append)
    assert shares == [0, 0.25, 0.5, 0.75]


WORDS = st.sampled_from(
    ["(1)", "a.", "*", "dog.PL", "‘It", "is.’", "´", ".", "12", "long-", "two words", " "]
)
PLACES = st.integers(0, 12).map(lambda step: 6 * step) | st.floats(-100, 900)


@QUICK
@given(
    st.lists(
        st.lists(st.builds(Text, PLACES, PLACES, WORDS, st.sampled_from([0, 6, 10, 10, 90]))), max_size=3
    )
)
def test_any_layout_is_read_or_refused(pages: list[list[Text]]) -> None:
    with suppress(InputError):
        list(read_plain(pdf_text(pdf(*map(drawn, pages)), "a.pdf")))


@QUICK
@given(
    st.sampled_from([HANDOUT, pdf(drawn(example(1)))]),
    st.floats(0, 1),
    st.binary(max_size=8),
    st.integers(0, 8),
)
def test_any_damage_is_read_or_refused(data: bytes, share: float, junk: bytes, lost: int) -> None:
    at = int(share * len(data))
    with suppress(InputError):
        pdf_text(data[:at] + junk + data[at + lost :], "a.pdf").encode()
