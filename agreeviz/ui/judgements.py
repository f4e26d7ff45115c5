"""Fitting the weights to a user's judgements."""

import streamlit as st

from agreeviz.draw.tables import html_table, pick
from agreeviz.errors import InputError
from agreeviz.jobs import in_turn
from agreeviz.search.explain import node_name, number, role
from agreeviz.search.fit import MOST_JUDGEMENTS, SHARE, Fit, Judgement, fit
from agreeviz.search.model import Model
from agreeviz.search.trace import trace_search
from agreeviz.search.weights import GROUPS, plain_name, weight_of
from agreeviz.ui.desk import Desk
from agreeviz.ui.panels import marked_sentence, panel
from agreeviz.ui.picker import sentence_heading, sentence_picker
from agreeviz.ui.sliders import Wiring
from agreeviz.ui.widgets import reporting

# Left free, these would let a fit tell examples apart by accidents such as a name's gender.
_FIXED_AT_FIRST = ("Part of speech", "Phi-features", "Joint weights", "Conjoined goals")
_LONGEST = 100  # words


def fit_tab(desk: Desk) -> Wiring:
    judgements: list[Judgement] = st.session_state.setdefault("judgements", [])
    st.write(
        "Say what each verb should agree with, and the app looks for the smallest change that gives it all."
    )
    sentence_picker(desk)
    sentence_heading(desk.sentence)
    with st.container(), reporting():
        _add(desk, judgements)
    if judgements:
        panel(_listing(desk.model, judgements), "judgement list", lambda row: judgements.pop(int(row)))
        _fit(desk, judgements)
    sentences = [desk.sentence, *(judgement.sentence for judgement in judgements)]
    names = {
        name for sentence in sentences for name in trace_search(sentence, desk.model).weights_that_matter()
    }
    return Wiring(names, lambda: {"judgement list": {"html": _listing(desk.model, judgements)}})


def _add(desk: Desk, judgements: list[Judgement]) -> None:
    sentence, trace = desk.sentence, trace_search(desk.sentence, desk.model)
    if not (main := trace.main_probe()):
        raise InputError("This sentence has no probe.")

    def word(node: int) -> str:
        return f"{node} {node_name(sentence, node)}" if node else "nothing: the default"

    with st.container(horizontal=True, vertical_alignment="bottom"):
        probes = list(dict.fromkeys(probe.id for probe in trace.probes))
        probe = st.selectbox("The probe", probes, probes.index(main.id), format_func=word, width=220)
        goals = [0, *(other.id for other in sentence if other.id not in probes)]
        goal = st.selectbox("should agree with", goals, format_func=word, width=220)
        layer = st.selectbox("in the layer", desk.model.layers, width=110) if desk.model.layers else ""
        adding = st.button("Add judgement")
    if adding:
        others = [other for other in judgements if (*other[:2], other.layer) != (sentence, probe, layer)]
        if len(others) >= MOST_JUDGEMENTS or len(sentence) > _LONGEST:
            raise InputError(
                f"A fit takes up to {MOST_JUDGEMENTS} judgements, on sentences of up to {_LONGEST} words."
            )
        judgements[:] = [*others, Judgement(sentence, probe, goal, layer)]


def _listing(model: Model, judgements: list[Judgement]) -> str:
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


def _fit(desk: Desk, judgements: list[Judgement]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        free = st.multiselect(
            "Weights that may change", GROUPS, [g for g in GROUPS if g not in _FIXED_AT_FIRST]
        )
        if st.button("Fit", type="primary"):
            model = desk.model
            if not all(
                trace_search(sentence, model).probe(probe, layer) for sentence, probe, _, layer in judgements
            ):
                raise InputError("Remove the judgements whose word is not a probe in this model.")
            with st.spinner("Fitting"), in_turn():
                result = fit(judgements, model, free)
            desk.set_weights(result.weights or {})
            st.session_state["fit"] = list(judgements), desk.model.weights, model, result
            st.rerun()
    fitted, weights, before, result = st.session_state.get("fit", [None] * 4)
    if fitted == judgements and weights == desk.model.weights:
        _report(desk, before, result)


def _report(desk: Desk, before: Model, result: Fit) -> None:
    def listed(indices: list[int]) -> str:
        return " and ".join(", ".join(str(index + 1) for index in indices).rsplit(", ", 1))

    no_proof = "This was a search and not a proof: other weights, or letting more of them change, might work."
    if result.out_of_reach:
        st.warning(
            f"In judgement {listed(result.out_of_reach)}, the goal is out of reach in {before.steps} steps."
        )
    elif len(result.in_conflict) == 1:
        st.warning(
            f"No weights were found even for judgement {listed(result.in_conflict)} on its own. {no_proof}"
        )
    elif result.weights is None:
        st.warning(
            f"No weights were found. Judgements {listed(result.in_conflict)} pull against each other: without any "
            f"one of them, the rest of these can be met. {no_proof}"
        )
    elif not result.weights:
        st.success("The weights already give all your judgements.")
    else:
        st.success(
            f"These changes give each of your goals about {SHARE:.0%} of the attention or more. The sliders have them."
        )
        old = {name: weight_of(name, before.weights) for name in result.weights}
        new = result.weights
        names = sorted(new, key=lambda name: -abs(new[name] - old[name]))
        rows = [
            [plain_name(name), name, number(old[name]), number(new[name]), number(new[name] - old[name])]
            for name in names
        ]
        panel(html_table(["Weight", "", "Before", "After", "Change"], rows), "fit changes")
        st.button("Undo the fit", on_click=desk.set_weights, args=[old])
