"""Choosing a model, a treebank, a sentence or a pattern."""
