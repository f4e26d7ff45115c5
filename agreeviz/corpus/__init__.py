"""Looking into a treebank: patterns that find a construction, and an audit that finds annotation errors."""
