"""From a sentence to the tree that the search may see. The answers are removed before anything else is read."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from agreeviz.search.encode.inferring import IMPLIED, borrowed, nominals
from agreeviz.search.encode.phrases import CONTAINS, project
from agreeviz.search.model.model import Encoding
from agreeviz.search.visible import TELLING_DEPENDENTS, Node, VisibleTree, shares
from agreeviz.search.weights import Part, weight_key
from agreeviz.trees.case import CaseReader
from agreeviz.trees.labels import NO_CASE, PHI_FEATURES, VERBAL, unlayered
from agreeviz.trees.phrase_labels import node_category
from agreeviz.trees.profile import normal_form
from agreeviz.trees.sentence import EMPTY, Sentence, Word, format_pairs, parse_pairs
from agreeviz.trees.sud import as_ud

_VERB_FORMS = ("VerbForm", "Aspect", "Voice")
# A verb that does not probe still agrees, so a probe could copy the answer from it.
_AGREEING_ANYWAY = (*VERBAL, "V", "v")


class _Kind(NamedTuple):
    upos: str
    feats: str
    case: str | None
    probe: bool
    setting: tuple[Part, ...]
    nominal: bool
    borrowed: str


def is_probe(word: Word, tags: tuple[str, ...]) -> bool:
    mark = word.misc_value("Probe")
    return mark == "Yes" if mark else word.upos in tags


@lru_cache(maxsize=1 << 14)
def _without(feats: str, hidden: frozenset[str]) -> str:
    kept = [f"{name}={value}" for name, value in parse_pairs(feats).items() if unlayered(name) not in hidden]
    return "|".join(kept) or EMPTY


class TreeViewer:
    def __init__(self, encoding: Encoding) -> None:
        self.kinds = [Node(probe=False, terms=(), offers=dict(encoding.default))]
        self._encoding, self._read_cases = encoding, CaseReader(encoding.profile)
        self._pronouns = encoding.profile.pronouns if encoding.profile else {}
        self._numbers: dict[tuple[object, ...], int] = {}
        self._hidden = frozenset({*PHI_FEATURES, *map(unlayered, encoding.features)})
        if encoding.extended or encoding.infers:
            self._hidden |= {"Polite"}  # an honorific verb is plural

    def view(self, sentence: Sentence) -> VisibleTree:
        sentence = self._completed(sentence)
        tags = self._encoding.probes
        probing = [is_probe(word, tags) for word in sentence]
        words = [
            self._concealed(word) if probe or word.upos in _AGREEING_ANYWAY else word
            for word, probe in zip(sentence, probing, strict=True)
        ]
        sentence = self._encoding.theory.prepared(Sentence(tuple(words)))
        words, cases = self._as_shown(sentence)
        settings = _settings(sentence) if self._encoding.extended else [()] * len(words)
        clauses = as_ud(sentence) if self._encoding.sud else sentence
        nominal = nominals(clauses, for_verbs=set(tags) <= set(VERBAL))
        if sentence.bracketed:
            words = [word._replace(upos=node_category(word.upos, word.xpos)) for word in words]
        kinds = [0]
        for word, case, probe, setting in zip(words, cases, probing, settings, strict=True):
            lent = borrowed(clauses, clauses[word.id]) if self._encoding.infers else EMPTY
            kind = word.upos, word.feats, case, probe, setting, word.id in nominal, lent
            if kind not in self._numbers:
                self._numbers[kind] = len(self.kinds)
                self.kinds.append(self._node(_Kind(*kind)))
            kinds.append(self._numbers[kind])
        return VisibleTree(sentence, [self.kinds[kind] for kind in kinds], kinds, self._encoding.profile)

    def answers(self, sentence: Sentence, probes: Iterable[int]) -> list[dict[str, str]]:
        """What `view` takes out: each probe's own features, for scoring."""
        sentence = self._completed(sentence)
        if not (sentence.bracketed or "Case" in self._hidden):
            return [dict(sentence[probe].features) for probe in probes]
        words, cases = self._as_shown(sentence)
        return [_with_case(words[probe - 1].feats, cases[probe - 1]) for probe in probes]

    def _completed(self, sentence: Sentence) -> Sentence:
        """With the features that the profile knows a pronoun to have."""
        if not self._pronouns:
            return sentence
        words = list(sentence)
        for word in sentence:
            if word.upos == "PRON" and (listed := self._pronouns.get(normal_form(word.form))):
                words[word.id - 1] = word._replace(
                    feats=format_pairs({**parse_pairs(listed), **word.features})
                )
        return replace(sentence, words=tuple(words))

    def _agrees(self, word: Word) -> bool:
        return is_probe(word, self._encoding.probes) or word.upos in _AGREEING_ANYWAY

    def _concealed(self, word: Word) -> Word:
        word = word._replace(feats=_without(word.feats, self._hidden))
        # This also overrules an adposition, and a Case in MISC.
        return word.with_misc(Case=NO_CASE) if "Case" in self._hidden else word

    def _as_shown(self, sentence: Sentence) -> tuple[list[Word], list[str | None]]:
        cases = self._read_cases.values(as_ud(sentence) if self._encoding.sud else sentence)
        if sentence.bracketed:
            return project(sentence, cases, self._hidden, self._agrees, self._encoding.infers)
        return list(sentence), cases

    def _node(self, kind: _Kind) -> Node:
        upos, feats, case, probe, setting, nominal, _ = kind
        encoding, agrees = self._encoding, probe or upos in _AGREEING_ANYWAY
        if agrees:  # a phrase that probes has just taken on its head's features
            feats, case = _without(feats, self._hidden), None if "Case" in self._hidden else case
        visible = _with_case(feats, case)
        terms = [(weight_key("upos", upos), 1.0)]
        for name, value in visible.items():
            terms += [
                (weight_key(name, one), 1.0 if name == CONTAINS else share) for one, share in shares(value)
            ]
        offered = encoding.profile.implied | visible if encoding.profile and case and not agrees else visible
        if encoding.infers:
            offered = {**IMPLIED, **offered, **parse_pairs(kind.borrowed)} if nominal and not agrees else {}
        return Node(
            probe,
            tuple(terms),
            offers={name: offered[name] for name in encoding.features if name in offered},
            case=case,
            traits=(Part("upos", upos), Part("case", case or NO_CASE)) if encoding.extended else (),
            setting=setting,
            nominal=nominal and not agrees,
        )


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
