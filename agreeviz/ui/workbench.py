"""The tree that is being built: its history, and the editor's events as edits."""

from dataclasses import dataclass, field

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.trees import edits
from agreeviz.trees.collection import History
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.shelf import MY_TREES
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.components import Event
from agreeviz.ui.desk import Desk, desk

_NEW_WORD = "new"
_RESHAPING = ("attach", "insert", "delete", "move", "guess")


@dataclass
class Workbench:
    desk: Desk
    name: str | None = None
    histories: dict[str, History] = field(default_factory=dict)
    cue: int = 0
    selected: int = 1
    refusal: str = ""
    understood: list[list[str]] = field(default_factory=list)  # of the glosses, until the next tree
    broken_texts: dict[str, tuple[str, str]] = field(default_factory=dict)  # typed CoNLL-U, and its fault
    typed: str = ""
    deleted: Sentence | None = None

    def history(self) -> History | None:
        """The open tree's, brought up to date with what another tab may have saved."""
        names = self.desk.trees.names()
        if (
            self.desk.source == MY_TREES
            and self.desk.view.cue != self.cue
            and self.desk.position < len(names)
        ):
            self.name = names[self.desk.position]  # it was opened on another page
        self.cue = self.desk.view.cue
        if self.name not in names:
            self.name = names[-1] if names else None
        if not self.name:
            return None
        stored = self.desk.trees.treebank.sentences[names.index(self.name)]
        history = self.histories.setdefault(self.name, History(stored))
        history.push(stored)
        self.selected = min(self.selected, len(stored))
        return history

    def choose(self, name: str) -> None:
        self.name, self.selected, self.refusal, self.understood = name, 1, "", []
        self._share()

    def start(self, sentence: Sentence) -> None:
        name = self.desk.trees.add(sentence)
        self.histories.pop(name, None)  # of a deleted tree that had this name
        self.choose(name)

    def delete(self) -> None:
        if (history := self.history()) and self.name:
            self.deleted, self.understood = history.present, []
            self.desk.trees.remove(self.name)

    def _share(self) -> None:
        """The other pages show the tree that was last edited."""
        if self.name in (names := self.desk.trees.names()):
            probe = self.desk.view.probe
            self.desk.variants.pop((self.desk.trees.treebank.name, names.index(self.name)), None)
            self.desk.open(self.desk.trees.treebank, names.index(self.name), probe)

    def handle(self, event: Event) -> None:
        if not (history := self.history()) or not self.name or event.get("tree") != self.name:
            return
        self.refusal = ""
        try:
            if event["type"] in ("undo", "redo"):
                (history.undo if event["type"] == "undo" else history.redo)()
                self.broken_texts.pop(self.name, None)
            elif event["type"] == "select":
                self.selected = max(int(event["word"]), 1)
                return
            else:
                history.push(_as_stored(self._edited(history.present, event)))
            self.desk.trees.save(self.name, history.present)
        except InputError as error:
            self.refusal = str(error)
        self._share()

    def _edited(self, sentence: Sentence, event: Event) -> Sentence:
        word = int(event.get("word", 1))
        if not 1 <= word <= len(sentence):
            raise InputError("That word is no longer there.")
        self.selected = word
        if sentence.bracketed and (event["type"] in _RESHAPING or event.get("name") == "head"):
            raise InputError("To change the shape of a constituency tree, edit its brackets below.")
        match event["type"]:
            case "attach":
                return edits.rooted(edits.attach(sentence, word, int(event["head"])))
            case "column" if event["name"] in Word._fields[1:]:
                changed = edits.set_column(sentence, word, event["name"], event["value"])
                return edits.rooted(changed) if event["name"] == "head" and changed[word].head else changed
            case "feature":
                return edits.set_feature(sentence, word, event["name"], event["value"])
            case "insert":
                self.selected = word + 1
                return edits.insert_word(sentence, word, _NEW_WORD)
            case "delete":
                return edits.delete_word(sentence, word)
            case "move":
                self.selected = min(max(word + int(event["by"]), 1), len(sentence))
                return edits.move_word(sentence, word, self.selected)
            case "guess":
                return edits.guess_arcs(sentence)
            case "translation":
                return sentence.with_meta(text_en=event["value"] or None)
            case "text":
                return self._typed(event["value"])
        raise InputError("That is not an edit.")

    def _typed(self, text: str) -> Sentence:
        """Text that cannot be read is kept as typed, beside the last good tree."""
        name = self.name or ""
        try:
            treebank = parse_treebank(text)
            if len(treebank) + len(treebank.problems) > 1:
                raise InputError(
                    "This holds more than one sentence. To open several, use Upload or paste in Explore."
                )
        except InputError as error:
            self.broken_texts[name] = text, str(error)
            raise
        self.broken_texts.pop(name, None)
        return treebank.sentences[0]


def _as_stored(sentence: Sentence) -> Sentence:
    """Through the reader, so that nothing is saved that could not be opened again."""
    return parse_treebank(to_conllu([sentence]), "The edited tree").sentences[0]


def workbench() -> Workbench:
    if "workbench" not in st.session_state:
        st.session_state.workbench = Workbench(desk())
    bench: Workbench = st.session_state.workbench
    return bench
