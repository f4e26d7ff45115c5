"""The grammar of some examples, with how far it can be trusted.

>>> found = find_grammar(handout)
>>> found.best.model.description, found.best.wrong, found.held_out
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from math import comb, log2
from typing import Any, NamedTuple

from agreeviz.cache import SharedCache
from agreeviz.errors import InputError
from agreeviz.glosses.notation import notation_of
from agreeviz.grammars.learning import Choice, Learner
from agreeviz.grammars.stating import in_a_few_words, stated
from agreeviz.problems.grid import Column, verdict_grid
from agreeviz.problems.problem_set import FOUND, MOST_EXAMPLES
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.obstacles import has_tree
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Progress = Callable[[float], None]
_TRIED_BY_THE_ENGINE = 3
_LEAST_HELD_OUT = 0.7  # of the examples that get a verdict. Chance is about a half.
_BITS_PER_COST = 1.5
_NAMED = 10
_MOSTLY_UNDECIDED = (
    "Most of these examples get no verdict, so they say little about the grammar. Their verdicts say why: "
    "often a label is not understood, or a tree is unfinished."
)
_NO_SIMPLE_GRAMMAR = (
    "No simple grammar fits these judgements, so do not rely on the nearest one. Check the stars, the glosses and "
    "the trees, and that all the examples are of one language."
)


class Fitted(NamedTuple):
    """A grammar, and the engine's verdicts on the examples that it came from."""

    model: Model
    choice: Choice
    examples: Treebank
    cells: Column

    def _with(self, fits: bool | None) -> list[str]:
        return [
            each.sent_id for each, cell in zip(self.examples, self.cells, strict=True) if cell.fits is fits
        ]

    @property
    def right(self) -> int:
        return len(self._with(True))

    @property
    def wrong(self) -> list[str]:
        return self._with(False)

    @property
    def undecided(self) -> list[str]:
        return self._with(None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "description": self.model.description,
            "right": self.right,
            "wrong": self.wrong,
            "undecided": self.undecided,
        }


class HeldOut(NamedTuple):
    right: int
    of: int


class FoundGrammar:
    def __init__(self, examples: Treebank, progress: Progress) -> None:
        self.examples = examples
        self._places = [place for place, each in enumerate(examples) if _is_evidence(each)]
        if not self._places:
            raise InputError(
                "A grammar is found from good and starred examples with dependency trees, and none of these is one."
            )
        self.evidence = [examples[place] for place in self._places]
        self.learner = Learner(self.evidence, progress)
        self.best = self._by_the_engine()

    def fitted(self, choice: Choice, name: str) -> Fitted:
        model = self.model_of(choice, name)
        return Fitted(model, choice, self.examples, verdict_grid(self.examples, {name: model})[name])

    def model_of(self, choice: Choice, name: str) -> Model:
        grammar = stated(self.learner, choice, name)
        notation = notation_of(self.examples.sentences)
        own = {
            "description": in_a_few_words(grammar, self.learner.sites),
            "notation": notation if notation.labels or notation.classes else None,
        }
        return compiled(grammar).model_copy(update=own)

    def _by_the_engine(self) -> Fitted:
        """The learner only ranks. Another choice is tried if the engine gives this one fewer than were expected."""
        first, *others = self.learner.choices[:_TRIED_BY_THE_ENGINE]
        best = self.fitted(first, FOUND)
        for choice in others:
            if self._missed(best) > 1 and self.learner.right(choice.chosen).bit_count() > best.right + 1:
                best = max(best, self.fitted(choice, FOUND), key=lambda each: each.right)
        return best

    def _missed(self, fitted: Fitted) -> int:
        expected = self.learner.right(fitted.choice.chosen)
        return sum(
            fitted.cells[place].fits is False for at, place in enumerate(self._places) if expected >> at & 1
        )

    @cached_property
    def held_out(self) -> HeldOut:
        """Each example is judged by the grammar that is found without it and its twins."""
        right, changed = self.learner.held_out(_twin_groups(self.evidence))
        count = 0
        for at, place in enumerate(self._places):
            fits = self.best.cells[place].fits
            count += bool(right >> at & 1 and fits is not None if changed >> at & 1 else fits)
        return HeldOut(count, len(self._places))

    @property
    def warning(self) -> str:
        """Empty if some simple grammar fits. One exception is no reason to say that none does."""
        wrong, choice = len(self.best.wrong), self.best.choice
        judged = self.best.right + wrong
        if judged < len(self.evidence) / 2:
            return _MOSTLY_UNDECIDED
        # In bits: stating the grammar and its exceptions must take less than listing the judgements.
        cost = choice.plan.cost + sum(each.cost for each in choice.chosen)
        is_shorter = _BITS_PER_COST * cost + log2(comb(judged, wrong)) < judged
        fits = wrong <= 1 or (is_shorter and self.held_out.right >= _LEAST_HELD_OUT * judged)
        return "" if fits else _NO_SIMPLE_GRAMMAR

    @property
    def scores(self) -> str:
        best, held_out = self.best, self.held_out
        said = [
            f"It gets {best.right} of the {len(self.examples)} examples that it came from, and {held_out.right} of "
            f"{held_out.of} when each is left out in turn with its twins."
        ]
        if best.wrong:
            said.append(f"It does not explain {_listed(best.wrong)}.")
        if best.undecided:
            said.append(f"It leaves {_listed(best.undecided)} open.")
        return " ".join(said)


def _listed(numbers: list[str]) -> str:
    more = f" and {len(numbers) - _NAMED} more" if len(numbers) > _NAMED else ""
    return ", ".join(f"({number})" for number in numbers[:_NAMED]) + more


def _is_evidence(example: Sentence) -> bool:
    return (example.starred or not example.judgement) and not example.bracketed and has_tree(example)


def _twin_groups(examples: Sequence[Sentence]) -> list[int]:
    """Examples that share a translation, or all their nominals, go together. A group has a bit for each."""
    sharing = defaultdict[object, int](int)
    for place, example in enumerate(examples):
        nominals = tuple(word.form.casefold() for word in example.tokens if word.upos in NOMINAL)
        for key in (
            filter(None, [example.translation, nominals]) if example.translation or nominals else [place]
        ):
            sharing[key] |= 1 << place
    groups: list[int] = []
    for joined in sharing.values():
        touching = sum(group for group in groups if group & joined)
        groups = [*(group for group in groups if not group & joined), joined | touching]
    return groups


_found = SharedCache[FoundGrammar](4 * MOST_EXAMPLES, lambda found: len(found.examples) + 200)


def is_found(examples: Treebank) -> bool:
    return examples.identity in _found


def find_grammar(examples: Treebank, progress: Progress = lambda _: None) -> FoundGrammar:
    if len(examples) > MOST_EXAMPLES:
        raise InputError(
            f"A grammar is found from up to {MOST_EXAMPLES:,} examples, and these are {len(examples):,}."
        )
    return _found.get(examples.identity, lambda: FoundGrammar(examples, progress))
