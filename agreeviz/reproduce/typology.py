"""How many agreement systems each theory gives, and how many of them are excluded."""

from itertools import product

import pandas as pd

from agreeviz.hindi.attested import GENERALISATIONS, excluded_by, languages_with
from agreeviz.hindi.typology import Restriction, Source, typology


def counts() -> pd.DataFrame:
    return pd.DataFrame([_row(*each) for each in product(Source, Restriction)])


def _row(source: Source, restriction: Restriction) -> dict[str, object]:
    patterns = [system.pattern for system in typology(source, restriction)]
    return {
        "Theory": source.value,
        "Restricted by": restriction.title,
        "Systems": len(patterns),
        "In bundled languages": sum(bool(languages_with(pattern)) for pattern in patterns),
        "Excluded": sum(bool(excluded_by(pattern)) for pattern in patterns),
        **{each.name: sum(map(each.excludes, patterns)) for each in GENERALISATIONS},
    }
