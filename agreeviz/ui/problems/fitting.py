"""Fitting a theory's weights to the judgements of a problem set."""

import json
import zlib
from functools import partial
from typing import NamedTuple

import streamlit as st

from agreeviz.draw.tables import html_table
from agreeviz.jobs import in_turn
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.analysis.fit import fit
from agreeviz.search.weights import GROUPS, WeightKey, weight_of
from agreeviz.search.wording.explain import number, probe_name
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.gallery import stated_controller, with_controller
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.open_set import change_set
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
            _report(state, fitted)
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
                change_set(state, lambda problems: problems.with_example(sentence, named))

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
    shown = [f"({name})" for name in names[:_NAMED]] + [f"{len(names) - _NAMED} more"] * (len(names) > _NAMED)
    return md(" and ".join(", ".join(shown).rsplit(", ", 1)))


def _report(state: AppState, result: _Fitted) -> None:
    judgements = "the other judgements" if result.beyond else "all your judgements"
    if result.beyond:
        st.warning(
            f"No weights can give {_listed(result.beyond)}: the tree is unfinished, or no goal within "
            f"{state.model.steps} steps would give the judgement."
        )
    if not result.found:
        pull = "even on its own" if len(result.in_conflict) == 1 else "together"
        st.warning(
            f"No weights were found that give {_listed(result.in_conflict)} {pull}. This was a search and not a proof: "
            "other weights, or letting more of them change, might work."
        )
    elif not result.before:
        st.success(f"The weights already give {judgements}.")
    else:
        st.success(f"These changes give {judgements}. The sliders have them.")
        old = result.before
        new = {name: weight_of(name, state.model.weights) for name in old}
        names = sorted(new, key=lambda name: -abs(new[name] - old[name]))
        rows = [
            [plain_name(name), name, number(old[name]), number(new[name]), number(new[name] - old[name])]
            for name in names
        ]
        panel(html_table(["Weight", "", "Before", "After", "Change"], rows), "fit changes")
        button("Undo the fit", state.set_weights, old, state.model_name)
