"""Opening a link in a tab that has work of its own, which the link's edits replace."""

from agreeviz.errors import InputError
from agreeviz.ui.state.app_state import AppState, Edits, Notice
from agreeviz.ui.state.linking import follow_link
from agreeviz.ui.state.links import parse_link


def follow_link_with_undo(state: AppState, text: str, page: str) -> None:
    parse_link(text)  # a damaged one changes nothing, not even the page
    edits = {name: each.copy() for name, each in state.edits_by_model.items() if each}
    variants, problem = dict(state.variants), ""
    state.go_to(page)
    try:
        follow_link(state, text, page)
    except InputError as error:  # its edits may have been applied by then
        problem = str(error)
    linked = {name: state.edits_by_model[name].copy() for name in edits}
    models = [name for name in edits if linked[name] != edits[name]]
    changed = {one: state.variants.get(one) for one in variants if state.variants.get(one) != variants[one]}

    def undo() -> None:
        for name in models:
            state.edits_by_model.setdefault(name, Edits()).take_back(edits[name], linked[name])
        for original, as_linked in changed.items():
            if state.variants.get(original) == as_linked:
                state.variants[original] = variants[original]

    replaced = [f"your edits to {name}" for name in models]
    if changed:
        replaced.append("your changes to the sentence")
    if replaced:
        said = f"{problem} The link replaced {' and '.join(replaced)}. Undo brings them back."
        state.notice = Notice("error" if problem else "info", said.strip(), undo)
    elif problem:
        state.notice = Notice("error", problem)
