"""Candidates for the clause and the role of each noun phrase, ranked by the translation, Case, brackets and order."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from agreeviz.glosses.proposals import english
from agreeviz.glosses.proposals.draft import Draft
from agreeviz.glosses.proposals.projecting import expected_arcs
from agreeviz.glosses.proposals.rivals import MOST_RIVALS, Arc
from agreeviz.glosses.proposals.translation import CORE
from agreeviz.trees.labels import NOMINAL, layer_of
from agreeviz.trees.sentence import Word

_TOLD_CLAUSE, _TOLD_ROLE, _SUBJECT, _CROSSING, _BARRED = 30, 40, 20, -12, -99
_DOUBT = 10  # a candidate that is fewer points behind the best is likely too
_BEAM, _OPTIONS = 16, 6
_BARE = {"nsubj": 0, "obj": 0, "iobj": -20, "obl": -30, "compound": -35}
_MARKED = {"nsubj": -30, "obj": -30, "iobj": -30, "obl": 10}
_BY_CASE = {
    "Nom": _BARE | {"nsubj": 12},
    "Erg": {"nsubj": 70, "obl": -70},
    "Acc": {"nsubj": -70, "obj": 20, "iobj": 0, "obl": -40},
    "Gen": _MARKED | {"iobj": -10},
    "Dat": {"nsubj": 0, "obj": -12, "iobj": 10, "obl": -10},
}


class _Candidate(NamedTuple):
    points: int
    arcs: tuple[Arc, ...]


def likely_arcs(draft: Draft, nouns: list[int], dropped: Mapping[Arc, Word]) -> list[tuple[Arc, ...]]:
    """An arc for each noun, in the best candidate and in those close behind."""
    expected, beam = expected_arcs(draft, nouns), [_Candidate(0, ())]
    placed = (word for word in draft.words.values() if word.head or word.id in draft.predicates)
    fixed = [Arc(word.id, word.head, word.relation) for word in placed]
    for at in nouns:
        options = sorted(_options(draft, at, expected.get(at), dropped), key=lambda each: -each.points)
        longer = (
            _Candidate(points + more + _beside_others(arc, [*fixed, *arcs]), (*arcs, arc))
            for (points, arcs), (more, (arc,)) in product(beam, options[:_OPTIONS])
        )
        beam = sorted(longer, key=lambda each: -each.points)[:_BEAM]
    return [each.arcs for each in beam[: MOST_RIVALS + 1] if beam[0].points - each.points < _DOUBT]


def _options(
    draft: Draft, at: int, expected: Arc | None, dropped: Mapping[Arc, Word]
) -> Iterator[_Candidate]:
    by_case = _BY_CASE.get(draft.case(at), _BARE if draft.is_bare(at) else _MARKED)
    for verb, (relation, points) in product(draft.predicates, by_case.items()):
        arc = Arc(at, verb, relation)
        points -= 4 * sum(min(at, verb) < other < max(at, verb) for other in draft.predicates)
        if not expected:
            points += _by_guess(draft, arc)
        elif expected.head == verb:
            points += _TOLD_CLAUSE + (_TOLD_ROLE if arc == expected else 0)
        if arc != expected and (pronoun := dropped.get(Arc(0, verb, relation))):
            if expected or english.pronoun_features(pronoun.form)["Person"] != "3":
                points -= _SUBJECT + _TOLD_ROLE
            elif relation == "nsubj":  # “she” may translate “woman”
                points -= _SUBJECT
        if relation == "nsubj" and draft.verb_form(verb) not in ("Inf", "Conv"):
            points += _SUBJECT
        if draft.bracket(at) != draft.bracket(verb) or (relation == "obj" and draft.tag(verb) != "VERB"):
            points += _BARRED
        yield _Candidate(points, (arc,))


def _by_guess(draft: Draft, arc: Arc) -> int:
    """Where the translation is no help. Lists of words can raise a doubt, but never outweigh Case or order."""
    at, verb, relation = arc
    kind, own = english.usual_kind(draft.stem(verb)), english.usual_kind(draft.stem(at))
    modifiers, nouns = draft.dependents(at, "det", "amod", "nummod"), draft.loose(*NOMINAL)
    verbs = (verb, *draft.dependents(verb, "aux"))
    layers = {layer_of(name) for each in verbs for name in draft.words[each].features}
    if relation == "nsubj":
        if draft.case(at) == "Dat" and (at != nouns[0] or draft.tag(verb) == "AUX"):
            return -_SUBJECT
        is_fronted = {"which", "what"} & {*map(draft.stem, modifiers)} or draft.verb_form(verb) == "Inf"
        return -10 if is_fronted else 5 if own == "animate" or draft.tag(at) != "NOUN" else 0
    if relation != "obj":
        return 55 if relation == "obl" and own == "time" and modifiers else 0  # every day, last night
    if "erg" in layers or (draft.feature(at, "PronType") == "Rel" and any(at < n < verb for n in nouns)):
        return 40
    if kind == "intransitive" or draft.dependents(verb, "ccomp", "xcomp"):
        return -10
    return 14 if kind == "transitive" or "obj" in layers or (at > verb and draft.tag(at) == "NOUN") else 0


def _beside_others(arc: Arc, others: list[Arc]) -> int:
    """A clause has one of each role, its object comes last of them, and arcs seldom cross."""
    points, (low, high) = 0, sorted((arc.word, arc.head))
    for word, head, relation in others:
        if head == arc.head and relation == arc.relation != "obl":
            points += _BARRED
        elif head == arc.head and word < arc.word and arc.relation == "obj" and relation in CORE:
            points += 15 if word < head < arc.word else 10  # a verb between them sets them apart
        elif len({low, high, word, head}) == 4 and (low < word < high) != (low < head < high):
            points += _CROSSING
    return points
