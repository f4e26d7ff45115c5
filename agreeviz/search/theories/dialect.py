"""Bhatt's dialect of Hindi-Urdu: an infinitive does not search, but shares what passes through it."""

from agreeviz.search.theories.switch import Effects, Parasite, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.syntax.features import is_infinitive


def _make_parasites(_: str, tree: VisibleTree, effects: Effects) -> None:
    syntax, probes = tree.syntax, [word for word in tree.sentence if tree.nodes[word.id].probe]
    searching = [probe for probe in probes if not is_infinitive(probe)]
    for infinitive in filter(is_infinitive, probes):
        gate = syntax.projection(infinitive)
        for above in syntax.ancestors(gate):
            beside = filter(syntax.is_functional, syntax.children(above))
            if hosts := [word for word in (above, *beside) if word in searching]:
                effects.parasites[infinitive.id] = Parasite(hosts[0].id, gate.id)
                break


SWITCH = Switch(
    name="dialect",
    title="Infinitives",
    help="A parasitic infinitive agrees only if the main verb's search passes through it.",
    place=10,
    settings=(
        Setting("butt", "Butt: search alone", "Butt's dialect"),
        Setting("bhatt", "Bhatt: parasitic", "Bhatt's dialect, with parasitic infinitives"),
    ),
    on_tree=_make_parasites,
)
