"""How many of a LaTeX source's glossed examples are read alike from its PDF, and in what time.

python -m benchmarks.pdf_examples chapter.pdf chapter.tex
"""

import argparse
import gzip
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from agreeviz.formats.documents.pdf.reading import pdf_text
from agreeviz.formats.examples.document import Reader, read_examples
from agreeviz.formats.examples.plain import read_plain
from agreeviz.formats.examples.tex.reading import read_latex
from agreeviz.glosses.understanding import gloss_of
from agreeviz.trees.sentence import Sentence


class Reading(NamedTuple):
    judgement: str
    words: str
    glosses: str


def readings(text: str, reader: Reader) -> Counter[Reading]:
    return Counter(
        Reading(
            found.meta("judgement") or "",
            " ".join(word.form for word in found.words if not word.is_silent).replace(
                "'", "’"
            ),  # as TeX sets it
            " ".join(gloss_of(word) or "" for word in found.words if not word.is_silent)
            .replace("'", "’")
            .strip(),
        )
        for _, found in read_examples(text, reader)
        if isinstance(found, Sentence)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("source", type=Path, help="a .tex or .tex.gz file")
    given = parser.parse_args()
    start = time.process_time()
    found = readings(pdf_text(given.pdf.read_bytes(), given.pdf.name), read_plain)
    taken = time.process_time() - start
    data = given.source.read_bytes()
    source = readings((gzip.decompress(data) if given.source.suffix == ".gz" else data).decode(), read_latex)
    glossed = Counter({reading: count for reading, count in source.items() if reading.glosses})
    for heading, differing in (("source only", glossed - found), ("PDF only", found - source)):
        for reading in differing.elements():
            print(f"{heading}: {reading.judgement}{reading.words} | {reading.glosses}")
    print(
        f"{(glossed & found).total()} of {glossed.total()} glossed examples have the same words, glosses and "
        f"judgement; {(found - source).total()} others were read; {taken:.1f} s of CPU"
    )


if __name__ == "__main__":
    main()
