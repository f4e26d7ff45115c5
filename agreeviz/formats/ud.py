"""Trees as Universal Dependencies requires them. A sentence that is valid already is left as it is.

What UD has no place for, such as a word without a head, goes into MISC, from where the reader puts it back.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from agreeviz.trees.labels import RELATIONS, UPOS
from agreeviz.trees.sentence import EMPTY, Extra, Sentence, Word, format_pairs, parse_pairs

OWN = "Own"  # in MISC, before a column's name
_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?=[A-Z0-9][A-Za-z0-9]*(,[A-Z0-9][A-Za-z0-9]*)*")
_RELATION = re.compile(r"[a-z]+(:[a-z]+)?")
_ARC = re.compile(r"(\d+(?:\.\d+)?):(\S+)")
_DEPS = Word._fields.index("deps")


def valid_ud(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    enhanced = any(word.deps != EMPTY for sentence in sentences for word in sentence)
    taken: set[str] = set()
    for sentence in sentences:
        wanted = re.sub(r"[\s/]+", "-", sentence.sent_id)
        names = (wanted if number == 1 else f"{wanted}.{number}" for number in count(1))
        taken.add(name := next(name for name in names if name not in taken))
        if not sentence.bracketed:
            sentence = _with_text(_composed(_with_arcs(sentence, enhanced)))
        yield _with_comment(sentence, "sent_id", name)


def _with_comment(sentence: Sentence, key: str, value: str) -> Sentence:
    own = [line for line in sentence.comments if re.match(rf"#\s*{key}\s*=", line, re.IGNORECASE)]
    is_fine = len(own) == 1 and re.fullmatch(rf"#\s*{key}\s*=\s*{re.escape(value)}", own[0])
    return sentence if is_fine else sentence.with_meta(**{key: value})


def _composed(sentence: Sentence) -> Sentence:
    """In NFC, with every comment before the first word."""

    def nfc(text: str) -> str:
        return unicodedata.normalize("NFC", text)

    inner = [extra.line for extra in sentence.extras if extra.line.startswith("#")]
    return replace(
        sentence,
        words=tuple(
            Word._make(nfc(cell) if isinstance(cell, str) else cell for cell in word) for word in sentence
        ),
        comments=tuple(map(nfc, [*sentence.comments, *inner])),
        extras=tuple(Extra(after, nfc(line)) for after, line in sentence.extras if line not in inner),
    )


def _tokens(sentence: Sentence) -> Iterator[tuple[str, bool]]:
    """What is written, each with whether a space follows. A multiword token stands for its words."""
    rows = (extra.line.split("\t") for extra in sentence.extras if re.match(r"\d+-\d+\t", extra.line))
    ranges = {int(row[0].partition("-")[0]): row for row in rows}
    covered = 0
    for word in sentence.tokens:
        form, misc = word.form, word.misc
        if row := ranges.get(word.id):
            form, misc, covered = row[1], row[-1], int(row[0].partition("-")[2])
        if row or word.id > covered:
            yield form, "SpaceAfter=No" not in misc.split("|")


def written_text(sentence: Sentence) -> str:
    return "".join(f"{form} " if spaced else form for form, spaced in _tokens(sentence)).strip()


def _with_text(sentence: Sentence) -> Sentence:
    """UD's text has every word, so also the silent ones that follow those spoken."""
    silent = (word.form for word in sentence.words[len(sentence.tokens) :])
    given, written = sentence.meta("text") or "", " ".join([written_text(sentence), *silent])
    return _with_comment(sentence, "text", given if given.split() == written.split() else written)


def _with_arcs(sentence: Sentence, enhanced: bool) -> Sentence:
    root = min(sentence.roots, key=lambda word: (word.deprel != "root", word.upos != "VERB")).id
    words = [_valid_word(word, root) for word in sentence]
    if not enhanced:
        return replace(sentence, words=tuple(words))
    rows = [extra.line.split("\t") for extra in sentence.extras]
    empty = {row[0]: row for row in rows if re.fullmatch(r"\d+\.\d+", row[0])}
    basic = {str(word.id): f"{word.head}:{word.deprel}" for word in words} | dict.fromkeys(
        empty, f"{root}:dep"
    )
    given = {str(word.id): word.deps for word in words} | {node: row[_DEPS] for node, row in empty.items()}
    arcs = {
        node: [
            arc[0]
            for arc in map(_ARC.fullmatch, deps.split("|"))
            if arc and arc[1] != node and arc[1] in ("0", *given)
        ]
        for node, deps in given.items()
    }
    reached = {"0"}
    while more := {
        node for node in arcs.keys() - reached if any(arc.partition(":")[0] in reached for arc in arcs[node])
    }:
        reached |= more
    deps = {node: sorted_deps(own if node in reached else [*own, basic[node]]) for node, own in arcs.items()}
    for node, row in empty.items():
        row[_DEPS] = deps[node]
    extras = tuple(
        Extra(extra.after, "\t".join(row)) for extra, row in zip(sentence.extras, rows, strict=True)
    )
    return replace(
        sentence, words=tuple(word._replace(deps=deps[str(word.id)]) for word in words), extras=extras
    )


def sorted_deps(arcs: Iterable[str]) -> str:
    def place(arc: str) -> tuple[list[int], str]:
        head, _, relation = arc.partition(":")
        return [int(part) for part in head.split(".") if part.isdecimal()], relation

    return "|".join(sorted(set(arcs), key=place)) or EMPTY


def _valid_word(word: Word, root: int) -> Word:
    own = {}
    if word.upos not in UPOS:
        own["UPOS"], word = word.upos, word._replace(upos="X")
    if not word.head and word.id != root:
        own["HEAD"], own["DEPREL"], word = "0", word.deprel, word._replace(head=root, deprel="dep")
    elif (
        (word.relation == "root") != (word.id == root)
        or word.relation not in RELATIONS
        or not _RELATION.fullmatch(word.deprel)
    ):
        own["DEPREL"], word = word.deprel, word._replace(deprel="dep" if word.head else "root")
    features = {
        name: ",".join(sorted(value.split(","), key=str.lower)) for name, value in word.features.items()
    }
    for name, value in list(features.items()):
        if not _FEATURE.fullmatch(f"{name}={value}"):
            own[f"FEATS.{name}"] = features.pop(name)
    word = word._replace(feats="|".join(sorted(format_pairs(features).split("|"), key=str.lower)))
    return word.with_misc(**{OWN + column: value for column, value in own.items()}) if own else word


def as_it_was(word: Word) -> Word:
    """Undo `_valid_word`, unless another tool has changed the word since."""
    own = dict(part.partition("=")[::2] for part in word.misc.split("|") if part.startswith(OWN))
    feats = {name.partition(".")[2]: value for name, value in own.items() if name.startswith(f"{OWN}FEATS.")}
    if word.upos == "X":
        word = word._replace(upos=own.get(f"{OWN}UPOS") or "X")
    if word.deprel in ("dep", "root"):
        head = 0 if f"{OWN}HEAD" in own else word.head
        word = word._replace(head=head, deprel=own.get(f"{OWN}DEPREL") or word.deprel)
    if feats:
        word = word._replace(feats=format_pairs({**feats, **parse_pairs(word.feats)}))
    ours = [name for name in own if re.fullmatch(rf"{OWN}(UPOS|HEAD|DEPREL|FEATS\..*)", name)]
    return word.with_misc(**dict.fromkeys(ours)) if ours else word
