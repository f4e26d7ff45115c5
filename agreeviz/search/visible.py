"""The things that a search is made of: a tree as it may see it, the moves in it, and the probes that start."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agreeviz.search.weights import Part, WeightKey, weight_key
from agreeviz.syntax.features import PARTICIPANTS, Match, compare
from agreeviz.syntax.profile import Profile
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import Layer, layer_in_words, layered
from agreeviz.trees.sentence import Sentence, Word

Terms = tuple[tuple[WeightKey, float], ...]  # weights, each with the share of it that counts
TRAITS = ("any", "participant", "speaker", "addressee", "plural")  # what may stop a probe
TELLING_DEPENDENTS = ("nsubj", "obj", "cop", "aux", "mark", "conj")  # those that `has:` can name


class Node(NamedTuple):
    """A word, a phrase or the default node. Equal nodes are one *kind*, of which a treebank has few."""

    probe: bool
    terms: Terms  # f(j): the weights of its part of speech and visible features
    offers: Mapping[str, str]  # the agreeing features that it gives as a goal
    case: str | None = None
    traits: tuple[Part, ...] = ()  # in an extended model, joined with each move that leads to it
    setting: tuple[Part, ...] = ()  # and these with staying on it and with leaving it for the default
    nominal: bool = False  # whether a linguist would take it for a goal

    @property
    def is_infinitive(self) -> bool:
        return (weight_key("VerbForm", "Inf"), 1.0) in self.terms


class VisibleTree(NamedTuple):
    """A sentence with the answers taken out, so that no part of the search can read one.

    Only `encode.concealing.TreeViewer` makes these.
    """

    syntax: Syntax
    nodes: list[Node]  # by word ID, with the default node at 0
    profile: Profile | None

    @property
    def default(self) -> Mapping[str, str]:
        return self.nodes[0].offers

    @property
    def sentence(self) -> Sentence:
        return self.syntax.sentence

    def person(self, word: Word) -> str | None:
        node = self.nodes[word.id]
        return node.offers.get("Person", word.features.get("Person")) if node.nominal else None

    def is_participant(self, word: Word) -> bool:
        """Whether it is a first or second person."""
        return self.person(word) in PARTICIPANTS

    def is_plural(self, word: Word) -> bool:
        number = self.nodes[word.id].offers.get("Number", word.features.get("Number"))
        return compare("Number", number, "Sing") is Match.CLASHES or word.id in self.syntax.coordinations

    def traits(self, word: Word) -> tuple[bool, ...]:
        """In the order of TRAITS."""
        nominal, person = self.nodes[word.id].nominal, self.person(word)
        return nominal, person in PARTICIPANTS, person == "1", person == "2", nominal and self.is_plural(word)


class Turn(NamedTuple):
    """What sets one round of one probe apart."""

    probe: int
    number: int  # from 1
    closed: frozenset[int] = frozenset()  # the goals that it has met
    met: frozenset[str] = frozenset()  # and their traits, to which it may have narrowed


class Lane(NamedTuple):
    """The searches that have the same weights, and so the same transition matrix."""

    layer: Layer = None
    feature: str | None = None  # of a split probe
    kind: str | None = None  # of the probe, with weights by probe
    rule: int | None = None  # its place among a grammar's probes
    name: str = ""  # where probes compete for one marker
    is_split_by_grammar: bool = False
    turn: Turn | None = None

    @property
    def label(self) -> str:
        """What tells it from the same word's other searches."""
        return self.name or self.feature or layer_in_words(self.layer or "")

    @property
    def prefixes(self) -> list[str | None]:
        """A layer has its own weights. A feature and a kind add theirs, but a grammar's probe has just one name."""
        feature = self.feature.lower() if self.feature and not self.is_split_by_grammar else None
        return [self.layer, *filter(None, (feature, self.kind))]

    def terms(self, shared: Terms) -> Terms:
        if (prefixes := self.prefixes) == [None]:
            return shared
        return tuple((key.in_layer(prefix), share) for prefix in prefixes for key, share in shared)


class Move(NamedTuple):
    way: Literal["down", "up", "self", "default"]
    relation: str = ""  # of the dependent, whichever way the move goes
    more: tuple[WeightKey, ...] = ()  # what switches add, as for word order

    def terms(self, node: Node) -> Terms:
        """Its logit. `node` is where it leads or, for the move to the default, where it starts."""
        key = weight_key(self.way, self.relation)
        own = () if self.way == "default" else node.terms
        joined = node.traits if self.relation else (*node.traits, *node.setting)
        joint = (WeightKey((*key.base.parts, part)) for part in joined)
        return ((key, 1.0), *own, *((name, 1.0) for name in (*self.more, *joint)))


@dataclass(frozen=True, eq=False)
class Probe:
    """One search by one word. A Basque auxiliary has three, in the layers abs, erg and dat."""

    id: int
    form: str
    lane: Lane
    agrees_in: tuple[str, ...]  # the features that it looks for, as a goal has them

    @property
    def layer(self) -> Layer:
        return self.lane.layer

    @property
    def features(self) -> list[str]:
        """As the word itself shows them, such as `Number[erg]`."""
        return [layered(feature, self.layer) for feature in self.agrees_in]

    def named(self, word: str) -> str:
        """`word` is its word's name, as the caller writes that."""
        return f"{word} [{self.lane.label}]" if self.lane.label else word


def shares(value: str) -> list[tuple[str, float]]:
    """Several values, as in Gender=Fem,Masc, share a feature evenly."""
    values = value.split(",")
    return [(one, 1 / len(values)) for one in values]
