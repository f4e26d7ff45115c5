"""The tab that reruns Zhou and Wilson's Table 1."""

import streamlit as st

from agreeviz.draw.comparison import attention_bars, table1_chart
from agreeviz.draw.tables import frame_html
from agreeviz.formats.reader import parse_treebank
from agreeviz.results import table1 as table1_report
from agreeviz.results.ledger import Results, read_results, shipped_results
from agreeviz.schema import validate
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.model import Model
from agreeviz.storage.workspace import FolderWorkspace
from agreeviz.ui.state.app_state import AppState, current_state
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, md
from agreeviz.ui.widgets.panels import csv_button, panel
from agreeviz.ui.widgets.player import show_search
from agreeviz.ui.widgets.steps.adding import add_to_lesson


def choose_results(state: AppState, name: str) -> Results:
    """The shipped run, or one that the user made with `agreeviz reproduce`."""
    own = {}
    if isinstance(workspace := state.user.workspace, FolderWorkspace):
        files = {"My full run": f"{name}.json", "My quick run": f"{name}-quick.json"}
        paths = {title: workspace.folder / "results" / file for title, file in files.items()}
        own = {title: path for title, path in paths.items() if path.exists()}
    offered = bool(own) or bool(state.setting("run", ""))  # the control reports a link's run that is not here
    chosen = (
        controls.radio("Run", ["The shipped run", *own], kept("run", "The shipped run")) if offered else ""
    )
    return read_results(own[chosen]) if chosen in own else shipped_results(name)


def transformers_tab(state: AppState) -> None:
    tabs = {"Zhou and Wilson's Table 1, rerun": _table, "Where a transformer fails": _example}
    controls.lazy_tabs("table 1 tab", tabs, choose_results(state, "table1"))


def _table(results: Results) -> None:
    summary, files = table1_report.summary(results), results["settings"]["hdtb"] or ""
    st.write(
        "Search against one-layer transformers that see the whole sentence (Cloze) or only the words so far (LM). "
        "A star adds each word's parent. **HDTB** is real Hindi, **Synth** the synthetic grammar, **Minimal** has "
        "only 98 sentences to learn from, and **ReCl** tests on relative clauses that training never showed."
    )
    ways = table1_report.WAYS | {"printed": "the paper's own figures"}
    way = controls.radio(
        "Scoring", ways, kept("scoring", next(iter(ways))), format_func=lambda way: ways[way].capitalize()
    )
    cells = summary[(summary["column"] == "Overall") & (summary["way"] == way.replace("printed", "paper"))]
    chart(table1_chart(cells), "table 1")
    caveat = ""
    if "small" in files:
        caveat = " HDTB here is about a ninth of the paper's training data, and not the official release."
    st.caption(
        f"Mean and standard deviation over seeds: {summary['seeds'].max()}. ReCl counts the main clause's probes."
        f"{caveat} Rerun it with `agreeviz reproduce table1`."
    )
    table = table1_report.as_printed(summary, way)
    panel(frame_html(table), "table 1 cells")
    csv_button(table, "table1")


def _example(results: Results) -> None:
    if not (example := results["runs"].get("example")):
        st.info("In this run, the transformer fails on no main clause that Search gets right.")
        return
    sentence = parse_treebank(example["sentence"]).sentences[0]
    trace = trace_search(sentence, validate(Model, example["search"], "The example's model"))
    if probe := trace.probe(example["probe"]):
        st.write(
            f"The main clause's **{md(probe.form)}** is {md(' '.join(probe.gold.values()))}. Search predicts "
            f"{md(' '.join(probe.predicted.values()))}, and {md(example['transformer'])} predicts "
            f"{md(' '.join(example['predicted'].values()))}. Neither met a relative clause in training. "
            "The sentence is synthetic and model-labelled."
        )
        view = current_state().side_view()
        view.probe = probe.id if view.probe is None else view.probe
        show_search(trace, view, "example")
        add_to_lesson(current_state(), trace.sentence, trace.model, view)
        st.caption(md(f"Where {example['transformer']} looks from {probe.form}:"))
        chart(attention_bars(sentence, example["attention"]), "transformer attention")
