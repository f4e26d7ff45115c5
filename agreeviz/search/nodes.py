"""What the search may see of each word. This is the one place where the answers are hidden."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agreeviz.search.model import VERBAL, Scheme
from agreeviz.search.weights import DIRECTIONS, feature_weight
from agreeviz.trees.case import CaseReader
from agreeviz.trees.labels import PHI_FEATURES, unlayered
from agreeviz.trees.sentence import Sentence, Word, parse_pairs

Terms = tuple[tuple[str, float], ...]  # weight names, each with the share of it that counts


class Node(NamedTuple):
    probe: bool
    terms: Terms  # f(j): the weights of its part of speech and visible features
    offers: Mapping[str, str]  # the agreeing features that it gives as a goal
    gold: Mapping[str, str]  # a probe's own agreeing features, for scoring only
    case: str | None = None


def shares(value: str) -> list[tuple[str, float]]:
    """Several values, as in Gender=Fem,Masc, share a feature evenly."""
    values = value.split(",")
    return [(one, 1 / len(values)) for one in values]


def is_probe(word: Word, tags: tuple[str, ...]) -> bool:
    mark = word.misc_value("Probe")
    return mark == "Yes" if mark else word.upos in tags


class NodeReader:
    """Numbers the distinct kinds of word, of which a treebank has few."""

    def __init__(self, scheme: Scheme) -> None:
        self.cases = CaseReader(scheme.profile)
        self.kinds: list[Node] = []
        self._scheme = scheme
        self._hidden = {*PHI_FEATURES, *map(unlayered, scheme.features)}
        self._numbers: dict[tuple[str, str, str | None, bool], int] = {}

    def __call__(self, sentence: Sentence) -> list[int]:
        """Each word's index in `kinds`."""
        numbers = []
        for word, case in zip(sentence, self.cases(sentence), strict=True):
            key = (word.upos, word.feats, case.value, is_probe(word, self._scheme.probes))
            if key not in self._numbers:
                self._numbers[key] = len(self.kinds)
                self.kinds.append(self._node(*key))
            numbers.append(self._numbers[key])
        return numbers

    def nodes(self, sentence: Sentence) -> list[Node]:
        return [self.kinds[number] for number in self(sentence)]

    def _node(self, upos: str, feats: str, case: str | None, probe: bool) -> Node:
        own = {name: value for name, value in parse_pairs(feats).items() if name != "Case"}
        if case:
            own = {"Case": case} | own
        # A verb that does not probe still agrees, so a neighbour could copy the answer from it.
        conceals = probe or upos in VERBAL
        visible = {
            name: value for name, value in own.items() if not (conceals and unlayered(name) in self._hidden)
        }
        terms = [(f"upos:{upos}", 1.0)]
        terms += [
            (feature_weight(name, one), share)
            for name, value in visible.items()
            for one, share in shares(value)
        ]
        agreeing = self._scheme.features
        return Node(
            probe,
            tuple(terms),
            offers={name: visible[name] for name in agreeing if name in visible},
            gold={name: own[name] for name in agreeing if name in own} if probe else {},
            case=case,
        )


def weight_names(sentences: Iterable[Sentence], scheme: Scheme) -> set[str]:
    """Every weight of a word or a relation in these sentences."""
    reader, relations = NodeReader(scheme), set()
    for sentence in sentences:
        reader(sentence)
        relations |= {word.deprel for word in sentence if word.head}
    moves = {f"{way}:{relation}" for way in DIRECTIONS for relation in relations}
    return moves | {name for kind in reader.kinds for name, _ in kind.terms}
