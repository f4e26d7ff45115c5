"""The model for trees whose user has chosen none."""

from collections.abc import Iterable, Mapping, Sequence

from agreeviz.errors import InputError
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import DEFAULT_MODEL
from agreeviz.trees.language import official_language
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

FOR_BRACKETS = "phrase-structure"
BY_LANGUAGE = {
    "en": "english", "eu": "basque", "fr": "french", "he": "hebrew", "hi": "hindi-hdtb", "is": "icelandic",
    "ka": "georgian", "mr": "marathi", "ur": "urdu",
}  # fmt: skip

# The bundled models by what they show, in the order of menus.
_PHENOMENA = {
    "Case and the default": "hindi nepali gujarati subject-only table2",
    "Long distance": "bhatt tsez-topics english-clauses",
    "Conjuncts": "hindi-conjuncts",
    "Intervention and person": "icelandic-datives basque-person-case kaqchikel-omnivorous",
    "Word order": "french-participles arabic-order",
    "Several markers": "swahili-classes basque georgian",
    "Concord": "german-concord",
    "Phrase structure": FOR_BRACKETS,
    "Real text": "hindi-hdtb hindi-extended urdu marathi hebrew english french icelandic",
}
_PHENOMENON = {name: phenomenon for phenomenon, names in _PHENOMENA.items() for name in names.split()}
_OWN = "Yours"


def phenomenon_of(model: str) -> str:
    return _PHENOMENON.get(model, _OWN)


def with_phenomenon(model: str) -> str:
    return f"{phenomenon_of(model)}: {model}"


def menu_place(model: str) -> int:
    """The user's own models come first."""
    return [_OWN, *_PHENOMENA].index(phenomenon_of(model))


def suited_model(treebank_name: str, sentence: Sentence) -> str:
    """The one that the sentence names, the one for brackets, or that of an official treebank's language."""
    if (named := sentence.meta("model")) and named in bundled_names():
        return named
    if sentence.bracketed:
        return FOR_BRACKETS
    return BY_LANGUAGE.get(official_language(treebank_name) or "", DEFAULT_MODEL)


def lacking_model(treebank_name: str) -> str:
    """A warning, for an official treebank in a language that has no bundled model."""
    code = official_language(treebank_name)
    if not code or code in BY_LANGUAGE:
        return ""
    return f"No bundled model is for the language of {treebank_name}, so {DEFAULT_MODEL} is used. Train one on it."


def one_suited_model(firsts: Mapping[str, Sentence]) -> str:
    """For files that are searched together. `firsts` has each one's first sentence, by its name."""
    names = sorted({suited_model(name, sentence) for name, sentence in firsts.items()})
    if len(names) > 1:
        raise InputError(f"These trees suit different models: {', '.join(names)}. Choose one.")
    return names[0]


def pair_with_models(treebanks: Iterable[Treebank], chosen: Sequence[str]) -> list[tuple[Sentence, str]]:
    """Each sentence with each chosen model, or else with the one that suits it."""
    return [
        (sentence, name)
        for treebank in treebanks
        for sentence in treebank
        for name in chosen or [suited_model(treebank.name, sentence)]
    ]
