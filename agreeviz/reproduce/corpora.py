"""Finding the treebank files that an experiment needs."""

from collections.abc import Sequence
from pathlib import Path

from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.trees.sentence import Sentence

SPLITS = ("train", "dev", "test")
_ENDINGS = (".conllu", ".conllu.gz", ".psd", ".psd.gz")


def with_subfolders(folders: Sequence[Path]) -> list[Path]:
    return [*folders, *sorted(path for folder in folders for path in folder.glob("*") if path.is_dir())]


def find_file(folders: Sequence[Path], name: str) -> Path | None:
    paths = (folder / f"{name}{ending}" for folder in folders for ending in _ENDINGS)
    return next((path for path in paths if path.exists()), None)


def read_named(folders: Sequence[Path], name: str) -> Sequence[Sentence]:
    if not (path := find_file(folders, name)):
        raise InputError(
            f"{name} is not in {' or '.join(map(str, folders))}. Name its folder with --treebanks."
        )
    return read_treebank(path).sentences
