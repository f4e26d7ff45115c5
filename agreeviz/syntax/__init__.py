"""One account of a sentence: its clauses, arguments and nominals. All that is above reads it."""
