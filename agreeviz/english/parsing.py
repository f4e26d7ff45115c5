"""From typed English to a tree.

>>> parse("The key to the cabinets are rusty.")[2].deprel
'nsubj'
"""

import threading
from collections.abc import Iterable, Sequence

from cachetools import LRUCache, cached

from agreeviz.english.morphology import with_morphology
from agreeviz.english.tokenising import Token, spelt_out, tokenise
from agreeviz.errors import InputError
from agreeviz.trees.sentence import Extra, Sentence

_LONGEST_AHEAD, _MOST_AHEAD = (
    400,
    400,
)  # characters and sentences: a batch cannot be stopped, so it must be quick
_parsed, _lock = LRUCache[str, Sentence](30_000, len), threading.Lock()


@cached(_parsed, key=lambda text: text, lock=_lock)
def parse(text: str) -> Sentence:
    """Whatever it is given is one sentence. The caller takes off a star or an example's number."""
    return parse_all([text])[0]


def parse_ahead(texts: Iterable[str]) -> None:
    """For `parse` to find ready. The network reads sentences four times faster together."""
    new = [text for text in dict.fromkeys(texts) if len(text) <= _LONGEST_AHEAD and text not in _parsed]
    if new := list(filter(tokenise, new[:_MOST_AHEAD])):
        trees = parse_all(new)
        with _lock:
            _parsed.update(zip(new, trees, strict=True))


def parse_all(texts: Sequence[str]) -> list[Sentence]:
    from agreeviz.english.predicting import predict  # here, as Torch takes a second to load

    tokenised = [tokenise(text) for text in texts]
    if not all(tokenised):
        raise InputError("There is no sentence to parse. Type one, such as “The dog barks”.")
    trees = predict([[form for token in tokens for form in spelt_out(token)] for tokens in tokenised])
    return [
        _as_written(with_morphology(tree), tokens).with_meta(text=text, tree="proposed", model="english")
        for text, tokens, tree in zip(texts, tokenised, trees, strict=True)
    ]


def _as_written(tree: Sentence, tokens: Sequence[Token]) -> Sentence:
    """With the user's spellings and spaces, and a line for each token of several words."""
    forms = [form for token in tokens for form in token.forms]
    words = [word._replace(form=form) for word, form in zip(tree, forms, strict=True)]
    extras, before = [], 0
    for token in tokens:
        last = before + len(token.forms)
        if len(token.forms) > 1:
            misc = "_" if token.space_after else "SpaceAfter=No"
            extras.append(
                Extra(before, "\t".join([f"{before + 1}-{last}", "".join(token.forms), *"_______", misc]))
            )
        elif not token.space_after:
            words[before] = words[before].with_misc(SpaceAfter="No")
        before = last
    return Sentence(tuple(words), extras=tuple(extras))
