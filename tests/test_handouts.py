"""Reading examples in each format. The examples here are model-labelled."""

import gzip
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import agreeviz
from agreeviz.errors import InputError
from agreeviz.formats.examples.typed import typed_sentence
from agreeviz.formats.examples.unglossed import is_plain_english
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.formats.writer import to_brackets, to_conllu
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.report import report_on
from benchmarks.machine import TREEBANKS
from tests.conftest import need
from tests.samples import CASES

HANDOUTS = sorted((CASES / "handouts").iterdir())
GIRL = ["laRkii aa-ii | girl.F come-PFV.F"]


def lines(text):
    return [
        f"{each.judgement}{each.text} | {' '.join(word.misc_value('Gloss') or '_' for word in each)}"
        for each in parse_treebank(text)
    ]


@pytest.mark.parametrize("file", HANDOUTS, ids=lambda file: file.name)
def test_one_problem_set_in_five_formats(cli, file):
    outcome = cli("check", file, "--model", "hindi", "--json")
    found = [(each["judgement"], each["outcome"], each["tree"]) for each in json.loads(outcome.out)]
    assert (outcome.code, found) == (0, [("", "derived", "proposed"), ("*", "ruled out", "proposed")] * 2)
    assert [each.fits for each in agreeviz.check(file.read_text(encoding="utf-8"), "hindi")] == [True] * 4
    assert len(json.loads(cli("search", file, "--json").out)) == 4


@pytest.mark.parametrize("file", HANDOUTS, ids=lambda file: file.name)
@pytest.mark.parametrize(
    "save",
    [
        lambda t: t.replace("\n", "\r\n").encode("utf-16"),
        lambda t: t.replace("\n", "\r").encode(),
        lambda t: gzip.compress(t.rstrip().encode()),
    ],
)
def test_however_it_is_saved(file, save, tmp_path):
    (tmp_path / "saved").write_bytes(save(file.read_text(encoding="utf-8-sig")))
    assert read_treebank(tmp_path / "saved").sentences == read_treebank(file).sentences


@pytest.mark.parametrize(
    "text",
    [
        "laRkii aa-ii\ngirl.F come-PFV.F",
        "2.\tlaRkii\taa-ii.\n\tgirl.F\tcome-PFV.F\n\t“The girl came.”",
        "(2) Hindi\n\n laRkii aa-ii\n\n girl.F come-PFV.F\n\n 'The girl\n came.'\n\nThe marker ERG is absent.\nWhy is that?",
        "(2) laRkii aaii\n    laRkii aa-ii\n    girl.F come-PFV.F\n    The girl came.",
        "(2) laRkii\xa0aa-ii      (Mohanan 1994: 3)\n    girl.F\xa0come-PFV.F",
        "(2) [TP [DP laRkii]_i [VP t_i aa-ii ]]\n    girl.F come-PFV.F",
        "[laRkii] aa-ii\n[girl.F] come-PFV.F",
        "1. Which theory fits?\n2. Why?\n\n(2)\na. laRkii aa-ii\n   girl.F come-PFV.F",
        "\\ea\\label{a} Hindi\\il{Hindi}\\\\ \\gll laRkii aa-\\textbf{ii}\\footnote{A \\\\ note.}\\\\ girl.\\F{} come-\\Pfv.\\F\\\\ \\z",
        "\\exg. laRkii$_i$ t$_i$ aa-ii\\\\ girl.\\textsc{f} {} come-{\\scshape pfv.f}\\\\ `The girl came.'",
        "\\newcommand{\\f}{\\textsc{f}}\\def\\g#1{\\textsc{#1}}\n\\glll laRkii aaii\\\\ laRkii aa-ii\\\\ girl.\\f{} come-\\g{pfv.f}\\\\",
        "\\ex \\gll laRkii\\\\ girl.F\\\\ % a comment\n\\gll \\mymacro{aa}-ii\\\\ come-PFV.F\\\\ \\input{/no/such/file}",
        "\\ex \\begingl \\gla \\nogloss{[} laRkii + aa-ii // \\glb girl.F come-PFV.F // \\endgl \\xe",
        "\\t laRkii aaii\n\\m laRkii aa- ii\n\\g girl.F come- PFV.F\n\\l The girl came.",
        "Gloss\tSentence\ngirl.F come-PFV.F\tlaRkii aa-ii\n",
        'ID,Primary_Text,Analyzed_Word,Gloss\n1,laRkii aaii,laRkii\\taa-ii,"girl.F\\tcome-PFV.F"\n',
    ],
)
def test_one_example_as_people_write_it(text):
    assert lines(text) == GIRL and not parse_treebank(text).problems


