"""The transition matrix and the attention by step, as heat maps."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from agreeviz.draw.charts import HEAT, label, styled
from agreeviz.draw.text import clipped
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.visible import Lane
from agreeviz.search.wording.explain import isolated

_ROOM_FOR_FIGURES = 16  # columns


def _names(trace: Trace) -> list[str]:
    """In the order of the words, then the default node."""
    return [*(label(f"{word.id} {isolated(clipped(word.form, 16))}") for word in trace.sentence), "default"]


def _heatmap(values: NDArray[np.float64], columns: list[str], rows: list[str], hover: str) -> go.Figure:
    figures = [["" if np.isnan(value) else f"{value:.2f}" for value in row] for row in values]
    figure = go.Figure(
        go.Heatmap(
            z=values,
            x=columns,
            y=rows,
            zmin=0,
            zmax=1,
            xgap=2,
            ygap=2,
            colorscale=HEAT,
            hoverongaps=False,
            hovertemplate=hover + ": %{z:.3f}<extra></extra>",
            **({"text": figures, "texttemplate": "%{text}"} if len(columns) <= _ROOM_FOR_FIGURES else {}),
        )
    )
    figure.update_xaxes(type="category", showgrid=False)
    return figure.update_yaxes(type="category", autorange="reversed", showgrid=False)


def transition_heatmap(trace: Trace, lane: Lane) -> go.Figure:
    """Blank where the tree has no edge."""
    names = _names(trace)
    matrix = np.full((len(names), len(names)), np.nan)
    for (source, target), chance in trace.result.transitions[lane].items():
        matrix[source - 1, target - 1] = chance  # the default node, 0, lands last
    figure = _heatmap(matrix, names, names, "from %{y} to %{x}")
    return styled(figure, min(140 + 28 * len(names), 1100), "to", "from")


def attention_heatmap(trace: Trace, probe: ProbeResult) -> go.Figure:
    steps = [f"step {step}" for step in range(len(probe.attention))]
    if probe.rounds:
        steps = [f"round {turn}, {step}" for turn in range(1, len(probe.rounds) + 1) for step in steps]
    attention = np.concatenate([each.attention for each in probe.rounds or [probe]])
    figure = _heatmap(np.roll(attention, -1, 1), _names(trace), steps, "%{x} at %{y}")
    return styled(figure, min(130 + 32 * len(steps), 900))
