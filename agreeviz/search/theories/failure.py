"""What comes of a search that finds nothing: the default (Preminger 2014), or a crash (Chomsky 2000)."""

from agreeviz.search.constraints import Check, Constraint, Derivation, Finding, violation
from agreeviz.search.theories.switch import Setting, Switch


def _crash(derivation: Derivation, check: Check) -> Finding | None:
    if check.shows and not check.goal:
        return violation(
            f"The search of {check.name} finds no goal, and in this theory that crashes the derivation."
        )
    return None


SWITCH = Switch(
    name="failure",
    title="A failed search",
    help="If it crashes, a sentence is ruled out when a marked probe finds no goal.",
    place=180,
    settings=(
        Setting("default", "Takes the default", "failure gives the default"),
        Setting("crash", "Crashes", "failure crashes"),
    ),
    constraints={"crash": Constraint("A search must succeed", _crash)},
)
