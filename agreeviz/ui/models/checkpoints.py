"""The tabs of the Checkpoints page."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st
from pydantic import NonNegativeInt

from agreeviz.corpus.constructions import constructions
from agreeviz.corpus.finding import find
from agreeviz.draw.checkpoints import MOST_BARS, curves, preferences_chart, weights_chart
from agreeviz.draw.tables import bar, html_table, pick
from agreeviz.search.analysis.treebank_search import accuracy_by
from agreeviz.search.model.model import Model
from agreeviz.search.model.provenance import Origin
from agreeviz.search.weights import GROUPS, in_group_order, weight_of
from agreeviz.search.wording.naming import name_result
from agreeviz.search.wording.preferences import describe_preferences, preferences
from agreeviz.search.wording.profile_words import learned_profile
from agreeviz.search.wording.scores import GOAL_RATE, baselines, recorded
from agreeviz.search.wording.weight_names import plain_name
from agreeviz.trees.labels import relation_name
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.models.opening import open_an_example
from agreeviz.ui.models.scrubber import epoch_slider
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import chart, md
from agreeviz.ui.widgets.panels import csv_button, marked_sentence, paged_table, panel
from agreeviz.ui.widgets.pickers.model import (
    describe_model,
    language_menu,
    short_list,
    show_slips,
    show_unseen,
)
from agreeviz.ui.widgets.pickers.pattern import pattern_box, pattern_menu
from agreeviz.ui.widgets.pickers.sentence import sentence_heading, sentence_picker
from agreeviz.ui.widgets.pickers.treebank import treebank_picker
from agreeviz.ui.widgets.player import show_search, side_by_side
from agreeviz.ui.widgets.steps.adding import add_to_lesson
from agreeviz.ui.widgets.treebank_loading import load_search


def model_summary(state: AppState) -> None:
    model = state.base_model
    facts = [describe_model(model)]
    if model.training:
        split = "test" if "test" in model.training.scores else "dev"
        if scores := model.training.scores.get(split):
            right = (
                "Before it was edited, right"
                if state.edits or model.provenance.origin is Origin.EDITED
                else "Right"
            )
            probes = "test probes" if split == "test" else "validation probes"
            facts.append(f"{right} {recorded(scores, probes)} Seed {model.training.seed}.")
    name = name_result(state.model).brief()
    facts += [model.credit or "", (f"The tabs show {name.full}." if name.changes else "")]
    st.caption(md(" ".join(filter(None, facts))))
    show_slips(model)


def _preferences(models: Mapping[str, Model]) -> None:
    words, picture = st.columns(2, gap="large")
    for name, model in models.items():
        words.markdown(f"**{md(name)}.** {md(describe_preferences(model))}")
    words.caption(
        "This is read off the model's own searches of small clauses. Adding the same number to every move "
        "changes nothing, so a single weight means little on its own."
    )
    with picture:
        chart(preferences_chart({name: preferences(model) for name, model in models.items()}), "preferences")


def _weights(models: Mapping[str, Model]) -> None:
    first = next(iter(models.values()))
    seen = first.training.seen if first.training else {}
    common = bool(seen) and controls.field(
        st.toggle, "Hide weights seen fewer than 10 times", kept("hide rare", True)
    )
    if seen:
        st.caption("In brackets: how many words of the training data each weight applies to.")
    columns, heights = st.columns(3), [0, 0, 0]
    for group in GROUPS:
        if figure := weights_chart(models, group, 10 * common):
            shortest = heights.index(min(heights))
            heights[shortest] += figure.layout.height
            with columns[shortest]:
                cut = len(figure.data[0].x) == MOST_BARS
                st.markdown(f"**{group}**" + (f" (the {MOST_BARS} largest; the CSV has all)" if cut else ""))
                chart(figure, f"weights {group}")
    names = in_group_order({name for model in models.values() for name in model.weights})
    table = pd.DataFrame(
        {"weight": names, "meaning": map(plain_name, names), "group": [key.group for key in names]}
    )
    values = {
        f"in {title}": [weight_of(name, model.weights) for name in names] for title, model in models.items()
    }
    csv_button(table.assign(**values, seen=table["weight"].map(seen)), "weights")


def weights_tab(state: AppState) -> None:
    models = {name_result(state.model).short: state.model}
    _preferences(models)
    if learned := learned_profile(state.model):
        with st.expander("What it learned of the language", expanded=True):
            st.markdown("\n".join(f"- {md(sentence)}" for sentence in learned))
    _weights(models)


def history_tab(state: AppState) -> None:
    model = state.base_model
    if not (model.training and len(model.training.history) > 1):
        st.info("This model has no checkpoints. Choose one that has, such as hindi.")
        return
    open_an_example(state)
    sentence_picker(state)
    sentence_heading(state.sentence)
    _scrubber(state, model)


@st.fragment
def _scrubber(state: AppState, model: Model) -> None:
    assert model.training
    checkpoints = {checkpoint.epoch: checkpoint for checkpoint in model.training.history}
    picture, side = st.columns([3, 2], gap="medium")

    def at(epoch: int) -> Model:
        return model.model_copy(update={"weights": checkpoints[epoch].weights}).named(
            f"{model.name} at epoch {epoch}"
        )

    with side:
        epoch = epoch_slider(state, list(checkpoints), model.training.best_epoch, at)
        chart(curves(model.training.history, epoch), "history curves")
        scored = f"Right for {checkpoints[epoch].dev_accuracy:.1%} of validation probes."
        st.write(md(f"{scored} {describe_preferences(at(epoch))}"))
    with picture:
        show_search(state.trace(model=at(epoch)), state.view)
        add_to_lesson(state, model=at(epoch))


def _other_model(state: AppState, unedited: str) -> str:
    """At first, the model before its edits, or else a relative: hindi for hindi-hdtb."""
    kin = state.model_name.partition("-")[0]
    others = [unedited] if state.edits else []
    others += sorted(short_list(state), key=lambda name: not name.startswith(kin))
    others.remove(state.model_name)
    bound = kept("compare with", others[0])
    if bound.value not in (*others, state.model_name) and bound.value in state.store.names():
        others.append(bound.value)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        other = controls.select("Compare with", others, bound, width=320)
        language_menu(bound.on_change, "Or with a language's", width=220)
    return other


def compare_tab(state: AppState) -> None:
    unedited = f"{state.model_name} without my edits"
    other = _other_model(state, unedited)
    models = {
        name_result(state.model).short: state.model,
        other: state.base_model if other == unedited else state.store.load(other),
    }
    open_an_example(state)
    sentence_picker(state)
    side_by_side(state.sentence, models, state.view)
    add_to_lesson(state)
    _preferences(models)
    _weights(models)


def accuracy_tab(state: AppState) -> None:
    with st.container(horizontal=True):
        treebank, typed = treebank_picker(state), pattern_menu(state, "All probes")
    with st.container():
        found = pattern_box(state, treebank, typed)
    searched = load_search(state, treebank, None if found is None else found.selection)
    if not searched.marked.any():
        st.info(md(f"No probe in {treebank.name} is marked for {' or '.join(state.model.encoding.valued)}."))
        return
    if state.base_model.training and treebank.name in state.base_model.training.data:
        st.warning("The model was trained on this treebank, so it will do worse on new sentences.")
    show_unseen(treebank, state.model)
    outcome, name = searched.outcome(state.model), name_result(state.model, *treebank)
    each = (
        {}
        if typed
        else {known.title: find(treebank, pattern).selection for pattern, known in constructions().items()}
    )
    table, wrong = accuracy_by(searched, outcome, each)
    chosen = min(state.setting("error group", 0, NonNegativeInt), len(table) - 1)
    rows = [
        [
            by,
            relation_name(value) if by == "Goal" else value,
            probes,
            bar(accuracy, f"{accuracy:.1%}"),
            f"{baseline:.1%}",
            pick(errors, index, index == chosen, f"errors in {by} {value}") if errors else 0,
        ]
        for index, (by, value, probes, accuracy, baseline, errors) in enumerate(
            table.astype(object).to_numpy()
        )
    ]
    figures, examples = st.columns([2, 3], gap="medium")
    with figures:
        panel(
            html_table(list(table.columns), rows),
            "accuracy",
            lambda row: state.set("error group", int(row)),
        )
        goals = "" if searched.goal_rate(outcome) is None else f"The second row is the goal rate. {GOAL_RATE}"
        st.caption(f"{md(str(name.brief()))} {goals} {baselines(*searched.baselines())}")
        csv_button(table.assign(**name.columns()), "accuracy")
    with examples:
        errors = searched.table(outcome)[wrong[chosen]]
        if errors.empty:
            st.success("No errors.")
            return
        st.caption(md(f"Errors: {table['Value'][chosen]}. The probe is underlined and its goal highlighted."))
        _list_errors(state, treebank, errors, chosen)
        csv_button(errors.drop(columns=["position", "marked", "right"]).assign(**name.columns()), "errors")


def _list_errors(state: AppState, treebank: Treebank, errors: pd.DataFrame, group: int) -> None:
    def row(index: int) -> list[object]:
        error = errors.iloc[index]
        sentence = marked_sentence(treebank.sentences[error.position], [error.probe], [error.goal])
        return [
            pick("Explore", f"{error.position} {error.probe}"),
            sentence,
            error.role,
            error.predicted,
            error.own,
        ]

    def explore(value: str) -> None:
        state.open(treebank, *map(int, value.split()))
        state.go_to("explore")

    header = ["", "Sentence", "Goal", "Predicted", "In the sentence"]
    paged_table("errors", header, len(errors), row, explore, (treebank.name, state.model_name, group))
