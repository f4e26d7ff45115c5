"""What a model predicts in each cell, and what the examples say to that. It is quick enough to follow a slider."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cachetools import LRUCache

from agreeviz.cache import SharedCache
from agreeviz.classics import systems
from agreeviz.errors import InputError
from agreeviz.formats.gallery import classic_examples
from agreeviz.grammars.cells import Cell, Inventory, gloss_of_features, inventory, plain_clauses
from agreeviz.grammars.clauses import clause_of
from agreeviz.grammars.sites import Site
from agreeviz.problems.grid import verdict_grid
from agreeviz.search.encode.graph import encode
from agreeviz.search.engine.results import ProbeResult, SentenceResult, run
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.engine.walk import reach
from agreeviz.search.model.choosing import knows_dependencies
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.verdict import Outcome, judge
from agreeviz.syntax.features import Features
from agreeviz.trees.labels import layer_of, unlayered
from agreeviz.trees.sentence import Sentence, format_pairs
from agreeviz.trees.treebank import Treebank

INEFFABLE, DEFAULT = "*", "default"
_ROLES = {"nsubj": "subject", "obj": "object", "iobj": "indirect object"}
_INHERENT = ("Gender", "NounClass")
_REMEMBERED = 8  # predictions for each cell


class Prediction(NamedTuple):
    gloss: str  # of the verb's agreement, or a star if no form will do
    goals: tuple[str, ...]  # by role
    clause: Sentence  # with that agreement


class Entry(NamedTuple):
    cell: Cell
    clause: Sentence  # whose verb shows no agreement
    predicted: Prediction
    attested: bool | None  # False if the examples contradict it, and None if they lack it
    examples: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        labels = {role: kind.label(case) for role, (kind, case) in self.cell.arguments.items()}
        return {
            "subject": labels["subject"],
            "object": labels.get("object"),
            "indirect_object": labels.get("indirect object"),
            "predicted": self.predicted.gloss,
            "goals": list(self.predicted.goals),
            "attested": self.attested,
            "examples": list(self.examples),
        }


class Predictor:
    """For some cells, under any weights of one model."""

    def __init__(self, cells: Sequence[Cell], order: tuple[str, ...], model: Model) -> None:
        if not knows_dependencies(model) or model.for_sud:
            raise InputError(f"A paradigm needs a model for UD trees, which {model.name} is not.")
        self.clauses = [clause_of(cell, order) for cell in cells]
        self._walk = reach(encode(self.clauses, model.encoding), model.steps)
        self._known: LRUCache[object, Prediction] = LRUCache(_REMEMBERED * len(cells))

    def predict(self, model: Model) -> list[Prediction]:
        predictions = []
        for place, result in enumerate(run(self._walk, model)):
            key = place, *((each.goal, *each.met, *each.predicted.values()) for each in result.probes)
            if not (prediction := self._known.get(key)):
                prediction = self._known[key] = _prediction(result)
            predictions.append(prediction)
        return predictions


def _prediction(result: SentenceResult) -> Prediction:
    sentence, model = result.sentence, result.model
    (verb,) = sentence.roots
    shown = [each for each in result.probes if each.fills and each.agrees_in]
    # A marker with no argument is left out, unless the verb has no other.
    shown = [each for each in shown if each.goal or each.lane.feature] or shown[:1]
    features = {name: value for each in shown for name, value in _copied(result, each).items()}
    gloss = gloss_of_features(_subject_once(features))
    agreeing = verb._replace(feats=format_pairs({**verb.features, **features}))
    agreeing = agreeing.with_misc(Gloss=f"{verb.misc_value('Gloss')}-{gloss}".rstrip("-"))
    clause = replace(sentence, words=tuple(agreeing if word is verb else word for word in sentence))
    if _may_be_ineffable(result) and judge(trace_search(clause, model)).outcome is Outcome.RULED_OUT:
        return Prediction(INEFFABLE, (), clause.with_meta(judgement="*"))
    goals = (_ROLES.get(sentence[each.goal].deprel, "verb") if each.goal else DEFAULT for each in shown)
    return Prediction(gloss, tuple(dict.fromkeys(goals)), clause)


def _subject_once(features: Features) -> Features:
    """Some handouts gloss it now as 1SG and now as 1SG.SBJ, and then a grammar has a probe for each."""
    repeats = {
        name
        for name, value in features.items()
        if layer_of(name) == "subj" and features.get(unlayered(name)) == value
    }
    if any(layer_of(name) == "subj" for name in features.keys() - repeats):
        return features
    return {name: value for name, value in features.items() if name not in repeats}


def _may_be_ineffable(result: SentenceResult) -> bool:
    """Only then is a verdict needed, which takes far longer than the search."""
    model, reached = result.model, {goal for probe in result.probes for goal in probe.met}
    unreached = [word for word in result.sentence if word.upos == "PRON" and word.id not in reached]
    if model.theory["licensing"] == "on" and any(word.features["Person"] != "3" for word in unreached):
        return True
    if model.theory["licensing"] == "clitics" and any(word.deprel != "nsubj" for word in unreached):
        return True
    crashes = model.theory["failure"] == "crash" or any(
        rule.crashes for rule in (model.grammar.probe if model.grammar else ())
    )
    return crashes and not all(probe.goal for probe in result.probes)


def _copied(result: SentenceResult, probe: ProbeResult) -> dict[str, str]:
    """“I” may be a man or a woman, so nothing is predicted of that."""
    goal = result.sentence[probe.goal].features if probe.goal else dict.fromkeys(_INHERENT)
    rule = result.model.encoding.rule_of(probe.lane)
    copied = [name for name in probe.agrees_in if not rule or name in rule.copies]
    wanted = [name for name in copied if name in goal or name not in _INHERENT]
    return {name: value for name, value in probe.predicted.items() if unlayered(name) in wanted}


def _own_clauses(model: Model) -> list[Site]:
    """A classic system's examples say which Cases and classes it has."""
    examples = classic_examples(model.name).sentences if model.name in systems() else ()
    return [site for each in examples for site in plain_clauses(each)]


