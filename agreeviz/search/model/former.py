"""A migration: up to format 2, links and lessons set weights that some classics had before they were grammars."""

from collections.abc import Collection

from agreeviz import classics
from agreeviz.search.model.files import bundled_model, read_model
from agreeviz.search.model.model import Model


def former_model(name: str, weights: Collection[str]) -> Model | None:
    """The model that these weights were meant for, if that is not today's."""
    if not (
        weights and name in classics.systems() and (path := classics.FOLDER / name / "format-2.json").exists()
    ):
        return None
    former = read_model(path)
    only_today = bundled_model(name).weights.keys() - former.weights.keys()
    # A lesson that is written today may still say format 2. These weights then give it away.
    is_newer = any(key in weights for key in only_today if key.layer or key.kind == "seek")
    return None if is_newer else former
