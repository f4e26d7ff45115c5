"""The lines under a figure, which travels without the page that said whose result it is."""

import textwrap
from collections.abc import Iterable

from agreeviz.draw.text import text_width
from agreeviz.search.wording.naming import ResultName, unchecked_note
from agreeviz.trees.sentence import Sentence

_MOST_CHANGES = 8
_LONGEST_LINE = 90


def judged_text(sentence: Sentence) -> str:
    return sentence.judgement + sentence.text


def caption(sentence: Sentence | None, *credits: str) -> list[str]:
    """The picture has the words, so the sentence is repeated only to carry its star."""
    starred = [judged_text(sentence)] if sentence and sentence.judgement else []
    unchecked = unchecked_note(sentence) if sentence else ""
    return [*starred, *filter(None, [*credits, unchecked])]


def search_caption(sentence: Sentence, name: ResultName, outcome: str = "") -> list[str]:
    return caption(sentence, outcome, str(name.brief(_MOST_CHANGES)))


def wrapped(paragraphs: Iterable[str], letters: int = _LONGEST_LINE) -> list[str]:
    return [line for text in paragraphs for line in textwrap.wrap(text, letters, break_on_hyphens=False)]


def fitted(paragraph: str, width: float, size: float) -> list[str]:
    """In lines of about `width` pixels."""
    letter = max(text_width(paragraph, size) / len(paragraph), 1)
    return wrapped([paragraph], int(width / letter))
