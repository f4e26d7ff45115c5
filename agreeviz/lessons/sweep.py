"""One sentence's picture at every position of a page's sliders.

Most positions look like some other, as attention is soon all in one place. All are searched in one batch, and
only those that differ are judged and drawn.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import torch
from torch import Tensor

from agreeviz.draw.search.player import player_data, shown_probes
from agreeviz.draw.search.verdict import verdict_html, without_verdict_html
from agreeviz.lessons.sliding import Slider
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine import batched, moving, rounds
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.engine.walk import Walk, reach
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.batch import trees_of
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.verdicts.twins import beside_its_twin
from agreeviz.trees.sentence import Sentence

# The words under a picture say whether these decided a move, which its attention alone does not show.
_EXPLAINED = ("Intervention", "Word order", "What is sought")


def settings(sliders: Sequence[Slider]) -> Iterator[tuple[str, dict[str, float]]]:
    """The sliders that are moved in each, under the name that the page gives it: their positions' numbers."""
    for places in product(*(range(len(slider.positions)) for slider in sliders)):
        chosen = ((slider, slider.positions[at]) for slider, at in zip(sliders, places, strict=True))
        yield (
            ",".join(map(str, places)),
            {slider.name: value for slider, value in chosen if value != slider.start},
        )


def _shares(walk: Walk, weights: Tensor) -> list[Tensor]:
    """Each is [..., settings]."""
    if not walk.graph.stops:
        return list(moving.attention_by_step(walk, moving.transitions(walk.graph, weights)))
    return [share for each in rounds.each_round(walk, weights) for share in (*each.by_step, each.stops)]


def _looks(trees: Sequence[Sentence], models: Sequence[Model]) -> list[bytes]:
    """For each model, every share that a picture or verdict of these trees reads, as finely as it is shown."""
    walk = reach(encode(trees, models[0].encoding), models[0].steps)
    keys = walk.graph.keys
    weights = torch.stack([walk.graph.vector(model.weights) for model in models], 1)
    last = batched.attend(walk, weights)
    shares = [*_shares(walk, weights), last, weights[[key.kind == "resolve" for key in keys]].sigmoid()]
    every = torch.cat(shares).clamp(max=0.9999)
    looks = [
        torch.where(every < 0.995, every * 200, every * 2000),  # from there, a share has a decimal
        moving.goals(walk, last),
        batched.predictions(walk.graph, batched.valuation(walk, last, weights)).flatten(0, 1),
        weights[[key.kind == "narrow" for key in keys]] > 0,
    ]
    for group in _EXPLAINED:
        if any(inside := [key.group == group for key in keys]):
            without = weights.masked_fill(torch.tensor(inside).unsqueeze(1), 0)
            looks += [share.round() for share in _shares(walk, without)]
    return [row.tobytes() for row in torch.cat([each.long() for each in looks]).T.numpy()]


def drawn(
    sentence: Sentence, model: Model, probe: int | None, verdict: bool, twin: Sentence | None = None
) -> dict[str, Any]:
    """For player.js, on a page that cannot search again for another probe."""
    trace = trace_search(sentence, model)
    judged = beside_its_twin(judge_keeping(trace), twin)
    data = player_data(trace, probe, analysed=True, verdict=False, why=False, judged=judged)
    if not verdict:
        return data | {"verdict": without_verdict_html(judged, judged.trace)}
    shown = next((each.id for each in shown_probes(judged.trace, probe)), 0)
    return data | {"verdict": verdict_html(judged, judged.trace, shown, live=False)}


def sweep(
    sentence: Sentence,
    models: Mapping[str, Model],
    probe: int | None = None,
    verdict: bool = True,
    twin: Sentence | None = None,
) -> dict[str, Any]:
    """The pictures that differ, and for each setting the number of its own. The page puts in its model's name."""
    first = next(iter(models.values()))
    trees = [tree for each in filter(None, (sentence, twin)) for tree in trees_of(each, first)]
    looks = _looks(trees, list(models.values())) if len(models) > 1 else [b""]
    pictures, numbers = list[dict[str, Any]](), dict[bytes, int]()
    for look, model in zip(looks, models.values(), strict=True):
        if look not in numbers:
            numbers[look] = len(pictures)
            pictures.append(drawn(sentence, model, probe, verdict, twin))
    return {"pictures": pictures, "bySetting": dict(zip(models, map(numbers.get, looks), strict=True))}
