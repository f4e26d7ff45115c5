import streamlit as st

from agreeviz.ui.desk import desk
from agreeviz.ui.training import training_form, training_status
from agreeviz.ui.widgets import reporting

st.title("Train a model")
form, status = st.columns(2, gap="large")
with form, reporting():
    training_form(desk())
with status:
    training_status(desk())
