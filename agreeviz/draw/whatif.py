"""Pictures of what a change of weights does."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from agreeviz.draw.charts import GREY, PALETTE, label, styled
from agreeviz.draw.tables import Html, html_table, pick
from agreeviz.hindi import systems
from agreeviz.hindi.attested import excluded_by, languages_with
from agreeviz.hindi.typology import System
from agreeviz.search.analysis.sweep import Sweep
from agreeviz.search.analysis.whatif import Counts
from agreeviz.search.engine.trace import Trace
from agreeviz.search.weights import WeightKey, weight_of
from agreeviz.search.wording.explain import node_name, number, role
from agreeviz.search.wording.scores import GOAL_RATE
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.labels import value_name

_MOST_FLOWS = 5
_DASHES = ("solid", "dash", "dot", "dashdot")
_NAMED_COLOURS = {"Hindi-Urdu": "#f2b566", "Nepali": "#8cc3e8", "Gujarati": "#8fd3b6"}
_OTHER_COLOURS = ("#d9d9d9", "#e3c6dc", "#efe9b8", "#c3c7d9", "#e6c9bd", "#bfcfc9")
_MAP_INK = "#1d2129"  # the regions are light in both themes


def counts_html(counts: Counts, chosen: str) -> str:
    def share(value: float | None) -> str:
        return "none" if value is None else f"{value:.1%}"

    tiles = {
        "wrong before": (share(counts.accuracy_before), "right before"),
        "wrong after": (share(counts.accuracy_after), "right after"),
        "goal_changed": (f"{counts.goal_changed:,}", "changed goal"),
        "fixed": (f"{counts.fixed:,}", "became right"),
        "broken": (f"{counts.broken:,}", "became wrong"),
        "all": (f"{counts.probes:,}", "probes in all"),
    }
    buttons = (
        pick(Html(f"<b>{figure}</b> {words}"), key, key == chosen) for key, (figure, words) in tiles.items()
    )
    figures = f"{counts.goal_changed} {counts.fixed} {counts.broken}"
    rates = f"Goal rate: {share(counts.goal_rate_before)} before, {share(counts.goal_rate_after)} after."
    goals = "" if counts.goal_rate_after is None else f"<p><small>{rates} {GOAL_RATE}</small></p>"
    return f'<div class="av-tiles" data-counts="{figures}">{"".join(buttons)}</div>{goals}'


def flow_chart(flows: pd.DataFrame) -> go.Figure:
    def commonest(side: str) -> "pd.Series[str]":
        kept = flows.groupby(side)["probes"].sum().nlargest(_MOST_FLOWS).index
        return flows[side].where(flows[side].isin(kept), "others")

    lumped = flows.assign(before=commonest("before"), after=commonest("after"))
    shown = lumped.groupby(["before", "after"], sort=False)["probes"].sum().reset_index()
    before, after = (list(dict.fromkeys(shown[side])) for side in ("before", "after"))
    sources = [before.index(name) for name in shown["before"]]
    colours = [PALETTE[index % len(PALETTE)] for index in range(len(before))]
    faint = [f"rgba({int(c[1:3], 16)},{int(c[3:5], 16)},{int(c[5:], 16)},0.35)" for c in colours]
    sankey = go.Sankey(
        node={
            "label": [*map(label, before + after)],
            "color": colours + [GREY] * len(after),
            "pad": 14,
            "thickness": 12,
        },
        link={
            "source": sources,
            "target": [len(before) + after.index(name) for name in shown["after"]],
            "value": shown["probes"].tolist(),
            "color": [faint[source] for source in sources],
        },
        valueformat=",d",
        textfont={"size": 14, "shadow": "none"},
    )
    return styled(go.Figure(sankey), 250).update_layout(margin_t=6)


def sweep_chart(trace: Trace, name: WeightKey, swept: Sweep) -> go.Figure:
    figure = go.Figure()
    for index, (node, shares) in enumerate(swept.attention.items()):
        title = f"{node_name(trace.sentence, node)} ({role(trace, node)})" if node else "default"
        line = {"color": PALETTE[index % len(PALETTE)], "dash": _DASHES[index % len(_DASHES)], "width": 3}
        figure.add_scatter(x=swept.values, y=shares, name=label(title), mode="lines", line=line)
    figure.add_vline(
        weight_of(name, trace.model.weights),
        line_color=GREY,
        annotation_text="now",
        annotation_position="right",
    )
    for crossing in swept.crossings:
        figure.add_vline(crossing.value, line_color=GREY, line_dash="dot")
        figure.add_annotation(
            x=crossing.value, y=0.5, text=f"<b>{number(crossing.value, 1)}</b>", ax=36, ay=0
        )
    return styled(figure.update_layout(showlegend=True), 320, label(plain_name(name)), "final attention")


def region_titles(regions: Collection[str]) -> dict[str, str]:
    """A language's name, or else a number."""
    unnamed = [pattern for pattern in regions if pattern not in systems.NAMED]
    return {pattern: systems.NAMED.get(pattern) or str(unnamed.index(pattern) + 1) for pattern in regions}


