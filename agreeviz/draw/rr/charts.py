"""Charts of parameter tables and of the parsing grids."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from agreeviz.draw.charts import GREY, HEAT, PALETTE, label, styled
from agreeviz.draw.search.captions import wrapped
from agreeviz.draw.text import clipped
from agreeviz.rr.clauses import on_screen
from agreeviz.rr.origin import Origin

BARS = 12
_CREDIT_WIDTH, _CREDIT_LINE = 72, 14  # letters across, and pixels down
_AXIS = 62  # pixels for the ticks and the title of the axis above it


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


def credited(figure: go.Figure, origins: Sequence[Origin]) -> go.Figure:
    """With each language and its treebank's credit at the foot."""
    lines = wrapped(
        (f"{each.language}. {each.brief_credit}".removeprefix(". ") for each in origins), _CREDIT_WIDTH
    )
    room, axis = _CREDIT_LINE * len(lines), 10 if figure.layout.xaxis.side == "top" else _AXIS
    # Streamlit makes every title bold.
    text = f'<span style="font-weight:normal">{"<br>".join(map(label, lines))}</span>'
    place = {"x": 0, "xref": "container", "y": 0, "yref": "container", "yanchor": "bottom"}
    title = {"text": text, "font_size": 11, "pad": {"b": room - _CREDIT_LINE + 4, "l": 4}} | place
    return figure.update_layout(title=title, height=figure.layout.height + room, margin_b=axis + room)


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
