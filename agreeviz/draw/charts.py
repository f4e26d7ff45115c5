"""What all Plotly figures share."""

from html import escape

import plotly.graph_objects as go

from agreeviz.draw.text import isolate_right_to_left

# Okabe and Ito's colours, which stay apart for colour-blind readers.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6d31", "#7f7f7f")
GREY = "#8a8f98"
HEAT = ((0, "rgba(245,158,11,0.06)"), (1, "rgba(230,120,0,0.9)"))  # see-through, so it suits both themes


def label(text: str) -> str:
    """Plotly reads tags, and `%{…}` in templates, in what it is given."""
    return escape(isolate_right_to_left(text), quote=False).replace("%{", "%\u200b{").replace("$", "&#36;")


def styled(figure: go.Figure, height: int, x: str = "", y: str = "") -> go.Figure:
    figure.update_layout(
        height=height,
        margin={"l": 10, "r": 10, "t": 30, "b": 10},
        font={"size": 14},
        legend={"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0, "font": {"size": 14}},
    )
    figure.update_xaxes(automargin=True, tickfont_size=13, title_text=x or None)
    figure.update_yaxes(automargin=True, tickfont_size=13, title_text=y or None)
    return figure
