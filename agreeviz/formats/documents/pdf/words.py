"""A PDF's characters as pieces of words, with their accents, ligatures and small capitals made plain."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean, median
from typing import NamedTuple

UNKNOWN = "\ufffd"
SPACE = 0.14  # of the font's size: less than the narrowest space, and more than a kern
_ABOVE = {
    **dict(zip("´`¨ˆ˜¯˘", "\u0301\u0300\u0308\u0302\u0303\u0304\u0306", strict=True)),
    **dict(zip("˙˚ˇ˝^~ˉ", "\u0307\u030a\u030c\u030b\u0302\u0303\u0304", strict=True)),
}
_BELOW = dict(zip("¸˛.¯ˉ,˚", "\u0327\u0328\u0323\u0331\u0331\u0326\u0325", strict=True))
# TeX's bitmap fonts give only their own codes, which are those of the Cork encoding.
_CORK = "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u200b\u200bıȷﬀﬁﬂﬃﬄ"
_PLAIN = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},  # ligatures
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D800)},  # mathematics
    **{0xF761 + at: chr(ord("A") + at) for at in range(26)},  # Adobe's small capitals
    **{0xF730 + at: str(at) for at in range(10)},  # and its old-style digits
    **dict.fromkeys(map(ord, "\xad‐‑"), "-"),
    **dict.fromkeys(map(ord, "\u200b\ufeff"), ""),
    **dict.fromkeys((*range(0x7F, 0xA0), 0x2028, 0x2029), UNKNOWN),
}
_NEARBY = [step * side for step in range(1, 30) for side in (-1, 1)]
_ASCENDING, _DESCENDING, _SHORT = "bdfhikl", "gpy", "acemnorsuvwxz"
_ASCENDER, _DESCENDER, _ACCENT = 0.62, -0.1, 0.25  # of the font's size


class Glyph(NamedTuple):
    text: str
    font: bytes
    size: float
    left: float
    right: float
    baseline: float  # which grows up the page
    ink_from: complex  # the bottom left corner of what is drawn
    ink_to: complex
    after_space: bool

    @property
    def height(self) -> float:
        return (self.ink_to.imag - self.baseline) / self.size

    @property
    def depth(self) -> float:
        return (self.ink_from.imag - self.baseline) / self.size


class Piece(NamedTuple):
    """A word, or as much of it as is drawn at once on one baseline."""

    text: str
    size: float
    left: float
    right: float
    baseline: float
    after_space: bool = False


def pieces_of(glyphs: Sequence[Glyph]) -> list[Piece]:
    decoded = [each._replace(text=_CORK[ord(each.text)]) if each.text < " " else each for each in glyphs]
    runs = list(_runs(_accented(list(_clusters(decoded)))))
    heights = _heights(runs)
    pieces = []
    for before, run in pairwise([*runs[:1], *runs]):
        size, right = max(each.size for each in run), max(each.right for each in run)
        text = "".join(_spelt(list(part), size, heights) for _, part in groupby(run, _font_of_letters))
        text, first = unicodedata.normalize("NFC", text.translate(_PLAIN)), run[0]
        after_space = first.after_space and 0 < first.left - before[-1].left < size  # and not after a jump
        if text.strip():
            pieces.append(Piece(text.strip(), size, first.left, right, first.baseline, after_space))
    return pieces


def _clusters(glyphs: Sequence[Glyph]) -> Iterator[Glyph]:
    """A browser draws a letter and its accents as one. PDFium lists them again for an accent that was moved."""
    repeated = False
    for _, group in groupby(glyphs, lambda glyph: (glyph.left, glyph.baseline)):
        letter, *rest = group
        if repeated:  # the step back to the baseline is no space
            letter, repeated = letter._replace(after_space=False), False
        if not (letter.text.isalpha() and rest and all(unicodedata.combining(each.text) for each in rest)):
            yield from (letter, *rest)
        elif letter.height - letter.depth > _ACCENT:
            yield _with_mark(letter, "".join(each.text for each in rest))._replace(
                right=max(each.right for each in (letter, *rest))
            )
        else:
            repeated = True


def _accented(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """TeX draws an accent by itself, and it may be listed a word away from its letter."""
    joined: dict[int, Glyph] = dict(enumerate(glyphs))
    for at, (before, accent) in enumerate(pairwise([*glyphs[:1], *glyphs])):
        is_stop = accent.text in ".," and accent.baseline == before.baseline
        if unicodedata.combining(accent.text[0]) or (accent.text in _ABOVE | _BELOW and not is_stop):
            for near in (at + step for step in _NEARBY if at + step in joined):
                if mark := _mark(accent, joined[near]):
                    joined[near] = _with_mark(joined[near], mark)
                    del joined[at]
                    if at + 1 in joined:  # PDFium takes the step back from an accent for a space
                        joined[at + 1] = joined[at + 1]._replace(after_space=False)
                    break
    return list(joined.values())


def _mark(accent: Glyph, letter: Glyph) -> str:
    """The combining form of an accent that stands over or under the letter."""
    if unicodedata.combining(accent.text[0]):  # it has no width, and is listed after its letter
        return accent.text
    middle = (accent.ink_from + accent.ink_to) / 2
    reach = (middle.imag - letter.baseline) / letter.size
    if not (letter.text[0].isalpha() and letter.left < middle.real < letter.right and -0.4 < reach < 1.1):
        return ""
    if reach < 0:
        return _BELOW.get(accent.text, "")
    return _ABOVE.get(accent.text, "")


def _with_mark(letter: Glyph, mark: str) -> Glyph:
    return letter._replace(text={"ı": "i", "ȷ": "j"}.get(letter.text, letter.text) + mark)


def _runs(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    for glyph in glyphs:
        if run and not _follows(run[-1], glyph):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _follows(last: Glyph, glyph: Glyph) -> bool:
    near = last.left - SPACE * last.size <= glyph.left < last.right + SPACE * last.size
    # A leaning f hides the space after it. Elsewhere, a space that takes no room is none.
    is_spaced = glyph.after_space and (
        last.ink_to.real >= last.right or glyph.left > last.right + 0.03 * last.size
    )
    return near and not is_spaced and abs(glyph.baseline - last.baseline) < 0.08 * last.size


def _font_of_letters(glyph: Glyph) -> bytes | None:
    return glyph.font if glyph.text.islower() else None


def _is_small_capital(glyph: Glyph) -> bool | None:
    """A PDF calls a small capital by its lower-case letter, but it lacks that letter's ascender or descender."""
    if glyph.text in _ASCENDING:
        return 0 < glyph.height < _ASCENDER
    if glyph.text in _DESCENDING:
        return glyph.height > 0 and glyph.depth > _DESCENDER
    return None


