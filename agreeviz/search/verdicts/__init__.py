"""Whether a model derives a sentence, rules it out, or cannot tell."""
