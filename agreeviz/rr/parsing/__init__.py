"""The chart parser for SP and RR grammars, and its scores."""
