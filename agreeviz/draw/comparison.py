"""Our results beside the papers'."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from agreeviz.draw.charts import GREY, PALETTE, label, styled
from agreeviz.trees.sentence import Sentence


def table1_chart(cells: pd.DataFrame) -> go.Figure:
    """From the rows of table1_report.summary for one column and one way of scoring."""
    x = [cells["task"].tolist(), cells["model"].tolist()]
    figure = go.Figure()
    for name, prefix, marker in (
        ("this run", "", {"color": PALETTE[0], "symbol": "circle"}),
        ("the paper", "paper_", {"color": GREY, "symbol": "diamond-open", "line_width": 2}),
    ):
        spread = {"array": cells[f"{prefix}sd"], "color": marker["color"], "width": 3}
        figure.add_scatter(
            x=x,
            y=cells[f"{prefix}mean"],
            error_y=spread,
            name=name,
            mode="markers",
            marker=marker | {"size": 11},
        )
    lowest = min(cells["mean"].min(), 0.75) - 0.05
    return styled(figure.update_layout(scattermode="group", yaxis_range=[lowest, 1.02]), 380, y="accuracy")


def attention_bars(sentence: Sentence, shares: Sequence[float]) -> go.Figure:
    words = [label(f"{word.id} {word.form}") for word in sentence]
    return styled(go.Figure(go.Bar(x=words, y=shares, marker_color=PALETTE[1])), 260, y="attention")
