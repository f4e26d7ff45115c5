"""A dependency tree from the root down, in Graphviz, with the probes' paths marked."""

from collections.abc import Sequence
from typing import NamedTuple

import graphviz

from agreeviz.draw.search.captions import wrapped
from agreeviz.draw.search.step import Step
from agreeviz.draw.text import clipped, printable
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.trees.movement import movements
from agreeviz.trees.projections import first_word

PATH_COLOUR = "#d55e00"
LINE_COLOUR = "#808691"  # legible on light and dark


class _Palette(NamedTuple):
    path: str
    attention: str
    barrier: str


_COLOURS = _Palette(PATH_COLOUR, "#fdd9a0", "#e0463a")
_GREYS = _Palette("black", "#cccccc", "black")


def dot_label(*lines: str) -> str:
    """Graphviz expands backslashes and entities in a label, and reads <…> as HTML."""
    literal = (graphviz.escape(printable(line)).replace("&", "&amp;") for line in lines if line)
    label: str = graphviz.nohtml(r"\n".join(literal))
    return label


def new_graph() -> graphviz.Digraph:
    return graphviz.Digraph(
        graph_attr={"bgcolor": "transparent", "ordering": "out", "nodesep": "0.2", "ranksep": "0.3"},
        node_attr={
            "shape": "box", "style": "rounded,filled", "fillcolor": "white", "color": LINE_COLOUR,
            "fontname": "Helvetica", "fontsize": "14", "fontcolor": "#1d2129", "height": "0.3",
        },
        edge_attr={"color": LINE_COLOUR, "fontcolor": LINE_COLOUR, "fontname": "Helvetica", "fontsize": "13"},
    )  # fmt: skip


def captioned(graph: graphviz.Digraph, caption: Sequence[str]) -> graphviz.Digraph:
    """Set last, so that no panel inherits the label."""
    graph = graph.copy()
    if caption:
        graph.attr(label=dot_label(*wrapped(caption, 60)), fontname="Helvetica", fontsize="11")
    return graph


def hierarchy(
    trace: Trace, probes: Sequence[ProbeResult], steps: Sequence[int] = (), for_print: bool = False
) -> graphviz.Digraph:
    """One tree for each of `steps`, or for the last step."""
    graph = new_graph()
    if for_print:
        graph.node_attr.update(color="#666666", fontcolor="black")
        graph.edge_attr.update(color="#666666", fontcolor="#666666")
    palette = _GREYS if for_print else _COLOURS
    if len(steps) <= 1:
        _draw(graph, trace, Step(trace, probes, steps[0] if steps else None), palette, "")
        return graph
    for number in steps:
        panel = graphviz.Digraph(f"cluster_{number}", graph_attr={"label": f"Step {number}"})
        _draw(panel, trace, Step(trace, probes, number), palette, f"step{number}_")
        graph.subgraph(panel)
    return graph


def _draw(graph: graphviz.Digraph, trace: Trace, step: Step, palette: _Palette, prefix: str) -> None:
    sentence = trace.sentence

    def add_node(node: int, name: str, detail: str) -> None:
        lines, look = [clipped(name), detail], {}
        if any(node == probe.id for probe in step.probes):
            lines.append("probe")
            look = {"style": "rounded,filled,dashed", "color": palette.path, "penwidth": "2"}
        if step.note(node):
            look |= {"style": "rounded,filled,dotted", "penwidth": "2.5"}
        if node in step.goals:
            look |= {"penwidth": "2.5"}
        if node in step.goals or step.strongest(node) >= 0.5:
            look |= {"fillcolor": palette.attention}
        graph.node(f"{prefix}{node}", dot_label(*lines, *step.shares(node), step.note(node)), **look)

    def add_edge(head: int, dependent: int, name: str) -> None:
        lines, look = [name], {"dir": "none"}
        if dependent in trace.encoded.blocked:
            lines.append("blocked")
            look |= {
                "color": palette.barrier,
                "fontcolor": palette.barrier,
                "style": "dotted",
                "penwidth": "2",
            }
        if taken := step.crossings(head, dependent):
            down, up = step.moved(head, dependent), step.moved(dependent, head)
            lines.append(f"step {taken}")
            look["dir"] = "both" if down and up else "forward" if down else "back"
            look |= {"color": palette.path, "fontcolor": palette.path, "penwidth": "3"}
        label = dot_label(*(f"  {line}" for line in lines if line))
        graph.edge(f"{prefix}{head}", f"{prefix}{dependent}", label, **look)

    words = sorted(sentence, key=lambda word: first_word(sentence, word.id), reverse=sentence.right_to_left)
    for word in words:
        tag = "" if word.is_phrase else word.upos
        add_node(word.id, word.form, f"{tag} {trace.encoded.nodes[word.id].case or ''}".strip())
    add_node(0, "default", " ".join(trace.model.default.values()))
    for word in words:
        if word.head:
            add_edge(word.head, word.id, "" if sentence.bracketed else word.deprel)
        if step.moved(word.id, 0):
            add_edge(word.id, 0, "")
    for moved, antecedent in movements(sentence).items():
        graph.edge(f"{prefix}{moved}", f"{prefix}{antecedent}", style="dashed", constraint="false")
