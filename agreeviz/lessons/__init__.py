"""Guided lessons: the file format, and the answers, which the engine works out."""
