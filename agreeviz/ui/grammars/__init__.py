"""Stating a grammar, finding one, and seeing what it predicts."""
