"""The verdict and the table of probes, as HTML."""

from collections.abc import Iterable
from functools import lru_cache

from agreeviz.draw.search.picture import probe_letter
from agreeviz.draw.text import clipped, escape, isolate_right_to_left
from agreeviz.search.engine.trace import Mix, Trace
from agreeviz.search.verdicts.derivation import ProbeCheck
from agreeviz.search.verdicts.keeping import Moved
from agreeviz.search.verdicts.report import change_of_analysis, why
from agreeviz.search.verdicts.verdict import Verdict, check_probes
from agreeviz.search.wording.explain import coordination, isolated, mechanisms, percent, role
from agreeviz.search.wording.naming import ResultName, name_result
from agreeviz.trees.labels import unlayered

ALL_PROBES = 0
_OUTCOMES = {True: ("good", "✓"), False: ("bad", "✗"), None: ("neutral", "")}
_MOST_ROWS = 20  # beside one probe's search, so that a page with each search grows only with their number


def word_html(trace: Trace, node: int) -> str:
    return _set_apart(trace.sentence.name_of(node)) if node else "default"


@lru_cache(maxsize=1 << 10)
def _set_apart(name: str) -> str:
    return f"<bdi>{escape(clipped(name))}</bdi>"


def name_html(name: ResultName) -> str:
    shown = name._replace(model=clipped(name.model)).brief()
    return f'<small class="av-whose" title="{escape(name.full)}">{escape(isolate_right_to_left(str(shown)))}</small>'


def changes_html(names: Iterable[ResultName], heading: str = "Model") -> str:
    """Every change to each edited model, for the foot of a web page."""
    edited = dict.fromkeys(name.full for name in names if name.changes)
    return "".join(
        f"<p><small>{heading}: {escape(isolate_right_to_left(full))}.</small></p>" for full in edited
    )


def _change_html(verdict: Verdict) -> str:
    change = change_of_analysis(verdict)
    return (
        f'<p class="av-judgement av-changed" role="status"><mark>{escape(change)}</mark></p>'
        if change
        else ""
    )


def without_verdict_html(verdict: Verdict, trace: Trace) -> str:
    """Only whose search the picture shows, and whether its analysis is still the same."""
    has_switched = isinstance(verdict, Moved) and verdict.drawn is verdict.decided and verdict.trace is trace
    return (_change_html(verdict) if has_switched else "") + name_html(
        name_result(trace.model, trace.sentence)
    )


def verdict_html(verdict: Verdict, trace: Trace, shown: int, live: bool = True) -> str:
    """`trace` is the search in the picture, and `shown` its probe's ID or ALL_PROBES.

    If it is `live`, buttons carry `data-probe`, and a reason has the scores of the moves.
    """
    kind, mark = _OUTCOMES[verdict.fits]
    text, checks, change = why(verdict, scores=live), verdict.checks, _change_html(verdict)
    if trace.sentence != verdict.trace.sentence:
        text, checks = f"{text} The picture and the table show the tree as annotated.", check_probes(trace)
        change = ""
    summary = (
        f'<p class="av-judgement av-{kind}" role="status" data-outcome="{verdict.outcome}"><b>{mark or "•"}</b> '
        f"{escape(text)} {name_html(name_result(trace.model, trace.sentence))}</p>{change}"
    )
    extensions = trace.model.extensions()
    if trace.sentence.bracketed:
        extensions.append("a constituency tree")
    if extensions:
        own = trace.searches(shown) or trace.probes[-1:]
        explaining = [mechanisms] if any(check.instead for check in checks) else [coordination, mechanisms]
        told = (explain(trace, probe) for probe in own for explain in explaining)
        remarks = dict.fromkeys(each for each in told if each not in text)
        said = f"Extension of the paper's model: {'; '.join(extensions)}. {' '.join(remarks)}"
        summary += f'<p class="av-extension"><small>{escape(said)}</small></p>'
    return summary + _table(trace, checks, shown, not verdict.obstacle, live) if trace.probes else summary


