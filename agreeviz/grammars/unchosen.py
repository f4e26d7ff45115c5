"""The models that judge examples whose user has chosen none."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from agreeviz.errors import InputError
from agreeviz.grammars.finding import FoundGrammar, find_grammar
from agreeviz.problems.languages import by_language
from agreeviz.problems.problem_set import FOUND, MOST_EXAMPLES
from agreeviz.search.model.choosing import NO_GRAMMAR, model_for_language, suited_models
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.model import Model
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

_MOST_WORDS = 5_000


class Judges:
    """Each sentence gets the bundled model that suits it, or else the grammar of its document's language."""

    def __init__(self, documents: Sequence[Treebank]) -> None:
        self.pairs: list[tuple[Sentence, str]] = []
        self.found: dict[str, Model] = {}  # by the names in `pairs`
        self.notes: list[str] = []
        for document in documents:
            suited = list(zip(document, suited_models(document), strict=True))
            names = self._find([sentence for sentence, name in suited if name == NO_GRAMMAR])
            self.pairs += [(sentence, names.get(id(sentence), name)) for sentence, name in suited]

    def _find(self, sentences: Sequence[Sentence]) -> dict[int, str]:
        names: dict[int, str] = {}
        for language, own in _by_language(Treebank("", tuple(sentences))).items():
            with suppress(InputError):  # nothing is glossed for agreement, so they get no verdict
                found = find_grammar(_opening(own))
                name = f"{FOUND} {len(self.found) + 1}" if self.found else FOUND
                self.found[name] = found.best.model.named(name)
                self.notes.append(_note(found, name, language))
                names |= dict.fromkeys(map(id, own), name)
        return names


def _opening(document: Treebank) -> Treebank:
    """Enough of a corpus to find its grammar from."""
    first = document.sentences[:MOST_EXAMPLES]
    return Treebank("", first[: max(1, bisect_right(list(accumulate(map(len, first))), _MOST_WORDS))])


def _by_language(document: Treebank) -> dict[str, Treebank]:
    """A handout may name its one language above only some of its examples."""
    groups = by_language(document) if document.sentences else {}
    return {max(groups): document} if len(groups) == 2 and "" in groups else groups


def _note(found: FoundGrammar, name: str, language: str) -> str:
    whose = f"the examples of {language}" if language else "these examples"
    said = f"No model was chosen, so “{name}” was found from {whose}."
    said = f"{said} {found.best.model.description} {found.scores} {found.warning}".strip()
    if bundled := model_for_language(language):
        said += f" The bundled model {bundled} was trained on that language, and you can choose it instead."
    return said


def one_judge(examples: Treebank) -> Model:
    names = set(suited_models(examples))
    return (
        find_grammar(examples).best.model if NO_GRAMMAR in names or len(names) > 1 else bundled_model(*names)
    )
