"""The pages on RR grammars."""
