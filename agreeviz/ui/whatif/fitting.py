"""Fitting the weights to a user's judgements."""

import json
import zlib
from functools import lru_cache, partial
from typing import NamedTuple

import streamlit as st

from agreeviz.draw.tables import html_table, pick
from agreeviz.errors import InputError
from agreeviz.jobs import in_turn
from agreeviz.search.analysis.fit import MOST_JUDGEMENTS, SHARE, StatedGoal, fit
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.model import Model
from agreeviz.search.weights import GROUPS, WeightKey, weight_of
from agreeviz.search.wording.explain import node_name, number, role
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.labels import Layer
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, submit
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import reporting
from agreeviz.ui.widgets.panels import marked_sentence, panel
from agreeviz.ui.widgets.sentence_picker import sentence_heading, sentence_picker
from agreeviz.ui.widgets.sliders import SliderScope

# Left free, these would let a fit tell examples apart by accidents such as a name's gender.
_FIXED_AT_FIRST = ("Part of speech", "Phi-features", "Joint weights", "Conjoined goals")
_LONGEST = 100  # words
_STATED, _FITTED = "judgements", "fit"


class _Fitted(NamedTuple):
    """The last fit. It is reported for as long as the judgements and the weights are as it left them."""

    checksum: int
    before: dict[WeightKey, float]  # the weights that it changed
    found: bool
    out_of_reach: list[int]
    in_conflict: list[int]


@lru_cache(maxsize=256)
def _tree(text: str) -> Sentence:
    return parse_treebank(text, "A judgement's tree")[0]


def _stated(state: AppState) -> list[StatedGoal]:
    stored: list[tuple[str, int, int, Layer]] = state.setting(_STATED, [], list[tuple[str, int, int, Layer]])
    judgements = (
        StatedGoal(_tree(text), probe, goal, layer) for text, probe, goal, layer in stored[:MOST_JUDGEMENTS]
    )
    return [
        j for j in judgements if 0 < j.probe <= len(j.sentence) <= _LONGEST and 0 <= j.goal <= len(j.sentence)
    ]


def _state(state: AppState, judgements: list[StatedGoal]) -> None:
    state.set(_STATED, [[to_conllu([sentence]), *rest] for sentence, *rest in judgements] or None)


def _add(state: AppState, new: StatedGoal) -> None:
    others = [other for other in _stated(state) if other._replace(goal=new.goal) != new]
    if len(others) >= MOST_JUDGEMENTS or len(new.sentence) > _LONGEST:
        raise InputError(
            f"A fit takes up to {MOST_JUDGEMENTS} judgements, on sentences of up to {_LONGEST} words."
        )
    _state(state, [*others, new])


def _remove(state: AppState, judgement: StatedGoal) -> None:
    _state(state, [other for other in _stated(state) if other != judgement])
    state.notice = Notice("info", "Removed the judgement.", partial(_add, state, judgement))


def fit_tab(state: AppState) -> SliderScope:
    judgements = _stated(state)
    st.write(
        "Say what each verb should agree with, and the app looks for the smallest change that gives it all."
    )
    sentence_picker(state)
    sentence_heading(state.sentence)
    with st.container(), reporting():
        _judgement_form(state)
    if judgements:
        panel(
            _listing(state.model, judgements),
            "judgement list",
            lambda row: _remove(state, judgements[int(row)]),
        )
        _fit_form(state, judgements)
    sentences = [state.sentence, *(judgement.sentence for judgement in judgements)]
    names = {name for sentence in sentences for name in state.trace(sentence).weights_that_matter()}
    return SliderScope(names, lambda: {"judgement list": {"html": _listing(state.model, judgements)}})


