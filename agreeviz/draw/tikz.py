"""Trees as LaTeX documents: tikz-dependency for arcs, and forest for phrase structure and RR derivations."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from agreeviz.draw import latex
from agreeviz.draw.arcs import arc_levels
from agreeviz.draw.cards import Card, cards, used_rows
from agreeviz.draw.rr_trees import node_text, top_of
from agreeviz.errors import InputError
from agreeviz.rr.layers import Node
from agreeviz.search.explain import percent
from agreeviz.search.results import ProbeResult
from agreeviz.search.trace import Trace
from agreeviz.trees.projections import daughters

# For each script that Noto Serif lacks: a language that babel knows it by, and a font.
_SCRIPTS = {
    "DEVANAGARI": ("hindi", "Noto Serif Devanagari"), "HEBREW": ("hebrew", "Noto Serif Hebrew"),
    "ARABIC": ("urdu", "Noto Naskh Arabic"), "TAMIL": ("tamil", "Noto Serif Tamil"),
    "BENGALI": ("bengali", "Noto Serif Bengali"), "GUJARATI": ("gujarati", "Noto Serif Gujarati"),
    **dict.fromkeys(["CJK", "HIRAGANA", "KATAKANA"], ("japanese", "Noto Serif CJK JP")),
}  # fmt: skip
_FACES = {"form": r"\bfseries", "category": r"\bfseries", "translit": r"\itshape\footnotesize"}
_MOST_WORDS = 150
_LEAST_SHARE = 0.01


def tex(text: str) -> str:
    return (
        latex.tex(text).replace(r"\&", r"\symbol{38}").replace("--", r"-\kern0pt-\kern0pt{}")
    )  # tikz-dependency parts its columns with \&


def _document(package: str, pictures: Iterable[str], for_print: bool = False) -> str:
    body = "\n\n".join(pictures)
    used = {unicodedata.name(letter, "").partition(" ")[0] for letter in set(body)}
    fonts = [r"\usepackage[english, bidi=basic]{babel}", r"\babelfont{rm}{Noto Serif}"]
    for language, font in dict.fromkeys(pair for script, pair in _SCRIPTS.items() if script in used):
        fonts.append(rf"\babelprovide[import, onchar=ids fonts]{{{language}}}")
        fonts.append(rf"\babelfont[{language}]{{rm}}[Renderer=HarfBuzz]{{{font}}}")
    lines = [
        f"% Compile with lualatex, or copy the picture and the colours into a paper that loads {package}.",
        r"\documentclass[border=6pt, varwidth=\maxdimen]{standalone}",
        *(fonts if max(body) > "\xff" else []),
        r"\tracinglostchars=3 % a letter that the font lacks is an error, and not a gap",
        rf"\usepackage{{amssymb, {package}}}",
        rf"\definecolor{{avpath}}{{HTML}}{{{'000000' if for_print else 'D55E00'}}}",
        rf"\definecolor{{avglow}}{{HTML}}{{{'666666' if for_print else 'F59E0B'}}}",
        r"\begin{document}",
        body,
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


class _Step:
    """What the probes have done by one step."""

    def __init__(self, trace: Trace, probes: Sequence[ProbeResult], step: int) -> None:
        self._probes, self._step = probes, step
        self.default = f"default: {tex(' '.join(trace.model.default.values()))}"
        self._moves = {
            (move, f"{t} {probe.layer}".strip())
            for probe in probes
            for t, move in enumerate(pairwise(probe.path[: step + 1]), 1)
        }

    def shares(self, node: int) -> str:
        held = ((probe, probe.attention[self._step, node]) for probe in self._probes)
        return tex(
            ", ".join(f"{p.layer} {percent(share)}".strip() for p, share in held if share >= _LEAST_SHARE)
        )

    def fill(self, node: int) -> str:
        return f"fill=avglow!{45 * max((probe.attention[self._step, node] for probe in self._probes), default=0):.0f}"

    def crossings(self, one: int, other: int) -> str:
        """The steps at which a path takes this edge, either way."""
        return ", ".join(sorted({t for move, t in self._moves if move in ((one, other), (other, one))}))


def search_tex(trace: Trace, probes: Sequence[ProbeResult], steps: Sequence[int], for_print: bool) -> str:
    if len(trace.sentence.tokens) > _MOST_WORDS:
        raise InputError(f"LaTeX cannot draw more than {_MOST_WORDS} words on a page. Use SVG.")
    draw, package = (_phrases, "forest") if trace.sentence.bracketed else (_arcs, "tikz-dependency")
    pictures = (
        f"Step {step}\n\n" * (len(steps) > 1) + draw(trace, _Step(trace, probes, step)) for step in steps
    )
    return _document(package, pictures, for_print)


def _line(card: Card, row: str) -> str:
    face = _FACES.get(row, r"\footnotesize")
    return f"{{{face} {tex(card.lines[row])}}}" if row in card.lines else "{}"


def _arcs(trace: Trace, step: _Step) -> str:
    sentence, words = trace.sentence, cards(trace.encoded)
    order = [word.id for word in sentence][:: -1 if sentence.right_to_left else 1]
    column = {node: place for place, node in enumerate([*order, 0], 1)}
    rows = [[*(_line(words[node - 1], row) for node in order), "{}"] for row in used_rows(words)]
    rows[0][-1] = f"{{{step.default}}}"
    rows[0] = [f"|[{step.fill(node)}]| {cell}" for node, cell in zip(column, rows[0], strict=True)]
    rows.append([rf"{{\footnotesize\bfseries {step.shares(node)}}}" for node in column])
    lines = [r"\begin{dependency}", r"  \begin{deptext}[column sep=0.5cm]"]
    lines += ["    " + r" \& ".join(row) + r" \\" for row in rows] + [r"  \end{deptext}"]
    bold = ", edge style={avpath, very thick}, label style={draw=avpath, thick}"
    arcs = []
    for word in sentence:
        if word.head:
            taken = step.crossings(word.id, word.head)
            arcs.append(
                (
                    column[word.head],
                    column[word.id],
                    tex(word.deprel) + f" ({taken})" * bool(taken),
                    bold * bool(taken),
                )
            )
        if taken := step.crossings(word.id, 0):
            arcs.append((column[word.id], column[0], f"({taken})", f"{bold}, dashed"))
    arcs.sort(key=lambda arc: abs(arc[0] - arc[1]))
    levels = arc_levels({at: (min(arc[:2]), max(arc[:2])) for at, arc in enumerate(arcs)}, len(column))
    for at, (source, target, label, style) in enumerate(arcs):
        lines.append(rf"  \depedge[edge height={3 * levels[at]}ex{style}]{{{source}}}{{{target}}}{{{label}}}")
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


def _phrases(trace: Trace, step: _Step) -> str:
    sentence, words = trace.sentence, cards(trace.encoded)

    def tree(node: int, depth: int) -> str:
        card, options = words[node - 1], [step.fill(node)]
        if taken := sentence[node].head and step.crossings(node, sentence[node].head):
            options += [
                "edge={avpath, very thick}",
                rf"edge label={{node[midway, fill=white, inner sep=1pt]{{\scriptsize {taken}}}}}",
            ]
        options += ["edge=dotted"] * (node in trace.encoded.blocked)
        lines = [_line(card, row) for row in used_rows([card])]
        lines += [rf"{{\footnotesize\bfseries {held}}}" for held in [step.shares(node)] if held]
        return _bracket(
            lines, options, [tree(below, depth + 1) for below in daughters(sentence, node)], depth
        )

    return "\n\n".join(
        [
            *(_forest([tree(root.id, 0)]) for root in sentence.roots),
            f"{step.default} \\textbf{{{step.shares(0)}}}",
        ]
    )


def derivation_tex(root: Node, forms: Sequence[str], mirrored: bool = False) -> str:
    def tree(node: Node, depth: int) -> str:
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

    return _document("forest", [_forest([tree(top_of(root), 0)])])
