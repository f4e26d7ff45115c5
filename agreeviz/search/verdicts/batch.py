"""The verdicts on many sentences, whose trees and analyses are searched together.

>>> outcomes = [verdict.outcome for verdict in judge_all(treebank, model)]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from agreeviz.glosses.proposals.rivals import rival_trees
from agreeviz.search.engine.results import find_goals, search_batches
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.analyses import analyses
from agreeviz.search.verdicts.verdict import Verdict, judge
from agreeviz.trees.sentence import Sentence

T = TypeVar("T")


def trees_of(sentence: Sentence, model: Model) -> list[Sentence]:
    """All that its verdict may search: its own tree first, then its rivals, and the analyses of each."""
    trees = [sentence, *rival_trees(sentence)]
    return trees + [
        each.sentence for tree in trees for each in analyses(tree, model.encoding) if each.choices
    ]


def judge_all(sentences: Iterable[Sentence], model: Model) -> Iterator[Verdict]:
    """In their order. Only a batch is held at a time."""
    for traces in traced_batches(sentences, model):
        yield from judge_traces(traces)


def with_own_models(
    work: Callable[[Sequence[Sentence], Model], Iterator[T]], jobs: Sequence[tuple[Sentence, Model]]
) -> Iterator[T]:
    """`work`, such as `judge_all`, on all the sentences of each model. The results are in the jobs' order."""
    models = {id(model): model for _, model in jobs}
    results = {
        key: work([sentence for sentence, own in jobs if own is model], model)
        for key, model in models.items()
    }
    return (next(results[id(model)]) for _, model in jobs)


def traced_batches(sentences: Iterable[Sentence], model: Model) -> Iterator[list[Trace]]:
    return (list(map(Trace, results)) for results in search_batches(sentences, model))


class _NotSearchedError(Exception):
    def __init__(self, tree: Sentence) -> None:
        self.tree = tree


class _Case:
    """A sentence on its way to a verdict."""

    def __init__(self, written: Trace) -> None:
        self._written = written
        self.traces: dict[Sentence, Trace] = {}
        self.verdict: Verdict | None = None

    def _search(self, tree: Sentence, _: Model) -> Trace:
        if not (trace := self.traces.get(tree)):
            raise _NotSearchedError(tree)
        return trace

    def advance(self) -> list[Sentence]:
        """Judge it, or else give the trees to search first."""
        try:
            self.verdict = judge(self._written, self._search)
        except _NotSearchedError as missing:
            if not self.traces:  # the first that it asks for is usually derived, and so is the last
                return [missing.tree]
            _, *others = trees_of(self._written.sentence, self._written.model)
            return [tree for tree in dict.fromkeys([missing.tree, *others]) if tree not in self.traces]
        return []


def judge_traces(traces: Sequence[Trace]) -> list[Verdict]:
    """They are one model's searches of trees as annotated."""
    cases = list(map(_Case, traces))
    while wanted := [(case, tree) for case in cases if not case.verdict for tree in case.advance()]:
        results = find_goals((tree for _, tree in wanted), traces[0].model)
        for (case, tree), result in zip(wanted, results, strict=True):
            case.traces[tree] = Trace(result)
    return [case.verdict for case in cases if case.verdict]
