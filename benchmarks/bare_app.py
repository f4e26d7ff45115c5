"""The floor for starting up: a Streamlit app that imports Torch and shows one thing."""

import streamlit as st
import torch

st.html(f'<p data-word="1">{torch.zeros(1).item()}</p>')
