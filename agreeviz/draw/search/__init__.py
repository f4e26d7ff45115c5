"""One sentence's search as a picture, a figure or a player."""
