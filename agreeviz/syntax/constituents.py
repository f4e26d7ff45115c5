"""The syntax of a constituency tree, from its labels and its heads."""

from collections.abc import Iterator
from functools import cache

from agreeviz.paths import ASSETS
from agreeviz.syntax.dependencies import role_of
from agreeviz.syntax.features import has_finite_form
from agreeviz.syntax.structure import Clause, Link, Role, Syntax
from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL
from agreeviz.trees.phrase_labels import COORDINATORS, HEAD, PROBING_HEADS, bar_base
from agreeviz.trees.sentence import Word

CLAUSE_LABELS = (*PROBING_HEADS, "S", "SQ", "SINV")
_COMPLEMENTIZER_LABELS = ("C", "SBAR", "SBARQ")
_SHELLS = ("D", "K")  # their features are as often written on the noun as on their own head
_NOMINAL_LABELS = ("N", *_SHELLS, *COORDINATORS)


@cache
def _expletives() -> set[str]:
    lines = (ASSETS / "expletives.txt").read_text("utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


class Constituents(Syntax):
    names_every_role = False

    def _inside(self, node: Word) -> Iterator[Word]:
        for daughter in self.children(node):
            yield daughter
            yield from self._inside(daughter)

    def is_clause(self, node: Word) -> bool:
        return node.is_phrase and bar_base(node.xpos) in CLAUSE_LABELS

    def _predicate(self, word: Word) -> Word:
        """The whole TP or S. A complementizer goes with the one below it."""
        if bar_base(word.xpos) in _COMPLEMENTIZER_LABELS:
            word = next(filter(self.is_clause, self._inside(self.projection(word))), word)
        above = [word, *self.ancestors(word)]
        phrase = next(filter(self.is_clause, above), above[-1])
        while phrase.deprel == HEAD and self.is_clause(self.sentence[phrase.head]):
            phrase = self.sentence[phrase.head]
        return phrase

    def _clause(self, predicate: Word) -> Clause:
        members = [
            node for node in self._inside(predicate) if self._predicate(self.sentence[node.head]) == predicate
        ]
        arguments = tuple((role, node) for node in members if (role := self.role(node)))
        governor = self.parent(self.projection(predicate))
        link = Link.OPEN if predicate.deprel == "xcomp" else Link.COMPLEMENT if governor else Link.MAIN
        return Clause(predicate, (), arguments, link, governor)

    def role(self, word: Word) -> Role | None:
        """A noun phrase with no function tag is a subject, unless the reader took it for an object."""
        if word.deprel == HEAD or not (mother := self.parent(word)) or self.is_noun(mother):
            return None
        if self.is_clause(word) or bar_base(word.xpos) in _COMPLEMENTIZER_LABELS:
            return role_of(word.deprel) if word.deprel != "dep" else Role.CLAUSAL_COMPLEMENT
        if not self.is_noun(word):
            return None
        if bar_base(mother.xpos) == "P":
            return Role.OBLIQUE
        if self._is_expletive(word):
            return Role.EXPLETIVE
        return Role.SUBJECT if word.deprel == "dep" else role_of(word.deprel)

    def _is_expletive(self, node: Word) -> bool:
        nodes = [node, *self._inside(node)]
        words = [each for each in nodes if not each.is_phrase]
        has_features = any(name in each.features for each in nodes for name in AGREEMENT_FEATURES)
        return len(words) == 1 and not has_features and words[0].form.casefold() in _expletives()

    def clause_around(self, argument: Word) -> Clause | None:
        return self.clause_of(self.sentence[argument.head]) if argument.head else None

    def subject_above(self, node: Word) -> Word | None:
        """The nearest subject or expletive beside one of the node's ancestors, within its CP."""
        for mother in self.ancestors(node):
            if bar_base(mother.xpos) == "C":
                break
            for sister in self.children(mother):
                if sister != node and self.role(sister) in (Role.SUBJECT, Role.EXPLETIVE):
                    return sister
            node = mother
        return None

    def is_finite(self, verb: Word) -> bool:
        return has_finite_form(verb.features)

    def is_noun(self, word: Word) -> bool:
        return word.upos in NOMINAL or bar_base(word.xpos) in _NOMINAL_LABELS

    def is_nominal(self, word: Word) -> bool:
        return self.is_noun(word)

    def is_conjunct(self, word: Word) -> bool:
        return word.relation == "conj"

    def is_functional(self, word: Word) -> bool:
        return word.deprel == HEAD

    def head_of(self, node: Word) -> Word:
        return next((daughter for daughter in self.children(node) if daughter.deprel == HEAD), node)

    def place(self, node: Word) -> int:
        return min(map(self.place, self.children(node)), default=node.id)

    def is_past(self, other: Word, argument: Word) -> bool:
        """A specifier is closer than all that its sister holds."""
        return self.is_specifier(other) and self.head_of(self.sentence[other.head]) in self.ancestors(
            argument
        )

    def projection(self, word: Word) -> Word:
        while word.deprel == HEAD and word.head:
            word = self.sentence[word.head]
        return word

    def is_specifier(self, node: Word) -> bool:
        mother = self.parent(node)
        if not mother or node.deprel == HEAD:
            return False
        return self.head_of(mother) != mother and self.head_of(mother).is_phrase

    def complements(self, phrase: Word) -> list[Word]:
        """The sisters of the phrase's own head word, found through its bar levels."""
        mother = phrase
        while (head := self.head_of(mother)) != mother and head.is_phrase:
            if bar_base(head.xpos) != bar_base(phrase.xpos):
                return []
            mother = head
        return [word for word in self.children(mother) if word.deprel != HEAD]

    def feature_sources(self) -> list[tuple[int, int]]:
        """Each phrase with a daughter whose features it takes, from the bottom up and the head first."""
        daughters = [word for word in self.sentence if word.head and self._passes_up(word)]
        daughters.sort(key=lambda word: (word.head, word.deprel == HEAD, word.id), reverse=True)
        return [(word.head, word.id) for word in daughters]

    def _passes_up(self, word: Word) -> bool:
        mother = self.sentence[word.head]
        label = bar_base(mother.xpos)
        if word.deprel == HEAD:
            return label in (*_NOMINAL_LABELS, bar_base(word.xpos))
        return (
            label in _SHELLS and bar_base(word.xpos) in _NOMINAL_LABELS and word in self.complements(mother)
        )
