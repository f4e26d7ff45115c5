"""What the editors offer for each word, as [value, label] pairs."""

from typing import Any

from agreeviz.search.engine.trace import Trace
from agreeviz.trees.labels import (
    AGREEMENT_FEATURES,
    NO_CASE,
    PHI_FEATURES,
    RELATIONS,
    UPOS,
    VALUES,
    unlayered,
    value_name,
)
from agreeviz.trees.sentence import Word

_NOUN_CLASSES = [*(f"Bantu{number}" for number in range(1, 19)), "I", "II", "III", "IV", "V"]


def _offered() -> dict[str, list[list[str]]]:
    offered = {name: [["", "none"], *map(list, VALUES[name].items())] for name in (*PHI_FEATURES, "VerbForm")}
    return offered | {
        "NounClass": [["", "none"], *([value, value_name("NounClass", value)] for value in _NOUN_CLASSES)],
        "Case": [["", "as written"], *map(list, VALUES["Case"].items()), [NO_CASE, "no Case"]],
        "upos": [["_", "not chosen"], *([tag, f"{name} ({tag})"] for tag, name in UPOS.items())],
        "deprel": [
            ["_", "not attached"],
            *([relation, f"{name} ({relation})"] for relation, name in RELATIONS.items()),
        ],
    }


OFFERED = _offered()


def _agreement_fields(word: Word) -> list[dict[str, str]]:
    """Each feature that can agree, then those of the word's further markers, such as Number[erg]."""
    held = [name for name in word.features if unlayered(name) in AGREEMENT_FEATURES]
    return [
        {"name": name, "feature": unlayered(name), "value": word.features.get(name, "")}
        for name in dict.fromkeys([*AGREEMENT_FEATURES, *held])
    ]


def word_fields(trace: Trace) -> list[dict[str, Any]]:
    return [
        word._asdict()
        | {name: word.features.get(name, "") for name in (*AGREEMENT_FEATURES, "VerbForm", "LDA")}
        | {"agreement": _agreement_fields(word)}
        | {"Case": word.misc_value("Case") or "", "Gloss": word.misc_value("Gloss") or ""}
        | {"caseInUse": case.value, "probe": node.probe}
        for word, case, node in zip(
            trace.sentence, trace.encoded.cases, trace.encoded.nodes[1:], strict=False
        )
    ]
