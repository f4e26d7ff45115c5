"""The parts of the Train page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from agreeviz.draw.checkpoints import curves
from agreeviz.errors import InputError
from agreeviz.hindi.grammar import SYNTHETIC_SETTINGS
from agreeviz.search.learn.plan import (
    EXTENDED_STEPS,
    Settings,
    TrainingPlan,
    plan_training,
)
from agreeviz.search.learn.training import train
from agreeviz.search.learn.untrained import (
    probe_features,
    suggested_features,
)
from agreeviz.search.model.provenance import Checkpoint
from agreeviz.search.wording.preferences import describe_preferences
from agreeviz.search.wording.profile_words import learned_profile
from agreeviz.search.wording.scores import recorded
from agreeviz.syntax.language import guess_language
from agreeviz.syntax.profile import Profile, bundled_profile, parse_profile, profile_codes
from agreeviz.trees.labels import AGREEMENT_FEATURES, UPOS, VERBAL, unlayered
from agreeviz.trees.sud import in_sud
from agreeviz.trees.treebank import SYNTHETIC, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.limits import check_training
from agreeviz.ui.state.treebank_list import source_names
from agreeviz.ui.state.users import TrainingRun
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, submit, uploader
from agreeviz.ui.widgets.controls import Bound, kept
from agreeviz.ui.widgets.display import chart, counted, md
from agreeviz.ui.widgets.pickers.treebank import load_source, show_problems
from agreeviz.ui.widgets.uploading import treebank_uploader

_HELD_OUT, _NO_PROFILE, _OWN_PROFILE = "The end of the training data", "Learn it from the data", "My own file"
_SOURCE, _PROFILE_FILE = "train on", "profile file"
_LARGEST_NUMBER = 2**53 - 1  # that a browser holds exactly


def training_form(state: AppState) -> None:
    source, dev = _choose_data(state)
    with st.container():
        treebank = load_source(state, source)
        show_problems(treebank)
        language, profile = _profile(state, treebank)
    given = profile or (bundled_profile(language) if language else None)
    probes, features = _choose_probes(source, treebank, given)
    settings = SYNTHETIC_SETTINGS if source == SYNTHETIC else Settings()
    extended = controls.field(
        st.toggle,
        "Extended model",
        kept("extended", False),
        help="This project's extension: joint weights, such as relation × Case, and a fourth step.",
    )
    paper = controls.field(
        st.toggle,
        "The paper's loss",
        kept("paper", False),
        help="Any word can then be a goal. A verb may agree with an article, or miss a singular noun.",
    )
    with st.container(horizontal=True):
        usual_steps = kept("steps", EXTENDED_STEPS if extended or in_sud(treebank) else 3)
        steps = _number("Steps", usual_steps, help="How many moves the search makes.")
        usual_epochs = kept("epochs", settings.epochs)
        epochs = _number("Epochs", usual_epochs, step=100, help="Passes over the data.")
        seed = _number("Seed", kept("seed", 0), help="The same seed gives the same model.")
        usual_name = kept(f"{source}: name", "my " + source.removesuffix("-train").lower())
        name = controls.field(st.text_input, "Name", usual_name, max_chars=50, width=210)

    if not probes:
        raise InputError("Choose at least one kind of word that probes.")
    plan = plan_training(
        treebank,
        None if dev == _HELD_OUT else load_source(state, dev),
        replace(settings, seed=seed, epochs=epochs),
        name=name,
        language=language,
        profile=profile,
        features=features,
        probes=probes,
        steps=steps,
        extended=extended,
        paper=paper,
    )
    st.caption(md(f"{counted(len(treebank), 'sentence')}. {' '.join(plan.notes)}"))
    submit("Train", partial(_start, state, plan), type="primary", disabled=_is_training(state))


def _choose_probes(
    source: str, treebank: Treebank, given: Profile | None
) -> tuple[tuple[str, ...], list[str]]:
    """The tags that probe, and the features that they agree in."""
    with st.container(horizontal=True):
        bound = kept("probes", list(VERBAL), list[str])
        probes = tuple(
            controls.several_of(st.multiselect, "Words that probe", UPOS, bound, format_func=UPOS.get)
        )
        _, counts = probe_features(treebank.sentences, probes)
        offered = sorted(counts, key=lambda feature: (unlayered(feature) not in AGREEMENT_FEATURES, feature))
        bound = kept(
            f"{source}: features", list(suggested_features(treebank.sentences, probes, given)), list[str]
        )
        features = controls.several_of(st.multiselect, "Features that agree", offered, bound)
    return probes, features


def _choose_data(state: AppState) -> tuple[str, str]:
    """The names of the treebanks to train and to validate on."""
    with st.expander("Upload a treebank"):
        treebank_uploader(state, lambda treebank: state.set(_SOURCE, treebank.name))
    stored = state.user.treebanks.names()
    with st.container(horizontal=True):
        usual = state.source if state.source in stored else SYNTHETIC
        source = controls.select("Train on", source_names(state), kept(_SOURCE, usual))
        others = [_HELD_OUT, *(name for name in stored if name != source)]
        dev = controls.select("Validate on", others, kept(f"{source}: dev", source.replace("train", "dev")))
    return source, dev


def _number(label: str, bound: Bound[int], **more: Any) -> int:
    """A field withholds a number outside its bounds, and Train would take the one before. So the plan checks it."""
    return controls.number(label, -_LARGEST_NUMBER, _LARGEST_NUMBER, bound, **more)


def _is_training(state: AppState) -> bool:
    return bool(state.user.training and state.user.training.job.active)


def _profile(state: AppState, treebank: Treebank) -> tuple[str | None, Profile | None]:
    names = {bundled_profile(code).name: code for code in profile_codes()}
    guess = "hi" if treebank.name == SYNTHETIC else guess_language(treebank.name, treebank.sentences)
    usual = bundled_profile(guess).name if guess in names.values() else _NO_PROFILE
    chosen = controls.select(
        "Language profile",
        [_NO_PROFILE, *names, _OWN_PROFILE],
        kept(f"{treebank.name}: profile", usual),
        help="A profile names the agreeing features and their defaults, reads Case off adpositions, "
        "and says which arguments may be silent.",
    )
    if chosen != _OWN_PROFILE:
        return names.get(chosen), None

    def receive(file: str, data: bytes) -> None:
        state.set(_PROFILE_FILE, parse_profile(data, file).model_dump(mode="json"))

    uploader("Your profile (TOML)", receive, megabytes=1)
    own: Profile | None = state.setting(_PROFILE_FILE, None, Profile)
    if not own:
        raise InputError("Upload your profile, or choose another.")
    return None, own


def _start(state: AppState, plan: TrainingPlan) -> None:
    if _is_training(state):
        return
    if not state.user.is_owner:
        check_training([*plan.sentences, *plan.dev], plan.model, plan.settings.epochs)
    history: list[Checkpoint] = []

    def work(progress: Callable[[float], None]) -> str:
        model = train(plan, progress, history.append)
        with state.user.workspace.changing():
            return state.store.save(model, state.store.free_name(model.name))

    state.user.training = TrainingRun(state.user.start(work), history, plan.settings.epochs, plan.data[0])


def training_status(state: AppState) -> None:
    run = state.user.training
    if not run:
        st.info("Choose the data and press Train. You can use the other pages while it runs.")
    elif run.job.active:
        _watch(run)
    elif run.job.result in state.store.saved() and run.job.result:
        _finished(state, run, run.job.result)
    elif run.job.state == "failed":
        st.error(md(run.job.error))
    elif run.job.state == "cancelled":
        st.warning("Training was cancelled, and nothing was saved.")


@st.fragment(run_every=1)
def _watch(run: TrainingRun) -> None:
    if not run.job.active:
        st.rerun()
    waiting = run.job.state == "waiting"
    done = f"Epoch {round(run.job.progress * run.epochs):,} of {run.epochs:,}"
    st.progress(run.job.progress, "Waiting for another job to finish" if waiting else done)
    button("Cancel", run.job.cancel)
    chart(curves(list(run.history), epochs=run.epochs), "live curves")


def _finished(state: AppState, run: TrainingRun, name: str) -> None:
    model = state.store.load(name)
    if not model.training:
        return
    st.success(
        f"Saved as **{md(name)}**. It is right {recorded(model.training.scores['dev'], 'validation probes')} "
        f"The best checkpoint, marked below, came after epoch {model.training.best_epoch}."
    )
    st.write(md(describe_preferences(model)))
    if learned := learned_profile(model):
        with st.expander("What it learned of the language", expanded=True):
            st.markdown("\n".join(f"- {md(sentence)}" for sentence in learned))

    def open_in(page: str) -> None:
        state.choose_model(name)
        if run.source in source_names(state) and state.source != run.source:
            state.open(load_source(state, run.source))
        state.go_to(page)

    with st.container(horizontal=True):
        button("Open in Explore", open_in, "explore", type="primary")
        button("Look inside", open_in, "checkpoints")
    chart(curves(run.history, model.training.best_epoch), "final curves")
