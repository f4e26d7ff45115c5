"""A closer word that cannot give its features stands in the way of a goal.

The move past it gets a weight, and one that is low enough leaves the search with the default.
"""

from collections.abc import Iterator

from agreeviz.search.theories.switch import Effects, Intervener, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import weight_key
from agreeviz.syntax.structure import COMPLEMENTS, CORE_ROLES, Clause, Role
from agreeviz.trees.sentence import Word


def _goal_in(tree: VisibleTree, argument: Word) -> Word:
    """What a search would find there: the argument itself, or the subject or object of a complement."""
    if tree.syntax.role(argument) not in COMPLEMENTS:
        return argument
    inside = tree.syntax.clause_of(argument).filling(*CORE_ROLES)
    return next((word for word in [*filter(tree.syntax.is_unmarked, inside), *inside]), argument)


def _is_low(tree: VisibleTree, clause: Clause, other: Word) -> bool:
    """Whether it has not been raised past the verb. A subject has been, unless an expletive holds its place."""
    syntax = tree.syntax
    if not syntax.names_every_role:
        return any(tree.nodes[word.id].probe for word in tree.sentence.tokens[: syntax.place(other) - 1])
    return syntax.role(other) is not Role.SUBJECT or bool(clause.filling(Role.EXPLETIVE))


def _interveners(tree: VisibleTree, clause: Clause, role: Role, argument: Word) -> Iterator[Intervener]:
    syntax, goal = tree.syntax, _goal_in(tree, argument)
    for other in clause.filling(*(higher for higher in CORE_ROLES if higher < role)):
        if not (case := syntax.case(other)):
            continue
        if role in COMPLEMENTS and syntax.is_past(other, argument) and _is_low(tree, clause, other):
            yield Intervener(other.id, weight_key("between", case), goal.id)
        if tree.is_participant(goal):
            yield Intervener(other.id, weight_key("above", case), goal.id)
    if role is Role.CLAUSAL_COMPLEMENT:
        for complementizer in syntax.clause_of(argument).complementizers:
            yield Intervener(complementizer.id, weight_key("between", "Comp"), goal.id)


def _find_interveners(_: str, tree: VisibleTree, effects: Effects) -> None:
    for word in tree.sentence:
        role = tree.syntax.role(word)
        if role and role in (*CORE_ROLES, *COMPLEMENTS) and (clause := tree.syntax.clause_around(word)):
            for found in _interveners(tree, clause, role, word):
                effects.interveners.setdefault(word.id, []).append(found)
                effects.down_weights[word.id] += (found.weight,)


SWITCH = Switch(
    name="intervention",
    title="Intervention",
    help="Adds weights for passing a higher argument: between:Dat if it stands, unraised, between the verb "
    "and a lower clause, and above:Dat if the goal is a first or second person.",
    place=150,
    settings=(Setting("off", "None", "no intervention"), Setting("on", "Weighed", "intervention")),
    kinds=("between", "above"),
    on_tree=_find_interveners,
)
