"""A problem set's grid of examples against theories, for the page and for a paper."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agreeviz.draw.fonts import under_preamble
from agreeviz.draw.latex import tex
from agreeviz.draw.tables import pick
from agreeviz.draw.text import clipped, escape
from agreeviz.glosses.understanding import gloss_of
from agreeviz.problems.grid import Cell, Column, Score, telling_examples
from agreeviz.search.verdicts.verdict import Outcome
from agreeviz.search.wording.naming import unchecked_note
from agreeviz.trees.sentence import Sentence

GRID_STYLE = Path(__file__).with_name("grid.css").read_text(encoding="utf-8")
Grid = Mapping[str, Column]
_MARKS = {True: "✓ ", False: "✗ ", None: ""}
_CELLS = [Cell(outcome, fits) for outcome in Outcome for fits in _MARKS]
_LETTERS = {cell: chr(ord("a") + number) for number, cell in enumerate(_CELLS)}
_KINDS = {True: "good", False: "bad", None: "neutral"}
# What each letter of a column stands for.
CELL_KINDS = {
    letter: [_MARKS[cell.fits] + cell.outcome, _KINDS[cell.fits]] for cell, letter in _LETTERS.items()
}
_NAMED = 8  # examples for each pair of theories
_WORDS_SHOWN = 40
_LONG_TABLE = 35  # rows, which no longer fit a page


def example_rows(sentences: Sequence[Sentence]) -> list[list[str]]:
    """Each one's number, and its words over their glosses as HTML."""

    def words(sentence: Sentence) -> str:
        marks = {1: sentence.judgement}
        pairs = "".join(
            f"<span><b>{escape(marks.get(word.id, '') + clipped(word.form))}</b>"
            f"<small>{escape(clipped(gloss_of(word)))}</small></span> "
            for word in sentence.tokens[:_WORDS_SHOWN]
        )
        if (cut := len(sentence.tokens) - _WORDS_SHOWN) > 0:
            pairs += f"<span><b>…</b><small>{cut:,} more</small></span> "
        note = "<i>proposed tree</i>" if sentence.is_proposed else ""
        if len(sentence.roots) > 1:
            note = "<i>unfinished tree</i>"
        return f'<div dir="{"rtl" if sentence.right_to_left else "ltr"}">{pairs}{note}</div>'

    return [[sentence.sent_id, words(sentence)] for sentence in sentences]


def score_in_words(cells: Sequence[Cell]) -> str:
    score = Score.of(cells)
    return f"{score.right} of {len(cells)} right" + (f", {score.open} open" if score.open else "")


def grid_data(sentences: Sequence[Sentence], grid: Grid, chosen: str | None) -> dict[str, Any]:
    """What changes with a slider: a letter for each cell, the scores, and what tells `chosen` from the others."""
    said = []
    for pair, places in telling_examples(grid).items():
        if chosen in pair or not chosen:
            names = " and ".join(
                f"<b><bdi>{escape(grid[name].name.short)}</bdi></b>"
                for name in sorted(pair, key=lambda n: n != chosen)
            )
            named = " ".join(pick(sentences[place].sent_id, place) for place in places[:_NAMED])
            more = f" and {len(places) - _NAMED} more" if len(places) > _NAMED else ""
            said.append(
                f"<p>{names} differ on {named}{more}</p>"
                if places
                else f"<p>No example tells {names} apart.</p>"
            )
    return {
        "columns": ["".join(map(_LETTERS.__getitem__, cells)) for cells in grid.values()],
        "titles": [{"short": each.name.short, "full": each.name.brief().full} for each in grid.values()],
        "scores": list(map(score_in_words, grid.values())),
        "telling": "".join(said),
    }


def grid_latex(sentences: Sequence[Sentence], grid: Grid) -> str:
    def row(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    marks = {True: r"$\checkmark$ ", False: r"$\times$ ", None: ""}
    body = [
        row(
            [
                f"({tex(sentence.sent_id)})",
                tex(sentence.judgement)
                + rf"\textit{{{tex(sentence.text)}}}"
                + (r"$^\dagger$" if sentence.is_proposed else ""),
                *(marks[cells[place].fits] + cells[place].outcome for cells in grid.values()),
            ]
        )
        for place, sentence in enumerate(sentences)
    ]
    table = "longtable" if len(body) > _LONG_TABLE else "tabular"
    key = r"$\checkmark$ fits the judgement; $\times$ does not"
    if any(sentence.is_proposed for sentence in sentences):
        key += r"; $^\dagger$ tree proposed, and not confirmed"
    notes = [f"{column.name.full}." for column in grid.values() if column.name.changes]
    notes.append(unchecked_note(*sentences))
    source = "\n".join(
        [
            rf"\begin{{{table}}}{{ll{'l' * len(grid)}}}",
            r"\toprule",
            row(["", "Example", *(tex(column.name.short) for column in grid.values())]),
            r"\midrule",
            *body,
            r"\midrule",
            row(["", "Right", *(f"{Score.of(cells).right} of {len(cells)}" for cells in grid.values())]),
            r"\bottomrule",
            row([rf"\multicolumn{{{len(grid) + 2}}}{{l}}{{\footnotesize {key}}}"]),
            rf"\end{{{table}}}",
            *(rf"\par\noindent{{\footnotesize {tex(note)}\par}}" for note in notes if note),
            "",
        ]
    )
    return under_preamble(
        "amssymb,booktabs,longtable" if table == "longtable" else "amssymb,booktabs", source
    )
