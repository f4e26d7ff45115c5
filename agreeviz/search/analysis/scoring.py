"""Accuracy. A probe counts if the treebank gives it one of the model's features, and is right
when all that it has are right. It never drops out because of what was predicted.

The probes of a starred sentence are right when the sentence is ruled out. Those of one marked ?, % or # do not count.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

import torch
from torch import Tensor

from agreeviz.errors import InputError
from agreeviz.search.analysis.textbook import textbook
from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.engine import batched, moving
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Encoding, Model
from agreeviz.search.verdicts.batch import judge_all
from agreeviz.search.verdicts.verdict import Outcome
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.labels import layered, unlayered
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Selection, Treebank

if TYPE_CHECKING:
    import pandas as pd

NONE_SELECTED = "Nothing to score: the pattern matches no probe that shows the model's features."
_SENTENCES_AT_ONCE = 2000
_UNNAMED = ResultName("")
_Group = tuple[str, str | None]  # a feature, and one of its values or all
_OVERALL, _PAPER = ("all features", None), ("all features, without null predictions", None)
_RULE, _GOALS = ("the textbook rule", None), ("goals", None)


@dataclass(frozen=True)
class Accuracy:
    probes: int
    accuracy: float | None  # None where there is no such probe
    default_baseline: float | None


@dataclass(frozen=True)
class FeatureAccuracy(Accuracy):
    values: dict[str, Accuracy]


@dataclass(frozen=True)
class Scores:
    probes: int
    overall: float
    default_baseline: float
    features: dict[str, FeatureAccuracy]
    # The paper also leaves out a feature where most attention is on words that lack it.
    paper_overall: float | None
    # See textbook.py. They are None for constituency trees.
    rule_baseline: float | None
    plain_probes: int
    goal_rate: float | None
    name: ResultName = _UNNAMED

    @property
    def model(self) -> str:
        return self.name.model

    @property
    def edited(self) -> list[str]:
        return list(self.name.changes)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "name"} | self.name.to_dict()

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd  # here, so that the commands start without it

        rows = [("Overall", self.probes, self.overall, self.default_baseline)]
        by_feature = [
            (name, part.probes, part.accuracy, part.default_baseline) for name, part in self.features.items()
        ]
        table = pd.DataFrame(
            [*rows, *by_feature], columns=["feature", "probes", "accuracy", "default_baseline"]
        )
        overall = pd.DataFrame(
            [{"rule_baseline": self.rule_baseline, "goal_rate": self.goal_rate}], dtype=float
        )
        return table.join(overall).assign(**self.name.columns())

    def _repr_html_(self) -> str:
        return self.to_pandas().to_html(index=False, na_rep="")

    def summary(self) -> dict[str, float]:
        """As a model file records it."""
        names = ("probes", "overall", "default_baseline", "rule_baseline", "plain_probes", "goal_rate")
        return {name: round(value, 6) for name in names if (value := getattr(self, name)) is not None}


class Judgements(NamedTuple):
    """Each is [probes], and says what the probe's sentence is."""

    good: Tensor
    starred: Tensor


class Found(NamedTuple):
    """What a search adds to its valuation. Each is [probes]."""

    goal: Tensor
    ruled_out: Tensor  # asked only of starred sentences


def judgements(graph: Graph) -> Judgements:
    kinds = [(False, each.starred) if each.judgement else (True, False) for each in graph.sentences]
    return Judgements(*torch.tensor(kinds, dtype=torch.bool).view(-1, 2)[graph.probe_sentence].T)


def ruled_out(graph: Graph, starred: Tensor, model: Model) -> Tensor:
    out = torch.zeros(len(graph.sentences), dtype=torch.bool)
    numbers = graph.probe_sentence[starred].unique().tolist()
    verdicts = judge_all((graph.sentences[number] for number in numbers), model)
    for number, verdict in zip(numbers, verdicts, strict=True):
        out[number] = verdict.outcome is Outcome.RULED_OUT
    return out[graph.probe_sentence]