def _verdict(letters: Sequence[Glyph]) -> bool | None:
    """Whether they are small capitals, if the letters that can show it all say the same."""
    shown = set(map(_is_small_capital, letters)) - {None}
    return shown.pop() if len(shown) == 1 else None


_Heights = dict[tuple[bytes, bool], float]


def _heights(runs: Sequence[Sequence[Glyph]]) -> _Heights:
    """How high each font's small capitals are, and its short letters, since nothing else tells NOM from nom."""
    found = defaultdict[tuple[bytes, bool], list[float]](list)
    for run in runs:
        for font, part in groupby(run, _font_of_letters):
            letters = list(part)
            small = _verdict(letters)
            if font is not None and small is not None:
                found[font, small] += [
                    each.height for each in letters if each.text in _SHORT or _is_small_capital(each)
                ]
    return {kind: median(heights) for kind, heights in found.items() if heights}


def _spelt(letters: Sequence[Glyph], size: float, heights: _Heights) -> str:
    text, font = "".join(each.text for each in letters), letters[0].font
    if text.islower() and all(each.size < 0.9 * size for each in letters):
        return text.upper()  # a browser shrinks capitals where the font has no small ones
    if not text.islower() or (font, True) not in heights:
        return text
    small = _verdict(letters)
    if small is None:
        capital = heights[font, True]
        short = [each.height for each in letters if each.text in _SHORT]
        if text == "t" and capital < _ASCENDER:
            short = [letters[0].height]
        reach = abs(capital - heights[font, False]) / 2 if (font, False) in heights else 0.03
        is_lower = any(_is_small_capital(each) is False for each in letters)
        small = bool(short) and not is_lower and fmean(abs(height - capital) for height in short) < reach
    return text.upper() if small else text
