"""Examples for a paper or a spreadsheet. Each can be read back."""

import re
from collections.abc import Sequence

from agreeviz.draw.latex import tex
from agreeviz.draw.tables import rows_to_csv
from agreeviz.trees.glossed.proposing import CLOSES, OPENS, brackets_of
from agreeviz.trees.glossed.understanding import gloss_of
from agreeviz.trees.sentence import Sentence

_LABEL = re.compile(r"(?<![^\W\d])[A-Z\d]*[A-Z][A-Z\d]*(?![^\W\d])")


def _forms(sentence: Sentence) -> list[str]:
    return [
        "[" * brackets_of(word, OPENS) + word.form + "]" * brackets_of(word, CLOSES)
        for word in sentence.tokens
    ]


def _is_glossed(sentence: Sentence) -> bool:
    return any(map(gloss_of, sentence.tokens))


def _cell(text: str) -> str:
    """One word to a glossing package, in which // and a lone + or @ have meanings."""
    text = re.sub(r"([-/])(?=\1)", r"\1{}", text)
    return f"{{{text}}}" if not text or " " in text or text in ("+", "@") else text


def _gloss(gloss: str) -> str:
    if gloss == "I":
        return gloss
    parts = re.split(f"({_LABEL.pattern})", gloss)
    return "".join(
        rf"\textsc{{{part.lower()}}}" if at % 2 and (at, part) != (1, "I") else tex(part)
        for at, part in enumerate(parts)
    )


def _lines(sentence: Sentence) -> tuple[str, str, str]:
    words, glosses = (
        (tex(form) for form in _forms(sentence)),
        (_gloss(gloss_of(word)) for word in sentence.tokens),
    )
    translation = f"`{tex(sentence.translation).replace('//', '/{}/')}'" if sentence.translation else ""
    return " ".join(map(_cell, words)), " ".join(map(_cell, glosses)), translation


def _mark(sentence: Sentence) -> str:
    return re.sub("[%#]", r"\\\g<0>", sentence.judgement)


def to_gb4e(sentences: Sequence[Sentence]) -> str:
    lines = [r"% \usepackage{amssymb,gb4e}", r"\begin{exe}"]
    for sentence in sentences:
        words, glosses, translation = _lines(sentence)
        body = rf"\gll {words} \\" + f"\n  {glosses} \\\\" if _is_glossed(sentence) else words
        lines.append(
            rf"\ex[{_mark(sentence)}]{{{body}" + (f"\n  \\glt {translation}" if translation else "") + "}"
        )
    return "\n".join([*lines, r"\end{exe}", ""])


def to_expex(sentences: Sequence[Sentence]) -> str:
    lines = [r"% \usepackage{amssymb,expex}"]
    for sentence in sentences:
        words, glosses, translation = _lines(sentence)
        mark = rf"\ljudge{{{_mark(sentence)}}}" if sentence.judgement else ""
        lines += [r"\ex \begingl", rf"  \gla {mark}{words} //"]
        lines += [rf"  \glb {glosses} //"] * _is_glossed(sentence) + [rf"  \glft {translation} //"] * bool(
            translation
        )
        lines.append(r"\endgl \xe")
    return "\n".join([*lines, ""])


def examples_csv(sentences: Sequence[Sentence]) -> bytes:
    def joined(cells: list[str]) -> str:
        return " ".join(f"{{{cell}}}" if not cell or " " in cell else cell for cell in cells)

    rows = [
        [
            sentence.sent_id,
            sentence.judgement,
            joined(_forms(sentence)),
            joined(list(map(gloss_of, sentence.tokens))) if _is_glossed(sentence) else "",
            sentence.translation or "",
            sentence.meta("source") or "",
        ]
        for sentence in sentences
    ]
    return rows_to_csv([["Number", "Judgement", "Example", "Gloss", "Translation", "Source"], *rows])