def as_judged(graph: Graph, starred: Tensor, matching: Tensor) -> Tensor:
    """For a baseline, which is right about a starred sentence if some marked probe does not match."""
    clashing = graph.probe_sentence[marked(graph).any(1) & ~matching]
    return torch.where(starred, torch.isin(graph.probe_sentence, clashing), matching)


def marked(graph: Graph) -> Tensor:
    """[probes, features]: whether the treebank gives the probe that feature."""
    return torch.stack(
        [graph.answers.gold[:, graph.columns(feature)].any(1) for feature in graph.encoding.features], 1
    )


def default_predictions(graph: Graph) -> Tensor:
    defaults = torch.tensor([graph.columns(feature).start for feature in graph.encoding.features])
    return defaults.expand(len(graph.probe_node), -1)


_other_readings = WeakKeyDictionary[Graph, Tensor]()


def _or_persons(graph: Graph) -> Tensor:
    """[probes, values]: the persons that a probe's form also serves, as “bark” does “I” and “you”."""
    if graph not in _other_readings:
        table = torch.zeros_like(graph.answers.gold)
        places = zip(
            graph.probe_sentence.tolist(), (graph.probe_node - graph.probe_origin).tolist(), strict=True
        )
        for probe, (number, word) in enumerate(places):
            if persons := graph.sentences[number][word].misc_value(OR_PERSON):
                table[probe] = torch.tensor(
                    [name == "Person" and value in persons for name, value in graph.values]
                )
        _other_readings[graph] = table
    return _other_readings[graph]


def _hits(graph: Graph, predicted: Tensor) -> Tensor:
    """[probes, features] → [probes, features]: the probe has that value, in one of its readings."""
    in_other_reading = _or_persons(graph).gather(1, predicted).any(1, keepdim=True)
    return graph.answers.gold.gather(1, predicted) | in_other_reading


def right(graph: Graph, predicted: Tensor) -> Tensor:
    """[probes, features] → [probes]: all of the probe's own features are predicted. False if it has none."""
    has = marked(graph)
    return (_hits(graph, predicted) | ~has).all(1) & has.any(1)


def not_null(graph: Graph, valued: Tensor) -> Tensor:
    """[probes, values] → [probes, features]: some value has at least the attention that "no value" has."""
    parts = [valued[:, graph.columns(feature)] for feature in graph.encoding.features]
    return torch.stack([part.amax(1) >= 1 - part.sum(1) for part in parts], 1)


def share(hits: Tensor, among: Tensor) -> float | None:
    count = int(among.sum())
    return int((hits & among).sum()) / count if count else None


