"""Likely annotation errors: where a probe and its confident goal clash, and the treebank does not explain it.

A clash has three explanations: the probe's value is wrong, the goal's is, or both are right. A suspect's
confidence is the share of the first two.

>>> audit(treebank).suspects[0].to_dict()
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from agreeviz.corpus.clashes import Pair, by_held_out_models, by_model, fold_of, good_positions
from agreeviz.corpus.evidence import Constructions, Forms, support
from agreeviz.search.model.model import Model
from agreeviz.search.wording.explain import isolated
from agreeviz.search.wording.naming import name_result
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile
from agreeviz.trees.labels import UPOS, unlayered, value_name
from agreeviz.trees.sentence import EMPTY, Sentence, Word
from agreeviz.trees.treebank import Treebank

_ERROR_RATE = 0.005  # of any one value, before its word is looked at
_LIKELY = 0.5
_NAMED = 3


class Suspect(NamedTuple):
    sentence: Sentence
    pair: Pair
    confidence: float
    blames_goal: bool

    @property
    def probe(self) -> Word:
        return self.sentence[self.pair.probe]

    @property
    def goal(self) -> Word | None:
        return self.sentence[self.pair.goal] if self.pair.goal else None

    @property
    def culprit(self) -> Word:
        """The word that is likelier wrong."""
        return self.sentence[self.pair.goal if self.blames_goal else self.pair.probe]

    def in_words(self) -> str:
        *_, feature, has, expected, _, _ = self.pair
        name, old, new = (unlayered(feature), expected, has) if self.blames_goal else (feature, has, expected)
        return f"{isolated(self.culprit.form)} has {name}={old}, and {new} would agree"

    def to_dict(self) -> dict[str, Any]:
        pair = self.pair
        return {
            "sent_id": self.sentence.sent_id,
            "id": pair.probe,
            "goal": pair.goal,
            "feature": pair.feature,
            "has": pair.has,
            "expected": pair.expected,
            "confidence": round(self.confidence, 6),
            "likelier_wrong": self.culprit.id,
        }


class Group(NamedTuple):
    """Suspects with one cause, the likeliest error first."""

    cause: str
    suspects: list[Suspect]


@dataclass(frozen=True, eq=False)
class Audit:
    treebank: Treebank
    suspects: list[Suspect]
    groups: list[Group]
    probes: int  # how many were checked
    models: list[Model]  # the one that was given, or one for each fold

    def model_for(self, sentence: Sentence) -> Model:
        return self.models[0] if len(self.models) == 1 else self.models[fold_of(sentence)]

    @cached_property
    def credit(self) -> str:
        """Whose result this is."""
        name = name_result(self.models[0], *self.treebank)
        return str(
            name
            if len(self.models) == 1
            else name._replace(model="learned from the treebank itself", changes=())
        )

    def summary(self) -> str:
        likely = sum(suspect.confidence >= _LIKELY for suspect in self.suspects)
        return f"Probes checked: {self.probes:,}. Clashes: {len(self.suspects):,}. Likely errors: {likely:,}."

    def to_dicts(self) -> list[dict[str, Any]]:
        numbers = {
            each.pair: number for number, group in enumerate(self.groups, 1) for each in group.suspects
        }
        return [suspect.to_dict() | {"group": numbers[suspect.pair]} for suspect in self.suspects]


def audit(
    treebank: Treebank,
    model: Model | None = None,
    profile: Profile | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Audit:
    """Without a model, it trains on the treebank itself, with `profile` or the one that suits it."""
    if model:
        models, pairs = [model], list(by_model(treebank, model, good_positions(treebank)))
    else:
        profile = profile or suited_profile(treebank.name, treebank.sentences)
        models, pairs = by_held_out_models(treebank, profile, progress)
    suspects = sorted(_suspects(treebank, pairs), key=lambda suspect: -suspect.confidence)
    probes = len({(pair.position, pair.probe) for pair in pairs})
    return Audit(treebank, suspects, _grouped(suspects), probes, models)


def is_the_goals_own(sentence: Sentence, pair: Pair) -> bool:
    """Whether the expected value is written on the goal, and not resolved, inferred or the default."""
    written = sentence[pair.goal].features.get(unlayered(pair.feature)) if pair.goal else None
    return written == pair.expected and not pair.conjoined


def _suspects(treebank: Treebank, pairs: Sequence[Pair]) -> list[Suspect]:
    forms, constructions = Forms(treebank, {pair.feature for pair in pairs}), Constructions(treebank, pairs)
    sharing = defaultdict(list)
    for pair in pairs:
        sharing[pair.position, pair.goal, pair.feature].append(pair)
    suspects = []
    for pair in (pair for pair in pairs if pair.clashes):
        sentence = treebank[pair.position]
        backing = support(treebank, pair, sharing[pair.position, pair.goal, pair.feature])
        of_probe = forms.odds(sentence[pair.probe], pair.feature, pair.expected) * backing
        of_goal = 0.0
        if is_the_goals_own(sentence, pair):
            of_goal = forms.odds(sentence[pair.goal], unlayered(pair.feature), pair.has) / backing
        rate = constructions.rate(pair)
        wrong = _ERROR_RATE * pair.attention * (1 - rate) * (of_probe + of_goal)
        suspects.append(Suspect(sentence, pair, wrong / (wrong + rate), of_goal > of_probe))
    return suspects


def _grouped(suspects: Sequence[Suspect]) -> list[Group]:
    """Likely errors repeat on one word. The others repeat with one kind of goal."""
    groups: dict[Hashable, list[Suspect]] = defaultdict(list)
    for suspect in suspects:
        pair, likely = suspect.pair, suspect.confidence >= _LIKELY
        what = (suspect.blames_goal, suspect.culprit.form.casefold()) if likely else _kind_of_goal(suspect)
        groups[pair.feature, pair.has, pair.expected, what].append(suspect)
    return [Group(_cause(members), members) for members in groups.values()]


def _kind_of_goal(suspect: Suspect) -> str:
    if not (goal := suspect.goal):
        return "default"
    if suspect.pair.conjoined:
        return "conjoined goal"
    is_polite = "Polite" in goal.features or "Polite" in suspect.probe.features
    return (
        "honorific"
        if is_polite and unlayered(suspect.pair.feature) == "Number"
        else UPOS.get(goal.upos, "goal")
    )


def _cause(members: Sequence[Suspect]) -> str:
    first, (*_, feature, has, expected, _, _) = members[0], members[0].pair
    if first.confidence >= _LIKELY or len(members) == 1:
        return first.in_words()
    goals = Counter(
        goal.lemma if goal.lemma != EMPTY else goal.form for each in members if (goal := each.goal)
    )
    named = ", ".join(isolated(lemma) for lemma, _ in goals.most_common(_NAMED))
    if len(goals) > _NAMED:
        named += "…"
    value = value_name(feature, expected).lower()
    if unlayered(feature) == "Person":
        value += "-person"
    return f"{feature}={has} with the {value} {_kind_of_goal(first)}" + (f" ({named})" if named else "")
