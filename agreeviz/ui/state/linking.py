"""From a state to its link, and from a link to a state."""

import zlib
from functools import lru_cache

from agreeviz.errors import InputError, quoted
from agreeviz.formats.gallery import gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.lessons.lesson import bundled_lessons, parse_lesson
from agreeviz.problems.problem_set import EMPTY_SET
from agreeviz.rr.census import shipped_index
from agreeviz.search.model.files import bundled_model, bundled_names
from agreeviz.storage.workspace import free_name
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import GALLERY, LOOSE, MY_TREES, PASTED, SYNTHETIC, Treebank
from agreeviz.ui.state.app_state import AppState, Edits, LessonPlace, View
from agreeviz.ui.state.links import Link, LinkedSet, fits_an_address, for_address, parse_link, written
from agreeviz.ui.state.open_set import CHANGING, TABS, open_set, self_contained, theory_names
from agreeviz.ui.state.pasting import is_pasted
from agreeviz.ui.state.treebank_list import find_source, source_names

_FIT = "Fit to my judgements"
_RR_PAGES = ("tables", "parse")
_SCORING_PAGES = ("whatif", "corpus", "checkpoints")
_MOST_WORDS_CARRIED = 5_000  # of a whole treebank; a larger one is only named


def _checksum(sentence: Sentence) -> int:
    return zlib.crc32(" ".join(word.form for word in sentence).encode())


@lru_cache(maxsize=16)
def _carried(treebank: Treebank) -> str | None:
    return to_conllu(treebank) if sum(map(len, treebank)) <= _MOST_WORDS_CARRIED else None


def _counted(state: AppState) -> str:
    """The treebank whose figures the page shows."""
    if state.page in _RR_PAGES:
        return state.grammar_source
    return state.scored_source if state.page in _SCORING_PAGES else ""


def link_of(state: AppState) -> str:
    """Empty if nothing was chosen. The state remembers it, to be found by it after a reload."""
    lesson = state.lesson if state.page == "lessons" else None
    shown = (lesson and lesson.state) or state
    counted, side = _counted(state), state.side_views.get(state.page)
    travels = (is_pasted(counted) or counted == MY_TREES) and counted in source_names(state)
    bundled = shown.model_name in bundled_names() and shown.model_name not in shown.store.saved()
    link = Link.model_construct(
        model=shown.model_name,
        model_file=None if bundled else shown.base_model.portable(),
        weights=shown.edits.weights,
        steps=shown.edits.steps,
        theory=shown.edits.theory,
        probe=shown.view.probe,
        step=shown.view.step,
        side_view=(side.probe, side.step) if side and side != View() else None,
        presented=state.presented,
        grammar=state.grammar_source,
        profiles=state.grammar_profiles,
        surveyed=state.scored_source,
        treebank=_carried(find_source(state, counted)) if travels else None,
        tabs=state.tabs,
        settings=state.shown_settings(),
        lesson=lesson and (lesson.name, lesson.step, lesson.revealed),
        lesson_file=lesson and lesson.carried,
        editing_lesson=bool(lesson and lesson.editing),
        guess=lesson and lesson.guess,
        problems=_linked_set(state) if state.page == "problems" else None,
    )
    state.link = "" if state.untouched and link == Link() else written(link.model_copy(update=_place(shown)))
    if not fits_an_address(state.link):
        state.long_links[state.page] = state.link
    return state.link


def _linked_set(state: AppState) -> LinkedSet | None:
    if not (opened := state.problems):
        return None
    edits = {
        name: state.edits_by_model.get(here) for name, here in theory_names(state, opened.content).items()
    }
    return LinkedSet.model_construct(
        name=opened.name,
        content=self_contained(state, opened.content),
        edits={name: (each.weights, each.steps, each.theory) for name, each in edits.items() if each},
    )


def _follow_set(state: AppState, linked: LinkedSet) -> None:
    """The reader's own set if it is the same, and else a copy that is saved once it is changed."""
    settings = state.settings["problems"]
    own = state.user.sets.load(linked.name) if linked.name in state.user.sets.names() else None
    is_own = own and self_contained(state, own).is_same(linked.content)
    open_set(state, linked.name, None if is_own else linked.content)
    state.settings["problems"] = settings
    for name, here in theory_names(state, linked.content).items():
        weights, steps, theory = linked.edits.get(name, ({}, None, None))
        state.edits_by_model[here] = Edits(dict(weights), steps, theory)


