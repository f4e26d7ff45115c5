"""How RR and SP grammars did on test sentences."""

import streamlit as st

from agreeviz.draw.rr.charts import grid_heatmap, learning_curve
from agreeviz.draw.rr.naming import file_name, with_origins
from agreeviz.draw.tables import frame_html
from agreeviz.results import rr_grids
from agreeviz.rr.census import shipped_index
from agreeviz.rr.origin import Origin, origin_in
from agreeviz.ui.models.table1 import choose_results
from agreeviz.ui.rr.exports import credited_chart
from agreeviz.ui.rr.source import Source
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart
from agreeviz.ui.widgets.panels import csv_button, panel

SEQUENCES_HELP = (
    "How a run of modifiers is generated. Whole is the paper's way. Markovised takes them one at a time, outwards "
    "from the head, and so copes with runs that it has never seen."
)


def _origins(grid: str) -> list[Origin]:
    """A grid is named after its language, and trained on the file of that language's built-in tables."""
    return [origin_in(shipped_index()[grid.partition(",")[0]])]


def results_tab(_: Source) -> None:
    results = choose_results(current_state(), "rr")
    cells = rr_grids.cells_of(results)
    st.write(
        "Does RR parse better than a state-split PCFG (SP), and gain more from morphology? Each figure is labelled F1 "
        "on test sentences. The best splits were chosen on dev, and brackets hold 95% paired bootstrap intervals."
    )
    panel(frame_html(rr_grids.headline(cells)), "headline")
    if len(curves := rr_grids.curves_of(results)):
        st.markdown("**Learning from little data**: Hebrew with gold tags, and the Parent and Head splits")
        titles = {"coverage": "% parsed without backing off", "f1": "F1"}
        for column, (measure, title) in zip(st.columns(2), titles.items(), strict=True):
            with column:
                credited_chart(
                    learning_curve(curves, measure, title), f"curve of {measure}", _origins("Hebrew")
                )
    with st.container(horizontal=True, gap="large"):
        grids, ways = cells["grid"].unique().tolist(), cells["sequences"].unique().tolist()
        grid = controls.radio("Data", grids, kept("grid", grids[0]))
        sequences = controls.radio("Sequences", ways, kept("grid sequences", ways[0]), help=SEQUENCES_HELP)
    chosen = cells[(cells["grid"] == grid) & (cells["sequences"] == sequences)]
    ours, theirs = st.columns(2)
    with ours:
        st.markdown("**This run**, with each grammar's number of rules")
        credited_chart(grid_heatmap(chosen, "f1", "rules"), "our grid", _origins(grid))
    with theirs:
        if chosen["paper_f1"].notna().any():
            st.markdown(f"**The paper's Table {1 if 'guessed' in grid else 2}**")
            chart(grid_heatmap(chosen, "paper_f1", "paper_rules"), "their grid", "Tsarfaty 2010 Hebrew grid")
        else:
            st.info("The paper has no Icelandic. These trees are GreynirCorpus's own phrase structure.")
    st.caption(
        "Our Hebrew trees are converted from dependencies, so their figures do not compare directly with the paper's: "
        "compare RR with SP, and morphology with none. Rerun it with `agreeviz reproduce rr`."
    )
    origins = _origins(grid)
    csv_button(with_origins(rr_grids.paired(chosen), origins), file_name("rr against sp", origins))
