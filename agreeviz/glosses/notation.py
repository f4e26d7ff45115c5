"""A document's notation: what its labels mean, where that is not the usual. It is plain data, so a file can keep it.

>>> notation = notation_of(handout)
>>> in_notation(more_examples, notation)    # read as the handout was
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pydantic import Field, field_validator

from agreeviz.glosses.abbreviations import Conventions, Source, meaning_text, source_of, with_source
from agreeviz.glosses.definitions import defined, understood_wholly
from agreeviz.glosses.evidence import inferred
from agreeviz.glosses.leipzig import in_plain_letters, read_gloss, shows_classes
from agreeviz.glosses.rereading import reread
from agreeviz.glosses.understanding import conventions_of, gloss_of, labels_of, with_labels
from agreeviz.schema import Record
from agreeviz.trees.sentence import Sentence

_ENOUGH = 200  # glossed words, by which a language has shown its own notation
# Bantu languages have none of these.
_AGAINST_CLASSES = {"Gender": ("Masc", "Fem", "Neut"), "Case": ("Nom", "Acc", "Erg", "Abs", "Dat")}


class Notation(Record):
    labels: dict[str, str] = Field(default_factory=dict)  # as J: NounClass=J|Source=Glosses
    classes: bool = False  # whether a bare 1, 2 or 3 is a Bantu noun class

    @field_validator("labels")
    @classmethod
    def _meant(cls, labels: dict[str, str]) -> dict[str, str]:
        return {label.upper(): meaning_text(typed) for label, typed in labels.items()}

    def conventions(self, glosses: Iterable[str]) -> Conventions:
        """For a document with these glosses."""
        own = Conventions(classes=self.classes).settled(self.labels)
        cases = {case for gloss in set(glosses) for case in read_gloss(gloss, own).values("Case")}
        return replace(own, unmarked="Abs" if "Abs" in cases and "Nom" not in cases else "Nom")


def decided(glosses: Sequence[str], definitions: Mapping[str, str], given: Notation) -> Notation:
    """What is given holds first, then the document's list of abbreviations, then the evidence of its glosses."""
    text = in_plain_letters(" ".join(glosses))
    classes = given.classes or shows_classes(text)
    usual = Conventions(classes=classes)
    listed = {
        label: with_source(meant, Source.LIST)
        for label, definition in definitions.items()
        if (meant := defined(label, definition)) is not None
        and not _is_fused(label, usual)
        and (_is_used(label, text) or (len(label) > 1 and understood_wholly(definition)))
    }
    labels = listed | given.labels
    # That the list has a label in its usual sense is a meaning too.
    as_usual = {label for label in definitions if label in usual.meanings and label not in labels}
    for label, meant in inferred(glosses, usual.settled(labels)).items():
        if label not in as_usual:
            labels[label] = with_source(meant, Source.GLOSSES)
    return Notation(labels=dict(sorted(labels.items())), classes=classes)


def of_a_language(
    glosses: Sequence[str], definitions: Mapping[str, str], given: Notation, document: Notation
) -> Notation:
    """In a chapter on several. One with few glosses follows the document, unless they speak against it."""
    own = decided(glosses, definitions, given)
    if document.classes and not shows_classes(" ".join(glosses)) and _is_not_bantu(glosses, document):
        return decided(glosses, definitions, Notation(labels=given.labels))
    if len(glosses) >= _ENOUGH:
        return own
    labels = dict(sorted((document.labels | own.labels).items()))
    return Notation(labels=labels, classes=own.classes or document.classes)


def _is_not_bantu(glosses: Sequence[str], document: Notation) -> bool:
    conventions = document.conventions(glosses)
    return any(
        label.value in _AGAINST_CLASSES.get(label.name, ())
        for gloss in set(glosses)
        for labels in read_gloss(gloss, conventions).readings.values()
        for label in labels
    )


def _is_fused(label: str, usual: Conventions) -> bool:
    """The rules read 3SG part by part, so that an edit can change one part."""
    return label not in usual.meanings and label[0].isdigit() and not read_gloss(label, usual).unknown


def _is_used(label: str, glosses: str) -> bool:
    return bool(re.search(rf"(?<![A-Z]){re.escape(label)}(?![A-Z])", glosses.upper()))


def notation_of(sentences: Sequence[Sentence]) -> Notation:
    classes = any(conventions_of(sentence).classes for sentence in sentences)
    return Notation(labels=labels_of(sentences), classes=classes)


def in_notation(sentences: Sequence[Sentence], notation: Notation) -> list[Sentence]:
    """It overrules what was only inferred from their glosses, and not their own list or a user's choice."""
    return [_in_notation(sentence, notation, sentences) for sentence in sentences]


def _in_notation(sentence: Sentence, notation: Notation, others: Sequence[Sentence]) -> Sentence:
    if not any(map(gloss_of, sentence)):
        return sentence
    own, before = labels_of([sentence]), conventions_of(sentence)
    stated = {label: meant for label, meant in own.items() if source_of(meant) is not Source.GLOSSES}
    labels = dict(sorted((own | notation.labels | stated).items()))
    after = replace(before, classes=before.classes or notation.classes).settled(labels)
    return reread(with_labels(sentence, labels), None, before, after, others)
