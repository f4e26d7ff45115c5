"""The map of agreement systems, or the list of them all, with the paradigm beside it."""

import streamlit as st

from agreeviz.draw.tables import html_table, pick
from agreeviz.draw.whatif import map_chart, paradigm_html, region_titles
from agreeviz.hindi import systems
from agreeviz.search.analysis.treebank_search import search_treebank
from agreeviz.search.model.choosing import knows_dependencies
from agreeviz.search.weights import WeightKey, Weights, in_group_order, weight_key, weight_of
from agreeviz.search.wording.naming import name_result
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.whatif.typology import typology_list
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import widget_value
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, md
from agreeviz.ui.widgets.panels import panel
from agreeviz.ui.widgets.sliders import SliderScope

_ERGATIVE, _ACCUSATIVE = weight_key("case", "Erg"), weight_key("case", "Acc")
_MAP, _LIST = _VIEWS = "As two weights vary", "Every possible system"
_NO_PARADIGM = "The map is for models of dependency trees, in which each verb has one probe."

_Regions = dict[str, Weights]  # for each pattern on the map, weights that give it


def map_tab(state: AppState) -> SliderScope:
    model = state.model
    names = in_group_order(search_treebank(systems.paradigm(), model).graph.keys)
    pattern = systems.pattern_of(model) if knows_dependencies(model) else None
    picture, side = st.columns([5, 4], gap="medium")
    regions: _Regions = {}
    with picture:
        view = controls.one_of(
            st.segmented_control, "Systems", _VIEWS, kept("systems", _MAP), label_visibility="collapsed"
        )
        if view == _LIST:
            typology_list(state, pattern)
        elif pattern:
            regions = _map(state, names)
        else:
            st.info(_NO_PARADIGM)
    if not pattern:
        return SliderScope(names, dict)
    with side:
        _paradigm(state, pattern)
        if regions:
            _legend(state, regions, pattern)
        else:
            st.caption(
                "Click a system's number to set its weights or open its grammar. A cell above opens its clause."
            )
    return SliderScope(
        names, lambda: {"paradigm": {"html": paradigm_html(systems.pattern_of(state.model) or pattern)}}
    )


def _map(state: AppState, names: list[WeightKey]) -> _Regions:
    model = state.model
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
    return {region: dict(zip((x, y), point, strict=True)) for region, point in found.regions().items()}


def _paradigm(state: AppState, pattern: str) -> None:
    def explore(cell: str) -> None:
        state.show(systems.paradigm().sentences[int(cell)])
        state.go_to("explore")

    panel(paradigm_html(pattern), "paradigm", explore)
    st.caption(md(str(name_result(state.model).brief())))


def _legend(state: AppState, regions: _Regions, pattern: str) -> None:
    st.caption("Click the map, or a region below, to set the two weights. A cell above opens its clause.")
    rows = [
        [pick(title, region, region == pattern), "" if region in systems.NAMED else systems.describe(region)]
        for region, title in region_titles(regions).items()
    ]
    panel(html_table(["Region", ""], rows), "regions", lambda region: state.set_weights(regions[region]))
