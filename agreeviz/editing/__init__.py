"""Changes to a tree."""
