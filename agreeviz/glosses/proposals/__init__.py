"""Proposing a tree for a glossed example."""
