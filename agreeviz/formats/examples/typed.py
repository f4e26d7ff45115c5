"""One example as it is typed into Build, where it need not have glosses."""

import re

from agreeviz.errors import InputError
from agreeviz.formats.examples.document import sentences_from
from agreeviz.formats.examples.example import QUOTES, Example, unquoted
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem

_NUMBER = re.compile(r"^(\(\d+[a-z]?\)\s*)?([a-z]\.\s+)?")


def typed_sentence(text: str) -> Sentence:
    """The words on one line. Under them there may be glosses, which need no labels, and a translation."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines or len(lines) > 3:
        raise InputError(
            "Write the sentence on one line, with its glosses and its translation on one line each."
        )
    translated = len(lines) == 3 or (lines[1:] and lines[1][0] in QUOTES)
    translation = unquoted(lines.pop()) if translated else ""
    words, glosses = _NUMBER.sub("", lines[0]).split(), "".join(lines[1:]).split()
    _, found = next(sentences_from([Example(1, words, glosses, translation=translation)]))
    if isinstance(found, Problem):
        hint = " If the second line is a translation, put it in quotes." if glosses and not translated else ""
        raise InputError(f"This cannot be read: {found.cause}.{hint}")
    return found
