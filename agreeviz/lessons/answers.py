"""A lesson's step, set up and answered by the engine. What the file expects is only ever checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from agreeviz.classics import systems
from agreeviz.draw.rr.naming import name_reading
from agreeviz.draw.rr.whatif import readings_html
from agreeviz.errors import InputError, quoted, suggestion
from agreeviz.formats.examples.unglossed import ENGLISH, is_plain_english
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.lessons.lesson import ON_RR, Lesson, Step
from agreeviz.problems.classics import classic_set
from agreeviz.problems.grid import Score, verdict_grid
from agreeviz.problems.problem_set import EMPTY_SET, ProblemSet
from agreeviz.rr import tables
from agreeviz.rr.census import Census, shipped_census, shipped_index
from agreeviz.rr.clauses import UNKNOWN
from agreeviz.rr.derivation import Derivation, derivation_of, differing_phases
from agreeviz.rr.grammar import Grammar
from agreeviz.rr.rules import MORPHOSYNTAX, PHASES
from agreeviz.rr.transitive import ORDERS, Arguments, ClauseGrammar, arguments_of, readings
from agreeviz.search.encode.named_edits import checked_keys, with_edits
from agreeviz.search.engine.results import ProbeResult
from agreeviz.search.engine.trace import Search, trace_search
from agreeviz.search.model.choosing import FOR_BRACKETS
from agreeviz.search.model.files import bundled_model
from agreeviz.search.model.former import former_model
from agreeviz.search.model.model import Model
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge
from agreeviz.search.weights import WeightKey
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile, normal_form
from agreeviz.trees.labels import NOMINAL, PHI_FEATURES, VALUES, value_name
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

Models = Callable[[str], Model]
Sets = Callable[[str], ProblemSet]
_DEFAULT = "the default"
_SYNONYMS = {"grammatical": "yes", "ungrammatical": "no"} | {
    value.lower(): name.lower() for feature in PHI_FEATURES for value, name in VALUES[feature].items()
}


class Quiz(NamedTuple):
    choices: list[str]
    answer: str


class Clause(NamedTuple):
    grammar: ClauseGrammar  # with the step's parameters
    counted: ClauseGrammar  # without them
    arguments: Arguments


@dataclass(frozen=True)
class Scene:
    step: Step
    sentence: Sentence
    model: Model
    sliders: list[WeightKey]
    probe: int | None
    quiz: Quiz
    pair: list[tuple[Sentence, Derivation]]  # for a question about a difference
    table: tables.Table | None  # for a question about counts
    grid: tuple[Treebank, dict[str, Model]] | None = None  # for a question about theories
    clause: Clause | None = None  # for a question about a reading

    def readings_html(self, grammar: ClauseGrammar) -> str:
        assert self.clause
        name = name_reading(self.step.language, self.clause.counted, grammar, self.sentence)
        return readings_html(grammar, self.clause.arguments, name)

    @property
    def as_expected(self) -> bool:
        def plain(answer: str) -> set[str]:
            words = re.findall(r"[^\s,.]+", normal_form(answer))
            return {_SYNONYMS.get(word, word) for word in words} - {"the", "and"} or set(words)

        return self.step.expect is None or plain(self.step.expect) == plain(self.quiz.answer)


def set_scene(step: Step, models: Models, sets: Sets, search: Search = trace_search) -> Scene:
    if step.problem_set:
        problems = _problem_set(step, sets)
        sentence = problems.treebank[step.sentence or 0]

        def with_own(name: str, others: Models = models) -> Model:
            return problems.models.get(name) or others(name)

        models = with_own
        if step.ask == "theory":
            theories = {name: models(name) for name in step.theories or problems.theories}
            for model in theories.values():
                search(max(problems.sentences, key=len), model)  # refuses what is too much for a visitor
            quiz = _on_theories(problems.treebank, theories)
            return Scene(
                step, sentence, models(step.model), [], None, quiz, [], None, (problems.treebank, theories)
            )
    else:
        sentence = example(step.sentence) if step.sentence else _own_tree(step.tree or "")
    if sentence.bracketed and "model" not in step.model_fields_set:
        step = step.model_copy(update={"model": FOR_BRACKETS})
    elif is_plain_english(sentence) and "model" not in step.model_fields_set:
        step = step.model_copy(update={"model": ENGLISH})
    model = with_edits(models(step.model), [sentence], step.weights, step.steps, step.theory)
    if step.ask == "reading":
        return _on_a_reading(step, sentence, model)
    sliders = checked_keys(step.sliders, model, [sentence])
    if step.ask in ON_RR:
        return Scene(step, sentence, model, sliders, None, *_on_rr(step, sentence))
    verdict = judge(search(sentence, model))
    trace = verdict.trace
    if not (probe := trace.probe_called(step.probe) if step.probe else trace.main_probe()):
        raise InputError("The sentence has no probe to ask about.")
    return Scene(step, sentence, model, sliders, probe.id, _on_search(step, verdict, probe), [], None)


def scenes(lesson: Lesson, models: Models, sets: Sets, search: Search = trace_search) -> list[Scene]:
    made = []
    for number, step in enumerate(lesson.step, 1):
        try:
            made.append(set_scene(*_migrated(lesson, step, models), sets, search))
        except InputError as error:
            raise InputError(f"Step {number} of {quoted(lesson.title)}: {error}") from None
    return made


def _migrated(lesson: Lesson, step: Step, models: Models) -> tuple[Step, Models]:
    former = former_model(step.model, [*step.weights, *step.sliders]) if lesson.format <= 2 else None
    if not former or models(step.model) != bundled_model(step.model):
        return step, models
    name = f"{step.model}, format 2"
    return step.model_copy(update={"model": name}), lambda each: former if each == name else models(each)


@lru_cache(maxsize=8)
def _written_set(text: str) -> ProblemSet:
    treebank = parse_treebank(text, "Its problem set")
    if treebank.problems:
        raise InputError(f"Its problem set: {treebank.problems[0]}")
    return EMPTY_SET.with_examples(treebank)


def _problem_set(step: Step, sets: Sets) -> ProblemSet:
    text = step.problem_set or ""
    name = text.strip()
    problems = _written_set(text) if "\n" in name else classic_set(name) if name in systems() else sets(name)
    if not problems.sentences or not (step.theories or problems.theories):
        raise InputError("Its problem set needs examples and theories.")
    return problems


def _on_theories(examples: Treebank, theories: dict[str, Model]) -> Quiz:
    scores = {name: Score.of(cells).right for name, cells in verdict_grid(examples, theories).items()}
    answer = " and ".join(name for name in scores if scores[name] == max(scores.values()))
    return Quiz(list(dict.fromkeys([*scores, answer])), answer)


def _own_tree(text: str) -> Sentence:
    treebank = parse_treebank(text, "Its tree")
    if len(treebank) + len(treebank.problems) > 1:
        raise InputError("Its tree holds more than one sentence.")
    return treebank.sentences[0]


def _on_search(step: Step, verdict: Verdict, probe: ProbeResult) -> Quiz:
    trace, sentence = verdict.trace, verdict.trace.sentence
    if step.ask == "grammatical":
        answer = {Outcome.DERIVED: "yes", Outcome.RULED_OUT: "no"}.get(verdict.outcome, "undecided")
        return Quiz(list(dict.fromkeys(["yes", "no", answer])), answer)
    if step.ask == "features":
        values = trace.encoded.walk.graph.values
        by_feature = [
            [value_name(f, value) for f, value in values if f == name] for name in trace.model.default
        ]
        answer = " ".join(value_name(name, value) for name, value in probe.predicted.items())
        return Quiz([" ".join(names) for names in product(*by_feature)], answer)
    nominals = {
        word.id for word in sentence.tokens if word.upos in NOMINAL or trace.encoded.nodes[word.id].offers
    }
    nodes = sorted((nominals | {probe.goal}) - {0})
    forms = [sentence.name_of(node) for node in nodes]
    names = {
        node: form + (f" ({node})" if forms.count(form) > 1 else "")
        for node, form in zip(nodes, forms, strict=True)
    }
    return Quiz([*names.values(), _DEFAULT], names.get(probe.goal, _DEFAULT))


def _language(step: Step) -> tuple[Census, Profile | None]:
    if step.language not in shipped_index():
        raise InputError(
            f"There are no built-in tables for {quoted(step.language)}.{suggestion(step.language, shipped_index())}"
        )
    return shipped_census(step.language), suited_profile(shipped_index()[step.language]["file"])


def _on_a_reading(step: Step, sentence: Sentence, model: Model) -> Scene:
    census, profile = _language(step)
    counted = ClauseGrammar.of(census, census)
    grammar, arguments = counted.edited(step.parameters), arguments_of(sentence, profile, census)
    grammar.edited(dict.fromkeys(step.sliders, 0))  # refuses a name that is no parameter
    orders = [reading.order for reading in readings(grammar, arguments)]
    quiz = Quiz(sorted(orders), orders[0])
    return Scene(step, sentence, model, [], None, quiz, [], None, clause=Clause(grammar, counted, arguments))


def _on_rr(
    step: Step, sentence: Sentence
) -> tuple[Quiz, list[tuple[Sentence, Derivation]], tables.Table | None]:
    census, profile = _language(step)
    if step.ask == "difference":
        grammar = Grammar(census, MORPHOSYNTAX)
        pair = [
            (each, derivation_of(grammar, profile, each)) for each in (sentence, example(step.beside or ""))
        ]
        answer = " and ".join(
            phase for phase in differing_phases(pair[0][1], pair[1][1]) if phase in PHASES[:3]
        )
        return Quiz(list(dict.fromkeys([*PHASES[:3], answer or "nothing"])), answer or "nothing"), pair, None
    table = tables.word_order(census) if step.ask == "word order" else tables.object_marking(census)
    if table.rows.empty:
        raise InputError(f"The {step.language} tables have no {step.ask} to count.")
    if step.ask == "word order":
        return Quiz([*ORDERS], table.rows["outcome"].iloc[0]), [], table
    if UNKNOWN in set(table.rows["given"]):
        return Quiz(["definite", "indefinite", "both", "neither", UNKNOWN], UNKNOWN), [], table
    mostly = set(table.rows.loc[(table.rows["outcome"] == "marked") & (table.rows["p"] > 0.5), "given"])
    return (
        Quiz(
            ["definite", "indefinite", "both", "neither"],
            "both" if len(mostly) > 1 else next(iter(mostly), "neither"),
        ),
        [],
        table,
    )
