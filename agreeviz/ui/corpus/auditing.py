"""A treebank's likely annotation errors, to be marked, fixed and downloaded."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st
from pydantic import NonNegativeInt

from agreeviz.corpus.audit import Audit, Suspect, audit, is_the_goals_own
from agreeviz.corpus.review import (
    CORRECTS,
    Decision,
    Review,
    decide,
    fingerprint,
    load_review,
    rebuilt_sentences,
)
from agreeviz.draw.tables import Html, bar, pick
from agreeviz.jobs import Job
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.build.edit_events import open_in_editor
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.limits import check_search
from agreeviz.ui.state.users import AuditRun
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.panels import csv_button, marked_sentence, paged_table
from agreeviz.ui.widgets.treebank_picker import show_problems, treebank_picker
from agreeviz.ui.widgets.uploading import open_menu

_OPENED = "opened group"
_ITSELF = "Learn from the treebank itself"


def audit_tab(state: AppState) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(state)
        sources = {False: _ITSELF, True: f"Use the model {state.model_name}"}
        with_model = controls.select(
            "Goals",
            sources,
            kept("audit with model", False),
            sources.__getitem__,
            label_visibility="collapsed",
            width=260,
        )
        open_menu(state)
    with st.container():
        show_problems(treebank)
    model, run = state.model if with_model else None, state.user.audit
    is_current = bool(run and run.treebank == treebank.identity and run.model == model)

    def start() -> None:
        if not state.user.is_owner:
            check_search(treebank, state.model)
        if state.user.audit:
            state.user.audit.job.cancel()
        job = state.user.start(lambda progress: audit(treebank, model, None, progress))
        state.user.audit = AuditRun(job, treebank.identity, model)

    if run and is_current and run.job.active:
        _watch(run.job)
    elif run and is_current and run.job.result:
        _show(state, run.job.result)
    else:
        if run and is_current and run.job.error:
            st.error(md(run.job.error))
        st.write(
            "An audit ranks the places where a probe and its goal clash, and says which word is likelier wrong. "
            "What you mark is saved, and the treebank itself is not changed."
        )
        button("Find the errors", start, type="primary", key=f"audit {treebank.identity}")


@st.fragment(run_every=0.6)
def _watch(job: Job[Audit]) -> None:
    if not job.active:
        st.rerun()
    st.progress(job.progress, "Waiting for another job to finish" if job.state == "waiting" else "Auditing")
    button("Cancel", job.cancel)


def _show(state: AppState, result: Audit) -> None:
    treebank = result.treebank
    review, rebuilt = (
        load_review(state.user.workspace, treebank.name),
        rebuilt_sentences(state.user.trees.treebank),
    )
    name, opened = state.setting(_OPENED, ("", 0), tuple[str, NonNegativeInt])
    if name == treebank.name and opened < len(result.groups):
        group = result.groups[opened]
        with st.container(horizontal=True, vertical_alignment="center"):
            button("Back to all rows", state.set, _OPENED, None)
            st.markdown(f"**{md(group.cause)}**")
        _table(
            state,
            treebank,
            "suspects",
            [(each.in_words(), [each]) for each in group.suspects],
            review,
            rebuilt,
        )
    else:
        st.caption(md(f"{result.summary()} The probe is underlined and its goal highlighted."))
        _table(state, treebank, "causes", result.groups, review, rebuilt)

    def corrected() -> str:
        store = state.user.treebanks
        text = store.text(treebank.name) if treebank.name in store.names() else None
        return review.corrected_text(treebank, text, rebuilt)

    changed = {each.pair.position for each in result.suspects if _is_changed(each.sentence, review, rebuilt)}
    decisions = [review.decision(each) or "" for each in result.suspects]
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download the corrected treebank", corrected, f"{treebank.name}.conllu", type="primary")
        csv_button(pd.DataFrame(result.to_dicts()).assign(decision=decisions), "suspects", "Suspects as CSV")
        st.caption(f"{counted(len(changed), 'sentence')} corrected. All other lines stay as they are.")


def _is_changed(sentence: Sentence, review: Review, rebuilt: Mapping[str, Sentence]) -> bool:
    key = fingerprint(sentence)
    return (key in rebuilt or key in review.marks) and review.corrected(sentence, rebuilt) != sentence


def _table(
    state: AppState,
    treebank: Treebank,
    key: str,
    rows: Sequence[tuple[str, list[Suspect]]],
    review: Review,
    rebuilt: Mapping[str, Sentence],
) -> None:
    def row(index: int) -> list[object]:
        cause, suspects = rows[index]
        first, decided = suspects[0], {review.decision(each) for each in suspects}
        buttons = [
            pick(label, f"{decision} {index}", decided == {decision}, f"row {index + 1}")
            for decision, label in _choices(suspects).items()
        ]
        if len(suspects) > 1:
            buttons.append(pick(f"See all {len(suspects):,}", f"open {index}"))
        else:
            is_rebuilt = fingerprint(first.sentence) in rebuilt
            label = "Fixed in Build" if is_rebuilt else "Fix in Build"
            buttons = [*([] if is_rebuilt else buttons), pick(label, f"build {index}", is_rebuilt)]
        sentence = marked_sentence(first.sentence, [first.pair.probe], [first.pair.goal])
        return [bar(first.confidence, f"{first.confidence:.0%}"), cause, sentence, Html(" ".join(buttons))]

    def picked(value: str) -> None:
        action, index = value.split()
        suspects = rows[int(index)][1]
        if action == "open":
            state.set(_OPENED, [treebank.name, int(index)])
        elif action == "build":
            _open_in_build(state, suspects[0], review)
        for decision in (each for each in _choices(suspects) if each == action):
            again = all(review.decision(each) == decision for each in suspects)
            decide(
                state.user.workspace,
                treebank.name,
                [(each, None if again else decision) for each in suspects],
            )

    header = ["Confidence", "What", "Sentence", "Your decision"]
    paged_table(key, header, len(rows), row, picked, (treebank.name, len(rows)), 6, "av-examples av-audit")


def _choices(suspects: Sequence[Suspect]) -> dict[Decision, str]:
    """The likelier error first."""
    choices: dict[Decision, str] = {"probe": "Probe is wrong"}
    if all(is_the_goals_own(each.sentence, each.pair) for each in suspects):
        goal: dict[Decision, str] = {"goal": "Goal is wrong"}
        choices = goal | choices if suspects[0].blames_goal else choices | goal
    return choices | {"fine": "Fine"}


def _open_in_build(state: AppState, suspect: Suspect, review: Review) -> None:
    key = fingerprint(suspect.sentence)
    if saved := state.user.trees.name_of(rebuilt_sentences(state.user.trees.treebank).get(key)):
        open_in_editor(state, saved)
    else:
        copy = review.corrected(suspect.sentence, {}).with_meta(model=state.model_name, **{CORRECTS: key})
        state.show(copy, suspect.pair.probe)
    state.drafts.selected = suspect.culprit.id
    state.go_to("build")
