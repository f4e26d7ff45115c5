"""The features in which adjectives and articles follow their noun. A Hungarian adjective stays singular."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from agreeviz.syntax.features import Match, compare
from agreeviz.syntax.profile import IN_CONCORD
from agreeviz.syntax.structure import Syntax

_LEAST_SEEN, _OFTEN = 10, 0.2


def learn_concord(trees: Sequence[Syntax]) -> tuple[str, ...]:
    """All but those of which some value is often not passed on."""
    matches = defaultdict[tuple[str, str], Counter[Match]](Counter)
    for syntax in trees:
        for word in syntax.sentence:
            if (
                word.upos in ("ADJ", "DET")
                and "Poss" not in word.features
                and (noun := syntax.modified_noun(word))
            ):
                for name in word.features.keys() & noun.features.keys() & set(IN_CONCORD):
                    value = noun.features[name]
                    matches[name, value][compare(name, word.features[name], value)] += 1
    lapsing = {
        name
        for (name, _), counts in matches.items()
        if counts[Match.CLASHES] >= max(_LEAST_SEEN, _OFTEN * counts.total())
    }
    return tuple(name for name in IN_CONCORD if name not in lapsing)
