"""The verdict and the reasons for each step, as HTML."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from agreeviz.draw.search.picture import probe_letter
from agreeviz.draw.text import clipped, escape, isolate_right_to_left
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import ScoredMove, Term, Trace
from agreeviz.search.verdicts.derivation import ProbeCheck
from agreeviz.search.verdicts.report import why
from agreeviz.search.verdicts.verdict import Verdict, check_probes
from agreeviz.search.visible import Lane
from agreeviz.search.wording.explain import coordination, isolated, mechanisms, number, percent, role
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.labels import unlayered

ALL_PROBES = 0
_OUTCOMES = {True: ("good", "✓"), False: ("bad", "✗"), None: ("neutral", "")}
_WORTH_EXPLAINING = 0.05
_MOST_NODES = 3
_MOST_ROWS = 20  # beside one probe's search, so that a page with each search grows only with their number
_HOW = (
    "<p><small>Each move's score, its logit, is a sum of weights. Attention is shared out by a softmax: "
    "a lead of 1 wins about 3 to 1, and a lead of 3 about 20 to 1.</small></p>"
)


def _word(trace: Trace, node: int) -> str:
    return f"<bdi>{escape(clipped(trace.sentence.name_of(node)))}</bdi>" if node else "default"


def name_html(name: ResultName) -> str:
    shown = name._replace(model=clipped(name.model)).brief()
    return f'<small class="av-whose" title="{escape(name.full)}">{escape(isolate_right_to_left(str(shown)))}</small>'


def changes_html(names: Iterable[ResultName]) -> str:
    """Every change to each edited model, for the foot of a web page."""
    edited = dict.fromkeys(name.full for name in names if name.changes)
    return "".join(f"<p><small>Model: {escape(isolate_right_to_left(full))}.</small></p>" for full in edited)


def verdict_html(verdict: Verdict, trace: Trace, shown: int) -> str:
    """`trace` is the search in the picture, and `shown` its probe's ID or ALL_PROBES. Buttons carry `data-probe`."""
    kind, mark = _OUTCOMES[verdict.fits]
    text, checks = why(verdict), verdict.checks
    if trace.sentence != verdict.trace.sentence:
        text, checks = f"{text} The picture and the table show the tree as annotated.", check_probes(trace)
    summary = (
        f'<p class="av-judgement av-{kind}" role="status" data-outcome="{verdict.outcome}"><b>{mark or "•"}</b> '
        f"{escape(text)} {name_html(name_result(trace.model, trace.sentence))}</p>"
    )
    extensions = trace.model.extensions()
    if trace.sentence.bracketed:
        extensions.append("a constituency tree")
    if extensions:
        own = trace.searches(shown) or trace.probes[-1:]
        told = (explain(trace, probe) for probe in own for explain in (coordination, mechanisms))
        remarks = dict.fromkeys(each for each in told if each not in text)
        said = f"Extension of the paper's model: {'; '.join(extensions)}. {' '.join(remarks)}"
        summary += f'<p class="av-extension"><small>{escape(said)}</small></p>'
    if not trace.probes:
        return summary
    every = _button(ALL_PROBES, "show all", shown) if trace.probes[0].id != trace.probes[-1].id else ""
    place = next((index for index, check in enumerate(checks) if check.probe.id == shown), None)
    first = max(min(place - _MOST_ROWS // 2, len(checks) - _MOST_ROWS), 0) if place else 0
    listed = range(len(checks)) if place is None else range(first, min(first + _MOST_ROWS, len(checks)))
    rows = "".join(_row(trace, index, checks[index], shown, not verdict.obstacle) for index in listed)
    if len(listed) < len(checks):
        rows += (
            f'<tr><td colspan="5">These are the nearest {len(listed)} of {len(checks):,} searches.</td></tr>'
        )
    return (
        f'{summary}<div class="av-rows"><table class="av-table av-verdict"><thead><tr>'
        f"<th>Probe <small>(searches)</small> {every}</th>"
        "<th>Goal <small>(what it finds)</small></th><th>Predicted</th>"
        '<th title="The features that the probe has in the sentence">In the sentence</th><th>Path</th>'
        f"</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _button(probe: int, label: str, shown: int) -> str:
    pressed = "true" if probe == shown else "false"
    return f'<button type="button" data-probe="{probe}" aria-pressed="{pressed}">{label}</button>'


def _row(trace: Trace, index: int, check: ProbeCheck, shown: int, judged: bool) -> str:
    probe = check.probe
    letter = f"{probe_letter(index)} " if shown == ALL_PROBES else ""
    kind, mark = _OUTCOMES[check.right if judged else None]
    described = f"{role(trace, probe.goal)}, " if probe.goal else ""
    if mix := trace.mix(probe):
        closest = f"closest conjunct {isolated(trace.sentence.name_of(mix.closest))}"
        described += f"{'resolved' if mix.share >= 0.5 else closest}, "
    absent = probe.layer and not probe.goal and not check.shows
    # What the goal gives, in the model's features and in any other that the probe shows.
    predicted = {unlayered(name): value for name, value in probe.predicted.items()}
    predicted |= {name: check.gets.get(name, "?") for name in check.shows}
    own = [check.shows[name] for name in predicted if name in check.shows]
    follows = f"follows {_word(trace, probe.host)}: " if probe.host else ""
    return (
        f'<tr data-verdict="{probe.id}" data-goal="{probe.goal}">'
        f"<td>{_button(probe.id, letter + probe.named(_word(trace, probe.id)), shown)}</td>"
        f"<td><b>{_word(trace, probe.goal)}</b> "
        f"<small>{escape(described + percent(probe.attention[-1, probe.goal]))}</small></td>"
        f"<td>{'no agreement' if absent else escape(' '.join(predicted.values()))}</td>"
        f'<td class="av-{kind}">{escape(" ".join(own) or "unmarked")} <b>{mark}</b></td>'
        f"<td>{follows}{escape(', '.join(trace.result.moves(probe)))}</td></tr>"
    )


def why_parts(trace: Trace, probes: Sequence[ProbeResult]) -> dict[str, Any]:
    """Pieces of HTML, and for each step which of them to show.

    A node's moves are the same at every step, so its table is written and sent once.
    """
    numbers: dict[str, int] = {}
    by_step = zip(*(_reasons(trace, probe) for probe in probes), strict=True)
    steps = [[numbers.setdefault(part, len(numbers)) for parts in each for part in parts] for each in by_step]
    return {"parts": list(numbers), "steps": steps}


def _reasons(trace: Trace, probe: ProbeResult) -> list[list[str]]:
    name = probe.named(_word(trace, probe.host or probe.id))
    table = cache(partial(_moves_table, trace, probe.lane))
    by_step = [[f"<h3>Why {name} moves as it does</h3>{_HOW}<p>Take a step to see its first choice.</p>"]]
    for step, before in enumerate(probe.attention[:-1], 1):
        by_step.append([f"<h3>Why {name} moves as it does in step {step}</h3>", _HOW])
        for rank, node in enumerate((-before).argsort(kind="stable")[:_MOST_NODES].tolist()):
            if rank == 0 or before[node] >= _WORTH_EXPLAINING:
                held = (
                    f"<p>From <b>{_word(trace, node)}</b>, which holds {escape(percent(before[node]))}:</p>"
                )
                by_step[-1] += [held, table(node)]
    if said := mechanisms(trace, probe):
        by_step[-1].insert(1, f"<p>{escape(said)}</p>")
    # At rest the last step shows, but the choice that decided the outcome often came earlier.
    moved = [step for step in range(1, len(probe.path)) if probe.path[step] != probe.path[step - 1]]
    if (
        moved
        and moved[-1] < len(probe.path) - 1
        and table(left := probe.path[moved[-1] - 1]) not in by_step[-1]
    ):
        by_step[-1] += [
            f"<p>It got there in step {moved[-1]}, from <b>{_word(trace, left)}</b>:</p>",
            table(left),
        ]
    return by_step


def _moves_table(trace: Trace, lane: Lane, node: int) -> str:
    if not node:
        return "<p>The default node keeps all the attention that reaches it.</p>"
    rows = "".join(_move_row(trace, move) for move in trace.moves_from(node, lane))
    return (
        '<div class="av-rows"><table class="av-table av-moves"><thead><tr><th>Move</th>'
        f"<th>Sum of weights</th><th>Logit</th><th>Share</th></tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _move_row(trace: Trace, move: ScoredMove) -> str:
    terms = " ".join(_term(term, first=not index) for index, term in enumerate(move.terms))
    leads_to = (
        f" → {_word(trace, move.target)}"
        if move.target not in (0, move.source) and not trace.sentence[move.target].is_phrase
        else ""
    )
    return (
        f"<tr><td>{escape(move.words)}{leads_to}</td><td>{terms}</td>"
        f'<td>{number(move.logit)}</td><td><span class="av-bar" style="--share:{move.probability:.3f}">'
        f"{escape(percent(move.probability))}</span></td></tr>"
    )


@lru_cache(maxsize=1 << 12)
def _term(term: Term, first: bool) -> str:
    negative = round(term.weight, 2) < 0
    sign = ("−" if negative else "") if first else "− " if negative else "+ "
    share = f"{term.share:.2g} × " if term.share != 1 else ""
    return (
        f'<span class="av-term" title="{escape(plain_name(term.key))}">{sign}{share}'
        f"{number(abs(term.weight))} <small>{escape(term.key)}</small></span>"
    )
