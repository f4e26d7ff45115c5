import gzip

import pytest

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.trees.reader import parse_treebank, read_treebank
from agreeviz.trees.writer import to_conllu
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
        ("refused-plain-text.txt", "not a CoNLL-U row"),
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
    with pytest.raises(InputError, match="not UTF-8 or UTF-16"):
        decode(GOOD.replace("a", "é").encode("cp1252"), "old.conllu")


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000 words"):
        parse_treebank(conllu("a VERB _ 0 root", *["b NOUN _ 1 obj"] * 1000))


def test_every_official_file_comes_back_byte_for_byte():
    paths = sorted(real_path("ur_udtb-ud-dev").parent.glob("*-ud-*.gz"))
    assert len(paths) > 20
    for path in paths:
        assert to_conllu(read_treebank(path)).encode() == gzip.decompress(path.read_bytes()), path.name
