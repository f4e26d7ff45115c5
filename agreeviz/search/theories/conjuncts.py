"""A conjoined goal offers features resolved from all its conjuncts, or those of the closest one."""

from agreeviz.search.theories.switch import ConjoinedGoal, Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import RESOLVE_OBJECTS, RESOLVE_SUBJECTS, RESOLVING
from agreeviz.syntax.features import resolved
from agreeviz.syntax.profile import Resolution, normal_form
from agreeviz.syntax.structure import Coordination, Role, Syntax
from agreeviz.trees.sentence import Word

_PLAIN_RULE = Resolution()


def _find_coordinations(setting: str, tree: VisibleTree, effects: Effects) -> None:
    for coordination in tree.syntax.coordinations.values():
        effects.conjoined_goals.append(_as_goal(coordination, tree, by_order=setting == "ordered"))


def _as_goal(coordination: Coordination, tree: VisibleTree, by_order: bool) -> ConjoinedGoal:
    syntax, rule = tree.syntax, tree.profile.resolution if tree.profile else _PLAIN_RULE
    is_subject = syntax.role(coordination.whole) is Role.SUBJECT
    if is_subject and by_order and syntax.names_every_role:
        is_subject = _precedes_its_verbs(syntax, coordination.whole)
    is_disjunction = any(normal_form(word.form) in rule.disjunctions for word in coordination.dependents)
    offers = [tree.nodes[conjunct.id].offers for conjunct in coordination.conjuncts]
    return ConjoinedGoal(
        coordination.whole.id,
        {conjunct.id: syntax.place(conjunct) for conjunct in coordination.conjuncts},
        None if is_disjunction else resolved(offers, tree.default, rule.mixed, rule.dual),
        RESOLVE_SUBJECTS if is_subject else RESOLVE_OBJECTS,
    )


def _precedes_its_verbs(syntax: Syntax, subject: Word) -> bool:
    clause = syntax.clause_around(subject)
    return clause is not None and all(subject.id < verb.id for verb in clause.verbs)


SWITCH = Switch(
    name="conjuncts",
    title="Conjoined goals",
    help="Two more sliders set the mix, for subjects and for objects. By word order, a subject after its "
    "verb counts as an object.",
    place=20,
    settings=(
        Setting("first", "First conjunct", "the first conjunct's features"),
        Setting("mixed", "Resolved or closest", "resolved or closest-conjunct features"),
        Setting("ordered", "By word order", "conjoined subjects resolved before the verb"),
    ),
    weights=RESOLVING,
    on_tree=_find_coordinations,
)
