"""The problem set that a tab has open, and its theories as the sliders have them."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from agreeviz.errors import InputError
from agreeviz.jobs import Progress, in_turn
from agreeviz.problems.problem_set import FOUND, ProblemSet
from agreeviz.problems.undoing import undone
from agreeviz.search.model.choosing import NO_GRAMMAR
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state.app_state import Action, AppState, Edits, Notice
from agreeviz.ui.state.limits import VISITOR_WAIT
from agreeviz.ui.state.set_history import Change, OpenSet

if TYPE_CHECKING:
    from agreeviz.grammars.finding import FoundGrammar

TABS, CHANGING = "problem tab", "Change the grammar"
_MOST_UNDONE = 100
Edit = Callable[[ProblemSet], ProblemSet]
_refusals = WeakKeyDictionary[Treebank, str]()


def open_set(state: AppState, name: str, lent: ProblemSet | None = None) -> None:
    """A set that a link or a lesson lends is saved only once it is changed."""
    sets = state.user.sets
    renames = len(sets.renames())
    state.problems = OpenSet(name, lent or sets.load(name), saved=not lent, renames_seen=renames)
    state.settings.pop("problems", None)


def current_set(state: AppState) -> ProblemSet | None:
    """As it is now: another tab may have changed it. If that one deleted it, a change saves it again."""
    if not (opened := state.problems):
        return None
    _catch_up(state, opened)
    return opened.content


def _catch_up(state: AppState, opened: OpenSet) -> None:
    sets = state.user.sets
    with state.user.workspace.thread_lock:
        _follow_renames(state, opened)
        if opened.saved and opened.name not in sets.names():
            with state.user.workspace.changing():  # another process may be half-way through renaming it
                _follow_renames(state, opened)
                opened.saved &= opened.name in sets.names()
        if opened.saved:
            opened.content = sets.load(opened.name)


def _follow_renames(state: AppState, opened: OpenSet) -> None:
    renames = state.user.sets.renames()
    for old, new in renames[opened.renames_seen :]:
        if opened.saved and old == opened.name:
            opened.name, opened.saved = new or old, bool(new)
    opened.renames_seen = len(renames)


def _save_as(state: AppState, opened: OpenSet, name: str, content: ProblemSet) -> None:
    opened.name, opened.saved = state.user.sets.add(name, content), True
    opened.renames_seen = len(state.user.sets.renames())


def rename_set(state: AppState, opened: OpenSet, typed: str) -> None:
    """One that is not saved yet is saved under that name."""
    with state.user.workspace.changing():
        _catch_up(state, opened)
        if opened.saved:
            state.user.sets.rename(opened.name, typed)
            _catch_up(state, opened)
        else:
            _save_as(state, opened, typed, opened.content)


def _apply(state: AppState, opened: OpenSet, edit: Edit) -> ProblemSet:
    """Returns the set as it was."""
    with state.user.workspace.changing():
        _catch_up(state, opened)
        if opened.saved:
            before, after = state.user.sets.change(opened.name, edit)
        elif (after := edit(before := opened.content)) != before:
            _save_as(state, opened, opened.name, after)
    opened.content = after
    return before


def change_set(
    state: AppState,
    edit: Edit,
    name: str = "the last change",
    example: str | None = None,
    on_undo: Action | None = None,
) -> Change | None:
    """The arguments after `edit` are those of a Change. Returns None if the set stays as it is."""
    if not (opened := state.problems):
        raise InputError("No problem set is open.")
    if (before := _apply(state, opened, edit)) == opened.content:
        return None
    change = Change(name, before, opened.content, example, on_undo)
    opened.past = [*opened.past[-_MOST_UNDONE:], change]
    opened.future = [other for other in opened.future if other.example not in (None, example)]
    return change


def offer_undo(state: AppState, said: str, change: Change | None) -> None:
    """The notice stays while other things are done, so it holds on to its own change and its own set."""
    if change and (opened := state.problems):
        state.notice = Notice("info", said, lambda: undo(state, opened, change))


def undo(state: AppState, opened: OpenSet, change: Change) -> None:
    if change not in opened.past:
        return
    opened.past.remove(change)  # also if it is refused, or it would stand in the way of the earlier ones
    _apply(state, opened, lambda now: undone(now, change.before, change.after))
    opened.future.append(change)
    if change.on_undo:
        change.on_undo()
    elsewhere = "" if opened is state.problems else f" in {opened.name}"
    state.notice = Notice("success", f"Undid {change.name}{elsewhere}.")


def redo(state: AppState, opened: OpenSet, change: Change) -> None:
    opened.future.remove(change)
    _apply(state, opened, lambda now: undone(now, change.after, change.before))
    opened.past.append(change)
    state.notice = Notice("success", f"Redid {change.name}.")


def travel(state: AppState, backwards: bool, example: str | None = None) -> None:
    """Undo or redo the last change, or the last one to an example's tree."""
    if not (opened := state.problems):
        return
    history = opened.of_example(example) if example else opened
    if backwards and history.past:
        undo(state, opened, history.past[-1])
    elif not backwards and history.future:
        redo(state, opened, history.future[-1])


def theory_names(state: AppState, problems: ProblemSet) -> dict[str, str]:
    """Each theory's name among the user's models, by its name in the set. One that is not here is left out."""
    names = {}
    for name in problems.theories:
        own = problems.models.get(name)
        if name == FOUND:
            names[name] = _lend_found(state, problems)
            continue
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


def found_grammar(
    state: AppState, problems: ProblemSet, progress: Progress = lambda _: None
) -> "FoundGrammar":
    """A visitor's takes its turn and has a limit. One that was stopped is not begun again at every click."""
    from agreeviz.grammars.finding import find_grammar, is_found  # here, as the first page does without them

    examples = problems.treebank
    if state.user.is_owner or is_found(examples):
        return find_grammar(examples, progress)
    if refusal := _refusals.get(examples):
        raise InputError(refusal)

    def checked(share: float) -> None:
        check()
        progress(share)

    with in_turn(VISITOR_WAIT) as check:
        try:
            return find_grammar(examples, checked)
        except InputError as error:
            _refusals[examples] = str(error)
            raise


def _lend_found(state: AppState, problems: ProblemSet) -> str:
    """Moved sliders belong to one grammar, so they are put aside while another is the one found."""
    try:
        model = problems.models.get(FOUND) or found_grammar(state, problems).best.model
    except InputError:
        return NO_GRAMMAR
    lent = dict(state.store.lent)
    here, edits = state.store.lend(model, FOUND), state.edits_by_model
    if (before := lent.get(here)) and before.grammar != model.grammar:
        edits[f"{here} {before.description}"] = edits.get(here) or Edits()
        edits[here] = edits.pop(f"{here} {model.description}", Edits())
    return here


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
