"""A model's verdict on a sentence. Each constraint gives a violation, a doubt or nothing.

>>> verdict = judge(trace_search(sentence, model))
>>> verdict.outcome, verdict.findings, verdict.fits
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from agreeviz.glosses.proposals.rivals import SETTLED, question_about, rival_trees
from agreeviz.search.constraints import Finding, doubt
from agreeviz.search.engine.trace import Search, Trace, trace_search
from agreeviz.search.verdicts.agreement import judged_checks
from agreeviz.search.verdicts.analyses import Analysis, analyses, most_analyses
from agreeviz.search.verdicts.derivation import ProbeCheck, Searched
from agreeviz.search.verdicts.earning import EARNING
from agreeviz.search.verdicts.goals import Miss, missed_goal
from agreeviz.search.verdicts.obstacles import has_tree, obstacle_to


class Outcome(StrEnum):
    DERIVED = "derived"
    RULED_OUT = "ruled out"
    UNDECIDED = "undecided"


@dataclass(frozen=True, eq=False)
class Verdict:
    trace: Trace  # of the analysis that decided it
    checks: list[ProbeCheck]
    analysis: tuple[str, ...] = ()  # the open choices that it took
    obstacle: Finding | None = (
        None  # a doubt about the whole sentence, which goes before its searches' findings
    )
    tried: int = 1  # how many analyses the grammar permits

    @cached_property
    def findings(self) -> list[Finding]:
        return [self.obstacle] if self.obstacle else [check.finding for check in self.checks if check.finding]

    @property
    def outcome(self) -> Outcome:
        if any(finding.violated for finding in self.findings):
            return Outcome.RULED_OUT
        return Outcome.UNDECIDED if self.findings else Outcome.DERIVED

    def doubted(self, constraint: str, reason: str) -> "Verdict":
        return replace(self, obstacle=doubt(reason)._replace(constraint=constraint))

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
        if self.outcome is Outcome.RULED_OUT:
            return False
        return None if self.miss else True

    @property
    def miss(self) -> Miss | None:
        """A probe that has the right features from the wrong goal."""
        misses = (missed_goal(self.trace, check.probe) for check in self.checks if check.right)
        return next(filter(None, misses), None)


def check_probes(trace: Trace) -> list[ProbeCheck]:
    return judged_checks(Searched(trace))


def judge(trace: Trace, search: Search = trace_search) -> Verdict:
    """`trace` is the search of the tree as annotated, and `search` gives that of any other tree or analysis."""
    verdict = _on_its_tree(trace, search)
    rivals = [] if verdict.outcome is Outcome.UNDECIDED else rival_trees(trace.sentence)
    outcomes = (_on_its_tree(search(rival, trace.model), search).outcome for rival in rivals)
    if any(each is not verdict.outcome for each in outcomes) and (question := question_about(trace.sentence)):
        return verdict.doubted(SETTLED, f"It depends on the tree, which is in doubt. {question.text}")
    return verdict


def _on_its_tree(trace: Trace, search: Search) -> Verdict:
    if obstacle := obstacle_to(trace):
        return Verdict(trace, check_probes(trace), obstacle=obstacle)
    permitted, verdicts = analyses(trace.sentence, trace.model.encoding), []
    for analysis in permitted[: most_analyses(trace.sentence)]:
        own = search(analysis.sentence, trace.model) if analysis.choices else trace
        verdicts.append(replace(on_analysis(own, analysis), tried=len(permitted)))
        if verdicts[-1].outcome is Outcome.DERIVED:
            return verdicts[-1]
    verdict = max(verdicts, key=_how_telling)
    if len(permitted) > len(verdicts):
        reason = f"The sentence has more than {len(verdicts)} analyses, and none of those tried is derived."
        return verdict.doubted("Every analysis is tried", reason)
    return verdict


def _how_telling(verdict: Verdict) -> tuple[bool, bool]:
    """One doubtful analysis leaves the sentence undecided. Of those that fail, one with an intervener says most."""
    return verdict.outcome is Outcome.UNDECIDED, any(check.intervention for check in verdict.checks)


def on_analysis(trace: Trace, analysis: Analysis) -> Verdict:
    searched = Searched(trace)
    verdict = Verdict(trace, judged_checks(searched), analysis.choices)
    if analysis.choices and (obstacle := obstacle_to(trace)):  # its searches may reach other words
        return replace(verdict, obstacle=obstacle)
    if verdict.findings:
        return verdict
    if analysis.doubt:
        return verdict.doubted("The analysis is earned", analysis.doubt)
    for name, test in EARNING.items():
        if reason := test(searched):
            return verdict.doubted(name, reason)
    settled = (
        f"{trace.sentence[check.goal].form} as {' '.join(check.shows[name] for name in check.left_open)}"
        for check in verdict.checks
        if check.left_open
    )
    chosen = [check.choice for check in verdict.checks if check.choice and check.shows]
    return replace(verdict, analysis=tuple(dict.fromkeys([*analysis.choices, *chosen, *settled])))
