"""Accuracy. A probe counts if the treebank gives it one of the model's features, and is right
when all that it has are right. It never drops out because of what was predicted.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from agreeviz.errors import InputError
from agreeviz.search.encode.graph import Graph, encode
from agreeviz.search.engine import batched
from agreeviz.search.engine.walk import reach
from agreeviz.search.model.model import Model
from agreeviz.trees.labels import layered
from agreeviz.trees.sentence import Sentence

if TYPE_CHECKING:
    import pandas as pd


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

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd  # here, so that the commands start without it

        rows = [("Overall", self.probes, self.overall, self.default_baseline)]
        by_feature = [
            (name, part.probes, part.accuracy, part.default_baseline) for name, part in self.features.items()
        ]
        return pd.DataFrame(
            [*rows, *by_feature], columns=["feature", "probes", "accuracy", "default_baseline"]
        )

    def _repr_html_(self) -> str:
        return self.to_pandas().to_html(index=False)

    def summary(self) -> dict[str, float]:
        """As a model file records it."""
        figures = {"overall": self.overall, "default_baseline": self.default_baseline}
        return {"probes": self.probes} | {name: round(value, 6) for name, value in figures.items()}


def marked(graph: Graph) -> Tensor:
    """[probes, features]: whether the treebank gives the probe that feature."""
    return torch.stack(
        [graph.gold[:, graph.columns(feature)].any(1) for feature in graph.encoding.features], 1
    )


def default_predictions(graph: Graph) -> Tensor:
    defaults = torch.tensor([graph.columns(feature).start for feature in graph.encoding.features])
    return defaults.expand(len(graph.probe_node), -1)


def right(graph: Graph, predicted: Tensor) -> Tensor:
    """[probes, features] → [probes]: all of the probe's own features are predicted. False if it has none."""
    has = marked(graph)
    return (graph.gold.gather(1, predicted) | ~has).all(1) & has.any(1)


def not_null(graph: Graph, valued: Tensor) -> Tensor:
    """[probes, values] → [probes, features]: some value has more attention than "no value" has."""
    parts = [valued[:, graph.columns(feature)] for feature in graph.encoding.features]
    return torch.stack([part.amax(1) >= 1 - part.sum(1) for part in parts], 1)


def share(hits: Tensor, among: Tensor) -> float | None:
    count = int(among.sum())
    return int((hits & among).sum()) / count if count else None


def score(graph: Graph, valued: Tensor, among: Tensor | None = None, without_null: bool = False) -> Scores:
    """Scores from the valuation [probes, values], for all probes or those marked in `among`.

    `without_null` gives every figure the paper's way.
    """
    has = marked(graph) if among is None else marked(graph) & among[:, None]
    unmasked = has & not_null(graph, valued)
    has = unmasked if without_null else has
    counted = has.any(1)
    hits = graph.gold.gather(1, batched.predictions(graph, valued))
    default_hits = graph.gold.gather(1, default_predictions(graph))
    overall, baseline = (share((found | ~has).all(1), counted) for found in (hits, default_hits))
    if overall is None or baseline is None:
        raise InputError(
            f"Nothing to score: no probe ({', '.join(graph.encoding.probes)}) has "
            f"{' or '.join(graph.encoding.valued)} in its FEATS."
        )

    def accuracy(index: int, probes: Tensor) -> Accuracy:
        return Accuracy(
            int(probes.sum()), share(hits[:, index], probes), share(default_hits[:, index], probes)
        )

    features = {}
    for (number, layer), (index, feature) in product(
        enumerate(graph.encoding.layers), enumerate(graph.encoding.features)
    ):
        own = has[:, index] & (graph.probe_layer == number)
        values = {
            value: accuracy(index, graph.gold[:, column] & own)
            for column, (name, value) in enumerate(graph.values)
            if name == feature
        }
        features[layered(feature, layer)] = FeatureAccuracy(
            **asdict(accuracy(index, own)),
            values={value: found for value, found in values.items() if found.probes},
        )
    paper = share((hits | ~unmasked).all(1), unmasked.any(1))
    return Scores(int(counted.sum()), overall, baseline, features, paper)


def evaluate(sentences: Iterable[Sentence], model: Model) -> Scores:
    walk = reach(encode(sentences, model.encoding), model.steps)
    return score(walk.graph, batched.search(walk, walk.graph.vector(model.weights)))
