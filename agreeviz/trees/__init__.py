"""Sentences, their labels, and treebanks."""
