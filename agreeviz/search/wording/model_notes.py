"""What a command or a script is told about a model that may not suit its trees."""

from collections.abc import Iterable, Mapping, Sequence

from agreeviz.search.model.choosing import FOR_BRACKETS, NO_GRAMMAR, is_made_for, suited_models
from agreeviz.search.model.model import Model
from agreeviz.syntax.clues import SAMPLE
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Openings = Mapping[str, Sequence[Sentence]]  # each file's first sentences, by its name


def openings_of(treebanks: Iterable[Treebank]) -> Openings:
    """Those of one name, as loose sentences are, count as one file."""
    openings: dict[str, list[Sentence]] = {}
    for treebank in treebanks:
        openings.setdefault(treebank.name, []).extend(treebank.sentences[:SAMPLE])
    return openings


def no_grammar_note(taken: Iterable[str], option: str) -> str:
    """`taken` names the models that were taken unasked, and `option` is the way to choose one."""
    if NO_GRAMMAR not in taken:
        return ""
    return (
        f"No bundled model is known to suit these trees, so {NO_GRAMMAR} is used: it looks for the subject, and "
        f"gives no verdict. Choose a model with {option}, or find one with infer."
    )


def unasked_note(taken: str, openings: Openings, option: str) -> str:
    """For one model that was taken for all the trees."""
    suited = {each for name, first in openings.items() for each in suited_models(Treebank(name, (*first,)))}
    if taken == NO_GRAMMAR or suited <= {taken}:
        return no_grammar_note([taken], option)
    return (
        f"{taken} is used for all these trees, though it does not suit them all. Choose a model with {option}, "
        "or score each language apart."
    )


def tree_kind_note(model: Model, sentence: Sentence) -> str:
    if not model.weights or is_made_for(model, sentence):
        return ""
    if sentence.bracketed:
        return f"These are constituency trees, which {model.name} was not made for. Try the model {FOR_BRACKETS}."
    return f"These are dependency trees, which {model.name} was not made for."
