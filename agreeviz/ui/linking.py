"""From a desk to its link, and from a link to a desk."""

import zlib
from functools import lru_cache

from agreeviz.errors import InputError, quoted
from agreeviz.search.model import DEFAULT_MODEL, Model, bundled_model, bundled_names
from agreeviz.search.weights import standard_name
from agreeviz.trees.gallery import gallery
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import GALLERY, LOOSE, MY_TREES, PASTED, SYNTHETIC
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.desk import Desk, Edits, LessonPlace, View
from agreeviz.ui.links import Link, parse_link, written
from agreeviz.ui.treebank_list import find_source, source_names

_RR_PAGES = ("tables", "derivations", "parse")
_SURVEYING_PAGES = ("whatif", "checkpoints")
_MOST_WORDS_CARRIED = 5_000  # of a whole treebank; a larger one is only named


def _checksum(sentence: Sentence) -> int:
    return zlib.crc32(" ".join(word.form for word in sentence).encode())


def _portable(model: Model) -> Model:
    """Without the record of its training, which is most of its size."""
    return model.model_copy(update={"training": None, "description": model.summary})


@lru_cache(maxsize=16)
def _carried(treebank: Treebank) -> str | None:
    return to_conllu(treebank) if sum(map(len, treebank)) <= _MOST_WORDS_CARRIED else None


def _counted(desk: Desk) -> str:
    """The treebank whose figures the page shows."""
    if desk.page in _RR_PAGES:
        return desk.grammar_source
    return desk.surveyed if desk.page in _SURVEYING_PAGES else ""


def link_of(desk: Desk) -> str:
    """Empty if nothing was chosen. The desk remembers it, to be found by it after a reload."""
    lesson = desk.lesson if desk.page == "lessons" else None
    shown = (lesson and lesson.desk) or desk
    counted, side = _counted(desk), desk.side_views.get(desk.page)
    unshelved = counted in (PASTED, MY_TREES) and counted in source_names(desk)
    bundled = shown.model_name in bundled_names() and shown.model_name not in shown.store.saved()
    link = Link.model_construct(
        model=shown.model_name,
        model_file=None if bundled else _portable(shown.base_model),
        weights=shown.edits.weights,
        steps=shown.edits.steps,
        theory=shown.edits.theory,
        probe=shown.view.probe,
        step=shown.view.step,
        side_view=(side.probe, side.step) if side and side != View() else None,
        presented=desk.presented,
        grammar=desk.grammar_source,
        profiles=desk.grammar_profiles,
        surveyed=desk.surveyed,
        treebank=_carried(find_source(desk, counted)) if unshelved else None,
        tabs=desk.tabs,
        settings=desk.settings.get(desk.page, {}),
        lesson=lesson and (lesson.name, lesson.step, lesson.revealed),
        guess=lesson and lesson.guess,
    )
    desk.link = "" if desk.untouched and link == Link() else written(link.model_copy(update=_place(shown)))
    return desk.link


def _place(desk: Desk) -> dict[str, object]:
    shelved = desk.source in desk.user.shelf.names()
    as_published = (shelved or desk.source == GALLERY) and desk.sentence == desk.original
    return {
        "source": desk.source,
        "sentence": desk.tree or desk.original.sent_id,
        "position": None if desk.source in (GALLERY, LOOSE, MY_TREES) else desk.position,
        "words": None if desk.source == GALLERY else _checksum(desk.original),
        "tree": None if as_published else to_conllu([desk.sentence]),
        "query": desk.query,
        "editing": None if desk.editing == (desk.source in (MY_TREES, LOOSE)) else desk.editing,
    }


def follow_link(desk: Desk, text: str, page: str) -> None:
    """Show what the link shows. If only the treebank is missing, the model and its edits still apply."""
    link = parse_link(text)
    shown, desk.page = desk, page
    desk.presented, desk.tabs, desk.settings[desk.page] = link.presented, dict(link.tabs), dict(link.settings)
    desk.grammar_profiles |= link.profiles
    desk.side_views[page] = View(*link.side_view or ())
    if link.lesson:
        desk.lesson = LessonPlace(*link.lesson, link.guess)
        if desk.page == "lessons":
            shown = desk.lesson.desk = Desk(desk.user)
    shown.choose_model(_model_name(shown, link))
    weights = {standard_name(name): value for name, value in link.weights.items()}
    shown.edits_by_model[shown.model_name] = Edits(weights, link.steps, link.theory)
    link = _with_treebank(desk, link)
    try:
        _open_sentence(shown, link, returning=False)
    finally:
        desk.grammar_source, desk.surveyed = link.grammar, link.surveyed
    if (wanted := _counted(desk)) and wanted not in source_names(desk) and not wanted.endswith("(built in)"):
        raise _lacking(wanted)


