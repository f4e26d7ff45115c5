"""A treebank's constituents and clauses, counted without their words. Every table and grammar comes from this."""

import gc
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from agreeviz.paths import ASSETS
from agreeviz.rr.clauses import Clause, Object, clauses_of
from agreeviz.rr.definiteness import shows_definiteness
from agreeviz.rr.marking import Marks, Paradigms
from agreeviz.rr.origin import origin_of
from agreeviz.rr.phrases import Constituency, Label
from agreeviz.rr.rules import Local, locals_of
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence

FORMAT = 3  # raise it when the counting changes, and `agreeviz rr rebuild` counts every language again
SHIPPED = ASSETS / "rr"
_KEPT = 12  # built-in languages in memory
Place = tuple[int, int]  # a sentence's position, and the ID of a head word in it


@dataclass(frozen=True, eq=False)
class Census:
    about: dict[str, Any]  # its name, size and Origin and, if it is shipped, all of its entry in the index
    locals: Counter[Local]
    clauses: Counter[Clause]
    objects: Counter[Object]
    proposed: int = 0  # how many of its trees nobody has confirmed
    # Only where the treebank is at hand:
    words: Counter[tuple[Label, str]] = field(default_factory=Counter)
    places: dict[Local | Clause | Object | tuple[Label, str], list[Place]] = field(default_factory=dict)
    paradigms: Paradigms | None = None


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
    paradigms = Paradigms(sentences)
    of_locals: defaultdict[Local, list[Place]] = defaultdict(list)
    of_clauses: defaultdict[Clause | Object, list[Place]] = defaultdict(list)
    of_words: defaultdict[tuple[Label, str], list[Place]] = defaultdict(list)
    for position, sentence in enumerate(sentences):
        root, cases = constituency(sentence)
        marks = Marks(sentence, cases, paradigms, profile)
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
        {"name": name, "sentences": len(sentences), **origin_of(name, sentences)._asdict()},
        Counter({local: len(found) for local, found in of_locals.items()}),
        Counter({clause: len(found) for clause, found in of_clauses.items() if isinstance(clause, Clause)}),
        Counter({each: len(found) for each, found in of_clauses.items() if isinstance(each, Object)}),
        sum(sentence.is_proposed for sentence in sentences),
        Counter({word: len(found) for word, found in of_words.items()}),
        {**of_locals, **of_clauses, **of_words},  # type: ignore[dict-item]
        paradigms,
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


@lru_cache(maxsize=_KEPT)
def shipped_census(name: str) -> Census:
    content = json.loads(gzip.decompress((SHIPPED / f"{shipped_index()[name]['code']}.json.gz").read_bytes()))
    labels = [Label(*label) for label in content["labels"]]
    constituents = {
        Local(labels[label], parent, tuple((relation, labels[child]) for relation, child in children)): count
        for count, label, parent, children in content["locals"]
    }
    clauses = {Clause(mood, tuple(slots), *rest): count for (mood, slots, *rest), count in content["clauses"]}
    objects = {Object(Label(*label), *rest): count for (label, *rest), count in content["objects"]}
    about = {"name": name, **shipped_index()[name]}
    return Census(about, Counter(constituents), Counter(clauses), Counter(objects))
