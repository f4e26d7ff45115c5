"""Relations and categories that no search crosses."""

from collections.abc import Iterable

from agreeviz.search.theories.switch import Effects, LabelSwitch
from agreeviz.search.visible import VisibleTree
from agreeviz.syntax.constituents import Constituents
from agreeviz.trees.phrase_labels import HEAD, category_of
from agreeviz.trees.sentence import EMPTY, Sentence, Word


def _labels_of(word: Word, bracketed: bool) -> set[str]:
    labels = {word.deprel, word.relation}
    if not word.is_phrase:
        labels.add(word.upos)
    if bracketed:
        labels.add(category_of(word.xpos))
    return labels


def _labels_in(sentences: Iterable[Sentence]) -> set[str]:
    found = {label for s in sentences for word in s if word.head for label in _labels_of(word, s.bracketed)}
    return found - {EMPTY, HEAD}


def _raise_barriers(blockers: tuple[str, ...], tree: VisibleTree, effects: Effects) -> None:
    syntax, bracketed = tree.syntax, tree.sentence.bracketed
    for word in tree.sentence:
        if _labels_of(word, bracketed).isdisjoint(blockers):
            continue
        by_category = word.relation not in blockers and word.deprel not in blockers
        inside = syntax.complements(word) if by_category and isinstance(syntax, Constituents) else []
        if not inside:
            effects.barriers.add(word.id)
        elif tree.nodes[syntax.head_of(mother := tree.sentence[inside[0].head]).id].probe:
            # A phase head searches its own complement.
            effects.no_up.update(each.id for each in inside)
            effects.no_down.add(mother.id)
        else:
            effects.barriers.update(each.id for each in inside)


SWITCH = LabelSwitch(
    name="blockers",
    title="Blocked by",
    help="No search enters or leaves a word with this relation or category. A phrase is a phase: its edge "
    "stays in reach, and its complement does not.",
    place=50,
    words="blocked by",
    labels_in=_labels_in,
    usual_relations=("xcomp", "ccomp", "advcl", "acl"),
    usual_categories=("CP", "vP"),
    on_tree=_raise_barriers,
)
