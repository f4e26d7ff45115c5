"""The atlas: what was found in each language, side by side and beside WALS."""
