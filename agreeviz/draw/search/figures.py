"""Figures that stand alone: for a paper, a handout or a slide.

>>> figure(trace, ".svg", Look(step=EVERY_STEP, for_print=True))
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from agreeviz.draw.search.captions import fitted, judged_text, search_caption
from agreeviz.draw.search.hierarchy import captioned, hierarchy
from agreeviz.draw.search.picture import STYLE, Picture, svg_element
from agreeviz.draw.search.player import PLAYER_SCRIPT, PLAYER_STYLE, player_data, shown_probes
from agreeviz.draw.search.step import outcome_of_rounds
from agreeviz.draw.search.tikz import search_tex
from agreeviz.draw.search.timeline import Timeline
from agreeviz.draw.search.verdict import ALL_PROBES, changes_html
from agreeviz.draw.text import escape, text_width
from agreeviz.errors import InputError
from agreeviz.search.engine.trace import Trace
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.wording.naming import ResultName, name_result

ENDINGS = (".svg", ".tex", ".html", ".dot")
EVERY_STEP = -1
_CAPTION = 30
_FOOTNOTE, _FOOTNOTE_SIZE = 16, 11
_LEAST_KEPT = 0.005  # of the attention; less does not show
_LANES = re.findall(r"--lane: (#\w+)", STYLE)
_FOR_PRINT = """.av-picture .glow, .av-picture .conjunct { fill: #666; }
.av-picture .barrier circle, .av-picture .warning { fill: #000; }
.av-picture .obstacle { stroke: #000; }
.av-picture .lane1 .flow { stroke-dasharray: 7 3; }
.av-picture .lane2 .flow { stroke-dasharray: 2 3; }
"""


class Look(NamedTuple):
    probe: int | None = None  # as for `shown_probes`
    step: int | None = None  # None for the last
    for_print: bool = False
    analysed: bool = False  # the analysis that the verdict took, and not the tree as annotated

    def steps(self, last: int) -> Sequence[int]:
        if self.step not in (None, EVERY_STEP, *range(last + 1)):
            raise InputError(f"The search has steps 0 to {last}, and no step {self.step}.")
        if self.step == EVERY_STEP:
            return range(last + 1)
        return [last if self.step is None else self.step]


def figure(trace: Trace, ending: str, look: Look) -> str:
    written, trace = trace, judge_keeping(trace).trace if look.analysed else trace
    probes = shown_probes(trace, look.probe)
    steps = look.steps(last := Timeline(trace, probes).last)
    name = name_result(written.model, written.sentence)
    below = search_caption(written.sentence, name, outcome_of_rounds(trace, probes) if last in steps else "")
    match ending.lower():
        case ".svg":
            return _svg(Picture(trace, probes), look, name, below)
        case ".tex":
            return f"% {_comment(name)}\n{search_tex(trace, probes, steps, look.for_print, below)}"
        case ".dot":
            graph = captioned(hierarchy(trace, probes, steps, look.for_print), below)
            return f"{graph.source}// {_comment(name)}\n"
        case ".html":
            return _page(written, look, name)
    raise InputError(f"A figure's name must end in {', '.join(ENDINGS[:-1])} or {ENDINGS[-1]}.")


def _comment(name: ResultName) -> str:
    """Every change, on one line, and with nothing that could end a comment."""
    return re.sub(r"[^\w .,:;=()\[\]-]", "_", str(name))


def _plain_style(for_print: bool) -> str:
    """Without CSS variables, which drawing programs and word processors do not read."""
    rules = []
    for rule in STYLE[STYLE.index("}") + 1 :].strip().splitlines():
        if "var(--lane)" in rule:
            for lane, colour in enumerate(["#000", "#555", "#000", "#888"] if for_print else _LANES):
                rules.append(rule.replace(".av-picture", f".lane{lane}").replace("var(--lane)", colour))
        elif "--lane:" not in rule:
            rules.append(re.sub(r" fill-opacity: calc[^;]*;", "", rule))
    plain = (
        "\n".join(rules)
        .replace("var(--ink)", "#000" if for_print else "#1d2129")
        .replace("var(--paper)", "#fff")
    )
    return f'.av-picture {{ font-family: "Noto Sans", Arial, sans-serif; }}\n{plain}\n{_FOR_PRINT if for_print else ""}'


def _svg(picture: Picture, look: Look, name: ResultName, below: Sequence[str]) -> str:
    every = look.step == EVERY_STEP
    above = _CAPTION if every else 0
    width, panels, tall = picture.width, [], picture.height + above
    for row, step in enumerate(look.steps(picture.steps)):
        frame = picture.frame(step)
        caption = f"Step {step}. {frame.caption}"
        width = max(width, text_width(caption, 13) + 16) if every else width
        title = f'<text x="8" y="-9" style="text-anchor:start">{escape(caption)}</text>' if every else ""
        body = picture.body(frame).replace(' pathLength="1"', "")
        panels.append(f'<g transform="translate(0 {row * tall + above:.0f})">{title}{body}</g>')
    height = tall * len(panels)
    for line in (line for text in below for line in fitted(text, width - 8, _FOOTNOTE_SIZE)):
        width, height = max(width, text_width(line, _FOOTNOTE_SIZE) + 8), height + _FOOTNOTE
        # As plain text, a right-to-left sentence has its star where it starts.
        panels.append(
            f'<text x="4" y="{height - 4:.0f}" style="text-anchor:start; font-size:{_FOOTNOTE_SIZE}px; '
            f'unicode-bidi:plaintext">{escape(line)}</text>'
        )
    paper = f'<desc>{escape(str(name))}</desc><rect width="{width:.0f}" height="{height:.0f}" fill="#fff"/>'
    label = judged_text(picture.trace.sentence)
    return svg_element(width, height, paper + "".join(panels), label, _plain_style(look.for_print))


def _page(trace: Trace, look: Look, name: ResultName) -> str:
    """One file that plays the search offline, with each probe to choose from."""
    sentence, choices = trace.sentence, [ALL_PROBES, *dict.fromkeys(probe.id for probe in trace.probes)]
    first = (
        ALL_PROBES
        if look.probe == ALL_PROBES
        else next((p.id for p in shown_probes(trace, look.probe)), ALL_PROBES)
    )
    start = {"largest": 2, "step": None if look.step == EVERY_STEP else look.step}
    judged, texts, searches = judge_keeping(trace), dict[str, int](), {}
    for choice in choices:
        # Each search has the same tree and much the same table, and attention on few of its words.
        search = player_data(trace, choice, analysed=look.analysed, why=False, judged=judged)
        for frame in search["frames"]:
            frame["shares"] = {
                word: share for word, share in enumerate(frame["shares"]) if share >= _LEAST_KEPT
            }
        for key in ("svg", "verdict"):
            search[key] = [texts.setdefault(part, len(texts)) for part in re.split("(?=<tr)", search[key])]
        searches[choice] = search | start | {"cue": choice, "probes": None}
    data = json.dumps([searches, list(texts), choices[1:]], ensure_ascii=False).replace("<", "\\u003c")
    translation = f" ‘<bdi>{escape(sentence.translation)}</bdi>’" if sentence.translation else ""
    direction = "rtl" if sentence.right_to_left else "ltr"
    text = escape(judged_text(sentence))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text}</title>
<style>body {{ font-family: "Noto Sans", Arial, sans-serif; margin: 1rem 2rem; background: #fff; }}
{STYLE}{PLAYER_STYLE}{"html { filter: grayscale(1); }" if look.for_print else ""}</style>
<p style="font-size: 1.3rem"><b><bdi dir="{direction}">{text}</bdi></b>{translation}
<br><small>{escape(sentence.meta("source") or "")}</small></p>
<main></main>
{changes_html([name])}
<script>
{PLAYER_SCRIPT}
const [searches, texts, probes] = {data};
const joined = (parts) => parts.map((part) => texts[part]).join("");
const show = (one) => player.update({{ ...one, probes, svg: joined(one.svg), verdict: joined(one.verdict) }});
const choose = (event) => event.type === "probe" && show(searches[event.probe]);
const player = new Player(document.querySelector("main"), choose);
show(searches[{first}]);
</script>
</html>
"""
