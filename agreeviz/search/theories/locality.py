"""What a theory makes of a tree's shape: which moves are open, and whose search a parasite follows."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from agreeviz.search.theories.theory import Theory
from agreeviz.trees.phrase_labels import HEAD, category_of
from agreeviz.trees.projections import complements, head_daughter, maximal_projection
from agreeviz.trees.sentence import Sentence, Word

# These stand beside what they govern. Stepping to the mother is how they reach what they c-command.
_FUNCTIONAL = ("aux", "cop", HEAD)


def labels_of(word: Word, bracketed: bool) -> set[str]:
    """What a blocker can name. Categories keep their letter case, which is all that tells vP from VP."""
    category = category_of(word.xpos) if bracketed else word.upos
    return {word.deprel, word.relation, word.upos if not word.misc_value("Phrase") else category, category}


def blocker_names(sentences: Iterable[Sentence]) -> set[str]:
    found = {label for s in sentences for word in s if word.head for label in labels_of(word, s.bracketed)}
    return found - {"_", HEAD}


def blocked(sentence: Sentence, blockers: Collection[str]) -> set[int]:
    """The nodes that are cut off from their mothers.

    A blocking phrase is a phase: its head and edge stay in reach, and its complement does not.
    """
    cut: set[int] = set()
    bracketed = sentence.bracketed
    for word in sentence if blockers else ():
        if not labels_of(word, bracketed).isdisjoint(blockers):
            is_phase = bracketed and word.relation not in blockers and word.deprel not in blockers
            cut |= set((complements(sentence, word) if is_phase else []) or [word.id])
    return cut


def closed_moves(sentence: Sentence, theory: Theory, probes: Sequence[bool]) -> tuple[set[int], set[int]]:
    """The words from which no move goes up, and those to which none comes down. `probes` is by word ID."""
    no_up = blocked(sentence, theory.blockers)
    no_down = set(no_up)
    if theory.direction == "down":
        no_up |= {word.id for word in sentence if not (probes[word.id] and word.relation in _FUNCTIONAL)}
    elif theory.direction == "up":
        no_down |= {word.id for word in sentence if not _specifier(sentence, word)}
    return no_up, no_down


def _specifier(sentence: Sentence, word: Word) -> bool:
    """It c-commands everything in the phrase beside it, so an upward search can step down to it."""
    if not sentence.bracketed or not word.head or word.deprel == HEAD:
        return False
    sister = head_daughter(sentence, word.head)
    return bool(sister and sister.misc_value("Phrase"))


class Parasite(NamedTuple):
    host: int  # the matrix probe
    gate: int  # the node that the host's search must pass through


def parasites(sentence: Sentence, probes: Sequence[bool]) -> dict[int, Parasite]:
    """In Bhatt's dialect: each infinitive that has a finite probe above it, with the nearest such probe."""
    infinitives = {w.id for w in sentence if probes[w.id] and w.features.get("VerbForm") == "Inf"}
    found = {}
    for infinitive in infinitives:
        above = gate = maximal_projection(sentence, infinitive)
        while infinitive not in found and (above := sentence[above].head):
            beside = [word.id for word in sentence.children(above) if word.relation in _FUNCTIONAL]
            if hosts := [node for node in (above, *beside) if probes[node] and node not in infinitives]:
                found[infinitive] = Parasite(hosts[0], gate)
    return found
