"""Adding, changing and removing a problem set's theories."""

from functools import partial

import streamlit as st

from agreeviz.glosses.notation import Notation, in_notation
from agreeviz.problems.problem_set import FOUND, ProblemSet
from agreeviz.search.model.choosing import NO_GRAMMAR, model_for_language, with_phenomenon
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.search.wording.naming import name_result
from agreeviz.storage.workspace import free_name
from agreeviz.ui.state.app_state import Action, AppState
from agreeviz.ui.state.open_set import change_set, offer_undo, theory_names
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.actions import button, submit
from agreeviz.ui.widgets.controls import kept
from agreeviz.ui.widgets.display import md
from agreeviz.ui.widgets.pickers.model import describe_model, language_menu, short_list
from agreeviz.ui.widgets.theory_menu import theory_menu


def add_theory(state: AppState, name: str, model: Model | None = None, on_undo: Action | None = None) -> None:
    """A model that is neither bundled nor saved is kept in the set."""
    if not model and name not in (FOUND, *bundled_names(), *state.store.saved()):
        model = state.store.load(name)
    notation = None if name == FOUND else (model or state.store.load(name)).notation

    def add(problems: ProblemSet) -> ProblemSet:
        return _read_in(notation, problems).with_theory(name, model)

    if change := change_set(state, add, f"adding {name}", on_undo=on_undo):
        state.choose_model(theory_names(state, change.after).get(name, name))
        if change.before.examples != change.after.examples:
            offer_undo(state, f"The glosses are now read with the labels that {name} came with.", change)


def _read_in(notation: Notation | None, problems: ProblemSet) -> ProblemSet:
    """As the commands read examples for a model. What the user settled under Labels stays."""
    if not notation:
        return problems
    labels = {label: meant for label, meant in notation.labels.items() if label not in problems.labels}
    read = in_notation(problems.sentences, Notation(labels=labels, classes=notation.classes))
    return problems.with_sentences(read)


def _variant(state: AppState, problems: ProblemSet, model: Model, typed: str, changes: int) -> Model:
    name = free_name(typed, [*state.store.names(), *problems.theories])
    return state.base_model.with_changes(model, state.model_name, changes).model_copy(update={"name": name})


def _keep_edits(state: AppState, problems: ProblemSet, typed: str) -> None:
    """The edits move to a new model, which is saved so that every page and tab offers it."""
    edited, edits = state.model_name, state.edits
    if not edits:
        return

    def give_back() -> None:
        state.edits_by_model[edited] = state.edits_by_model.get(edited) or edits

    with state.user.workspace.changing():
        variant = _variant(state, problems, state.model, typed, len(edits))
        problems.with_theory(variant.name)  # a full set refuses before anything is saved
        add_theory(state, state.store.save(variant, variant.name), variant, give_back)
    del state.edits_by_model[edited]


def _remove(state: AppState, name: str) -> None:
    change = change_set(state, lambda problems: problems.without_theory(name), f"removing {name}")
    offer_undo(state, f"Removed {name} from the set.", change)


def _title(state: AppState) -> str:
    return name_result(state.model)._replace(model=state.model_name).short


def _models_of_its_languages(problems: ProblemSet) -> dict[str, str]:
    """Each language that the examples name, by its bundled model."""
    languages = dict.fromkeys(sentence.meta("language") for sentence in problems.sentences)
    return {model: language for language in languages if language and (model := model_for_language(language))}


def _adding(state: AppState, problems: ProblemSet, names: dict[str, str], chosen: str | None) -> None:
    bracketed = all(sentence.bracketed for sentence in problems.sentences)
    switched = state.model.theory.alternatives(bracketed) if chosen not in (None, NO_GRAMMAR) else {}
    offered = {f"{_title(state)}, {words}": theory for words, theory in switched.items()}

    def add(name: str) -> None:
        if name in offered:
            rival = state.model.edited({}, theory=offered[name])
            variant = _variant(state, problems, rival, name, len(state.edits) + 1)
            add_theory(state, variant.name, variant)
        else:
            add_theory(state, name)

    suited = _models_of_its_languages(problems)
    others = [
        name
        for name in [*suited, FOUND, *short_list(state), *offered]
        if name not in (*names, *names.values(), NO_GRAMMAR)
    ]
    labels = {FOUND: "The simplest grammar that fits"} | {
        name: f"One switch away: {name}" for name in offered
    }
    with st.container(horizontal=True, gap="xsmall"):
        controls.menu(
            "Add a theory",
            list(dict.fromkeys(others)),
            add,
            format_func=lambda name: labels.get(name) or with_phenomenon(name),
        )
        language_menu(add, width=140)
    with st.container():
        if name := next((name for name in suited if name in others), None):
            button(md(f"Add {name}, trained on real {suited[name]}"), add, name)


def theory_controls(state: AppState, problems: ProblemSet) -> None:
    names = theory_names(state, problems)
    chosen = next((name for name, here in names.items() if here == state.model_name), None)
    _adding(state, problems, names, chosen)
    for missing in problems.theories:
        if missing not in names:
            st.warning(md(f"The model {missing} is not here, or cannot be read."))
            button(md(f"Remove {missing}"), _remove, state, missing)
    if not chosen:
        return
    about = "Found from these examples." if chosen == FOUND else describe_model(state.base_model)
    st.markdown(f"**{md(_title(state))}** :small[{md(about)}]")
    with st.container(horizontal=True, gap="xsmall"):
        theory_menu(state)
        button("Remove", _remove, state, chosen, key=f"remove theory {chosen}")
        if state.edits:
            with controls.popover("Keep as a new theory", f"keep {chosen}"):
                typed = controls.field(
                    st.text_input,
                    "Name of the theory",
                    kept("theory name", f"{state.model_name}, edited"),
                    max_chars=60,
                )
                submit("Keep it", partial(_keep_edits, state, problems, typed), type="primary")
                st.caption("It is also saved among your models, for every page.")
