"""The parts of the Train page."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from agreeviz.draw.checkpoints import curves
from agreeviz.errors import MAX_STEPS, InputError
from agreeviz.experiments.bundled import SYNTHETIC_SETTINGS
from agreeviz.jobs import Job
from agreeviz.search.blank import (
    EXTENDED_STEPS,
    blank_model,
    probe_features,
    suggested_features,
)
from agreeviz.search.model import VERBAL, Checkpoint, Model
from agreeviz.search.reading import reading
from agreeviz.search.training import MAX_EPOCHS, MAX_SEED, Settings, hold_out, hold_out_note, train
from agreeviz.trees.labels import PHI_FEATURES, UPOS, unlayered
from agreeviz.trees.language import guess_language
from agreeviz.trees.profile import Profile, bundled_profile, parse_profile, profile_codes
from agreeviz.trees.shelf import SYNTHETIC
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.desk import Desk, serves_a_room
from agreeviz.ui.navigation import go_to
from agreeviz.ui.opening import upload_treebank
from agreeviz.ui.sources import load_source, show_problems, source_names
from agreeviz.ui.widgets import chart, counted, md

_HELD_OUT, _NO_PROFILE, _OWN_PROFILE = "The end of the training data", "None", "My own file"
_MOST_FOR_A_VISITOR = 30_000_000  # words × epochs × steps: the default settings on 1,400 Hindi sentences


@dataclass
class Run:
    job: Job[str]  # its result is the name that the model was saved under
    history: list[Checkpoint]
    epochs: int
    source: str


def training_form(desk: Desk) -> None:
    def after_upload(treebank: Treebank | None) -> None:
        if treebank:
            st.session_state["train on"] = treebank.name

    with st.expander("Upload a treebank"):
        after_upload(upload_treebank(desk, "train upload"))
    names = source_names(desk)
    start = names.index(desk.source if desk.source in desk.shelf.names() else SYNTHETIC)
    left, right = st.columns(2)
    source = left.selectbox("Train on", names, start, key="train on", persist_state="session")
    treebank = load_source(desk, source)
    show_problems(treebank)
    others = [_HELD_OUT, *(name for name in desk.shelf.names() if name != source)]
    partner = source.replace("train", "dev")
    dev = right.selectbox("Validate on", others, others.index(partner) if partner in others else 0)
    language, profile = _profile(treebank)
    given = profile or (bundled_profile(language) if language else None)

    left, right = st.columns(2)
    probes = tuple(left.multiselect("Words that probe", list(UPOS), VERBAL, format_func=UPOS.__getitem__))
    _, counts = probe_features(treebank.sentences, probes)
    suggested = suggested_features(treebank.sentences, probes, given)
    offered = sorted(counts, key=lambda feature: (unlayered(feature) not in PHI_FEATURES, feature))
    features = right.multiselect(
        "Features that agree", offered, [name for name in suggested if name in counts]
    )
    settings = SYNTHETIC_SETTINGS if source == SYNTHETIC else Settings()
    extended = st.toggle(
        "Extended model",
        help="This project's extension: joint weights, such as relation × Case, and resolved conjuncts.",
    )
    columns = st.columns([2, 2, 2, 3])
    steps = columns[0].number_input(
        "Steps", 1, MAX_STEPS, EXTENDED_STEPS if extended else 3, help="How many moves the search makes."
    )
    epochs = columns[1].number_input(
        "Epochs", 1, MAX_EPOCHS, settings.epochs, 100, help="Passes over the data."
    )
    seed = columns[2].number_input("Seed", 0, MAX_SEED, 0, help="The same seed gives the same model.")
    name = columns[3].text_input("Name", "my " + source.removesuffix("-train").lower(), max_chars=50)

    if not probes:
        raise InputError("Choose at least one kind of word that probes.")
    blank, notes = blank_model(treebank.sentences, name, language, profile, features, probes, steps, extended)
    notes += [hold_out_note(len(treebank))] * (dev == _HELD_OUT)
    st.caption(md(f"{counted(len(treebank), 'sentence')}. {' '.join(notes)}"))
    running = (run := st.session_state.get("training run")) and run.job.active
    if st.button("Train", type="primary", disabled=bool(running)):
        if serves_a_room() and sum(map(len, treebank)) * epochs * steps > _MOST_FOR_A_VISITOR:
            raise InputError(
                "That would keep the others waiting too long. Use fewer epochs, steps or sentences."
            )
        validation = None if dev == _HELD_OUT else load_source(desk, dev)
        st.session_state["training run"] = _start(
            desk, treebank, validation, blank, replace(settings, seed=seed, epochs=epochs)
        )
        st.rerun()


def _profile(treebank: Treebank) -> tuple[str | None, Profile | None]:
    names = {bundled_profile(code).name: code for code in profile_codes()}
    guess = "hi" if treebank.name == SYNTHETIC else guess_language(treebank.name, treebank.sentences[0].text)
    options = [_NO_PROFILE, *names, _OWN_PROFILE]
    chosen = st.selectbox(
        "Language profile",
        options,
        options.index(bundled_profile(guess).name) if guess in names.values() else 0,
        help="A profile names the agreeing features and their defaults, and reads Case off adpositions.",
    )
    if chosen != _OWN_PROFILE:
        return names.get(chosen), None
    if not (upload := st.file_uploader("Your profile (TOML)", max_upload_size=1)):
        raise InputError("Upload your profile, or choose another.")
    return None, parse_profile(upload.getvalue(), upload.name)


def _start(desk: Desk, treebank: Treebank, dev: Treebank | None, blank: Model, settings: Settings) -> Run:
    history: list[Checkpoint] = []

    def work(progress: Callable[[float], None]) -> str:
        sentences, held_out = (treebank.sentences, dev.sentences) if dev else hold_out(treebank.sentences)
        model = train(sentences, blank, held_out, settings, [treebank.name], progress, history.append)
        return desk.store.save(model, desk.store.free_name(blank.name))

    return Run(Job(work), history, settings.epochs, treebank.name)


def training_status(desk: Desk) -> None:
    run: Run | None = st.session_state.get("training run")
    if not run:
        st.info("Choose the data and press Train. You can use the other pages while it runs.")
    elif run.job.active:
        _watch(run)
    elif run.job.result in desk.store.saved() and run.job.result:
        _finished(desk, run, run.job.result)
    elif run.job.state == "failed":
        st.error(md(run.job.error))
    elif run.job.state == "cancelled":
        st.warning("Training was cancelled, and nothing was saved.")


@st.fragment(run_every=0.6)
def _watch(run: Run) -> None:
    if not run.job.active:
        st.rerun()
    waiting = run.job.state == "waiting"
    done = f"Epoch {round(run.job.progress * run.epochs):,} of {run.epochs:,}"
    st.progress(run.job.progress, "Waiting for another job to finish" if waiting else done)
    st.button("Cancel", on_click=run.job.cancel)
    chart(curves(list(run.history), epochs=run.epochs), "live curves")


def _finished(desk: Desk, run: Run, name: str) -> None:
    model = desk.store.load(name)
    if not model.training:
        return
    scores = model.training.scores["dev"]
    st.success(
        f"Saved as **{md(name)}**. It is right for {scores['overall']:.1%} of {scores['probes']:,.0f} validation "
        f"probes; always taking the default gets {scores['default_baseline']:.1%}. The best checkpoint, marked "
        f"below, came after epoch {model.training.best_epoch}."
    )
    st.write(md(reading(model)))

    def open_in(page: str) -> None:
        desk.choose_model(name)
        if run.source in source_names(desk) and desk.source != run.source:
            desk.open(load_source(desk, run.source))
        go_to(page)

    with st.container(horizontal=True):
        st.button("Open in Explore", type="primary", on_click=open_in, args=["explore"])
        st.button("Look inside", on_click=open_in, args=["checkpoints"])
    chart(curves(run.history, model.training.best_epoch), "final curves")
