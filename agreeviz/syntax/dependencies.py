"""The syntax of a dependency tree. This is where Universal Dependencies' relations get their meaning."""

from dataclasses import replace
from functools import lru_cache

from agreeviz.syntax.features import has_finite_form
from agreeviz.syntax.structure import Clause, Link, Role, Syntax
from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL
from agreeviz.trees.sentence import EMPTY, Sentence, Word, base_relation, format_pairs
from agreeviz.trees.sud import NOT_COORDINATION

RELATION_OF_ROLE = {Role.SUBJECT: "nsubj", Role.OBJECT: "obj", Role.INDIRECT_OBJECT: "iobj"}
_ROLES = {
    "nsubj": Role.SUBJECT, "csubj": Role.SUBJECT, "subj": Role.SUBJECT, "obj": Role.OBJECT,
    "iobj": Role.INDIRECT_OBJECT, "xcomp": Role.OPEN_COMPLEMENT, "ccomp": Role.CLAUSAL_COMPLEMENT,
    "expl": Role.EXPLETIVE, "compound": Role.HOST, "obl": Role.OBLIQUE, "dep": Role.UNSETTLED, EMPTY: Role.UNSETTLED,
}  # fmt: skip
_LINKS = {
    "root": Link.MAIN, "parataxis": Link.MAIN, "conj": Link.CONJOINED, "xcomp": Link.OPEN,
    "ccomp": Link.COMPLEMENT, "acl": Link.RELATIVE, "amod": Link.ATTRIBUTIVE,
}  # fmt: skip
_HELPERS = ("aux", "cop")
_OUTER = ("nsubj:outer", "csubj:outer")
_REFLEXIVE_PARTICLES = ("expl:pv", "expl:pass")  # they leave the subject's place free
_PARTS_OF_A_PHRASE = ("flat", "fixed", "goeswith", "appos", "det", "nummod", "amod", "clf", "xcomp")
_MODIFIERS = ("det", "amod", "nummod")
_STAND_INS = ("DET", "NUM", "ADJ", "SYM", "X")  # as in “many came”


@lru_cache(maxsize=1 << 10)
def role_of(deprel: str) -> Role | None:
    """To the clause of the word's head. An outer subject belongs to another."""
    if deprel in _OUTER or deprel in _REFLEXIVE_PARTICLES:
        return None
    return _ROLES.get(base_relation(deprel))


