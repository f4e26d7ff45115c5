"""No star, word or example is lost or invented in silence. The examples are model-labelled."""

import gzip
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.formats.examples.columns import cells
from agreeviz.formats.examples.example import Example
from agreeviz.formats.examples.languages import language_in
from agreeviz.formats.examples.tex.packages import in_common_commands
from agreeviz.formats.examples.tex.reading import read_latex
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.glosses.understanding import gloss_of
from benchmarks.machine import TREEBANKS
from tests.conftest import need
from tests.samples import CASES
from tests.test_handouts import PIECES

TEX = r"Hans schlafen\\ Hans sleep.3PL\\ "
PLAIN = "Hans schlafen\n Hans sleep.3PL\n"
READ = "Hans schlafen | Hans sleep.3PL"


def lines(text):
    treebank = parse_treebank(text)
    assert not treebank.problems
    return [
        f"{each.judgement}{each.text} | "
        + " ".join(gloss_of(word) or "_" for word in each if not word.misc_value("Silent"))
        for each in treebank
    ]


@pytest.mark.parametrize(
    "text",
    [
        rf"\ea German\\*[2pt] \gll {TEX}\z",
        r"\gll Hans schlafen\\*[2pt] Hans sleep.3PL\\*",
        rf"\ea\gllllllll Hans schlafen\\ {TEX} N V\\ S V\\ {{}}\\ {{}}\\ {{}}\\ \z",
        rf"\glll {TEX} SBJ V\\",
        *(rf"\{command}. {TEX}" for command in ("exgi", "exig")),
        *(rf"\ex. \{command}. {TEX}" for command in ("agi", "aig")),
        r'\gll {\ob}Hans{\cb} schla"-fen\\ Hans sleep.3PL\\',
        r"\trigloss[ex]{Hans schlafen}{Hans schlafen}{Hans sleep.3PL}{Hans sleep.}",
        "\\xglll Hans schlafen\\xgle\nHans schlafen\\xgle\nHans sleep.3PL\\xgle\n\\gln\\glend",
        r"\ex\begingl \glpreamble German\endpreamble Hans[Hans/N] schlafen[sleep.3PL/V] \endgl\xe",
    ],
)
def test_an_example_is_read_with_no_star(text):
    assert lines(text) == [READ]


@pytest.mark.parametrize(
    "text",
    [
        *(rf"\{command}[*]{{\gll {TEX}}}\zlast" for command in ("eafirst", "eanoraggedright")),
        rf"\ealnoraggedright \ex[*]{{\gll {TEX}}}\zllast",
        rf"\ea German\\* *\gll {TEX}\z",
        rf"\ea\gll \*{TEX}\z",
        rf"\ea\gll $^*${TEX}\z",
        r"\digloss{*Hans schlafen}{Hans sleep.3PL}{}",
        r"\begin{examples}\item[*] \digloss{Hans schlafen}{Hans sleep.3PL}{}\end{examples}",
        r"\ex\begingl[glstyle=nlevel] \ljudge{*}Hans[Hans] schlafen[sleep.3PL] \endgl\xe",
    ],
)
def test_a_star_is_kept(text):
    assert lines(text) == [f"*{READ}"]


