"""The user's own trees: one CoNLL-U file each, written at every edit."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import MY_TREES
from agreeviz.trees.treebank import Problem, Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.workspace import Workspace

FORMAT = "1"
_FORMAT_KEY = "agreeviz_format"
_MOST_UNDONE = 200


class Collection:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cached: tuple[list[Hashable], Treebank, list[str]] | None = None

    def _read(self) -> tuple[Treebank, list[str]]:
        files = sorted(self._workspace.names("trees"), key=lambda name: (len(name), name))
        stamps = [self._workspace.stamp("trees", name) for name in files]
        if not self._cached or self._cached[0] != stamps:
            trees, problems = {}, []
            for name in files:
                try:
                    trees[name] = self.load(name)
                except InputError as error:  # the file stays as it is
                    problems.append(Problem(name, 1, str(error).rstrip(".")))
            self._cached = stamps, Treebank(MY_TREES, tuple(trees.values()), tuple(problems)), list(trees)
        return self._cached[1:]

    @property
    def treebank(self) -> Treebank:
        return self._read()[0]

    def names(self) -> list[str]:
        """In the order of `treebank`, oldest first."""
        return self._read()[1]

    def load(self, name: str) -> Sentence:
        sentence = parse_treebank(decode(self._workspace.read("trees", name), name), name).sentences[0]
        if (version := sentence.meta(_FORMAT_KEY) or FORMAT) != FORMAT:
            raise InputError(f"{name} is in format {version}, which needs a newer agreeviz.")
        return sentence.with_meta(**{_FORMAT_KEY: None})

    def save(self, name: str, sentence: Sentence, *, overwrite: bool = True) -> None:
        text = to_conllu([sentence.with_meta(**{_FORMAT_KEY: FORMAT})])
        self._workspace.write("trees", name, text.encode(), overwrite=overwrite)

    def _new_name(self) -> str:
        numbers = [name.removeprefix("tree-") for name in self._workspace.names("trees")]
        return f"tree-{max((int(number) for number in numbers if number.isdecimal()), default=0) + 1}"

    def restore(self, text: str) -> str:
        """Take back a file that was kept elsewhere, as it is, and under its old name if that is free."""
        match = re.search(r"^# sent_id = (tree-\d{1,6})$", text, re.MULTILINE)
        name = match[1] if match and match[1] not in self._workspace.names("trees") else self._new_name()
        self._workspace.write("trees", name, text.encode(errors="replace"), overwrite=False)
        return name

    def add(self, sentence: Sentence) -> str:
        name = self._new_name()
        source = sentence.meta("source") or (sentence.meta("sent_id") and f"Sentence {sentence.sent_id}")
        self.save(
            name,
            replace(sentence, number=1).with_meta(sent_id=name, source=source, title=None),
            overwrite=False,
        )
        return name

    def remove(self, name: str) -> None:
        self._workspace.delete("trees", name)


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
