"""RR derivations and phrase-structure trees, in Graphviz."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count

import graphviz

from agreeviz.draw.search.hierarchy import LINE_COLOUR, PATH_COLOUR, dot_label, new_graph
from agreeviz.draw.tables import Html, html_table, markup
from agreeviz.draw.text import clipped
from agreeviz.rr.clauses import on_screen
from agreeviz.rr.derivation import Derivation
from agreeviz.rr.grammar import Step
from agreeviz.rr.layers import Node
from agreeviz.rr.phrases import PRD, ROOT, Bracket, Phrase, bracket
from agreeviz.rr.rules import Rule, outcome_text

_FILL = {"projection": "#dcecf8", "configuration": "#fdeccf"}  # of the nodes that each phase makes
_WRONG = {"color": "#c0281c", "fontcolor": "#c0281c", "penwidth": "2.5", "style": "rounded,filled,dashed"}
_WORD = {"shape": "plaintext", "style": "filled", "fontsize": "16"}


def probability_text(p: float | None) -> str:
    return "" if p is None else "unseen" if not p else f"{p:.3f}" if p >= 0.001 else f"{p:.1e}"


def _tight_graph() -> graphviz.Digraph:
    graph = new_graph()
    graph.graph_attr.update(nodesep="0.12", ranksep="0.18")
    graph.node_attr.update(margin="0.06,0.02", width="0.3")
    graph.edge_attr.update(dir="none")
    return graph


def node_text(node: Node) -> str:
    """Without the phrase that it is conditioned on, which the tree shows anyway."""
    return node.symbol.partition("@")[0]


def top_of(root: Node) -> Node:
    return root.children[0] if root.symbol == ROOT and len(root.children) == 1 else root


def levels(node: Node) -> list[list[tuple[str, tuple[str, ...]]]]:
    """The rules at each depth. A tag has none below it until it is spelt out."""
    found, row = [], [node]
    while row:
        found.append(
            [(node.symbol, tuple(child.symbol for child in node.children)) for node in row if node.children]
        )
        row = [child for node in row for child in node.children]
    return found[:-1]


def derivation_graph(
    derivation: Derivation, depth: int | None = None, differing: Collection[Rule] = ()
) -> graphviz.Digraph:
    """Each node shows the probability of the parameter that expands it. Words appear once `depth` is None."""
    root, steps, forms, mirrored, spelt = derivation
    graph, names = _tight_graph(), count()
    by_rule: Mapping[tuple[str, tuple[str, ...]], Step] = {
        (step.rule.given, step.rule.outcome): step for step in steps
    }

    def add(node: Node, level: int, made_by: str) -> str:
        name, expanded = str(next(names)), depth is None or (level < depth and bool(node.children))
        key = node.symbol, tuple(child.symbol for child in node.children) or (forms[node.start],)
        step = by_rule[key]
        look = {"fillcolor": _FILL.get(made_by, "white")}
        if differs := expanded and step.rule in differing:
            look |= {"color": PATH_COLOUR, "penwidth": "3"}
        detail = (("≠ " if differs else "") + probability_text(step.p)) * expanded
        graph.node(name, dot_label(node_text(node), detail), **look)
        if expanded and not node.children:
            graph.node(
                word := str(next(names)),
                dot_label(clipped(forms[node.start]), *spelt[node.start : node.start + 1]),
                **_WORD,
            )
            graph.edge(name, word, style="dotted")
        for child in (node.children[::-1] if mirrored else node.children) if expanded else ():
            graph.edge(
                name, add(child, level + 1, step.rule.phase), color=PATH_COLOUR if differs else LINE_COLOUR
            )
        return name

    add(top_of(root), 0, "")
    return graph


def phrase_graph(
    root: Phrase, forms: Sequence[str], right: Counter[Bracket] | None = None, mirrored: bool = False
) -> graphviz.Digraph:
    """With `right`, each bracket that is not among those is marked."""
    graph, names, unmatched = _tight_graph(), count(), Counter(right)

    def add(phrase: Phrase) -> str:
        name = str(next(names))
        if not phrase.children:
            graph.node(
                name,
                dot_label(phrase.label.category, clipped(forms[phrase.word - 1])),
                shape="plaintext",
                style="filled",
            )
            return name
        unmatched[bracket(phrase)] -= 1
        wrong = right is not None and phrase is not root and unmatched[bracket(phrase)] < 0
        graph.node(
            name, dot_label(("✗ " if wrong else "") + phrase.label.category), **(_WRONG if wrong else {})
        )
        for child in phrase.children[::-1] if mirrored else phrase.children:
            head = child.relation == PRD
            graph.edge(
                name, add(child), dot_label("" if head else child.relation), penwidth="2.5" if head else "1"
            )
        return name

    add(root.children[0] if len(root.children) == 1 else root)
    return graph


def parameters_html(steps: Sequence[Step], differing: Collection[Rule] = ()) -> str:
    rows = []
    for rule, p, _ in steps:
        if rule.phase != "head" and (p is not None or rule in differing):
            written = f"P(<bdi>{markup(on_screen(outcome_text(rule)))}</bdi> | {markup(rule.given)})"
            rows.append(
                [
                    rule.phase,
                    Html(f"<mark>≠ {written}</mark>" if rule in differing else written),
                    probability_text(p),
                ]
            )
    return html_table(["Phase", "Parameter", "Probability"], rows)