def map_chart(found: systems.SystemMap, now: tuple[float, float]) -> go.Figure:
    regions = found.regions()
    titles, order = region_titles(regions), list(regions)
    colours = [
        _NAMED_COLOURS.get(titles[p]) or _OTHER_COLOURS[i % len(_OTHER_COLOURS)] for i, p in enumerate(order)
    ]
    scale = [((index + edge) / len(order), colour) for index, colour in enumerate(colours) for edge in (0, 1)]
    grid = np.array([order.index(pattern) for pattern in found.patterns]).reshape(len(found.axis), -1)
    figure = go.Figure(
        go.Heatmap(
            z=grid,
            x=found.axis,
            y=found.axis,
            zmin=-0.5,
            zmax=len(order) - 0.5,
            colorscale=scale,
            showscale=False,
            hoverinfo="skip",
        )
    )
    # A heat map cannot be clicked, so unseen points lie over it.
    x, y = np.meshgrid(found.axis[::2], found.axis[::2])
    figure.add_scatter(
        x=x.ravel().tolist(),
        y=y.ravel().tolist(),
        text=[titles[order[index]] for index in grid[::2, ::2].ravel()],
        mode="markers",
        marker={"size": 12, "color": "rgba(0,0,0,0)"},
        hovertemplate="%{text} at %{x}, %{y}<extra></extra>",
    )
    for pattern, (at_x, at_y) in regions.items():
        figure.add_annotation(
            x=at_x,
            y=at_y,
            text=f"<b>{titles[pattern]}</b>",
            showarrow=False,
            font={"color": _MAP_INK, "size": 15},
        )
    _mark_now(figure, *now)
    limits = {
        "range": [found.axis[0], found.axis[-1]],
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
    }
    figure.update_layout(showlegend=False, xaxis=limits, yaxis=limits, dragmode=False)
    return styled(figure, 460, *(label(plain_name(name)) for name in found.names))


def _mark_now(figure: go.Figure, x: float, y: float) -> None:
    figure.add_annotation(
        x=x,
        y=y,
        text="now",
        arrowcolor=_MAP_INK,
        arrowhead=6,
        arrowsize=2,
        font_color=_MAP_INK,
        ax=0,
        ay=24,
    )


def paradigm_html(pattern: str) -> str:
    """Each cell is a button that reports its place in the paradigm."""
    cells = [pick(systems.CONTROLLERS[letter], index) for index, letter in enumerate(pattern)]
    width = len(systems.OBJECTS)
    header = ["Subject", *(f"{case} object" if case else "No object" for case in systems.OBJECTS)]
    rows = [
        [value_name("Case", case), *cells[row * width : (row + 1) * width]]
        for row, case in enumerate(systems.SUBJECTS)
    ]
    title = f'<p data-pattern="{pattern}">Now: <b>{systems.describe(pattern)}</b>. The verb agrees with:</p>'
    objections = (f"<p>Excluded by <b>{each.name}</b>: {each.forbids}.</p>" for each in excluded_by(pattern))
    return title + html_table(header, rows) + "".join(objections)


def typology_summary(found: list[System], is_complete: bool) -> str:
    attested = sum(bool(languages_with(system.pattern)) for system in found)
    excluded = sum(bool(excluded_by(system.pattern)) for system in found)
    return (
        f"**{'Exactly' if is_complete else 'At least'} {len(found)} systems.** {attested} are in bundled languages, "
        f"and {excluded or 'none'} are excluded."
    )


def typology_html(found: list[System], now: str | None) -> str:
    """Each row begins with a button that reports its place in the list."""
    cells = (Html(f"{subject}<br>{case or 'none'}") for subject, case in systems.CELLS)
    header = [Html("Subject<br>Object"), *cells, ""]
    rows = [
        [
            pick(index + 1, index, system.pattern == now, name=systems.describe(system.pattern)),
            *system.pattern.replace("D", "–"),
            _standing(system.pattern),
        ]
        for index, system in enumerate(found)
    ]
    return html_table(header, rows, "av-typology")


def _standing(pattern: str) -> str:
    if excluded := excluded_by(pattern):
        return "✗ " + "; ".join(each.name for each in excluded)
    return ", ".join(languages_with(pattern))
