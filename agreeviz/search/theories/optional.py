"""Whether a verb may leave out the marker for an argument that it has."""

from agreeviz.search.constraints import Check, Constraint, Derivation, Finding, marker_and_argument
from agreeviz.search.theories.switch import Setting, Switch


def _require(derivation: Derivation, check: Check) -> Finding | None:
    return marker_and_argument(derivation, check) if check.layer and not check.is_unspoken else None


SWITCH = Switch(
    name="markers",
    title="Markers",
    help="An optional marker may be absent, but if it is there it must be right.",
    place=170,
    settings=(
        Setting("optional", "Optional", "optional markers"),
        Setting("obligatory", "Obligatory", "obligatory markers"),
    ),
    constraints={"obligatory": Constraint("Obligatory markers", _require)},
)
