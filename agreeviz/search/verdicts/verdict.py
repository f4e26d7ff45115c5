"""A model's verdict on a sentence.

>>> verdict = judge(trace_search(sentence, model))
>>> verdict.outcome, verdict.analysis, verdict.fits
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Search, Trace, trace_search
from agreeviz.search.verdicts.analyses import Analysis, analyses, clauses_of, is_silent, most_analyses
from agreeviz.search.verdicts.checks import FAULTS, Check, Finding, check_probes, checks_by_goal, known
from agreeviz.search.verdicts.obstacles import concord_clash, has_tree, obstacle_to, uncovered
from agreeviz.trees.gallery import stated_controller
from agreeviz.trees.labels import NOMINAL


class Outcome(StrEnum):
    DERIVED = "derived"
    RULED_OUT = "ruled out"
    UNDECIDED = "undecided"


class Miss(NamedTuple):
    """A probe that did not end where it should."""

    probe: ProbeResult
    wanted: int


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Outcome
    trace: Trace  # of the analysis that decided it
    checks: list[Check]
    analysis: tuple[str, ...] = ()  # the open choices that it took
    obstacle: str = ""  # what keeps it undecided, if no check does
    tried: int = 1  # how many analyses the grammar permits

    @property
    def tree(self) -> str:
        sentence = self.trace.sentence
        return "proposed" if sentence.is_proposed else "given" if has_tree(sentence) else "none"

    @property
    def fits(self) -> bool | None:
        """Whether it agrees with the sentence's judgement. None earns neither a tick nor a cross."""
        sentence = self.trace.sentence
        if self.outcome is Outcome.UNDECIDED or (sentence.judgement and not sentence.starred):
            return None
        if sentence.starred:
            return self.outcome is Outcome.RULED_OUT
        return self.outcome is Outcome.DERIVED and (None if self.miss else True)

    @property
    def miss(self) -> Miss | None:
        """A probe that has the right features from the wrong goal."""
        for probe in (check.probe for check in self.checks if check.right):
            wanted = wanted_goal(self.trace, probe)
            if wanted is None and not (probe.goal or probe.layer or self.trace.sentence.bracketed):
                wanted = _bare_subject(self.trace, probe)
            if wanted not in (None, probe.goal):
                return Miss(probe, wanted or 0)
        return None


def wanted_goal(trace: Trace, probe: ProbeResult) -> int | None:
    """A source can only write 0 for a silent argument."""
    stated = stated_controller(trace.sentence, trace.sentence[probe.id], probe.layer)
    return probe.goal if stated == 0 and is_silent(trace.sentence, probe.goal) else stated


def _bare_subject(trace: Trace, probe: ProbeResult) -> int | None:
    """The default of “The dog barks” is third person singular too, but is not what the verb agrees with."""
    clauses, word = clauses_of(trace.sentence, trace.model.encoding), trace.sentence[probe.id]
    passed = known(trace.sentence, trace.model.encoding)[1].may_be_passed
    if word.features.get("VerbForm", "Fin") == "Fin" and not probe.lane.feature:
        for subject in clauses.dependents(clauses.predicate(word), "nsubj"):
            if subject.upos in NOMINAL and clauses.is_unmarked(subject) and subject.id not in passed:
                return subject.id
    return None


def goals_that_fit(trace: Trace) -> list[set[int] | None]:
    """For each probe, the goals that would give the sentence's judgement. None is for a probe that has no say."""
    stated = [wanted_goal(trace, probe) for probe in trace.probes]
    if not trace.sentence.starred and any(goal is not None for goal in stated):
        return [None if goal is None else {goal} for goal in stated]
    fitting: list[set[int] | None] = []
    for probe in trace.probes:
        checks = checks_by_goal(trace, probe)
        goals = {goal for goal, check in checks.items() if check.right is (not trace.sentence.starred)}
        if not (trace.sentence.starred or probe.layer or trace.sentence.bracketed) and _bare_subject(
            trace, probe
        ):
            goals.discard(0)
        fitting.append(goals if checks[0].shows else None)
    return fitting


def judge(trace: Trace, search: Search = trace_search) -> Verdict:
    """`trace` is the search of the tree as annotated, and `search` gives that of any other analysis."""
    if obstacle := obstacle_to(trace):
        return Verdict(Outcome.UNDECIDED, trace, check_probes(trace), obstacle=obstacle)
    permitted, verdicts = analyses(trace.sentence, trace.model.encoding), []
    for analysis in permitted[: most_analyses(trace.sentence)]:
        verdicts.append(replace(_on_analysis(trace, analysis, search), tried=len(permitted)))
        if verdicts[-1].outcome is Outcome.DERIVED:
            return verdicts[-1]
    verdict = max(verdicts, key=lambda each: (each.outcome is Outcome.UNDECIDED, _shows_an_intervener(each)))
    if len(permitted) > len(verdicts):
        obstacle = f"The sentence has more than {len(verdicts)} analyses, and none of those tried is derived."
        return replace(verdict, outcome=Outcome.UNDECIDED, obstacle=obstacle)
    return verdict


def _shows_an_intervener(verdict: Verdict) -> bool:
    """Of several analyses that fail, that one says most."""
    trace = verdict.trace
    return bool(known(trace.sentence, trace.model.encoding)[1].interveners) and any(
        map(trace.intervener, trace.probes)
    )


def _on_analysis(written: Trace, analysis: Analysis, search: Search) -> Verdict:
    trace = search(analysis.sentence, written.model) if analysis.choices else written
    checks, beyond = check_probes(trace), uncovered(written.sentence, written.model.encoding)
    checks = [
        check._replace(finding=Finding.NOT_COVERED) if check.shows and check.probe.id in beyond else check
        for check in checks
    ]
    verdict, findings = (
        Verdict(Outcome.UNDECIDED, trace, checks, analysis.choices),
        {c.finding for c in checks},
    )
    if findings & {*FAULTS}:
        return replace(verdict, outcome=Outcome.RULED_OUT)
    if findings - {Finding.UNMARKED} != {Finding.AGREES}:
        return verdict
    if obstacle := analysis.doubt or concord_clash(trace, checks):
        return replace(verdict, obstacle=obstacle)
    left_open = dict.fromkeys(
        f"{trace.sentence[check.probe.goal].form} as {' '.join(check.shows[name] for name in check.features)}"
        for check in checks
        if check.features
    )
    return replace(verdict, outcome=Outcome.DERIVED, analysis=(*analysis.choices, *left_open))
