"""The parser beside disco-dop 0.5.2 and NLTK, on the same grammars and sentences; and its worst cases.

micromamba create -p DIR -c conda-forge python=3.6 numpy cython pip
DIR/bin/pip install roaringbitmap && DIR/bin/pip install disco-dop==0.5.2
python -m benchmarks.parser DIR/bin/python
"""

import json
import math
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import nltk

from agreeviz.formats.reader import read_treebank
from agreeviz.rr.census import Census, take_census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.parsing.parser import MOST_WORDS, Parser, Token
from agreeviz.rr.parsing.parseval import tokens_of
from agreeviz.rr.parsing.pcfg import binarized
from agreeviz.rr.phrases import ROOT, Constituency
from agreeviz.rr.rules import SPLITS, Design, symbol
from agreeviz.rr.tables import parameters
from agreeviz.syntax.profile import bundled_profile
from benchmarks.machine import TREEBANKS
from benchmarks.timing import best_of, peak_megabytes

SENTENCES = 100
BEST = frozenset({"head", "def", "acc"})


def _tags(tokens: Sequence[Token], design: Design) -> list[str]:
    return [symbol(token.tag, "", design.splits) for token in tokens if token.tag]


def beside_discodop(python: str, parser: Parser, sentences: list[list[Token]]) -> None:
    grammar, numbers = parser.grammar, {ROOT: ROOT}

    def name(symbol: str) -> str:
        return numbers.setdefault(symbol, f"N{len(numbers)}")

    rules = binarized({(rule.given, rule.outcome): grammar.p(rule) for rule in grammar.counts})
    lines = ["\t".join([repr(p), name(parent), *map(name, children)]) for parent, children, p in rules]
    tags = {tag for rule in grammar.counts for tag in rule.outcome if tag not in grammar.totals}
    covered = [
        tokens
        for tokens in sentences
        if not parser.parse(tokens).backed_off and {*_tags(tokens, grammar.design)} <= tags
    ]
    job = {
        "root": ROOT,
        "rules": "\n".join(lines) + "\n",
        "lexicon": "".join(f"w{name(tag)}\t{name(tag)} 1\n" for tag in sorted(tags)),
        "sentences": [[f"w{name(tag)}" for tag in _tags(tokens, grammar.design)] for tokens in covered],
    }
    script = str(Path(__file__).with_name("discodop_side.py"))
    theirs = json.loads(subprocess.check_output([python, "-I", script], input=json.dumps(job), text=True))
    gap = max(
        abs(parse.log_probability - score)
        for parse, score in zip(parser.parse_all(covered), theirs["scores"], strict=True)
    )
    if gap > 1e-3:
        sys.exit(f"The best scores differ by {gap}.")
    one, two = (best_of(3, partial(parser.parse_all, covered, threads=cores)) for cores in (1, 2))
    print(
        f"{grammar.design}, {grammar.size:,} rules, {len(covered)} sentences, equal scores: disco-dop "
        f"{theirs['seconds']:.1f} s; {theirs['seconds'] / one:.0f}× on one core, {theirs['seconds'] / two:.0f}× on two"
    )


def beside_nltk(parser: Parser, sentences: list[list[Token]]) -> None:
    grammar = parser.grammar
    productions = [
        nltk.ProbabilisticProduction(
            nltk.Nonterminal(rule.given),
            [nltk.Nonterminal(name) if name in grammar.totals else name for name in rule.outcome],
            prob=grammar.p(rule),
        )
        for rule in grammar.counts
    ]
    viterbi = nltk.ViterbiParser(nltk.PCFG(nltk.Nonterminal(ROOT), productions), max_time=None)
    short, start = [tokens for tokens in sentences if 5 <= len(tokens) <= 7][:4], time.perf_counter()
    theirs = [math.log(next(viterbi.parse(_tags(tokens, grammar.design))).prob()) for tokens in short]
    seconds = time.perf_counter() - start
    if any(
        abs(parser.parse(tokens).log_probability - score) > 1e-3
        for tokens, score in zip(short, theirs, strict=True)
    ):
        sys.exit("The best scores differ from NLTK's.")
    ours = best_of(5, lambda: [*map(parser.parse, short)])
    print(f"NLTK, {len(short)} short sentences, equal scores: {seconds / ours:,.0f}×")


def cost_of_smoothing(census: Census, design: Design, sentences: list[list[Token]]) -> None:
    smoothed, plain = (
        best_of(3, partial(Parser(census, design, smoothed=on).parse_all, sentences)) for on in (True, False)
    )
    print(f"{design}, {len(sentences)} sentences: smoothed takes {smoothed / plain:.2f}× the time")


def main() -> None:
    profile, start = bundled_profile("he"), time.perf_counter()
    train = read_treebank(TREEBANKS / "he_htb_r25-train.conllu.gz").sentences
    reading, start = time.perf_counter() - start, time.perf_counter()
    parameters(Grammar(census := take_census(train, profile), Design()))
    print(
        f"Tables take {(time.perf_counter() - start) / reading:.2f}× as long to build as the treebank to read"
    )

    dev, constituency = read_treebank(TREEBANKS / "he_htb_r25-dev.conllu.gz").sentences, Constituency(profile)
    everything = [tokens_of(sentence, constituency(sentence)[0], True) for sentence in dev]
    sentences = [tokens for tokens in everything if len(tokens) <= 40]
    for design in (Design("sp", BEST, 1), Design("rr", BEST, 1)):
        cost_of_smoothing(census, design, sentences)
        if sys.argv[1:]:
            beside_discodop(sys.argv[1], Parser(census, design, smoothed=False), sentences[:SENTENCES])
    beside_nltk(Parser(census, Design("sp", BEST, 1), smoothed=False), everything)

    largest = Parser(census, Design("rr", frozenset(SPLITS), 1))
    forty = [tokens[:40] for tokens in everything if len(tokens) >= 40]
    hard = [*forty, *([Token(token.form) for token in tokens] for tokens in forty), [Token("unknown")] * 40]
    largest.parse_all(hard)  # builds the coarser grammars that some of them back off to
    slowest = max(best_of(1, partial(largest.parse, tokens)) for tokens in hard)
    print(f"The slowest of {len(hard)} 40-word inputs, with {largest.grammar.size:,} rules: {slowest:.2f} s")
    largest.parse_all([[Token("unknown")] * MOST_WORDS] * 2)
    print(
        f"Peak memory, after two sentences of {MOST_WORDS} unknown words at once: {peak_megabytes():,.0f} MB"
    )


if __name__ == "__main__":
    main()