def _place(state: AppState) -> dict[str, object]:
    stored = state.source in state.user.treebanks.names() and not is_pasted(state.source)
    as_published = (stored or state.source == GALLERY) and state.sentence == state.original
    return {
        "source": state.source,
        "sentence": state.tree or state.original.sent_id,
        "position": None if state.source in (GALLERY, LOOSE, MY_TREES) else state.position,
        "words": None if state.source == GALLERY else _checksum(state.original),
        "tree": None if as_published else to_conllu([state.sentence]),
        "query": state.query,
        "editing": None if state.editing == (state.source in (MY_TREES, LOOSE)) else state.editing,
    }


def follow_link(state: AppState, text: str, page: str) -> None:
    """Show what the link shows. If only the treebank is missing, the model and its edits still apply."""
    link = parse_link(text)
    if page != state.page:
        state.arrive_at(page)
    shown = state
    state.presented, state.tabs, state.settings[state.page] = (
        link.presented,
        dict(link.tabs),
        dict(link.settings),
    )
    state.linked_settings = {(page, name): value for name, value in link.settings.items()}
    state.shown_instead = {}
    state.grammar_profiles |= link.profiles
    state.side_views[page] = View(*link.side_view or ())
    if link.lesson:
        state.lesson = _lesson_place(state, link)
        if not state.lesson or link.editing_lesson or not link.source:  # the lesson sets the scene
            return
        if state.page == "lessons":
            shown = state.lesson.state = AppState(state.user)
    shown.choose_model(_model_name(shown, link))
    shown.edits_by_model[shown.model_name] = Edits(dict(link.weights), link.steps, link.theory)
    if link.problems and page == "problems":
        _follow_set(state, link.problems)
    link = _with_treebank(state, link)
    try:
        _open_sentence(shown, link, returning=False)
    finally:
        state.grammar_source, state.scored_source = link.grammar, link.surveyed
    if page == "whatif" and _FIT in link.tabs.values():
        _open_fit(state)
    built_in = [f"{language} (built in)" for language in shipped_index()] if page in _RR_PAGES else []
    if (wanted := _counted(state)) and wanted not in (*source_names(state), *built_in):
        raise _lacking(wanted)


def lesson_link(name: str, carried: str | None) -> str:
    """To its first question, whatever is on screen."""
    return written(Link(lesson=(name, 0, False), lesson_file=carried))


def _lesson_place(state: AppState, link: Link, *, returning: bool = False) -> LessonPlace | None:
    """In the reader's own lesson if that is the same, and else in a copy that is not saved."""
    if not link.lesson:
        return None
    (name, step, revealed), own, lent = link.lesson, state.user.lessons.files(), state.lesson_work.lent
    if link.lesson_file and not (returning and name in own):
        data = link.lesson_file.encode()
        same = [here for here, file in (lent | own).items() if file == data]
        if name not in same:
            name = same[0] if same else free_name(name, [*bundled_lessons(), *own, *lent])
        if not same:
            parse_lesson(data, "The link's lesson")
            lent[name] = data
    if link.editing_lesson and name not in own:  # its author copied the address of the editor
        return LessonPlace(name, 0, carried=link.lesson_file)
    return LessonPlace(
        name, step, revealed, link.guess, editing=link.editing_lesson, carried=link.lesson_file
    )


def _open_fit(state: AppState) -> None:
    """In format 1, fitting was a tab of What if, which showed the open sentence."""
    with_model = EMPTY_SET.with_theory(state.model_name, state.store.lent.get(state.model_name))
    open_set(state, "From a link", with_model.with_examples(Treebank(LOOSE, (state.sentence,))))
    state.tabs = {TABS: CHANGING}
    state.go_to("problems")


