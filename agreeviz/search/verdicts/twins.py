"""A starred example and a good one that differ in nothing that a model reads. Neither earns a verdict."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from agreeviz.search.engine.trace import trace_search
from agreeviz.search.verdicts.verdict import Outcome, Verdict, judge
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import Treebank

_MOST_COMPARED = 50  # sentences of one shape, so that the work stays linear


def _shape(sentence: Sentence) -> tuple[object, ...]:
    return tuple(
        (word.upos, word.feats, word.head, word.deprel, word.misc_value("Case"), word.misc_value(OR_PERSON))
        for word in sentence
    )


def _is_minimal_pair(one: Sentence, other: Sentence) -> bool:
    same = sum(
        ours.form.casefold() == theirs.form.casefold() for ours, theirs in zip(one, other, strict=True)
    )
    return 2 * same >= len(one)


def twins(sentences: Sequence[Sentence]) -> dict[int, int]:
    """Their places, both ways round. A model may still tell them apart by a word that its profile knows."""
    starred = defaultdict(list)
    for place, sentence in enumerate(sentences):
        if sentence.starred:
            starred[_shape(sentence)].append(place)
    found: dict[int, int] = {}
    for place, good in enumerate(sentences if starred else ()):
        for other in [] if good.judgement else starred.get(_shape(good), [])[:_MOST_COMPARED]:
            if _is_minimal_pair(good, sentences[other]):
                found.setdefault(place, other)
                found.setdefault(other, place)
    return found


@lru_cache(maxsize=16)
def twins_in(examples: Treebank) -> dict[Sentence, Sentence]:
    return {examples[place]: examples[other] for place, other in twins(examples.sentences).items()}


def beside_its_twin(verdict: Verdict, twin: Sentence | None) -> Verdict:
    if not twin or verdict.outcome is Outcome.UNDECIDED:
        return verdict
    if judge(trace_search(twin, verdict.trace.model)).outcome is not verdict.outcome:
        return verdict
    mark = "starred" if twin.starred else "good"
    return verdict.doubted(
        "Twins are told apart",
        f"The model cannot tell it from ({twin.sent_id}), which is {mark}: they have the same tree and features. "
        "Gloss what differs, if that is agreement.",
    )
