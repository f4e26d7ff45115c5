"""Relations and categories that no search crosses."""

from collections.abc import Iterable

from agreeviz.search.theories.switch import Effects, LabelSwitch
from agreeviz.search.visible import VisibleTree
from agreeviz.trees.phrase_labels import HEAD, category_of
from agreeviz.trees.projections import complements, head_daughter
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
    sentence = tree.sentence
    for word in sentence:
        if _labels_of(word, sentence.bracketed).isdisjoint(blockers):
            continue
        is_phase = sentence.bracketed and word.relation not in blockers and word.deprel not in blockers
        inside = complements(sentence, word) if is_phase else []
        head = head_daughter(sentence, sentence[inside[0]].head) if inside else None
        if head and tree.nodes[head.id].probe:  # a phase head searches its own complement
            effects.no_up.update(inside)
            effects.no_down.add(head.head)
        else:
            effects.barriers.update(inside or [word.id])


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
