"""For a learned profile, how well having no goal explains each probe. Only training reads this."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor

from agreeviz.search.encode.graph import REAL, Graph
from agreeviz.search.learn.profiles.found import Place, probe_places
from agreeviz.search.verdicts.silent import may_do_without, missing_argument
from agreeviz.search.weights import Weights, weight_key
from agreeviz.syntax.features import PARTICIPANTS, Features, Match, features_that
from agreeviz.syntax.structure import UNMARKED_CASES, Role
from agreeviz.trees.sentence import Word

# The default node stands in for a silent argument, with any features. Otherwise such a verb would teach the
# search to wander to any noun that happens to fit. Where a noun of another clause may be the goal, that is likelier.
_SILENT, _SILENT_OR_SHARED = 0.9, 0.3
# Together such probes weigh this much of the others: many would draw every search to the default.
_SHARE_OF_SILENT, _MOST_WEIGHT = 0.2, 2.0
# Factors on the chance of the default. Beside a subject, a singular verb has probably agreed with it.
_BESIDE_A_SUBJECT, _WITHOUT_A_SUBJECT, _WHERE_ALL_ARE_INERT = 0.55, 1.1, 3.0
_NO_GOALS, _LEANING = ("VERB", "AUX", "ADJ", "ADV"), -3.0
_CLOSED, _SELDOM = -10.0, 0.02
_LEAST_SEEN, _HARDLY_EVER, _A_MINORITY = 8, 0.1, 0.3


class Goalless(NamedTuple):
    """Each is [probes]."""

    silence: Tensor  # the chance of its features, if the default node stands for a silent argument
    default: Tensor  # a factor on the chance of the default's own features
    weight: Tensor  # of the probe in the loss


class _Kind(NamedTuple):
    is_pronoun: bool
    case: str | None


def _subject(place: Place) -> Word | None:
    subjects = place.syntax.clause_of(place.verb).filling(Role.SUBJECT)
    return next(filter(place.syntax.is_nominal, subjects), None) if not place.layer else None


def _kind(place: Place, subject: Word) -> _Kind:
    return _Kind(subject.upos == "PRON", place.syntax.case(subject))


def _inert_kinds(
    places: list[Place], shown: list[Features], default: Mapping[str, str]
) -> dict[_Kind, float]:
    """Subjects that hardly ever pass on a value, though other verbs in the third person do show that value.

    Each comes with the factor for the default beside it.
    """
    by_kind, by_feature = defaultdict[_Kind, Counter[bool]](Counter), defaultdict[str, Counter[bool]](Counter)
    marked = 0
    for place, shows in zip(places, shown, strict=True):
        if shows.get("Person") not in PARTICIPANTS:
            marked += bool(features_that(Match.CLASHES, shows, default))
        if (subject := _subject(place)) and not subject.is_silent:
            own = {name: value for name, value in subject.features.items() if name in shows}
            for name in features_that(Match.CLASHES, own, default):
                by_kind[_kind(place, subject)][shows[name] == own[name]] += 1
                by_feature[name][shows[name] == own[name]] += 1

    def is_seldom(counts: Counter[bool], most: float) -> bool:
        return min(marked, counts.total()) >= _LEAST_SEEN and counts[True] <= most * counts.total()

    # A Turkish verb may ignore a plural, but a Breton one ignores a spoken “I” too.
    if all(is_seldom(by_feature[name], _A_MINORITY) for name in ("Number", "Person")):
        return dict.fromkeys(by_kind, _WHERE_ALL_ARE_INERT)
    return {kind: _WITHOUT_A_SUBJECT for kind, counts in by_kind.items() if is_seldom(counts, _HARDLY_EVER)}


def unlikely_goals(graph: Graph) -> Weights:
    """Where weights start for predicates, and for Cases that the treebank's subjects hardly ever have.

    Nothing else would teach a Russian model to take the default beside the Dative subject of a linguist's tree.
    """
    if not graph.encoding.learned_profile:
        return {}
    subjects = ((place.syntax, _subject(place)) for place in probe_places(graph))
    cases = Counter(syntax.case(subject) for syntax, subject in subjects if subject)
    marked = (
        key for key in graph.keys if key == weight_key("case", key.value) and key.value not in UNMARKED_CASES
    )
    closed = {key: _CLOSED for key in marked if cases[key.value] < _SELDOM * cases.total()}
    return closed | {weight_key("upos", tag): _LEANING for tag in _NO_GOALS}


def goalless(graph: Graph) -> Goalless:
    encoding, rows = graph.encoding, [(0.0, 1.0)] * len(graph.probe_node)
    places = probe_places(graph) if encoding.learned_profile else []
    inert = _inert_kinds(places, list(graph.answers.own), dict(encoding.default)) if places else {}
    for row, place in enumerate(places):
        syntax, clause = place.syntax, place.syntax.clause_of(place.verb)
        if entry := missing_argument(syntax, clause, place.layer, encoding):
            rows[row] = _SILENT_OR_SHARED if may_do_without(syntax, clause, entry) else _SILENT, 1.0
        elif subject := _subject(place):
            factor = None if subject.is_silent else inert.get(_kind(place, subject))
            rows[row] = 0.0, factor or _BESIDE_A_SUBJECT
        else:
            rows[row] = 0.0, _WITHOUT_A_SUBJECT
    silence, default = torch.tensor(rows, dtype=REAL).view(-1, 2).T
    is_marked = graph.answers.gold.any(1)
    silent, spoken = int((is_marked & (silence > 0)).sum()), int((is_marked & (silence == 0)).sum())
    weight = min(_SHARE_OF_SILENT * spoken / max(silent, 1), _MOST_WEIGHT)
    return Goalless(silence, default, torch.where(silence > 0, weight, 1.0))
