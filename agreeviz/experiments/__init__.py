"""The synthetic grammar, the recipes of the bundled models and the papers' experiments."""
