"""The few weights that come first beside a sentence: those that can change its goal."""

from itertools import chain, zip_longest
from typing import NamedTuple

from agreeviz.cache import SharedCache
from agreeviz.draw.search.player import shown_probes
from agreeviz.search.analysis.sweep import smallest_flips, steering_weights
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Trace, trace_search
from agreeviz.search.verdicts.verdict import judge
from agreeviz.search.weights import CASE_GROUP, GROUPS, WeightKey, in_group_order
from agreeviz.trees.sentence import base_relation
from agreeviz.ui.state.app_state import AppState

_FEW = 6
_MOST_WORDS_TRIED = 150  # past this, trying each weight would hold up the picture
_MECHANISMS = GROUPS[: GROUPS.index(CASE_GROUP)]
# These decide what comes of the goals that are met, so they can change a verdict while the goal stays.
_AFTER_THE_GOAL = ("stop", "narrow", "resolve")
_ARGUMENTS = ("nsubj", "obj", "iobj", "xcomp", "ccomp", "subj", "comp")


class Leading(NamedTuple):
    first: list[WeightKey]
    in_reach: set[WeightKey]  # those of every move that some probe of the sentence can make


_chosen = SharedCache[Leading](256, lambda _: 1)


def leading_weights(state: AppState) -> Leading:
    """By the model before any slider moved, so that none comes or goes under the hand."""
    model, sentence = state.base_model.edited({}, theory=state.edits.theory), state.sentence

    def choose() -> Leading:
        trace = trace_search(sentence, model)
        drawn = judge(trace).trace if state.analysed else trace
        return Leading(leading_in(drawn, state.view.probe), drawn.weights_that_matter())

    weights = tuple(model.weights.items())
    return _chosen.get(
        (sentence, model.encoding, model.steps, weights, state.analysed, state.view.probe), choose
    )


def leading_in(trace: Trace, word: int | None) -> list[WeightKey]:
    """A word with several markers has a search for each, and they take turns."""
    searches = shown_probes(trace, word or None)
    after = [
        key
        for key in in_group_order(trace.weights_that_matter())
        if key.kind in _AFTER_THE_GOAL and key in trace.model.weights
    ]
    in_turns = chain.from_iterable(zip_longest(*(_ranked(trace, probe) for probe in searches)))
    steering = [key for key in dict.fromkeys(in_turns) if key and key not in after]
    return after + steering[: max(_FEW - len(after), _FEW // 2)]


def _ranked(trace: Trace, probe: ProbeResult) -> list[WeightKey]:
    """What a linguist would try first, and within each kind the smallest change first."""

    def kind(key: WeightKey) -> int:
        if key.group in _MECHANISMS and trace.model.weights.get(key):
            return 0
        if key.group == CASE_GROUP:
            return 1
        if key.is_joint:
            return 6
        if key.kind == "default":
            return 2
        if key.kind == "down":
            return 3 if base_relation(key.value) in _ARGUMENTS else 4
        return 5

    if len(trace.sentence) > _MOST_WORDS_TRIED:
        return sorted(in_group_order(steering_weights(trace, probe)), key=kind)
    return sorted((flip.weight for flip in smallest_flips(trace, probe)), key=kind)
