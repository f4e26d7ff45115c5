"""The search of paper.py, for all probes of a treebank at once."""
