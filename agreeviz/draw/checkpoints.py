"""Charts of a model's weights and of its training."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from agreeviz.draw.charts import GREY, PALETTE, label, styled
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Checkpoint
from agreeviz.search.weights import weight_of
from agreeviz.search.wording.preferences import Preference
from agreeviz.search.wording.weight_names import plain_name

MOST_BARS = 60
_PATTERNS = ("", "/")  # so that colour is not the only signal


def _bars(name: str, index: int, values: Sequence[float], rows: Sequence[str]) -> go.Bar:
    marker = {"color": PALETTE[index], "pattern_shape": _PATTERNS[index]}
    return go.Bar(
        x=values, y=rows, orientation="h", name=label(name), marker=marker, hovertemplate="%{y}: %{x:.2f}"
    )


def _ranked(figure: go.Figure, rows: int, x: str) -> go.Figure:
    figure.update_layout(showlegend=len(figure.data) > 1).update_yaxes(
        autorange="reversed", type="category", dtick=1
    )
    return styled(figure, 110 + rows * (12 + 12 * len(figure.data)), x)


def weights_chart(models: Mapping[str, Model], group: str, least_seen: int = 0) -> go.Figure | None:
    """One or two models' weights in a group, sorted by the first's, with how often it saw each."""
    first = next(iter(models.values()))
    seen = first.training.seen if first.training else {}
    names = {name for model in models.values() for name in model.weights if name.group == group}
    shown = [name for name in sorted(names) if seen.get(name, least_seen) >= least_seen]
    shown = sorted(shown, key=lambda name: -abs(weight_of(name, first.weights)))[:MOST_BARS]
    shown.sort(key=lambda name: -weight_of(name, first.weights))
    rows = [label(name) for name in shown]
    words = [label(plain_name(name) + (f" ({seen[name]:,}×)" if name in seen else "")) for name in shown]
    # Rows go by the key, as two weights can have one plain name.
    figure = go.Figure().update_yaxes(tickmode="array", tickvals=rows, ticktext=words)
    for index, (title, model) in enumerate(models.items()):
        bars = _bars(title, index, [weight_of(name, model.weights) for name in shown], rows)
        figure.add_trace(bars.update(hovertext=rows, hovertemplate="%{hovertext}: %{x:.2f}"))
    return _ranked(figure, len(rows), "weight") if shown else None


def preferences_chart(rankings: Mapping[str, list[Preference]]) -> go.Figure:
    figure = go.Figure(
        [
            _bars(title, index, [entry.lead for entry in ranked], [label(entry.goal) for entry in ranked])
            for index, (title, ranked) in enumerate(rankings.items())
        ]
    )
    rows = {entry.goal for ranked in rankings.values() for entry in ranked}
    return _ranked(figure, len(rows), "log odds of being found")


def curves(
    history: Sequence[Checkpoint], marked_epoch: int | None = None, epochs: int | None = None
) -> go.Figure:
    figure = make_subplots(cols=2, horizontal_spacing=0.2)
    x = [checkpoint.epoch for checkpoint in history]
    for index, (part, prefix, dash) in enumerate((("training", "", "dot"), ("validation", "dev_", "solid"))):
        for column, measure in enumerate(("loss", "accuracy"), 1):
            y = [getattr(checkpoint, prefix + measure) for checkpoint in history]
            line = {"color": PALETTE[index], "dash": dash}
            figure.add_scatter(
                x=x, y=y, name=part, mode="lines", line=line, showlegend=column == 1, row=1, col=column
            )
    if any(rates := [checkpoint.dev_goal_rate for checkpoint in history]):
        line = {"color": PALETTE[2], "dash": "dash"}
        figure.add_scatter(x=x, y=rates, name="goal rate", mode="lines", line=line, row=1, col=2)
    if marked_epoch is not None:
        figure.add_vline(marked_epoch, line_color=GREY)
    styled(figure, 280, "epoch").update_layout(yaxis_title="loss", yaxis2_title="accuracy")
    return figure.update_xaxes(range=[0, epochs]) if epochs else figure
