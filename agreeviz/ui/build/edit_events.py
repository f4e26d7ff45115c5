"""The editor's events, as edits to the tree that was on screen when each was made."""

from agreeviz.editing import edits
from agreeviz.editing.merging import merged
from agreeviz.errors import InputError
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.understanding import conventions_of
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.ui.state.app_state import AppState, Notice
from agreeviz.ui.state.drafts import BrokenText, Drawing
from agreeviz.ui.widgets.components import Event

_NEW_WORD = "new"
_RESHAPING = ("attach", "insert", "delete", "move", "guess")
_COMMENTS = ("text_en", "title", "judgement")


def start_tree(state: AppState, sentence: Sentence) -> str:
    name = state.user.trees.add(sentence)
    open_in_editor(state, name)
    return name


def open_in_editor(state: AppState, name: str) -> None:
    state.open_tree(name)
    state.drafts.selected, state.drafts.refusal = 1, ""


def saved_name(state: AppState) -> str | None:
    """None if the open sentence is not one of the user's trees as saved. Its first edit then saves a copy."""
    return state.tree if state.sentence == state.original else None


def handle(state: AppState, event: Event) -> None:
    state.drafts.refusal = ""
    try:
        if not (drawing := state.drafts.drawings.get(event["drawing"])):
            raise InputError("The tree has changed since then. Try that again.")
        with state.user.workspace.changing():
            if event["type"] == "select":
                state.drafts.selected = selected_word(drawing, event["word"])
            elif event["type"] in ("undo", "redo"):
                _travel(state, drawing, event["type"])
            else:
                _edit(state, drawing, event)
    except InputError as error:
        state.drafts.refusal = str(error)


def selected_word(drawing: Drawing, on_screen: int) -> int:
    if not on_screen or on_screen not in drawing.numbers:
        raise InputError("That word is no longer there.")
    return drawing.numbers.index(on_screen) + 1


def _travel(state: AppState, drawing: Drawing, direction: str) -> None:
    trees = state.user.trees
    if drawing.name not in trees.by_name:
        return
    history = trees.history(drawing.name)
    if history.present != drawing.sentence:
        raise InputError("This tree was changed elsewhere, so nothing was undone. Here it is as it is now.")
    if direction == "undo":
        history.undo()
    else:
        history.redo()
    _follow(state, drawing, trees.save(drawing.name, history.present))


def _edit(state: AppState, drawing: Drawing, event: Event) -> None:
    trees, before = state.user.trees, drawing.sentence
    mine, order = edited(state, drawing, event, conventions_of(before))
    # Through the reader, so that nothing is saved that could not be opened again.
    mine = parse_treebank(to_conllu([mine]), "The edited tree")[0]
    if mine == before:
        return
    stored = trees.by_name.get(drawing.name or "")
    if drawing.name and stored and (both := merged(before, mine, stored)):
        trees.history(drawing.name)  # notes the version that Undo leads back to
        name = trees.save(drawing.name, both)
    else:
        name = trees.add(mine, before)
        if drawing.name:
            fate = "changed" if stored else "deleted"
            state.notice = Notice(
                "info", f"{drawing.name} was {fate} elsewhere, so your version is saved as {name}."
            )
    trees.history(name)
    _follow(state, drawing, name, order)


def _follow(state: AppState, drawing: Drawing, name: str, order: list[int] | None = None) -> None:
    old_name, before = drawing.name, drawing.sentence
    order = state.drafts.follow(drawing, name, state.user.trees.by_name[name], order)
    if (old_name and state.tree == old_name) or state.sentence == before:
        view = state.view
        state.open_tree(name)
        if order == [word.id for word in before]:
            state.view = view


def edited(
    state: AppState, drawing: Drawing, event: Event, conventions: Conventions
) -> tuple[Sentence, list[int] | None]:
    """The new sentence and, if the edit renumbered its words, each one's old number."""
    sentence, drafts = drawing.sentence, state.drafts
    if sentence.bracketed and (event["type"] in _RESHAPING or event.get("name") == "head"):
        raise InputError("To change the shape of a constituency tree, edit its brackets in Build.")
    match event["type"]:
        case "text":
            return _typed(state, drawing, event["value"]), None
        case "comment" if event["name"] in _COMMENTS:
            return sentence.with_meta(**{event["name"]: event["value"] or None}), None
        case "confirm":
            return edits.confirm(sentence), None
        case "guess":
            return edits.guess_arcs(sentence), None
    word = drafts.selected = selected_word(drawing, event["word"])
    order = [other.id for other in sentence]
    match event["type"]:
        case "attach":
            return edits.rooted(edits.attach(sentence, word, selected_word(drawing, event["head"]))), None
        case "column" if event["name"] == "head":
            typed = event["value"].strip()
            on_screen = typed.isdecimal() and len(typed) < 6 and 0 < int(typed) <= max(drawing.numbers)
            head = str(selected_word(drawing, int(typed))) if on_screen else typed
            changed = edits.set_column(sentence, word, "head", head)
            return edits.rooted(changed) if changed[word].head else changed, None
        case "column" if event["name"] in Word._fields[1:]:
            return edits.set_column(sentence, word, event["name"], event["value"]), None
        case "feature" if event["name"] == "Gloss":
            return edits.set_gloss(sentence, word, event["value"], conventions), None
        case "feature":
            return edits.set_feature(sentence, word, event["name"], event["value"]), None
        case "insert":
            drafts.selected = word + 1
            return edits.insert_word(sentence, word, _NEW_WORD), [*order[:word], 0, *order[word:]]
        case "delete":
            order.remove(word)
            return edits.delete_word(sentence, word), order
        case "move":
            drafts.selected = min(max(word + int(event["by"]), 1), len(sentence))
            order.insert(drafts.selected - 1, order.pop(word - 1))
            return edits.move_word(sentence, word, drafts.selected), order
    raise InputError("That is not an edit.")


def _typed(state: AppState, drawing: Drawing, text: str) -> Sentence:
    """Text that cannot be read is kept as typed, beside the last good tree."""
    try:
        sentence = only_tree(text)
    except InputError as error:
        state.drafts.broken_texts[drawing.name] = BrokenText(text, str(error), drawing.sentence)
        raise
    state.drafts.broken_texts.pop(drawing.name, None)
    return sentence


def only_tree(text: str) -> Sentence:
    treebank = parse_treebank(text)
    if len(treebank) + len(treebank.problems) > 1:
        raise InputError(
            "This holds more than one sentence. To open several, paste them on the Problem set page."
        )
    return treebank[0]
