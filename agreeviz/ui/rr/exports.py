"""Tables and charts as files, each of which names the language and the treebank, and gives their credit."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from agreeviz.draw.latex import latex_table
from agreeviz.draw.rr.charts import credited
from agreeviz.draw.rr.naming import file_name, full_credit, proposed_notes, with_origins
from agreeviz.rr.origin import Origin
from agreeviz.ui.rr.source import Source
from agreeviz.ui.widgets.actions import download
from agreeviz.ui.widgets.display import chart
from agreeviz.ui.widgets.panels import csv_button


def downloads(table: pd.DataFrame, name: str, *sources: Source) -> None:
    origins = [source.origin for source in sources]
    proposed = proposed_notes(*(source.census for source in sources))
    stem, note = file_name(name, origins), " ".join([*map(full_credit, origins), proposed]).strip()
    with st.container(horizontal=True, gap="xsmall"):
        named = with_origins(table, origins)
        csv_button(named.assign(trees=proposed) if proposed else named, stem, "CSV")
        download("LaTeX", lambda: latex_table(table, note), f"{stem}.tex")


def credited_chart(figure: go.Figure, key: str, origins: Sequence[Origin]) -> None:
    """Its camera button saves what is on the screen, so the credit is drawn there."""
    chart(credited(figure, origins), key, file_name(key, origins))
