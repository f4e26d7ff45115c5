"""Taking back one change to a problem set, and keeping all that was done since."""

from collections.abc import Mapping
from typing import TypeVar

from agreeviz.errors import InputError
from agreeviz.formats.writer import to_conllu
from agreeviz.problems.problem_set import MOST_THEORIES, ProblemSet, free_number

K = TypeVar("K")
V = TypeVar("V")


def undone(now: ProblemSet, before: ProblemSet, after: ProblemSet) -> ProblemSet:
    """`now` without the change from `before` to `after`. With those two swapped, it makes the change again."""
    if now.is_same(after):
        return before
    labels = _reverted(now.labels, before.labels, after.labels, "The label")
    # An example that comes back is read with the labels that were settled while it was away.
    now, before, after = (_with_labels(each, labels) for each in (now, before, after))
    present, old, new = (dict.fromkeys(each.left_out, True) for each in (now, before, after))
    now = now.model_copy(update={"left_out": tuple(_reverted(present, old, new))})
    return _theories_undone(_examples_undone(now, before, after), before, after)


def _with_labels(problems: ProblemSet, labels: Mapping[str, str]) -> ProblemSet:
    for label in sorted({*problems.labels, *labels}):
        if problems.labels.get(label) != labels.get(label):
            problems = problems.with_label(label, labels.get(label))
    return problems


def _examples_undone(now: ProblemSet, before: ProblemSet, after: ProblemSet) -> ProblemSet:
    # As text, since a Sentence also knows its place in the file.
    present, old, new = (
        {sentence.sent_id: to_conllu([sentence]) for sentence in each.sentences}
        for each in (now, before, after)
    )
    for number in old.keys() - new.keys():
        if present.get(number, old[number]) != old[number]:  # a later example has taken its number
            free = free_number(number, {*present, *old})
            old = {free if other == number else other: text for other, text in old.items()}
            old[free] = to_conllu([before.treebank.sentence(number).with_meta(sent_id=free)])
    return now.with_conllu("".join(_reverted(present, old, new, "Example").values()))


def _theories_undone(now: ProblemSet, before: ProblemSet, after: ProblemSet) -> ProblemSet:
    # A model as its file has it, whether or not a default was spelt out.
    present, old, new = (
        {name: each.models[name].model_dump() if name in each.models else {} for name in each.theories}
        for each in (now, before, after)
    )
    names = tuple(_reverted(present, old, new, "The theory"))
    if len(names) > MOST_THEORIES:
        raise InputError(f"A problem set compares up to {MOST_THEORIES} theories. Remove one first.")
    models = {name: model for name, model in before.models.items() if name not in now.theories} | now.models
    return now.model_copy(
        update={"theories": names, "models": {name: models[name] for name in names if name in models}}
    )


def _reverted(now: Mapping[K, V], before: Mapping[K, V], after: Mapping[K, V], what: str = "") -> dict[K, V]:
    """What comes back follows the entry that it used to follow."""
    values, order, place = dict(now), list(now), 0
    for key in dict.fromkeys([*before, *after]):
        if before.get(key) != after.get(key) and now.get(key) != before.get(key):
            if now.get(key) != after.get(key):
                raise InputError(f"{what} {key} has been changed since, so the set stays as it is.")
            if key not in before:
                order.remove(key)
                continue
            values[key] = before[key]
            if key not in now:
                order.insert(place, key)
        if key in order:
            place = order.index(key) + 1
    return {key: values[key] for key in order}
