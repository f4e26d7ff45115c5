"""From a tree of either kind to its syntax."""

from collections.abc import Sequence

from agreeviz.syntax.case import CaseReader
from agreeviz.syntax.constituents import Constituents
from agreeviz.syntax.dependencies import Dependencies
from agreeviz.syntax.profile import Profile
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.sentence import Sentence


def analyse(sentence: Sentence, cases: Sequence[str | None] | None = None) -> Syntax:
    return Constituents(sentence, cases) if sentence.bracketed else Dependencies(sentence, cases)


def analyse_with(sentence: Sentence, profile: Profile | None) -> Syntax:
    return analyse(sentence, CaseReader(profile).values(sentence))
