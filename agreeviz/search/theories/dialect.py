"""Bhatt's dialect of Hindi-Urdu: an infinitive does not search, but shares what passes through it."""

from agreeviz.search.theories.switch import Effects, Parasite, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.trees.projections import FUNCTIONAL, maximal_projection


def _make_parasites(_: str, tree: VisibleTree, effects: Effects) -> None:
    sentence = tree.sentence
    probes = {word.id for word in sentence if tree.nodes[word.id].probe}
    infinitives = {probe for probe in probes if sentence[probe].features.get("VerbForm") == "Inf"}
    finite = probes - infinitives
    for infinitive in infinitives:
        gate = maximal_projection(sentence, infinitive)
        above = sentence[gate].head
        while above:
            beside = [word.id for word in sentence.children(above) if word.relation in FUNCTIONAL]
            if hosts := [node for node in (above, *beside) if node in finite]:
                effects.parasites[infinitive] = Parasite(hosts[0], gate)
                break
            above = sentence[above].head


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
