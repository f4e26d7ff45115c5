"""A PDF's words, lined up by their positions."""
