"""The model for trees whose user has chosen none."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from agreeviz.classics import systems
from agreeviz.errors import InputError
from agreeviz.search.model.files import bundled_names, learned_names
from agreeviz.search.model.model import Model
from agreeviz.search.weights import DIRECTIONS
from agreeviz.syntax.clues import Document
from agreeviz.syntax.language import official_language
from agreeviz.trees.languages import Language, languages
from agreeviz.trees.phrase_labels import HEAD, IN_BRACKETS
from agreeviz.trees.sentence import Sentence, base_relation
from agreeviz.trees.treebank import Treebank

FOR_BRACKETS = "phrase-structure"
NO_GRAMMAR = "no-grammar"  # it searches for the subject, and gives no verdict
WITH_WRITTEN_PROFILES = {
    "en": "english", "eu": "basque", "fr": "french", "he": "hebrew", "hi": "hindi-hdtb", "is": "icelandic",
    "ka": "georgian", "mr": "marathi", "ur": "urdu",
}  # fmt: skip
LANGUAGES = "Languages"  # the heading of the others, whose profiles were learned


def name_of_model(language: Language) -> str:
    """“north-sami” for North Sami, and “kiche” for K'iche'."""
    return "-".join(re.sub(r"[^a-z ]", "", unicodedata.normalize("NFD", language.name.lower())).split())


_LEARNED = {
    code: name for code, each in languages().items() if (name := name_of_model(each)) in learned_names()
}
BY_LANGUAGE = _LEARNED | WITH_WRITTEN_PROFILES

# The bundled models by what they show, in the order of menus.
_PHENOMENA = {
    "Case and the default": "hindi nepali gujarati subject-only table2",
    "Long distance": "bhatt",
    "Conjuncts": "hindi-conjuncts",
    **{
        system.phenomenon: ""
        for system in systems().values()
        if system.phenomenon not in ("Long distance", "Conjuncts")
    },
    "Several markers": "basque georgian",
    "Phrase structure": FOR_BRACKETS,
    "Real text": "hindi-hdtb hindi-extended urdu marathi hebrew english french icelandic",
    "No verdicts": NO_GRAMMAR,
    LANGUAGES: " ".join(_LEARNED.values()),
}
_PHENOMENON = {name: phenomenon for phenomenon, names in _PHENOMENA.items() for name in names.split()}
_PHENOMENON |= {name: system.phenomenon for name, system in systems().items()}
_OWN = "Yours"


def phenomenon_of(model: str) -> str:
    return _PHENOMENON.get(model, _OWN)


def with_phenomenon(model: str) -> str:
    return f"{phenomenon_of(model)}: {model}"


def menu_place(model: str) -> int:
    """The user's own models come first."""
    return [_OWN, *_PHENOMENA].index(phenomenon_of(model))


def model_for_language(named: str) -> str | None:
    """For a handout that calls its language “Spanish” or “es”. It is only offered: a handout may be on a dialect."""
    wanted = named.strip().casefold()
    fitting = (code for code in BY_LANGUAGE if wanted in (code, languages()[code].name.casefold()))
    return BY_LANGUAGE.get(next(fitting, ""))


def _told_model(treebank_name: str, sentence: Sentence) -> str | None:
    """The one that the sentence names, the one for brackets, or that of an official treebank's language."""
    if (named := sentence.meta("model")) and named in bundled_names():
        return named
    if sentence.bracketed:
        return FOR_BRACKETS
    if code := official_language(treebank_name):
        return BY_LANGUAGE.get(code, NO_GRAMMAR)
    return None


def suited_model(treebank_name: str, sentence: Sentence, among: Sequence[Sentence] = ()) -> str:
    """`among` has the sentences of its document, which vouch for one that is too short to be recognised."""
    return _told_model(treebank_name, sentence) or Document(among).recognised(sentence) or NO_GRAMMAR


def suited_models(treebank: Treebank) -> list[str]:
    """For each of its sentences."""
    document = Document(treebank.sentences)
    return [
        _told_model(treebank.name, sentence) or document.recognised(sentence) or NO_GRAMMAR
        for sentence in treebank
    ]


def model_for_files(openings: Mapping[str, Sequence[Sentence]]) -> str:
    """For files that are searched together. `openings` has each one's first sentences, by its name."""
    names = sorted(
        {
            _told_model(name, first[0]) or Document(first).usual or NO_GRAMMAR
            for name, first in openings.items()
        }
    )
    if len(names) > 1:
        raise InputError(f"These trees suit different models: {', '.join(names)}. Choose one.")
    return names[0]


def pair_with_models(treebanks: Iterable[Treebank], chosen: Sequence[str]) -> list[tuple[Sentence, str]]:
    """Each sentence with each chosen model, or else with the one that suits it."""
    if chosen:
        return [(sentence, name) for treebank in treebanks for sentence in treebank for name in chosen]
    return [pair for treebank in treebanks for pair in zip(treebank, suited_models(treebank), strict=True)]


def read_for(models: Iterable[Model], treebank: Treebank) -> Treebank:
    for model in models:
        treebank = model.reading(treebank)
    return treebank


def knows_dependencies(model: Model) -> bool:
    """A model may be for both kinds of tree, as one trained on both is."""
    if not model.knows_phrases:
        return True
    moves = [key for key in model.weights if key.kind in DIRECTIONS]
    if any(base_relation(key.value) not in IN_BRACKETS for key in moves):
        return True
    # Training lists every relation that it met, and a person only those that they mean.
    return not model.training and any(key.kind == "down" and key.value != HEAD for key in moves)


def is_made_for(model: Model, sentence: Sentence) -> bool:
    """Whether it has weights for this kind of tree."""
    return model.knows_phrases if sentence.bracketed else knows_dependencies(model)
