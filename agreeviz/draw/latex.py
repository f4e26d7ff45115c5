"""LaTeX source, in which users' words stay text. It is for LuaLaTeX or XeLaTeX, which read any script."""

import re
from typing import TYPE_CHECKING

from agreeviz.draw.fonts import under_preamble
from agreeviz.draw.text import printable

if TYPE_CHECKING:  # pandas takes half a second to import, and the first page does without it
    import pandas as pd

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "‹": "$<$", "·": r"$\cdot$", '"': r"\symbol{34}",
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "\n": " ", "\u2068": "", "\u2069": "",
    "□": r"$\square$", "⟨": r"$\langle$", "⟩": r"$\rangle$", "↑": r"$\uparrow$", "∅": r"$\emptyset$",
    "′": "$'$", "△": r"$\triangle$",
    **{low: f"$_{plain}$" for low, plain in zip("ᵢⱼₖ₀₁₂₃₄₅₆₇₈₉", "ijk0123456789", strict=True)},
    "−": "$-$", "±": r"$\pm$", "*": "{*}",
}  # fmt: skip
_NEEDS_CARE = re.compile("|".join(map(re.escape, _SPECIAL)))


def tex(text: str) -> str:
    return _NEEDS_CARE.sub(lambda match: _SPECIAL[match[0]], printable(text))


def latex_table(table: "pd.DataFrame", note: str = "") -> str:
    def cell(value: object) -> str:
        return (
            ""
            if value is None or value != value
            else f"{value:.3f}"
            if isinstance(value, float)
            else tex(str(value))
        )

    alignment = "".join("r" if kind.kind in "iufb" else "l" for kind in table.dtypes)
    header, *rows = (
        " & ".join(map(cell, row)) + r" \\" for row in [list(table.columns), *table.astype(object).to_numpy()]
    )
    head = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule"]
    # A paragraph of its own, since a row would not break a long credit into lines.
    foot = [rf"\par\smallskip{{\footnotesize\raggedright {tex(note)}\par}}"] if note else []
    lines = [*head, *rows, r"\bottomrule", r"\end{tabular}", *foot, ""]
    return under_preamble("amssymb,booktabs", "\n".join(lines))
