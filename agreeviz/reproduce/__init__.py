"""The experiments. Only the commands import them."""
