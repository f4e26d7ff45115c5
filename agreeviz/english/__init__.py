"""Plain English: a small parser that is blind to agreement, and the lexicon that it reads forms with."""
