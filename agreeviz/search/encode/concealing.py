"""From a sentence to the tree that the search may see. The answers are removed before anything else is read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress, repeat
from typing import NamedTuple

from agreeviz.search.encode.phrases import CONTAINS, Projection
from agreeviz.search.encode.whitelist import AGREEING_ANYWAY, Whitelist, is_probe, without
from agreeviz.search.model.model import Encoding
from agreeviz.search.visible import TELLING_DEPENDENTS, Node, VisibleTree, shares
from agreeviz.search.weights import Part, weight_key
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.constituents import Constituents
from agreeviz.syntax.features import IMPLIED, counts_as
from agreeviz.syntax.profile import normal_form
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.labels import NO_CASE, PHI_FEATURES, VERBAL, unlayered
from agreeviz.trees.phrase_labels import node_category
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs, parse_pairs
from agreeviz.trees.sud import as_ud

_VERB_FORMS = ("VerbForm", "Aspect", "Voice")
_MOST_KINDS = 1 << 13


class _Look(NamedTuple):
    """All that a node is made from."""

    upos: str
    feats: str
    case: str | None
    probe: bool
    setting: tuple[Part, ...]
    nominal: bool
    inherited: str


class TreeViewer:
    def __init__(self, encoding: Encoding) -> None:
        self.default = Node(probe=False, terms=(), offers=dict(encoding.default))
        self.encoding, self.read_cases = encoding, CaseReader(encoding.profile)
        self._pronouns = encoding.profile.pronouns if encoding.profile else {}
        self._node_like = lru_cache(_MOST_KINDS)(lambda *look: self._node(_Look(*look)))
        self._is_probe = lru_cache(1 << 10)(
            lambda upos, misc: is_probe(Word(0, EMPTY, upos=upos, misc=misc), encoding.probes)
        )
        self._hidden = frozenset({*PHI_FEATURES, *map(unlayered, encoding.features)})
        if encoding.extended or encoding.infers:
            self._hidden |= {"Polite"}  # an honorific verb is plural
        patterns = [kind.word for kind in encoding.profile.probe] if encoding.profile else []
        for rule in encoding.grammar.probe if encoding.grammar else ():
            patterns += [*rule.where, *rule.unless]
        self._whitelist = Whitelist(encoding.probes, self._hidden, patterns)

    def view(self, sentence: Sentence) -> VisibleTree:
        encoding = self.encoding
        sentence = encoding.theory.prepared(self._whitelist(self._completed(sentence)))
        words, cases = self._as_shown(sentence)
        syntax = analyse(sentence, cases)
        in_ud = analyse(as_ud(sentence)) if encoding.sud else syntax
        # An adjective agrees with any noun, and a verb only with the head of a noun phrase.
        is_goal = in_ud.is_nominal if set(encoding.probes) <= set(VERBAL) else in_ud.is_noun
        nominal = list(map(is_goal, in_ud.sentence.words))
        _, _, _, upos, labels, feats, _, _, _, misc = zip(*words, strict=True)
        tags = tuple(map(node_category, upos, labels)) if sentence.bracketed else upos
        settings = _settings(sentence) if encoding.extended else repeat(())
        probes = map(self._is_probe, upos, misc)
        inherited = self._inherited(in_ud, tags, nominal)
        nodes = map(self._node_like, tags, feats, cases, probes, settings, nominal, inherited)
        return VisibleTree(syntax, [self.default, *nodes], encoding.profile)

    def _inherited(self, syntax: Syntax, tags: Sequence[str], nominal: Sequence[bool]) -> list[str]:
        """As FEATS, what each word has from others."""
        encoding, words = self.encoding, syntax.sentence.words
        inherited = [
            syntax.inherited(word) if upos == "PRON" and encoding.infers else EMPTY
            for word, upos in zip(words, tags, strict=True)
        ]
        if encoding.grammar is not None and "Definite" in encoding.features:
            for word in compress(words, nominal):
                definite = {"Definite": "Def" if syntax.is_definite(word) else "Ind"}
                inherited[word.id - 1] = format_pairs({**parse_pairs(inherited[word.id - 1]), **definite})
        return inherited

    def answers(self, sentence: Sentence, probes: Iterable[int]) -> list[str]:
        """What `view` takes out: each probe's own FEATS, for scoring."""
        sentence = self._completed(sentence)
        if not (sentence.bracketed or "Case" in self._hidden):
            return [sentence[probe].feats for probe in probes]
        words, cases = self._as_shown(sentence)
        return [format_pairs(_with_case(words[probe - 1].feats, cases[probe - 1])) for probe in probes]

    def _completed(self, sentence: Sentence) -> Sentence:
        """With the features that the profile knows a pronoun to have."""
        pronouns = [word for word in sentence.words if word.upos == "PRON"] if self._pronouns else []
        known = [
            (word, listed) for word in pronouns if (listed := self._pronouns.get(normal_form(word.form)))
        ]
        if not known:
            return sentence
        words = list(sentence)
        for word, listed in known:
            words[word.id - 1] = word._replace(feats=format_pairs({**parse_pairs(listed), **word.features}))
        return replace(sentence, words=tuple(words))

    def _as_shown(self, sentence: Sentence) -> tuple[list[Word], list[str | None]]:
        cases = self.read_cases.values(as_ud(sentence) if self.encoding.sud else sentence)
        if sentence.bracketed:
            projection = Projection(Constituents(sentence, cases), self._hidden, self._whitelist.agrees)
            return projection.nodes(self.encoding.infers)
        return list(sentence), cases

    def _node(self, look: _Look) -> Node:
        upos, feats, case, probe, setting, nominal, inherited = look
        encoding, agrees = self.encoding, probe or upos in AGREEING_ANYWAY
        if agrees:  # a phrase that probes has just taken on its head's features
            feats, case = without(feats, self._hidden), None if "Case" in self._hidden else case
        visible = _with_case(feats, case)
        terms = [(weight_key("upos", upos), 1.0)]
        for name, value in visible.items():
            terms += [
                (weight_key(name, one), 1.0 if name == CONTAINS else share) for one, share in shares(value)
            ]
        offered = encoding.profile.implied | visible if encoding.profile and case and not agrees else visible
        if encoding.infers:
            known = {**IMPLIED, **offered, **parse_pairs(inherited)} if nominal and not agrees else {}
            offered = {name: counts_as(name, value) for name, value in known.items()}
        return Node(
            probe,
            tuple(terms),
            offers={name: offered[name] for name in encoding.features if name in offered},
            case=case,
            traits=(Part("upos", upos), Part("case", case or NO_CASE)) if encoding.extended else (),
            setting=setting,
            nominal=nominal and not agrees,
        )


@lru_cache(maxsize=32)
def viewer_of(encoding: Encoding) -> TreeViewer:
    """Shared, since a language has few kinds of node, and making one costs more than viewing a word."""
    return TreeViewer(encoding)


def _with_case(feats: str, case: str | None) -> dict[str, str]:
    others = {name: value for name, value in parse_pairs(feats).items() if name != "Case"}
    return {"Case": case, **others} if case else others


def _settings(sentence: Sentence) -> list[tuple[Part, ...]]:
    """Each word's own relation, those of its chief dependents, and its verb form."""
    dependents = {(word.head, word.relation) for word in sentence}
    return [
        (
            Part("as", word.relation),
            *(Part("has", relation) for relation in TELLING_DEPENDENTS if (word.id, relation) in dependents),
            *(Part(name.lower(), word.features[name]) for name in _VERB_FORMS if name in word.features),
        )
        for word in sentence
    ]
