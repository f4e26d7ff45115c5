"""Learning what a language profile says from a treebank. docs/languages.md states the method."""
