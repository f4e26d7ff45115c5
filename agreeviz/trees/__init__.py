"""Sentences, reading and writing them, and language profiles."""
