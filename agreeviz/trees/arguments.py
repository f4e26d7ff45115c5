"""Clauses and their arguments, and the textbook's rule for which of them a verb agrees with.

The rule is a yardstick. No search reads it, and no model is trained on it.
"""

from collections import defaultdict
from collections.abc import Sequence

from agreeviz.trees.labels import Layer
from agreeviz.trees.sentence import Sentence, Word

SUBJECTS = ("nsubj", "csubj")
_MAIN_CLAUSES = ("root", "conj", "ccomp", "parataxis")
_UNMARKED = (None, "Nom", "Abs")
_CASE_OF_LAYER = {"abs": "Abs", "erg": "Erg", "dat": "Dat"}
RELATION_OF_LAYER = {"subj": "nsubj", "obj": "obj", "acc": "obj", "io": "iobj", "iobj": "iobj"}


class Clauses:
    """`cases` has each word's Case as the search reads it, in the words' order."""

    def __init__(self, sentence: Sentence, cases: Sequence[str | None]) -> None:
        self.sentence, self._cases = sentence, cases
        self._children = defaultdict(list)
        for word in sentence:
            self._children[word.head].append(word)

    def case(self, word: Word) -> str | None:
        return self._cases[word.id - 1]

    def dependents(self, head: Word, *relations: str) -> list[Word]:
        """All of them, or those with these relations, in the relations' order."""
        below = self._children[head.id]
        return [word for name in relations for word in below if word.relation == name] if relations else below

    def predicate(self, probe: Word) -> Word:
        """The word that the arguments of the probe's clause hang under."""
        while probe.relation in ("aux", "cop") and probe.head:
            probe = self.sentence[probe.head]
        return probe

    def is_finite(self, probe: Word) -> bool:
        """A participle counts if it is a clause's verb, as in Hindi, and not if it only modifies a noun or a clause."""
        form, predicate = probe.features.get("VerbForm", "Fin"), self.predicate(probe)
        if form != "Part":
            return form == "Fin"
        helpers = self.dependents(predicate, "aux", "cop")
        return (
            predicate.relation in _MAIN_CLAUSES
            or bool(self.dependents(predicate, *SUBJECTS))
            or any(word.features.get("VerbForm") == "Fin" for word in helpers)
        )

    def subject(self, predicate: Word) -> Word | None:
        """Its own, or the one that it shares with a first conjunct or a governing verb."""
        while not (own := self.dependents(predicate, *SUBJECTS)):
            if predicate.relation not in ("conj", "xcomp") or not predicate.head:
                return None
            predicate = self.predicate(self.sentence[predicate.head])
        return own[0]

    def controller(self, probe: Word, layer: Layer, rule: str) -> Word | None:
        """The subject or, by the rule “unmarked”, the highest argument with no Case marker."""
        predicate = self.predicate(probe)
        subject = self.subject(predicate)
        if layer in RELATION_OF_LAYER and layer != "subj":
            return next(iter(self.dependents(predicate, RELATION_OF_LAYER[layer])), None)
        if layer in _CASE_OF_LAYER:
            arguments = [*self.dependents(predicate, "nsubj", "obj", "iobj"), subject]
            return next(
                (word for word in arguments if word and self.case(word) == _CASE_OF_LAYER[layer]), None
            )
        if layer or (rule == "subject" and not (subject and self.dependents(subject, "case"))):
            return subject
        # A light verb's host stands in for an object only where there is none.
        hosts = self.dependents(predicate, "compound")
        objects = [word for head in (predicate, *hosts) for word in self.dependents(head, "obj")] or hosts
        for word in [subject, *objects]:
            if word and word.upos not in ("ADJ", "VERB") and self.is_unmarked(word):
                return word
        return None

    def is_unmarked(self, word: Word) -> bool:
        return self.case(word) in _UNMARKED and not self.dependents(word, "case")