def test_a_star_ends_with_its_example():
    assert lines(rf"\ea[*]{{\gll {TEX}}}\z \gll {TEX}") == [f"*{READ}", READ]
    assert lines(rf"\ex \gll {TEX} \gll *{TEX}") == [READ, f"*{READ}"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(1) e₁ schläft\n he sleep.3SG", ["e schläft | he sleep.3SG"]),
        ("\\tx e dorme\n\\mb *e dorm -e\n\\ge *** sleep -3SG", ["e dorm-e | _ sleep-3SG"]),
        ("\\mb café   -s  né\n\\ge tea pot -PL born.M", ["café-s né | tea.pot-PL born.M"]),  # by bytes
        ("\\mb café    -s  né\n\\ge tea pot -PL born.M", ["café-s né | tea.pot-PL born.M"]),
        ("(1) Gianni ti vede t\n Gianni you see.3SG", ["Gianni ti vede | Gianni you see.3SG"]),
        ("(1) Turkish\n O\n 3SG\n ‘He.’", ["O | 3SG"]),
        ("(1) Hans /…/ schlafen\n Hans sleep.3PL", [READ]),
        (
            "Hans schläft\nHans sleep.3SG\n\n*Hans schlafen\nHans sleep",
            ["Hans schläft | Hans sleep.3SG", "*Hans schlafen | Hans sleep"],
        ),
        (
            "(1) Mira aa-ii hai / *aa-e hain\n Mira come-F be.SG / come-PL be.PL",
            ["Mira aa-ii hai | Mira come-F be.SG", "*Mira aa-e hain | Mira come-PL be.PL"],
        ),
        ("(1) a. THEME-GOAL\n N-ki-wa.\n SM1SG-OM7-give\n ‘I gave it.’", ["N-ki-wa | SM1SG-OM7-give"]),
        (f"(1) {PLAIN} Reading 1: ‘Hans sleeps.’\n ?Reading 2: ‘Hans slept.’", [READ]),
    ],
)
def test_every_word_keeps_its_gloss(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize("third", ["S V", "SBJ PRED", "n v", "H L-H", "[hans] [ʃlaːfn]"])
def test_a_third_line_costs_nothing(third):
    text = f"(1) {PLAIN} {third}\n ‘Hans sleeps.’"
    assert (lines(text), parse_treebank(text)[0].translation) == ([READ], "Hans sleeps.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"(1) {PLAIN}\nThe dog barks\nThe dog bark", "no line of glosses"),
        (f"(1) {PLAIN}\n*Die Hunde bellt.\n", "no line of glosses"),
        (f"(1) {PLAIN}\nDie Hunde bellen.\n‘The dogs bark.’", "no line of glosses"),
        (f"(1) {PLAIN}\nDie Hunde bellen\ndogs bark\n‘The dogs bark.’", "3 words but 2 glosses"),
        (rf"\ea\gll {TEX}\z \ea\gll yes {{it is found in all of them}}\\ no {{it is not}}\\ \z", "prose"),
        (rf"\ea\gll {TEX}\z \digloss{{Hans}}", "needs 2 lines"),
        ("\\ref 1\n\\tx a\n\\ge x.F\n\\ref 2\n\\utt b\n\\ge y.F", r"not known: \\utt"),
    ],
)
def test_what_looks_like_an_example_is_listed(text, cause):
    treebank = parse_treebank(text)
    (problem,) = treebank.problems
    assert len(treebank) == 1 and re.search(cause, problem.cause)


def test_an_address_is_no_gloss():
    assert len(parse_treebank("Write to her soon\nIt is at http://example.org/a.PL")) == 2


def test_a_dictionary_without_examples_is_refused():
    with pytest.raises(InputError, match="Toolbox dictionary"):
        parse_treebank("\\lx khaa\n\\mr khaa-\n\\ge eat\n")