def _judgement_form(state: AppState) -> None:
    sentence, trace = state.sentence, state.trace()
    if not (main := trace.main_probe()):
        raise InputError("This sentence has no probe.")
    this = zlib.crc32(sentence.text.encode())

    def ask(label: str, nodes: list[int], default: int) -> int:
        """A word's number means nothing in the next sentence."""
        of, node = state.setting(label, (this, default), tuple[int, int])
        bound = Bound(
            label, node if of == this else default, lambda new: state.set(label, [this, new]), default
        )
        return controls.select(label, nodes, bound, word, width=220)

    def word(node: int) -> str:
        return f"{node} {node_name(sentence, node)}" if node else "nothing: the default"

    with st.container(horizontal=True, vertical_alignment="bottom"):
        probes, layer = list(dict.fromkeys(probe.id for probe in trace.probes)), None
        probe = ask("The probe", probes, main.id)
        goal = ask("should agree with", [0, *(other.id for other in sentence if other.id not in probes)], 0)
        if state.model.layers:
            layer = controls.select(
                "in the layer", state.model.layers, kept("layer", ""), lambda name: name or "plain", width=110
            )
        submit("Add judgement", partial(_add, state, StatedGoal(sentence, probe, goal, layer or None)))


def _listing(model: Model, judgements: list[StatedGoal]) -> str:
    rows = []
    for index, (sentence, probe, goal, layer) in enumerate(judgements):
        trace = trace_search(sentence, model)
        found = trace.probe(probe, layer)
        now = (
            "not a probe in this model"
            if not found
            else "✓ the same"
            if found.goal == goal
            else f"✗ {role(trace, found.goal)}"
        )
        rows.append(
            [
                index + 1,
                marked_sentence(sentence, [probe], [goal]),
                role(trace, goal),
                now,
                pick("Remove", index),
            ]
        )
    return html_table(["", "Sentence", "You say", "The model says", ""], rows, "av-examples")


def _checksum(state: AppState) -> int:
    inputs = [
        state.settings[state.page].get(_STATED),
        state.model_name,
        state.edits.weights,
        state.model.steps,
    ]
    return zlib.crc32(json.dumps([*inputs, state.model.theory.departures()], sort_keys=True).encode())


def _fit(state: AppState, judgements: list[StatedGoal], free: list[str]) -> None:
    model = state.model
    if not all(trace_search(sentence, model).probe(probe, layer) for sentence, probe, _, layer in judgements):
        raise InputError("Remove the judgements whose word is not a probe in this model.")
    with st.spinner("Fitting"), in_turn():
        result = fit(judgements, model, free)
    state.set_weights(result.weights or {})
    before = {name: weight_of(name, model.weights) for name in result.weights or {}}
    found = result.weights is not None
    state.set(
        _FITTED, list(_Fitted(_checksum(state), before, found, result.out_of_reach, result.in_conflict))
    )


def _fit_form(state: AppState, judgements: list[StatedGoal]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = kept("free weights", [group for group in GROUPS if group not in _FIXED_AT_FIRST], list[str])
        free = controls.several_of(st.multiselect, "Weights that may change", GROUPS, bound)
        submit("Fit", partial(_fit, state, judgements, free), type="primary")
    fitted: _Fitted | None = state.setting(_FITTED, None, _Fitted)
    if fitted and fitted.checksum == _checksum(state):
        _report(state, fitted)


def _report(state: AppState, result: _Fitted) -> None:
    def listed(indices: list[int]) -> str:
        return " and ".join(", ".join(str(index + 1) for index in indices).rsplit(", ", 1))

    no_proof = "This was a search and not a proof: other weights, or letting more of them change, might work."
    if result.out_of_reach:
        st.warning(
            f"In judgement {listed(result.out_of_reach)}, the goal is out of reach in {state.model.steps} steps."
        )
    elif len(result.in_conflict) == 1:
        st.warning(
            f"No weights were found even for judgement {listed(result.in_conflict)} on its own. {no_proof}"
        )
    elif not result.found:
        st.warning(
            f"No weights were found. Judgements {listed(result.in_conflict)} pull against each other: without any "
            f"one of them, the rest of these can be met. {no_proof}"
        )
    elif not result.before:
        st.success("The weights already give all your judgements.")
    else:
        st.success(
            f"These changes give each of your goals about {SHARE:.0%} of the attention or more. The sliders have them."
        )
        old = result.before
        new = {name: weight_of(name, state.model.weights) for name in old}
        names = sorted(new, key=lambda name: -abs(new[name] - old[name]))
        rows = [
            [plain_name(name), name, number(old[name]), number(new[name]), number(new[name] - old[name])]
            for name in names
        ]
        panel(html_table(["Weight", "", "Before", "After", "Change"], rows), "fit changes")
        button("Undo the fit", state.set_weights, old, state.model_name)
