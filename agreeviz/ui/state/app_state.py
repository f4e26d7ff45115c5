"""All that one tab has open. The screen, the address and every download are made from it.

Nothing that a user would miss is kept in a widget or in Streamlit's session, which a reload ends.
"""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from agreeviz.formats.gallery import example, gallery
from agreeviz.search.engine.trace import Trace, trace_search
from agreeviz.search.model.choosing import BY_LANGUAGE, is_made_for, suited_model
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.model.store import ModelStore
from agreeviz.search.theory import Theory
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.verdicts.twins import beside_its_twin, twins_in
from agreeviz.search.verdicts.verdict import Verdict
from agreeviz.search.weights import WeightKey, Weights, weight_of
from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.clues import SAMPLE
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import GALLERY, LOOSE, MY_TREES, SYNTHETIC, Treebank
from agreeviz.ui.state.drafts import Drafts
from agreeviz.ui.state.lesson_work import LessonWork
from agreeviz.ui.state.limits import check_search
from agreeviz.ui.state.pasting import is_pasted
from agreeviz.ui.state.set_history import OpenSet
from agreeviz.ui.state.users import User

T = TypeVar("T")
Action = Callable[[], object]
_FIRST_EXAMPLES = {"parse": "hebrew-3", "tables": "hebrew-5b"}  # by page
_MOST_EXAMPLES = 200
_MOST_WORDS_KEPT = 100  # in a search that a tab holds on to
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass
class Edits:
    weights: dict[WeightKey, float] = field(default_factory=dict)
    steps: int | None = None
    theory: Theory | None = None
    before_reset: "Edits | None" = field(default=None, compare=False)

    def __len__(self) -> int:
        return len(self.weights) + bool(self.steps) + bool(self.theory)

    def copy(self) -> "Edits":
        return Edits(dict(self.weights), self.steps, self.theory)

    def take_back(self, before: "Edits", after: "Edits") -> None:
        """Undo the change from `before` to `after`. Whatever was edited since stays."""
        since = {name for name, _ in self.weights.items() ^ after.weights.items()}
        self.weights = {name: value for name, value in before.weights.items() if name not in since} | {
            name: value for name, value in self.weights.items() if name in since
        }
        if self.steps == after.steps:
            self.steps = before.steps
        if self.theory == after.theory:
            self.theory = before.theory


@dataclass
class View:
    """What a picture shows. None stands for the main probe, and for the last step."""

    probe: int | None = None
    step: int | None = None
    cue: int = 0  # differs for each sentence opened, so that a late event cannot reach the next one


@dataclass
class LessonPlace:
    name: str
    step: int
    revealed: bool = False
    guess: str | None = None
    state: "AppState | None" = None  # the step's sentence and weights, apart from the user's own
    editing: bool = False
    unfolded: bool = True  # whether the editor shows this step's boxes
    shown: object = None  # what `state` was made for
    carried: str | None = None  # the file as a link has it, unless the lesson is a bundled one


class _Aside(NamedTuple):
    """The other pages' model, while Problem set has a theory of its own."""

    model_name: str
    chosen_model: str | None
    original: Sentence


class Notice(NamedTuple):
    kind: Literal["error", "info", "success"]
    text: str
    undo: Action | None = None


