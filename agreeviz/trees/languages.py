"""The languages of Universal Dependencies, with what WALS says of them."""

import csv
from functools import cache
from typing import NamedTuple

from agreeviz.paths import ASSETS

WALS_FEATURES = {
    "81A": "Order of subject, object and verb",
    "83A": "Order of object and verb",
    "98A": "Alignment of Case on nouns",
    "100A": "Alignment of agreement",
    "101A": "Pronominal subjects",
    "102A": "Arguments that the verb agrees with",
}
WALS_CREDIT = (
    "WALS Online (Dryer and Haspelmath, eds.), CC BY 4.0, https://creativecommons.org/licenses/by/4.0/"
)


class Language(NamedTuple):
    code: str  # UD's
    name: str
    family: str
    genus: str
    treebanks: tuple[str, ...]  # such as "GSD"
    wals_id: str
    wals: dict[str, str]  # by feature, where WALS has a value. An outside check: nothing is fitted to it.


@cache
def languages() -> dict[str, Language]:
    lines = (ASSETS / "languages.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return {
        row["code"]: Language(
            row["code"],
            row["language"],
            row["family"],
            row["genus"],
            tuple(row["treebanks"].split(",")),
            row["wals_id"],
            {feature: row[feature] for feature in WALS_FEATURES if row[feature]},
        )
        for row in rows
    }
