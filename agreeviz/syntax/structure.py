"""A sentence's clauses, arguments, nominals and coordinations, whichever kind of tree it has.

>>> syntax = analyse(sentence, cases)
>>> syntax.clause_of(verb).filling(Role.OBJECT)

Each part is worked out when it is first asked for, as a treebank's search needs only a few.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from agreeviz.trees.sentence import Sentence, Word

UNMARKED_CASES = (None, "Nom", "Abs")


class Role(IntEnum):
    """What a word is to its clause. The first five are ranks, the highest first."""

    SUBJECT = auto()
    INDIRECT_OBJECT = auto()
    OBJECT = auto()
    OPEN_COMPLEMENT = auto()  # an infinitive or a small clause
    CLAUSAL_COMPLEMENT = auto()
    EXPLETIVE = auto()
    HOST = auto()  # of a light verb
    OBLIQUE = auto()
    UNSETTLED = auto()  # the tree does not say


CORE_ROLES = (Role.SUBJECT, Role.OBJECT, Role.INDIRECT_OBJECT)
COMPLEMENTS = (Role.OPEN_COMPLEMENT, Role.CLAUSAL_COMPLEMENT)


class Link(Enum):
    """How a clause is joined to the rest of its sentence."""

    MAIN = auto()
    CONJOINED = auto()
    OPEN = auto()
    COMPLEMENT = auto()
    RELATIVE = auto()
    ATTRIBUTIVE = auto()  # a participle that stands as an adjective does
    ADVERBIAL = auto()


class Clause(NamedTuple):
    predicate: Word  # in a constituency tree, the clause's own phrase
    helpers: tuple[Word, ...]  # auxiliaries and copulas
    arguments: tuple[tuple[Role, Word], ...]
    link: Link
    governor: Word | None  # the word that it hangs under
    complementizers: tuple[Word, ...] = ()

    def filling(self, *roles: Role) -> list[Word]:
        """The arguments with these roles, in the roles' order."""
        return [word for wanted in roles for role, word in self.arguments if role is wanted]

    @property
    def verbs(self) -> tuple[Word, ...]:
        return self.predicate, *self.helpers

    @property
    def may_share_subject(self) -> bool:
        return self.link in (Link.CONJOINED, Link.OPEN)


class Coordination(NamedTuple):
    whole: Word  # the node that stands for it: the first conjunct, or in a bracketing their mother
    conjuncts: tuple[Word, ...]
    dependents: tuple[Word, ...]  # of the conjuncts, among which are the coordinators


class Syntax(ABC):
    """`cases` has each word's Case as the search reads it, in the words' order."""

    names_every_role: (
        bool  # if not, the tree is taken as written, and the textbook's rule is not stated for it
    )

    def __init__(self, sentence: Sentence, cases: Sequence[str | None] | None = None) -> None:
        self.sentence, self._cases = sentence, cases
        self._clauses: dict[int, Clause] = {}

    @cached_property
    def _children(self) -> list[list[Word]]:
        children: list[list[Word]] = [[] for _ in range(len(self.sentence) + 1)]
        for word in self.sentence.words:
            children[word.head].append(word)
        return children

    def children(self, word: Word) -> list[Word]:
        return self._children[word.id]

    def parent(self, word: Word) -> Word | None:
        return self.sentence[word.head] if word.head else None

    def ancestors(self, word: Word) -> Iterator[Word]:
        while word.head:
            yield (word := self.sentence[word.head])

    def case(self, word: Word) -> str | None:
        return self._cases[word.id - 1] if self._cases else None

    def is_unmarked(self, word: Word) -> bool:
        return self.case(word) in UNMARKED_CASES and not self.adpositions(word)

    def clause_of(self, word: Word) -> Clause:
        """The clause whose verb or auxiliary this is."""
        predicate = self._predicate(word)
        if predicate.id not in self._clauses:
            self._clauses[predicate.id] = self._clause(predicate)
        return self._clauses[predicate.id]

    def subject(self, clause: Clause) -> Word | None:
        """Its own, or the one that it shares with a first conjunct or a governing verb."""
        while not (own := clause.filling(Role.SUBJECT)):
            if not (clause.may_share_subject and clause.governor):
                return None
            clause = self.clause_of(clause.governor)
        return own[0]

    @cached_property
    def coordinations(self) -> Mapping[int, Coordination]:
        """Those of nominals, by the ID of the node that stands for each."""
        later: dict[int, list[Word]] = {}
        for word in self.sentence.words:
            if self.is_conjunct(word) and self.is_noun(word):
                later.setdefault(word.head, []).append(word)
        wholes = (self.sentence[node] for node in later)
        return {whole.id: self._coordination(whole, later) for whole in wholes if self.is_noun(whole)}

    def _coordination(self, whole: Word, later: Mapping[int, list[Word]]) -> Coordination:
        members = [whole]
        for member in members:  # it grows: a conjunct may have conjuncts of its own
            members += later.get(member.id, [])
        conjuncts = (self.head_of(member) if member.id in later else member for member in members)
        dependents = (word for member in members for word in self.children(member))
        return Coordination(whole, tuple(conjuncts), tuple(dependents))

    @abstractmethod
    def _predicate(self, word: Word) -> Word: ...

    @abstractmethod
    def _clause(self, predicate: Word) -> Clause: ...

    @abstractmethod
    def role(self, word: Word) -> Role | None: ...

    @abstractmethod
    def clause_around(self, argument: Word) -> Clause | None:
        """The clause whose argument this is."""

    @abstractmethod
    def is_finite(self, verb: Word) -> bool: ...

    @abstractmethod
    def is_noun(self, word: Word) -> bool:
        """Whether it is a noun, a name or a pronoun, or the phrase of one."""

    @abstractmethod
    def is_nominal(self, word: Word) -> bool:
        """Whether a verb could agree with it. A surname is only part of such a phrase, and “many” may be one."""

    @abstractmethod
    def is_conjunct(self, word: Word) -> bool:
        """Whether it is a second or later one."""

    @abstractmethod
    def is_functional(self, word: Word) -> bool:
        """Whether it stands beside what it governs, as an auxiliary or a T does."""

    @abstractmethod
    def head_of(self, node: Word) -> Word:
        """A phrase's head daughter. A word is its own head."""

    @abstractmethod
    def place(self, node: Word) -> int:
        """Where it starts in the string."""

    @abstractmethod
    def is_past(self, other: Word, argument: Word) -> bool:
        """Whether the way from its clause's verb to `argument` leads past `other`."""

    def adpositions(self, word: Word) -> list[Word]:
        return []

    def projection(self, word: Word) -> Word:
        """The largest phrase that it heads."""
        return word

    def is_clitic(self, word: Word) -> bool:
        return word.features.get("Clitic") == "Yes"

    def is_definite(self, word: Word) -> bool:
        if stated := word.features.get("Definite"):
            return stated == "Def"
        return word.upos == "PROPN" or (
            word.upos == "PRON" and word.features.get("PronType", "Prs") in ("Prs", "Dem")
        )

    def is_specifier(self, node: Word) -> bool:
        return False

    def inherited(self, word: Word) -> str:
        """As FEATS, what a pronoun has from another word."""
        return "_"

    def modified_noun(self, word: Word) -> Word | None:
        """For an article, an adjective or a genitive linker, the noun that it may show concord with."""
        return None

    def with_own_clauses(self) -> Sentence:
        """The tree with a node for every clause, so that a search can tell them apart."""
        return self.sentence
