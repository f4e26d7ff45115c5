"""The analyses that a grammar permits for a sentence: its open choices, and its silent arguments.

This looks at the probes' own features, so only verdicts use it. Searches and scores keep to the tree as annotated.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from agreeviz.search.encode.concealing import viewer_of
from agreeviz.search.model.model import Encoding
from agreeviz.search.verdicts.silent import Option, silent_arguments
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.patterns import matches
from agreeviz.syntax.profile import Choice
from agreeviz.syntax.structure import Syntax
from agreeviz.trees.sentence import Sentence, Word, format_pairs, parse_pairs

_MOST_ANALYSES, _MOST_WORDS = 32, 2000  # for one sentence, so that a slider stays quick


class Analysis(NamedTuple):
    sentence: Sentence  # silent arguments follow its words, which so keep their IDs
    choices: tuple[str, ...] = ()
    doubt: str = ""  # why it cannot earn “derived”


def most_analyses(sentence: Sentence) -> int:
    return min(_MOST_ANALYSES, max(_MOST_WORDS // len(sentence), 1))


@lru_cache(maxsize=1 << 12)
def analyses(sentence: Sentence, encoding: Encoding) -> tuple[Analysis, ...]:
    """The plainest first. There is one more than `most_analyses` if some were left out."""
    if not (written := analyse(sentence)).names_every_role:
        return (Analysis(sentence),)  # its author writes pro, and the Case of each phrase
    plain, profile = _as_a_linguist_reads(written), encoding.profile
    syntax = analyse(plain.sentence, viewer_of(encoding).read_cases.values(plain.sentence))
    slots = [*_open_choices(syntax, profile.choice if profile else ()), *silent_arguments(syntax, encoding)]
    return tuple(
        _with_options(plain, [option for option in taken if option])
        for taken in islice(product(*slots), most_analyses(sentence) + 1)
    )


def _as_a_linguist_reads(syntax: Syntax) -> Analysis:
    """UD gives some clauses no head of their own, and tags “many” in “many came” as it does in “many dogs”."""
    sentence = syntax.with_own_clauses()
    choices = () if sentence == syntax.sentence else ("the copula as the head of its own clause",)
    stand_ins = [word for word in syntax.sentence if _stands_in(syntax, word)]
    as_nouns = [
        Option(f"{word.form} as a noun", sentence[word.id]._replace(upos="NOUN")) for word in stand_ins
    ]
    return _with_options(Analysis(sentence, choices), as_nouns)


def _stands_in(syntax: Syntax, word: Word) -> bool:
    if syntax.is_noun(word) or not syntax.is_nominal(word) or not (clause := syntax.clause_around(word)):
        return False
    return any(map(syntax.is_finite, clause.verbs))


def _with_options(plain: Analysis, options: list[Option]) -> Analysis:
    if not options:
        return plain
    words = list(plain.sentence)
    for option in options:
        if option.word.id:
            words[option.word.id - 1] = option.word
        else:
            words.append(option.word._replace(id=len(words) + 1))
    return Analysis(
        replace(plain.sentence, words=tuple(words)),
        (*plain.choices, *(option.words for option in options)),
        next((option.doubt for option in options if option.doubt), ""),
    )


def _open_choices(syntax: Syntax, choices: tuple[Choice, ...]) -> Iterator[list[Option | None]]:
    """For each word, the options of the first choice that fits it. None leaves the word as it is."""
    choices = tuple(choice for choice in choices if choice.options)
    for word in syntax.sentence if choices else ():
        choice = next((each for each in choices if matches(each.word, word, syntax)), None)
        if not choice or word.is_silent:
            continue
        settings = [parse_pairs(option) for option in choice.options]
        names = {name for setting in settings for name in setting} - parse_pairs(choice.word.feats).keys()
        # FEATS calls any bare noun Nominative, so a user chooses a Case in MISC.
        if not any(word.misc_value(name) if name == "Case" else name in word.features for name in names):
            said = _named(choice, word)
            yield [
                Option(said, _with(word, setting), choice.doubt if place else "") if setting else None
                for place, setting in enumerate(settings)
            ]


def _named(choice: Choice, word: Word) -> str:
    return choice.name.replace("{}", word.form) if "{}" in choice.name else f"{choice.name} ({word.form})"


def _with(word: Word, setting: Mapping[str, str]) -> Word:
    if "Case" in setting:
        return word.with_misc(**setting)
    return word._replace(feats=format_pairs({**word.features, **setting}))
