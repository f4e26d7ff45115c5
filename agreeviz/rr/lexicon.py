"""Spell-out probabilities, with a rare-word distribution for the words that training never showed."""

from collections import Counter, defaultdict
from collections.abc import Mapping

_COMMON_ENDING = 8  # rare words with an ending, from which it is worth a class of its own


def _classes(word: str) -> list[str]:
    """From the most telling to the least. The leading space keeps them apart from words."""
    shape = "digits" if any(map(str.isdigit, word)) else "capital" if word[:1].isupper() else "letters"
    return [f" {shape} -{word[-2:]}", f" {shape} -{word[-1:]}", f" {shape}", " rare"]


class Lexicon:
    """A word seen once counts half as itself and half as its class, so each tag's distribution sums to one."""

    def __init__(self, counts: Mapping[tuple[str, str], int]) -> None:
        by_tag, by_word = Counter[str](), Counter[str]()
        for (tag, word), count in counts.items():
            by_tag[tag] += count
            by_word[word] += count
        rare = Counter(name for word, count in by_word.items() if count == 1 for name in _classes(word))
        self.entries: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._any_rare: defaultdict[str, float] = defaultdict(float)
        for (tag, word), count in counts.items():
            share = count / by_tag[tag]
            if by_word[word] == 1:
                share /= 2
                self.entries[next((c for c in _classes(word) if rare[c] >= _COMMON_ENDING), " rare")][
                    tag
                ] += share
                self._any_rare[tag] += share
            self.entries[word][tag] += share
        # A tiny treebank may have no rare word at all.
        self._any_rare = self._any_rare or defaultdict(
            float, {tag: 1 / total for tag, total in by_tag.items()}
        )

    def tags(self, word: str) -> Mapping[str, float]:
        """P(word | tag) for each tag that can spell it out."""
        known = next((name for name in [word, *_classes(word)] if name in self.entries), None)
        return self._any_rare if known is None else self.entries[known]
