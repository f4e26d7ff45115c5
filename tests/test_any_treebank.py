"""Any of UD's treebanks can be downloaded, whichever parts it has."""

import json
import re
from contextlib import ExitStack

import pytest

from agreeviz import download
from agreeviz.errors import InputError
from agreeviz.trees.catalogue import catalogue, find_entries, licence_address, official_treebanks
from tests.mirror import mirror
from tests.samples import CASES

CLEAN = (CASES / "inputs" / "clean.conllu").read_bytes()


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as servers:

        def start(stem, parts, content=CLEAN, fault=None):
            files = {f"{stem}-ud-{part}": content for part in parts.split()}
            address, asked = servers.enter_context(mirror(fault, files))
            monkeypatch.setenv("AGREEVIZ_MIRROR", address)
            return asked

        yield start


def saved(home):
    return " ".join(sorted(path.stem.partition("-ud-")[2] for path in home.glob("treebanks/*")))


def test_every_treebank_has_files_and_every_listed_file_a_treebank():
    files = {entry for treebank in official_treebanks().values() for entry in treebank.files}
    assert len(official_treebanks()) == 353 and files >= set(catalogue())
    assert all(licence_address(entry.licence) for entry in files if entry.git_blob_sha1)
    assert licence_address("CC BY-NC-SA 3.0") == "https://creativecommons.org/licenses/by-nc-sa/3.0/"


@pytest.mark.parametrize(
    "name",
    ["UD_Old_Church_Slavonic-PROIEL", "old church slavonic-proiel", "cu_proiel", "Old Church Slavonic"],
)
def test_a_treebank_goes_by_several_names(name):
    first = find_entries(name)[0]
    assert first.url.endswith("/UD_Old_Church_Slavonic-PROIEL/r2.18/cu_proiel-ud-test.conllu")


def test_a_language_with_several_treebanks_lists_them():
    with pytest.raises(InputError, match="es_ancora, es_coser, es_gsd, es_pud"):
        find_entries("Spanish")


@pytest.mark.parametrize(
    ("stem", "parts", "lacking"),
    [
        ("ca_ancora", "dev test train", None),
        ("abq_atb", "test", "dev or train"),
        ("lij_glt", "test train", "dev"),
        ("ru_syntagrus", "dev test train-a train-b train-c", None),
        ("de_hdt", "dev test train-a-1 train-a-2 train-b-1 train-b-2", None),
    ],
)
def test_get_takes_the_parts_that_there_are_and_says_that_they_were_not_checked(
    cli, home, serve, stem, parts, lacking
):
    serve(stem, parts)
    outcome = cli("treebanks", "get", stem)
    assert (outcome.code, saved(home)) == (0, parts)
    assert outcome.out.count("not checked") == len(parts.split())
    assert re.findall("has no (.*) file of", outcome.out) == ([lacking] if lacking else [])
    assert cli("treebanks", "get", stem).out.count("already here") == len(parts.split())
    rows = json.loads(cli("treebanks", "list", stem, "--json").out)
    assert [row["checksum"] for row in rows if row["here"]] == [False] * len(parts.split())


def test_one_piece_can_be_asked_for(cli, home, serve):
    asked = serve("ru_syntagrus", "train-a train-b")
    assert cli("treebanks", "get", "ru_syntagrus-ud-train-b").code == 0
    assert (
        asked == ["/UD_Russian-SynTagRus/r2.18/ru_syntagrus-ud-train-b.conllu"] and saved(home) == "train-b"
    )


@pytest.mark.parametrize("name", ["abq_atb-ud-dev", "ca_ancora"])
def test_it_is_an_error_if_nothing_that_was_asked_for_is_there(cli, home, serve, name):
    serve("abq_atb", "test")
    outcome = cli("treebanks", "get", name)
    assert outcome.code == 2 and "The server has no" in outcome.err and not saved(home)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"#" * 4999 + b"\n" + CLEAN, "cut"),
        (CLEAN.rstrip()[:-1], None),
        (b"The hotel welcomes you.\nPlease log in.\n", None),
        (b"", None),
    ],
)
def test_without_a_checksum_what_is_cut_or_is_no_treebank_is_still_refused(cli, home, serve, content, fault):
    serve("ca_ancora", "test", content, fault)
    outcome = cli("treebanks", "get", "ca_ancora")
    assert outcome.code == 2 and "incomplete or not the official file" in outcome.err and not saved(home)


def test_a_treebank_without_words_says_so(cli, serve):
    serve("ar_nyuad", "test", re.sub(rb"(?m)^(\d+)\t[^\t]*\t[^\t]*", rb"\1\t_\t_", CLEAN))
    assert not json.loads(cli("treebanks", "list", "nyuad", "--json").out)[0]["words"]
    assert "reasons of licence" in cli("treebanks", "get", "UD_Arabic-NYUAD").out


def test_python_gets_paths_and_a_warning(serve):
    serve("abq_atb", "test")
    with pytest.warns(UserWarning, match="not checked"):
        paths = download("Abaza")
    assert [path.read_bytes() for path in paths] == [CLEAN]
