"""What the search may see of each word. This is the one place where the answers are hidden."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agreeviz.search.encode.phrases import CONTAINS, project
from agreeviz.search.model.model import VERBAL, Encoding
from agreeviz.search.weights import DEFAULT, DIRECTIONS, RESOLVING, STAY, feature_weight, in_layer
from agreeviz.trees.case import CaseReader
from agreeviz.trees.labels import PHI_FEATURES, unlayered
from agreeviz.trees.profile import normal_form
from agreeviz.trees.sentence import Sentence, Word, base_relation, format_pairs, parse_pairs

_TELLING_DEPENDENTS = ("nsubj", "obj", "cop", "aux", "mark", "conj")
_VERB_FORMS = ("VerbForm", "Aspect", "Voice")
_CONCEALING = (*VERBAL, "V")

Terms = tuple[tuple[str, float], ...]  # weight names, each with the share of it that counts


class Node(NamedTuple):
    probe: bool
    terms: Terms  # f(j): the weights of its part of speech and visible features
    offers: Mapping[str, str]  # the agreeing features that it gives as a goal
    gold: Mapping[str, str]  # a probe's own agreeing features, for scoring only
    case: str | None = None
    traits: tuple[str, ...] = ()  # in an extended model, joined with each move that leads to it
    setting: tuple[str, ...] = ()  # and these with staying on it and with leaving it for the default

    def gold_in(self, layer: str) -> dict[str, str]:
        """`Number` for `Number[abs]`, in the layer abs."""
        if not layer:
            return dict(self.gold)
        return {unlayered(name): value for name, value in self.gold.items() if name.endswith(f"[{layer}]")}


def shares(value: str) -> list[tuple[str, float]]:
    """Several values, as in Gender=Fem,Masc, share a feature evenly."""
    values = value.split(",")
    return [(one, 1 / len(values)) for one in values]


def is_probe(word: Word, tags: tuple[str, ...]) -> bool:
    mark = word.misc_value("Probe")
    return mark == "Yes" if mark else word.upos in tags


def move_terms(move: str, node: Node) -> Terms:
    """The logit of a move. `node` is where it leads, or for the move to the default, where it starts."""
    own = () if move == DEFAULT else node.terms
    way, _, relation = move.partition(":")
    joined = node.traits if relation else (*node.traits, *node.setting)
    prefix = f"{way}:{base_relation(relation)}" if relation else move
    return ((move, 1.0), *own, *((f"{prefix}+{name}", 1.0) for name in joined))


class NodeReader:
    """Numbers the distinct kinds of word, of which a treebank has few."""

    def __init__(self, encoding: Encoding) -> None:
        self.cases = CaseReader(encoding.profile)
        self.kinds: list[Node] = []
        self._scheme = encoding
        self._hidden = {*PHI_FEATURES, *map(unlayered, encoding.features)}
        if encoding.extended:
            self._hidden.add("Polite")  # an honorific verb is plural, and joint weights could use that
        self._pronouns = encoding.profile.pronouns if encoding.profile else {}
        self._numbers: dict[tuple[str, str, str | None, bool, tuple[str, ...]], int] = {}

    def __call__(self, sentence: Sentence) -> list[int]:
        """Each word's index in `kinds`."""
        words = list(sentence)
        cases = [case.value for case in self.cases(sentence)]
        if self._pronouns:
            words = [self._completed(word) for word in words]
        if sentence.bracketed:
            words, cases = project(sentence, cases, self._hidden, self._conceals)
        settings = _settings(sentence) if self._scheme.extended else [()] * len(words)
        numbers = []
        for word, case, setting in zip(words, cases, settings, strict=True):
            key = (word.upos, word.feats, case, is_probe(word, self._scheme.probes), setting)
            if key not in self._numbers:
                self._numbers[key] = len(self.kinds)
                self.kinds.append(self._node(*key))
            numbers.append(self._numbers[key])
        return numbers

    def nodes(self, sentence: Sentence) -> list[Node]:
        return [self.kinds[number] for number in self(sentence)]

    def _completed(self, word: Word) -> Word:
        listed = self._pronouns.get(normal_form(word.form)) if word.upos == "PRON" else None
        return word._replace(feats=format_pairs({**parse_pairs(listed), **word.features})) if listed else word

    def _conceals(self, word: Word) -> bool:
        return is_probe(word, self._scheme.probes) or word.upos in _CONCEALING

    def _node(self, upos: str, feats: str, case: str | None, probe: bool, setting: tuple[str, ...]) -> Node:
        encoding = self._scheme
        own = {name: value for name, value in parse_pairs(feats).items() if name != "Case"}
        if case:
            own = {"Case": case} | own
        # A verb that does not probe still agrees, so a neighbour could copy the answer from it.
        conceals = probe or upos in _CONCEALING
        visible = {
            name: value for name, value in own.items() if not (conceals and unlayered(name) in self._hidden)
        }
        terms = [(f"upos:{upos}", 1.0)]
        terms += [
            (feature_weight(name, one), 1.0 if name == CONTAINS else share)
            for name, value in visible.items()
            for one, share in shares(value)
        ]
        offered = (
            encoding.profile.implied | visible if encoding.profile and case and not conceals else visible
        )
        traits = (f"upos:{upos}", f"case:{case or 'None'}") if encoding.extended else ()
        return Node(
            probe,
            tuple(terms),
            offers={name: offered[name] for name in encoding.features if name in offered},
            gold={name: own[name] for name in encoding.valued if name in own} if probe else {},
            case=case,
            traits=traits,
            setting=setting,
        )


def _settings(sentence: Sentence) -> list[tuple[str, ...]]:
    """Each word's own relation, those of its chief dependents, and its verb form."""
    dependents = {(word.head, word.relation) for word in sentence}
    return [
        (
            f"as:{word.relation}",
            *(f"has:{relation}" for relation in _TELLING_DEPENDENTS if (word.id, relation) in dependents),
            *(feature_weight(name, word.features[name]) for name in _VERB_FORMS if name in word.features),
        )
        for word in sentence
    ]


def weight_names(sentences: Iterable[Sentence], encoding: Encoding) -> set[str]:
    """Every weight of a word or a relation in these sentences."""
    reader, moves = NodeReader(encoding), set()
    for sentence in sentences:
        for word, kind in zip(sentence, kinds := reader(sentence), strict=True):
            moves |= {(STAY, kind), (DEFAULT, kind)}
            if word.head:
                ends = zip(DIRECTIONS, (kind, kinds[word.head - 1]), strict=True)
                moves |= {(f"{way}:{word.deprel}", end) for way, end in ends}
    names = {name for move, kind in moves for name, _ in move_terms(move, reader.kinds[kind])}
    names.update(RESOLVING * (encoding.theory.conjuncts == "mixed"))
    return {in_layer(layer, name) for layer in encoding.layers for name in names}
