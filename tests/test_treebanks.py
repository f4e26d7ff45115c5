import gzip
import json

import pytest

from agreeviz.errors import InputError
from agreeviz.storage.treebanks import TreebankStore, blob_id
from agreeviz.storage.workspace import FolderWorkspace, MemoryWorkspace
from agreeviz.trees.catalogue import catalogue
from benchmarks.machine import free_port
from tests.conftest import real_path
from tests.mirror import NAME, mirror
from tests.samples import CASES

CLEAN = (CASES / "inputs" / "clean.conllu").read_bytes()


def here(cli):
    return [row["name"] for row in json.loads(cli("treebanks", "list", "--json").out) if row["here"]]


def test_get_downloads_once_and_only_when_asked(cli, monkeypatch, home):
    with mirror() as (address, asked):
        monkeypatch.setenv("AGREEVIZ_MIRROR", address)
        assert (here(cli), asked) == ([], [])
        assert "CC BY-SA 4.0" in cli("treebanks", "get", NAME).err
        assert "already here" in cli("treebanks", "get", NAME).out
    assert asked == [f"/UD_Marathi-UFAL/r2.18/{NAME}.conllu"]
    assert (home / "treebanks" / f"{NAME}.conllu").read_bytes() == gzip.decompress(
        real_path(NAME).read_bytes()
    )
    assert cli("evaluate", NAME, "--model", "marathi").code == 0


@pytest.mark.parametrize("fault", ["cut", "changed", "missing", "offline"])
def test_a_broken_download_leaves_nothing_and_says_what_to_do(cli, monkeypatch, home, fault):
    with mirror(fault) as (address, _):
        monkeypatch.setenv(
            "AGREEVIZ_MIRROR", f"http://127.0.0.1:{free_port()}" if fault == "offline" else address
        )
        outcome = cli("treebanks", "get", NAME)
    assert outcome.code == 2 and "agreeviz treebanks add" in outcome.err
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_the_catalogues_blob_ids_are_those_of_the_files():
    paths = {entry: real_path(NAME).with_name(f"{entry.file}.gz") for entry in catalogue()}
    found = {
        entry: blob_id(gzip.decompress(path.read_bytes())) for entry, path in paths.items() if path.exists()
    }
    assert len(found) > 20 and all(entry.git_blob_sha1 == blob for entry, blob in found.items())


def test_add_takes_a_ud_folder(cli, tmp_path):
    for name in ("xx-ud-train.conllu", "xx-ud-dev.conllu", "README.md", "._xx-ud-dev.conllu"):
        (tmp_path / name).write_bytes(CLEAN if name[0] == "x" else b"\xff\x00 not a treebank")
    assert cli("treebanks", "add", tmp_path).code == 0
    assert here(cli) == ["xx-ud-dev", "xx-ud-train"]


@pytest.mark.parametrize("make", [FolderWorkspace, lambda: MemoryWorkspace(10_000)])
def test_a_file_of_the_same_name_is_kept_beside_the_first(make):
    store = TreebankStore(make())
    names = [
        store.add("../mine.conllu", data).name for data in (CLEAN, CLEAN.replace(b"roTii", b"daal"), CLEAN)
    ]
    assert names == ["-mine", "-mine (2)", "-mine"]
    assert store.load("-mine") is store.load("-mine")
    with pytest.raises(InputError):
        store.add("notes.txt", b"laRke ne roTii khaaii")
    assert store.names() == names[:2]
