"""A document's examples as sentences, each with the tree that its glosses suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from agreeviz.english.parsing import parse_ahead
from agreeviz.errors import InputError
from agreeviz.formats.brackets import read_brackets
from agreeviz.formats.examples.abbreviation_list import NO_LIST, AbbreviationList, abbreviation_list
from agreeviz.formats.examples.aligning import Variant, variants
from agreeviz.formats.examples.example import Example, TexTree
from agreeviz.formats.examples.languages import language_of_source
from agreeviz.formats.examples.notes import is_unchanged, noted_labels, noted_sentence, restored
from agreeviz.formats.examples.scans import without_scans
from agreeviz.formats.examples.unglossed import english_sentences, in_plain_english
from agreeviz.glosses.abbreviations import Conventions
from agreeviz.glosses.notation import Notation, decided, of_a_language
from agreeviz.glosses.proposals.draft import CLOSES, OPENS
from agreeviz.glosses.proposals.proposing import propose
from agreeviz.glosses.proposals.translation import as_english
from agreeviz.glosses.understanding import (
    CLASSES,
    NUMBERS,
    gloss_of,
    stems_of,
    understood,
    with_labels,
)
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.treebank import Problem

Reader = Callable[[str], Iterable[Example | TexTree]]
MOST_CHARACTERS = 10_000_000
_AHEAD = 30  # examples whose English is parsed together; other users wait for a batch
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


class _Reading(NamedTuple):
    """How the examples of one language are read."""

    notation: Notation
    conventions: Conventions
    # By stems. A starred example often has none, as it would be that of its good twin.
    translations: dict[Hashable, str]


def read_examples(
    text: str, reader: Reader, progress: Callable[[float], None] | None = None
) -> Iterator[tuple[int, Sentence | Problem]]:
    """Each example or its fault, with the line that it starts on."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"Glossed examples are read from up to {MOST_CHARACTERS / 1e6:g} MB of text at a time."
        )
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    text, scans = without_scans(text)
    found, listed = list[Example | TexTree](scans), abbreviation_list(text)
    for each in reader(text):
        if each.line not in listed.lines:
            found.append(each)
        if progress and len(found) % 10 == 0:  # which may stop it
            progress(0)
    return sentences_from(sorted(found, key=lambda each: each.line), listed)


def sentences_from(
    found: list[Example | TexTree], listed: AbbreviationList = NO_LIST
) -> Iterator[tuple[int, Sentence | Problem]]:
    examples = [each for each in found if isinstance(each, Example)]
    readings = _readings(examples, listed)
    numbered = any(each.number for each in found)
    used, count = Counter[str](), 0
    for place, each in enumerate(found, 1):
        if place % _AHEAD == 1:
            parse_ahead(
                text for later in found[place - 1 : place - 1 + _AHEAD] for text in _english_in(later)
            )
        name = each.number or (f"line-{each.line}" if numbered else str(place))
        used[name] += 1
        if used[name] > 1:
            name += f".{used[name]}"
        notation, conventions, translations = readings[_language(each)]
        try:
            if isinstance(each, TexTree):
                sentences = [_tree(each)]
            else:
                lent = translations.get(stems_of(each.glosses, conventions), "")
                sentences = _sentences(each, conventions, lent)
        except InputError as error:
            count += 1
            yield each.line, Problem(name, each.line, str(error))
            continue
        for number, sentence in enumerate(sentences):
            count += 1
            suffix = f"-{_numeral(number)}" if len(sentences) > 1 else ""
            sentence = with_labels(sentence.with_meta(sent_id=None), notation.labels)
            comments = (f"# sent_id = {' '.join(name.split())}{suffix}", *sentence.comments)
            yield each.line, replace(sentence, comments=comments, number=count)


def _english_in(example: Example | TexTree) -> list[str]:
    """What the parser will be asked for."""
    with suppress(InputError):  # which is reported in its turn
        if isinstance(example, Example) and not (example.fault or noted_sentence(example)):
            if any(example.glosses):
                return [as_english(example.translation)]
            return [text for text, _ in in_plain_english(example)]
    return []


def _language(example: Example | TexTree) -> str:
    if isinstance(example, TexTree):
        return ""
    return (example.language or language_of_source(example.source)).casefold()


def _readings(examples: list[Example], listed: AbbreviationList) -> dict[str, _Reading]:
    """By language, since a bare 3 is a Person in Hindi and a class in Swahili."""
    groups = defaultdict[str, list[Example]](list, {"": []})
    for example in examples:
        groups[_language(example)].append(example)
    given = Notation(labels=noted_labels(examples), classes=listed.numbers_are_classes)
    document = decided(_glosses(examples), listed.definitions, given)
    if sum(bool(_glosses(own)) for own in groups.values()) < 2:
        return dict.fromkeys(groups, _reading(examples, document))
    readings = {}
    for language, own in groups.items():
        noted = Notation(labels=given.labels | noted_labels(own), classes=given.classes)
        readings[language] = _reading(own, of_a_language(_glosses(own), listed.definitions, noted, document))
    return readings


def _reading(examples: list[Example], notation: Notation) -> _Reading:
    conventions = notation.conventions(_glosses(examples))
    translations: dict[Hashable, str] = {
        stems_of(each.glosses, conventions): each.translation for each in examples[::-1] if each.translation
    }
    return _Reading(notation, conventions, translations)


def _glosses(examples: list[Example]) -> list[str]:
    return [gloss for each in examples for gloss in each.glosses]


def _numeral(place: int) -> str:
    return _NUMERALS[place] if place < len(_NUMERALS) else str(place + 1)


def _sentences(example: Example, conventions: Conventions, lent: str) -> list[Sentence]:
    if example.fault:
        raise InputError(example.fault)
    noted = noted_sentence(example)
    if noted and is_unchanged(example, noted):
        return [restored(example, noted)]
    if noted and noted.bracketed:
        brackets = " ".join(word[1:-1] if word.startswith("{") else word for word in example.words)
        return [restored(example, _tree(TexTree(example.line, example.number, brackets)))]
    return english_sentences(example) or [
        _sentence(example, variant, conventions, lent) for variant in variants(example)
    ]


def _tree(tree: TexTree) -> Sentence:
    _, found = next(read_brackets(tree.brackets), (0, Problem("", tree.line, "it has no words")))
    if isinstance(found, Problem):
        raise InputError(found.cause)
    return found


def _sentence(example: Example, variant: Variant, conventions: Conventions, lent: str) -> Sentence:
    words = [
        Word(number, form).with_misc(
            **{
                "Gloss": gloss or None,
                OPENS: str(opens) if opens else None,
                CLOSES: str(closes) if closes else None,
            }
        )
        for number, (form, gloss, opens, closes) in enumerate(variant.tokens, 1)
    ]
    sentence = Sentence(tuple(understood(words, conventions, example.translation or lent))).with_meta(
        text=" ".join(word.form for word in words),
        text_en=example.translation,
        judgement=variant.judgement,
        source=example.source,
        language=example.language or language_of_source(example.source),
        **{NUMBERS: CLASSES if conventions.classes else None},
    )
    return propose(sentence, conventions, lent) if any(map(gloss_of, words)) else sentence
