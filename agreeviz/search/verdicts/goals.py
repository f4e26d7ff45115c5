"""Which word a probe should agree with. The right features from the wrong goal earn no tick."""

from typing import NamedTuple

from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.verdicts.agreement import judged_checks
from agreeviz.search.verdicts.derivation import Searched, ending_on
from agreeviz.search.verdicts.silent import is_silent
from agreeviz.syntax.features import has_finite_form
from agreeviz.syntax.structure import Role
from agreeviz.trees.controllers import stated_controller

_BY_THE_TEXTBOOK = 0.8  # of the probes in training, the share that found the textbook's goal


class Miss(NamedTuple):
    """A probe that did not end where it should."""

    probe: ProbeResult
    wanted: int


def named_goal(trace: Trace, probe: ProbeResult) -> int | None:
    """The one that the tree names. A source can only write 0 for a silent argument."""
    stated = stated_controller(trace.sentence, trace.sentence[probe.id], probe.layer)
    return probe.goal if stated == 0 and is_silent(trace.sentence, probe.goal) else stated


def missed_goal(trace: Trace, probe: ProbeResult) -> Miss | None:
    wanted = named_goal(trace, probe)
    if wanted is None and not probe.goal:
        wanted = _textbook_subject(trace, probe)
    return None if wanted is None or wanted == probe.goal else Miss(probe, wanted)


def _answers_to_the_textbook(model: Model) -> bool:
    """A user's own theory does not: Welsh does take the default beside a full subject."""
    is_trained = model.provenance.origin is Origin.TRAINED and model.theory == model.unedited.theory
    if model.profile and model.training:  # a learned profile shows whether its language goes by the textbook
        return is_trained and model.training.scores.get("train", {}).get("goal_rate", 0) >= _BY_THE_TEXTBOOK
    return is_trained and model.language is not None


def _textbook_subject(trace: Trace, probe: ProbeResult) -> int | None:
    """The default of “The dog barks” is third person singular too, but is not what the verb agrees with."""
    syntax, verb = trace.encoded.syntax, trace.sentence[probe.id]
    is_plain = syntax.names_every_role and not probe.lane.label and syntax.is_finite(verb)
    if not (is_plain and _answers_to_the_textbook(trace.model)):
        return None
    clause = syntax.clause_of(verb)
    if verb != clause.predicate and not has_finite_form(verb.features):
        return None  # as in “has been”
    subjects = clause.filling(Role.SUBJECT)
    return next((word.id for word in subjects if syntax.is_noun(word) and syntax.is_unmarked(word)), None)


def goals_that_fit(trace: Trace) -> list[set[int] | None]:
    """For each probe, the goals that would give the sentence's judgement. None is for a probe that has no say."""
    named, starred = [named_goal(trace, probe) for probe in trace.probes], trace.sentence.starred
    if not starred and any(goal is not None for goal in named):
        return [None if goal is None else {goal} for goal in named]
    searched = Searched(trace)
    candidates = [0, *(node for node, each in enumerate(searched.tree.nodes) if each.nominal)]
    fitting: list[set[int] | None] = []
    for check in searched.checks:
        if not check.shows:
            fitting.append(None)
            continue
        goals = {node for node in candidates if _would_agree(trace, check.probe, node) is (not starred)}
        if not starred and _textbook_subject(trace, check.probe):
            goals.discard(0)
        fitting.append(goals)
    return fitting


def _would_agree(trace: Trace, probe: ProbeResult, node: int) -> bool | None:
    """The word's other searches stay as they are, since one of those may license an argument."""
    others = [each for each in trace.searches(probe.id) if each is not probe]
    return judged_checks(Searched(trace, [ending_on(probe, node), *others]))[0].right
