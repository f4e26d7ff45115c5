"""The page that finds a construction and audits a treebank."""