class Tally:
    """Counts that add up over batches of sentences, so that a file of any size is scored in the same memory."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        # Probes, hits, and hits of the default: in all, in the paper's way, by feature and by its value.
        self._counts: dict[_Group, Tensor] = defaultdict(lambda: torch.zeros(3, dtype=torch.int64))

    def search(self, walk: Walk, model: Model, among: Tensor | None = None) -> "Tally":
        graph, weights = walk.graph, walk.graph.vector(model.weights)
        attention = batched.attend(walk, weights)
        found = Found(moving.goals(walk, attention), ruled_out(graph, judgements(graph).starred, model))
        self.add(graph, batched.valuation(walk, attention, weights), among, found=found)
        return self

    def add(
        self,
        graph: Graph,
        valued: Tensor,
        among: Tensor | None = None,
        without_null: bool = False,
        found: Found | None = None,
    ) -> None:
        good, starred = judgements(graph)
        chosen = marked(graph) if among is None else marked(graph) & among[:, None]
        has, starred = chosen & good[:, None], chosen.any(1) & starred
        unmasked = has & not_null(graph, valued)
        if without_null:
            has = unmasked
        gold = graph.answers.gold
        hits = _hits(graph, batched.predictions(graph, valued))
        default_hits = gold.gather(1, default_predictions(graph))

        def count(group: _Group, probes: Tensor, right: Tensor, by_default: Tensor) -> None:
            self._counts[group] += torch.stack([probes, probes & right, probes & by_default]).sum(1)

        for group, counted in ((_OVERALL, has), (_PAPER, unmasked)):
            count(group, counted.any(1), (hits | ~counted).all(1), (default_hits | ~counted).all(1))
        if found:
            rule, by_default = (
                textbook(graph),
                as_judged(graph, starred, right(graph, default_predictions(graph))),
            )
            count(_OVERALL, starred, found.ruled_out, by_default)
            count(_PAPER, starred, found.ruled_out, by_default)
            count(
                _RULE,
                (has.any(1) | starred) & rule.applies,
                as_judged(graph, starred, rule.right),
                by_default,
            )
            count(_GOALS, has.any(1) & rule.plain, found.goal == rule.goal, by_default)
        for number, layer in enumerate(self._encoding.layers):
            for index, feature in enumerate(self._encoding.features):
                name, own = layered(feature, layer), has[:, index] & (graph.probe_layer == number)
                count((name, None), own, hits[:, index], default_hits[:, index])
                for column, (of, value) in enumerate(graph.values):
                    if of == feature:
                        count((name, value), own & gold[:, column], hits[:, index], default_hits[:, index])

    @property
    def probes(self) -> int:
        return self._accuracy(_OVERALL).probes

    def _accuracy(self, group: _Group) -> Accuracy:
        probes, hits, default_hits = self._counts[group].tolist()
        return Accuracy(probes, hits / probes, default_hits / probes) if probes else Accuracy(0, None, None)

    def scores(self) -> Scores:
        overall, defaults = self._accuracy(_OVERALL), dict(self._encoding.default)
        if overall.accuracy is None or overall.default_baseline is None:
            raise InputError(
                f"Nothing to score: no probe ({', '.join(self._encoding.probes)}) has "
                f"{' or '.join(self._encoding.valued)} in its FEATS, in a sentence that is good or starred."
            )
        features = {}
        for name in self._encoding.valued:
            met = [
                value for (of, value), counts in self._counts.items() if of == name and value and counts[0]
            ]
            met.sort(key=lambda value: (value != defaults[unlayered(name)], value))
            values = {value: self._accuracy((name, value)) for value in met}
            features[name] = FeatureAccuracy(**asdict(self._accuracy((name, None))), values=values)
        paper, rule, goals = map(self._accuracy, (_PAPER, _RULE, _GOALS))
        return Scores(
            probes=overall.probes,
            overall=overall.accuracy,
            default_baseline=overall.default_baseline,
            features=features,
            paper_overall=paper.accuracy,
            rule_baseline=rule.accuracy,
            plain_probes=goals.probes,
            goal_rate=goals.accuracy,
        )


def score(graph: Graph, valued: Tensor, among: Tensor | None = None, without_null: bool = False) -> Scores:
    """Scores from the valuation [probes, values], for all probes or those marked in `among`.

    `without_null` gives every figure the paper's way.
    """
    tally = Tally(graph.encoding)
    tally.add(graph, valued, among, without_null)
    return tally.scores()


def evaluate(
    sentences: Iterable[Sentence], model: Model, select: Callable[[Treebank], Selection] | None = None
) -> Scores:
    """`select` picks, from some of the sentences, the words that are scored."""
    tally, remaining, proposed, trees = Tally(model.encoding), iter(sentences), 0, 0
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        proposed, trees = proposed + sum(sentence.is_proposed for sentence in batch), trees + len(batch)
        if clash := model.scheme_clash(batch):
            raise InputError(clash)
        graph = encode(batch, model.encoding)
        tally.search(
            reach(graph.among(select(Treebank("", tuple(batch)))) if select else graph, model.steps), model
        )
    if select and not tally.probes:
        raise InputError(NONE_SELECTED)
    return replace(tally.scores(), name=name_result(model)._replace(proposed=proposed, trees=trees))
