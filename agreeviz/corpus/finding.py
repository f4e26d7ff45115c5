"""What a pattern finds in a treebank.

>>> found = find(treebank, "long-distance")
>>> found.counts(["Goal.Gender"])
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from agreeviz.cache import SharedCache
from agreeviz.corpus.columns import OWN_COLUMNS, Column, Columns, Mask
from agreeviz.corpus.constructions import pattern_text
from agreeviz.corpus.grew import AnyEdge, Clause, Compares, Edge, Has, feature_name, parse_pattern, visible
from agreeviz.corpus.matching import match
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.intervals import with_intervals
from agreeviz.search.wording.naming import ResultName
from agreeviz.syntax.language import suited_profile
from agreeviz.trees.labels import AGREEMENT_FEATURES, layered, unlayered
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Selection, Treebank

PROBE, GOAL = "Probe", "Goal"  # names with a meaning
RELATION, LACKING = "relation", "(none)"
_UNMARKED = {"Gender": "Masc", "Number": "Sing", "Person": "3"}
_CASE_NOTE = (
    "Case is the one that the search reads, from an adposition for example. For the value in FEATS, which Grew "
    "would match, write Case__written."
)
_columns = SharedCache[Columns](1_500_000, len)
_found = SharedCache["Matches"](1_500_000, lambda found: len(found) + found.size // 20)


def find(treebank: Treebank, pattern: str) -> "Matches":
    """`pattern` may be a ready-made one's name."""
    text = pattern_text(pattern, treebank.sentences)
    return _found.get((treebank.identity, text), lambda: Matches(treebank, text))


