"""What Windows, macOS and other machines do differently, as far as it can be imitated."""

import socket
import tomllib
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
import truststore
from packaging.specifiers import SpecifierSet

import install
from agreeviz import files
from agreeviz.errors import InputError
from agreeviz.storage import downloading
from agreeviz.storage.treebanks import TreebankStore, blob_id
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees import catalogue
from install import Machine
from tests.samples import CASES

CLEAN = (CASES / "inputs" / "clean.conllu").read_bytes()
LINUX = Machine("Linux", "x86_64", (3, 11), (2, 36))


@pytest.mark.parametrize(
    ("machine", "said"),
    [
        (LINUX._replace(python=(3, 9)), "Python 3.11 to 3.14, and this is 3.9"),
        (LINUX._replace(python=(3, 15)), "Python 3.11 to 3.14, and this is 3.15"),
        (LINUX._replace(version=()), "glibc"),
        (LINUX._replace(processor="armv7l"), "64-bit"),
        (Machine("Windows", "amd64", (3, 12), is_64_bit=False), "64-bit"),
        (Machine("Darwin", "x86_64", (3, 13), (13, 6)), "3.11 or 3.12"),
    ],
)
def test_an_unsupported_machine_gets_one_sentence(machine, said):
    assert said in install.refusal(machine) and ". " not in install.refusal(machine)


@pytest.mark.parametrize(
    ("machine", "asks_the_index", "pinned"),
    [
        (LINUX, True, True),
        (Machine("Windows", "amd64", (3, 12)), False, True),
        (Machine("Darwin", "arm64", (3, 13), (15, 1)), False, True),
        (Machine("Darwin", "arm64", (3, 13), (13, 6)), False, False),
        (Machine("Darwin", "x86_64", (3, 12), (14, 1)), False, False),
    ],
)
def test_each_supported_machine_asks_for_a_torch_that_exists(machine, asks_the_index, pinned):
    small, rest = install.pip_steps(machine, "file:///mine", dev=False)
    assert (install.refusal(machine), "file:///mine" in small, "--constraint" in rest) == (
        "",
        asks_the_index,
        pinned,
    )


def test_pip_takes_the_same_pythons_as_the_installer():
    project = tomllib.loads((install.HERE / "pyproject.toml").read_text("utf-8"))["project"]
    for minor in range(8, 20):
        accepted = not install.refusal(LINUX._replace(python=(3, minor)))
        assert (f"3.{minor}.1" in SpecifierSet(project["requires-python"])) == accepted


def test_installing_goes_on_without_the_cpu_index(monkeypatch, capsys):
    calls = []
    monkeypatch.setattr(install, "this_machine", lambda: LINUX)
    monkeypatch.setattr(install.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(
        install.subprocess, "call", lambda command, cwd: calls.append(command) or "torch" in command
    )
    monkeypatch.setenv("TORCH_INDEX", "file:///nowhere")
    install.main()
    assert (
        "file:///nowhere" in calls[0]
        and "--editable" in calls[1]
        and "No CPU build" in capsys.readouterr().out
    )


def test_an_official_file_is_told_by_its_contents_whatever_its_line_endings():
    store = TreebankStore(FolderWorkspace())
    store.add("bank.conllu", CLEAN.replace(b"\t_\t", b"\tmine\t", 1))
    assert store.copy_of("bank", blob_id(CLEAN)) is None
    store.add("bank.conllu", CLEAN.replace(b"\n", b"\r\n"))
    assert store.copy_of("bank", blob_id(CLEAN)) == "bank (2)"


def test_a_file_that_another_program_holds_is_replaced_once_it_is_free(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "held")] * 2, Path.replace

    def held(new, path):
        if refusals:
            raise refusals.pop()
        return replace(new, path)

    monkeypatch.setattr(Path, "replace", held)
    files.write_text(tmp_path / "a", "new", overwrite=True)
    assert (tmp_path / "a").read_text() == "new" and not refusals


def test_a_port_that_can_be_bound_but_answers_is_in_use(cli, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: SimpleNamespace(close=lambda: None))
        assert "already in use" in cli("--port", other.getsockname()[1], "--no-browser").err


def test_downloads_trust_the_systems_certificates(monkeypatch):
    contexts, nothing = [], nullcontext(SimpleNamespace(read1=lambda _: b""))
    monkeypatch.setattr(
        downloading, "urlopen", lambda _, timeout, context: contexts.append(context) or nothing
    )
    with pytest.raises(InputError, match="incomplete"):
        downloading.download(catalogue.catalogue()[0], TreebankStore(FolderWorkspace()), print)
    assert isinstance(contexts[0], truststore.SSLContext)


def test_a_dangling_link_or_a_folder_is_not_listed(cli, home):
    TreebankStore(FolderWorkspace()).add("mine.conllu", CLEAN)
    (home / "treebanks" / "gone.conllu").symlink_to(home / "nowhere")
    (home / "treebanks" / "folder.conllu").mkdir()
    assert FolderWorkspace().names("treebanks") == ["mine"] and cli("treebanks", "list").code == 0


BAD_PATHS = ["x" * 300, "no/such/file", ".", "", "loop", "file/below", "file"]
USES = [
    "search {}", "evaluate {}", "check gallery --model {}", "find {} --pattern object", "audit {}", "lesson {}",
    "convert gallery --out {}", "export gallery --sentence 1 --out {}", "train gallery --profile {} --out new.json",
    "treebanks add {}", "rr tables {}", "rr parse a/NOUN --train {}", "reproduce classics --quick --treebanks file --out {}",
]  # fmt: skip


@pytest.mark.parametrize("use", USES)
def test_no_bad_path_gives_a_traceback(cli, tmp_path, monkeypatch, use):
    monkeypatch.chdir(tmp_path)
    Path("loop").symlink_to("loop")
    Path("file").write_bytes(b"\x00\xff\xfe\x80")
    for path in BAD_PATHS:
        outcome = cli(*(part.format(path) for part in use.split()))
        assert outcome.code == 2 or ("convert" in use and path == "no/such/file"), path