@dataclass(eq=False)
class AppState:
    user: User
    page: str = "explore"

    # The sentence.
    source: str = GALLERY
    position: int = 0
    # A user's own examples are drawn as the verdict analyses them. A corpus is drawn as annotated, as it is scored.
    analysed: bool = True
    tree: str | None = None  # its name, if the source is My trees
    original: Sentence = field(default_factory=lambda: gallery()[0])
    variants: dict[Sentence, Sentence] = field(default_factory=dict)  # as changed in Explore, by original
    chosen: bool = False  # until then, each page shows an example that suits it
    editing: bool = False  # whether Build shows it, or the ways to start a new tree
    query: str = ""
    view: View = field(default_factory=View)

    # The model.
    model_name: str = DEFAULT_MODEL
    chosen_model: str | None = None  # until the user chooses, each sentence gets the one that suits it
    edits_by_model: dict[str, Edits] = field(default_factory=dict)

    # Treebanks.
    scored_source: str = ""  # the one that What if and Checkpoints score
    grammar_source: str = ""  # the one that the RR pages count
    grammar_profiles: dict[str, str] = field(default_factory=dict)  # language codes by treebank; "" is none
    pasted_text: str = ""
    pasted_is_upload: bool = False  # the box holds a broken upload, for repair
    lent: Treebank | None = None  # what a link carried, which is not saved
    loose: Treebank | None = None

    # The pages.
    tabs: dict[str, str] = field(default_factory=dict)  # the open one of each set, unless it is the first
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)  # as JSON, by page and name
    # By page and name: the settings that a link gave and no control has yet shown, and what
    # controls show in place of settings that are not on offer.
    linked_settings: dict[tuple[str, str], Any] = field(default_factory=dict)
    shown_instead: dict[tuple[str, str], Any] = field(default_factory=dict)
    side_views: dict[str, View] = field(default_factory=dict)  # of a page's picture of some other sentence
    presented: tuple[WeightKey, ...] | None = None  # in presentation mode, the sliders that show
    lesson: LessonPlace | None = None
    lesson_work: LessonWork = field(default_factory=LessonWork)
    problems: OpenSet | None = None
    drafts: Drafts = field(default_factory=Drafts)

    # What is under way.
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    link: str = ""  # the last one made of this state
    long_links: dict[str, str] = field(
        default_factory=dict
    )  # by page, the last that an address could not hold
    notice: Notice | None = None
    actions: deque[Action] = field(default_factory=deque)  # asked for, and not yet finished
    wanted_page: str | None = None
    _document: Sequence[Sentence] = ()  # the start of the open sentence's, which tells its language
    _aside: _Aside | None = None
    _last_search: tuple[Trace, Verdict] | None = None

    def __post_init__(self) -> None:
        self.store = ModelStore(self.user.workspace)

    def inherit(self, other: "AppState") -> None:
        """Copy from another tab what its address does not hold."""
        self.lent, self.pasted_text, self.variants = other.lent, other.pasted_text, dict(other.variants)
        self.edits_by_model, self.settings = deepcopy((other.edits_by_model, other.settings))
        self.grammar_profiles, self.store.lent = dict(other.grammar_profiles), dict(other.store.lent)
        self.problems = other.problems and replace(other.problems, past=[], future=[])

    def side_view(self) -> View:
        """For a page's picture of some other sentence than the open one."""
        return self.side_views.setdefault(self.page, View())

    def go_to(self, page: str) -> None:
        """Takes effect when the whole page next runs."""
        self.wanted_page = page

    def setting(self, name: str, default: T, shape: Any = None) -> T:
        """One of this page's controls. A link may hold anything, so a value of another shape is ignored."""
        try:
            value: T = _adapter(shape or type(default)).validate_python(self.settings[self.page][name])
        except (KeyError, ValidationError):
            return default
        return value

    def set(self, name: str, value: object) -> None:
        """None returns the setting to its default."""
        settings = self.settings.setdefault(self.page, {})
        self.shown_instead.pop((self.page, name), None)
        if value is None:
            settings.pop(name, None)
        else:
            settings[name] = value

    def shown_settings(self) -> dict[str, Any]:
        """This page's, as its controls show them."""
        settings = self.settings.get(self.page, {})
        return {name: self.shown_instead.get((self.page, name), value) for name, value in settings.items()}

    @property
    def edits(self) -> Edits:
        return self.edits_by_model.setdefault(self.model_name, Edits())

    @property
    def base_model(self) -> Model:
        return self.store.load(self.model_name)

    @property
    def model(self) -> Model:
        return self.edited_model(self.model_name)

    def edited_model(self, name: str) -> Model:
        edits = self.edits_by_model.get(name) or Edits()
        return self.store.load(name).edited(edits.weights, edits.steps, edits.theory)

    def choose_model(self, name: str) -> None:
        self.store.load(name)  # a broken file is reported and not chosen
        self.model_name = self.chosen_model = name

    def forget_model(self) -> None:
        """For when the chosen one is gone. Each sentence gets the one that suits it again."""
        self.chosen_model = None
        self.suit_model()

    def set_theory(self, theory: Theory) -> None:
        self.edits.theory = None if theory == self.base_model.theory else theory

    def set_weights(self, weights: Weights, model_name: str | None = None) -> None:
        base = self.store.load(model_name := model_name or self.model_name)
        base.edited(weights)  # refuses what is past the limit
        edits = self.edits_by_model.setdefault(model_name, Edits())
        edited = dict(edits.weights)  # a copy, since another thread may be drawing from the old ones
        for name, value in weights.items():
            edited.pop(name, None)
            if value != weight_of(name, base.weights | edited):
                edited[name] = float(value)
        edits.weights = edited

    def trace(self, sentence: Sentence | None = None, model: Model | None = None) -> Trace:
        sentence, model = sentence or self.sentence, model or self.model
        last = self._last_search
        if last and last[0].sentence is sentence and last[0].model == model:
            return last[0]
        if not self.user.is_owner:
            check_search([sentence], model)
        return trace_search(sentence, model)

    def verdict(self, trace: Trace) -> Verdict:
        """The last is kept, as a slider's answer and the rerun after it ask for the same one several times."""
        if not ((last := self._last_search) and last[0] is trace):
            last = trace, judge_keeping(trace)
            self._last_search = last if len(trace.sentence) <= _MOST_WORDS_KEPT else None
        _, verdict = last
        if self.page == "problems" and self.problems:
            return beside_its_twin(verdict, twins_in(self.problems.content.treebank).get(trace.sentence))
        return verdict

    def drawn(self) -> Trace:
        """The open sentence's search, as its picture shows it."""
        return self.verdict(self.trace()).trace if self.analysed else self.trace()

    @property
    def sentence(self) -> Sentence:
        return self.variants.get(self.original, self.original)

    @property
    def untouched(self) -> bool:
        worked_on = self.chosen or self.variants or self.editing or any(self.edits_by_model.values())
        return not worked_on and self.view == View(cue=self.view.cue)

    def vary(self, sentence: Sentence) -> None:
        """Change the open sentence, in this tab and not in its file."""
        self.variants[self.original] = sentence
        if sentence == self.original:
            del self.variants[self.original]

    def change_word(self, sentence: Sentence) -> None:
        """As `vary`, but a feature that is changed back gives the original again, with its source and note."""
        read_cases = CaseReader(self.base_model.encoding.profile)

        def essentials(tree: Sentence) -> object:
            others = [(word.form, word.head, word.deprel, {**word.features, "Case": ""}) for word in tree]
            return others, [case.value for case in read_cases(tree)], tree.judgement

        self.vary(self.original if essentials(sentence) == essentials(self.original) else sentence)

    def open(self, treebank: Treebank, position: int = 0, probe: int | None = None) -> None:
        if treebank.name != self.source:
            self.query = ""
        if treebank.name not in (self.source, GALLERY, LOOSE, MY_TREES):
            self.scored_source = treebank.name
            if treebank.name in self.user.treebanks.names() and not is_pasted(treebank.name):
                self.grammar_source = treebank.name
        self.source, self.position, self.original = treebank.name, position, treebank[position]
        self._document = () if treebank.name in (GALLERY, MY_TREES) else treebank.sentences[:SAMPLE]
        self.tree, self.analysed = None, len(treebank) <= _MOST_EXAMPLES or treebank.name == MY_TREES
        if treebank.name == MY_TREES:
            self.tree = self.user.trees.name_of(self.original)
        self.chosen, self.editing = True, treebank.name in (MY_TREES, LOOSE)
        self.view = View(probe, None, self.view.cue + 1)

    def open_tree(self, name: str) -> None:
        with self.user.trees.lock:
            if name in (trees := self.user.trees.by_name):
                self.open(self.user.trees.treebank, list(trees).index(name))
                self.tree = name
                self.suit_model()

    def show(self, sentence: Sentence, probe: int | None = None) -> None:
        """Open a sentence that belongs to no treebank."""
        self.loose = Treebank(LOOSE, (sentence,))
        self.open(self.loose, 0, probe)

    def close(self) -> None:
        """For when what was open is deleted."""
        self.browse(gallery())

    def browse(self, treebank: Treebank, position: int = 0) -> None:
        """Open a sentence with a model that suits it: Basque means nothing to `hindi`."""
        self.open(treebank, position)
        self.suit_model()

    @property
    def suited(self) -> str:
        """The model for the open sentence, if the user chooses none."""
        if self.source == SYNTHETIC:
            return DEFAULT_MODEL
        return suited_model(self.source, self.sentence, self._document)

    def suit_model(self) -> None:
        """An example's own model, and the one for brackets, go before the user's choice."""
        sentence, suited = self.sentence, self.suited
        if self.source == GALLERY and sentence.meta("model"):
            self.model_name = suited
        elif (chosen := self.chosen_model) and chosen in self.store.names():
            self.model_name = chosen if is_made_for(self.store.load(chosen), sentence) else suited
        elif self.edits_by_model.get(DEFAULT_MODEL) and suited == BY_LANGUAGE["hi"]:
            self.model_name = DEFAULT_MODEL  # its edits go along to real Hindi, and to no other language
        else:
            self.model_name = suited

    def arrive_at(self, page: str) -> None:
        if page == "problems":
            self._aside = self._aside or _Aside(self.model_name, self.chosen_model, self.original)
        elif aside := self._aside:
            self.model_name, self.chosen_model, self._aside = aside.model_name, aside.chosen_model, None
            if self.original != aside.original:  # a link opened it meanwhile
                self.suit_model()
        self.page = page
        if not self.untouched:
            return
        if page == "build" and self.user.trees.by_name:
            self.open_tree(list(self.user.trees.by_name)[-1])
        else:
            first = example(_FIRST_EXAMPLES[page]) if page in _FIRST_EXAMPLES else gallery()[0]
            self.open(gallery(), gallery().sentences.index(first))
            self.chosen = False

    def catch_up(self) -> None:
        """Another tab, or a text editor, may have changed or deleted what is open here."""
        trees = self.user.trees.by_name
        if self.tree in trees:
            self.position, self.original = list(trees).index(self.tree), trees[self.tree]
        elif self.source == MY_TREES:
            self.show(self.sentence, self.view.probe)
            self.notice = Notice(
                "info", "This tree was deleted elsewhere. If you edit it, it is saved again."
            )


def current_state() -> AppState:
    current: AppState = st.session_state.app_state
    return current