class Matches:
    def __init__(self, treebank: Treebank, text: str) -> None:
        self.treebank, self.text, self._pattern = treebank, text, parse_pattern(text)
        self._columns = _columns.get(
            treebank.identity,
            lambda: Columns(treebank.sentences, suited_profile(treebank.name, treebank.sentences)),
        )
        self._nodes = match(self._pattern, self._columns)
        self.names = list(self._nodes)
        self.size: int = len(self._columns)
        nodes = np.stack(list(self._nodes.values()), 1)
        self.positions = self._columns.sentence[nodes.max(1)]
        self._ids = np.where(nodes < 0, -1, nodes - self._columns.first[self.positions, None])

    def __len__(self) -> int:
        return len(self.positions)

    def words(self, row: int) -> dict[str, int]:
        """Each name's word ID."""
        return {
            name: word for name, word in zip(self.names, self._ids[row].tolist(), strict=True) if word >= 0
        }

    def sentence(self, row: int) -> Sentence:
        return self.treebank[int(self.positions[row])]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return ({"sent_id": self.sentence(row).sent_id, "nodes": self.words(row)} for row in range(len(self)))

    def candidates(self, row: int) -> list[int]:
        """Which words' searches a match is about: its Probe's, or else any of its words' and their auxiliaries'."""
        words = self.words(row)
        if PROBE in words:
            return [words[PROBE]]
        helpers = (word for word in self.sentence(row) if word.relation in ("aux", "cop"))
        return [*words.values(), *(word.id for word in helpers if word.head in words.values())]

    @cached_property
    def selection(self) -> Selection:
        positions = self.positions.tolist()
        return frozenset((at, word) for row, at in enumerate(positions) for word in self.candidates(row))

    def keys(self) -> list[str]:
        """What the matches can be grouped by."""
        features = [*sorted({*self._columns.feature_names(), "Case"}), RELATION, *OWN_COLUMNS]
        if self._columns.rereads_case:
            features.append("Case__written")
        every = (f"{name}.{feature}" for name in self.names for feature in features)
        return [key for key in every if (self.values(key) != LACKING).any()]

    def values(self, key: str) -> Any:
        """[matches], for a key such as Goal.Gender."""
        name, _, feature = visible(key).partition(".")
        if name not in self._nodes or not feature:
            raise InputError(
                f"{quoted(key)} should be a node of the pattern and a feature, as in {self.names[0]}.upos."
            )
        columns, nodes = self._columns, self._nodes[name]
        column = columns.relation("label") if feature == RELATION else columns.feature(feature_name(feature))
        spelt = np.array([*(value or LACKING for value in column.values), LACKING], dtype=object)
        return spelt[np.where(nodes < 0, -1, column.codes[nodes])]

    def telling(self, default: Mapping[str, str]) -> Mask | None:
        """[matches]: whether the Probe or its Goal has other than the default, in a feature that the Probe shows."""
        if not {PROBE, GOAL} <= self._nodes.keys():
            return None
        telling = np.zeros(len(self), dtype=bool)
        for feature in self._columns.feature_names():
            plain = unlayered(feature)
            if plain in AGREEMENT_FEATURES and feature != layered(plain, "psor"):
                shown, offered = self.values(f"{PROBE}.{feature}"), self.values(f"{GOAL}.{plain}")
                usual = [LACKING, default.get(plain) or _UNMARKED.get(plain, LACKING)]
                telling |= (shown != LACKING) & ~(np.isin(shown, usual) & np.isin(offered, usual))
        return telling

    def table(self, keys: Sequence[str] = ()) -> pd.DataFrame:
        """A row for each match."""
        sentences = [self.treebank[position] for position in self.positions.tolist()]
        columns: dict[str, Any] = {"sent_id": [sentence.sent_id for sentence in sentences]}
        for name, ids in zip(self.names, self._ids.T, strict=True):
            columns[f"{name}.id"] = pd.Series(ids, dtype="Int64").where(ids >= 0)
            columns[f"{name}.form"] = self.values(f"{name}.form")
        columns |= {key: self.values(key) for key in keys}
        if any(proposed := [sentence.is_proposed for sentence in sentences]):
            columns["tree"] = np.where(proposed, "proposed", "given")
        return pd.DataFrame(columns | {"text": [sentence.text for sentence in sentences]})

    @cached_property
    def tree_note(self) -> str:
        """How many of the matched sentences have a tree that is only proposed."""
        sentences = [self.treebank[position] for position in set(self.positions.tolist())]
        proposed = sum(sentence.is_proposed for sentence in sentences)
        return ResultName("", proposed=proposed, trees=len(sentences)).tree_note

    def counts(self, keys: Sequence[str], among: Mask | None = None) -> pd.DataFrame:
        """The commonest first, with shares of all that are counted."""
        values = pd.DataFrame({key: self.values(key) for key in keys})
        values = values if among is None else values[among]
        return with_intervals(values.value_counts().reset_index(), len(values))

    def marked_sentences(self, rows: Sequence[int]) -> list[Sentence]:
        """Each once, with Match=NAME in the MISC of its matched words."""
        names: dict[int, dict[int, set[str]]] = {}
        for row in rows:
            for name, word in self.words(row).items():
                names.setdefault(int(self.positions[row]), {}).setdefault(word, set()).add(name)
        return [_marked(self.treebank[position], words) for position, words in names.items()]

    def notes(self) -> list[str]:
        """What the pattern asks for that no word here has, which is often a slip, and where Grew would differ."""
        notes, asks_for_case = list[str](), False
        for wanted, filters in self._pattern:
            for clauses, needed in [(wanted, True), *filters]:
                for clause in clauses:
                    asks_for_case = asks_for_case or "Case" in _features(clause)
                    if needed:
                        notes += _slips(clause, self._columns)
        if asks_for_case and self._columns.rereads_case:
            notes.append(_CASE_NOTE)
        return list(dict.fromkeys(notes))


def _features(clause: Clause) -> list[str]:
    if isinstance(clause, Has):
        return [test.feature for test in clause.tests]
    return list(clause.features) if isinstance(clause, Compares) else []


def _slips(clause: Clause, columns: Columns) -> Iterator[str]:
    named = list(clause.features) if isinstance(clause, Compares) else []
    for test in clause.tests if isinstance(clause, Has | Edge | AnyEdge) else ():
        of_word = isinstance(clause, Has)
        column = columns.feature(test.feature) if of_word else columns.relation(test.feature)
        if not any(column.values):
            if not test.absent:
                named.append(test.feature)
        elif test.equal and test.values and not column.passing(test).any():
            yield _lacking(test.values, test.feature if of_word else "relation", column)
    for name in named:
        if not any(columns.feature(name).values):
            yield f"No word here has {name}.{suggestion(name, [*columns.feature_names(), *OWN_COLUMNS])}"


def _lacking(values: frozenset[str], feature: str, column: Column) -> str:
    advice = suggestion(min(values), filter(None, column.values[:2000]))
    return f"No word here has the {feature} {' or '.join(sorted(values))}.{advice}"


def _marked(sentence: Sentence, names: Mapping[int, set[str]]) -> Sentence:
    words = (w.with_misc(Match=",".join(sorted(names[w.id]))) if w.id in names else w for w in sentence)
    return replace(sentence, words=tuple(words))
