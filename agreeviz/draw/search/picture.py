"""The attention picture, as SVG. The same drawing serves the screen and exported figures.

A picture is a still base and, for each step, a *frame*: every word's share of the attention and an
overlay of the flows so far. The player in the browser only swaps frames.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agreeviz.draw.search.arcs import MARGIN, Layout, Route, arc_layout, arrowhead
from agreeviz.draw.search.branches import branch_layout
from agreeviz.draw.search.cards import SHARE_ROW, Box, card_height, cards, used_rows
from agreeviz.draw.search.step import LEAST_SHARE, Note, goals_of, notes_on, outcome_of_rounds
from agreeviz.draw.search.timeline import Timeline
from agreeviz.draw.text import escape, text_width
from agreeviz.search.engine.encoded import Encoded
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Flow, Trace
from agreeviz.search.wording.explain import node_name, percent, round_caption, search_name, step_caption

STYLE = Path(__file__).with_name("picture.css").read_text(encoding="utf-8")
COLOURS = 4
_LEAST_FLOW = 0.02
_MOST_SHARE_ROWS = 3
_DROP = 22  # from the cards to the default node
_BAR = 26
_WIDTH_OF_A_ROUND = 104
_LEAST_WIDTH, _WIDTH_OF_SEVERAL = 330, 450


class Frame(NamedTuple):
    shares: list[float]  # by node; with several probes, their mean
    overlay: str
    caption: str
    focus: list[float]  # the x of each probe's likeliest node and then of the probes, to keep in view


class _Base(NamedTuple):
    layout: Layout
    bar: Box
    cards: dict[int, str]


@lru_cache(maxsize=64)
def _base(encoded: Encoded, share_rows: int) -> _Base:
    words = cards(encoded)
    widths = [max(card.width, _least_width(encoded, node, share_rows)) for node, card in enumerate(words, 1)]
    if encoded.sentence.bracketed:
        rows = [used_rows([card]) for card in words]
        layout = branch_layout(encoded.sentence, widths, [card_height(own, share_rows) - 3 for own in rows])
    else:
        rows = [used_rows(words)] * len(words)
        layout = arc_layout(encoded.sentence, widths, card_height(rows[0], share_rows))
    barriers = (
        _barrier(layout.routes[node, encoded.sentence[node].head])
        for node in sorted(encoded.blocked)
        if encoded.sentence[node].head
    )
    layout = replace(layout, labels=layout.labels + "".join(barriers))
    bar = Box(MARGIN, layout.height + _DROP, max(layout.width, _LEAST_WIDTH) - 2 * MARGIN, _BAR)
    drawn = {word: words[word - 1].svg(box, rows[word - 1]) for word, box in layout.boxes.items()}
    return _Base(layout, bar, {0: _default_card(bar), **drawn})


def _least_width(encoded: Encoded, node: int, share_rows: int) -> float:
    """Room for what came of a round, and for the name of each search."""
    encoding = encoded.walk.graph.encoding
    if share_rows and encoded.traits(node):
        return _WIDTH_OF_A_ROUND
    if share_rows <= 1:
        return 0
    return 84 if encoding.theory.splits or encoding.grammar else 56


def _default_card(bar: Box) -> str:
    title = "<title>The default node: where attention goes when no word will do</title>"
    return title + bar.rect("card") + bar.rect("glow")


def _barrier(route: Route) -> str:
    x, y = route.start
    return (
        f'<g class="barrier"><title>Blocked: no search crosses here</title>'
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="8"/><path d="M{x - 5:.1f} {y:.1f}h10"/></g>'
    )


def _glowing(card: str, share: float) -> str:
    """For viewers without CSS variables. In a browser the style sheet's rule wins."""
    return card.replace('<rect class="glow"', f'<rect class="glow" fill-opacity="{0.45 * share:.3f}"')


