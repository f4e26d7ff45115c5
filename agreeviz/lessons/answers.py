"""A lesson's step, set up and answered by the engine. What the file expects is only ever checked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from agreeviz.classics import systems
from agreeviz.draw.rr.naming import name_reading
from agreeviz.draw.rr.whatif import readings_html
from agreeviz.draw.tables import bar, html_table
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.formats.examples.unglossed import ENGLISH, is_plain_english
from agreeviz.formats.gallery import example, gallery
from agreeviz.formats.reader import parse_treebank
from agreeviz.glosses.understanding import gloss_of
from agreeviz.grammars.finding import find_grammar
from agreeviz.lessons import quiz
from agreeviz.lessons.lesson import ON_RR, Ask, Lesson, Models, Step
from agreeviz.lessons.quiz import Quiz
from agreeviz.problems.classics import claims, classic_set
from agreeviz.problems.grid import verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET, FOUND, ProblemSet
from agreeviz.rr import tables
from agreeviz.rr.census import Census, shipped_census, shipped_index
from agreeviz.rr.derivation import Derivation, derivation_of, differing_phases
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.rules import MORPHOSYNTAX
from agreeviz.rr.transitive import Arguments, ClauseGrammar, arguments_of, readings
from agreeviz.search.encode.named_edits import checked_keys, with_edits
from agreeviz.search.engine.trace import Search, trace_search
from agreeviz.search.model.choosing import FOR_BRACKETS
from agreeviz.search.model.files import bundled_names
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.keeping import judge_keeping
from agreeviz.search.verdicts.verdict import Verdict
from agreeviz.search.weights import WeightKey
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile
from agreeviz.trees.labels import AGREEMENT_FEATURES, unlayered
from agreeviz.trees.sentence import Sentence, Word, format_pairs
from agreeviz.trees.treebank import Treebank

Sets = Callable[[str], ProblemSet]


class Clause(NamedTuple):
    grammar: ClauseGrammar  # with the step's parameters
    counted: ClauseGrammar  # without them
    arguments: Arguments


class Grid(NamedTuple):
    examples: Treebank
    theories: dict[str, Model]  # by their names among the choices


@dataclass(frozen=True)
class Scene:
    step: Step
    sentence: Sentence
    model: Model
    quiz: Quiz
    sliders: Sequence[WeightKey] = ()
    probe: int | None = None
    pair: Sequence[tuple[Sentence, Derivation]] = ()  # for a question about a difference
    table: tables.Table | None = None  # for a question about counts
    grid: Grid | None = None  # for a question about theories
    clause: Clause | None = None  # for a question about a reading

    def readings_html(self, grammar: ClauseGrammar) -> str:
        assert self.clause
        name = name_reading(self.step.language, self.clause.counted, grammar, self.sentence)
        return readings_html(grammar, self.clause.arguments, name)

    def table_html(self) -> str:
        assert self.table
        rows = self.table.rows[["given", "outcome", "count", "p"]].astype(object).to_numpy()
        cells = [[given, outcome, count, bar(share)] for given, outcome, count, share in rows]
        return html_table(["Given", "Outcome", "Count", "Share"], cells)

    @property
    def as_expected(self) -> bool:
        return self.step.expect is None or self.quiz.accepts(self.step.expect)

    @property
    def shows_verdict(self) -> bool:
        """With other weights the sentence's own endings are beside the point, unless they are the question."""
        return self.step.ask == "grammatical" or not self.step.weights

    def before_the_answer(self) -> list[Sentence]:
        """The sentences as the question shows them: without the star or the features that it asks for."""
        if not (self.step.sentence or self.step.tree or self.step.problem_set):
            return []
        if self.step.ask not in ("grammatical", "features"):
            return [each for each, _ in self.pair] or [self.sentence]
        sentence = self.sentence.with_meta(judgement=None, judgment=None)
        if self.step.ask == "features":
            probes = {probe.id for probe in trace_search(self.sentence, self.model).probes}
            hidden = {*AGREEMENT_FEATURES, *self.model.default}
            words = (_uninflected(word, hidden) if word.id in probes else word for word in sentence)
            sentence = replace(sentence, words=tuple(words))
        return [sentence]


def _uninflected(word: Word, hidden: set[str]) -> Word:
    kept = {name: value for name, value in word.features.items() if unlayered(name) not in hidden}
    stem = next(
        (part for part in re.split("[-.=:]", gloss_of(word)) if part.isalpha() and part.islower()), None
    )
    return word._replace(feats=format_pairs(kept)).with_misc(Gloss=stem)


def scenes(lesson: Lesson, models: Models, sets: Sets, search: Search = trace_search) -> list[Scene]:
    lesson, made = lesson.upgraded(models), []
    for number, step in enumerate(lesson.step, 1):
        try:
            made.append(set_scene(step, lesson.with_own(models), sets, search))
        except InputError as error:
            raise InputError(f"Step {number} of {quoted(lesson.title)}: {error}") from None
    return made


