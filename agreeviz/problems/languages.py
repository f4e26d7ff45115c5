"""A chapter's examples by language, since one grammar cannot judge them all."""

from collections import Counter
from dataclasses import replace

from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Problem, Treebank

MOST_LANGUAGES = 40


def by_language(chapter: Treebank) -> dict[str, Treebank]:
    """The commonest first. Under "" are those that name none. What was left out goes with the first."""
    spelt = {_language(each).casefold(): _language(each) for each in reversed(chapter.sentences)}
    counts = Counter(spelt[_language(each).casefold()] for each in chapter)
    groups = {language: list[Sentence]() for language, _ in counts.most_common(MOST_LANGUAGES)}
    for sentence in chapter:
        language = spelt[_language(sentence).casefold()]
        groups.setdefault(language if language in groups else "", []).append(sentence)
    left_out: dict[str, tuple[Problem, ...]] = {next(iter(groups)): chapter.problems}
    return {
        language: replace(chapter, sentences=tuple(own), problems=left_out.get(language, ()))
        for language, own in groups.items()
    }


def _language(sentence: Sentence) -> str:
    return sentence.meta("language") or ""
