"""A control for each kind of entry in a grammar or a probe."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

import streamlit as st

from agreeviz.schema import Record
from agreeviz.ui.widgets import controls
from agreeviz.ui.widgets.controls import Bound

_WIDTH = 270
_UNSET = ""


def named(values: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    return {value: names.get(value, value) for value in values}


class Entries(NamedTuple):
    owner: str  # tells its controls from the next probe's
    record: Record
    change: Callable[[str, object], None]

    def several(self, entry: str, label: str, names: Mapping[str, str], if_empty: str = "Choose") -> None:
        bound = Bound(f"{self.owner} {entry}", list(getattr(self.record, entry)), partial(self.change, entry))
        several(label, names, bound, if_empty)

    def one(self, entry: str, label: str, names: Mapping[str, str], if_none: str | None = None) -> None:
        names = {_UNSET: if_none, **names} if if_none else names
        controls.select(label, names, self._optional(entry), names.__getitem__, width=_WIDTH)

    def tick(self, entry: str, label: str) -> None:
        bound = Bound(f"{self.owner} {entry}", getattr(self.record, entry), partial(self.change, entry))
        controls.field(st.checkbox, label, bound)

    def text(self, entry: str, label: str, if_empty: str) -> None:
        controls.field(st.text_input, label, self._optional(entry), placeholder=if_empty)

    def _optional(self, entry: str) -> Bound[str]:
        value = getattr(self.record, entry) or _UNSET
        return Bound(f"{self.owner} {entry}", value, lambda new: self.change(entry, new or None))


def several(label: str, names: Mapping[str, str], bound: Bound[list[str]], if_empty: str) -> None:
    controls.several_of(
        st.multiselect, label, names, bound, format_func=names.__getitem__, placeholder=if_empty, width=_WIDTH
    )
