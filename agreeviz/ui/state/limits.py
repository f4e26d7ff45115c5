"""What a visitor may ask of a machine that others are using too."""

from collections.abc import Iterable
from functools import lru_cache

from agreeviz.errors import InputError
from agreeviz.search.model.model import Model
from agreeviz.trees.sentence import Sentence

VISITOR_WAIT = 20  # seconds, for work that a page waits for
_MOVES_A_WORD = 4  # up, down, staying, and to the default
_MOST_MOVES = 6_000_000  # in one step, which bounds memory
_MOST_MOVES_IN_ALL = 60_000_000
_MOST_TRAINING = 30_000_000  # words × epochs × steps: the default settings on 1,400 Hindi sentences


@lru_cache(maxsize=256)
def _moves(sentence: Sentence, tags: tuple[str, ...]) -> int:
    """At most: every probe reaching every word."""
    probes = sum(word.upos in tags or word.misc_value("Probe") == "Yes" for word in sentence)
    return probes * len(sentence) * _MOVES_A_WORD


def check_search(sentences: Iterable[Sentence], model: Model) -> None:
    moves = sum(_moves(sentence, model.probes) for sentence in sentences) * model.encoding.most_searches
    if moves > _MOST_MOVES or moves * model.steps > _MOST_MOVES_IN_ALL:
        raise InputError("That would keep the others waiting too long. Use fewer steps, or less text.")


def check_training(sentences: Iterable[Sentence], model: Model, epochs: int) -> None:
    check_search(sentences, model)
    if sum(map(len, sentences)) * epochs * model.steps > _MOST_TRAINING:
        raise InputError("That would keep the others waiting too long. Use fewer epochs, steps or sentences.")
