"""Which noun phrase of a clause is its subject, and what the others are."""

from agreeviz.glosses import english
from agreeviz.glosses.draft import Draft
from agreeviz.trees.labels import NOMINAL, layer_of
from agreeviz.trees.sentence import EMPTY

_EXPERIENCERS = ("Dat", "Lat")
_DITRANSITIVE = ("give", "send", "show", "tell", "lend", "sell", "teach", "bring", "write", "pay")
_NONE, _UNKNOWN = 0, None  # the clause has no overt subject; it cannot be told


def attach_arguments(
    draft: Draft, span: list[int], head: int, infinitive: int | None, embedded: bool
) -> None:
    nouns = [at for at in draft.loose(span, *NOMINAL, EMPTY) if at != head and at not in draft.clauses]
    if draft.is_glossed:
        nouns = [at for at in nouns if draft.tag(at) != EMPTY]
    for at in [at for at in nouns if english.usual_kind(draft.stem(at)) == "time" and len(nouns) > 1]:
        if draft.dependents(at, "det", "amod", "nummod"):  # every day, last night
            draft.attach(at, head, "obl")
            nouns.remove(at)
    subject = _subject(draft, nouns, head, infinitive, embedded)
    if subject is _UNKNOWN:
        nouns = [at for at in nouns if not draft.is_bare(at)]
    elif subject:
        draft.attach(subject, head, "nsubj")
    rest = [at for at in nouns if at != subject]
    below = [
        at
        for at in rest
        if infinitive
        and (at < head) == (infinitive < head)
        and draft.feature(at, "Case") not in _EXPERIENCERS
    ]
    _objects(draft, [at for at in rest if at not in below], head)
    if infinitive:
        _objects(draft, below, infinitive)
    for at in nouns:
        if draft.tag(at) == EMPTY and draft.words[at].head:
            draft.retag(at, "NOUN")


def _objects(draft: Draft, nouns: list[int], verb: int) -> None:
    direct = [at for at in nouns if draft.is_bare(at) or draft.feature(at, "Case") == "Acc"]
    if (
        len(direct) > 1
        and draft.lemma(verb) not in _DITRANSITIVE
        and direct[-1] == verb - 1
        and draft.is_bare(verb - 1)
    ):
        draft.attach(direct.pop(), verb, "compound")  # as in Hindi madad karnaa ‘help do’
    if english.usual_kind(draft.stem(verb)) == "intransitive" and not draft.dependents(verb, "nsubj"):
        direct = []  # “went home”
    for at in nouns:
        if at in direct:
            if len(direct) + len(draft.dependents(verb, "obj")) <= 2 or draft.dependents(verb, "iobj"):
                draft.attach(at, verb, "obj" if at == direct[-1] else "iobj")
        else:
            draft.attach(at, verb, "iobj" if draft.feature(at, "Case") == "Dat" else "obl")


def _subject(draft: Draft, nouns: list[int], head: int, infinitive: int | None, embedded: bool) -> int | None:
    if draft.dependents(head, "nsubj"):
        return _NONE
    ergative = [at for at in nouns if draft.feature(at, "Case") == "Erg"]
    if ergative:
        return ergative[0]
    if (
        draft.feature(head, "VerbForm") == "Inf"
        and not draft.dependents(head, "aux")
        and draft.tag(head) == "VERB"
        and english.usual_kind(draft.stem(head)) != "intransitive"
    ):
        return _NONE
    bare = [at for at in nouns if draft.is_bare(at)]
    relative = [at for at in bare if draft.feature(at, "PronType") == "Rel"]
    if relative and len(bare) > 1:  # “that feeds the girls”, “that the girls feed”
        noun, verb = draft.place(bare[1]), draft.translation.place(draft.stem(head))
        if noun is None or verb is None:
            return relative[0] if bare[1] > head else bare[1] if draft.tag(bare[1]) != "NOUN" else _UNKNOWN
        return bare[1] if noun < verb else relative[0]
    datives = [at for at in nouns if draft.feature(at, "Case") in _EXPERIENCERS and draft.tag(head) != "AUX"]
    places = {at: place for at in (*bare, *datives) if (place := draft.place(at)) is not None}
    pronoun = None if embedded or draft.tag(head) == "AUX" else draft.translation.pronoun_subject()
    if (
        pronoun is not None
        and pronoun not in places.values()
        and all(draft.tag(at) == "NOUN" for at in bare if at not in places)
    ):
        return _NONE
    if len(places) == len(bare) + len(datives) > 0:
        first = min(
            (at for at in places if places[at] >= draft.translation.start),
            key=places.__getitem__,
            default=None,
        )
        if first and (first in bare or draft.lemma(head) not in _DITRANSITIVE):
            return first
    if datives and len(bare) < 2 and datives[0] == nouns[0] and draft.lemma(head) not in _DITRANSITIVE:
        return datives[0]
    nominative = [at for at in bare if draft.words[at].misc_value("Case") == "Nom"]
    if len(nominative) == 1 or not bare:
        return next(iter(nominative), _NONE)
    if len(bare) > 1 and bare[0] > head and draft.conventions.classes:
        return _UNKNOWN  # two objects, perhaps
    if len(bare) > 1:
        speakers = [at for at in bare if draft.feature(at, "Person") in ("1", "2")]
        if _is_animate(draft, bare[0]) or not _is_animate(draft, bare[1]):
            return bare[0]
        asks = any(draft.stem(at) in ("which", "what") for at in draft.dependents(bare[0], "det"))
        may_be_fronted = asks or bare[1] < head  # “Beans John likes”
        return speakers[0] if speakers else _UNKNOWN if may_be_fronted else bare[0]
    return _only_bare_noun(draft, bare[0], nouns, head, infinitive)


def _only_bare_noun(
    draft: Draft, noun: int, nouns: list[int], head: int, infinitive: int | None
) -> int | None:
    """It is the object if the subject was dropped."""
    has_object = any(draft.feature(at, "Case") == "Acc" for at in nouns) or draft.dependents(
        head, "ccomp", "obj"
    )
    kind = english.usual_kind(draft.stem(infinitive or head))
    if (
        has_object
        or kind == "intransitive"
        or draft.tag(head) != "VERB"
        or draft.feature(head, "Voice") == "Pass"
    ):
        return noun
    verbs = [head, *draft.dependents(head, "aux")]
    layers = {layer_of(name) for at in verbs for name in draft.words[at].features}
    if "erg" in layers:
        return _NONE
    doubtful = kind == "transitive" and not _is_animate(draft, noun)
    if "obj" in layers or doubtful or (noun > head and draft.tag(noun) == "NOUN"):
        return _UNKNOWN
    return noun


def _is_animate(draft: Draft, at: int) -> bool:
    return draft.tag(at) in ("PRON", "PROPN", EMPTY) or english.usual_kind(draft.stem(at)) == "animate"
