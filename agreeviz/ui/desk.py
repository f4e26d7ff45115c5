"""What a user has in front of them. It follows them from page to page."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st

from agreeviz.errors import InputError
from agreeviz.search.model import DEFAULT_MODEL, Model
from agreeviz.search.store import ModelStore
from agreeviz.search.theory import Theory
from agreeviz.search.weights import weight_of
from agreeviz.trees.collection import Collection
from agreeviz.trees.gallery import gallery
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.shelf import GALLERY, LOOSE, Shelf
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.server import LOOPBACK, VISITOR_MEGABYTES
from agreeviz.workspace import FolderWorkspace, MemoryWorkspace, Workspace

_VISITOR_BYTES = VISITOR_MEGABYTES * 1_000_000


@dataclass
class Edits:
    weights: dict[str, float] = field(default_factory=dict)
    steps: int | None = None
    theory: Theory | None = None

    def __bool__(self) -> bool:
        return bool(self.weights or self.steps or self.theory)


@dataclass
class View:
    """What the picture shows. None stands for the main probe, and for the last step."""

    probe: int | None = None
    step: int | None = None
    cue: int = 0  # raised to make the player, which owns the step, take this one


@dataclass
class Desk:
    workspace: Workspace
    shelf: Shelf
    store: ModelStore
    trees: Collection
    sentence: Sentence
    source: str = GALLERY
    position: int = 0
    query: str = ""
    grammar_source: str = ""  # the treebank of the RR pages
    surveyed: str = ""  # the treebank that pages about a whole treebank show
    pasted_text: str = ""
    pasted_is_upload: bool = False  # the box holds a broken upload, for repair
    pasted: Treebank | None = None
    loose: Treebank | None = None
    # Sentences changed in Explore, each with its original, by source and position.
    variants: dict[tuple[str, int], tuple[Sentence, Sentence]] = field(default_factory=dict)
    model_name: str = DEFAULT_MODEL
    chosen_model: str = DEFAULT_MODEL  # differs while an example has brought its own
    edits_by_model: dict[str, Edits] = field(default_factory=dict)
    view: View = field(default_factory=View)
    presented: tuple[str, ...] | None = None  # in presentation mode, the sliders that show
    lesson: tuple[str, int, bool] | None = None  # its name, the step, and whether the answer shows
    tabs: dict[str, str] = field(default_factory=dict)  # the open one of each set, unless it is the first

    @property
    def edits(self) -> Edits:
        return self.edits_by_model.setdefault(self.model_name, Edits())

    @property
    def base_model(self) -> Model:
        return self.store.load(self.model_name)

    @property
    def model(self) -> Model:
        return self.base_model.edited(self.edits.weights, self.edits.steps, self.edits.theory)

    def choose_model(self, name: str) -> None:
        self.store.load(name)  # a broken file is reported and not chosen
        self.model_name = self.chosen_model = name

    def set_theory(self, theory: Theory) -> None:
        self.edits.theory = None if theory == self.base_model.theory else theory

    def set_weights(self, weights: Mapping[str, float]) -> None:
        base = self.base_model
        base.edited(weights)  # refuses what is past the limit
        for name, value in weights.items():
            self.edits.weights[name] = float(value)
            others = base.weights | {
                other: edit for other, edit in self.edits.weights.items() if other != name
            }
            if value == weight_of(name, others):
                del self.edits.weights[name]

    @property
    def original(self) -> Sentence:
        original, variant = self.variants.get((self.source, self.position), (self.sentence, None))
        return original if variant == self.sentence else self.sentence

    def vary(self, sentence: Sentence) -> None:
        """Change the open sentence, for this visit, and not in its file."""
        self.variants[self.source, self.position] = self.original, sentence
        self.sentence = sentence

    def show(self, sentence: Sentence, probe: int | None = None) -> None:
        """Open a sentence that belongs to no treebank."""
        self.loose = Treebank(LOOSE, (sentence,))
        self.open(self.loose, 0, probe)

    @contextmanager
    def suggesting(self, sentence: Sentence) -> Iterator[None]:
        """Show a gallery example on one page, for as long as the user has not chosen or changed a sentence."""
        view, untouched = self.view, self.view.cue == 0 and not self.variants
        if untouched:
            self.open(gallery(), gallery().sentences.index(sentence))
        suggested = self.view
        try:
            yield
        finally:
            if untouched and self.view is suggested:
                self.open(gallery())
                self.view = view

    def browse(self, treebank: Treebank, position: int = 0) -> None:
        """Open a sentence, and with a gallery example the model that it names: Basque means nothing to `hindi`."""
        if self.model_name != self.chosen_model:
            self.edits.theory = None  # what one example's note asked for would falsify the next one's
        self.open(treebank, position)
        named = self.sentence.meta("model") if treebank.name == GALLERY else None
        self.model_name = named or self.chosen_model

    def open(self, treebank: Treebank, position: int = 0, probe: int | None = None) -> None:
        if treebank.name != self.source:
            self.query = ""
        self.source, self.position, self.sentence = treebank.name, position, treebank.sentences[position]
        original, variant = self.variants.get((self.source, position), (None, self.sentence))
        if original == self.sentence:
            self.sentence = variant
        self.view = View(probe, None, self.view.cue + 1)


def serves_a_room() -> bool:
    """Whether other machines can reach the app, however it was started."""
    return st.get_option("server.address") not in LOOPBACK


def desk() -> Desk:
    if "desk" not in st.session_state:
        workspace = MemoryWorkspace(_VISITOR_BYTES) if serves_a_room() else FolderWorkspace()
        shelf = Shelf(workspace, _VISITOR_BYTES) if serves_a_room() else Shelf(workspace)
        st.session_state.desk = Desk(
            workspace, shelf, ModelStore(workspace), Collection(workspace), gallery().sentences[0]
        )
    current: Desk = st.session_state.desk
    return current


def check_model() -> None:
    """A saved model can be deleted or broken while the app runs."""
    try:
        desk().store.load(desk().model_name)
    except InputError:
        desk().choose_model(DEFAULT_MODEL)
        raise
