"""The map of agreement systems, with the paradigm beside it."""

import streamlit as st

from agreeviz.draw.tables import html_table, pick
from agreeviz.draw.whatif import map_chart, paradigm_html, region_titles
from agreeviz.hindi import systems
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.model.choosing import knows_dependencies
from agreeviz.search.weights import in_group_order, weight_key, weight_of
from agreeviz.search.wording.naming import name_result
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import widget_value
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.sliders import SliderScope

_ERGATIVE, _ACCUSATIVE = weight_key("case", "Erg"), weight_key("case", "Acc")


def map_tab(state: AppState) -> SliderScope:
    model = state.model
    names = in_group_order(search_treebank(systems.paradigm(), model).graph.keys)
    if not knows_dependencies(model) or not (pattern := systems.pattern_of(model)):
        st.info("The map is for models of dependency trees, in which each verb has one probe.")
        return SliderScope(names, dict)
    picture, side = st.columns([5, 4], gap="medium")
    with picture:
        across, up = st.columns(2)
        with across:
            x = controls.select("Across", names, kept("across", _ERGATIVE), plain_name)
        with up:
            usual = _ERGATIVE if x == _ACCUSATIVE else _ACCUSATIVE
            y = controls.select("Up", [name for name in names if name != x], kept("up", usual), plain_name)
        found = systems.system_map(model, x, y)

        def clicked() -> None:
            for point in widget_value("system map")["selection"]["points"][-1:]:
                state.set_weights({x: point["x"], y: point["y"]})

        now = weight_of(x, model.weights), weight_of(y, model.weights)
        chart(map_chart(found, now), "system map", on_select=clicked, selection_mode="points")

    def explore(cell: str) -> None:
        state.show(systems.paradigm().sentences[int(cell)])
        state.go_to("explore")

    with side:
        panel(paradigm_html(pattern), "paradigm", explore)
        st.caption(md(str(name_result(model).brief())))
        st.caption("Click the map, or a region below, to set the two weights. A cell above opens its clause.")
        regions = found.regions()
        rows = [
            [
                pick(title, region, region == pattern),
                "" if region in systems.NAMED else systems.describe(region),
            ]
            for region, title in region_titles(regions).items()
        ]
        panel(
            html_table(["Region", ""], rows),
            "regions",
            lambda region: state.set_weights(dict(zip((x, y), regions[region], strict=True))),
        )
    return SliderScope(
        names, lambda: {"paradigm": {"html": paradigm_html(systems.pattern_of(state.model) or pattern)}}
    )