def return_to(desk: Desk, text: str) -> None:
    """For the browser's Back and Forward: go to where the link was, and undo no work that was done since."""
    link = parse_link(text) if text else Link()
    desk.presented, desk.tabs = link.presented, dict(link.tabs)
    if desk.page == "lessons":
        now = desk.lesson and (desk.lesson.name, desk.lesson.step)
        if now != (link.lesson and link.lesson[:2]):
            desk.lesson = link.lesson and LessonPlace(*link.lesson, link.guess)
        if link.lesson:
            return
    desk.choose_model(link.model if link.model in desk.store.names() else _model_name(desk, link))
    _open_sentence(desk, link, returning=True)
    desk.grammar_source, desk.surveyed = link.grammar, link.surveyed


def _with_treebank(desk: Desk, link: Link) -> Link:
    """Someone else's trees become the reader's pasted text, so that nothing is saved unasked."""
    if not link.treebank:
        return link
    treebank = parse_treebank(link.treebank, PASTED)
    counted = "grammar" if desk.page in _RR_PAGES else "surveyed"
    if getattr(link, counted) == MY_TREES and treebank.sentences == desk.user.trees.treebank.sentences:
        return link
    desk.pasted = treebank
    return link.model_copy(update={counted: PASTED})


def _open_sentence(desk: Desk, link: Link, *, returning: bool) -> None:
    tree = parse_treebank(link.tree, "The link's tree")[0] if link.tree else None
    own = desk.user.trees.by_name
    if link.source == MY_TREES and link.sentence in own and (returning or own[link.sentence] == tree):
        desk.open_tree(link.sentence)
    elif link.source in (None, MY_TREES) and tree in own.values():
        desk.open_tree(next(name for name in own if own[name] == tree))
    elif place := _find(desk, link, tree is not None):
        desk.open(*place)
        if not returning:
            desk.vary(tree or desk.original)
    elif tree:
        desk.show(tree)
    else:
        desk.chosen, desk.editing, desk.view = False, False, View(cue=desk.view.cue + 1)
        desk.source, desk.tree, desk.original, desk.position = GALLERY, None, gallery()[0], 0
        desk.arrive_at(desk.page)
        return
    if desk.source == GALLERY and desk.sentence.meta("model") == desk.model_name:
        desk.chosen_model = DEFAULT_MODEL  # the next example should not inherit this one's model
    desk.query, desk.view = link.query, View(link.probe, link.step, desk.view.cue + 1)
    desk.editing = link.source in (MY_TREES, LOOSE, None) if link.editing is None else link.editing


def _find(desk: Desk, link: Link, has_tree: bool) -> tuple[Treebank, int] | None:
    """The sentence in the reader's own copy of its source. A link that carries its tree can do without."""
    if link.source in (None, LOOSE, MY_TREES):
        return None
    if link.source not in source_names(desk):
        if has_tree:
            return None
        raise _lacking(link.source)
    treebank = find_source(desk, link.source)
    found = [
        position
        for position, sentence in enumerate(treebank)
        if sentence.sent_id == link.sentence and link.words in (None, _checksum(sentence))
    ]
    if found:
        return treebank, link.position if link.position in found else found[0]
    if has_tree and link.source in (PASTED, SYNTHETIC):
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


def _model_name(desk: Desk, link: Link) -> str:
    if not link.model_file:
        # A saved model of the same name would hide the bundled one that the link means.
        hidden = link.model in desk.store.saved() and link.model in bundled_names()
        return desk.store.lend(bundled_model(link.model), link.model) if hidden else link.model
    if link.model in desk.store.saved():
        own, record = desk.store.load(link.model), {"training", "description"}
        if own.model_dump(exclude=record) == link.model_file.model_dump(exclude=record):
            return link.model
    return desk.store.lend(link.model_file, link.model)
