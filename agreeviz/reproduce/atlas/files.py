"""Which of the files at hand stand for each language, and which of them train and test."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from agreeviz.files import decode, read_bytes
from agreeviz.reproduce.corpora import read_named
from agreeviz.trees.treebank import Treebank

LEAST_TO_TRAIN = 200  # sentences; a smaller training file is only a sample
_FILE = re.compile(r"(?P<name>(?P<treebank>[a-z]{2,3}_\w+)(-ud)?-(?P<part>train|dev|test))\.conllu(\.gz)?")


class Files(NamedTuple):
    train: str  # as `read_named` takes it
    test: str  # if it is the same file, its last fifth tests
    other_tests: tuple[str, ...] = ()  # from the language's other treebanks

    def read_train(self, folders: Sequence[Path]) -> Treebank:
        sentences = tuple(read_named(folders, self.train))
        if self.train == self.test:
            sentences = sentences[: len(sentences) * 4 // 5]
        return Treebank(self.train, sentences)

    def read_test(self, folders: Sequence[Path]) -> Treebank:
        sentences = tuple(read_named(folders, self.test))
        if self.train == self.test:
            sentences = sentences[len(sentences) * 4 // 5 :]
        return Treebank(self.test, sentences)


class _File(NamedTuple):
    name: str
    sentences: int


def _chosen(parts: dict[str, _File]) -> tuple[_File, _File]:
    """One treebank's files to train and to test on."""
    train = parts.get("train")
    if not train or train.sentences <= LEAST_TO_TRAIN:
        train = parts.get("dev") or parts.get("test") or parts["train"]
    return train, parts.get("test", train)


def atlas_files(folders: Sequence[Path]) -> dict[str, Files]:
    """By UD's language code. Of several treebanks, the one with a test file of its own and the most to train on."""
    found: defaultdict[str, defaultdict[str, dict[str, _File]]] = defaultdict(lambda: defaultdict(dict))
    for path in sorted(path for folder in folders for path in folder.glob("*.conllu*")):
        if named := _FILE.fullmatch(path.name):
            sentences = decode(read_bytes(path), path.name).count("\n1\t")
            code = named["treebank"].partition("_")[0]
            found[code][named["treebank"]][named["part"]] = _File(named["name"], sentences)
    files = {}
    for code, treebanks in sorted(found.items()):
        pairs = [_chosen(parts) for parts in treebanks.values()]
        train, test = max(pairs, key=lambda pair: (len(set(pair)), pair[0].sentences))
        files[code] = Files(train.name, test.name, tuple(other.name for _, other in pairs if other != test))
    return files
