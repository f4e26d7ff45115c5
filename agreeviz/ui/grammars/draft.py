"""The grammar that the editor holds. It is among the page's settings, so a reload or a link keeps it."""

from collections.abc import Callable, Sequence
from typing import Any

from agreeviz import classics
from agreeviz.schema import validate
from agreeviz.search.grammar import MARKERS, MOST_PROBES, DraftGrammar, DraftProbe, Grammar
from agreeviz.search.model.choosing import NO_GRAMMAR
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.syntax.profile import MOST_LAYERS
from agreeviz.trees.labels import AGREEMENT_FEATURES, VERBAL, layer_of, unlayered
from agreeviz.trees.sentence import Sentence
from agreeviz.ui.state.app_state import AppState, Notice

_DRAFT = "grammar"
_UNMARKED = ["Nom", "Abs"]
_USUAL_PROBES: dict[str, dict[str, Any]] = {
    "plain": {"meets": ["subject", "object"], "cases": _UNMARKED},
    "subject": {"meets": "subject"},
    "object": {"meets": "object"},
    "indirect object": {"meets": "indirect object"},
    "absolutive": {"meets": ["subject", "object"], "cases": _UNMARKED},
    "ergative": {"meets": "subject", "cases": "Erg"},
    "dative": {"meets": ["indirect object", "subject"], "cases": "Dat"},
}


def noun_classes(sentences: Sequence[Sentence]) -> list[str]:
    classes = {
        value
        for sentence in sentences
        for word in sentence
        for name, values in word.features.items()
        if unlayered(name) == "NounClass"
        for value in values.split(",")
    }
    return sorted(classes, key=lambda each: (len(each), each))


def first_draft(sentences: Sequence[Sentence]) -> DraftGrammar:
    """A probe for each marker that the verbs show."""
    verbs = [word for sentence in sentences for word in sentence if word.upos in VERBAL]
    shown = {(layer_of(name), unlayered(name)) for verb in verbs for name in verb.features}
    probes = [
        usual | {"marker": marker, "copies": copies}
        for marker, usual in _USUAL_PROBES.items()
        if (copies := [name for name in AGREEMENT_FEATURES if (MARKERS[marker], name) in shown])
    ]
    silent = ["subject", "object", "indirect object"] if probes[1:] else ["subject", "object"]
    content = {"silent": silent, "probe": probes[-MOST_LAYERS:] or [_USUAL_PROBES["plain"]]}
    return DraftGrammar.model_validate(content)


def grammar_of(model: Model) -> DraftGrammar | None:
    if model.grammar and model.name != NO_GRAMMAR:
        return model.grammar.model_copy(update={"name": model.name[:60]})
    return None


class Draft:
    """Until it is changed, the grammar in use.

    Each change starts from the grammar as it then is, since several may arrive together.
    """

    def __init__(self, state: AppState, sentences: Sequence[Sentence]) -> None:
        self._state = state
        self._first = grammar_of(state.base_model.named(state.model_name)) or first_draft(sentences)
        self.classes = noun_classes(sentences) or ["I"]

    @property
    def now(self) -> DraftGrammar:
        held = self._state.setting(_DRAFT, self._first, DraftGrammar)
        if "NounClass" in held.features and "NounClass" not in held.default:
            return _changed(held, default=held.default | {"NounClass": self.classes[0]})
        return held

    def finished(self) -> Grammar:
        return validate(Grammar, self.now.as_written(), "The grammar")

    def change(self, entry: str, value: object) -> None:
        before = self.now
        after = _changed(before, **{entry: value})
        if entry not in ("name", "description", "credit"):
            after = _without_bundled_words(after)
        self._state.set(_DRAFT, after.as_written())

    def change_probe(self, place: int, entry: str, value: object) -> None:
        probes: list[Any] = list(self.now.probe)
        if place < len(probes):
            probes[place] = probes[place].model_dump() | {entry: value}
            self.change("probe", probes)

    def add_probe(self) -> None:
        if len(self.now.probe) < MOST_PROBES:
            self.change("probe", [*self.now.probe, DraftProbe(meets=("subject",))])

    def move_up(self, place: int) -> None:
        probes = list(self.now.probe)
        if 0 < place < len(probes):
            probes.insert(place - 1, probes.pop(place))
            self.change("probe", probes)

    def remove_probe(self, place: int) -> None:
        undo = _way_back(self._state)
        self.change("probe", [rule for at, rule in enumerate(self.now.probe) if at != place])
        self._state.notice = Notice("info", f"Removed probe {place + 1}.", undo)


def is_changed(state: AppState) -> bool:
    return _DRAFT in state.settings.get(state.page, {})


def load(state: AppState, grammar: DraftGrammar, said: str) -> None:
    state.notice = Notice("info", said, _way_back(state))
    state.set(_DRAFT, grammar.as_written())


def _way_back(state: AppState) -> Callable[[], None]:
    page, before = state.page, state.settings.get(state.page, {}).get(_DRAFT)

    def undo() -> None:
        settings = state.settings.setdefault(page, {})
        settings.pop(_DRAFT, None)
        if before:
            settings[_DRAFT] = before

    return undo


def _changed(grammar: DraftGrammar, **entries: object) -> DraftGrammar:
    return validate(DraftGrammar, grammar.as_written() | entries, "The grammar")


def _without_bundled_words(grammar: DraftGrammar) -> DraftGrammar:
    """Once the strong PCC is changed, its description and its credit are no longer true."""
    for name in classics.systems():
        bundled = bundled_model(name)
        if grammar.description == bundled.description:
            credit = None if grammar.credit == bundled.credit else grammar.credit
            return _changed(grammar, description=None, credit=credit)
    return grammar
