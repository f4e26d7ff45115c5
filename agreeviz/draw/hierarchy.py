"""A dependency tree from the root down, in Graphviz, with the probes' paths marked."""

from collections.abc import Sequence
from itertools import pairwise

import graphviz

from agreeviz.draw.text import clipped, printable
from agreeviz.search.explain import percent
from agreeviz.search.results import ProbeResult
from agreeviz.search.trace import Trace
from agreeviz.trees.projections import first_word

PATH_COLOUR = "#d55e00"
LINE_COLOUR = "#808691"  # legible on light and dark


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


def hierarchy(trace: Trace, probes: Sequence[ProbeResult]) -> graphviz.Digraph:
    sentence, graph = trace.sentence, new_graph()
    steps: dict[tuple[int, int], list[str]] = {}
    for probe in probes:
        for step, move in enumerate(pairwise(probe.path), 1):
            steps.setdefault(move, []).append(str(step))

    def add_node(node: int, name: str, detail: str) -> None:
        lines, look = [clipped(name), detail], {}
        if any(node == probe.id for probe in probes):
            lines.append("probe")
            look = {"style": "rounded,filled,dashed", "color": PATH_COLOUR, "penwidth": "2"}
        for probe in (probe for probe in probes if probe.goal == node):
            lines.append(f"{probe.layer} goal, {percent(probe.attention[-1, node])}".strip())
            look |= {"fillcolor": "#fdd9a0", "penwidth": "2.5"}
        graph.node(str(node), dot_label(*lines), **look)

    words = sorted(sentence, key=lambda word: first_word(sentence, word.id), reverse=sentence.right_to_left)
    for word in words:
        add_node(
            word.id,
            word.form,
            f"{'' if word.misc_value('Phrase') else word.upos} {trace.encoded.nodes[word.id].case or ''}".strip(),
        )
    add_node(0, "default", " ".join(trace.model.default.values()))

    def add_edge(head: int, dependent: int, name: str) -> None:
        down, up = steps.get((head, dependent), []), steps.get((dependent, head), [])
        if not (down or up):
            graph.edge(str(head), str(dependent), dot_label(f"  {name}"), dir="none")
            return
        graph.edge(
            str(head),
            str(dependent),
            dot_label(f"  {name}", f"  step {', '.join(sorted({*down, *up}, key=int)[:4])}"),
            dir="both" if down and up else "forward" if down else "back",
            color=PATH_COLOUR,
            fontcolor=PATH_COLOUR,
            penwidth="3",
        )

    for word in words:
        if word.head:
            add_edge(word.head, word.id, "" if sentence.bracketed else word.deprel)
        if (word.id, 0) in steps:
            add_edge(word.id, 0, "")
    return graph
