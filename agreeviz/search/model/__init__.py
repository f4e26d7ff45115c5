"""A model, and the file that holds it."""