def _table(trace: Trace, checks: list[ProbeCheck], shown: int, judged: bool, live: bool) -> str:
    has_several = trace.probes[0].id != trace.probes[-1].id
    every = _button(ALL_PROBES, "show all", shown) if live and has_several else ""
    place = next((index for index, check in enumerate(checks) if check.probe.id == shown), None)
    first = max(min(place - _MOST_ROWS // 2, len(checks) - _MOST_ROWS), 0) if place else 0
    listed = range(len(checks)) if place is None else range(first, min(first + _MOST_ROWS, len(checks)))
    rows = "".join(_row(trace, index, checks[index], shown, judged, live) for index in listed)
    if len(listed) < len(checks):
        rows += (
            f'<tr><td colspan="5">These are the nearest {len(listed)} of {len(checks):,} searches.</td></tr>'
        )
    return (
        '<div class="av-rows"><table class="av-table av-verdict"><thead><tr>'
        f"<th>Probe <small>(searches)</small> {every}</th>"
        "<th>Goal <small>(what it finds)</small></th><th>Predicted</th>"
        '<th title="The features that the probe has in the sentence">In the sentence</th><th>Path</th>'
        f"</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _button(probe: int, label: str, shown: int) -> str:
    pressed = "true" if probe == shown else "false"
    return f'<button type="button" data-probe="{probe}" aria-pressed="{pressed}">{label}</button>'


def _row(trace: Trace, index: int, check: ProbeCheck, shown: int, judged: bool, live: bool) -> str:
    probe = check.probe
    letter = f"{probe_letter(index)} " if shown == ALL_PROBES else ""
    name = letter + probe.named(word_html(trace, probe.id))
    predicted, own = _features(check)
    follows = f"follows {word_html(trace, probe.host)}: " if probe.host else ""
    paths = "; then ".join(", ".join(trace.result.moves(each)) for each in probe.rounds or [probe])
    return (
        f'<tr data-verdict="{probe.id}" data-goal="{probe.goal}">'
        f"<td>{_button(probe.id, name, shown) if live else name}</td>"
        f"<td>{_goals(trace, check)}</td><td>{escape(predicted)}</td>"
        f"{_own_cell(check, own, judged)}<td>{follows}{escape(paths)}</td></tr>"
    )


def _own_cell(check: ProbeCheck, own: str, judged: bool) -> str:
    """Features are crossed out only if they clash. Any other violation is named, with a cross of its own."""
    right, fault = check.right if judged else None, ""
    if right is False and check.finding and not check.clashing:
        right = True if check.shows and not check.unknown else None
        fault = f'<div class="av-bad"><b>✗</b> <small>{escape(check.finding.constraint)}</small></div>'
    kind, mark = _OUTCOMES[right]
    return f'<td class="av-{kind}">{escape(own)} <b>{mark}</b>{fault}</td>'


def _goals(trace: Trace, check: ProbeCheck) -> str:
    probe = check.probe
    met = [
        f"<b>{word_html(trace, made.goal)}</b> <small>{escape(role(trace, made.goal))}, "
        f"{'stops it' if made.is_satisfied else 'passed'}</small>"
        for made in probe.rounds
        if made.goal
    ]
    if met:
        return "<br>then ".join(met)
    described = f"{role(trace, probe.goal)}, " if probe.goal else ""
    if mix := check.instead or trace.mix(probe):
        described += f"{_taken(trace, mix)}, "
    share = percent(probe.attention[-1, probe.goal])
    return f"<b>{word_html(trace, probe.goal)}</b> <small>{escape(described + share)}</small>"


def _taken(trace: Trace, mix: Mix) -> str:
    if mix.share >= 0.5:
        return "resolved"
    if not mix.closest:
        return "conjoined"
    place = "first" if mix.way == "highest" else "closest"
    return f"{place} conjunct {isolated(trace.sentence.name_of(mix.closest))}"


def _features(check: ProbeCheck) -> tuple[str, str]:
    """What the goal gives, in the model's features and in any other that the probe shows, and what it does show."""
    probe = check.probe
    if check.is_unspoken:
        return "copies nothing", "no marker"
    predicted = {unlayered(name): value for name, value in probe.predicted.items()}
    if check.shows:  # the default fills in for what a goal lacks, but is not that goal's
        predicted = {name: value for name, value in predicted.items() if name in check.gets}
    predicted |= {name: check.gets.get(name, "?") for name in check.shows}
    own = " ".join(check.shows[name] for name in predicted if name in check.shows)
    is_absent = (probe.layer or not probe.fills) and not probe.goal and not check.shows
    gives = "no agreement" if is_absent else " ".join(predicted.values())
    return gives, own or ("unmarked" if probe.fills else "not shown")
