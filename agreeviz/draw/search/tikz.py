"""Trees as LaTeX documents: tikz-dependency for arcs, and forest for phrase structure and RR derivations."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agreeviz.draw import latex
from agreeviz.draw.fonts import font_lines
from agreeviz.draw.rr.trees import node_text, top_of
from agreeviz.draw.search.arcs import arc_levels
from agreeviz.draw.search.captions import wrapped
from agreeviz.draw.search.cards import Card, cards, used_rows
from agreeviz.draw.search.step import Step
from agreeviz.errors import InputError
from agreeviz.rr.layers import Node
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.trees.movement import movements
from agreeviz.trees.projections import daughters

_FACES = {"form": r"\bfseries", "category": r"\bfseries", "translit": r"\itshape\footnotesize"}
_MOST_WORDS = 150


def tex(text: str) -> str:
    return (
        latex.tex(text).replace(r"\&", r"\symbol{38}").replace("--", r"-\kern0pt-\kern0pt{}")
    )  # tikz-dependency parts its columns with \&


def _document(package: str, pictures: Iterable[str], caption: Sequence[str], for_print: bool = False) -> str:
    body = "\n\n".join([*pictures, *(rf"{{\scriptsize {tex(line)}}}" for line in wrapped(caption))])
    lines = [
        f"% Compile with lualatex, or copy the picture and the colours into a paper that loads {package}.",
        r"\documentclass[border=6pt, varwidth=\maxdimen]{standalone}",
        *font_lines(body),
        rf"\usepackage{{amssymb, {package}}}",
        rf"\definecolor{{avpath}}{{HTML}}{{{'000000' if for_print else 'D55E00'}}}",
        rf"\definecolor{{avglow}}{{HTML}}{{{'666666' if for_print else 'F59E0B'}}}",
        r"\begin{document}",
        body,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _default(trace: Trace) -> str:
    return f"default: {tex(' '.join(trace.model.default.values()))}"


def _fill(step: Step, node: int) -> str:
    return f"fill=avglow!{45 * step.strongest(node):.0f}"


def _note(text: str) -> str:
    return rf"{{\footnotesize\bfseries {tex(text)}}}"


def _path_style(step: Step, head: int, dependent: int) -> str:
    """For a line drawn from the head to its dependent: the arrowheads show which way the search went."""
    tail = "<" if step.moved(dependent, head) else ""
    tip = ">" if step.moved(head, dependent) else ""
    return f"{tail}-{tip}, avpath, very thick"


def search_tex(
    trace: Trace, probes: Sequence[ProbeResult], steps: Sequence[int], for_print: bool, caption: Sequence[str]
) -> str:
    if len(trace.sentence.tokens) > _MOST_WORDS:
        raise InputError(f"LaTeX cannot draw more than {_MOST_WORDS} words on a page. Use SVG.")
    draw, package = (_phrases, "forest") if trace.sentence.bracketed else (_arcs, "tikz-dependency")
    pictures = (
        (f"Step {step}\n\n" if len(steps) > 1 else "") + draw(trace, Step(trace, probes, step))
        for step in steps
    )
    return _document(package, pictures, caption, for_print)


def _line(card: Card, row: str) -> str:
    face = _FACES.get(row, r"\footnotesize")
    return f"{{{face} {tex(card.lines[row])}}}" if row in card.lines else "{}"


class _Arc(NamedTuple):
    source: int  # by column
    target: int
    label: str
    style: str = ""
    path: str = ""  # its style, if the search took it


def _arcs(trace: Trace, step: Step) -> str:
    sentence, words = trace.sentence, cards(trace.encoded)
    order = [word.id for word in sentence][:: -1 if sentence.right_to_left else 1]
    column = {node: place for place, node in enumerate([*order, 0], 1)}
    rows = [[*(_line(words[node - 1], row) for node in order), "{}"] for row in used_rows(words)]
    rows[0][-1] = f"{{{_default(trace)}}}"
    rows[0] = [f"|[{_fill(step, node)}]| {cell}" for node, cell in zip(column, rows[0], strict=True)]
    rows.append([_note("; ".join(step.shares(node))) for node in column])
    if any(map(step.note, column)):
        rows.append([_note(step.note(node)) for node in column])
    lines = [r"\begin{dependency}", r"  \begin{deptext}[column sep=0.5cm]"]
    lines += ["    " + r" \& ".join(row) + r" \\" for row in rows] + [r"  \end{deptext}"]
    arcs = []
    for word in sentence:
        if word.head:
            arc = _Arc(column[word.head], column[word.id], tex(word.deprel))
            if word.id in trace.encoded.blocked:
                arc = arc._replace(label=f"{arc.label}: blocked", style=", edge style={dotted, thick}")
            if taken := step.crossings(word.id, word.head):
                arc = arc._replace(label=f"{arc.label} ({taken})", path=_path_style(step, word.head, word.id))
            arcs.append(arc)
        if taken := step.crossings(word.id, 0):
            arcs.append(
                _Arc(column[word.id], column[0], f"({taken})", ", dashed", _path_style(step, word.id, 0))
            )
    arcs.sort(key=lambda arc: abs(arc.source - arc.target))
    levels = arc_levels({at: (min(arc[:2]), max(arc[:2])) for at, arc in enumerate(arcs)}, len(column))
    for at, arc in enumerate(arcs):
        style = arc.style
        if arc.path:
            style += f", edge style={{{arc.path}}}, label style={{draw=avpath, thick}}"
        lines.append(
            rf"  \depedge[edge height={3 * levels[at]}ex{style}]{{{arc.source}}}{{{arc.target}}}{{{arc.label}}}"
        )
    top = 3 * max(levels.values(), default=0) + 3
    lines += [rf"  \deproot[edge height={top}ex]{{{column[root.id]}}}{{root}}" for root in sentence.roots]
    return "\n".join([*lines, r"\end{dependency}"])


def _forest(trees: Iterable[str]) -> str:
    return (
        "\\begin{forest}\nfor tree={align=center, parent anchor=south, child anchor=north}\n"
        + "\n".join(trees)
        + "\n\\end{forest}"
    )


def _bracket(lines: Iterable[str], options: Iterable[str], below: Sequence[str], depth: int) -> str:
    content = r" \\ ".join(lines)
    inner = "".join(f"\n{'  ' * (depth + 1)}{tree}" for tree in below)
    return f"[{{{content}}}{''.join(f', {option}' for option in options)}{inner}]"


def _phrases(trace: Trace, step: Step) -> str:
    sentence, words = trace.sentence, cards(trace.encoded)

    def edge(style: str, label: str, place: str = "fill=white") -> list[str]:
        node = rf"node[midway, {place}, inner sep=1pt]{{\scriptsize {label}}}"
        return [f"edge={{{style}}}", f"edge label={{{node}}}"]

    def tree(node: int, depth: int) -> str:
        card, options, mother = words[node - 1], [_fill(step, node), f"name=n{node}"], sentence[node].head
        if mother and (taken := step.crossings(node, mother)):
            options += edge(_path_style(step, mother, node), taken)
        elif mother and node in trace.encoded.blocked:
            options += edge("dotted, thick", "blocked", "above right")
        lines = [_line(card, row) for row in used_rows([card])]
        lines += [_note(text) for text in [*step.shares(node), step.note(node)] if text]
        if taken := step.crossings(node, 0):
            lines.append(_note(f"({taken}) to the default"))
        return _bracket(
            lines, options, [tree(below, depth + 1) for below in daughters(sentence, node)], depth
        )

    arrows = [
        rf"\draw[->, dashed] (n{moved}.south) to[out=south, in=south] (n{antecedent}.south);"
        for moved, antecedent in movements(sentence).items()
        if len(sentence.roots) == 1
    ]
    trees = [_forest([tree(root.id, 0), *arrows]) for root in sentence.roots]
    return "\n\n".join([*trees, f"{_default(trace)} {_note('; '.join(step.shares(0)))}"])


def derivation_tex(
    root: Node,
    forms: Sequence[str],
    mirrored: bool = False,
    levels: int | None = None,
    caption: Sequence[str] = (),
) -> str:
    """With `levels`, only so many are unfolded, and no word is spelt out."""

    def tree(node: Node, depth: int) -> str:
        if levels is not None and (depth == levels or not node.children):
            return _bracket([tex(node_text(node))], [], [], depth)
        below = [tree(child, depth + 1) for child in node.children[:: -1 if mirrored else 1]]
        word = (
            []
            if below
            else [
                rf"\textit{{{tex(forms[node.start])}}}"
                if forms[node.start].isascii()
                else tex(forms[node.start])
            ]
        )
        return _bracket([tex(node_text(node)), *word], [], below, depth)

    return _document("forest", [_forest([tree(top_of(root), 0)])], caption)
