"""Agreement as search (Zhou and Wilson): weights, the Torch engine, explanations, scores, training."""
