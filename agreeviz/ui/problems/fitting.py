"""Fitting a theory's weights to the judgements of a problem set."""

import json
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import streamlit as st

from agreeviz.draw.tables import html_table
from agreeviz.jobs import in_turn
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.analysis.fit import fit
from agreeviz.search.model.choosing import NO_GRAMMAR
from agreeviz.search.weights import GROUPS, WeightKey, weight_of
from agreeviz.search.wording.explain import number, probe_name
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.controllers import stated_controller, with_controller
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.problems.example import change_example
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, submit
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.panels import panel

# Left free, these would let a fit tell examples apart by accidents such as a name's gender.
_FIXED_AT_FIRST = ("Part of speech", "Phi-features", "Joint weights", "Conjoined goals")
_FITTED, _ANY = "fit", -1
_NAMED, _MOST_PROBES = 12, 8


class _Fitted(NamedTuple):
    """The last fit. It is reported for as long as the examples and the weights are as it left them."""

    checksum: int
    before: dict[WeightKey, float]  # the weights that it changed
    found: bool
    beyond: list[str]
    in_conflict: list[str]


def fit_view(state: AppState, problems: ProblemSet, sentence: Sentence) -> None:
    if state.model_name == NO_GRAMMAR or not problems.theories:
        st.write("Add a theory first: a fit starts from its weights.")
        return
    st.write(
        md(f"Find the least change to {state.model_name} that derives the good examples and no starred one.")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = kept("free weights", [group for group in GROUPS if group not in _FIXED_AT_FIRST], list[str])
        free = controls.several_of(st.multiselect, "Weights that may change", GROUPS, bound)
        submit("Fit", partial(_fit, state, problems, free), type="primary")
    fitted: _Fitted | None = state.setting(_FITTED, None, _Fitted)
    with st.container():
        if fitted and fitted.checksum == _checksum(state, problems):
            _report(state, problems, fitted)
    if not sentence.judgement:
        _goals(state, sentence)


def _goals(state: AppState, sentence: Sentence) -> None:
    probes = state.trace(sentence).probes
    names = {_ANY: "any noun that fits", 0: "nothing: the default"}
    names |= {
        word.id: f"{word.id} {sentence.name_of(word.id)}"
        for word in sentence
        if word.id not in {p.id for p in probes}
    }
    st.caption(
        md(
            f"Where several nouns have the right features, you can name the goal. In example {sentence.sent_id}:"
        )
    )
    with st.container(horizontal=True):
        for probe in {(each.id, each.layer): each for each in probes[:_MOST_PROBES]}.values():

            def name(goal: int, word: int = probe.id, layer: str | None = probe.layer) -> None:
                named = with_controller(sentence, word, layer, None if goal == _ANY else goal)
                change_example(state, sentence, named, "naming a goal in")

            stated = stated_controller(sentence, sentence[probe.id], probe.layer)
            bound = Bound(
                f"goal {sentence.sent_id} {probe.id} {probe.layer}", _ANY if stated is None else stated, name
            )
            controls.select(
                md(f"{probe_name(sentence, probe)} should agree with"),
                names,
                bound,
                names.__getitem__,
                width=240,
            )


def _checksum(state: AppState, problems: ProblemSet) -> int:
    inputs = [problems.examples, state.model_name, state.edits.weights, state.model.steps]
    return zlib.crc32(json.dumps([*inputs, state.model.theory.departures()], sort_keys=True).encode())


def _fit(state: AppState, problems: ProblemSet, free: list[str]) -> None:
    model = state.model
    with st.spinner("Fitting"), in_turn():
        result = fit(problems.sentences, model, free)
    state.set_weights(result.weights or {})
    before = {name: weight_of(name, model.weights) for name in result.weights or {}}
    beyond, conflict = (
        [problems.sentences[at].sent_id for at in places] for places in (result.beyond, result.in_conflict)
    )
    state.set(
        _FITTED,
        list(_Fitted(_checksum(state, problems), before, result.weights is not None, beyond, conflict)),
    )


def _listed(names: list[str]) -> str:
    shown = [f"({name})" for name in names[:_NAMED]]
    if len(names) > _NAMED:
        shown.append(f"{len(names) - _NAMED} more")
    return md(" and ".join(", ".join(shown).rsplit(", ", 1)))


def _report(state: AppState, problems: ProblemSet, result: _Fitted) -> None:
    """The fit only steers each probe to a goal. What the weights give is for the grid's verdicts to say."""
    (cells,) = verdict_grid(problems.treebank, {state.model_name: state.model}).values()
    judged = {
        sentence.sent_id: cell.fits
        for sentence, cell in zip(problems.sentences, cells, strict=True)
        if sentence.starred or not sentence.judgement
    }
    missed = {number: fits for number, fits in judged.items() if not fits}
    for warning in _warnings(state, result, missed):
        st.warning(warning)
    judgements = "the other judgements" if missed else "all your judgements"
    if not judged:
        st.info("No example is plainly good or starred, so there is nothing to fit.")
    elif len(missed) < len(judged) and (result.found or not missed):
        st.success(
            f"These changes give {judgements}. The sliders have them."
            if result.before
            else f"The weights already give {judgements}."
        )
    if result.before:
        _changes(state, result.before)


def _warnings(state: AppState, result: _Fitted, missed: Mapping[str, bool | None]) -> Iterator[str]:
    """`missed` has False for a cell with a cross, and None for one with no mark."""
    if beyond := [number for number in result.beyond if number in missed]:
        yield (
            f"No weights can give {_listed(beyond)}: the verdict is undecided whatever the weights, "
            f"or no goal within {state.model.steps} steps would give the judgement."
        )
    if not result.found and missed:
        pull = "even on its own" if len(result.in_conflict) == 1 else "together"
        yield (
            f"No weights were found that give {_listed(result.in_conflict)} {pull}. This was a search and not a proof: "
            "other weights, or letting more of them change, might work."
        )
        return
    if wrong := [number for number, fits in missed.items() if fits is False and number not in beyond]:
        yield (
            f"The theory still gets {_listed(wrong)} wrong. Click a cell with ✗ to see why: "
            "it may take a switch under Theory, and not a weight."
        )
    if unsettled := [number for number, fits in missed.items() if fits is None and number not in beyond]:
        yield f"The theory leaves {_listed(unsettled)} open. Click a cell without a mark to see why."


def _changes(state: AppState, old: Mapping[WeightKey, float]) -> None:
    new = {name: weight_of(name, state.model.weights) for name in old}
    names = sorted(new, key=lambda name: -abs(new[name] - old[name]))
    rows = [
        [
            plain_name(name, state.model.grammar),
            number(old[name]),
            number(new[name]),
            number(new[name] - old[name]),
        ]
        for name in names
    ]
    panel(html_table(["Weight", "Before", "After", "Change"], rows), "fit changes")
    button("Undo the fit", state.set_weights, old, state.model_name)