@pytest.mark.parametrize(
    ("words", "glosses", "expected"),
    [
        ("a b-i/*b-o", "x.F y-F/y-M", ["a b-i | x.F y-F", "*a b-o | x.F y-M"]),
        ("*ne/ko go", "ERG/ACC go.PST", ["*ne go | ERG go.PST", "ko go | ACC go.PST"]),
        ("aa-ii / ?aa-e", "come-F / come-PL", ["aa-ii | come-F", "?aa-e | come-PL"]),
        ("aa-ii/*-e", "come-PFV.F/-PFV.PL", ["aa-ii | come-PFV.F", "*aa-e | come-PFV.PL"]),
        ("aa-ii/*aa-e", "come-PFV.F/M", ["aa-ii | come-PFV.F", "*aa-e | come-PFV.M"]),
        ("r/*b-iy-xo", "IV/III-know-PRS", ["r-iy-xo | IV-know-PRS", "*b-iy-xo | III-know-PRS"]),
        ("aaii/*aae", "come.F", ["aaii | come.F", "*aae | _"]),
        (
            "Ram (*ne) so",
            "Ram (*ERG) sleep.PST",
            ["Ram so | Ram sleep.PST", "*Ram ne so | Ram ERG sleep.PST"],
        ),
        ("*(Ram ne) so", "Ram ERG sleep.PST", ["Ram ne so | Ram ERG sleep.PST", "*so | sleep.PST"]),
        ("Ram-*(ne) so", "Ram-ERG sleep.PST", ["Ram-ne so | Ram-ERG sleep.PST", "*Ram so | Ram sleep.PST"]),
        ("Ram(*-ne) so", "Ram(-ERG) sleep.PST", ["Ram so | Ram sleep.PST", "*Ram-ne so | Ram-ERG sleep.PST"]),
        ("(ma) so", "(I) sleep.PST", ["ma so | I sleep.PST"]),
    ],
)
def test_alternatives_become_examples(words, glosses, expected):
    assert lines(f"(1) {words}\n{glosses}") == expected


def test_tex_becomes_letters():
    text = r"\gll \v{z}\={a}k$'$-ru-\l i {two words} \textipa{S@N} k\textsuperscript{w}\=\i{}\\ a.F b.M c.N d.PL\\"
    assert [word.form for word in parse_treebank(text)[0]] == ["žāk'-ru-łi", "two words", "ʃəŋ", "kʷī"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(1) a b\n x.F y.M\n\n(2) a b c\n x.F y.M\n", 4, "3 words but 2 glosses"),
        ("(1) a b\n x.F y.M\n(2) *Die Hunde bellt.\n", 3, "no line of glosses"),
        ("\\gll a b\\\\ x.F y.M\\\\ \\glt `c'\n\\ex\n\\gll a b\n\n\\ex", 3, "needs 2 lines"),
        (
            "\\newcommand{\\x}{\\x\\x}\n\\ex\\gll \\x\\\\ y\\\\\n\\ex\\gll a\\\\ x.F\\\\",
            2,
            "TeX cannot be read|goes on expanding",
        ),
        ("Example;Gloss;Judgement\na;x.F;\nb;y.F;perhaps\n", 3, "its judgement is “perhaps”"),
    ],
)
def test_one_bad_example_is_listed_and_the_rest_go_on(text, line, cause):
    treebank = parse_treebank(text)
    (problem,) = treebank.problems
    assert (len(treebank), problem.line) == (1, line) and re.search(cause, problem.cause)


@pytest.mark.parametrize(
    "text",
    [
        r"\Tree [.TP [.DP$_{\textsc{nom.f}}$ Kim ] [.T$'$ T [.VP \qroof{came in}.V ] ] ]",
        r"\begin{forest} for tree={s sep=1} [TP [DP$_{[\textsc{nom.f}]}$,name=a [Kim, roof]] [T$'$ [X [T]] [VP [V\\came in]]]] \end{forest}",
        "12 [TP [DP{NOM.F} Kim] [T' [X T] [VP [V came in]]]]",
        "(3) a. (TP (DP{NOM.F} Kim) (T' (X T) (VP (V came in))))",
    ],
)
def test_trees(text):
    written = " ".join(to_brackets(parse_treebank(text)[0]).split("\n[")[-1].split()).lstrip("[")
    assert written == "TP [DP{Case=Nom,Gender=Fem} Kim] [T' [X T] [VP [V came in]]]]"


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("01-intro", 15),
        ("04-smith", 36),
        ("05-kalin", 29),
        ("06-marusic", 27),
        ("07-van", 49),
        ("10-boer", 31),
        ("leipzig", 35),
        ("tsez", 445),
    ],
)
def test_real_files(name, count):
    folder = TREEBANKS.parent / "glossed"
    need(folder.is_dir(), f"needs the glossed files in {folder}")
    examples = [each for each in read_treebank(next(folder.glob(f"*{name}*"))) if not each.bracketed]
    glossed = {each.sent_id.partition("-")[0] for each in examples if not is_plain_english(each)}
    assert 0.95 * count <= len(glossed) <= count
    assert not [word.form for each in examples for word in each if re.search(r"[\\{}$□\[\]]", word.form)]


