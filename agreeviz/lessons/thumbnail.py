"""A lesson's small picture: its first tree, with the word that it asks about. It takes no search."""

from agreeviz.draw.search.arcs import arc_levels
from agreeviz.draw.search.branches import branch_layout
from agreeviz.draw.text import clipped, escape, text_width
from agreeviz.trees.labels import VERBAL
from agreeviz.trees.sentence import Sentence

_SIZE, _GAP, _LEVEL = 14, 9, 9
_WIDTH, _HEIGHT = 220, 70  # a smaller picture is not enlarged
_MOST_WORDS, _LONGEST_WORD = 7, 14


def thumbnail(sentence: Sentence, probe: str | None = None) -> str:
    """`probe` is a form or an ID. Without it, the main verb is marked, or else the last."""
    named = [word for word in sentence if probe in (word.form, str(word.id))]
    verbs = sorted((word for word in sentence if word.upos in VERBAL), key=lambda word: not word.head)
    marked = (named or verbs or sentence.words)[-1].id
    width, height, body = _branches(sentence) if sentence.bracketed else _arcs(sentence.as_spoken(), marked)
    wide, high = max(width, _WIDTH), max(height, _HEIGHT)
    view = f"{(width - wide) / 2:.0f} {(height - high) / 2:.0f} {wide:.0f} {high:.0f}"
    return f'<svg viewBox="{view}" aria-hidden="true">{body}</svg>'


def _word(form: str, x: float, y: float) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(form)}</text>'


def _arcs(sentence: Sentence, marked: int) -> tuple[float, float, str]:
    start = max(min(marked - _MOST_WORDS // 2, len(sentence) - _MOST_WORDS + 1), 1)
    words = [word for word in sentence.words[start - 1 :][:_MOST_WORDS] if word.upos != "PUNCT"]
    forms = {word.id: clipped(word.form, _LONGEST_WORD) for word in words}
    centres, width = {}, 0.0
    for word_id in reversed(forms) if sentence.right_to_left else forms:
        room = text_width(forms[word_id], _SIZE) + _GAP
        centres[word_id], width = width + room / 2, width + room
    attached = sorted(
        (word for word in words if word.head in forms), key=lambda word: abs(word.id - word.head)
    )
    spans = {word.id: (min(word.id, word.head), max(word.id, word.head)) for word in attached}
    levels = arc_levels(spans, len(sentence))
    top = _LEVEL * (max(levels.values(), default=0) + 1)
    parts = []
    for word in attached:
        head, own, y = centres[word.head], centres[word.id], top - 1.3 * _LEVEL * (levels[word.id] + 0.6)
        parts.append(f'<path d="M{head:.0f} {top}C{head:.0f} {y:.0f} {own:.0f} {y:.0f} {own:.0f} {top}"/>')
    if marked in forms:
        room = text_width(forms[marked], _SIZE) + _GAP - 2
        left = centres[marked] - room / 2
        parts.append(f'<rect x="{left:.0f}" y="{top + 1}" width="{room:.0f}" height="21" rx="5"/>')
    parts += [_word(form, centres[word_id], top + 16) for word_id, form in forms.items()]
    return width, top + 24, "".join(parts)


def _branches(sentence: Sentence) -> tuple[float, float, str]:
    widths = [text_width(clipped(word.form, _LONGEST_WORD), _SIZE) + _GAP for word in sentence]
    layout = branch_layout(sentence, widths, [_SIZE] * len(sentence))
    labels = (
        _word(clipped(sentence[node].form, _LONGEST_WORD), box.centre, box.bottom - 2)
        for node, box in layout.boxes.items()
    )
    return layout.width, layout.height, layout.edges + "".join(labels)
