"""A treebank's likely annotation errors, to be marked, fixed and downloaded."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st
from pydantic import NonNegativeInt

from agreeviz.corpus.audit import Audit, Group, Suspect, audit, is_the_goals_own
from agreeviz.corpus.corrections import CORRECTS, Corrections
from agreeviz.corpus.review import Decision, decide, fingerprint, load_review
from agreeviz.draw.tables import Html, bar, pick, to_csv
from agreeviz.editing.edits import still_needs
from agreeviz.jobs import Job
from agreeviz.search.wording.naming import name_result
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.build.edit_events import open_in_editor
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.limits import check_search
from agreeviz.ui.state.users import AuditRun
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, download
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import counted, md
from agreeviz.ui.widgets.panels import marked_sentence, paged_table
from agreeviz.ui.widgets.pickers.treebank import show_problems, treebank_picker
from agreeviz.ui.widgets.uploading import open_menu

_OPENED = "opened group"
_ITSELF = "Learn from the treebank itself"


def audit_tab(state: AppState) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        treebank = treebank_picker(state)
        sources = {False: _ITSELF, True: f"Use the model {name_result(state.model).short}"}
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
    review = load_review(state.user.workspace, treebank.name)
    corrections = Corrections(result, review, state.user.trees.treebank)
    name, opened = state.setting(_OPENED, ("", 0), tuple[str, NonNegativeInt])
    if name == treebank.name and opened < len(result.groups):
        group = result.groups[opened]
        with st.container(horizontal=True, vertical_alignment="center"):
            button("Back to all rows", state.set, _OPENED, None)
            st.markdown(f"**{md(group.cause)}**")
        _table(state, "suspects", [Group(each.in_words(), [each]) for each in group.suspects], corrections)
    else:
        st.caption(
            md(f"{result.summary()} {result.credit} The probe is underlined and its goal highlighted.")
        )
        _table(state, "causes", result.groups, corrections)
    with st.container():
        _unfinished(state, corrections)
    _downloads(state, corrections)


def _unfinished(state: AppState, corrections: Corrections) -> None:
    for sentence, tree in corrections.unfinished.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                md(
                    f"Your edits in Build to sentence {sentence.sent_id} stay out of the download until its tree "
                    f"is finished. It still needs {'; '.join(still_needs(tree)) or 'a root'}."
                )
            )
            key = f"finish {fingerprint(sentence)}"
            button("Finish it in Build", _open_in_build, state, corrections, sentence, key=key)


def _downloads(state: AppState, corrections: Corrections) -> None:
    result, workspace = corrections.audit, state.user.workspace
    name = result.treebank.name

    def corrected() -> bytes:
        is_uploaded = name in workspace.names("treebanks")
        return corrections.as_file(workspace.read("treebanks", name) if is_uploaded else None)

    def suspects() -> bytes:
        decisions = [
            "fixed in Build"
            if corrections.is_fixed_in_build(each)
            else corrections.review.decision(each) or ""
            for each in result.suspects
        ]
        return to_csv(pd.DataFrame(result.to_dicts()).assign(decision=decisions, found_by=result.credit))

    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download the corrected treebank", corrected, f"{name}.conllu", type="primary")
        download("Suspects as CSV", suspects, "suspects.csv")
        st.caption(f"{counted(len(corrections.changed), 'sentence')} corrected. The others stay as they are.")


def _table(state: AppState, key: str, rows: Sequence[Group], corrections: Corrections) -> None:
    name = corrections.audit.treebank.name

    def row(index: int) -> list[object]:
        cause, suspects = rows[index]
        first = suspects[0]
        sentence = marked_sentence(first.sentence, [first.pair.probe], [first.pair.goal])
        confidence = bar(first.confidence, f"{first.confidence:.0%}")
        return [confidence, cause, sentence, _buttons(corrections, suspects, index)]

    def picked(value: str) -> None:
        action, index = value.split()
        suspects = rows[int(index)].suspects
        if action == "open":
            state.set(_OPENED, [name, int(index)])
        elif action == "build":
            _open_in_build(state, corrections, suspects[0].sentence, suspects[0].pair.probe)
            state.drafts.selected = suspects[0].culprit.id
        for decision in (each for each in _choices(suspects) if each == action):
            if unfixed := [each for each in suspects if not corrections.is_fixed_in_build(each)]:
                decide(state.user.workspace, name, unfixed, decision, grouped=len(suspects) > 1)

    header = ["Confidence", "What", "Sentence", "Your decision"]
    paged_table(key, header, len(rows), row, picked, (name, len(rows)), 6, "av-examples av-audit")


def _buttons(corrections: Corrections, suspects: Sequence[Suspect], index: int) -> Html:
    review = corrections.review
    unfixed = [each for each in suspects if not corrections.is_fixed_in_build(each)]
    shown = review.shown(unfixed)
    parts: list[str] = [
        pick(label, f"{decision} {index}", decision == shown, f"row {index + 1}")
        for decision, label in _choices(suspects).items()
        if unfixed
    ]
    if len(suspects) == 1:
        parts.append(pick("Fix in Build" if unfixed else "Fixed in Build", f"build {index}", not unfixed))
    else:
        parts.append(pick(f"See all {len(suspects):,}", f"open {index}"))
        if apart := len(suspects) - sum(not review.decided_alone(each) for each in unfixed):
            parts.append(f"<small>{apart:,} decided one by one</small>")
    return Html(" ".join(parts))


def _choices(suspects: Sequence[Suspect]) -> dict[Decision, str]:
    """The likelier error first."""
    choices: dict[Decision, str] = {"probe": "Probe is wrong"}
    if all(is_the_goals_own(each.sentence, each.pair) for each in suspects):
        goal: dict[Decision, str] = {"goal": "Goal is wrong"}
        choices = goal | choices if suspects[0].blames_goal else choices | goal
    return choices | {"fine": "Fine"}


def _open_in_build(
    state: AppState, corrections: Corrections, sentence: Sentence, probe: int | None = None
) -> None:
    key = fingerprint(sentence)
    if saved := state.user.trees.name_of(corrections.tree_for(sentence)):
        open_in_editor(state, saved)
    else:
        state.show(sentence.with_meta(model=state.model_name, **{CORRECTS: key}), probe)
    if any(mark.word for mark in corrections.review.marks.get(key, {}).values()):
        state.notice = Notice(
            "info", "What you marked in the audit is not shown here. The download has both."
        )
    state.go_to("build")
