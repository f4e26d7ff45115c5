import streamlit as st

from agreeviz.ui import checkpoints
from agreeviz.ui.controls import lazy_tabs
from agreeviz.ui.desk import desk
from agreeviz.ui.model_files import files_tab
from agreeviz.ui.models import model_menu

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Inside the model", width="content")
    model_menu(desk())
checkpoints.model_summary(desk())
TABS = {
    "Weights": checkpoints.weights_tab,
    "Through training": checkpoints.history_tab,
    "Compare": checkpoints.compare_tab,
    "Accuracy and errors": checkpoints.accuracy_tab,
    "Save and share": files_tab,
}
lazy_tabs("checkpoints tab", TABS, desk())
