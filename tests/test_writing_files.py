"""--force replaces contents and nothing else, and `convert` accounts for every tree."""

import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from agreeviz.formats.reader import read_treebank

COMMANDS = {
    "convert gallery --brackets trees.txt --out": "out.conllu",
    "export gallery --sentence 1 --out": "out.svg",
    "find gallery --pattern object --csv": "out.csv",
    "whatif gallery --set case:Erg=9 --conllu": "out.conllu",
}
MIXED = "\\ex. \\gll kitaab thii\\\\\nbook.F be.PST.F\\\\\n\n\\ex. \\Tree [.TP [.DP cats ] [.T sleep ] ]\n"


@pytest.fixture(params=COMMANDS)
def command(request, cli, tmp_path, monkeypatch):
    """The path that it writes, and a function that runs it."""
    if os.name == "nt":
        pytest.skip("needs links, pipes and modes")
    monkeypatch.chdir(tmp_path)
    out = tmp_path / COMMANDS[request.param]
    return out, lambda *more: cli(*request.param.split(), out, *more).code


def test_a_link_is_followed_and_a_private_file_stays_private(command, tmp_path):
    out, run = command
    (target := tmp_path / "private").write_text("old")
    target.chmod(0o600)
    out.symlink_to(target)
    assert run("--force") == 0 and out.is_symlink() and target.stat().st_size > 100
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_link_to_nothing_is_not_replaced(command, tmp_path):
    out, run = command
    out.symlink_to(tmp_path / "later")
    assert run() == 2 and not out.exists()
    assert run("--force") == 0 and out.is_symlink() and (tmp_path / "later").is_file()


def test_a_pipe_is_written_to(command):
    out, run = command
    os.mkfifo(out)
    held = os.open(out, os.O_RDWR)  # so that the reader ends even if the command never opens the pipe
    with ThreadPoolExecutor() as pool, out.open("rb") as pipe:
        reading = pool.submit(pipe.read)
        try:
            code = run("--force")
        finally:
            os.close(held)
        assert code == 0 and len(reading.result()) > 100 and out.is_fifo()


def test_a_tree_that_convert_cannot_write_is_left_out_aloud(cli, tmp_path):
    (file := tmp_path / "in.tex").write_text(MIXED)
    outcome = cli("convert", file, "--out", tmp_path / "out.conllu", "--json")
    assert (outcome.code, "--brackets" in outcome.err) == (1, True)
    assert json.loads(outcome.out)["left_out"] == [{"line": 4, "why": "2 is a constituency tree"}]


def test_convert_writes_both_kinds_of_tree(cli, tmp_path):
    (file := tmp_path / "in.tex").write_text(MIXED)
    out, trees = tmp_path / "out.conllu", tmp_path / "trees.txt"
    assert cli("convert", file, "--out", out, "--brackets", out).code == 2
    assert cli("convert", file, "--out", out, "--brackets", trees).code == 0
    written = [*read_treebank(out), *read_treebank(trees)]
    assert [(each.sent_id, each.text) for each in written] == [("1", "kitaab thii"), ("2", "cats sleep")]
