"""Scores, what-if, tipping points and fitting."""
