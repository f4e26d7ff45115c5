"""Parsing with an RR or SP grammar, backing off to coarser ones for a sentence that it cannot cover.

>>> Parser(census, Design("rr", splits, markov=1)).parse([Token("דני"), Token("ישן")]).tree
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from agreeviz.errors import InputError
from agreeviz.rr.census import Census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.layers import stripped
from agreeviz.rr.parsing.pcfg import NO_BEAM, Pcfg
from agreeviz.rr.parsing.smoothing import smoothed_rules
from agreeviz.rr.phrases import ROOT, Label, Phrase
from agreeviz.rr.rules import Design, symbol

MOST_WORDS = 120
_BEAMS = (7.0, 25.0)  # in log probability; the wider is for a sentence that the first loses


class Token(NamedTuple):
    form: str
    tag: Label | None = None  # guessed from the form if it is not given
    exact: bool = True  # False for a tag as typed, which may leave features open


class Parse(NamedTuple):
    tree: Phrase | None
    log_probability: float
    design: Design  # of the grammar that found it
    backed_off: bool


class _Level:
    """One grammar, ready to parse."""

    def __init__(self, census: Census, design: Design, smoothed: bool) -> None:
        self.grammar = grammar = Grammar(census, design)
        self.labels: dict[str, Label] = {}  # one label for each symbol, to rebuild trees with
        for local in census.locals:
            self.labels[symbol(local.label, local.parent, design.splits)] = local.label
        words = sorted({label for local in census.locals for _, label in local.children if not label.head})
        self.tags = {label: symbol(label, "", design.splits) for label in words}
        self.labels |= {name: label for label, name in self.tags.items()}
        plain = {(rule.given, rule.outcome): grammar.p(rule) for rule in grammar.counts}
        rules = smoothed_rules(census, design) if smoothed else plain
        self.pcfg = Pcfg(rules, list(dict.fromkeys(self.tags.values())), ROOT)

    def candidates(self, token: Token) -> dict[str, float]:
        if not (given := token.tag):
            return dict(self.grammar.lexicon.tags(token.form))
        if token.exact and (name := symbol(given, "", self.grammar.design.splits)) in self.pcfg.tags:
            return {name: 1.0}
        same = [label for label in self.tags if label.category == given.category]
        same = same or [
            label for label in self.tags if label.category.split("-")[0] == given.category.split("-")[0]
        ]
        fitting = [
            label
            for label in same
            if all(ours == wanted for ours, wanted in zip(label[1:], given[1:], strict=True) if wanted)
        ]
        return dict.fromkeys((self.tags[label] for label in fitting or same), 1.0)


class Parser:
    """Unless it is `smoothed`, it has the tables' relative frequencies and searches exhaustively."""

    def __init__(self, census: Census, design: Design, smoothed: bool = True) -> None:
        self.census, self._smoothed = census, smoothed
        # First without morphology, then without any split, then remembering no neighbour.
        coarser = [design._replace(splits=design.splits & {"parent"}), design._replace(splits=frozenset())]
        self._designs = list(
            dict.fromkeys([design, *coarser[smoothed:], Design(design.kind, frozenset(), 0)])
        )
        self._levels: dict[Design, _Level] = {}
        self._lock = threading.Lock()
        self.grammar, self.tags = self._level(design).grammar, list(self._level(design).tags)

    def _level(self, design: Design) -> _Level:
        with self._lock:
            if design not in self._levels:
                self._levels[design] = _Level(self.census, design, self._smoothed)
            return self._levels[design]

    def tag_names(self) -> list[str]:
        return sorted({label.category for label in self.tags})

    def parse(self, tokens: Sequence[Token]) -> Parse:
        if not 0 < len(tokens) <= MOST_WORDS:
            raise InputError(
                f"The parser takes from 1 to {MOST_WORDS} words, and this sentence has {len(tokens)}."
            )
        for design in self._designs:
            level = self._level(design)
            words = [level.candidates(token) for token in tokens]
            for beam in _BEAMS if self._smoothed else [NO_BEAM]:
                score, node = level.pcfg.best(words, beam)
                if node:
                    return Parse(stripped(node, level.labels), score, design, design != self._designs[0])
        return Parse(None, score, design, True)

    def parse_all(
        self,
        sentences: Sequence[Sequence[Token]],
        progress: Callable[[float], None] | None = None,
        threads: int | None = None,
    ) -> list[Parse]:
        """On all cores, which the compiled loop can share because it releases the GIL."""
        parses: dict[int, Parse] = {}
        order = sorted(
            range(len(sentences)), key=lambda at: -len(sentences[at])
        )  # so that no core ends alone
        with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
            for at, parse in zip(order, pool.map(self.parse, (sentences[at] for at in order)), strict=True):
                parses[at] = parse
                if progress:
                    progress(len(parses) / len(sentences))
        return [parses[at] for at in range(len(sentences))]
