"""The model for trees whose user has chosen none."""

from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import DEFAULT_MODEL
from agreeviz.trees.language import official_language
from agreeviz.trees.sentence import Sentence

FOR_BRACKETS = "phrase-structure"
BY_LANGUAGE = {
    "en": "english", "eu": "basque", "fr": "french", "he": "hebrew", "hi": "hindi-hdtb", "is": "icelandic",
    "ka": "georgian", "mr": "marathi", "ur": "urdu",
}  # fmt: skip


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