class Dependencies(Syntax):
    names_every_role = True

    def _below(self, head: Word, *relations: str) -> list[Word]:
        return [word for word in self.children(head) if word.relation in relations]

    def _outer_copula(self, inner: Word) -> Word | None:
        """In “The problem is that dogs bark”, UD hangs both clauses' words under “bark”."""
        below = self.children(inner)
        if not any(word.deprel in _OUTER for word in below):
            return None
        return max(self._below(inner, "cop"), key=lambda word: abs(word.id - inner.id), default=None)

    def _outer_words(self, copula: Word) -> list[Word]:
        """The outer subject, and what stands on the far side of the copula."""
        inner = self.sentence[copula.head]
        return [
            word
            for word in self.children(inner)
            if word.deprel in _OUTER or (word.id - copula.id) * (copula.id - inner.id) > 0
        ]

    def _predicate(self, word: Word) -> Word:
        while word.relation in _HELPERS and word.head:
            copula = self._outer_copula(self.sentence[word.head])
            if copula and (word == copula or word in self._outer_words(copula)):
                return copula
            word = self.sentence[word.head]
        return word

    def _clause(self, predicate: Word) -> Clause:
        if predicate.relation in _HELPERS and predicate.head:
            inner = self.sentence[predicate.head]
            return self._made_of(predicate, self._outer_words(predicate), inner)
        if copula := self._outer_copula(predicate):
            outer = [copula, *self._outer_words(copula)]
            clause = self._made_of(
                predicate, [w for w in self.children(predicate) if w not in outer], predicate
            )
            return clause._replace(link=Link.COMPLEMENT, governor=copula)
        return self._made_of(predicate, self.children(predicate), predicate)

    def _made_of(self, predicate: Word, words: list[Word], attached: Word) -> Clause:
        """`attached` is the word whose relation joins the clause to the sentence."""
        return Clause(
            predicate,
            helpers=tuple(word for word in words if word.relation in _HELPERS),
            arguments=tuple((role, word) for word in words if (role := self.role(word))),
            link=_LINKS.get(attached.relation, Link.ADVERBIAL),
            governor=self.parent(attached),
            complementizers=tuple(word for word in words if word.relation == "mark" and word.upos == "SCONJ"),
        )

    def role(self, word: Word) -> Role | None:
        if not word.head:
            return None
        if word.deprel in _OUTER:
            return Role.SUBJECT if self._outer_copula(self.sentence[word.head]) else None
        if word.deprel == "expl" and "Reflex" in word.features:
            return None
        return role_of(word.deprel)

    def clause_around(self, argument: Word) -> Clause | None:
        if not (head := self.parent(argument)):
            return None
        copula = self._outer_copula(head)
        return self.clause_of(copula if copula and argument in self._outer_words(copula) else head)

    def is_finite(self, verb: Word) -> bool:
        """A participle counts if it is a clause's verb, as in Hindi, and not if it only modifies a noun or a clause."""
        if verb.features.get("VerbForm") != "Part":
            return has_finite_form(verb.features)
        clause = self.clause_of(verb)
        return (
            clause.link in (Link.MAIN, Link.CONJOINED, Link.COMPLEMENT)
            or bool(clause.filling(Role.SUBJECT))
            or any(word.features.get("VerbForm") == "Fin" for word in clause.helpers)
        )

    def is_noun(self, word: Word) -> bool:
        return word.upos in NOMINAL

    def is_nominal(self, word: Word) -> bool:
        if word.upos not in NOMINAL:
            is_argument = word.upos in _STAND_INS and word.relation in RELATION_OF_ROLE.values()
            return is_argument and not self._is_predicate(word)
        if word.relation == "compound" and word.head:
            heads_a_phrase = self.sentence[word.head].upos not in NOMINAL  # a light verb's host
        else:
            heads_a_phrase = word.relation not in _PARTS_OF_A_PHRASE
        return heads_a_phrase and not self._is_predicate(word)

    def _is_predicate(self, word: Word) -> bool:
        below = self.children(word)
        return any(each.deprel == "cop" for each in below) and any(each.relation == "nsubj" for each in below)

    def is_conjunct(self, word: Word) -> bool:
        return word.relation == "conj" and word.head > 0 and word.deprel not in NOT_COORDINATION

    def is_functional(self, word: Word) -> bool:
        return word.relation in _HELPERS

    def head_of(self, node: Word) -> Word:
        return node

    def place(self, node: Word) -> int:
        return node.id

    def is_past(self, other: Word, argument: Word) -> bool:
        clause = self.clause_around(argument)
        ends = (sorted((verb.id, argument.id)) for verb in (clause.verbs if clause else ()))
        return not other.is_silent and any(start < other.id < end for start, end in ends)

    def adpositions(self, word: Word) -> list[Word]:
        return self._below(word, "case")

    def is_clitic(self, word: Word) -> bool:
        """A glossed one, or a bare object pronoun in the cluster just before the clause's first verb."""
        if super().is_clitic(word) or not self._is_weak_pronoun(word):
            return super().is_clitic(word)
        if any("Clitic" in each.features for each in self.sentence):  # the glosses say which are
            return False
        clause = self.clause_around(word)
        verbs = [verb.id for verb in (clause.verbs if clause else ()) if verb.id > word.id]
        return bool(verbs) and all(map(self._is_weak_pronoun, self.sentence.words[word.id : min(verbs) - 1]))

    def _is_weak_pronoun(self, word: Word) -> bool:
        is_object = self.role(word) in (Role.OBJECT, Role.INDIRECT_OBJECT)
        return word.upos == "PRON" and is_object and not (self.children(word) or word.is_silent)

    def is_definite(self, word: Word) -> bool:
        """By itself, or by its article, demonstrative or possessor."""
        if any("[psor]" in name for name in word.features) or super().is_definite(word):
            return True
        determiners = (each.features for each in self._below(word, "det"))
        return any(
            each.get("Definite") == "Def" or each.get("PronType") == "Dem" for each in determiners
        ) or any(each.deprel == "nmod:poss" for each in self.children(word))

    def inherited(self, word: Word) -> str:
        """A relative pronoun has its antecedent's features, and “this” those of its predicate noun."""
        if word.upos != "PRON" or not word.head:
            return EMPTY
        head = self.sentence[word.head]
        if antecedent := self._antecedent(word):
            features = antecedent.features
            return format_pairs({name: features[name] for name in AGREEMENT_FEATURES if name in features})
        if word.relation == "nsubj" and head.upos in ("NOUN", "PROPN"):
            lacking = {"Gender", "Number"} & head.features.keys() - word.features.keys()
            return format_pairs({name: head.features[name] for name in lacking})
        return EMPTY

    def _antecedent(self, pronoun: Word) -> Word | None:
        types = pronoun.features.get("PronType")
        may_be_relative = "Rel" in types if types else pronoun.features.keys().isdisjoint(AGREEMENT_FEATURES)
        if not may_be_relative:
            return None
        verb = self.sentence[pronoun.head]
        while verb.relation in ("xcomp", "ccomp", "conj") and verb.head:
            verb = self.sentence[verb.head]
        return self.parent(verb) if verb.relation == "acl" else None

    def modified_noun(self, word: Word) -> Word | None:
        if word.relation in _MODIFIERS:
            return self.parent(word)
        owner = self.parent(word)
        is_linker = word.relation == "case" and "Person" not in word.features
        return self.parent(owner) if owner and is_linker and owner.relation == "nmod" else None

    def with_own_clauses(self) -> Sentence:
        words = list(self.sentence)
        for inner in {self.sentence[word.head] for word in words if word.deprel in _OUTER and word.head}:
            if not (copula := self._outer_copula(inner)):
                continue
            for word in self._outer_words(copula):
                deprel = word.relation if word.deprel in _OUTER else word.deprel
                words[word.id - 1] = words[word.id - 1]._replace(head=copula.id, deprel=deprel)
            attached = words[inner.id - 1]
            words[copula.id - 1] = copula._replace(head=attached.head, deprel=attached.deprel)
            words[inner.id - 1] = attached._replace(head=copula.id, deprel="ccomp")
        return replace(self.sentence, words=tuple(words))
