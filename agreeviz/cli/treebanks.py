"""`agreeviz treebanks list|get|add`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_table, progress_bar
from agreeviz.errors import InputError
from agreeviz.files import read_bytes
from agreeviz.storage.downloading import fetch
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.trees.catalogue import Entry, Official, find_entries, licence_address, official_treebanks

app = typer.Typer(
    help="Your treebanks, and the catalogue of official ones.", no_args_is_help=True, rich_markup_mode=None
)


@app.command("list")
def show(
    text: Annotated[str, typer.Argument(metavar="[TEXT]", help="List only what has this in its name.")] = "",
    as_json: inputs.AsJson = False,
) -> None:
    """Your own files, and UD's treebanks. A name that is here can stand for FILE in any command."""
    store = TreebankStore(FolderWorkspace())
    official = [row for treebank in official_treebanks().values() for row in _rows(treebank, store)]
    copies = {row["name"] for row in official if row["here"]}
    unknown = dict.fromkeys(official[0])
    own = [unknown | {"name": name, "here": True} for name in store.names() if name not in copies]
    wanted = text.replace(" ", "_").casefold()
    rows = [
        row
        for row in [*own, *official]
        if wanted in f"{row['name']} {row['treebank'] or ''}".replace(" ", "_").casefold()
    ]
    if as_json:
        print_json(rows)
        return
    words = {True: "yes", False: "no"}
    columns = ("name", "here", "treebank", "release", "licence", "checksum", "words")
    print_table(
        [column.capitalize() for column in columns],
        [[words.get(row[column], row[column]) for column in columns] for row in rows],
    )
    note(f"Your treebanks are kept in {store.workspace.place}. --json adds each one's credit.")


def _rows(treebank: Official, store: TreebankStore) -> Iterator[dict[str, Any]]:
    """One for each file that is known to exist, or else one for the whole treebank."""

    def row(name: str, entry: Entry, here: bool) -> dict[str, Any]:
        return {
            "name": name,
            "here": here,
            "treebank": entry.treebank,
            "release": entry.tag,
            "licence": entry.licence or None,
            "licence_address": licence_address(entry.licence) or None,
            "credit": entry.credit,
            "checksum": bool(entry.git_blob_sha1),
            "words": entry.has_words,
        }

    if not treebank.test.git_blob_sha1:
        yield row(treebank.stem, treebank.test, False)
    for entry, copy in store.copies(treebank).items():
        if copy or entry.git_blob_sha1:
            yield row(copy or entry.name, entry, bool(copy))


@app.command()
def get(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="UD_Hindi-HDTB, or one file.")],
) -> None:
    """Download any treebank of Universal Dependencies into your data folder."""
    store = TreebankStore(FolderWorkspace())
    for entries in [find_entries(name) for name in names]:
        first = entries[0]
        note(f"{first.treebank}, {first.tag}. Licence: {first.terms}. Credit: {first.credit}")
        for fetched in fetch(entries, store, lambda entry: progress_bar(f"Downloading {entry.file}")):
            print(plain(fetched.said))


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
