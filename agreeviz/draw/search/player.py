"""All that player.js needs to play a search: the picture's frames, the verdict and the reasons."""

from pathlib import Path
from typing import Any

from agreeviz.draw.search.picture import Picture
from agreeviz.draw.search.verdict import ALL_PROBES, verdict_html, without_verdict_html
from agreeviz.draw.search.why import why_parts
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.verdicts.verdict import Verdict, judge

PLAYER_SCRIPT = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
PLAYER_STYLE = Path(__file__).with_name("player.css").read_text(encoding="utf-8")


def shown_probes(trace: Trace, choice: int | None) -> list[ProbeResult]:
    """`choice` is a probe's ID, ALL_PROBES, or None for the main one."""
    if choice == ALL_PROBES:
        return trace.probes
    probe = trace.probe(choice or 0) or trace.main_probe()
    return trace.searches(probe.id) if probe else []


def player_data(
    written: Trace,
    choice: int | None,
    *,
    analysed: bool = False,
    verdict: bool = True,
    why: bool = True,
    weights_only: bool = False,
    judged: Verdict | None = None,
) -> dict[str, Any]:
    """`weights_only` leaves out the drawing of the tree, unless a weight can bring in another analysis."""
    judged = judged or judge(written)
    trace = judged.trace if analysed else written
    weights_only &= not (analysed and judged.tried > 1)
    probes = shown_probes(trace, choice)
    picture = Picture(trace, probes)
    pressed = probes[0].id if probes and probes[0].id == probes[-1].id else ALL_PROBES
    explained = probes if pressed else shown_probes(trace, None)
    drawing: dict[str, Any] = {} if weights_only else {"svg": picture.blank_svg()}
    return drawing | {
        "width": picture.width,
        "height": picture.height,
        "frames": [picture.frame(step)._asdict() for step in range(picture.steps + 1)],
        "probes": [probe.id for probe in trace.probes],
        "verdict": verdict_html(judged, trace, pressed) if verdict else without_verdict_html(judged, trace),
        "why": why_parts(trace, explained) if why and explained else None,
    }
