"""A treebank with the user's marks, and with their edits in Build. The audit's page and its download both read this.

The two are kept apart, so that taking back one leaves the other: a tree in Build starts from the sentence as it
was, and the marks go on top of it.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property

from agreeviz.cache import SharedCache
from agreeviz.corpus.audit import Audit, Suspect
from agreeviz.corpus.clashes import Pair, by_model
from agreeviz.corpus.review import Review, fingerprint, mark_key
from agreeviz.files import decode
from agreeviz.formats.patching import is_patchable, patched
from agreeviz.formats.writer import to_conllu
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs
from agreeviz.trees.treebank import Treebank

CORRECTS = "corrects"  # the comment by which a tree in Build names the sentence that it replaces
_EDITED_COMMENTS = ("text", "text_en", "judgement")
_fingerprints = SharedCache[list[str]](500_000, len)


class Corrections:
    def __init__(self, audit: Audit, review: Review, trees: Iterable[Sentence]) -> None:
        """`trees` are the user's own. Of several that replace one sentence, the newest counts."""
        self.audit, self.review = audit, review
        self._trees = {key: tree for tree in trees if (key := tree.meta(CORRECTS))}

    def tree_for(self, sentence: Sentence) -> Sentence | None:
        """Its copy in Build."""
        return self._trees.get(fingerprint(sentence)) if self._trees else None

    @cached_property
    def _touched(self) -> list[Sentence]:
        """The sentences with a mark or a copy, whichever audit those were made in."""
        treebank, keys = self.audit.treebank, self._trees.keys() | self.review.marks.keys()
        if not keys:
            return []
        every = _fingerprints.get(treebank.identity, lambda: list(map(fingerprint, treebank)))
        return [sentence for sentence, key in zip(treebank, every, strict=True) if key in keys]

    @cached_property
    def changed(self) -> list[Sentence]:
        """As they were."""
        return [sentence for sentence in self._touched if self.corrected(sentence) != sentence]

    @property
    def unfinished(self) -> dict[Sentence, Sentence]:
        """The copies that are held back, as they would put a broken tree into the treebank."""
        copies = {sentence: self.tree_for(sentence) for sentence in self._touched}
        return {
            sentence: tree for sentence, tree in copies.items() if tree and _is_unfinished(sentence, tree)
        }

    def _rebuilt(self, sentence: Sentence) -> Sentence:
        tree = self.tree_for(sentence)
        if not tree or _is_unfinished(sentence, tree):
            return sentence
        comments = {key: tree.meta(key) for key in _EDITED_COMMENTS if tree.meta(key) != sentence.meta(key)}
        if _forms(tree) == _forms(sentence):
            comments.pop("text", None)  # respelling a word and back rewrites it
        return replace(sentence, words=tree.words, extras=tree.extras).with_meta(**comments)

    def _pairs(self, sentence: Sentence, tree: Sentence) -> list[Pair]:
        edited, model = Treebank(self.audit.treebank.name, (tree,)), self.audit.model_for(sentence)
        return [] if model.scheme_clash(edited) else list(by_model(edited, model, [0]))

    def is_fixed_in_build(self, suspect: Suspect) -> bool:
        """Whether the model that found this clash no longer finds it."""
        sentence, pair = suspect.sentence, suspect.pair
        if (tree := self._rebuilt(sentence)).words == sentence.words:
            return False
        places = _places(sentence, tree)
        for now in self._pairs(sentence, tree):
            if (now.probe, now.feature) == (places.get(pair.probe), pair.feature):
                return not now.clashes
        # No goal is sure now, which is a fix only if the edit was to these words.
        return any(
            word.id not in places or _labels(tree[places[word.id]]) != _labels(word)
            for word in (suspect.probe, suspect.goal)
            if word
        )

    def corrected(self, sentence: Sentence) -> Sentence:
        tree = self._rebuilt(sentence)
        marks = dict(self.review.marks.get(fingerprint(sentence), {}))
        if marks and tree.words != sentence.words:
            # With the goal mended in Build, to mend the probe too would make the opposite clash.
            for suspect in self.audit.suspects:
                if suspect.sentence == sentence and self.is_fixed_in_build(suspect):
                    marks.pop(mark_key(suspect), None)
        words = list(tree)
        for mark in marks.values():
            if place := _places(sentence, tree).get(mark.word):
                word = words[place - 1]
                words[place - 1] = word._replace(
                    feats=format_pairs({**word.features, mark.feature: mark.value})
                )
        return replace(tree, words=tuple(words))

    def as_file(self, uploaded: bytes | None) -> bytes:
        """`uploaded` is the treebank's file, if it has one. Its encoding and byte-order mark are kept."""
        treebank = self.audit.treebank
        if uploaded and is_patchable(text := decode(uploaded, treebank.name)):
            return patched(text, self.corrected).encode(json.detect_encoding(uploaded))
        return to_conllu(map(self.corrected, treebank), treebank.problems).encode()


def _is_unfinished(sentence: Sentence, tree: Sentence) -> bool:
    def gaps(words: Sentence) -> int:
        return len(words.roots) + sum((word.deprel, word.upos).count(EMPTY) for word in words)

    return gaps(tree) > gaps(sentence)


def _forms(sentence: Sentence) -> list[str]:
    return [word.form for word in sentence]


def _labels(word: Word) -> tuple[str, ...]:
    return word.upos, word.feats, word.deprel, word.misc


def _places(sentence: Sentence, tree: Sentence) -> dict[int, int]:
    """Each word's ID in the edited tree, where words may have been added, deleted, moved or respelt."""
    old, new = _forms(sentence), _forms(tree)
    if old == new:
        return {word.id: word.id for word in sentence}
    places = dict[int, int]()
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for _, old_start, old_end, new_start, new_end in blocks:
        if old_end - old_start == new_end - new_start:
            places.update(
                zip(range(old_start + 1, old_end + 1), range(new_start + 1, new_end + 1), strict=True)
            )
    for word in (word for word in sentence if word.id not in places):
        free = [other for other in tree if other.id not in places.values()]
        moved = [other for other in free if other.form == word.form]
        respelt = [other for other in free if other.form not in old and _labels(other) == _labels(word)]
        if same := moved or respelt:
            places[word.id] = same[0].id
    return places
