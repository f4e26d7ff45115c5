"""A model's verdicts on short real sentences, and on the same with one verb's Number flipped.

The sentences and the flips depend on the treebank alone, so any two models can be compared.
"""

import random
from collections.abc import Sequence
from dataclasses import replace

from agreeviz.results.atlas import VerdictScores
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.batch import judge_all
from agreeviz.search.verdicts.verdict import Outcome
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import has_finite_form, in_any_layer
from agreeviz.syntax.structure import Role
from agreeviz.trees.labels import AGREEMENT_FEATURES, VERBAL
from agreeviz.trees.sentence import Sentence, Word, format_pairs

MOST_WORDS = 25
_OTHER = {"Sing": "Plur", "Plur": "Sing"}
_OF_SUBJECTS = ("Number", "Number[subj]", "Number[erg]", "Number[abs]")


def agreeing_finite_verbs(sentence: Sentence) -> list[Word]:
    return [
        word
        for word in sentence
        if word.upos in VERBAL
        and has_finite_form(word.features)
        and in_any_layer(word.features, AGREEMENT_FEATURES)
    ]


def short_sentences(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [each for each in sentences if len(each) <= MOST_WORDS and agreeing_finite_verbs(each)]


def flipped(sentence: Sentence, chance: random.Random) -> Sentence | None:
    """Only a verb that has its spoken subject's Number is flipped: with a silent one, either Number is right."""
    syntax, flips = analyse(sentence), []
    for verb in agreeing_finite_verbs(sentence):
        name = next((each for each in _OF_SUBJECTS if each in verb.features), "")
        number = verb.features.get(name, "")
        subjects = filter(syntax.is_noun, syntax.clause_of(verb).filling(Role.SUBJECT))
        if number in _OTHER and any(word.features.get("Number") == number for word in subjects):
            flips.append(verb._replace(feats=format_pairs({**verb.features, name: _OTHER[number]})))
    if not flips:
        return None
    verb = chance.choice(flips)
    return replace(sentence, words=tuple(verb if word.id == verb.id else word for word in sentence))


def _outcomes(sentences: Sequence[Sentence], model: Model) -> list[Outcome]:
    return [verdict.outcome for verdict in judge_all(sentences, model)]


def _share(outcome: Outcome, outcomes: list[Outcome]) -> float:
    return round(outcomes.count(outcome) / len(outcomes), 4)


def verdict_scores(sentences: Sequence[Sentence], model: Model) -> VerdictScores | None:
    if not (short := short_sentences(sentences)):
        return None
    chance = random.Random(0)
    as_written = _outcomes(short, model)
    changed = _outcomes(list(filter(None, (flipped(each, chance) for each in short))), model)
    return VerdictScores(
        sentences=len(short),
        derived=_share(Outcome.DERIVED, as_written),
        ruled_out=_share(Outcome.RULED_OUT, as_written),
        flipped_ruled_out=_share(Outcome.RULED_OUT, changed) if changed else None,
    )
