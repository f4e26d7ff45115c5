"""A tree while it is being proposed."""

from collections.abc import Sequence

from agreeviz.glosses import english
from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.leipzig import Gloss, read_gloss
from agreeviz.glosses.translation import Translation
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, Sentence, format_pairs


class Draft:
    """Words go by their IDs, and a span is a list of them. Arcs that the sentence had are kept."""

    def __init__(self, sentence: Sentence, conventions: Conventions, translation: str) -> None:
        self.words = {word.id: word for word in sentence}
        self.glosses: dict[int, Gloss] = {
            word.id: read_gloss(gloss_of(word), conventions) for word in sentence
        }
        self.conventions, self.translation = conventions, Translation(translation)
        self.clauses: set[int] = set()  # the heads of bracketed clauses
        self.given_up: set[int] = set()  # left loose in their own clause, so no other may take them
        self.is_glossed = any(map(gloss_of, sentence))

    def loose(self, span: Sequence[int], *tags: str) -> list[int]:
        return [
            at
            for at in span
            if not self.words[at].head and at not in self.given_up and (not tags or self.tag(at) in tags)
        ]

    def tag(self, at: int | None) -> str:
        return self.words[at].upos if at else ""

    def stem(self, at: int) -> str:
        return (self.glosses[at].stem or self.words[at].form).lower()

    def lemma(self, verb: int) -> str | None:
        return english.lemmas(self.stem(verb)).get("VERB")

    def place(self, at: int) -> int | None:
        """In the translation."""
        return self.translation.place_of(self.words[at], self.stem(at))

    def is_expletive(self, at: int) -> bool:
        return self.feature(at, "PronType") == "Exp"

    def is_bare(self, noun: int) -> bool:
        case = self.feature(noun, "Case")
        return case in ("Nom", "Abs") if case else not self.dependents(noun, "case")

    def feature(self, at: int, name: str) -> str | None:
        word = self.words[at]
        return (name == "Case" and word.misc_value(name)) or word.features.get(name)

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [at for at, word in self.words.items() if word.head == head and word.relation in relations]

    def attach(self, at: int, head: int, relation: str) -> None:
        above = head
        while above and above != at:
            above = self.words[above].head
        if not above and self.words[at].deprel == EMPTY:
            self.words[at] = self.words[at]._replace(head=head, deprel=relation)

    def give(self, at: int, **features: str) -> None:
        """An empty value takes a feature away."""
        merged = {**self.words[at].features, **features}
        self.words[at] = self.words[at]._replace(
            feats=format_pairs({name: value for name, value in merged.items() if value})
        )

    def retag(self, at: int, upos: str) -> None:
        self.words[at] = self.words[at]._replace(upos=upos)

    def beside(self, span: Sequence[int], at: int, side: int) -> int | None:
        """The nearest word on one side that has no head yet."""
        return next((other for other in self.loose(span)[::side] if (other - at) * side > 0), None)

    def noun_beside(self, span: Sequence[int], at: int, side: int) -> int | None:
        other = self.beside(span, at, side)
        return other if self.tag(other) in NOMINAL else None

    def is_verb_final(self, span: Sequence[int]) -> bool:
        content = [at for at in span if self.tag(at) in (*NOMINAL, *VERBAL)]
        return bool(content) and self.tag(content[-1]) in VERBAL
