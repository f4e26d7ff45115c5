"""Coindexed traces and copies in a constituency tree: `[DP_i the cats] … [DP t_i]`, or `… [DP_i ⟨the cats⟩]`."""

import re

from agreeviz.trees.sentence import Sentence, Word

INDEX = "Index"  # in MISC
_TRACE = re.compile(r"(?:t|e|_+)_?([ijk\d])|(?:t|e|_+)|[⟨<].*[⟩>](?:_?([ijk\d]))?")
_INDICES, _LOWERED = "ijk0123456789", "ᵢⱼₖ₀₁₂₃₄₅₆₇₈₉"
_SUBSCRIPTS = str.maketrans(_LOWERED, _INDICES)


def subscript(index: str) -> str:
    return index.translate(str.maketrans(_INDICES, _LOWERED))


def as_printed(form: str) -> str:
    """tᵢ for t_i."""
    return re.sub(r"^([te]|⟨.*⟩)_([ijk\d])$", lambda trace: trace[1] + subscript(trace[2]), form)


def _trace(word: Word) -> re.Match[str] | None:
    return None if word.is_phrase else _TRACE.fullmatch(word.form.translate(_SUBSCRIPTS))


def is_trace(word: Word) -> bool:
    return bool(_trace(word))


def movements(sentence: Sentence) -> dict[int, int]:
    """Each trace or silent copy, with the node that has its index and is spoken."""
    if not sentence.bracketed:
        return {}
    traces, spoken = dict[int, str | None](), dict[str | None, int]()
    for word in sentence:
        index = word.misc_value(INDEX)
        if found := _trace(word):
            only_daughter = word.head and len(sentence.children(word.head)) == 1
            node = word.head if only_daughter and sentence[word.head].misc_value(INDEX) else word.id
            traces[node] = found[1] or found[2] or sentence[node].misc_value(INDEX)
        elif index and word.id not in traces:
            spoken.setdefault(index, word.id)
    return {trace: spoken[index] for trace, index in traces.items() if index in spoken}