@pytest.mark.parametrize(
    ("heading", "language"),
    [
        ("Spanish (Smith 2001)", "Spanish"),
        ("West Flemish: subjects", "West Flemish"),
        ("Old Swahili distal demonstratives", "Old Swahili"),
        ("Agreement in Polish", "Polish"),
        ("Hindi-Urdu", "Hindi-Urdu"),
        *(
            (text, "")
            for text in ("Smith (2001)", "Smith et al. 2001", "Baseline", "Ling 201", "Ergative", "Hans kam.")
        ),
    ],
)
def test_a_heading_may_name_a_language(heading, language):
    assert language_in(heading) == language


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        (
            rf"\ea\langinfo{{Even}}{{}}{{}} \ea Passive\gll {TEX}\ex\gll {TEX}\z\z \ea\gll {TEX}\z",
            "Even Even -",
        ),
        (rf"\ea \ili{{German}} (Smith 2001)\\ \gll {TEX}\z \ea\il{{Dutch}}\gll {TEX}\z", "German Dutch"),
        (r"\exg. Hans schlafen\\ Hans sleep.3PL\\ `Hans sleeps.' \hfill (German)", "German"),
        (
            f"(1) German (Smith 2001)\na. {PLAIN}b. {PLAIN}(2) Dutch\n{PLAIN}(3) {PLAIN}",
            "German German Dutch -",
        ),
        (f"German (Smith 2001)\n(1) {PLAIN}\n(2) {PLAIN}\nDutch\n\n(3) {PLAIN}", "German German Dutch"),
        (rf"\exg. {TEX} `x' \hfill (Smith (2001)) \exg. {TEX} `x' \hfill (Smith, p.c.)", "- -"),
        ("Example,Gloss,Source\na,x.F,German (Smith 2001)\nb,y.F,Smith", "German -"),
        (f"Mira Kapoor\n\n(1) {PLAIN}", "-"),
        ("(1) Hans schlafen (German)\n Hans sleep.3PL", "German"),
    ],
)
def test_an_example_has_the_language_that_is_named(text, languages):
    assert [each.meta("language") or "-" for each in parse_treebank(text)] == languages.split()


def test_every_glossing_command_of_the_real_chapters_is_read_or_listed():
    folder = TREEBANKS.parent / "glossed"
    need(folder.is_dir(), f"needs the glossed files in {folder}")
    for file in folder.glob("*.tex.gz"):
        tex = gzip.decompress(file.read_bytes()).decode()
        found = {each.line for each in read_latex(tex) if isinstance(each, Example)}
        is_wrapped = False
        for number, line in enumerate(tex.split("\n"), 1):
            for command in re.findall(r"\\(gll|glt|ea|ex|z)", re.split(r"(?<!\\)%", line)[0]):
                assert command != "gll" or is_wrapped or number in found, (file.name, number)
                is_wrapped = command == "gll"


CELL = st.lists(st.sampled_from(["a", "khaa-ii", "é", "bread"]), min_size=1, max_size=2).map(" ".join)


@given(
    st.lists(st.tuples(st.sampled_from(["a", "khaa-ii", "é"]), CELL), min_size=2, max_size=6), st.booleans()
)
def test_any_table_keeps_its_columns(table, tabs):
    if tabs:
        upper, lower = ("\t".join(row) for row in zip(*table, strict=True))
    else:
        padded = [[text.ljust(max(map(len, column)) + 2) for text in column] for column in table]
        upper, lower = ("".join(row) for row in zip(*padded, strict=True))
    assert cells(upper, lower) == table


NEW_PIECES = [
    *PIECES,
    *(
        "\v",
        "  ",
        "***",
        " / ",
        "\\digloss",
        "\\xgle",
        "\\item",
        "\\langinfo{",
        "\\il{",
        "\\z",
        "\\mb ",
        "S V",
    ),
]
DOCUMENTS = [
    file.read_text(encoding="utf-8")
    for file in sorted((CASES / "documents").iterdir())
    if file.suffix in (".tex", ".txt", ".sfm") and "1252" not in file.name
]


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(DOCUMENTS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(NEW_PIECES)), max_size=6),
)
def test_a_damaged_document_gives_storable_trees_or_a_message(text, damage):
    for place, length, piece in damage:
        text = text[: int(place * len(text))] + piece + text[int(place * len(text)) + length :]
    assert in_common_commands(text).count("\n") == text.count("\n")
    treebank = ()
    with suppress(InputError):
        treebank = parse_treebank(text)
    for sentence in treebank:
        assert parse_treebank(to_conllu([sentence]))[0].words == sentence.words
