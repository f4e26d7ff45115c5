"""`agreeviz treebanks list|get|add`."""

from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table, progress_bar
from agreeviz.errors import InputError
from agreeviz.files import read_bytes
from agreeviz.storage.downloading import download
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.catalogue import catalogue, find_entries

app = typer.Typer(
    help="Your treebanks, and the catalogue of official ones.", no_args_is_help=True, rich_markup_mode=None
)


@app.command("list")
def show(as_json: inputs.AsJson = False) -> None:
    """The catalogue and your own files. A name that is here can stand for FILE in any command."""
    store = TreebankStore(FolderWorkspace())
    official = {entry: store.copy_of(entry.name, entry.git_blob_sha1) for entry in catalogue()}
    rows: list[dict[str, object]] = [
        {
            "name": copy or entry.name,
            "here": bool(copy),
            "release": entry.tag,
            "licence": entry.licence,
            "credit": entry.credit,
        }
        for entry, copy in official.items()
    ]
    unknown = {"release": None, "licence": None, "credit": None}
    own: list[dict[str, object]] = [
        {"name": name, "here": True, **unknown} for name in store.names() if name not in official.values()
    ]
    if as_json:
        print_json([*own, *rows])
        return
    cells = ({**row, "here": "yes" if row["here"] else "no"} for row in [*own, *rows])
    print_table(["Name", "Here", "Release", "Licence", "Credit"], [list(row.values()) for row in cells])
    note(f"Your treebanks are kept in {store.workspace.place}.")


@app.command()
def get(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="UD_Hindi-HDTB, or one file.")],
) -> None:
    """Download official files into your data folder."""
    store = TreebankStore(FolderWorkspace())
    for entry in [entry for name in names for entry in find_entries(name)]:
        if copy := store.copy_of(entry.name, entry.git_blob_sha1):
            print(f"{copy} is already here.")
            continue
        note(f"{entry.file}, {entry.tag}. Licence: {entry.licence}. Credit: {entry.credit}")
        with progress_bar(f"Downloading {entry.file}") as progress:
            treebank = download(entry, store, progress)
        print(f"Added {treebank.name}: {len(treebank):,} sentences.")


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or UD folders.")],
) -> None:
    """Copy your own files into your data folder."""
    store, left_out = TreebankStore(FolderWorkspace()), 0
    for file in [file for path in paths for file in _files(path)]:
        with progress_bar(f"Reading {file.name}") as progress:
            treebank = store.add(file.name, read_bytes(file), progress)
        left_out += inputs.report(treebank)
        print(f"Added {treebank.name}: {len(treebank):,} sentences.")
    if left_out:
        raise typer.Exit(1)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # macOS leaves a ._ twin beside each file on a memory stick.
    named = (file for file in path.iterdir() if not file.name.startswith("."))
    if files := sorted(
        file for file in named if file.name.lower().endswith((".conllu", ".conllu.gz", ".psd", ".psd.gz"))
    ):
        return files
    raise InputError(f"{path} holds no .conllu file.")