def probe_letter(index: int) -> str:
    return chr(ord("A") + index % 26) + (str(index // 26 + 1) if index >= 26 else "")


class Picture:
    def __init__(self, trace: Trace, probes: Sequence[ProbeResult]) -> None:
        self.trace, self.probes, self._timeline = trace, probes, Timeline(trace, probes)
        self.steps = self._timeline.last
        self._moments = [self._timeline.at(step) for step in range(self.steps + 1)]
        self._attention = [[each.search.attention[each.step] for each in now] for now in self._moments]
        one_word = len({probe.id for probe in probes}) == 1
        self.tags = [
            search_name(probe) if one_word else probe_letter(index) for index, probe in enumerate(probes)
        ]
        self._share_rows = min(max(len(probes), 1), _MOST_SHARE_ROWS)
        self._layout, self._bar, self._cards = _base(trace.encoded, self._share_rows)
        if one_word and len(probes) > 1:  # the bar names each search
            self._bar = self._bar._replace(width=max(self._bar.width, _WIDTH_OF_SEVERAL))
            self._cards = self._cards | {0: _default_card(self._bar)}
        self.width, self.height = self._bar.width + 2 * MARGIN, self._bar.bottom + 3
        # Each step's flows are drawn once; later frames show them again, fainter.
        self._flows = [""] + [self._step_flows(step) for step in range(1, self.steps + 1)]

    def frame(self, step: int) -> Frame:
        if not self.probes:
            return Frame([0.0] * (len(self.trace.sentence) + 1), self._bar_label(step), "", [])
        shares = np.add.reduce(self._attention[step]) / len(self.probes)
        nodes = [now.node for now in self._moments[step]] + [probe.id for probe in self.probes]
        overlay = (
            f'<g class="earlier">{"".join(self._flows[:step])}</g><g class="now">{self._flows[step]}</g>'
            f"{self._step_numbers(step)}{self._shares(step)}{self._notes(step)}{self._bar_label(step)}"
        )
        focus = [self._layout.boxes[node].centre for node in nodes if node]
        return Frame(shares.round(4).tolist(), overlay, self._caption(step), focus)

    def _caption(self, step: int) -> str:
        moments = self._moments[step]
        if self._timeline.rounds and step == self.steps:
            return outcome_of_rounds(self.trace, self.probes)
        if in_rounds := [now for now in moments if now.is_moving and now.search.lane.turn]:
            return " ".join(round_caption(self.trace, now.search, now.step) for now in in_rounds[:2])
        if len(moments) == 1:
            return step_caption(self.trace, self.probes[0], step)
        return "; ".join(
            f"{tag} is on {node_name(self.trace.sentence, now.node)}"
            for tag, now in zip(self.tags[:6], moments, strict=False)
        ) + ("." if len(moments) <= 6 else "; …")

    def body(self, frame: Frame) -> str:
        nodes = "".join(
            f'<g class="node" data-word="{node}" data-attention="{frame.shares[node]}" '
            f'style="--share:{frame.shares[node]}">{_glowing(card, frame.shares[node])}</g>'
            for node, card in self._cards.items()
        )
        return f'{self._layout.edges}{nodes}<g class="overlay">{frame.overlay}</g>{self._layout.labels}'

    def blank_svg(self) -> str:
        """Without attention or styles, for the player to fill."""
        blank = Frame([0.0] * len(self._cards), "", "", [])
        return svg_element(self.width, self.height, self.body(blank), self.trace.sentence.text, "")

    def still_svg(self) -> str:
        """Before any search, for a page that has the styles."""
        return svg_element(self.width, self.height, self.body(self.frame(0)), self.trace.sentence.text, "")

    def _step_flows(self, step: int) -> str:
        return "".join(
            f'<g class="lane{index % COLOURS}">{self._flow(flow, index)}</g>'
            for index, now in enumerate(self._moments[step])
            if now.is_moving
            for flow in self.trace.flows(now.search, now.step, _LEAST_FLOW)
            if flow.source != flow.target
        )

    def _route(self, source: int, target: int) -> Route:
        if target:
            return self._layout.routes[source, target]
        box = self._layout.boxes[source]
        # From an inner node of a tree, the line would cross the words below, so it is cut short.
        end = box.bottom + _DROP if self.trace.sentence[source].is_phrase else self._bar.top
        path = f"M{box.centre:.1f} {box.bottom}V{end - 4}"
        return Route(path, (box.centre - 17, box.bottom + _DROP / 2), (box.centre, end))

    def _flow(self, flow: Flow, lane: int) -> str:
        route = self._route(flow.source, flow.target)
        # Probes that share an arc lie on top of each other, each narrower than the last.
        width = (1 + 5 * flow.share) * (1 if len(self.probes) == 1 else 1.4 - 0.33 * (lane % COLOURS))
        x, y = route.end
        short = (
            f'<text class="share" x="{x:.1f}" y="{y + 12:.1f}">default</text>'
            if not flow.target and flow.share >= 0.25 and y < self._bar.top
            else ""
        )
        return (
            f'{short}<path class="flow" pathLength="1" stroke-width="{width:.1f}" d="{route.path}"/>'
            f"{arrowhead(route.end, 3 + width * 0.7, 'flow-tip', route.turn)}"
        )

    def _step_numbers(self, step: int) -> str:
        if len(self.probes) > 1:
            return ""
        taken = self._timeline.moves(self.probes[0], step)
        moves = {(source, target): number for number, source, target in taken if source != target}
        return "".join(
            f'<g class="lane0"><g class="step"><circle cx="{x:.1f}" cy="{y:.1f}" r="8.5"/>'
            f'<text x="{x:.1f}" y="{y + 4:.1f}">{number}</text></g></g>'
            for move, number in moves.items()
            for x, y in [self._route(*move).start]
        )

    def _shares(self, step: int) -> str:
        """The figures on the cards, a frame round each probe shown and, at the end, round each goal."""
        parts, several, finished = [], len(self.probes) > 1, step == self.steps
        on_word: dict[int, list[tuple[float, int]]] = {}
        for index, (probe, attention) in enumerate(zip(self.probes, self._attention[step], strict=True)):
            for node in (attention[1:] >= LEAST_SHARE).nonzero()[0].tolist():
                on_word.setdefault(node + 1, []).append((attention[node + 1], index))
            box = self._layout.boxes[probe.id]
            parts.append(f'<g class="lane{index % COLOURS}">{box.rect("searching")}')
            if several and search_name(probe) != self.tags[index]:
                x, y = box.left + 8 + 18 * self.trace.searches(probe.id).index(probe), box.top + 1
                parts.append(
                    f'<g class="step"><circle cx="{x:.1f}" cy="{y:.1f}" r="8.5"/>'
                    f'<text x="{x:.1f}" y="{y + 4:.1f}">{probe_letter(index)}</text></g>'
                )
            parts.append("</g>")
        goals = goals_of(self.probes) if finished else set()
        parts += [(self._layout.boxes[goal] if goal else self._bar).rect("goal") for goal in sorted(goals)]
        for node, found in on_word.items():
            box = self._layout.boxes[node]
            largest = sorted(
                sorted(found, key=lambda entry: -entry[0])[: self._share_rows], key=lambda e: e[1]
            )
            for row, (share, index) in enumerate(largest):
                label = self.tags[index] if several else ("goal" if node in goals else "")
                text = f"{label} {percent(share)}".strip()
                if text_width(text, 12) > box.width + 4:
                    text = percent(share)
                y = box.bottom - 6 - (self._share_rows - 1 - row) * SHARE_ROW
                parts.append(f'<text class="share" x="{box.centre:.1f}" y="{y:.1f}">{escape(text)}</text>')
        return "".join(parts)

    def _notes(self, step: int) -> str:
        """A frame round each goal that was met, and at the end round conjuncts, an intervener or an unlicensed word."""
        notes = notes_on(self.trace, self._timeline, step)
        # There is room for one under each word.
        return "".join(
            map(self._note, {(note.kind == "conjunct", *note.nodes): note for note in notes}.values())
        )

    def _note(self, note: Note) -> str:
        boxes = [self._layout.boxes[node] for node in note.nodes]
        x = max(sum(box.centre for box in boxes) / len(boxes), text_width(note.label, 12) / 2 + MARGIN)
        y = self._bar.top - 6 if note.kind == "conjunct" else boxes[0].bottom + 15
        frames = "".join(box.rect(note.kind) for box in boxes)
        classes = "share warning" if note.kind == "obstacle" else "share"
        return f'{frames}<text class="{classes}" x="{x:.1f}" y="{y:.1f}">{escape(note.label)}</text>'

    def _bar_label(self, step: int) -> str:
        """Written under the probe, so that it is in view however long the sentence is."""
        text = f"default: {' '.join(self.trace.model.default.values())}"
        held = [(index, attention[0]) for index, attention in enumerate(self._attention[step])]
        largest = sorted(held, key=lambda entry: -entry[1])[:_MOST_SHARE_ROWS]
        shown = sorted((index, share) for index, share in largest if share >= LEAST_SHARE)
        if len(self.probes) > 1:
            text += "".join(f" · {self.tags[index]} {percent(share)}" for index, share in shown)
        elif shown:
            goal = "goal " if step == self.steps and 0 in goals_of(self.probes) else ""
            text += f" · {goal}{percent(shown[0][1])}"
        half = text_width(text, 13) / 2 + 8
        wanted = self._layout.boxes[self.probes[-1].id].centre if self.probes else 0
        x = min(max(wanted, self._bar.left + half), self._bar.left + self._bar.width - half)
        return f'<text class="default" x="{x:.1f}" y="{self._bar.bottom - 8:.1f}">{escape(text)}</text>'


def editable_svg(trace: Trace) -> str:
    """The tree alone, for the editor: no attention, and no default node."""
    layout, _, drawn = _base(trace.encoded, 0)
    nodes = "".join(
        f'<g data-node="{node}" style="--share:0">{card}</g>' for node, card in drawn.items() if node
    )
    body = f'{layout.edges}{nodes}{layout.labels}<g class="overlay"></g>'
    return svg_element(layout.width, layout.height + 4, body, trace.sentence.text, "")


def svg_element(width: float, height: float, body: str, label: str, style: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="av-picture" role="img" aria-label="{escape(label)}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" height="{height:.0f}">'
        f"{f'<style>{style}</style>' if style else ''}{body}</svg>"
    )
