"""A problem set: examples with their judgements, the theories to test on them, and what their labels mean."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Annotated

from pydantic import Field, field_validator

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.reader import parse_treebank
from agreeviz.formats.writer import to_conllu
from agreeviz.glosses.abbreviations import Conventions, meaning_text, source_of
from agreeviz.glosses.notation import Notation, in_notation, notation_of
from agreeviz.glosses.rereading import reread
from agreeviz.glosses.understanding import conventions_of, labels_of, with_labels
from agreeviz.schema import Record, check_format, validate
from agreeviz.search.model.choosing import NO_GRAMMAR, suited_models
from agreeviz.search.model.model import DEFAULT_MODEL, Model
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem, Treebank

FORMAT = 1
MOST_EXAMPLES, MOST_THEORIES, MOST_WORDS = 1_000, 12, 20_000
SIMPLEST_THEORY = "subject-only"
FOUND = "found grammar"  # a theory that is found anew whenever the examples change
_MAX_BYTES = 10_000_000


@lru_cache(maxsize=16)
def _parsed(text: str) -> Treebank:
    treebank = parse_treebank(text, "The problem set") if text.strip() else Treebank("", ())
    _check_size(treebank.sentences)
    if treebank.problems:
        raise InputError(str(treebank.problems[0]))
    return treebank


def _check_size(sentences: Sequence[Sentence]) -> None:
    if len(sentences) > MOST_EXAMPLES or sum(map(len, sentences)) > MOST_WORDS:
        raise InputError(f"A problem set holds up to {MOST_EXAMPLES:,} examples and {MOST_WORDS:,} words.")


class LeftOut(Record):
    line: int
    why: str
    text: str


class ProblemSet(Record):
    format: int
    examples: str = ""  # as CoNLL-U, each with its own sent_id
    theories: Annotated[tuple[str, ...], Field(max_length=MOST_THEORIES)] = ()  # models, by name
    models: dict[str, Model] = Field(default_factory=dict)  # those that the set brings with it
    labels: dict[str, str] = Field(default_factory=dict)  # settled for the set; "" does not matter
    left_out: tuple[LeftOut, ...] = ()

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        return check_format(version, FORMAT)

    @field_validator("examples")
    @classmethod
    def _sound(cls, text: str) -> str:
        _parsed(text)
        return text

    @field_validator("labels")
    @classmethod
    def _meant(cls, labels: dict[str, str]) -> dict[str, str]:
        return {label.upper(): meaning_text(typed) for label, typed in labels.items()}

    @property
    def treebank(self) -> Treebank:
        return _parsed(self.examples)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.treebank.sentences

    @property
    def notation(self) -> Notation:
        """What its documents decided, and over that what was settled here."""
        own = notation_of(self.sentences)
        return Notation(labels=own.labels | self.labels, classes=own.classes)

    def conventions(self, sentence: Sentence) -> Conventions:
        return conventions_of(sentence).settled(self.labels)

    def with_sentences(self, sentences: Iterable[Sentence]) -> "ProblemSet":
        return self.with_conllu(to_conllu(sentences))

    def with_conllu(self, examples: str) -> "ProblemSet":
        """A link holds the grammar that was found then, until the examples change."""
        models = {
            name: model for name, model in self.models.items() if name != FOUND or examples == self.examples
        }
        return self.model_copy(update={"examples": self._sound(examples), "models": models})

    def with_examples(self, treebank: Treebank) -> "ProblemSet":
        """An example that is here already is not added again. Labels come along, unless settled here."""
        _check_size(treebank.sentences)
        settled = self
        for label, meant in labels_of(treebank).items():
            if label not in self.labels and not source_of(meant):
                settled = settled.with_label(label, meant)
        return settled._with_new(treebank)

    def _with_new(self, treebank: Treebank) -> "ProblemSet":
        sentences = list(self.sentences)
        taken, here = {each.sent_id for each in sentences}, {_content(each) for each in sentences}
        decided = Notation(labels=labels_of(self.sentences))
        for new in in_notation(treebank.sentences, decided) if decided.labels else treebank:
            new = reread(new, self.labels, conventions_of(new), self.conventions(new), treebank.sentences)
            if _content(new) not in here:
                taken.add(name := free_number(new.sent_id, taken))
                own = {label: meant for label, meant in labels_of([new]).items() if source_of(meant)}
                sentences.append(with_labels(new.with_meta(sent_id=name), own))
        left_out = tuple(dict.fromkeys([*self.left_out, *map(_left_out, treebank.problems)]))
        theories = self.theories or _first_theories(treebank)
        return self.with_sentences(sentences).model_copy(update={"left_out": left_out, "theories": theories})

    def with_example(self, old: Sentence, new: Sentence | None) -> "ProblemSet":
        """None removes it."""
        if old not in self.sentences:
            raise InputError("This example was changed elsewhere. Here it is as it is now.")
        changed = (
            new and new.with_meta(sent_id=old.sent_id) if each == old else each for each in self.sentences
        )
        return self.with_sentences(filter(None, changed))

    def with_label(self, label: str, typed: str | None) -> "ProblemSet":
        """None gives it back to the examples' documents, or makes it unknown again."""
        labels = {other: meant for other, meant in self.labels.items() if other != label}
        settled = self.model_copy(
            update={"labels": labels | ({} if typed is None else {label: meaning_text(typed)})}
        )
        return settled.with_sentences(
            reread(each, [label], self.conventions(each), settled.conventions(each), self.sentences)
            for each in self.sentences
        )

    def with_numbers(self, as_classes: bool) -> "ProblemSet":
        """Whether a bare 1, 2 or 3 is a noun class."""
        return self.with_sentences(
            reread(
                each, None, old := self.conventions(each), replace(old, classes=as_classes), self.sentences
            )
            for each in self.sentences
        )

    def with_theory(self, name: str, model: Model | None = None) -> "ProblemSet":
        if name in self.theories:
            return self
        if len(self.theories) == MOST_THEORIES:
            raise InputError(f"A problem set compares up to {MOST_THEORIES} theories. Remove one first.")
        models = self.models | ({name: model.portable()} if model else {})
        return self.model_copy(update={"theories": (*self.theories, name), "models": models})

    def without_theory(self, name: str) -> "ProblemSet":
        theories = tuple(other for other in self.theories if other != name)
        return self.model_copy(
            update={"theories": theories, "models": {n: m for n, m in self.models.items() if n != name}}
        )

    def is_same(self, other: "ProblemSet") -> bool:
        """Whether or not a default was spelt out in its file."""
        return self.model_dump() == other.model_dump()

    def to_json(self) -> str:
        content = self.model_dump(mode="json", exclude={"models"})
        models = {name: json.loads(model.to_json()) for name, model in self.models.items()}
        return json.dumps(content | {"models": models}, ensure_ascii=False, indent=1) + "\n"


