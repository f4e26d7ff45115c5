"""The Checkpoints, Train and Table 1 pages."""