def return_to(state: AppState, text: str) -> None:
    """For the browser's Back and Forward: go to where the link was, and undo no work that was done since."""
    if for_address(long := state.long_links.get(state.page, "")) == text:
        text = long
    link = parse_link(text) if text else Link()
    state.presented, state.tabs = link.presented, dict(link.tabs)
    if state.page == "lessons":
        now = state.lesson and (state.lesson.name, state.lesson.step)
        if now != (link.lesson and link.lesson[:2]):
            state.lesson = _lesson_place(state, link, returning=True)
        if link.lesson:
            return
    wanted = link.problems and link.problems.name
    if wanted and wanted in state.user.sets.names() and wanted != (state.problems and state.problems.name):
        open_set(state, wanted)
    state.choose_model(link.model if link.model in state.store.names() else _model_name(state, link))
    _open_sentence(state, link, returning=True)
    state.grammar_source, state.scored_source = link.grammar, link.surveyed


def _with_treebank(state: AppState, link: Link) -> Link:
    """Someone else's trees are only lent, so that nothing is saved unasked. They hide none of the reader's."""
    if not link.treebank:
        return link
    counted = "grammar" if state.page in _RR_PAGES else "surveyed"
    sent: str = getattr(link, counted)
    is_here = sent in source_names(state)
    if is_here and _carried(find_source(state, sent)) == link.treebank:
        return link
    name = sent if is_pasted(sent) and not is_here else PASTED
    state.lent = parse_treebank(link.treebank, name)
    source = name if link.source == sent and is_pasted(sent) else link.source
    return link.model_copy(update={counted: name, "source": source})


def _open_sentence(state: AppState, link: Link, *, returning: bool) -> None:
    tree = parse_treebank(link.tree, "The link's tree")[0] if link.tree else None
    own = state.user.trees.by_name
    if link.source == MY_TREES and link.sentence in own and (returning or own[link.sentence] == tree):
        state.open_tree(link.sentence)
    elif link.source in (None, MY_TREES) and (name := state.user.trees.name_of(tree)):
        state.open_tree(name)
    elif place := _find(state, link, tree is not None):
        state.open(*place)
        if not returning:
            state.vary(tree or state.original)
    elif tree:
        state.show(tree)
    else:
        state.chosen, state.editing, state.view = False, False, View(cue=state.view.cue + 1)
        state.source, state.tree, state.original, state.position = GALLERY, None, gallery()[0], 0
        _unchoose_if_suited(state)
        state.arrive_at(state.page)
        return
    _unchoose_if_suited(state)
    state.query, state.view = link.query, View(link.probe, link.step, state.view.cue + 1)
    state.editing = link.source in (MY_TREES, LOOSE, None) if link.editing is None else link.editing


def _unchoose_if_suited(state: AppState) -> None:
    """A link names its model even if nobody chose it. The next sentence should not inherit that."""
    if state.model_name == state.suited:
        state.chosen_model = None


def _find(state: AppState, link: Link, has_tree: bool) -> tuple[Treebank, int] | None:
    """The sentence in the reader's own copy of its source. A link that carries its tree can do without."""
    if link.source in (None, LOOSE, MY_TREES):
        return None
    if link.source not in source_names(state):
        if has_tree:
            return None
        raise _lacking(link.source)
    treebank = find_source(state, link.source)
    found = [
        position
        for position, sentence in enumerate(treebank)
        if sentence.sent_id == link.sentence and link.words in (None, _checksum(sentence))
    ]
    if found:
        return treebank, link.position if link.position in found else found[0]
    if has_tree and (is_pasted(link.source) or link.source == SYNTHETIC):
        return None
    raise InputError(
        f"This link needs sentence {quoted(link.sentence or '')} of {quoted(link.source, 60)}, "
        "which the copy here lacks."
    )


def _lacking(treebank: str) -> InputError:
    return InputError(
        f"This link needs the treebank {quoted(treebank, 60)}, which is not here. "
        "Add it on the Treebanks page, and open the link again."
    )


def _model_name(state: AppState, link: Link) -> str:
    if not link.model_file:
        # A saved model of the same name would hide the bundled one that the link means.
        hidden = link.model in state.store.saved() and link.model in bundled_names()
        return state.store.lend(bundled_model(link.model), link.model) if hidden else link.model
    if link.model in state.store.saved():
        own, record = state.store.load(link.model), {"training", "description"}
        if own.model_dump(exclude=record) == link.model_file.model_dump(exclude=record):
            return link.model
    return state.store.lend(link.model_file, link.model)
