"""What the editors offer for each word, as [value, label] pairs."""

from typing import Any

from agreeviz.search.engine.trace import Trace
from agreeviz.trees.labels import NO_CASE, PHI_FEATURES, RELATIONS, UPOS, VALUES


def _offered() -> dict[str, list[list[str]]]:
    offered = {name: [["", "none"], *map(list, VALUES[name].items())] for name in (*PHI_FEATURES, "VerbForm")}
    return offered | {
        "Case": [["", "as written"], *map(list, VALUES["Case"].items()), [NO_CASE, "no Case"]],
        "upos": [["_", "not chosen"], *([tag, f"{name} ({tag})"] for tag, name in UPOS.items())],
        "deprel": [
            ["_", "not attached"],
            *([relation, f"{name} ({relation})"] for relation, name in RELATIONS.items()),
        ],
    }


OFFERED = _offered()


def word_fields(trace: Trace) -> list[dict[str, Any]]:
    return [
        word._asdict()
        | {name: word.features.get(name, "") for name in (*PHI_FEATURES, "VerbForm", "LDA")}
        | {"Case": word.misc_value("Case") or "", "Gloss": word.misc_value("Gloss") or ""}
        | {"caseInUse": case.value, "probe": node.probe}
        for word, case, node in zip(
            trace.sentence, trace.encoded.cases, trace.encoded.nodes[1:], strict=False
        )
    ]
