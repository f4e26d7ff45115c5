"""The other likely trees of a proposed one, and the question that chooses among them.

A comment lists the arcs in which each differs, as in `# rival_trees = 1:3:obj 2:3:nsubj; 1:3:obl`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from agreeviz.errors import quoted
from agreeviz.glosses.understanding import conventions_of, gloss_of, stems_of
from agreeviz.trees.sentence import Sentence, Word, find_cycle

RIVALS = "rival_trees"
SETTLED = "The tree is settled"  # the constraint that doubts a verdict on which the likely trees differ
MOST_RIVALS = 3
_ARC = re.compile(r"(\d{1,4}):(\d{1,4}):([a-z:]+)")
_ASKED = {"nsubj": "subject", "obj": "object"}


class Arc(NamedTuple):
    word: int
    head: int
    relation: str


class Question(NamedTuple):
    text: str
    answers: dict[str, Sentence]  # the sentence as each answer leaves it


def arcs_of(sentence: Sentence) -> list[Arc]:
    return [Arc(word.id, word.head, word.deprel) for word in sentence.tokens]


def with_arcs(sentence: Sentence, arcs: Sequence[Arc]) -> Sentence:
    """A silent argument gives way to a word that takes its place."""
    words = list(sentence)
    for at, head, relation in arcs:
        words[at - 1] = words[at - 1]._replace(head=head, deprel=relation)
    taken = {(word.head, word.deprel) for word in words if not word.is_silent}
    heads = {word.head for word in words}
    kept = [w for w in words if not w.is_silent or w.id in heads or (w.head, w.deprel) not in taken]
    ids = {0: 0} | {word.id: place for place, word in enumerate(kept, 1)}
    return replace(sentence, words=tuple(w._replace(id=ids[w.id], head=ids[w.head]) for w in kept))


def with_rivals(sentence: Sentence, rivals: Sequence[Sequence[Arc]]) -> Sentence:
    own = arcs_of(sentence)
    listed = (" ".join(":".join(map(str, arc)) for arc in rival if arc not in own) for rival in rivals)
    return sentence.with_meta(**{RIVALS: "; ".join(filter(None, listed))})


def rival_trees(sentence: Sentence) -> list[Sentence]:
    """The likeliest first. One that a file's edited words no longer allow is left out."""
    if not (sentence.is_proposed and (listed := sentence.meta(RIVALS))):
        return []
    trees, plain, last = [], sentence.with_meta(**{RIVALS: None}), len(sentence.tokens)
    for rival in listed.split(";")[:MOST_RIVALS]:
        arcs = [Arc(int(at), int(head), relation) for at, head, relation in _ARC.findall(rival)]
        if arcs and all(0 < arc.word <= last and arc.head <= last for arc in arcs):
            trees.append(with_arcs(plain, arcs))
    return [tree for tree in trees if not find_cycle([word.head for word in tree])]


def question_about(sentence: Sentence) -> Question | None:
    """About a subject if one is in doubt, else about an object, else about any word."""
    trees = [sentence, *rival_trees(sentence)]
    for relation, role in _ASKED.items():
        for verb in sentence.tokens:
            answers = [_filler(tree, verb, relation) for tree in trees]
            if len(set(answers)) > 1:
                return _question(f"Which word is the {role} of {quoted(verb.form)}?", answers, trees)
    for word in sentence.tokens:
        answers = [_place(tree, tree[word.id]) for tree in trees]
        if len(set(answers)) > 1:
            return _question(f"Where does {quoted(word.form)} belong?", answers, trees)
    return None


def answered(examples: Sequence[Sentence], asked: Sentence, chosen: Sentence) -> list[Sentence]:
    """The answer holds too for the examples in the same doubt that differ only in their inflection."""

    def likeness(each: Sentence) -> object:
        stems = stems_of(map(gloss_of, each.tokens), conventions_of(each))
        return stems, arcs_of(each), each.meta(RIVALS)

    wanted, notes = likeness(asked), {"tree": chosen.meta("tree"), RIVALS: chosen.meta(RIVALS)}
    return [
        with_arcs(each, arcs_of(chosen)).with_meta(**notes)
        if each.is_proposed and likeness(each) == wanted
        else each
        for each in examples
    ]


def _filler(tree: Sentence, verb: Word, relation: str) -> str:
    fillers = (word for word in tree.tokens if (word.head, word.relation) == (verb.id, relation))
    return next((_name(tree, word) for word in fillers), "None of these")


def _place(tree: Sentence, word: Word) -> str:
    return f"Under {_name(tree, tree[word.head])}, as {word.deprel}" if word.head else "At the root"


def _name(tree: Sentence, word: Word) -> str:
    is_repeated = sum(other.form == word.form for other in tree) > 1
    return f"{word.form} (word {word.id})" if is_repeated else word.form


def _question(text: str, answers: list[str], trees: list[Sentence]) -> Question:
    chosen = {}
    for answer in dict.fromkeys(answers):
        best, *others = (tree for tree, own in zip(trees, answers, strict=True) if own == answer)
        left = with_rivals(best, list(map(arcs_of, others)))
        chosen[answer] = left if others else left.with_meta(tree=None)
    return Question(text, chosen)
