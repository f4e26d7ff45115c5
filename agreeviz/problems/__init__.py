"""Problem sets: examples against theories."""
