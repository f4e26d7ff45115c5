"""A treebank's constituents and clauses, counted without their words. Every table and grammar comes from this."""

import gc
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from agreeviz.paths import ASSETS
from agreeviz.rr.clauses import Clause, Object, clauses_of
from agreeviz.rr.definiteness import shows_definiteness
from agreeviz.rr.phrases import Constituency, Label
from agreeviz.rr.rules import Local, locals_of
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence

FORMAT = 2
SHIPPED = ASSETS / "rr"
Place = tuple[int, int]  # a sentence's position, and the ID of a head word in it


@dataclass(frozen=True, eq=False)
class Census:
    about: dict[str, Any]  # its name and size and, if it is shipped, its source, language and credit
    locals: Counter[Local]
    clauses: Counter[Clause]
    objects: Counter[Object]
    proposed: int = 0  # how many of its trees nobody has confirmed
    # Only where the treebank is at hand:
    words: Counter[tuple[Label, str]] = field(default_factory=Counter)
    places: dict[Local | Clause | Object | tuple[Label, str], list[Place]] = field(default_factory=dict)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Nothing here forms a cycle, and looking for them among so many tuples would double the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def take_census(
    sentences: Sequence[Sentence],
    profile: Profile | None,
    name: str = "",
    progress: Callable[[float], None] | None = None,
) -> Census:
    constituency, knows = Constituency(profile), shows_definiteness(sentences)
    of_locals: defaultdict[Local, list[Place]] = defaultdict(list)
    of_clauses: defaultdict[Clause | Object, list[Place]] = defaultdict(list)
    of_words: defaultdict[tuple[Label, str], list[Place]] = defaultdict(list)
    for position, sentence in enumerate(sentences):
        root, marks = constituency(sentence)
        for phrase, local in locals_of(root):
            of_locals[local].append((position, phrase.word))
            for child in phrase.children:
                if not child.children:
                    of_words[child.label, sentence.words[child.word - 1].form].append((position, child.word))
        for word, clause in clauses_of(root, marks, sentence, knows):
            of_clauses[clause].append((position, word))
        if progress and position % 10 == 9:
            progress(position / len(sentences))
    return Census(
        {"name": name, "sentences": len(sentences)},
        Counter({local: len(found) for local, found in of_locals.items()}),
        Counter({clause: len(found) for clause, found in of_clauses.items() if isinstance(clause, Clause)}),
        Counter({each: len(found) for each, found in of_clauses.items() if isinstance(each, Object)}),
        sum(sentence.is_proposed for sentence in sentences),
        Counter({word: len(found) for word, found in of_words.items()}),
        {**of_locals, **of_clauses, **of_words},  # type: ignore[dict-item]
    )


def packed(census: Census) -> bytes:
    """Gzipped JSON, without any word. The same census always gives the same bytes."""
    labels = sorted(
        {label for local in census.locals for label in (local.label, *(child for _, child in local.children))}
    )
    number = {label: index for index, label in enumerate(labels)}
    content = {
        "format": FORMAT,
        "labels": labels,
        "locals": [
            [
                count,
                number[local.label],
                local.parent,
                [[relation, number[child]] for relation, child in local.children],
            ]
            for local, count in sorted(census.locals.items())
        ],
        "clauses": sorted(census.clauses.items()),
        "objects": sorted(census.objects.items()),
    }
    return gzip.compress(json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0)


@cache
def shipped_index() -> dict[str, dict[str, Any]]:
    index: dict[str, dict[str, Any]] = json.loads((SHIPPED / "index.json").read_text(encoding="utf-8"))
    return index


@cache
def shipped_census(name: str) -> Census:
    content = json.loads(gzip.decompress((SHIPPED / f"{name.lower()}.json.gz").read_bytes()))
    labels = [Label(*label) for label in content["labels"]]
    constituents = {
        Local(labels[label], parent, tuple((relation, labels[child]) for relation, child in children)): count
        for count, label, parent, children in content["locals"]
    }
    clauses = {Clause(mood, tuple(slots), *rest): count for (mood, slots, *rest), count in content["clauses"]}
    objects = {Object(Label(*label), *rest): count for (label, *rest), count in content["objects"]}
    about = {"name": name, **shipped_index()[name]}
    return Census(about, Counter(constituents), Counter(clauses), Counter(objects))
