"""The problem set that a tab has open, and its theories as the sliders have them."""

from collections.abc import Callable
from contextlib import suppress

from agreeviz.errors import InputError
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.ui.state.app_state import AppState, OpenSet

_MOST_UNDONE = 100


def open_set(state: AppState, name: str, lent: ProblemSet | None = None) -> None:
    """A set that a link or a lesson lends is saved only once it is changed."""
    state.problems = OpenSet(name, lent or state.user.sets.load(name), saved=not lent)
    state.settings.pop("problems", None)


def current_set(state: AppState) -> ProblemSet | None:
    """As it is now: another tab may have changed it. If that one deleted it, a change saves it again."""
    if opened := state.problems:
        opened.saved &= opened.name in state.user.sets.names()
        opened.content = state.user.sets.load(opened.name) if opened.saved else opened.content
    return opened.content if opened else None


def change_set(state: AppState, change: Callable[[ProblemSet], ProblemSet]) -> None:
    if not (current_set(state) and (opened := state.problems)):
        raise InputError("No problem set is open.")
    if opened.saved:
        before, after = state.user.sets.change(opened.name, change)
    elif (after := change(before := opened.content)) != before:
        opened.name, opened.saved = state.user.sets.add(opened.name, after), True
    if after != before:
        opened.content, opened.past, opened.future = (
            after,
            [*opened.past[-_MOST_UNDONE:], (before, after)],
            [],
        )


def travel(state: AppState, backwards: bool) -> None:
    """Undo or redo."""
    if not (opened := state.problems) or not (steps := opened.past if backwards else opened.future):
        return
    wanted, seen = steps[-1]

    def restored(now: ProblemSet) -> ProblemSet:
        if not now.is_same(seen):
            raise InputError("This problem set was changed elsewhere, so nothing was undone.")
        return wanted

    past, future = opened.past, opened.future
    change_set(state, restored)
    step = [(seen, wanted)]
    opened.past, opened.future = (past[:-1], future + step) if backwards else (past + step, future[:-1])


def theory_names(state: AppState, problems: ProblemSet) -> dict[str, str]:
    """Each theory's name among the user's models, by its name in the set. One that is not here is left out."""
    names = {}
    for name in problems.theories:
        own = problems.models.get(name)
        with suppress(InputError):
            is_the_users = (
                own
                and name in state.store.saved()
                and state.store.load(name).portable().model_dump() == own.model_dump()
            )
            here = state.store.lend(own, name) if own and not is_the_users else name
            state.store.load(here)
            names[name] = here
    return names


def theories(state: AppState, problems: ProblemSet) -> dict[str, Model]:
    return {name: state.edited_model(name) for name in theory_names(state, problems).values()}


def self_contained(state: AppState, problems: ProblemSet) -> ProblemSet:
    """With the user's own models inside, for a link or a file."""
    own = {
        name: state.store.load(here).portable()
        for name, here in theory_names(state, problems).items()
        if name not in problems.models and (here in state.store.saved() or here not in bundled_names())
    }
    return problems.model_copy(update={"models": problems.models | own}) if own else problems