class Paradigm:
    def __init__(self, examples: Treebank, model: Model, tells_pronouns: bool = False) -> None:
        self._examples = examples
        clauses = [(place, site) for place, each in enumerate(examples) for site in plain_clauses(each)]
        self.inventory: Inventory = inventory(
            model, [site for _, site in clauses] or _own_clauses(model), tells_pronouns
        )
        self.cells = self.inventory.cells()
        self.examples_in: list[dict[int, None]] = [{} for _ in self.cells]  # their places, once each
        for place, site in clauses:
            for cell in self.inventory.places_of(site, self.cells):
                self.examples_in[cell][place] = None
        self._predictor = Predictor(self.cells, self.inventory.order, model)

    def entries(self, model: Model, name: str) -> list[Entry]:
        """A good example attests a form, and a starred one a gap. Any wrong verdict contradicts the cell."""
        verdicts = verdict_grid(self._examples, {name: model})[name]
        entries = []
        for cell, clause, predicted, places in zip(
            self.cells, self._predictor.clauses, self._predictor.predict(model), self.examples_in, strict=True
        ):
            is_gap = predicted.gloss == INEFFABLE
            against = [at for at in places if verdicts[at].fits is False]
            for_it = [at for at in places if verdicts[at].fits and self._examples[at].starred == is_gap]
            attested = not against if against or for_it else None
            numbers = tuple(self._examples[at].sent_id for at in against or for_it)
            entries.append(Entry(cell, clause, predicted, attested, numbers))
        return entries


_paradigms = SharedCache[Paradigm](16, lambda _: 1)


def paradigm_of(examples: Treebank, model: Model, name: str | None = None) -> list[Entry]:
    """`name` is the model's in a grid, whose verdicts are then shared."""
    name = name or model.name
    key = examples.identity, name, model.encoding, model.steps
    return _paradigms.get(key, lambda: Paradigm(examples, model)).entries(model, name)
