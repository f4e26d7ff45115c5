import streamlit as st

from agreeviz.ui.models.training import training_form, training_status
from agreeviz.ui.state.app_state import current_state
from agreeviz.ui.widgets.display import reporting

st.title("Train a model")
form, status = st.columns(2, gap="large")
with form, reporting():
    training_form(current_state())
with status:
    training_status(current_state())
