"""What the glosses of a treebank give, against its annotators' own features and trees."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pandas as pd

from agreeviz.formats.examples.document import sentences_from
from agreeviz.formats.examples.example import Example, TexTree
from agreeviz.glosses.understanding import gloss_of
from agreeviz.syntax.features import in_layer
from agreeviz.trees.labels import AGREEMENT_FEATURES, NOMINAL, VERBAL
from agreeviz.trees.sentence import EMPTY, Sentence, Word

FILE = "ruc_rdt-ud-test"
HELD_OUT = slice(1, None, 2)  # the treebank has no dev file, so the rules were worked out on its other half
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
        is_read = isinstance(ours, Sentence) and len(ours) == len(theirs)
        compared = _compared(list(ours), theirs) if isinstance(ours, Sentence) and is_read else []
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
        for scope in ("all", *["one verb"] * one_verb):
            yield f"Head, {scope}", (arc and arc[0], true_arc[0])
            yield f"Head and relation, {scope}", (arc, true_arc)
            subjects = (each if each and each[1] == "nsubj" else None for each in (arc, true_arc))
            yield f"Subject, {scope}", (next(subjects), next(subjects))
