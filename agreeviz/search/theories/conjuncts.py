"""A conjoined goal offers features resolved from all its conjuncts, or those of the closest one."""

from collections import defaultdict
from collections.abc import Mapping

from agreeviz.search.theories.switch import Coordination, Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.search.weights import RESOLVE_OBJECTS, RESOLVE_SUBJECTS, RESOLVING
from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.profile import Resolution, normal_form
from agreeviz.trees.projections import first_word, head_daughter
from agreeviz.trees.sud import NOT_COORDINATION

_PLAIN_RULE = Resolution()


def _find_coordinations(setting: str, tree: VisibleTree, effects: Effects) -> None:
    later = defaultdict(list)
    for word in tree.sentence:
        if (
            word.relation == "conj"
            and word.deprel not in NOT_COORDINATION
            and word.head
            and _is_nominal(tree, word.id)
        ):
            later[word.head].append(word.id)
    effects.coordinations += [
        _coordination(tree, whole, later, setting == "ordered") for whole in later if _is_nominal(tree, whole)
    ]


def _is_nominal(tree: VisibleTree, node: int) -> bool:
    return tree.sentence[node].upos in NOMINAL or (tree.sentence.bracketed and bool(tree.nodes[node].offers))


def _coordination(
    tree: VisibleTree, whole: int, later: Mapping[int, list[int]], ordered: bool
) -> Coordination:
    """`later` has the conjuncts that hang under each node."""
    sentence, rule = tree.sentence, tree.profile.resolution if tree.profile else _PLAIN_RULE
    members = [whole]
    for member in members:  # it grows: a conjunct may have conjuncts of its own
        members += later.get(member, [])
    # In a bracketing, the mother of conjuncts is not one herself: her head daughter is.
    heads = {member: head_daughter(sentence, member) for member in members if member in later}
    conjuncts = [(heads.get(member) or sentence[member]).id for member in members]
    links = {normal_form(word.form) for word in sentence if word.head in members}
    relation = sentence[whole].relation
    is_subject = relation in ("nsubj", "csubj", "subj") or (sentence.bracketed and relation == "dep")
    if ordered and not sentence.bracketed:
        predicate = sentence[whole].head
        verbs = [word.id for word in sentence.children(predicate) if word.relation in ("aux", "cop")]
        is_subject = is_subject and whole < min([predicate, *verbs])
    offers = [tree.nodes[conjunct].offers for conjunct in conjuncts]
    return Coordination(
        whole,
        {conjunct: first_word(sentence, conjunct) for conjunct in conjuncts},
        None if links & set(rule.disjunctions) else _resolved(offers, tree.default, rule),
        RESOLVE_SUBJECTS if is_subject else RESOLVE_OBJECTS,
    )


def _resolved(
    offers: list[Mapping[str, str]], defaults: Mapping[str, str], rule: Resolution
) -> dict[str, str]:
    resolved = {}
    for feature, default in defaults.items():
        values = {offer[feature] for offer in offers if feature in offer}
        if feature == "Number":
            resolved[feature] = "Plur"
        elif values and (feature == "Person" or len(values) == 1):
            resolved[feature] = min(values)
        elif values:
            resolved[feature] = rule.mixed.get(feature, default)
    return resolved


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
