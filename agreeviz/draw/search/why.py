"""The reasons for each step of a search, as HTML."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from agreeviz.draw.search.timeline import Timeline
from agreeviz.draw.search.verdict import word_html
from agreeviz.draw.text import escape
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import ScoredMove, Term, Trace
from agreeviz.search.visible import Lane
from agreeviz.search.wording.explain import mechanisms, number, percent, round_outcome
from agreeviz.search.wording.weight_names import plain_name

_Table = Callable[[Lane, int], str]
_WORTH_EXPLAINING = 0.05
_MOST_NODES = 3
_HOW = (
    "<p><small>Each move's score, its logit, is a sum of weights. Attention is shared out by a softmax: "
    "a lead of 1 wins about 3 to 1, and a lead of 3 about 20 to 1.</small></p>"
)
_HOW_ROUNDS = (
    "<p><small>The probe interacts with each goal that it meets, and searches again until one satisfies it. "
    "A goal that it has met is closed to it, and may narrow what it sees from then on.</small></p>"
)


def why_parts(trace: Trace, probes: Sequence[ProbeResult]) -> dict[str, Any]:
    """Pieces of HTML, and for each step which of them to show.

    A node's moves are the same at every step, so its table is written and sent once.
    """
    numbers: dict[str, int] = {}
    timeline, table = Timeline(trace, probes), cache(partial(_moves_table, trace))
    in_order = sorted(probes, key=lambda probe: not probe.rounds)
    by_step = zip(*(_along(trace, timeline, probe, table) for probe in in_order), strict=True)
    steps = [[numbers.setdefault(part, len(numbers)) for parts in each for part in parts] for each in by_step]
    return {"parts": list(numbers), "steps": steps}


def _along(trace: Trace, timeline: Timeline, probe: ProbeResult, table: _Table) -> list[list[str]]:
    """For each step of the picture. A probe that waits for the others keeps its last reasons."""
    if not probe.rounds:
        by_step = _reasons(trace, probe, table)
        if said := mechanisms(trace, probe):
            by_step[-1].insert(1, f"<p>{escape(said)}</p>")
        return by_step + by_step[-1:] * (timeline.last + 1 - len(by_step))
    by_step = []
    outcome = [f"<h3>Why {_name(trace, probe)} ends as it does</h3>", _HOW_ROUNDS]
    for turn, made in enumerate(probe.rounds, 1):
        start, *steps = _reasons(trace, made, table, f"round {turn}, ")
        ending = f"<p><b>Round {turn}</b>: it {escape(round_outcome(trace, made))}.</p>"
        stopping = _stopping_table(trace, made)
        steps[-1][1:1] = [ending, stopping]
        by_step += steps if by_step else [start, *steps]
        outcome += [ending, table(made.lane, made.path[max(_last_move(made) - 1, 0)]), stopping]
    return by_step + [outcome] * (timeline.last + 1 - len(by_step))


def _name(trace: Trace, probe: ProbeResult) -> str:
    return probe.named(word_html(trace, probe.host or probe.id))


def _last_move(probe: ProbeResult) -> int:
    """Its step, or 0."""
    return max(
        (step for step in range(1, len(probe.path)) if probe.path[step] != probe.path[step - 1]), default=0
    )


def _reasons(trace: Trace, probe: ProbeResult, table: _Table, turn: str = "") -> list[list[str]]:
    name = _name(trace, probe)
    by_step = [[f"<h3>Why {name} moves as it does</h3>{_HOW}<p>Take a step to see its first choice.</p>"]]
    earlier = (probe.lane.turn.number - 1) * trace.model.steps if probe.lane.turn else 0
    for step, before in enumerate(probe.attention[:-1], earlier + 1):
        by_step.append([f"<h3>Why {name} moves as it does in {turn}step {step}</h3>", _HOW])
        for rank, node in enumerate((-before).argsort(kind="stable")[:_MOST_NODES].tolist()):
            if rank == 0 or before[node] >= _WORTH_EXPLAINING:
                held = f"<p>From <b>{word_html(trace, node)}</b>, which holds {escape(percent(before[node]))}:</p>"
                by_step[-1] += [held, table(probe.lane, node)]
    # At rest the last step shows, but the choice that decided the outcome often came earlier.
    moved = _last_move(probe)
    if (
        0 < moved < len(probe.path) - 1
        and table(probe.lane, left := probe.path[moved - 1]) not in by_step[-1]
    ):
        by_step[-1] += [
            f"<p>It got there in step {earlier + moved}, from <b>{word_html(trace, left)}</b>:</p>",
            table(probe.lane, left),
        ]
    return by_step


def _stopping_table(trace: Trace, made: ProbeResult) -> str:
    if not (terms := trace.stopping(made)):
        return ""
    question = f"Does {word_html(trace, made.goal)} stop it?"
    return _table("Satisfaction", "Chance", _row(trace, question, terms, made.stops))


def _table(first: str, last: str, rows: str) -> str:
    return (
        f'<div class="av-rows"><table class="av-table av-moves"><thead><tr><th>{first}</th>'
        f"<th>Sum of weights</th><th>Logit</th><th>{last}</th></tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _moves_table(trace: Trace, lane: Lane, node: int) -> str:
    if not node:
        return "<p>The default node keeps all the attention that reaches it.</p>"
    rows = "".join(_move_row(trace, move) for move in trace.moves_from(node, lane))
    return _table("Move", "Share", rows)


def _move_row(trace: Trace, move: ScoredMove) -> str:
    leads_to = (
        f" → {word_html(trace, move.target)}"
        if move.target not in (0, move.source) and not trace.sentence[move.target].is_phrase
        else ""
    )
    return _row(trace, escape(move.words) + leads_to, move.terms, move.probability)


def _row(trace: Trace, heading: str, terms: Sequence[Term], share: float) -> str:
    if trace.model.grammar:  # a grammar sets few weights, and the others would bury them
        terms = [term for term in terms if term.weight] or terms[:1]
    written = " ".join(_term(term, not index) for index, term in enumerate(terms))
    logit = sum(term.share * term.weight for term in terms)
    return (
        f"<tr><td>{heading}</td><td>{written}</td><td>{number(logit)}</td>"
        f'<td><span class="av-bar" style="--share:{share:.3f}">{escape(percent(share))}</span></td></tr>'
    )


@lru_cache(maxsize=1 << 12)
def _term(term: Term, first: bool) -> str:
    """The heading says whose weight it is, and the tooltip has its name for commands and files."""
    negative = round(term.weight, 2) * term.share < 0
    sign = ("−" if negative else "") if first else "− " if negative else "+ "
    share = f"{abs(term.share):.2g} × " if abs(term.share) != 1 else ""
    name = plain_name(term.key.in_layer(None))
    return (
        f'<span class="av-term" title="{escape(term.key)}">{sign}{share}'
        f"{number(abs(term.weight))} <small>{escape(name)}</small></span>"
    )
