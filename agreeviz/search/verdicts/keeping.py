"""While a slider moves, the picture keeps the analysis that the model's own weights gave.

Otherwise a weight that breaks one analysis seems to do nothing, as the verdict falls back on another.
The outcome is still that of all the analyses.
"""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

from cachetools import LRUCache, cached

from agreeviz.search.constraints import Finding
from agreeviz.search.engine.trace import Trace, trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.analyses import analyses
from agreeviz.search.verdicts.goals import Miss
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge, on_analysis
from agreeviz.trees.sentence import Sentence


@dataclass(frozen=True, eq=False, kw_only=True)
class Moved(Verdict):
    """A verdict that a slider has moved to another analysis. Its trace and checks are those of `drawn`."""

    start: Verdict  # before any slider moved
    decided: Verdict
    drawn: Verdict  # `decided`, or the analysis of `start` under the new weights

    @cached_property
    def findings(self) -> list[Finding]:
        return [self.obstacle] if self.obstacle else self.decided.findings

    @property
    def miss(self) -> Miss | None:
        return self.decided.miss


def _key(sentence: Sentence, model: Model) -> object:
    return sentence, model.name, model.encoding, model.steps, tuple(model.unedited.weights.items())


@cached(LRUCache(32), _key, threading.Lock())
def _before_the_sliders(sentence: Sentence, model: Model) -> Verdict:
    return judge(trace_search(sentence, model.unedited.edited({}, model.steps, model.theory)))


def _in_the_analysis_of(start: Verdict, written: Trace) -> Verdict | None:
    for analysis in analyses(written.sentence, written.model.encoding):
        tree = analysis.sentence if analysis.choices else written.sentence
        if tree == start.trace.sentence:
            return on_analysis(trace_search(tree, written.model) if analysis.choices else written, analysis)
    return None


def judge_keeping(written: Trace) -> Verdict:
    """As `judge`, for a picture. It leaves its analysis only for one in which the sliders make the difference."""
    verdict, model = judge(written), written.model
    if (verdict.tried == 1 and not verdict.analysis) or model.weights == model.unedited.weights:
        return verdict
    start, drawn = _before_the_sliders(written.sentence, model), verdict
    if start.trace.sentence == verdict.trace.sentence:
        # One tree still leaves choices, such as which conjunct a probe takes.
        is_rescued = (
            start.outcome is verdict.outcome is Outcome.DERIVED and start.analysis != verdict.analysis
        )
        if not is_rescued:
            return verdict
    elif kept := _in_the_analysis_of(start, written):
        if (kept.outcome, kept.fits) == (verdict.outcome, verdict.fits):
            return replace(kept, tried=verdict.tried)
        if kept.outcome is not start.outcome:
            drawn = kept
    return Moved(
        drawn.trace,
        drawn.checks,
        verdict.analysis,
        tried=verdict.tried,
        start=start,
        decided=verdict,
        drawn=drawn,
    )
