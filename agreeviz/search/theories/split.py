"""Person, Number and Gender search separately, each adding weights of its own, such as number/right:nsubj."""

from agreeviz.search.theories.switch import Setting, Switch

SWITCH = Switch(
    name="features",
    title="Split probes",
    help="Each agreeing feature makes a search of its own, and may find its own goal.",
    place=130,
    settings=(
        Setting("together", "Together", "one search for all features"),
        Setting("split", "Split", "split probes"),
    ),
    prefixes=("person", "number", "gender", "nounclass", "case"),
    splits=True,
)
