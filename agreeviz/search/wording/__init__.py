"""Weights and results in plain words."""
