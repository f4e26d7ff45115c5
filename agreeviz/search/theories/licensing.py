"""A first or second person must be reached by a probe (the Person Licensing Condition, Béjar and Rezac 2003)."""

from agreeviz.search.constraints import Check, Constraint, Derivation, Finding, violation
from agreeviz.search.theories.switch import Setting, Switch
from agreeviz.syntax.structure import CORE_ROLES, UNMARKED_CASES
from agreeviz.trees.sentence import Word


def _is_a_bare_participant(derivation: Derivation, word: Word) -> bool:
    """One with a Case of its own, such as a Dative, is licensed by that."""
    return derivation.tree.is_participant(word) and derivation.tree.nodes[word.id].case in UNMARKED_CASES


def _unreached(derivation: Derivation, check: Check) -> list[Word]:
    """The fault is that of one probe of the clause. A clause that has none asks for no licensing."""
    syntax = derivation.syntax
    at_work = [each for each in derivation.checks if each.shows or each.is_unspoken]
    clause = syntax.clause_of(check.word)
    own = [each for each in at_work if syntax.clause_of(each.word) == clause]
    if check is not min(own, key=lambda each: not each.is_unspoken, default=None):
        return []
    reached = {goal for each in at_work for goal in (each.goal, *each.met)}
    return [word for word in clause.filling(*CORE_ROLES) if word.id not in reached]


def _unlicensed(derivation: Derivation, check: Check, word: Word, what: str) -> Finding:
    instead = f"agrees with {derivation.name(check.goal)}" if check.goal else "takes the default"
    return violation(
        f"{derivation.name(word.id)} is unlicensed: {what} must be reached by a probe. "
        + (check.intervention or check.rounds or f"{check.name} {instead}."),
        marks=(word.id, "never reached" if check.rounds else "unlicensed"),
    )


def _license_participants(derivation: Derivation, check: Check) -> Finding | None:
    for word in _unreached(derivation, check):
        if _is_a_bare_participant(derivation, word):
            return _unlicensed(derivation, check, word, "a first or second person")
    return None


def _license_clitics(derivation: Derivation, check: Check) -> Finding | None:
    clitic = next(filter(derivation.syntax.is_clitic, _unreached(derivation, check)), None)
    return _unlicensed(derivation, check, clitic, "a clitic") if clitic else None


SWITCH = Switch(
    name="licensing",
    title="Licensing",
    help="A first or second person with no Case, or Nominative or Absolutive, rules the sentence out unless a "
    "probe reaches it. Or the same holds of each clitic.",
    place=160,
    settings=(
        Setting("off", "Free", "no licensing"),
        Setting("on", "Persons", "person licensing"),
        Setting("clitics", "Clitics", "clitic licensing"),
    ),
    constraints={
        "on": Constraint("Person licensing", _license_participants),
        "clitics": Constraint("Clitic licensing", _license_clitics),
    },
)
