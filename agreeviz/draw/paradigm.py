"""A predicted paradigm, and the questions for a speaker: for the page, for a paper and to print."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from agreeviz.draw.fonts import under_preamble
from agreeviz.draw.latex import tex
from agreeviz.draw.tables import Html, html_table, pick, rows_to_csv
from agreeviz.draw.text import escape
from agreeviz.grammars.asking import Question
from agreeviz.grammars.cells import Frame, Kind
from agreeviz.grammars.paradigm import INEFFABLE, Entry
from agreeviz.search.wording.naming import ResultName

EVIDENCE = {True: "attested", False: "contradicted", None: "no example"}
_MARKS = {True: "✓ ", False: "✗ ", None: ""}
_TEX_MARKS = {True: r"$\checkmark$\,", False: r"$\times$\,", None: ""}
_KEY = "{} the examples have it; {} they contradict it; otherwise they lack it. A star means that no form will do."
_MOST_CITED = 5
_ON_PAPER = """
body { font-family: serif; max-width: 44em; margin: 2em auto; }
li { margin: 1.4em 0; break-inside: avoid; }
.answer { border-bottom: 1px solid; height: 2em; }
"""


class _Block:
    """One frame's table. Clauses without an object make one row."""

    def __init__(self, frame: Frame, entries: Sequence[Entry]) -> None:
        self.title = frame.title
        is_alone = frame.object is None
        self._at: dict[tuple[Kind | None, Kind | None], Entry] = {
            ((None, each.cell.subject) if is_alone else (each.cell.row, each.cell.object)): each
            for each in entries
        }
        self._rows: list[Kind | None] = list(dict.fromkeys(row for row, _ in self._at))
        kinds = dict.fromkeys(column for _, column in self._at if column)
        self._columns = sorted(kinds, key=lambda kind: kind.person)
        corner = (
            "Subject" if is_alone else f"{'Subject' if frame.recipient is None else 'Ind. object'} ↓ Object →"
        )
        self.header = [corner, *(kind.label() for kind in self._columns)]

    def rows(self) -> Iterator[tuple[str, list[Entry | None]]]:
        for row in self._rows:
            yield row.label() if row else "Verb", [self._at.get((row, column)) for column in self._columns]


def _blocks(entries: Sequence[Entry]) -> list[_Block]:
    return [_Block(frame, list(own)) for frame, own in groupby(entries, lambda entry: entry.cell.frame)]


def _in_words(entry: Entry) -> str:
    predicted = entry.predicted
    goals = (
        "No form will do" if predicted.gloss == INEFFABLE else f"From the {' and the '.join(predicted.goals)}"
    )
    cited = "".join(f" ({number})" for number in entry.examples[:_MOST_CITED])
    return f"{predicted.clause.translation} {goals}; {EVIDENCE[entry.attested]}{cited}."


def _button(entry: Entry | None, chosen: str) -> Html:
    if not entry:
        return Html("")
    name, said = entry.clause.sent_id, escape(_in_words(entry))
    goals = "+".join(
        goal.split()[0][0].upper() if goal != "default" else goal for goal in entry.predicted.goals
    )
    return Html(
        f'<button type="button" data-pick="{escape(name)}" data-evidence="{EVIDENCE[entry.attested]}" title="{said}" '
        f'aria-pressed="{str(name == chosen).lower()}">{_MARKS[entry.attested]}{escape(entry.predicted.gloss)} '
        f"<small>{goals}</small></button>"
    )


def _table(block: _Block, chosen: str) -> str:
    rows = ([label, *(_button(each, chosen) for each in own)] for label, own in block.rows())
    return f"<div><p><b>{escape(block.title)}</b></p>{html_table(block.header, rows, 'av-paradigm')}</div>"


def paradigm_html(entries: Sequence[Entry], name: ResultName, chosen: str = "") -> str:
    """A cell reports the ID of its clause."""
    tables = "".join(_table(block, chosen) for block in _blocks(entries))
    key = f"What “{name.short}” predicts for the verb, from the subject (S), the object (O) or the default. "
    key += _KEY.format("✓", "✗")
    return f"<p><small>{escape(key)}</small></p><div class=av-frames>{tables}</div>"


def paradigm_latex(entries: Sequence[Entry], name: ResultName) -> str:
    def row(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    def cell(entry: Entry | None) -> str:
        return (
            _TEX_MARKS[entry.attested] + rf"\textsc{{{tex(entry.predicted.gloss.lower())}}}" if entry else ""
        )

    lines = []
    for block in _blocks(entries):
        header = [
            tex(each).replace("↓", r"$\downarrow$").replace("→", r"$\rightarrow$") for each in block.header
        ]
        lines += [
            rf"\par\medskip\noindent\textbf{{{tex(block.title)}}}\par\noindent",
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{'l' * len(header)}}}",
            r"\toprule",
            row(header),
            r"\midrule",
            *(row([tex(label), *map(cell, own)]) for label, own in block.rows()),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{adjustbox}",
        ]
    key = _KEY.format(r"$\checkmark$", r"$\times$")
    lines += [rf"\par\smallskip\noindent{{\footnotesize {tex(name.full)}. {key}\par}}", ""]
    return under_preamble("adjustbox,amssymb,booktabs", "\n".join(lines))


def paradigm_rows(entries: Sequence[Entry]) -> list[list[str]]:
    """With the header first."""
    rows = [["subject", "indirect object", "object", "predicted", "from", "evidence", "examples"]]
    for entry in entries:
        cell = entry.to_dict()
        arguments = [cell[role] or "" for role in ("subject", "indirect_object", "object")]
        goals, evidence = " and ".join(entry.predicted.goals), EVIDENCE[entry.attested]
        rows.append([*arguments, entry.predicted.gloss, goals, evidence, " ".join(entry.examples)])
    return rows


def paradigm_csv(entries: Sequence[Entry], name: ResultName) -> bytes:
    header, *rows = paradigm_rows(entries)
    return rows_to_csv([[*header, "model"], *([*row, name.full] for row in rows)])


def questions_html(questions: Sequence[Question], names: Sequence[str]) -> str:
    """A prediction reports its question's place and its own."""
    rows = (
        [
            number + 1,
            Html(f"{escape(each.translation)}<br><small>{escape(each.glosses)}</small>"),
            *(
                pick(said.gloss, f"{number} {at}", name=each.translation)
                for at, said in enumerate(each.predictions)
            ),
        ]
        for number, each in enumerate(questions)
    )
    return html_table(["", "How do you say…", *names], rows)


def questions_page(title: str, questions: Sequence[Question], grammars: Sequence[tuple[str, str]]) -> str:
    """To print, with room for the answers. `grammars` has each one's name and description."""
    items = "".join(
        f"<li><b>{escape(each.translation)}</b><br>{escape(each.glosses)}<p class=answer></p><small>"
        + escape(
            "; ".join(
                f"{name}: {said.gloss}" for (name, _), said in zip(grammars, each.predictions, strict=True)
            )
        )
        + "</small></li>"
        for each in questions
    )
    key = "".join(f"<p><small><b>{escape(name)}</b>: {escape(said)}</small></p>" for name, said in grammars)
    heading = escape(f"What to ask next: {title}")
    head = (
        f"<!doctype html><html lang=en><meta charset=utf-8><title>{heading}</title><style>{_ON_PAPER}</style>"
    )
    return f"{head}<h1>{heading}</h1><ol>{items}</ol>{key}</html>"