EMPTY_SET = ProblemSet(format=FORMAT)


def free_number(wanted: str, taken: Collection[str]) -> str:
    """An example's number: `1a`, or `1a.2` and so on."""
    numbers = (f"{wanted}.{suffix}" if suffix > 1 else wanted for suffix in count(1))
    return next(number for number in numbers if number not in taken)


def _content(sentence: Sentence) -> object:
    return sentence.judgement, tuple((word.form, word.feats, word.head, word.deprel) for word in sentence)


def _left_out(problem: Problem) -> LeftOut:
    return LeftOut(
        line=problem.line, why=problem.cause, text=problem.text.replace("# left out: ", "")[:5_000]
    )


def _first_theories(treebank: Treebank) -> tuple[str, ...]:
    """A column judges every example, so Hindi's is left out if some example's language is unknown."""
    names = suited_models(treebank)
    if NO_GRAMMAR in names:
        names = [FOUND, *(name for name in names if name not in (DEFAULT_MODEL, NO_GRAMMAR))]
    elif DEFAULT_MODEL in names:
        names.append(SIMPLEST_THEORY)
    return tuple(dict.fromkeys(names))[:MOST_THEORIES]


def is_problem_set(data: bytes) -> bool:
    return (
        data.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and b'"examples"' in data and b'"format"' in data
    )


def parse_problem_set(data: bytes, name: str) -> ProblemSet:
    try:
        content = json.loads(decode(data, name, _MAX_BYTES))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is not a problem set's file: {error}.") from None
    return validate(ProblemSet, content, name)
