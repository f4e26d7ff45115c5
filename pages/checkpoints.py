import streamlit as st

from agreeviz.ui.models import checkpoints
from agreeviz.ui.models.files import files_tab
from agreeviz.ui.models.table1 import transformers_tab
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.controls import lazy_tabs
from agreeviz.ui.widgets.pickers.model import model_menu

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Checkpoints", width="content")
    model_menu(current_state())
checkpoints.model_summary(current_state())
TABS = {
    "Weights": checkpoints.weights_tab,
    "Through training": checkpoints.history_tab,
    "Compare": checkpoints.compare_tab,
    "Accuracy and errors": checkpoints.accuracy_tab,
    "Save and share": files_tab,
    "Search against transformers": transformers_tab,
}
lazy_tabs("checkpoints tab", TABS, current_state())
