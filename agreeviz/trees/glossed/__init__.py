"""Examples as linguists keep them: text ─read→ examples ─understand→ words with features ─propose→ trees."""
