"""What the examples leave open: the other grammars that fit, and the questions that would tell them apart."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agreeviz.glosses.understanding import gloss_of
from agreeviz.grammars.cells import Cell
from agreeviz.grammars.clauses import clause_of
from agreeviz.grammars.finding import Fitted, FoundGrammar
from agreeviz.grammars.paradigm import Paradigm, Prediction, Predictor
from agreeviz.grammars.sites import FINITE, sites_of
from agreeviz.grammars.slots import Candidate, Slot
from agreeviz.grammars.table import Sites, Table
from agreeviz.syntax.features import Features
from agreeviz.trees.sentence import Sentence

MOST_QUESTIONS = 8
_MOST_RIVALS = 4
_JUDGED_IN_ALL = 3_000  # which keeps a large set quick. Each further marker also adds analyses to judge.
Labels = NDArray[np.int64]


class Systems(NamedTuple):
    """For one probe, the distinct systems among the searches that fit. The simplest stands for each."""

    place: int  # among the slots
    candidates: list[Candidate]
    outcomes: Labels  # [systems, cells], equal where two predict the same


class Question(NamedTuple):
    cell: Cell
    clause: Sentence  # its verb shows no agreement
    predictions: list[Prediction]  # by each of the grammars listed

    @property
    def translation(self) -> str:
        return self.clause.translation or ""

    @property
    def glosses(self) -> str:
        return " ".join(gloss_of(word) + ("" if word.head else "-?") for word in self.clause)

    def to_dict(self) -> dict[str, Any]:
        predictions = [each.gloss for each in self.predictions]
        return {"translation": self.translation, "glosses": self.glosses, "predictions": predictions}


class OpenQuestions:
    def __init__(self, found: FoundGrammar) -> None:
        self.found = found
        paradigm = Paradigm(found.examples, found.best.model, tells_pronouns=True)
        self.cells, self._order = paradigm.cells, paradigm.inventory.order
        self._is_empty = np.array(
            [all(found.examples[at].judgement for at in own) for own in paradigm.examples_in]
        )
        self._table = Table([sites_of(clause_of(cell, self._order)) for cell in self.cells])
        choice = found.best.choice
        self.systems = [
            self._systems(place) for place, slot in enumerate(choice.plan.slots) if FINITE in slot.bearers
        ]

    def _systems(self, place: int) -> Systems:
        choice = self.found.best.choice
        slot, default = choice.plan.slots[place], dict(choice.plan.default)
        offers = self._offers(slot, default)
        searching: dict[object, Candidate] = {}
        for each in self.found.learner.survivors(choice, place):
            searching.setdefault(each.search and self._table.run(each.search), each)
        distinct: dict[bytes, tuple[Candidate, Labels]] = {}
        for each in (choice.chosen[place], *searching.values()):
            outcomes = self._outcomes(slot, each, offers)
            distinct.setdefault(outcomes.tobytes(), (each, outcomes))
        candidates, rows = zip(*distinct.values(), strict=True)
        return Systems(place, list(candidates), np.stack(rows))

    def _offers(self, slot: Slot, default: Features) -> dict[str, Labels]:
        """By place, a number for what the noun there would give the marker. The default's is 0."""
        numbers = {tuple(default[name] for name in slot.copies): 0}
        offers: dict[str, Labels] = {}
        for cell, site in enumerate(self._table.sites.values()):
            for place, noun in site.nouns.items():
                values = tuple(noun.conjuncts[0].get(name, default[name]) for name in slot.copies)
                offers.setdefault(place, np.zeros(len(self.cells), np.int64))[cell] = numbers.setdefault(
                    values, len(numbers)
                )
        return offers

    def _outcomes(self, slot: Slot, candidate: Candidate, offers: dict[str, Labels]) -> Labels:
        outcomes = np.zeros(len(self.cells), np.int64)
        if candidate.search and not slot.copies:
            return self._as_array(self._table.unreached_clitics(candidate.search))
        for place, sites in self._table.run(candidate.search).goals if candidate.search else ():
            outcomes += offers[place] * self._as_array(sites)
        return outcomes

    def _as_array(self, sites: Sites) -> Labels:
        packed = np.frombuffer(sites.to_bytes(len(self.cells) // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=len(self.cells), bitorder="little").astype(np.int64)

    @property
    def settled(self) -> int:
        """The cells in which all the grammars that fit predict the same."""
        return int((~self.are_open()).sum())

    @cached_property
    def grammars(self) -> list[Fitted]:
        """The best, and then the simplest others that the engine finds as good. Each differs from it in one probe."""
        best = self.found.best
        work = sum(map(len, self.found.examples)) * best.model.encoding.most_searches**2
        most = max(1, min(_MOST_RIVALS, _JUDGED_IN_ALL // work))
        others = [(each, own.place) for own in self.systems for each in own.candidates[1:]]
        others.sort(key=lambda entry: entry[0].cost - best.choice.chosen[entry[1]].cost)
        grammars = [best]
        for candidate, place in others[:most]:
            chosen = (*best.choice.chosen[:place], candidate, *best.choice.chosen[place + 1 :])
            rival = self.found.fitted(best.choice._replace(chosen=chosen), f"alternative {len(grammars)}")
            grammars += [rival] if rival.right == best.right else []
        return grammars

    @cached_property
    def questions(self) -> list[Question]:
        """Each splits best what the earlier ones may leave, and tells some of the listed grammars apart."""
        places = np.flatnonzero(self._is_empty & self.are_open()).tolist()
        if not (places and self.grammars[1:]):
            return []
        cells = [self.cells[place] for place in places]
        by_grammar = [Predictor(cells, self._order, each.model).predict(each.model) for each in self.grammars]
        telling = {
            place: Question(cell, clause_of(cell, self._order), list(predictions))
            for place, cell, *predictions in zip(places, cells, *by_grammar, strict=True)
            if len({each.gloss for each in predictions}) > 1
        }
        return [telling[place] for place in most_telling(self.systems, list(telling))]

    def to_dict(self) -> dict[str, Any]:
        return {
            "grammars": [each.to_dict() for each in self.grammars],
            "held_out": self.found.held_out._asdict(),
            "warning": self.found.warning or None,
            "ask": [each.to_dict() for each in self.questions],
        }

    def are_open(self) -> NDArray[np.bool_]:
        differs = [(each.outcomes != each.outcomes[0]).any(0) for each in self.systems]
        return np.asarray(np.any([np.zeros(len(self.cells), bool), *differs], axis=0))


def most_telling(systems: Sequence[Systems], cells: Sequence[int]) -> Iterator[int]:
    """Those whose answers are least predictable, given the answers before. A simpler system is likelier."""
    chances = [np.exp([-each.cost / 2 for each in own.candidates]) for own in systems]
    groups = [np.zeros(len(own.candidates), np.int64) for own in systems]

    def split_by(cell: int) -> list[Labels]:
        pairs = zip(groups, systems, strict=True)
        return [
            np.unique(group * 1000 + own.outcomes[:, cell], return_inverse=True)[1] for group, own in pairs
        ]

    def information(split: Sequence[Labels]) -> float:
        shares = [np.bincount(group, own / own.sum()) for group, own in zip(split, chances, strict=True)]
        return round(-sum(float(each @ np.log(each)) for each in shares), 9)

    for _ in range(MOST_QUESTIONS if cells else 0):
        best = max(cells, key=lambda cell: information(split_by(cell)))
        if information(split_by(best)) <= information(groups):
            return
        groups = split_by(best)
        yield best


@lru_cache(maxsize=8)
def open_questions(found: FoundGrammar) -> OpenQuestions:
    return OpenQuestions(found)