PIECES = [
    *'\\{}[]()/*$%&#|-.=_ \t\n‘’,;"',
    "\\\\",
    "//",
    "\\gll ",
    "\\ex",
    "\\Tree [.",
    "\\sc ",
    "\\'",
    "\\g ",
    "(2) ",
    "a. ",
    "ERG",
    "and",
    "that",
    "be",
    "1",
    "I",
]


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(HANDOUTS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES)), max_size=8),
)
def test_a_damaged_handout_gives_storable_trees_or_a_message(file, damage):
    text = file.read_text(encoding="utf-8")
    for place, length, piece in damage:
        text = text[: int(place * len(text))] + piece + text[int(place * len(text)) + length :]
    treebank = ()
    with suppress(InputError):
        treebank = parse_treebank(text)
    for sentence in treebank:
        assert parse_treebank(to_conllu([sentence]))[0].words == sentence.words
        report_on(sentence, load_model())


GLOSSES = "boy girl-ERG book.ACC ERG GEN of the that who big and be.3SG see-PST eat-INF go-CVB I her not XYZ 7-book two if [cat dog] very"


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(GLOSSES.split()), min_size=1, max_size=9),
    st.sampled_from(["", "I saw the boy.", "Whom did the girl see?"]),
)
def test_any_glosses_give_a_tree_or_loose_words(glosses, translation):
    sentence = typed_sentence(f"{' '.join(glosses).lower()}\n{' '.join(glosses)}\n‘{translation}’")
    assert parse_treebank(to_conllu([sentence]))[0].words == sentence.words
    assert sum(word.deprel == "root" for word in sentence) <= 1


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "a", "x.F"]), max_size=25).map("".join))
def test_any_typed_example_gives_a_storable_tree_or_a_message(text):
    for read in (
        typed_sentence,
        lambda text: parse_treebank(text)[0],
        lambda text: parse_treebank(f"\\begin{{forest}}[{text}]")[0],
    ):
        try:
            sentence = read(text)
        except InputError:
            continue
        assert parse_treebank(to_conllu([sentence]))[0].words == sentence.words


TEX = r"Hans schlafen\\ Hans sleep.3PL\\ "
PLAIN = "Hans schlafen\n Hans sleep.3PL\n"


@pytest.mark.parametrize(
    "text",
    [
        r"\begin{exe}\exi{(3)}[*]{\gll " + TEX + r"}\end{exe}",
        r"\ea *Hans schlafen.\\ \gll " + TEX + r"\z",
        r"\ea German\\ *\gll " + TEX + r"\z",
        r"\ea \gll \leavevmode\llap{*}" + TEX + r"\z",
        r"\exg.[(3)] *" + TEX,
        r"\ex \begingl \glpreamble *Hans schlafen// \gla Hans schlafen// \glb Hans sleep.3PL// \endgl \xe",
        "\\ex[*]{\\gll Hans\\footnote{A\n\nnote.} schlafen \\hfill (German)\\\\ Hans sleep.3PL\\\\}",
        "(1) *Ханс спят\n" + PLAIN,
        "(1) *\n" + PLAIN,
        "*(2) " + PLAIN,
        "• *" + PLAIN,
        "Example 1: \uf02a" + PLAIN,
        "(1) b. i. ✗ " + PLAIN,
        "(1) Hans *schlafen.3\n Hans sleep.3PL ‘Hans sleeps.’",
        "(1) Hans schlafen (ungrammatical)\n Hans sleep.3PL",
        "(1) *Hans\n Hans\n\n schlafen\n sleep.3PL\n ‘Hans sleeps.’",
        "2. Agreement in Hindi\nERG blocks agreement.\n\n(1) *"
        + PLAIN
        + "\n1 Abbreviations: ERG ergative,\nDAT dative, SG singular.",
        "Sentence,Gloss,\nHans schlafen,Hans sleep.3PL,*\n",
        "Nr;Beispiel;Glosse;Ungrammatical\n1;Hans schlafen;Hans sleep.3PL;x\n",
        "\\ref 1\n\\tx@A Hans schlafen\n\\ge@A Hans sleep.3PL\n\\judg *\n",
        "1 Word\t*Hans\tschlafen\nMorphemes\tHans\tschlafen\nLex. Gloss\tHans\tsleep.3PL\nFree Hans sleeps.\n",
    ],
)
def test_no_star_is_lost(text):
    assert lines(text) == ["*Hans schlafen | Hans sleep.3PL"] and not parse_treebank(text).problems


def test_an_example_in_a_footnote_is_its_own():
    text = "\\ea \\gll Hans schläft\\footnote{But\n\\ea[*]{\\gll " + TEX + "}\\z}\\\\ Hans sleep.3SG\\\\ \\z"
    assert lines(text) == ["Hans schläft | Hans sleep.3SG", "*Hans schlafen | Hans sleep.3PL"]