def set_scene(step: Step, models: Models, sets: Sets, search: Search = trace_search) -> Scene:
    if strays := [name for name in (*step.raising, *step.lowering) if name not in step.sliders]:
        raise InputError(f"{quoted(strays[0])} is raised or lowered, but is not among the step's “sliders”.")
    problems = _problem_set(step, sets) if step.problem_set else None
    if problems:
        sentence = problems.treebank[step.sentence or 0]
    elif step.tree:
        sentence = _own_tree(step.tree)
    else:  # a question on a table's counts needs none, and then shows none
        sentence = example(step.sentence) if step.sentence else gallery()[0]

    def named(name: str) -> Model:
        if problems and name in problems.models:
            return problems.models[name]
        if problems and name == FOUND and name in problems.theories:
            return find_grammar(problems.treebank).best.model
        return models(name)

    if problems and step.ask == "theory":
        return _on_theories(step, sentence, problems, named, search)
    step = step.model_copy(update={"model": _model_for(step, sentence, problems)})
    model = with_edits(named(step.model), [sentence], step.weights, step.steps, step.theory)
    if step.ask in ON_RR:
        return _on_rr(step, sentence, model)
    sliders = checked_keys(step.sliders, model, [sentence])
    verdict = judge_keeping(search(sentence, model))
    if not (probe := verdict.trace.probe_called(step.probe) if step.probe else verdict.trace.main_probe()):
        raise InputError("The sentence has no probe to ask about.")
    return Scene(step, sentence, model, on_search(step.ask, verdict, probe.id), sliders, probe.id)


def _model_for(step: Step, sentence: Sentence, problems: ProblemSet | None) -> str:
    if "model" in step.model_fields_set:
        return step.model
    if step.theories:
        return step.theories[0]
    if problems and not _is_written(step):
        return problems.theories[0]
    if (own := sentence.meta("model")) and own in bundled_names():
        return own
    if sentence.bracketed:
        return FOR_BRACKETS
    return ENGLISH if is_plain_english(sentence) else step.model


def on_search(ask: Ask, verdict: Verdict, probe: int) -> Quiz:
    if ask == "grammatical":
        return quiz.on_grammaticality(verdict)
    return quiz.on_features(verdict, probe) if ask == "features" else quiz.on_goals(verdict, probe)


@lru_cache(maxsize=8)
def _written_set(text: str) -> ProblemSet:
    treebank = parse_treebank(text, "Its problem set")
    if treebank.problems:
        raise InputError(f"Its problem set: {treebank.problems[0]}")
    return EMPTY_SET.with_examples(treebank)


def _is_written(step: Step) -> bool:
    """Whether its problem set is examples, and not the name of a set that has theories."""
    return "\n" in (step.problem_set or "").strip()


def _problem_set(step: Step, sets: Sets) -> ProblemSet:
    text = step.problem_set or ""
    name = text.strip()
    problems = (
        _written_set(text) if _is_written(step) else classic_set(name) if name in systems() else sets(name)
    )
    if not problems.sentences or not (step.theories or problems.theories):
        raise InputError("Its problem set needs examples and theories.")
    return problems


def _on_theories(
    step: Step, sentence: Sentence, problems: ProblemSet, models: Models, search: Search
) -> Scene:
    names, source = list(dict.fromkeys(step.theories or problems.theories)), (step.problem_set or "").strip()
    by_label = dict(zip(claims(source, names) if source in systems() else names, names, strict=True))
    grid = Grid(problems.treebank, {label: models(name) for label, name in by_label.items()})
    for model in grid.theories.values():
        search(max(problems.sentences, key=len), model)  # refuses what is too much for a visitor
    return Scene(step, sentence, models(names[0]), quiz.on_theories(verdict_grid(*grid), by_label), grid=grid)


def _own_tree(text: str) -> Sentence:
    treebank = parse_treebank(text, "Its tree")
    if len(treebank) + len(treebank.problems) > 1:
        raise InputError("Its tree holds more than one sentence.")
    return treebank.sentences[0]


def _language(step: Step) -> tuple[Census, Profile | None]:
    if step.language not in shipped_index():
        raise InputError(
            f"There are no built-in tables for {quoted(step.language)}.{suggestion(step.language, shipped_index())}"
        )
    return shipped_census(step.language), suited_profile(shipped_index()[step.language]["file"])


def _on_rr(step: Step, sentence: Sentence, model: Model) -> Scene:
    census, profile = _language(step)
    if step.ask == "reading":
        counted = ClauseGrammar.of(census, census)
        clause = Clause(counted.edited(step.parameters), counted, arguments_of(sentence, profile, census))
        counted.edited(dict.fromkeys(step.sliders, 0))  # refuses a name that is no parameter
        asked = quiz.on_readings(readings(clause.grammar, clause.arguments))
        return Scene(step, sentence, model, asked, clause=clause)
    if step.ask == "difference":
        grammar, beside = Grammar(census, MORPHOSYNTAX), (step.beside or "").strip()
        other = _own_tree(beside) if len(beside.split()) > 1 else example(beside)
        ours, theirs = (derivation_of(grammar, profile, each) for each in (sentence, other))
        asked = quiz.on_phases(differing_phases(ours, theirs))
        return Scene(step, sentence, model, asked, pair=[(sentence, ours), (other, theirs)])
    table = tables.word_order(census) if step.ask == "word order" else tables.object_marking(census)
    if table.rows.empty:
        raise InputError(f"The {step.language} tables have no {step.ask} to count.")
    asked = quiz.on_word_order(table) if step.ask == "word order" else quiz.on_object_marking(table)
    return Scene(step, sentence, model, asked, table=table)
