"""Why a verdict is what it is, in plain words."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from agreeviz.search.engine.results import ProbeResult, move_in_words
from agreeviz.search.engine.trace import Trace, trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.analyses import is_silent
from agreeviz.search.verdicts.checks import FAULTS, Check, Finding
from agreeviz.search.verdicts.obstacles import uncovered
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge, wanted_goal
from agreeviz.search.wording.explain import (
    intervention,
    node_name,
    number,
    parasitism,
    percent,
    probe_name,
    role,
)
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.labels import value_name
from agreeviz.trees.sentence import Sentence


@dataclass(frozen=True)
class Report:
    """A verdict as the command and Python give it."""

    sent_id: str
    model: str
    edits: list[str]
    judgement: str
    outcome: str
    fits: bool | None
    why: str
    analysis: list[str]
    tree: str
    probes: list[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def report_on(sentence: Sentence, model: Model) -> Report:
    verdict, name = judge(trace_search(sentence, model)), name_result(model, sentence)
    probes = [
        # A silent argument is no word of the sentence.
        {"id": probe.id, "layer": probe.layer, "goal": 0 if silent else probe.goal, "silent": silent}
        | ({"feature": probe.lane.feature} if probe.lane.feature else {})
        for probe in verdict.trace.probes
        for silent in [is_silent(verdict.trace.sentence, probe.goal)]
    ]
    return Report(
        sent_id=sentence.sent_id,
        model=model.name,
        edits=list(name.changes),
        judgement=sentence.judgement,
        outcome=verdict.outcome.value,
        fits=verdict.fits,
        why=f"{why(verdict)} {name.tree_note}".strip(),
        analysis=list(verdict.analysis),
        tree=verdict.tree,
        probes=probes,
    )


def why(verdict: Verdict) -> str:
    sentence = verdict.trace.sentence
    if verdict.outcome is Outcome.UNDECIDED:
        return f"Undecided. {verdict.obstacle or _doubt(verdict)}"
    derived, reason = verdict.outcome is Outcome.DERIVED, _reason(verdict)
    taken = f", with {' and '.join(verdict.analysis)}" if verdict.analysis else ""
    if sentence.starred and derived:
        return f"Starred, but the model accepts it{taken}: each probe finds the features that it has."
    if sentence.starred:
        return f"Starred, and the model rules it out too. {reason}"
    marked = f"Marked {sentence.judgement}, which is neither good nor bad. " if sentence.judgement else ""
    if not derived:
        return f"{marked}The model does not derive this sentence. {reason}"
    if miss := verdict.miss:
        return f"{marked}The forms match, but by another route. {_missed(verdict.trace, *miss)}"
    return f"{marked}The model derives this sentence{taken}."


def _reason(verdict: Verdict) -> str:
    if not (faults := [check for check in verdict.checks if check.finding in FAULTS]):
        return ""
    others = " No other analysis helps." if verdict.tried > 1 else ""
    return _fault(verdict.trace, faults[-1]) + others


def _in_words(features: tuple[str, ...], values: Mapping[str, str]) -> str:
    return " ".join(value_name(name, values[name]) + " person" * (name == "Person") for name in features)


def _fault(trace: Trace, check: Check) -> str:
    sentence, probe = trace.sentence, check.probe
    name, goal = probe_name(sentence, probe), node_name(sentence, probe.goal)
    if check.finding is Finding.UNLICENSED:
        left = node_name(sentence, check.rival or 0)
        why_not = (
            intervention(trace, probe)
            or f"{name} {f'agrees with {goal}' if probe.goal else 'takes the default'}."
        )
        return f"{left} is unlicensed: a first or second person must be reached by a probe. {why_not}"
    if check.finding is Finding.CRASHES:
        return f"The search of {name} finds no goal, and in this theory that crashes the derivation."
    if (wanted := wanted_goal(trace, probe)) not in (None, probe.goal):
        return _missed(trace, probe, wanted or 0)
    if check.finding is Finding.LACKS_MARKER:
        verb = node_name(sentence, probe.id)
        return f"{verb} has no [{probe.layer}] marker for the {role(trace, probe.goal)} {goal}."
    if check.finding is Finding.LACKS_ARGUMENT:
        return (
            f"{node_name(sentence, probe.id)} has a marker for [{probe.layer}], but finds no such argument."
        )
    opening, gets = (
        f"{name} is {_in_words(check.features, check.shows)}, but",
        _in_words(check.features, check.gets),
    )
    if probe.host:
        return f"{opening} comes out {gets}. {parasitism(trace, probe)}"
    if trace.mix(probe):
        return f"{opening} gets {gets} from the conjoined phrase of {goal}."
    if probe.goal and not trace.encoded.nodes[probe.goal].nominal:
        return f"{opening} its search ends on {goal}, which is no noun phrase, and it comes out {gets}."
    return f"{opening} gets {gets} from {goal}. {intervention(trace, probe)}".strip()


def _doubt(verdict: Verdict) -> str:
    trace, sentence = verdict.trace, verdict.trace.sentence
    doubts = [check for check in verdict.checks if check.finding not in (Finding.AGREES, Finding.UNMARKED)]
    if not doubts:
        valued = " or ".join(trace.model.encoding.valued)
        return f"No probe here is marked for {valued}, so there is nothing to check."
    probe, finding, _, _, features, rival = doubts[-1]
    name, goal = probe_name(sentence, probe), node_name(sentence, probe.goal)
    match finding:
        case Finding.TIED if rival is None:
            return f"For {name}, the resolved features of {goal} tie with those of the closest conjunct."
        case Finding.TIED:
            ours, theirs = (percent(probe.attention[-1, node]) for node in (probe.goal, rival or 0))
            return f"The search of {name} is a tie: {goal} has {ours}, and {node_name(sentence, rival or 0)} {theirs}."
        case Finding.ENDS_ON_NO_GOAL:
            return f"The search of {name} ends on {goal}, which is no noun phrase."
        case Finding.NOT_SEARCHED:
            shown = ", ".join(features)
            return (
                f"{node_name(sentence, probe.id)} shows {shown}, for which {trace.model.name} has no probe."
            )
        case Finding.MAY_LAPSE:
            return f"{name} does not have the {' or '.join(features)} of {goal}, but in training that was common."
        case Finding.NOT_COVERED:
            what = uncovered(sentence, trace.model.encoding).get(probe.id)
            return f"{name} is {what}, which this grammar does not cover."
    return f"{name} shows {' and '.join(features)}, which cannot be checked: {goal} has none."


def _missed(trace: Trace, probe: ProbeResult, wanted: int) -> str:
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
