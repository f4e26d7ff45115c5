"""Whose result an RR table, derivation or reading is."""

from collections.abc import Sequence
from math import isclose
from typing import TYPE_CHECKING

from agreeviz.draw.search.captions import caption
from agreeviz.rr.census import Census
from agreeviz.rr.origin import Origin
from agreeviz.rr.transitive import PARAMETERS, ClauseGrammar
from agreeviz.search.wording.naming import ResultName, tree_note
from agreeviz.storage.workspace import safe_name
from agreeviz.trees.sentence import Sentence

if TYPE_CHECKING:  # pandas takes half a second to import, and the first page does without it
    import pandas as pd

_LONGEST_ORIGIN = 40  # letters, in a file's name


def full_credit(origin: Origin) -> str:
    return f"{origin}. {origin.credit}"


def file_name(what: str, origins: Sequence[Origin]) -> str:
    """As in “Russian UD_Russian-Taiga word order”, without an ending."""
    names = (f"{each.language} {each.treebank}"[:_LONGEST_ORIGIN].strip() for each in origins)
    return " ".join([" and ".join(map(safe_name, names)), what])


def with_origins(table: "pd.DataFrame", origins: Sequence[Origin]) -> "pd.DataFrame":
    """As columns, so that the file is still one table, and several languages' files can be stacked."""
    suffixes = [""] if len(origins) == 1 else ["_one", "_other"]
    return table.assign(
        **{
            f"{field}{suffix}": getattr(origin, field)
            for origin, suffix in zip(origins, suffixes, strict=True)
            for field in ("language", "treebank", "credit")
        }
    )


def proposed_note(census: Census) -> str:
    """Empty unless its counts include proposed trees."""
    if not (note := tree_note(census.proposed, census.about["sentences"])):
        return ""
    return f"{note} The counts include {'it' if census.proposed == 1 else 'them'}."


def proposed_notes(*censuses: Census) -> str:
    """For a file, which may hold the counts of several treebanks."""
    return " ".join(f"{each.about['name']}: {proposed_note(each)}" for each in censuses if each.proposed)


def derivation_caption(sentence: Sentence | None, *credits: str) -> list[str]:
    return caption(
        sentence, " ".join(filter(None, [*credits, tree_note(bool(sentence and sentence.is_proposed), 1)]))
    )


def name_reading(
    language: str, counted: ClauseGrammar, moved: ClauseGrammar, sentence: Sentence
) -> ResultName:
    changes = tuple(
        f"{name} from {counted.p(name):.1%} to {moved.p(name):.1%}"
        for name in sorted(PARAMETERS, key=lambda name: -abs(moved.p(name) - counted.p(name)))
        if not isclose(counted.p(name), moved.p(name), abs_tol=1e-9)
    )
    return ResultName(f"the RR grammar of {language}", changes, int(sentence.is_proposed), 1)
