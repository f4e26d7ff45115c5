"""Examples in LaTeX."""
