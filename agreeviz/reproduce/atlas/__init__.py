"""Training and measuring a model for each language."""
