"""From sentences to what the search may see, and on to edge lists."""
