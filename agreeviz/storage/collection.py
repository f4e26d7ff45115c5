"""The user's own trees, as CoNLL-U files that are written at every edit.

The app gives each tree a file of its own, and calls the tree by the file's name. A sentence that someone
adds to a file by hand is a tree too, called `file/sent_id`, and stays in that file.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.ud import valid_ud
from agreeviz.formats.writer import to_conllu, to_ud
from agreeviz.storage.workspace import Workspace
from agreeviz.trees.sentence import EMPTY, Sentence
from agreeviz.trees.treebank import MY_TREES, Problem, Treebank

FORMAT = "1"
DOWNLOAD_NAME = "my trees"
_FORMAT_KEY = "agreeviz_format"
_OWN_NAME = re.compile(r"tree-(\d{1,6})")
_MOST_UNDONE = 200


@dataclass
class History:
    present: Sentence
    past: list[Sentence] = field(default_factory=list)
    future: list[Sentence] = field(default_factory=list)

    def push(self, sentence: Sentence) -> None:
        if sentence != self.present:
            self.past, self.present, self.future = [*self.past[-_MOST_UNDONE:], self.present], sentence, []

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self.present = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()


class _Contents(NamedTuple):
    stamps: list[Hashable]
    trees: dict[str, Sentence]
    treebank: Treebank


def _marked(sentence: Sentence) -> Sentence:
    return sentence.with_meta(**{_FORMAT_KEY: FORMAT})


def _unmarked(sentence: Sentence) -> Sentence:
    if (version := sentence.meta(_FORMAT_KEY) or FORMAT) != FORMAT:
        raise InputError(f"{sentence.sent_id} is in format {version}, which needs a newer agreeviz.")
    return sentence.with_meta(**{_FORMAT_KEY: None})


def _names_in(file: str, treebank: Treebank) -> list[str]:
    names: list[str] = []
    for number, sentence in enumerate(treebank, 1):
        name = file if sentence.sent_id == file else f"{file}/{sentence.sent_id}"
        names.append(f"{name}/{number}" if name in names else name)
    return names


def _content(tree: Sentence) -> Sentence:
    """What a download leaves as it was."""
    plain = replace(tree, words=tuple(word._replace(deps=EMPTY) for word in tree))
    return next(valid_ud([plain])).with_meta(sent_id=None)


def is_collection(treebank: Treebank) -> bool:
    """Whether this file came from Download all. Release 0.1.0 did not mark its trees, so its name counts too."""
    return treebank.name.startswith(DOWNLOAD_NAME) or all(tree.meta(_FORMAT_KEY) for tree in treebank)


class Collection:
    """All of a user's tabs share one. Hold `lock` from reading a tree until its edit is saved."""

    def __init__(self, workspace: Workspace) -> None:
        self.lock = workspace.thread_lock
        self._workspace = workspace
        self._contents: _Contents | None = None
        self._histories: dict[str, History] = {}
        self._highest = 0  # a deleted tree's name is not given out again, as another tab may still show it

    def _file(self, file: str) -> Treebank:
        return parse_treebank(decode(self._workspace.read("trees", file), file), file)

    def _read(self) -> _Contents:
        with self.lock:
            files = sorted(self._workspace.names("trees"), key=lambda name: (len(name), name))
            stamps = [self._workspace.stamp("trees", file) for file in files]
            if self._contents and self._contents.stamps == stamps:
                return self._contents
            trees: dict[str, Sentence] = {}
            problems: list[Problem] = []
            for file in files:
                try:
                    treebank = self._file(file)
                    found = dict(zip(_names_in(file, treebank), map(_unmarked, treebank), strict=True))
                except InputError as error:  # the file stays as it is
                    problems.append(Problem(file, 1, str(error).rstrip(".")))
                    continue
                problems += [p._replace(after=p.after + len(trees)) for p in treebank.problems]
                trees |= found
            self._contents = _Contents(stamps, trees, Treebank(MY_TREES, (*trees.values(),), (*problems,)))
            return self._contents

    @property
    def treebank(self) -> Treebank:
        return self._read().treebank

    @property
    def by_name(self) -> dict[str, Sentence]:
        """In the order of `treebank`, oldest first."""
        return self._read().trees

    def name_of(self, sentence: Sentence | None) -> str | None:
        return next((name for name, tree in self.by_name.items() if tree == sentence), None)

    def title(self, name: str) -> str:
        return self.by_name[name].meta("title") or name

    def history(self, name: str) -> History:
        """An edit that was made to the file by hand is a step in it too."""
        with self.lock:
            history = self._histories.setdefault(name, History(self.by_name[name]))
            history.push(self.by_name[name])
            return history

    def save(self, name: str, sentence: Sentence) -> str:
        """Returns the tree's name, which changes with its sent_id."""
        with self._workspace.changing():
            file, old, at = self._locate(name)
            new = replace(old, sentences=(*old.sentences[:at], _marked(sentence), *old.sentences[at + 1 :]))
            self._write(file, to_conllu(new, new.problems), overwrite=True)
            saved = _names_in(file, self._file(file))[at]
            if name in self._histories:
                self._histories[saved] = self._histories.pop(name)
            return saved

    def remove(self, name: str) -> None:
        with self._workspace.changing():
            self._new_name()  # notes the highest number while it is still there
            file, old, at = self._locate(name)
            problems = [p._replace(after=p.after - 1) if p.after > at else p for p in old.problems]
            if rest := to_conllu([*old.sentences[:at], *old.sentences[at + 1 :]], problems):
                self._write(file, rest, overwrite=True)
            else:
                self._workspace.delete("trees", file)

    def add(self, sentence: Sentence, before: Sentence | None = None) -> str:
        """A new tree. If it is an edited copy, Undo leads back to `before`."""

        def own(tree: Sentence) -> Sentence:
            source = tree.meta("source") or (tree.meta("sent_id") and f"Sentence {tree.sent_id}")
            renamed = before and tree.meta("title") != before.meta("title")
            title = tree.meta("title") if renamed else None
            return replace(tree, number=1).with_meta(sent_id=name, source=source, title=title)

        with self._workspace.changing():
            name = self._new_name()
            self._write(name, to_conllu([_marked(own(sentence))]), overwrite=False)
            if before:
                self._histories[name] = History(own(before))
            return name

    def as_text(self, name: str) -> str:
        """As `take_in` reads it back."""
        return to_conllu([_marked(self.by_name[name])])

    def for_download(self) -> str:
        return to_ud(map(_marked, self.treebank), [p for p in self.treebank.problems if p.text])

    def take_in(self, treebank: Treebank) -> list[str]:
        """Each tree's name. One that is here already is not added again, and none is replaced."""
        with self._workspace.changing():
            here = {_content(tree): name for name, tree in self.by_name.items()}
            names = []
            for tree in list(map(_unmarked, treebank)):
                if not (name := here.get(_content(tree))):
                    name = self._free_name(tree.sent_id)
                    self._write(name, to_conllu([_marked(tree.with_meta(sent_id=name))]), overwrite=False)
                names.append(name)
            return names

    def restore_file(self, text: str) -> str:
        """Take back a file that was kept elsewhere, as it is, and under its old name if that is free."""
        with self._workspace.changing():
            match = re.search(r"^# sent_id = (.*)$", text, re.MULTILINE)
            file = self._free_name(match[1] if match else "")
            self._write(file, text, overwrite=False)
            return file

    def _locate(self, name: str) -> tuple[str, Treebank, int]:
        if name not in self.by_name:
            raise InputError(f"The tree “{name}” is no longer there.")
        file = name.partition("/")[0]
        treebank = self._file(file)
        return file, treebank, _names_in(file, treebank).index(name)

    def _write(self, file: str, text: str, *, overwrite: bool) -> None:
        self._workspace.write("trees", file, text.encode(errors="replace"), overwrite=overwrite)

    def _new_name(self) -> str:
        matches = filter(None, map(_OWN_NAME.fullmatch, self._workspace.names("trees")))
        self._highest = max([self._highest, *(int(match[1]) for match in matches)])
        return f"tree-{self._highest + 1}"

    def _free_name(self, wanted: str) -> str:
        free = _OWN_NAME.fullmatch(wanted) and wanted not in self._workspace.names("trees")
        return wanted if free else self._new_name()
