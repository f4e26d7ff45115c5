"""Why a verdict is what it is, in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from agreeviz.search.engine.results import ProbeResult, move_in_words
from agreeviz.search.engine.trace import Trace, trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.agreement import OF_THE_GOAL
from agreeviz.search.verdicts.batch import judge_all, with_own_models
from agreeviz.search.verdicts.goals import named_goal
from agreeviz.search.verdicts.keeping import Moved
from agreeviz.search.verdicts.silent import is_silent
from agreeviz.search.verdicts.twins import beside_its_twin, twins
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge
from agreeviz.search.wording.explain import node_name, number, parasitism
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank


@dataclass(frozen=True)
class Report:
    """A verdict as the command and Python give it."""

    sent_id: str
    model: str
    edited: list[str]
    judgement: str
    outcome: str
    fits: bool | None
    why: str
    analysis: list[str]
    tree: str
    probes: list[dict[str, Any]]
    constraints: list[dict[str, Any]]  # those that are violated or in doubt

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def report_on(sentence: Sentence, model: Model, twin: Sentence | None = None) -> Report:
    return _report(beside_its_twin(judge(trace_search(sentence, model)), twin), sentence, model)


def _report(verdict: Verdict, sentence: Sentence, model: Model) -> Report:
    name = name_result(model, sentence)
    return Report(
        sent_id=sentence.sent_id,
        model=model.name,
        edited=list(name.changes),
        judgement=sentence.judgement,
        outcome=verdict.outcome.value,
        fits=verdict.fits,
        why=f"{why(verdict)} {name.tree_note}".strip(),
        analysis=list(verdict.analysis),
        tree=verdict.tree,
        probes=[_as_reported(verdict.trace, probe) for probe in verdict.trace.probes if probe.fills],
        constraints=[{"name": each.constraint, "violated": each.violated} for each in verdict.findings],
    )


def reports_on(jobs: Sequence[tuple[Sentence, Model]], documents: Iterable[Treebank]) -> Iterator[Report]:
    """Each sentence is judged beside the others of its document."""
    found = {
        id(each[place]): each[twin] for each in documents for place, twin in twins(each.sentences).items()
    }
    for (sentence, model), verdict in zip(jobs, with_own_models(judge_all, jobs), strict=True):
        yield _report(beside_its_twin(verdict, found.get(id(sentence))), sentence, model)


def _as_reported(trace: Trace, probe: ProbeResult) -> dict[str, Any]:
    silent = is_silent(trace.sentence, probe.goal)  # no word of the sentence
    reported = {"id": probe.id, "layer": probe.layer, "goal": 0 if silent else probe.goal, "silent": silent}
    beside = [each for each in trace.searches(probe.id) if not each.fills and each.layer == probe.layer]
    further = {
        "feature": probe.lane.feature,
        "name": probe.lane.name,
        "met": probe.met if probe.rounds else None,
        "beside": [{"name": each.lane.name, "goal": each.goal} for each in beside],
    }
    return reported | {key: value for key, value in further.items() if value}


def why(verdict: Verdict, scores: bool = True) -> str:
    """Without `scores`, it says where a search ends, and not by how much."""
    if isinstance(verdict, Moved) and not verdict.obstacle:
        verdict = verdict.decided
    sentence = verdict.trace.sentence
    if verdict.outcome is Outcome.UNDECIDED:
        return f"Undecided. {verdict.findings[-1].reason}"
    derived, reason = verdict.outcome is Outcome.DERIVED, _reason(verdict, scores)
    taken = f", with {' and '.join(verdict.analysis)}" if verdict.analysis else ""
    if sentence.starred and derived:
        return f"Starred, but the model accepts it{taken}: each probe finds the features that it has."
    if sentence.starred:
        return f"Starred, and the model rules it out too. {reason}"
    marked = f"Marked {sentence.judgement}, which is neither good nor bad. " if sentence.judgement else ""
    if not derived:
        return f"{marked}The model does not derive this sentence. {reason}"
    if miss := verdict.miss:
        return f"{marked}The forms match, but by another route. {_missed(verdict.trace, *miss, scores)}"
    return f"{marked}The model derives this sentence{taken}."


def change_of_analysis(verdict: Verdict) -> str:
    """Empty unless a slider has moved the verdict to another analysis."""
    if not isinstance(verdict, Moved):
        return ""
    before, now = _in_words(verdict.start), _in_words(verdict.decided)
    if verdict.drawn is verdict.decided:
        return f"The analysis has changed. Before a slider moved it was {before}, and now it is {now}."
    reasons = [finding.reason for finding in verdict.drawn.findings[-1:]]
    kept = f"The picture keeps {before}, which is now {verdict.drawn.outcome}."
    return " ".join(["The analysis has changed.", kept, *reasons, f"The verdict rests on {now}."])


def _in_words(verdict: Verdict) -> str:
    return f"the one with {' and '.join(verdict.analysis)}" if verdict.analysis else "the tree as written"


def _reason(verdict: Verdict, scores: bool) -> str:
    """For the last violation. Where the tree names the goal, it says why the search did not get there."""
    for check in reversed(verdict.checks):
        if not (check.finding and check.finding.violated):
            continue
        reason, wanted = check.finding.reason, named_goal(verdict.trace, check.probe)
        if wanted is not None and wanted != check.goal and check.finding.constraint in OF_THE_GOAL:
            reason = _missed(verdict.trace, check.probe, wanted, scores)
        return f"{reason} No other analysis helps." if verdict.tried > 1 else reason
    return ""


def _missed(trace: Trace, probe: ProbeResult, wanted: int, scores: bool) -> str:
    """Where the search leaves the way to the goal that the source names."""
    sentence, way = trace.sentence, tree_path(trace.sentence, probe.id, wanted)
    aim = f"agree with {node_name(sentence, wanted)}" if wanted else "take the default"
    opening = f"{node_name(sentence, probe.id)} should {aim}"
    if probe.host:
        return f"{opening}. {parasitism(trace, probe)}"
    transition = trace.result.transitions[probe.lane]
    if closed := next((link for link in pairwise(way) if link not in transition), None):
        move, start = move_in_words(sentence, *closed), node_name(sentence, closed[0])
        return f"{opening}, but this theory has no move “{move}” from {start}."
    if not way or not wanted:
        return f"{opening}, but ends on {node_name(sentence, probe.goal)}."
    if len(way) - 1 > trace.model.steps:
        return (
            f"{opening}, which is {len(way) - 1} moves away, but the search stops after {trace.model.steps}."
        )
    if not scores:
        return f"{opening}, but ends on {node_name(sentence, probe.goal)}."
    # The weakest link, which is staying on the goal if it is reached early.
    links = list(pairwise(way))
    if len(links) < trace.model.steps:
        links.append((wanted, wanted))
    source, target = min(links, key=lambda link: transition[link])
    moves = trace.moves_from(source, probe.lane)
    needed = next(move for move in moves if move.target == target)
    rival = next(move for move in moves if move.target != target)
    return (
        f"{opening}, but at {node_name(sentence, source)} “{needed.words}” scores {number(needed.logit)} "
        f"against {number(rival.logit)} for “{rival.words}”, and the search ends on "
        f"{node_name(sentence, probe.goal)}."
    )


def tree_path(sentence: Sentence, start: int, end: int) -> list[int]:
    """The words from `start` to `end`, or nothing if they are in different trees."""

    def upwards(node: int) -> list[int]:
        chain = []
        while node:
            chain.append(node)
            node = sentence[node].head
        return chain

    up, down = upwards(start), upwards(end)
    top = next((node for node in up if node in down), None)
    return [] if top is None else up[: up.index(top)] + down[down.index(top) :: -1]
