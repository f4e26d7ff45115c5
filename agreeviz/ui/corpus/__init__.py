"""The tabs that find a construction and audit a treebank."""
