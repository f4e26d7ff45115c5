"""The floor: a bare Streamlit fragment with one component, whose slider changes one attribute."""

import streamlit as st

SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.querySelector("input").oninput = (event) => setTriggerValue("moved", event.target.value);
  parentElement.querySelector("p").dataset.attention = data.value;
}
"""
HTML = '<input type="range" min="-20" max="20" step="any" data-weight="case:Erg"><p data-word="1">floor</p>'
slider = st.components.v2.component("floor", html=HTML, js=SCRIPT, isolate_styles=False)


@st.fragment
def bare() -> None:
    moved = st.session_state.get("floor", {}).get("moved")
    slider(key="floor", data={"value": moved}, on_moved_change=lambda: None)


bare()
