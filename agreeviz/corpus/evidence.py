"""What the rest of a treebank says about one clash. Every count leaves out the case that is being judged."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from agreeviz.corpus.clashes import Pair
from agreeviz.syntax.features import Match, compare, is_infinitive
from agreeviz.trees.labels import VERBAL, unlayered
from agreeviz.trees.sentence import Word
from agreeviz.trees.treebank import Treebank

_FORM_PRIOR = 1.0  # how many words a vaguer estimate counts for, against those of the same ending or form
_CONTEXT_PRIOR = 4.0  # and how many pairs, against those of the same construction
_WITNESS = 4.0  # how much likelier a word's value is if another word agrees with it


class Forms:
    """How often words that look alike have each value."""

    def __init__(self, treebank: Treebank, features: Iterable[str]) -> None:
        self._counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
        kinds = Counter((word.form, word.upos, word.feats) for sentence in treebank for word in sentence)
        wanted = {name for feature in features for name in (feature, unlayered(feature))}
        for (form, upos, feats), count in kinds.items():
            word = Word(0, form, upos=upos, feats=feats)
            for feature in wanted & word.features.keys():
                for likeness in _likenesses(word):
                    self._counts[feature, likeness][word.features[feature]] += count

    def odds(self, word: Word, feature: str, other: str) -> float:
        """How much better the word's look fits `other` than the value that it has."""
        own, chances = word.features[feature], list[list[float]]()
        for likeness in _likenesses(word):
            counts = self._counts[feature, likeness]
            vaguer, total = chances[-1] if chances else [0.5, 0.5], counts.total() - 1
            seen = counts[other], counts[own] - 1
            chances.append(
                [(n + _FORM_PRIOR * p) / (total + _FORM_PRIOR) for n, p in zip(seen, vaguer, strict=True)]
            )
        return chances[-1][0] / chances[-1][1] / (chances[0][0] / chances[0][1])


def _likenesses(word: Word) -> list[Hashable]:
    """From the vaguest. A short word is all ending."""
    form, kind = word.form.casefold(), word.upos in VERBAL
    return [kind, *dict.fromkeys((kind, text) for text in (form[-1:], form[-2:], form[-4:], f" {form}"))]


class Constructions:
    """How often a probe clashes with such a goal. Where it often does, as with an honorific, that is the grammar."""

    def __init__(self, treebank: Treebank, pairs: Sequence[Pair]) -> None:
        self._treebank = treebank
        self._counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
        for pair in pairs:
            for context in self._contexts(pair):
                self._counts[context][pair.has] += 1

    def _contexts(self, pair: Pair) -> list[Hashable]:
        sentence = self._treebank[pair.position]
        probe, goal = sentence[pair.probe], sentence[pair.goal] if pair.goal else Word(0, "")
        is_local = pair.probe == goal.head or goal.head == probe.head
        steps = [
            (pair.feature, pair.expected, bool(pair.goal)),
            (goal.relation, is_local, pair.conjoined, is_infinitive(probe)),
            (goal.upos, "Polite" in goal.features, "Polite" in probe.features),
            goal.lemma if goal.lemma != "_" else goal.form,
        ]
        return [tuple(steps[:end]) for end in range(1, len(steps) + 1)]

    def rate(self, pair: Pair) -> float:
        rate = 0.05
        for context in self._contexts(pair):
            counts = self._counts[context]
            rate = (counts[pair.has] - 1 + _CONTEXT_PRIOR * rate) / (counts.total() - 1 + _CONTEXT_PRIOR)
        return rate


def support(treebank: Treebank, pair: Pair, sharing: Sequence[Pair]) -> float:
    """Above 1 if the goal's other probes and its modifiers side with it, and below 1 if with this probe."""
    sentence, feature = treebank[pair.position], unlayered(pair.feature)
    values = [other.has for other in sharing if other.probe != pair.probe] if pair.goal else []
    modifiers = (
        [word for word in sentence.children(pair.goal) if word.upos in ("DET", "ADJ")] if pair.goal else []
    )
    values += [
        word.features[feature] for word in modifiers if feature in word.features and not pair.conjoined
    ]
    for_the_goal, for_the_probe = (
        any(compare(feature, value, side) is Match.FITS for value in values)
        for side in (pair.expected, pair.has)
    )
    return _WITNESS ** (for_the_goal - for_the_probe)
