"""A first or second person must be reached by a probe (the Person Licensing Condition, Béjar and Rezac 2003)."""

from agreeviz.search.constraints import Check, Constraint, Derivation, Finding, violation
from agreeviz.search.theories.switch import Setting, Switch
from agreeviz.syntax.structure import CORE_ROLES, UNMARKED_CASES
from agreeviz.trees.sentence import Word


def _needs_a_probe(derivation: Derivation, word: Word) -> bool:
    """One with a Case of its own, such as a Dative, is licensed by that."""
    return derivation.tree.is_participant(word) and derivation.tree.nodes[word.id].case in UNMARKED_CASES


def _license(derivation: Derivation, check: Check) -> Finding | None:
    """The fault is that of the clause's first marked probe. A clause that has none asks for no licensing."""
    syntax, marked = derivation.syntax, [each for each in derivation.checks if each.shows]
    clause = syntax.clause_of(check.word)
    if check is not next((each for each in marked if syntax.clause_of(each.word) == clause), None):
        return None
    reached = {each.goal for each in marked}
    for word in clause.filling(*CORE_ROLES):
        if word.id not in reached and _needs_a_probe(derivation, word):
            instead = f"agrees with {derivation.name(check.goal)}" if check.goal else "takes the default"
            return violation(
                f"{derivation.name(word.id)} is unlicensed: a first or second person must be reached by a probe. "
                + (check.intervention or f"{check.name} {instead}."),
                marks=(word.id, "unlicensed"),
            )
    return None


SWITCH = Switch(
    name="licensing",
    title="Licensing",
    help="A first or second person with no Case, or Nominative or Absolutive, rules the sentence out unless a "
    "probe reaches it.",
    place=160,
    settings=(Setting("off", "Free", "no licensing"), Setting("on", "Needed", "person licensing")),
    constraint=Constraint("Person licensing", _license),
)
