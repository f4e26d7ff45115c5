"""A tree while it is being proposed."""

from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.leipzig import read_gloss
from agreeviz.glosses.proposals.translation import Translation
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.labels import NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, Sentence, Word, find_cycle, format_pairs

OPENS, CLOSES = "Opens", "Closes"  # in MISC: how many of the source's brackets


def brackets_of(word: Word, side: str) -> int:
    count = word.misc_value(side) or ""
    return int(count) if count in tuple("123456789") else 0


class Draft:
    """Words go by their IDs, and 0 is no word. Arcs that the sentence had are kept."""

    def __init__(self, sentence: Sentence, conventions: Conventions, translation: str) -> None:
        self.words = {word.id: word for word in sentence}
        self.glosses = {word.id: read_gloss(gloss_of(word), conventions) for word in sentence}
        self.is_glossed = any(map(gloss_of, sentence))
        content = [word.upos for word in sentence if word.upos in (*NOMINAL, *VERBAL)]
        self.is_verb_final = bool(content) and content[-1] in VERBAL
        self.conventions, self.told = conventions, Translation(translation)
        self.predicates: list[int] = []
        self.brackets: list[range] = []  # of clauses, the innermost first
        opened: list[int] = []
        for word in sentence:
            opened += [word.id] * brackets_of(word, OPENS)
            closed = range(min(brackets_of(word, CLOSES), len(opened)))
            self.brackets += [range(opened.pop(), word.id + 1) for _ in closed]

    def loose(self, *tags: str) -> list[int]:
        """The words that have no head yet, but for predicates."""
        words = (word for word in self.words.values() if not word.head and word.id not in self.predicates)
        return [word.id for word in words if not tags or word.upos in tags]

    def tag(self, at: int) -> str:
        return self.words[at].upos if at in self.words else ""

    def stem(self, at: int) -> str:
        return self.glosses[at].stem.lower() if at in self.glosses else ""

    def feature(self, at: int, name: str) -> str:
        return (name == "Case" and self.words[at].misc_value(name)) or self.words[at].features.get(name, "")

    def verb_form(self, predicate: int) -> str:
        """That of its auxiliary, if it has one."""
        return self.feature(next(iter(self.dependents(predicate, "aux", "cop")), predicate), "VerbForm")

    def case(self, noun: int) -> str:
        """It is Obl under an adposition that is glossed with a word, and a Lative does a Dative's work."""
        if any(not self.feature(marker, "Case") for marker in self.dependents(noun, "case")):
            return "Obl"
        return self.feature(noun, "Case").replace("Lat", "Dat")

    def is_bare(self, noun: int) -> bool:
        return self.case(noun) in ("", "Nom", "Abs")

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [at for at, word in self.words.items() if word.head == head and word.relation in relations]

    def attach(self, at: int, head: int, relation: str) -> None:
        heads = [head if word.id == at else word.head for word in self.words.values()]
        if self.words[at].deprel == EMPTY and not find_cycle(heads):
            self.words[at] = self.words[at]._replace(head=head, deprel=relation)

    def give(self, at: int, upos: str = "", **features: str) -> None:
        """An empty value takes a feature away."""
        word = self.words[at]
        merged = {name: value for name, value in {**word.features, **features}.items() if value}
        self.words[at] = word._replace(upos=upos or word.upos, feats=format_pairs(merged))

    def beside(self, at: int, side: int, *skipping: str) -> int:
        """The nearest loose word or predicate on one side."""
        others = [each for each in (*self.loose(), *self.predicates) if self.tag(each) not in skipping]
        return next((each for each in sorted(others)[::side] if (each - at) * side > 0), 0)

    def bracket(self, at: int) -> range | None:
        """The smallest around a word that has some of the predicates, but not all."""
        predicates = {*self.predicates}
        return next((s for s in self.brackets if at in s and predicates & {*s} and predicates - {*s}), None)
