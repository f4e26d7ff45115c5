"""A chapter's examples by language, since one grammar cannot judge them all."""

from collections import Counter
from dataclasses import replace

from agreeviz.errors import InputError, quoted, suggestion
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


def of_one_language(chapter: Treebank, language: str | None) -> tuple[Treebank, str]:
    """That one, or else the commonest, with a remark if others were passed over unasked."""
    groups = by_language(chapter) if chapter.sentences else {"": chapter}
    names = [name for name in groups if name]
    if language is not None:
        if not (
            named := next((name for name in names if name.casefold() == language.strip().casefold()), None)
        ):
            raise InputError(f"No example is said to be in {quoted(language)}.{suggestion(language, names)}")
        return groups[named], ""
    if len(names) < 2:
        return chapter, ""
    commonest = max(groups, key=lambda name: len(groups[name]))
    taken = f"in {commonest}" if commonest else "that name no language"
    return groups[commonest], f"These examples are in {', '.join(names)}. Only those {taken} are taken."


def _language(sentence: Sentence) -> str:
    return sentence.meta("language") or ""
