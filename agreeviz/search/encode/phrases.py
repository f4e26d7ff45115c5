"""What the search may see of a constituency tree's nodes, beyond what is written on them."""

from collections.abc import Callable, Collection

from agreeviz.trees.labels import NOMINAL
from agreeviz.trees.movement import movements
from agreeviz.trees.phrase_labels import PROBING_HEADS, bar_base
from agreeviz.trees.projections import NOMINAL_BASES, feature_sources, is_specifier, subject_above
from agreeviz.trees.sentence import Sentence, Word, format_pairs

CONTAINS, SPECIFIER = "Contains", "Specifier"
_CLAUSES = (*PROBING_HEADS, "S")


def project(
    sentence: Sentence,
    cases: list[str | None],
    agreeing: Collection[str],
    conceals: Callable[[Word], bool],
    infers: bool,
) -> tuple[list[Word], list[str | None]]:
    """The nodes and their Cases, as the search sees them.

    A phrase shows its head's Case and features. A search cannot back out of a branch, so a phrase also shows
    which Cases it `Contains`, and what is inside a PP or a phrase with Case is `Embedded`. With `infers`, a
    clause shows its `Specifier`'s Case too, and a bare object is Accusative where its subject is Nominative.
    """
    features, case = {word.id: dict(word.features) for word in sentence}, dict(enumerate(cases, 1))
    for phrase, daughter in feature_sources(sentence):
        if not conceals(sentence[daughter]):
            features[phrase] = {
                name: value for name, value in features[daughter].items() if name in agreeing
            } | features[phrase]
            case[phrase] = case[phrase] or case[daughter]

    def is_bare(word: Word) -> bool:
        nominal = word.upos in NOMINAL or bar_base(word.xpos) in NOMINAL_BASES
        return (
            nominal and not case[word.id] and not conceals(word) and bool(features[word.id].keys() & agreeing)
        )

    moved = movements(sentence)
    for word in filter(is_bare, sentence) if infers else ():
        subject = subject_above(sentence, word.id) if word.relation == "obj" else None
        if subject and moved.get(word.id) != subject.id and (is_bare(subject) or case[subject.id] == "Nom"):
            case[word.id] = "Acc"

    contained: dict[int, set[str]] = {word.id: set() for word in sentence}
    count = len(sentence.tokens)
    for word in [*sentence.words[count:], *sentence.words[:count]]:  # each after its mother
        mother = word.head
        if mother and (
            case[mother] or "Embedded" in features[mother] or bar_base(sentence[mother].xpos) == "P"
        ):
            features[word.id]["Embedded"] = "Yes"
            continue
        if is_bare(word):
            case[word.id] = "Nom"  # as for a bare argument anywhere else
        in_clause = infers and mother and bar_base(sentence[mother].xpos) in _CLAUSES
        if in_clause and (own := case[word.id]) and is_specifier(sentence, word) and not conceals(word):
            features[mother][SPECIFIER] = own
        while mother and (own := case[word.id]) and not conceals(word):
            contained[mother].add(own)
            mother = sentence[mother].head
    for node, inside in contained.items():
        if inside:
            features[node][CONTAINS] = ",".join(sorted(inside))
    return [word._replace(feats=format_pairs(features[word.id])) for word in sentence], list(case.values())
