"""Each kind of probe adds weights of its own, such as participle/down:obj, to those that all share."""

from agreeviz.search.theories.switch import Effects, Setting, Switch
from agreeviz.search.visible import VisibleTree
from agreeviz.syntax.patterns import matches
from agreeviz.trees.phrase_labels import category_of
from agreeviz.trees.sentence import Word

_BY_VERB_FORM = {"Part": "participle", "Inf": "infinitive"}
_BY_LABEL = {"v": "littlev", "C": "complementizer"}
_BY_UPOS = {"AUX": "auxiliary", "SCONJ": "complementizer", **dict.fromkeys(("ADJ", "DET", "NUM"), "modifier")}
KINDS = ("verb", *_BY_VERB_FORM.values(), *_BY_LABEL.values(), "auxiliary", "modifier")


def _usual_kind(word: Word) -> str:
    by_label = _BY_LABEL.get(category_of(word.xpos))
    return by_label or _BY_UPOS.get(word.upos) or _BY_VERB_FORM.get(word.features.get("VerbForm", ""), "verb")


def _sort_probes(_: str, tree: VisibleTree, effects: Effects) -> None:
    own = tree.profile.probe if tree.profile else ()
    for word in tree.sentence:
        if tree.nodes[word.id].probe:
            named = (kind.name for kind in own if matches(kind.word, word, tree.syntax))
            effects.probe_kinds[word.id] = next(named, None) or _usual_kind(word)


SWITCH = Switch(
    name="probes",
    title="Weights by probe",
    help="Verbs, auxiliaries, participles, infinitives and modifiers each add weights of their own.",
    place=120,
    settings=(
        Setting("alike", "Alike", "the same weights for all probes"),
        Setting("apart", "By kind", "weights by probe"),
    ),
    prefixes=KINDS,
    on_tree=_sort_probes,
)
