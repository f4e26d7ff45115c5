import csv
import gzip
import io
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.formats.rows import COLUMNS
from agreeviz.formats.writer import to_conllu
from agreeviz.paths import ASSETS
from agreeviz.search.engine.results import find_goals
from agreeviz.search.model.files import load_model, parse_model
from agreeviz.syntax.profile import parse_profile
from tests.conftest import real_path
from tests.samples import CASES, conllu

INPUTS = CASES / "inputs"
GOOD = conllu("a NOUN _ 2 nsubj", "b VERB _ 0 root")


@pytest.mark.parametrize("path", sorted(INPUTS.glob("same-*")), ids=lambda path: path.name)
def test_files_as_people_save_them_give_the_clean_result(cli, path):
    def probes(file):
        outcome = cli("search", file, "--json")
        assert outcome.code == 0
        return [line.partition('"probes"')[2] for line in outcome.out.splitlines()]

    assert probes(path) == probes(INPUTS / "clean.conllu")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("refused-cycle.conllu", "cycle"),
        ("refused-head-out-of-range.conllu", "out of range"),
        ("refused-no-heads.conllu", "no HEAD"),
        ("refused-plain-text.txt", "Stanza or UDPipe"),
    ],
)
def test_refusals_name_the_cause_and_the_line(cli, name, cause):
    outcome = cli("search", INPUTS / name)
    assert outcome.code in (1, 2)
    assert cause in outcome.err and "line " in outcome.err


def test_a_broken_sentence_is_listed_and_the_others_are_read():
    treebank = parse_treebank(GOOD + "# sent_id = bad\n" + conllu("a NOUN _ 2 obj", "b VERB _ 1 obj") + GOOD)
    assert [sentence.sent_id for sentence in treebank] == ["1", "3"]
    assert [(problem.sent_id, problem.line) for problem in treebank.problems] == [("bad", 5)]


def test_a_short_row_is_not_padded():
    with pytest.raises(InputError, match="line 2: the row has 8 columns"):
        parse_treebank(GOOD.replace("root\t_\t_", "root"))


def test_another_encoding_is_refused_by_name():
    with pytest.raises(InputError, match="not UTF-8, UTF-16 or Windows-1252"):
        decode(GOOD.replace("a", "кошка").encode("cp1251"), "old.conllu")


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000 words"):
        parse_treebank(conllu("a VERB _ 0 root", *["b NOUN _ 1 obj"] * 1000))


def test_every_official_file_comes_back_byte_for_byte():
    paths = sorted(real_path("ur_udtb-ud-dev").parent.glob("*-ud-*.gz"))
    assert len(paths) > 20
    for path in paths:
        assert to_conllu(read_treebank(path)).encode() == gzip.decompress(path.read_bytes()), path.name


CLEAN = (INPUTS / "clean.conllu").read_text()
TABLE = [line.split("\t") for line in CLEAN.splitlines()]


def words(text):
    treebank = parse_treebank(text)
    assert not treebank.problems
    return [sentence.words for sentence in treebank]


def spreadsheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(row + [""] * (10 - len(row)) for row in rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        spreadsheet(TABLE),
        spreadsheet(TABLE, delimiter=";"),
        spreadsheet(TABLE, delimiter="\t", quoting=csv.QUOTE_ALL),
        spreadsheet([["My examples"], list(COLUMNS), *TABLE], delimiter="\t"),
        spreadsheet([[cell.replace("_", "") for cell in row] for row in TABLE], delimiter="\t"),
        "\n".join("\t".join(row[:8]) for row in TABLE),
        "# global.columns = FORM ID UPOS HEAD DEPREL FEATS\n"
        + "\n".join("\t".join(row[i] for i in (1, 0, 3, 6, 7, 5)) if row[1:] else row[0] for row in TABLE),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\t", " \t"),
        CLEAN.replace("0\troot", "3\tROOT").replace("\tobj", "\tdobj"),
    ],
    ids=[
        "commas", "semicolons", "all quoted", "title and header", "empty cells", "eight columns", "plus",
        "old mac", "double spaced", "padded cells", "spacy",
    ],
)  # fmt: skip
def test_what_editors_parsers_and_spreadsheets_do(text):
    assert words(text) == words(CLEAN)


@pytest.mark.parametrize("form", ["#", '"', "New York", "_", "a\u2028b", "1-2", "a,b"])
def test_legal_but_unusual_words(form):
    assert words(CLEAN.replace("roTii", form))[0][1].form == form


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("2\troTii", "02-Mar\troTii", "turned into a date"), ("roTii", "#NAME?", "a spreadsheet replaced")],
)
def test_what_a_spreadsheet_destroyed_is_named(old, new, cause):
    assert cause in parse_treebank(CLEAN.replace(old, new, 1)).problems[0].cause


def test_several_roots_are_searched_as_a_forest(cli, tmp_path):
    path = tmp_path / "forest.conllu"
    path.write_text(conllu("a NOUN Case=Nom 0 root", "b VERB _ 0 root"))
    outcome = cli("search", path)
    assert outcome.code == 0 and "forest" in outcome.err and "default" in outcome.out


@st.composite
def damaged(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        insert = st.one_of(
            st.binary(max_size=3), st.text('\t\n_0123-.,;"#=|[]{}²', max_size=4).map(str.encode)
        )
        data[at : at + draw(st.integers(0, 12))] = draw(insert)
    return bytes(data)


@settings(max_examples=400)
@given(st.one_of(st.binary(), damaged(CLEAN.encode()), damaged(gzip.compress(CLEAN.encode(), mtime=0))))
def test_any_bytes_give_sentences_or_our_own_error(data):
    with suppress(InputError):
        treebank = parse_treebank(decode(data, "bytes"))
        assert len(list(find_goals(treebank, load_model()))) == len(treebank) > 0


@settings(max_examples=200)
@given(
    damaged((CASES / "search" / "model.json").read_bytes()),
    damaged((ASSETS / "profiles" / "mr.toml").read_bytes()),
)
def test_any_bytes_give_a_model_or_a_profile_or_our_own_error(model, profile):
    with suppress(InputError):
        assert parse_model(model, "m").default
    with suppress(InputError):
        assert parse_profile(profile, "p").default


def test_a_small_gzip_file_that_expands_past_the_limit_is_refused_in_bounded_memory():
    bomb = gzip.compress(bytes(10**7)) * 60
    tracemalloc.start()
    with pytest.raises(InputError, match="500 MB"):
        decode(bomb, "bomb.gz")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(bomb) < 10**6 and peak < 2 * 10**7
