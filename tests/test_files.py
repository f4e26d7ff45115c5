import os
import subprocess
import sys

import pytest

from agreeviz.files import write_text
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank, read_treebank
from agreeviz.formats.writer import to_conllu
from tests.samples import conllu

CYCLE = "# sent_id = bad\n# a remark\n" + conllu("a NOUN _ 2 nsubj", "b VERB _ 1 obj")
STOPPED_WHILE_WRITING = """
import os, signal, sys
from agreeviz.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
os.fsync = lambda _: signal.raise_signal(getattr(signal, os.environ["STOP"]))
main()
"""


@pytest.mark.parametrize("place", [0, 1, 2])
def test_whatif_writes_the_left_out_sentences_back_in_their_place(cli, tmp_path, place):
    blocks = [to_conllu([example("1")]), to_conllu([example("2")])]
    blocks.insert(place, CYCLE)
    (tmp_path / "in.conllu").write_text("".join(blocks), "utf-8")
    out = tmp_path / "out.conllu"
    assert cli("whatif", tmp_path / "in.conllu", tmp_path / "in.conllu", "--conllu", out).code == 1
    written = out.read_text("utf-8").split("\n\n")
    assert written[place] == written[place + 3] == CYCLE.strip()
    assert len(read_treebank(out)) == 4


def test_left_out_brackets_are_kept_as_comments():
    treebank = parse_treebank("[S [NP a] [VP b]]]\n\n[S [NP c] [VP d]]")
    again = parse_treebank(to_conllu(treebank, treebank.problems))
    assert (again[0].comments, again[0].words) == (("# left out: [S [NP a] [VP b]]]",), treebank[0].words)


def test_rebuild_replaces_nothing_unasked(cli, tmp_path):
    (tmp_path / "table2.json").write_text("mine")
    outcome = cli("rebuild", "subject-only", "table2", "--out", tmp_path)
    assert (outcome.code, "--force" in outcome.err) == (2, True)
    assert [path.read_text() for path in tmp_path.glob("*.json")] == ["mine"]
    assert cli("rebuild", "table2", "--out", tmp_path, "--force").code == 0


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interrupted_write_leaves_nothing(tmp_path, stop):
    command = [sys.executable, "-c", STOPPED_WHILE_WRITING, "rebuild", "table2", "--out", tmp_path / "out"]
    assert subprocess.run(command, env=os.environ | {"STOP": stop}, capture_output=True).returncode
    assert list((tmp_path / "out").iterdir()) == []


def test_the_next_write_clears_up_after_a_killed_process_and_after_nobody_else(tmp_path):
    killed, writing, unrelated = (tmp_path / f".{name}.part" for name in ("a" * 32, "b" * 32, "film"))
    for path in (killed, writing, unrelated):
        path.touch()
    for path in (killed, unrelated):
        os.utime(path, (0, 0))
    write_text(tmp_path / "new", "text", overwrite=False)
    assert set(tmp_path.glob(".*")) == {writing, unrelated}
