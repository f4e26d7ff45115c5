"""What the search may see of a constituency tree's nodes, beyond what is written on them."""

from collections.abc import Callable, Collection

from agreeviz.syntax.constituents import Constituents
from agreeviz.syntax.structure import Role
from agreeviz.trees.movement import is_trace, movements
from agreeviz.trees.phrase_labels import bar_base
from agreeviz.trees.sentence import Word, format_pairs

CONTAINS, SPECIFIER, EMBEDDED = "Contains", "Specifier", "Embedded"


class Projection:
    """A phrase shows its head's Case and features. A search cannot back out of a branch, so a phrase also shows
    which Cases it `Contains`, and what is inside a PP or a phrase with Case is `Embedded`.
    """

    def __init__(
        self, syntax: Constituents, agreeing: Collection[str], agrees: Callable[[Word], bool]
    ) -> None:
        self._syntax, self._sentence, self._agreeing, self._agrees = syntax, syntax.sentence, agreeing, agrees
        self._features = {word.id: dict(word.features) for word in syntax.sentence}
        self._case = {word.id: syntax.case(word) for word in syntax.sentence}

    def nodes(self, infers: bool) -> tuple[list[Word], list[str | None]]:
        """With their Cases. With `infers`, a clause shows its `Specifier`'s Case too."""
        self._pass_features_up()
        if infers:
            self._give_subjects_their_due()
            self._make_objects_accusative()
        contained = self._look_inside(infers)
        for node, cases in contained.items():
            self._features[node][CONTAINS] = ",".join(sorted(cases))
        words = [word._replace(feats=format_pairs(self._features[word.id])) for word in self._sentence]
        return words, list(self._case.values())

    def _pass_features_up(self) -> None:
        for phrase, daughter in self._syntax.feature_sources():
            if not self._agrees(self._sentence[daughter]):
                passed = {
                    name: value for name, value in self._features[daughter].items() if name in self._agreeing
                }
                self._features[phrase] = passed | self._features[phrase]
                self._case[phrase] = self._case[phrase] or self._case[daughter]

    def _lacks_case(self, word: Word) -> bool:
        return self._syntax.is_noun(word) and not self._case[word.id] and not self._agrees(word)

    def _is_bare(self, word: Word) -> bool:
        return self._lacks_case(word) and any(name in self._agreeing for name in self._features[word.id])

    def _give_subjects_their_due(self) -> None:
        """A subject with no features written on it is still the subject, and no search should pass it by."""
        syntax = self._syntax
        for word in self._sentence:
            if syntax.role(word) is not Role.SUBJECT or not (clause := syntax.clause_around(word)):
                continue
            subjects = [
                each
                for each in clause.filling(Role.SUBJECT)
                if not is_trace(self._sentence[syntax.place(each)])
            ]
            are_blank = all(self._lacks_case(each) and not self._is_bare(each) for each in subjects)
            if are_blank and subjects[:1] == [word]:
                self._case[word.id] = "Nom"

    def _make_objects_accusative(self) -> None:
        """A bare object is Accusative where its subject is Nominative."""
        moved = movements(self._sentence)
        for word in self._sentence:
            if not (self._syntax.role(word) is Role.OBJECT and self._is_bare(word)):
                continue
            subject = self._syntax.subject_above(word)
            if not subject or moved.get(word.id) == subject.id:
                continue
            if self._is_bare(subject) or self._case[subject.id] == "Nom":
                self._case[word.id] = "Acc"

    def _is_embedded(self, word: Word) -> bool:
        if not (mother := self._syntax.parent(word)):
            return False
        return (
            bool(self._case[mother.id])
            or EMBEDDED in self._features[mother.id]
            or bar_base(mother.xpos) == "P"
        )

    def _look_inside(self, infers: bool) -> dict[int, set[str]]:
        """The Cases that each phrase contains."""
        sentence, contained = self._sentence, dict[int, set[str]]()
        count = len(sentence.tokens)
        for word in [*sentence.words[count:], *sentence.words[:count]]:  # each after its mother
            if self._is_embedded(word):
                self._features[word.id][EMBEDDED] = "Yes"
                continue
            if self._is_bare(word):
                self._case[word.id] = "Nom"  # as for a bare argument anywhere else
            if not (case := self._case[word.id]) or self._agrees(word):
                continue
            if infers and self._syntax.is_specifier(word) and self._syntax.is_clause(sentence[word.head]):
                self._features[word.head][SPECIFIER] = case
            for mother in self._syntax.ancestors(word):
                contained.setdefault(mother.id, set()).add(case)
        return contained
