"""Random languages, with judgements by the engine. Each is drawn from a grammar's fields, not the learner's list."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from agreeviz.grammars.cells import Cell, Frame, Kind, gloss_of_features
from agreeviz.grammars.clauses import clause_of
from agreeviz.grammars.paradigm import Predictor
from agreeviz.problems.grid import verdict_grid
from agreeviz.search.grammar import FILTERS, NARROWINGS, SHOWINGS, STOPS, DraftGrammar, Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.verdict import Outcome
from agreeviz.trees.sentence import Sentence, format_pairs
from agreeviz.trees.treebank import Treebank

_VALUES = {"Person": ("1", "2", "3"), "Number": ("Sing", "Plur"), "Gender": ("Masc", "Fem")}
_CASES = ("Nom", "Erg", "Acc", "Dat")
_FRAMES = (
    Frame("Nom"), Frame("Erg"), Frame("Nom", "Nom"), Frame("Nom", "Acc"), Frame("Erg", "Nom"), Frame("Erg", "Acc"),
    Frame("Dat", "Nom"), Frame("Nom", "Acc", "Dat"), Frame("Erg", "Nom", "Dat"),
)  # fmt: skip
_ORDERS = list(permutations(("subject", "object", "verb")))
_FILTERS = [each for each in FILTERS if each not in ("clitic", "topic")]  # plain clauses have neither
_SHOWINGS = [each for each in SHOWINGS if each != "all"]  # a marker has one value for each feature
Pair = tuple[Sentence, Sentence]


class Language(NamedTuple):
    model: Model
    pairs: list[Pair]  # the form that its probes give, and one that differs in a feature


def random_probe(rng: random.Random) -> dict[str, Any]:
    """Each field leaves its usual value with a fixed chance, and then takes any other."""
    roles = ["subject", "object", "indirect object"] if rng.random() < 0.25 else ["subject", "object"]
    probe: dict[str, Any] = {"meets": rng.sample(roles, rng.choice([1, 2, 2, len(roles)]))}
    if rng.random() < 0.5:
        probe["cases"] = rng.sample(_CASES, rng.randint(1, 3))
    if rng.random() < 0.3:
        probe["only"] = [rng.choice(_FILTERS)]
    if rng.random() < 0.1:
        probe["participants_blocked_by"] = ["Dat"]
    if rng.random() < 0.4:
        probe["stops_at"] = rng.choice(STOPS[1:])
        probe["narrows_to"] = rng.choice([None, *NARROWINGS])
        probe["shows"] = rng.choice(_SHOWINGS)
    return probe


def random_grammar(rng: random.Random) -> Grammar:
    """One marker on the verb, which two probes may share."""
    features = rng.sample(list(_VALUES), rng.randint(1, 3))
    shares = [features[:1], features[1:]] if features[1:] and rng.random() < 0.25 else [features]
    demands = {demand: rng.random() < 0.1 for demand in ("optional", "crashes")}
    content = {
        "silent": [],
        "default": {"Gender": rng.choice(_VALUES["Gender"])},
        "must_reach": "participants" if rng.random() < 0.1 else None,
        "probe": [random_probe(rng) | demands | {"copies": copies} for copies in shares],
    }
    has_faults = any(DraftGrammar.model_validate(content).faults())
    return random_grammar(rng) if has_faults else Grammar.model_validate(content)


def random_cell(rng: random.Random) -> Cell:
    """Half of the arguments are third persons, and no clause is reflexive."""
    frame = rng.choice(_FRAMES)
    persons = rng.sample("123333", 3)
    kinds = [
        Kind(
            (("Person", person), *((name, rng.choice(_VALUES[name])) for name in ("Number", "Gender"))),
            is_pronoun=person != "3" or rng.random() < 0.3,
        )
        for person, case in zip(persons, frame, strict=True)
        if case
    ]
    return Cell(frame, *kinds)


def random_language(seed: int, clauses: int) -> Language:
    """Its clauses all differ. A grammar that gives fewer than two good forms in the first 20 is drawn again."""
    rng = random.Random(seed)
    while True:
        model, order = compiled(random_grammar(rng)), rng.choice(_ORDERS)
        cells = list(dict.fromkeys(random_cell(rng) for _ in range(3 * clauses)))[:clauses]
        pairs = _pairs(cells, order, model, rng)
        good = {each.roots[0].feats for each, _ in pairs[:20] if not each.starred}
        if len(good) > 1:
            return Language(model, pairs)


def _pairs(cells: Sequence[Cell], order: tuple[str, ...], model: Model, rng: random.Random) -> list[Pair]:
    """Either may be starred: both where no form will do, and neither where agreement is optional."""
    forms = []
    for cell, predicted in zip(cells, Predictor(cells, order, model).predict(model), strict=True):
        (verb,) = predicted.clause.roots
        given = {name: value for name, value in verb.features.items() if name in _VALUES}
        changed = rng.choice(list(given))
        other = given | {changed: rng.choice([each for each in _VALUES[changed] if each != given[changed]])}
        forms += [_agreeing(clause_of(cell, order), features) for features in (given, other)]
    outcomes = [cell.outcome for cell in verdict_grid(as_handout(forms), {"true": model})["true"]]
    judged = [
        each.with_meta(judgement="*") if outcome is Outcome.RULED_OUT else each
        for each, outcome in zip(forms, outcomes, strict=True)
    ]
    return [
        (judged[at], judged[at + 1])
        for at in range(0, len(judged), 2)
        if Outcome.UNDECIDED not in outcomes[at : at + 2]
    ]


def _agreeing(clause: Sentence, features: dict[str, str]) -> Sentence:
    (verb,), gloss = clause.roots, gloss_of_features(features)
    agreeing = verb._replace(
        form=f"{verb.form}-{gloss.lower()}", feats=format_pairs({**verb.features, **features})
    ).with_misc(Gloss=f"{verb.misc_value('Gloss')}-{gloss}")
    return replace(clause, words=tuple(agreeing if word is verb else word for word in clause))


def as_handout(sentences: Sequence[Sentence]) -> Treebank:
    return Treebank("", tuple(each.with_meta(sent_id=str(at)) for at, each in enumerate(sentences, 1)))
