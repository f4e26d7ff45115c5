"""Streamlit widgets, components and state."""
