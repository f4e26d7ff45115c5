"""Links: the address holds all that the picture depends on, so that it opens the same anywhere.

`?link=1.…` is a version, then JSON that is deflated, which makes it short and shows any damage.
"""

import base64
import json
import zlib
from typing import Annotated

from pydantic import Field

from agreeviz.errors import InputError, quoted
from agreeviz.schema import Record, validate
from agreeviz.search.model import DEFAULT_MODEL, Model, Steps, Weight, bundled_model, bundled_names
from agreeviz.search.theory import Theory
from agreeviz.search.weights import standard_name
from agreeviz.trees.gallery import gallery
from agreeviz.trees.reader import parse_treebank
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import GALLERY
from agreeviz.trees.treebank import Treebank
from agreeviz.trees.writer import to_conllu
from agreeviz.ui.desk import Desk, Edits, View

FORMAT = "1"
PARAMETER = "link"
_LONGEST = 30_000  # characters; servers refuse much longer addresses
_MOST_BYTES = 1_000_000
_DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for it again."
Count = Annotated[int, Field(ge=0)]


class Link(Record):
    source: str | None = None  # the gallery, or a treebank that the reader must have too
    sentence: str | None = None  # its sent_id there
    words: int | None = None  # a checksum, which tells one treebank from another of the same name
    tree: str | None = None  # as CoNLL-U, if it was built, pasted or changed
    model: str = DEFAULT_MODEL
    model_file: Model | None = None  # if it is not a bundled one
    weights: dict[str, Weight] = Field(default_factory=dict)
    steps: Steps | None = None
    theory: Theory | None = None
    probe: Count | None = None
    step: Count | None = None
    presented: tuple[str, ...] | None = None
    grammar: str = ""
    surveyed: str = ""
    tabs: dict[str, str] = Field(default_factory=dict)
    lesson: tuple[str, Count, bool] | None = None


def _checksum(sentence: Sentence) -> int:
    return zlib.crc32(" ".join(word.form for word in sentence).encode())


def _portable(model: Model) -> Model:
    """Without the record of its training, which is most of its size."""
    origin = model.training and f"From a model trained on {', '.join(model.training.data)}."
    return model.model_copy(update={"training": None, "description": model.description or origin})


def link_of(desk: Desk) -> str | None:
    """Empty if nothing was chosen, and None if it is too much for an address."""
    shelved = desk.source in desk.shelf.names()
    at_hand, original = shelved or desk.source == GALLERY, desk.original
    bundled = desk.model_name in bundled_names() and desk.model_name not in desk.store.saved()
    link = Link.model_construct(
        source=desk.source if at_hand else None,
        sentence=original.sent_id if at_hand else None,
        words=_checksum(original) if shelved else None,
        tree=None if at_hand and desk.sentence == original else to_conllu([desk.sentence]),
        model=desk.model_name,
        model_file=None if bundled else _portable(desk.base_model),
        weights=desk.edits.weights,
        steps=desk.edits.steps,
        theory=desk.edits.theory,
        probe=desk.view.probe,
        step=desk.view.step,
        presented=desk.presented,
        grammar=desk.grammar_source,
        surveyed=desk.surveyed,
        tabs=desk.tabs,
        lesson=desk.lesson,
    )
    if link == Link(source=GALLERY, sentence=gallery().sentences[0].sent_id):
        return ""
    return text if len(text := written(link)) <= _LONGEST else None


def written(link: Link) -> str:
    content = json.dumps(
        link.model_dump(mode="json", exclude_defaults=True), ensure_ascii=False, separators=(",", ":")
    )
    return f"{FORMAT}.{base64.urlsafe_b64encode(zlib.compress(content.encode(), 9)).decode().rstrip('=')}"


def parse_link(text: str) -> Link:
    version, _, packed = text.partition(".")
    if version.isdecimal() and version != FORMAT and packed:
        raise InputError(f"This link is in format {version[:9]}, which needs a newer agreeviz.")
    try:
        unpacker = zlib.decompressobj()
        # Mail programs add a full stop or a bracket, and the decoder skips those.
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "==="), _MOST_BYTES)
        if version == FORMAT and unpacker.eof:
            return validate(Link, json.loads(data), "The link")
    except (ValueError, zlib.error, RecursionError):
        pass
    raise InputError(_DAMAGED)


def follow_link(desk: Desk, text: str) -> None:
    """If only the treebank is missing, the model and its edits still apply."""
    link = parse_link(text)
    tree = parse_treebank(link.tree, "The link's tree").sentences[0] if link.tree else None
    edits = Edits(
        {standard_name(name): value for name, value in link.weights.items()}, link.steps, link.theory
    )
    desk.choose_model(_model_name(desk, link))
    desk.edits_by_model[desk.model_name] = edits
    desk.presented, desk.grammar_source, desk.lesson = link.presented, link.grammar, link.lesson
    desk.surveyed, desk.tabs = link.surveyed, dict(link.tabs)
    if tree in desk.trees.treebank.sentences and not link.source:
        desk.open(desk.trees.treebank, desk.trees.treebank.sentences.index(tree))
    elif tree and link.source not in (GALLERY, *desk.shelf.names()):
        desk.show(tree)
    else:
        desk.open(*_place(desk, link))
        if tree:
            desk.vary(tree)
    if (desk.source == GALLERY and desk.sentence.meta("model") == desk.model_name) or link.lesson:
        desk.chosen_model = DEFAULT_MODEL  # the example brought it, so it leaves with the example
    desk.view = View(link.probe, link.step, desk.view.cue + 1)


def _model_name(desk: Desk, link: Link) -> str:
    if not link.model_file:
        # A saved model of the same name would hide the bundled one that the link means.
        hidden = link.model in desk.store.saved() and link.model in bundled_names()
        return desk.store.lend(bundled_model(link.model), link.model) if hidden else link.model
    if link.model in desk.store.saved():
        own = desk.store.load(link.model)
        if _portable(own).model_dump() == link.model_file.model_dump():
            return link.model
    return desk.store.lend(link.model_file, link.model)


def _place(desk: Desk, link: Link) -> tuple[Treebank, int]:
    name = quoted(link.source or "", 60)
    if link.source != GALLERY and link.source not in desk.shelf.names():
        raise InputError(
            f"This link needs the treebank {name}, which is not here. "
            "Add it on the Treebanks page, and open the link again."
        )
    treebank = gallery() if link.source == GALLERY else desk.shelf.load(link.source or "")
    for position, sentence in enumerate(treebank):
        if sentence.sent_id == link.sentence and link.words in (None, _checksum(sentence)):
            return treebank, position
    raise InputError(
        f"This link needs sentence {quoted(link.sentence or '')} of {name}, which the copy here lacks."
    )
