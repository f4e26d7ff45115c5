"""What the picture says about each word: its form, gloss, features and the Case in use."""

from functools import lru_cache
from typing import NamedTuple

from agreeviz.draw.text import clipped, escape, text_width
from agreeviz.search.engine.encoded import Encoded
from agreeviz.syntax.case import Case
from agreeviz.trees.labels import layered, value_name
from agreeviz.trees.movement import INDEX, subscript
from agreeviz.trees.sentence import EMPTY, Word

# Each row's CSS class, with its font size and height. A row that no word uses is left out.
ROWS = {
    "category": (15, 19),
    "roof": (0, 12),  # the triangle over words that are not analysed
    "form": (18, 26),
    "translit": (13, 17),
    "gloss": (13, 17),
    "tag": (12, 16),
    "phi": (12, 16),
    "case": (13, 18),
}
_FLAGS = {"Inf": ("VerbForm", "Inf"), "LDA": ("LDA", "Yes")}
SHARE_ROW = 17
_PADDING = 6
_BOLD = 1.05
_LEAST_WIDTH = 40


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def rect(self, css: str) -> str:
        return _rect(self, css)


@lru_cache(maxsize=1 << 10)  # every frame has the same few
def _rect(box: Box, css: str) -> str:
    return (
        f'<rect class="{css}" x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" rx="6"/>'
    )


class Card(NamedTuple):
    lines: dict[str, str]  # by row
    tooltip: str
    probe: bool

    @property
    def width(self) -> float:
        widths = (
            text_width(text, ROWS[row][0]) * (_BOLD if row in ("category", "form", "case") else 1)
            for row, text in self.lines.items()
        )
        return max(max(widths, default=0) + _PADDING, _LEAST_WIDTH)

    def svg(self, box: Box, rows: list[str]) -> str:
        parts, y = [f"<title>{escape(self.tooltip)}</title>"], box.top
        parts += [box.rect("card probe" if self.probe else "card"), box.rect("glow")]
        for row in rows:
            y += ROWS[row][1]
            if row == "roof" and row in self.lines:
                roof = f"M{box.centre:.1f} {y - 12:.1f}L{box.left + 8:.1f} {y:.1f}h{box.width - 16:.1f}z"
                parts.append(f'<path class="arc" d="{roof}"/>')
            elif text := self.lines.get(row):
                parts.append(
                    f'<text class="{row}" x="{box.centre:.1f}" y="{y - 4:.1f}">{escape(text)}</text>'
                )
        return "".join(parts)


def cards(encoded: Encoded) -> list[Card]:
    encoding = encoded.walk.graph.encoding
    made = []
    for word, case, node in zip(encoded.sentence, encoded.cases, encoded.nodes[1:], strict=True):
        by_layer = {
            layer: " ".join(word.features.get(layered(name, layer), "") for name in encoding.features).strip()
            for layer in (encoding.layers if node.probe else (None,))
        }
        hidden = ", ".join(
            f"{layer} {values}" if layer else values for layer, values in by_layer.items() if values
        )
        own = " ".join(node.offers.values()) or hidden
        lines = {
            "form": word.form,
            "translit": word.misc_value("Translit") or "",
            "gloss": word.misc_value("Gloss") or "",
            "tag": _tag(word),
            # Brackets mark what the search cannot see.
            "phi": f"({own})" if own and not node.offers else own,
            "case": " · ".join(filter(None, [("probe" if node.probe else ""), _case_label(case)])),
        }
        if word.is_phrase:
            lines = {
                "category": " ".join(
                    filter(None, [_category(word), node.case, own, ("probe" if node.probe else "")])
                )
            }
        elif encoded.sentence.bracketed:
            lines |= {
                "category": _category(word),
                "roof": "△" if " " in word.form else "",
                "tag": "",
                "case": " · ".join(filter(None, [("probe" if node.probe else ""), node.case])),
            }
        tooltip = [f"{word.id} {word.form}", word.feats.replace("|", ", ").strip(EMPTY), case_in_words(case)]
        if own and not node.offers:
            tooltip.append("Its own agreeing features, in brackets, are hidden from the search.")
        shown = {row: clipped(text) for row, text in lines.items() if text}
        made.append(Card(shown, "\n".join(filter(None, tooltip)), node.probe))
    return made


def used_rows(all_cards: list[Card]) -> list[str]:
    return [row for row in ROWS if any(row in card.lines for card in all_cards)]


def card_height(rows: list[str], share_rows: int) -> float:
    return sum(ROWS[row][1] for row in rows) + share_rows * SHARE_ROW + 4


def _category(word: Word) -> str:
    return word.xpos.replace("'", "′") + subscript(word.misc_value(INDEX) or "")


def _tag(word: Word) -> str:
    flags = [name for name, pair in _FLAGS.items() if pair in word.features.items()]
    return "" if word.upos in (EMPTY, "PUNCT") else " ".join([word.upos, *flags])


def _case_label(case: Case) -> str:
    if case.source == "edit":
        return f"{case.value or 'no Case'} (set)"
    if case.source in ("adposition", "phrase"):
        return f"{case.value} ‹ {clipped(case.evidence, 12)}"
    if case.source == "pronoun":
        return f"{case.value} (fused)"
    return f"{case.value} ‹ {case.evidence}" if case.evidence else case.value or ""


def case_in_words(case: Case) -> str:
    name = value_name("Case", case.value) if case.value else "No Case"
    if case.source == "edit":
        return f"{name}, set by you or by a gloss"
    if case.source == "adposition":
        return f"{name}, from the adposition {case.evidence}"
    if case.source == "phrase":
        return f"{name}, from the last word of its phrase, {case.evidence}"
    if case.source == "pronoun":
        return f"{name}, from the form of the pronoun"
    if case.evidence:
        return f"{name}: the profile's reading of Case={case.evidence} in FEATS"
    return f"{name}, as written in FEATS" if case.value else ""
