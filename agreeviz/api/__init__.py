"""The Python API: the work of the commands."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from agreeviz.api.inputs import (
    AnyModel,
    NamedWeights,
    Trees,
    edited_model,
    in_one_language,
    loaded_model,
    read,
    read_as_for,
    read_each,
    warn,
    with_model,
    with_models,
)
from agreeviz.api.results import Change, Inferred, Searches, Verdicts
from agreeviz.corpus import audit as auditing
from agreeviz.corpus import finding
from agreeviz.draw.rr.naming import proposed_note
from agreeviz.errors import InputError
from agreeviz.formats import gallery
from agreeviz.grammars.asking import open_questions
from agreeviz.grammars.finding import find_grammar
from agreeviz.grammars.paradigm import paradigm_of
from agreeviz.grammars.unchosen import one_judge
from agreeviz.rr import tables
from agreeviz.rr.census import take_census
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.rules import Design
from agreeviz.search.analysis import scoring
from agreeviz.search.analysis.whatif import WhatIf
from agreeviz.search.encode.named_edits import with_edits
from agreeviz.search.learn import training
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.model import files as models
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.search.verdicts.report import reports_on
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import bundled_profile
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank


def example(name: str | int) -> Sentence:
    """A sentence of the gallery, by its ID."""
    return gallery.example(str(name))


def load_model(source: str | Path = DEFAULT_MODEL) -> Model:
    """A copy, so that changing it changes no later call, and results name what was changed."""
    return models.load_model(source).edited({}).model_copy(deep=True)


def find_goals(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> Searches:
    """`theory` takes the switches, as in `dialect="bhatt"` or `blockers=["xcomp"]`."""
    given = [] if model is None else [model]
    parts = read_each(trees, given)
    pairs = with_models(parts, given, weights, steps, theory)
    return Searches(parts[0] if len(parts) == 1 else read(parts), [each for _, each in pairs])


def check(
    trees: Trees,
    model: AnyModel | list[AnyModel] | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    **theory: object,
) -> Verdicts:
    """Whether each model derives each sentence, rules it out, or cannot tell."""
    given = list(model) if isinstance(model, list | tuple) else [] if model is None else [model]
    parts = read_each(trees, given)
    loose = Treebank("sentences", tuple(part[0] for part in parts if len(part) == 1))
    pairs = with_models(parts, given, weights, steps, theory, for_verdicts=True)
    return Verdicts(reports_on(pairs, [*parts, loose]))


def infer(trees: Trees, language: str | None = None) -> Inferred:
    """The simplest grammar that gives the examples' judgements. `language` chooses among a chapter's."""
    found = find_grammar(in_one_language(read(trees), language))
    warn(found.warning)
    return Inferred(open_questions(found))


def paradigm(
    trees: Trees | None = None,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    language: str | None = None,
    **theory: object,
) -> pd.DataFrame:
    """A row for each subject and object, with what the model predicts and whether the examples have it."""
    if trees is None and model is None:
        raise InputError("Give a model, or some examples to find a grammar from.")
    examples = Treebank("", ()) if trees is None else in_one_language(read(trees), language)
    chosen = one_judge(examples) if model is None else loaded_model(model)
    examples = chosen.reading(examples)
    clauses = Treebank("", (*(entry.clause for entry in paradigm_of(examples, chosen)), *examples))
    entries = paradigm_of(examples, edited_model(chosen, clauses, weights, None, theory))
    return pd.DataFrame([entry.to_dict() for entry in entries])


def evaluate(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    pattern: str | None = None,
    **theory: object,
) -> scoring.Scores:
    select = None if pattern is None else lambda part: finding.find(part, pattern).selection
    return scoring.evaluate(*with_model(trees, model, weights, steps, theory), select)


def what_if(
    trees: Trees,
    model: AnyModel | None = None,
    weights: NamedWeights = None,
    steps: int | None = None,
    pattern: str | None = None,
    **theory: object,
) -> Change:
    treebank, before = with_model(trees, model)
    among = None if pattern is None else finding.find(treebank, pattern).selection
    after = with_edits(before, treebank, weights or {}, steps, theory)
    return Change(WhatIf(treebank, before, after, among), after)


def find(trees: Trees, pattern: str) -> pd.DataFrame:
    """A row for each match of a Grew pattern, or of a ready-made one by its name."""
    found = finding.find(read(trees), pattern)
    warn(*found.notes() if found.text == pattern else ())
    return found.table()


def audit(trees: Trees, model: AnyModel | None = None, language: str | None = None) -> pd.DataFrame:
    """A row for each suspect, the likeliest annotation error first. Without a model, it trains on the trees."""
    treebank = read_as_for(trees, [loaded_model(model)] if model else [])
    profile = bundled_profile(language) if language else None
    return pd.DataFrame(
        auditing.audit(treebank, edited_model(model, treebank) if model else None, profile).to_dicts()
    )


def train(
    trees: Trees,
    dev: Trees | None = None,
    language: str | None = None,
    seed: int = 0,
    extended: bool = False,
    features: Sequence[str] = (),
    paper: bool = False,
) -> Model:
    """Without `dev`, the last 15% of the sentences choose the best checkpoint."""
    if language:
        bundled_profile(language.strip().lower())  # there is no terminal here to say that it was ignored
    held_out = read(dev) if dev else None
    plan = plan_training(
        read(trees),
        held_out,
        Settings(seed),
        language=language,
        features=features,
        extended=extended,
        paper=paper,
    )
    return training.train(plan)


def rr_tables(trees: Trees, language: str | None = None) -> pd.DataFrame:
    """Every RR parameter, with its count, probability and interval."""
    treebank = read(trees)
    profile = bundled_profile(language) if language else suited_profile(treebank.name, treebank.sentences)
    census = take_census(treebank.sentences, profile)
    warn(proposed_note(census))
    return tables.parameters(Grammar(census, Design())).rows
