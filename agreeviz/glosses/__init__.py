"""Leipzig glosses, and the trees that they suggest."""
