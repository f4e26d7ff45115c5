"""Examples for a paper or a spreadsheet. Each reads back the same: see formats/examples/notes.py."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from agreeviz.draw.fonts import under_preamble
from agreeviz.draw.latex import tex
from agreeviz.draw.tables import rows_to_csv
from agreeviz.errors import InputError
from agreeviz.formats.examples.example import NOTE, TEX_NOTE, unquoted
from agreeviz.formats.examples.notes import Column, columns, write_note
from agreeviz.formats.reader import parse_treebank
from agreeviz.glosses.understanding import LABELS, gloss_of, labels_of
from agreeviz.trees.sentence import Sentence

_LABEL = re.compile(r"(?<![^\W\d])[A-Z\d]*[A-Z][A-Z\d]*(?![^\W\d])")
# A figure imitates these with mathematics, which would read back as other characters.
_AS_THEY_ARE = re.compile("([‹·⟨⟩′−ᵢⱼₖ₀-₉\u2068\u2069])")
_LIGATURE = re.compile(r"([-',])(?=\1)")


class _Noted(NamedTuple):
    sentence: Sentence
    note: str


class _Lines(NamedTuple):
    words: str
    glosses: str  # empty if no word has one
    translation: str  # and the source


def to_gb4e(sentences: Sequence[Sentence], labels: Mapping[str, str] | None = None) -> str:
    """`labels` has the meanings that a set has settled."""
    return _exported(_gb4e, sentences, labels or {})


def to_expex(sentences: Sequence[Sentence], labels: Mapping[str, str] | None = None) -> str:
    return _exported(_expex, sentences, labels or {})


def examples_csv(sentences: Sequence[Sentence], labels: Mapping[str, str] | None = None) -> bytes:
    return _exported(_csv, sentences, labels or {}).encode()


def _exported(
    write: Callable[[Sequence[_Noted]], str], sentences: Sequence[Sentence], settled: Mapping[str, str]
) -> str:
    """It is read back once, so that only the examples that need it carry their trees."""
    shares = _labels_by_example(sentences, {**labels_of(sentences), **settled})
    draft = [_Noted(each, write_note(labels, None)) for each, labels in zip(sentences, shares, strict=True)]
    read: set[object] = set()
    with suppress(InputError):  # none has glosses
        read = set(map(_content, parse_treebank(write(draft))))
    return write(
        [
            _Noted(each, write_note(labels, None if _content(each) in read else each))
            for each, labels in zip(sentences, shares, strict=True)
        ]
    )


def _labels_by_example(sentences: Sequence[Sentence], labels: Mapping[str, str]) -> list[dict[str, str]]:
    """An example that is copied alone takes its labels along. The first has those that none uses."""
    glosses = [" ".join(map(gloss_of, sentence.tokens)).upper() for sentence in sentences]
    shares = [dict[str, str]() for _ in sentences]
    for label, meant in labels.items():
        using = [share for share, line in zip(shares, glosses, strict=True) if label in line]
        for share in using or shares[:1]:
            share[label] = meant
    return shares


def _content(sentence: Sentence) -> object:
    comments = sentence.with_meta(sent_id=sentence.sent_id, **{LABELS: None}).comments
    return sentence.words, sentence.extras, frozenset(comments)


def _text(text: str) -> str:
    parts = _AS_THEY_ARE.split(text)
    escaped = "".join(part if at % 2 else tex(part) for at, part in enumerate(parts))
    escaped = _LIGATURE.sub(r"\1\\/", escaped).replace("`", r"\textasciigrave{}")
    return re.sub("/(?=/)", "/{}", escaped)  # // ends a line in expex


def _cell(text: str) -> str:
    """One word to a glossing package, in which a lone + or @ has a meaning."""
    return f"{{{text}}}" if not text or " " in text or text in ("+", "@") else text


def _word(column: Column) -> str:
    if column.is_label:
        return rf"{{[\footnotesize{{}}{_text(column.text[1:])}}}"
    return _cell(_text(column.text))


def _gloss(gloss: str) -> str:
    parts = re.split(f"({_LABEL.pattern})", gloss)
    return "".join(
        rf"\textsc{{{part.lower()}}}" if at % 2 and (at, part) != (1, "I") else _text(part)
        for at, part in enumerate(parts)
    )


def _lines(sentence: Sentence) -> _Lines:
    written, below = columns(sentence), []
    glosses = ""
    if any(column.gloss for column in written):
        glosses = " ".join(_cell(_gloss(column.gloss)) for column in written)
    if sentence.translation:
        below.append(_LIGATURE.sub(r"\1\\/", f"`{_text(sentence.translation)}'"))
    if source := sentence.meta("source"):
        below.append(rf"\hfill ({_text(source)})")
    return _Lines(" ".join(map(_word, written)), glosses, " ".join(below))


def _mark(sentence: Sentence) -> str:
    return re.sub("[%#]", r"\\\g<0>", sentence.judgement)


def _comments(note: str) -> list[str]:
    return [f"{TEX_NOTE} {line}" for line in note.split("\n") if line]


def _count_up(examples: Sequence[_Noted]) -> bool:
    """If so, LaTeX may number them, as suits a paper."""
    return all(each.sentence.sent_id == str(place) for place, each in enumerate(examples, 1))


def _gb4e(examples: Sequence[_Noted]) -> str:
    lines, automatic = [r"\begin{exe}"], _count_up(examples)
    if not automatic:  # the widest number sets the margin
        lines[0] += f"[({_text(max((each.sentence.sent_id for each in examples), key=len))})]"
    for sentence, note in examples:
        body, glosses, translation = _lines(sentence)
        if glosses:
            body = f"\\gll {body} \\\\\n  {glosses} \\\\"
        if translation:
            body += f"\n  \\glt {translation}"
        opening = r"\ex" if automatic else rf"\exi{{({_text(sentence.sent_id)})}}"
        lines += [*_comments(note), f"{opening}[{_mark(sentence)}]{{{body}}}"]
    return under_preamble("amssymb,gb4e", "\n".join([*lines, r"\end{exe}", ""]))


def _expex(examples: Sequence[_Noted]) -> str:
    lines, automatic = list[str](), _count_up(examples)
    for sentence, note in examples:
        words, glosses, translation = _lines(sentence)
        mark = rf"\ljudge{{{_mark(sentence)}}}" if sentence.judgement else ""
        number = "" if automatic else f"[exno={{{_text(sentence.sent_id)}}}]"
        lines += [*_comments(note), rf"\ex{number} \begingl", rf"  \gla {mark}{words} //"]
        if glosses:
            lines.append(rf"  \glb {glosses} //")
        if translation:
            lines.append(rf"  \glft {translation} //")
        lines.append(r"\endgl \xe")
    return under_preamble("amssymb,expex", "\n".join([*lines, ""]))


def _joined(cells: Sequence[str]) -> str:
    """Braces keep a cell whole, and a first apostrophe from being taken for the spreadsheet's own."""
    return " ".join(f"{{{cell}}}" if not cell or " " in cell or cell[0] == "'" else cell for cell in cells)


def _row(example: _Noted) -> list[str]:
    sentence, written = example.sentence, columns(example.sentence)
    number, translation = sentence.sent_id, sentence.translation or ""
    glosses = [column.gloss for column in written]
    return [
        f"({number})" if re.search(r"^[-(']|[).]$", number) else number,
        sentence.judgement,
        _joined([column.text for column in written]),
        _joined(glosses) if any(glosses) else "",
        f"‘{translation}’" if unquoted(translation) != translation or translation[:1] == "'" else translation,
        sentence.meta("source") or "",
        example.note,
    ]


def _csv(examples: Sequence[_Noted]) -> str:
    rows = [["Number", "Judgement", "Example", "Gloss", "Translation", "Source", NOTE], *map(_row, examples)]
    if not any(example.note for example in examples):
        rows = [row[:-1] for row in rows]
    return rows_to_csv(rows).decode()
