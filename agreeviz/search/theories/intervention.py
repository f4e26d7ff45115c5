"""A closer word that cannot give its features stands in the way of a goal.

The move past it gets a weight, and one that is low enough leaves the search with the default.
"""

from collections.abc import Iterator

from agreeviz.search.theories.switch import Effects, Intervener, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key
from agreeviz.trees.projections import first_word, is_specifier
from agreeviz.trees.sentence import Word

_RANKS = {"nsubj": 0, "iobj": 1, "obj": 2, "xcomp": 3, "ccomp": 3}


def _among_dependents(tree: VisibleTree, word: Word) -> Iterator[Intervener]:
    sisters = tree.sentence.children(word.head)
    verbs = [word.head, *(each.id for each in sisters if each.relation in ("aux", "cop"))]
    goals = [word, *(each for each in tree.sentence.children(word.id) if each.relation == "nsubj")]
    for other in sisters:
        if _RANKS.get(other.relation, 9) < _RANKS[word.relation] and (case := tree.nodes[other.id].case):
            if not other.is_silent and any(
                min(verb, word.id) < other.id < max(verb, word.id) for verb in verbs
            ):
                yield Intervener(other.id, weight_key("between", case))
            if any(map(tree.is_participant, goals)):
                yield Intervener(other.id, weight_key("above", case))
    if word.relation == "ccomp":
        for other in tree.sentence.children(word.id):
            if other.relation == "mark" and other.upos == "SCONJ":
                yield Intervener(other.id, weight_key("between", "Comp"))


def _among_phrases(tree: VisibleTree, word: Word) -> Iterator[Intervener]:
    """A specifier is closer than all that its sister holds, unless the probe is below it."""
    sentence = tree.sentence
    start = min((each.id for each in sentence.tokens if tree.nodes[each.id].probe), default=0)
    for other in sentence.children(word.head) if word.deprel == "head" else ():
        case = tree.nodes[other.id].case
        if case and is_specifier(sentence, other) and first_word(sentence, other.id) > start:
            yield Intervener(other.id, weight_key("between", case))


def _find_interveners(_: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        if tree.sentence.bracketed:
            found = list(_among_phrases(tree, word))
        else:
            found = list(_among_dependents(tree, word)) if word.head and word.relation in _RANKS else []
        if found:
            effects.interveners[word.id] = found
            effects.down_weights[word.id] += tuple(each.weight for each in found)


SWITCH = Switch(
    name="intervention",
    title="Intervention",
    help="Adds weights for passing a higher argument: between:Dat if it stands between the verb and the goal, and "
    "above:Dat if the goal is a first or second person.",
    place=150,
    settings=(Setting("off", "None", "no intervention"), Setting("on", "Weighed", "intervention")),
    kinds=("between", "above"),
    on_tree=_find_interveners,
)
