"""The atlas, and official treebanks, for scripts."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pandas as pd

from agreeviz.api.inputs import warn
from agreeviz.storage.downloading import fetch
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.survey.records import record
from agreeviz.survey.rows import named_rows
from agreeviz.survey.wals import report
from agreeviz.trees.catalogue import find_entries


def atlas(*languages: str) -> pd.DataFrame:
    """A row for each language, by name or UD code, or for all. The columns are those of `agreeviz atlas --json`."""
    return pd.DataFrame([record(row) for row in named_rows(languages)], dtype=object)


def against_wals(*languages: str) -> dict[str, Any]:
    """As `agreeviz atlas --wals --json` prints it."""
    return report(named_rows(languages)).as_dict()


def download(name: str) -> list[Path]:
    """A treebank of Universal Dependencies, or one of its files, into the data folder. Doubts raise a warning."""
    workspace, paths = FolderWorkspace(), []
    for fetched in fetch(find_entries(name), TreebankStore(workspace), lambda _: nullcontext(lambda _: None)):
        if fetched.name:
            paths.append(workspace.path("treebanks", fetched.name))
        if fetched.is_doubtful:
            warn(fetched.said)
    return paths
