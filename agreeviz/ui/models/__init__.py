"""The Checkpoints and Train pages."""
