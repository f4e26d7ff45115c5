"""Charts of parameter tables, of the typology and of the parsing grids."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from agreeviz.draw.charts import GREY, HEAT, PALETTE, label, styled
from agreeviz.draw.text import clipped
from agreeviz.rr.clauses import on_screen
from agreeviz.rr.typology import Position

BARS = 12


def _row_names(rows: pd.DataFrame) -> list[str]:
    several = rows["given"].nunique() > 1
    pairs = zip(rows["given"], map(on_screen, rows["outcome"]), strict=True)
    return [label(clipped(f"{outcome} | {given}" if several else outcome, 48)) for given, outcome in pairs]


def _bars(figure: go.Figure, rows: pd.DataFrame) -> go.Figure:
    figure.update_yaxes(
        tickvals=list(range(len(rows))), ticktext=_row_names(rows), autorange="reversed", showgrid=False
    )
    return styled(
        figure.update_xaxes(rangemode="tozero"), 100 + len(rows) * (14 + 14 * len(figure.data)), "probability"
    )


def probability_chart(rows: pd.DataFrame) -> go.Figure:
    rows = rows.head(BARS)
    interval = {"array": rows["high"] - rows["p"], "arrayminus": rows["p"] - rows["low"], "color": GREY}
    bars = go.Bar(
        x=rows["p"],
        orientation="h",
        error_x=interval,
        marker_color=PALETTE[0],
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    return _bars(go.Figure(bars), rows)


def difference_chart(rows: pd.DataFrame, names: tuple[str, str]) -> go.Figure:
    rows = rows.head(BARS)
    bars = [
        go.Bar(
            x=rows[f"p_{side}"],
            orientation="h",
            name=label(name),
            marker={"color": colour, "pattern_shape": shape},
        )
        for side, name, colour, shape in zip(("one", "other"), names, PALETTE, ("", "/"), strict=False)
    ]
    return _bars(go.Figure(bars), rows)


def typology_chart(built_in: Mapping[str, Position], own: Mapping[str, Position]) -> go.Figure:
    figure = go.Figure()
    for positions, marker in (
        (built_in, {"color": PALETTE[0], "size": 10}),
        (own, {"color": PALETTE[1], "size": 16, "symbol": "star"}),
    ):
        axes = {
            "x": [at.freedom for at in positions.values()],
            "y": [at.marking for at in positions.values()],
        }
        look = {"color": "rgba(138,143,152,0.55)", "width": 0, "thickness": 1.5}
        intervals = {
            f"error_{axis}": look
            | {"array": [e.high - e.value for e in found], "arrayminus": [e.value - e.low for e in found]}
            for axis, found in axes.items()
        }
        figure.add_scatter(
            **{axis: [estimate.value for estimate in found] for axis, found in axes.items()},
            **intervals,
            text=[*map(label, positions)],
            mode="markers+text",
            textposition=_label_places([*built_in.values(), *own.values()], list(positions.values())),
            marker=marker,
            cliponaxis=False,
            hovertemplate="%{text}: %{x:.2f}, %{y:.2f}<extra></extra>",
        )
    styled(
        figure.update_layout(showlegend=False),
        560,
        "freedom of order (bits)",
        "what marking tells about the role (bits)",
    )
    return figure


def _label_places(everyone: list[Position], labelled: list[Position]) -> list[str]:
    """Each name goes on the side away from its nearest neighbour."""
    places = []
    for at in labelled:
        offsets = [
            (other.freedom.value - at.freedom.value, other.marking.value - at.marking.value)
            for other in everyone
            if other is not at
        ]
        across, up = min(offsets, key=lambda offset: abs(offset[0]) / 4 + abs(offset[1]), default=(0, 0))
        places.append(f"{'bottom' if up > 0 else 'top'} {'left' if across > 0 else 'right'}")
    return places


def grid_heatmap(cells: pd.DataFrame, value: str, size: str) -> go.Figure:
    """Grammars down and morphological splits across, with F1 and, in brackets, the number of rules."""
    cells = cells.dropna(subset=value)
    sizes = ["" if pd.isna(rules) else f" ({rules:,.0f})" for rules in cells[size]]
    heatmap = go.Heatmap(
        x=cells["morphology"].tolist(),
        y=(cells["syntax"] + " " + cells["grammar"]).tolist(),
        z=cells[value].tolist(),
        text=[f"{f1:.1f}{rules}" for f1, rules in zip(cells[value], sizes, strict=True)],
        texttemplate="%{text}",
        textfont={"size": 13},
        colorscale=HEAT,
        showscale=False,
        xgap=2,
        ygap=2,
        hoverinfo="skip",
    )
    return styled(
        go.Figure(heatmap).update_yaxes(autorange="reversed", showgrid=False).update_xaxes(side="top"), 360
    )


def learning_curve(curves: pd.DataFrame, measure: str, title: str) -> go.Figure:
    lines = [
        go.Scatter(x=rows["sentences"], y=rows[measure], name=name, line={"color": colour, "dash": dash})
        for (name, rows), colour, dash in zip(
            curves.groupby("grammar"), PALETTE, ("solid", "dash"), strict=False
        )
    ]
    figure = go.Figure(lines).update_xaxes(type="log", tickvals=curves["sentences"].unique())
    return styled(figure, 300, "training sentences", title)
