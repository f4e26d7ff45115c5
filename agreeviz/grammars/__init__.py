"""Finding the grammar of some examples, and showing what a grammar predicts."""
