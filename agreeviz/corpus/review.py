"""What the user has decided about a treebank's suspects, and the treebank with those corrections."""

import hashlib
import json
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pydantic import Field, field_validator

from agreeviz.corpus.audit import Suspect
from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.schema import Record, check_format, validate
from agreeviz.trees.labels import unlayered
from agreeviz.trees.patching import is_patchable, patched
from agreeviz.trees.sentence import Sentence, format_pairs
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.workspace import Workspace, safe_name

FORMAT = 1
CORRECTS = "corrects"  # the comment by which a tree in Build names the sentence that it replaces
Decision = Literal["probe", "goal", "fine"]
_writing = threading.Lock()


@lru_cache(maxsize=1 << 12)
def fingerprint(sentence: Sentence) -> str:
    """A mark is on a sentence as it was, so it cannot reach another that takes its place or its ID."""
    return hashlib.sha256(to_conllu([sentence]).encode()).hexdigest()[:16]


class Mark(Record):
    decision: Decision
    word: int = 0  # the word to correct, with its feature and the new value
    feature: str = ""
    value: str = ""


class Review(Record):
    format: int
    marks: dict[str, dict[str, Mark]] = Field(default_factory=dict)  # by sentence, then by probe and feature

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    def decision(self, suspect: Suspect) -> Decision | None:
        mark = self.marks.get(fingerprint(suspect.sentence), {}).get(_key(suspect))
        return mark.decision if mark else None

    def with_decisions(self, decisions: Iterable[tuple[Suspect, Decision | None]]) -> "Review":
        marks = {sentence: dict(own) for sentence, own in self.marks.items()}
        for suspect, decision in decisions:
            own = marks.setdefault(fingerprint(suspect.sentence), {})
            own.pop(_key(suspect), None)
            if decision:
                own[_key(suspect)] = _mark(suspect, decision)
        return Review(format=FORMAT, marks={sentence: own for sentence, own in marks.items() if own})

    def corrected(self, sentence: Sentence, rebuilt: Mapping[str, Sentence]) -> Sentence:
        """A tree that was fixed in Build goes before the marks."""
        if tree := rebuilt.get(key := fingerprint(sentence)):
            fixed = replace(sentence, words=tree.words, extras=tree.extras)
            same_forms = [word.form for word in tree] == [word.form for word in sentence]
            return fixed if same_forms else fixed.with_meta(text=tree.text)
        words = list(sentence)
        for mark in self.marks.get(key, {}).values():
            if 0 < mark.word <= len(words):
                word = words[mark.word - 1]
                words[mark.word - 1] = word._replace(
                    feats=format_pairs({**word.features, mark.feature: mark.value})
                )
        return replace(sentence, words=tuple(words))

    def corrected_text(self, treebank: Treebank, text: str | None, rebuilt: Mapping[str, Sentence]) -> str:
        """`text` is the treebank's file, if it has one."""
        if text and is_patchable(text):
            return patched(text, lambda sentence: self.corrected(sentence, rebuilt))
        return to_conllu((self.corrected(sentence, rebuilt) for sentence in treebank), treebank.problems)


def _key(suspect: Suspect) -> str:
    return f"{suspect.pair.probe} {suspect.pair.feature}"


def _mark(suspect: Suspect, decision: Decision) -> Mark:
    pair = suspect.pair
    if decision == "probe":
        return Mark(decision=decision, word=pair.probe, feature=pair.feature, value=pair.expected)
    if decision == "goal":
        return Mark(decision=decision, word=pair.goal, feature=unlayered(pair.feature), value=pair.has)
    return Mark(decision=decision)


def rebuilt_sentences(trees: Iterable[Sentence]) -> dict[str, Sentence]:
    """Among the user's trees, by the fingerprint of what each replaces. The newest counts."""
    return {key: tree for tree in trees if (key := tree.meta(CORRECTS))}


def load_review(workspace: Workspace, treebank: str) -> Review:
    if (name := safe_name(treebank)) not in workspace.names("reviews"):
        return Review(format=FORMAT)
    try:
        return validate(
            Review, json.loads(decode(workspace.read("reviews", name), name)), f"The review of {name}"
        )
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"The review of {name} is not valid JSON: {error}.") from None


def decide(workspace: Workspace, treebank: str, decisions: Iterable[tuple[Suspect, Decision | None]]) -> None:
    with _writing:
        review = load_review(workspace, treebank).with_decisions(decisions)
        content = review.model_dump_json(indent=1, exclude_defaults=True)
        workspace.write("reviews", safe_name(treebank), content.encode(), overwrite=True)
