"""Labelled Parseval and attachment scores, on trees without RR labels or splits. A failed parse is a miss."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agreeviz.errors import InputError
from agreeviz.rr.parsing.parser import MOST_WORDS, Parser, Token
from agreeviz.rr.phrases import Bracket, Constituency, Phrase, bracket
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence

_RESAMPLES = 2000


def brackets(root: Phrase | None) -> Counter[Bracket]:
    """Every phrase's but ROOT's. Tags do not count, and punctuation counts as words do."""
    return (
        Counter(bracket(phrase) for phrase in root.walk() if phrase.children and phrase is not root)
        if root
        else Counter()
    )


def heads(root: Phrase) -> dict[int, int]:
    found = {
        child.word: phrase.word
        for phrase in root.walk()
        for child in phrase.children
        if child.word != phrase.word
    }
    return found | {child.word: 0 for child in root.children}


def tokens_of(sentence: Sentence, gold: Phrase, with_tags: bool) -> list[Token]:
    return [Token(sentence[leaf.word].form, leaf.label if with_tags else None) for leaf in gold.leaves()]


def f1(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """[..., 3] sums of matched, proposed and gold brackets → F1 in percent."""
    result: NDArray[np.float64] = 200 * counts[..., 0] / np.maximum(counts[..., 1] + counts[..., 2], 1)
    return result


@dataclass(frozen=True)
class Evaluation:
    by_sentence: NDArray[np.int64]  # [sentences, 3]: matched, proposed and gold brackets
    summary: dict[str, Any]


def evaluate(
    parser: Parser,
    sentences: Sequence[Sentence],
    profile: Profile | None,
    gold_tags: bool,
    most_words: int = MOST_WORDS,
    progress: Callable[[float], None] | None = None,
    threads: int | None = None,
) -> Evaluation:
    if not 0 < most_words <= MOST_WORDS:
        raise InputError(f"The parser takes sentences of 1 to {MOST_WORDS} words, not {most_words}.")
    if not (kept := [sentence for sentence in sentences if len(sentence.tokens) <= most_words]):
        raise InputError(f"No test sentence has {most_words} words or fewer.")
    constituency = Constituency(profile)
    golds = [constituency(sentence)[0] for sentence in kept]
    inputs = [tokens_of(sentence, gold, gold_tags) for sentence, gold in zip(kept, golds, strict=True)]
    parser.parse(inputs[0][:1])  # so that loading the compiled loop is not timed
    start = time.perf_counter()
    parses = parser.parse_all(inputs, progress, threads)
    seconds = time.perf_counter() - start

    rows, attached = [], 0
    for sentence, gold, parse in zip(kept, golds, parses, strict=True):
        proposed, wanted = brackets(parse.tree), brackets(gold)
        rows.append([(proposed & wanted).total(), proposed.total(), wanted.total()])
        # Against the treebank's own heads, so an arc that had to be lifted counts as wrong.
        attached += (
            sum(sentence[word].head == head for word, head in heads(parse.tree).items()) if parse.tree else 0
        )
    by_sentence = np.array(rows)
    matched, found, expected = by_sentence.sum(0).tolist()
    known_heads = not any(sentence.bracketed for sentence in kept)
    summary = {
        "sentences": len(kept),
        "too_long": len(sentences) - len(kept),
        "failed": sum(parse.tree is None for parse in parses),
        "backed_off": sum(parse.backed_off and parse.tree is not None for parse in parses),
        "precision": round(100 * matched / max(found, 1), 2),
        "recall": round(100 * matched / max(expected, 1), 2),
        "f1": round(float(f1(by_sentence.sum(0))), 2),
        "attachment": round(100 * attached / sum(map(len, kept)), 2) if known_heads else None,
        "rules": parser.grammar.size,
        "parse_seconds": round(seconds, 3),
    }
    return Evaluation(by_sentence, summary)


def paired_bootstrap(one: NDArray[np.int64], other: NDArray[np.int64]) -> tuple[float, float, float]:
    """How far the first's F1 leads, with a 95% interval from resampling the sentences of both alike."""
    picks = np.random.default_rng(0).multinomial(len(one), np.full(len(one), 1 / len(one)), _RESAMPLES)
    low, high = np.percentile(f1(picks @ one) - f1(picks @ other), [2.5, 97.5])
    return round(float(f1(one.sum(0)) - f1(other.sum(0))), 2), round(float(low), 2), round(float(high), 2)
