"""`agreeviz reproduce`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table, progress_bar
from agreeviz.errors import InputError, suggestion
from agreeviz.files import write_text
from agreeviz.storage.workspace import FolderWorkspace


def _table1(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import table1
    from agreeviz.results import table1 as table1_report

    files = table1.hdtb_files(folders)
    note(
        f"The HDTB task uses {files.format('*')}."
        if files
        else "The HDTB task is left out until you fetch its files: agreeviz treebanks get UD_Hindi-HDTB"
    )
    with progress_bar("Table 1") as progress:
        results = table1.reproduce(path, folders, table1.QUICK if quick else table1.FULL, force, progress)
    summary = table1_report.summary(results)
    return {
        f"Zhou and Wilson's Table 1, scoring {scored}": table1_report.as_printed(summary, way)
        for way, scored in table1_report.WAYS.items()
    }


def _rr(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import rr_grids
    from agreeviz.results.rr_grids import cells_of, curves_of, headline, paired

    names = rr_grids.available(folders)
    for name in rr_grids.GRIDS.keys() - set(names):
        note(
            f"“{name}” is left out: name the folder with {rr_grids.GRIDS[name].files.format('*')} in --treebanks."
        )
    if not names:
        return {}
    with progress_bar("RR against SP") as progress:
        results = rr_grids.reproduce(
            path, folders, rr_grids.QUICK if quick else rr_grids.FULL, force, progress
        )
    note("The Hebrew trees are converted from dependencies, so their F1 does not compare with the paper's.")
    cells = cells_of(results)
    return {
        "Tsarfaty's Tables 1 and 2: test F1, with 95% paired bootstrap intervals": paired(cells),
        "The best of each grammar, chosen on dev": headline(cells),
        "Learning curves: Hebrew, gold tags, Parent and Head": curves_of(results),
    }


def _extensions(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import corpora, extensions

    if missing := [name for name in extensions.FILES if not corpora.find_file(folders, name)]:
        note(f"The extensions are left out: name the folder with {', '.join(missing)} in --treebanks.")
        return {}
    with progress_bar("Extensions") as progress:
        return extensions.tables(extensions.reproduce(path, folders, 1 if quick else 3, force, progress))


def _languages(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import corpora
    from agreeviz.reproduce.atlas import baseline
    from agreeviz.reproduce.atlas.files import atlas_files
    from agreeviz.search.model.choosing import BY_LANGUAGE

    folders = corpora.with_subfolders(folders)
    here = [(code, files) for code, files in atlas_files(folders).items() if code in BY_LANGUAGE]
    if len(here) < len(BY_LANGUAGE):
        note(
            f"{len(BY_LANGUAGE) - len(here)} languages are left out. Name their files' folder in --treebanks."
        )
    if not here:
        return {}
    with progress_bar("Languages") as progress:
        return baseline.reproduce(path, folders, dict(here[:1] if quick else here), force, progress)


def _glosses(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import corpora, glosses

    tables = {}
    if key := glosses.find_key(folders):
        tables["The main clause's subject and object in published examples"] = glosses.against_key(key)
    else:
        note(f"The published examples are left out: name the folder with {glosses.KEY} in --treebanks.")
    if corpora.find_file(folders, glosses.FILE):
        table = glosses.against_treebank(corpora.read_named(folders, glosses.FILE)[glosses.HELD_OUT])
        write_text(path, table.to_json(orient="records"), overwrite=True)
        tables["Features and arcs from Ruuli glosses, against the treebank's own"] = table
    else:
        note(f"Ruuli is left out: name the folder with {glosses.FILE} in --treebanks.")
    return tables


def _english(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    import pandas as pd

    from agreeviz.reproduce import corpora, english

    tables = {}
    if names := [name for name in english.TREEBANKS if corpora.find_file(folders, name)]:
        tables["The parser, on sentences with a finite verb"] = pd.DataFrame(
            [{"File": name, **english.against_treebank(corpora.read_named(folders, name))} for name in names],
            dtype=object,
        )
    else:
        note(f"The parser is left out: name the folder with {english.TREEBANKS[-1]} in --treebanks.")
    if blimp := english.find_pairs(folders):
        pairs = english.held_out_pairs(blimp)
        tables["BLiMP's subject-verb pairs"] = english.on_minimal_pairs(pairs[::10] if quick else pairs)
    else:
        note(f"BLiMP is left out: name the folder with {english.BLIMP} in --treebanks.")
    if tables:
        write_text(
            path,
            json.dumps({title: each.to_dict("records") for title, each in tables.items()}),
            overwrite=True,
        )
    return tables


def _classics(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import learnability
    from agreeviz.reproduce.recipes.classic_clauses import SYSTEMS

    with progress_bar("The classics") as progress:
        table = learnability.reproduce(path, list(SYSTEMS), 1 if quick else 10, force, progress)
    return {"The classic systems, learned from their good sentences": table}


def _mechanisms(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import corpora, mechanisms
    from agreeviz.reproduce.recipes import bundled

    here = [
        name
        for name, corpus in bundled.CORPORA.items()
        if corpora.find_file(folders, corpus.files.format("dev"))
    ]
    if missing := [name for name in bundled.CORPORA if name not in here]:
        note(f"{', '.join(missing)}: left out. Name the folder with their treebanks in --treebanks.")
    if not here:
        return {}
    with progress_bar("Mechanisms") as progress:
        table = mechanisms.reproduce(path, folders, here[:1] if quick else here, force, progress)
    return {"Word order and weights by probe on real treebanks": table}


def _audit(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import corpora, planted_errors

    if not (here := [name for name in planted_errors.FILES if corpora.find_file(folders, name)]):
        note(f"The audit is left out: name the folder with {planted_errors.FILES[0]} in --treebanks.")
        return {}
    with progress_bar("Audit") as progress:
        table = planted_errors.reproduce(path, folders, here, 1 if quick else 3, force, progress)
    return {"Of 40 planted errors, those among the first 100 suspects": table}


def _typology(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import typology

    table = typology.counts()
    write_text(path, table.to_json(orient="records"), overwrite=True)
    return {"Agreement systems: a lower bound for the paper's weights, and all for the grammars": table}


def _finding(path: Path, folders: list[Path], quick: bool, force: bool) -> dict[str, Any]:
    from agreeviz.reproduce import finding, glosses

    if not (key := glosses.find_key(folders)):
        note(f"The published chapters are left out: name the folder with {glosses.KEY} in --treebanks.")
    if not finding.CASES.is_dir():
        note("The handouts are left out: they are in tests/cases, in a copy of the repository.")
    with progress_bar("Finding grammars") as progress:
        return finding.reproduce(path, key, quick, force, progress)


_EXPERIMENTS = {
    "table1": _table1,
    "rr": _rr,
    "extensions": _extensions,
    "languages": _languages,
    "glosses": _glosses,
    "english": _english,
    "classics": _classics,
    "mechanisms": _mechanisms,
    "audit": _audit,
    "finding": _finding,
    "typology": _typology,
}


def reproduce(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help=f"{', '.join(_EXPERIMENTS)}; all if left out."),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="One seed and less data, in a few minutes.")] = False,
    treebanks: inputs.TreebankFolder = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Default: results in your data folder.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Start again instead of resuming.")] = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Rerun the papers' experiments. A run that is interrupted resumes where it stopped."""
    for name in names or ():
        if name not in _EXPERIMENTS:
            raise InputError(f"There is no experiment “{name}”.{suggestion(name, _EXPERIMENTS)}")
    folders = inputs.treebank_folders(treebanks)
    inputs.prepare_for_work()
    tables: dict[str, Any] = {}
    for name in names or _EXPERIMENTS:
        path = (out or FolderWorkspace().folder / "results") / (
            f"{name}-quick.json" if quick else f"{name}.json"
        )
        note(f"Results go to {path}.")
        tables |= _EXPERIMENTS[name](path, folders, quick, force)
    if as_json:
        print_json({title: table.to_dict("records") for title, table in tables.items()})
        return
    for title, table in tables.items():
        print(f"\n{title}")
        print_table(list(table.columns), table.to_numpy().tolist())
