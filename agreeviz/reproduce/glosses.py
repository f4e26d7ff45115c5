"""What glosses give: against a treebank's own features and trees, and against a key to published examples."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from agreeviz.files import decode, read_bytes
from agreeviz.formats.examples.document import sentences_from
from agreeviz.formats.examples.example import Example, TexTree
from agreeviz.glosses.understanding import gloss_of
from agreeviz.syntax.analysing import analyse
from agreeviz.syntax.features import in_layer
from agreeviz.syntax.structure import Role
from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, Sentence, Word

FILE = "ruc_rdt-ud-test"
HELD_OUT = slice(1, None, 2)  # the treebank has no dev file, so the rules were worked out on its other half
KEY = "answers.tsv"
_MAX_BYTES = 10_000_000
Pair = tuple[object, object]  # ours and the treebank's, with None for no answer


def against_treebank(treebank: Sequence[Sentence]) -> pd.DataFrame:
    """The reader gets the words, the glosses and the translation, as a handout would have them."""
    spoken = [[word for word in sentence if word.upos != "PUNCT"] for sentence in treebank]
    examples: list[Example | TexTree] = [
        Example(
            line,
            [word.form for word in words],
            list(map(gloss_of, words)),
            translation=sentence.translation or "",
        )
        for line, (sentence, words) in enumerate(zip(treebank, spoken, strict=True))
    ]
    read = dict(sentences_from(examples))
    counts: dict[str, Counter[str]] = {}
    for line, theirs in enumerate(spoken):
        ours = read[line]
        is_read = isinstance(ours, Sentence) and len(ours.tokens) == len(theirs)
        compared = _compared(list(ours.tokens), theirs) if isinstance(ours, Sentence) and is_read else []
        for what, (given, wanted) in [("Sentences read", (is_read or None, True)), *compared]:
            counts.setdefault(what, Counter()).update(
                given=given is not None, wanted=wanted is not None, right=given == wanted is not None
            )
    return pd.DataFrame(
        {
            "What": what,
            "In the treebank": n["wanted"],
            "Given": n["given"],
            "Precision": n["right"] / max(n["given"], 1),
            "Recall": n["right"] / max(n["wanted"], 1),
        }
        for what, n in sorted(counts.items())
    )


def _compared(ours: list[Word], theirs: list[Word]) -> Iterator[tuple[str, Pair]]:
    place = {0: 0} | {word.id: at for at, word in enumerate(theirs, 1)}
    one_verb = sum(word.upos == "VERB" for word in theirs) == 1
    for our, their in zip(ours, theirs, strict=True):
        yield "Part of speech", (None if our.upos == EMPTY else our.upos, their.upos)
        given, wanted = (in_layer(word.features, AGREEMENT_FEATURES, None, [None]) for word in (our, their))
        if their.upos in (*NOMINAL, *VERBAL):
            kind = "verbs" if their.upos in VERBAL else "nominals"
            yield from (
                (f"{name} of {kind}", (given.get(name), wanted.get(name)))
                for name in ("NounClass", "Number", "Person")
            )
        arc, true_arc = (
            None if our.deprel == EMPTY else (our.head, our.relation),
            (place.get(their.head), their.relation),
        )
        for scope in ("all", "one verb") if one_verb else ("all",):
            yield f"Head, {scope}", (arc and arc[0], true_arc[0])
            yield f"Head and relation, {scope}", (arc, true_arc)
            subjects = (each if each and each[1] == "nsubj" else None for each in (arc, true_arc))
            yield f"Subject, {scope}", (next(subjects), next(subjects))


def find_key(folders: Sequence[Path]) -> Path | None:
    """In one of the folders, or in one named glossed beside it."""
    paths = (place / KEY for folder in folders for place in (folder, folder.parent / "glossed"))
    return next((path for path in paths if path.exists()), None)


def key_outcomes(path: Path) -> Iterator[tuple[dict[str, str], Sentence | None, str]]:
    """Each row with its proposed tree, and whether that has the main clause's subject and object."""
    lines = decode(read_bytes(path, _MAX_BYTES), KEY, _MAX_BYTES).splitlines()
    rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    for chapter in dict.fromkeys(row["file"] for row in rows):
        own = [row for row in rows if row["file"] == chapter]
        examples: list[Example | TexTree] = [
            Example(line, row["words"].split(), row["glosses"].split(), translation=row["translation"])
            for line, row in enumerate(own)
        ]
        read = dict(sentences_from(examples))
        for line, row in enumerate(own):
            ours = read[line]
            if isinstance(ours, Sentence) and len(ours.roots) == 1:
                is_right = _subject_and_object(ours) == (int(row["subject"]), int(row["object"]))
                yield row, ours, "Right" if is_right else "Wrong"
            else:
                yield row, ours if isinstance(ours, Sentence) else None, "Open"


def _subject_and_object(sentence: Sentence) -> tuple[int, ...]:
    clause = analyse(sentence).clause_of(sentence.roots[0])
    spoken = (
        [word for word in clause.filling(role) if not word.is_silent] for role in (Role.SUBJECT, Role.OBJECT)
    )
    return tuple(words[0].id if words else 0 for words in spoken)


def against_key(path: Path) -> pd.DataFrame:
    """The ranking was chosen on every other chapter, starting with the first."""
    outcomes = [(row["file"], outcome) for row, _, outcome in key_outcomes(path)]
    chapters = list(dict.fromkeys(chapter for chapter, _ in outcomes))
    parts = {"Chosen on": chapters[::2], "The others": chapters[1::2], "All": chapters}
    counts = {
        name: Counter(outcome for chapter, outcome in outcomes if chapter in part)
        for name, part in parts.items()
    }
    return pd.DataFrame(
        {
            "Chapters": name,
            "Examples": n.total(),
            **{outcome: n[outcome] for outcome in ("Right", "Wrong", "Open")},
        }
        for name, n in counts.items()
    )
