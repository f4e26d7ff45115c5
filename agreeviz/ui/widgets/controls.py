"""Streamlit's input widgets, each showing a value that lives in the AppState and passing changes on.

With every click, the browser sends the values of all widgets as it last saw them. If the state has changed
one meanwhile, Streamlit would take the old value for the user's choice. So when a value is changed from
elsewhere, its widget gets a new key, and a widget counts only if it reports something new.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import streamlit as st
from streamlit.elements.lib.mutable_popover_container import PopoverContainer

from agreeviz.errors import quoted
from agreeviz.ui.server.streamlit_internals import rerun_whole_page
from agreeviz.ui.state.app_state import Notice, current_state
from agreeviz.ui.widgets.actions import widget_value
from agreeviz.ui.widgets.display import reporting

T = TypeVar("T")
R = TypeVar("R")
N = TypeVar("N", int, float)


class Bound(NamedTuple, Generic[T]):
    name: str
    value: T
    on_change: Callable[[T], object]
    default: T | None = None  # shown if `value` is no longer on offer


def kept(name: str, default: T, shape: Any = None) -> Bound[T]:
    """A value among the page's settings, which the address holds."""
    state = current_state()
    return Bound(
        name,
        state.setting(name, default, shape),
        lambda new: state.set(name, None if new == default else new),
        default,
    )


@dataclass
class _Widget:
    version: int
    first: Any  # its value when it got its key
    value: Any
    label: str


def _widget(name: str, value: object, label: str = "") -> _Widget:
    widgets: dict[str, _Widget] = st.session_state.setdefault("widgets", {})
    old = widgets.get(name)
    if not old or (old.value, old.label) != (value, label) or f"{name} {old.version}" not in st.session_state:
        widgets[name] = _Widget(old.version + 1 if old else 0, value, value, label)
    return widgets[name]


def _wired(
    bound: Bound[Any],
    value: object,
    allowed: Callable[[Any], bool] = lambda _: True,
    label_of: Callable[[Any], str] = lambda _: "",
) -> dict[str, Any]:
    widget, actions = _widget(bound.name, value, label_of(value)), current_state().actions
    key = f"{bound.name} {widget.version}"

    def changed() -> None:
        if (new := widget_value(key)) != widget.value and allowed(new):
            widget.value, widget.label = new, label_of(new)
            actions.append(partial(bound.on_change, new))
        rerun_whole_page()

    return {"key": key, "on_change": changed}


def _check_offer(label: str, name: str, missing: Sequence[object], shown: object) -> None:
    """A link must not seem to show what it names while a control falls back on something else."""
    state = current_state()
    key = state.page, name
    is_linked = state.linked_settings.pop(key, None) is not None
    if not missing:
        state.shown_instead.pop(key, None)
        return
    state.shown_instead[key] = shown
    if is_linked:
        named = ", ".join(quoted(str(each), 60) for each in missing)
        instead = "without it" if isinstance(shown, list) else f"with {quoted(str(shown), 60)} instead"
        earlier = f"{state.notice.text} " if state.notice else ""
        state.notice = Notice(
            "error",
            f"{earlier}Under “{label}”, this link needs {named}, which is not here. The page is drawn {instead}. "
            "If it is a treebank or a model, add it, and open the link again.",
            state.notice and state.notice.undo,
        )


def _among(label: str, options: Collection[T], bound: Bound[T]) -> T:
    wanted = bound.value if bound.value in options else bound.default
    value = next((option for option in options if option == wanted), next(iter(options)))
    _check_offer(label, bound.name, [] if value == bound.value else [bound.value], value)
    return value


def select(
    label: str, options: Collection[T], bound: Bound[T], format_func: Callable[[T], str] = str, **more: Any
) -> T:
    value = _among(label, options, bound)
    wiring = _wired(bound, value, options.__contains__, format_func)
    st.selectbox(label, options, list(options).index(value), format_func, **wiring, **more)
    return value


def menu(label: str, options: Collection[str], on_choice: Callable[[str], object], **more: Any) -> None:
    """A list that shows no choice of its own."""
    wiring = _wired(Bound(label, "", on_choice), None, options.__contains__)
    st.selectbox(label, options, None, placeholder=label, label_visibility="collapsed", **wiring, **more)


def one_of(
    widget: Callable[..., object], label: str, options: Collection[T], bound: Bound[T], **more: Any
) -> T:
    """`widget` is st.pills or st.segmented_control."""
    value = _among(label, options, bound)
    wiring = _wired(bound, value, options.__contains__)
    widget(label, list(options), default=value, required=True, **wiring, **more)
    return value


def several_of(
    widget: Callable[..., object], label: str, options: Collection[T], bound: Bound[list[T]], **more: Any
) -> list[T]:
    """`widget` is st.multiselect, or st.pills with several allowed."""
    values = [value for value in bound.value if value in options]
    _check_offer(label, bound.name, [value for value in bound.value if value not in options], values)
    wiring = _wired(bound, values, lambda new: isinstance(new, list) and all(one in options for one in new))
    widget(label, list(options), default=values, **wiring, **more)
    return values


def radio(label: str, options: Collection[T], bound: Bound[T], **more: Any) -> T:
    value = _among(label, options, bound)
    wiring = _wired(bound, value, options.__contains__)
    st.radio(label, options, list(options).index(value), horizontal=True, **wiring, **more)
    return value


def slider(label: str, options: Sequence[T], bound: Bound[T]) -> T:
    value = _among(label, options, bound)
    st.select_slider(label, options, value, **_wired(bound, value, options.__contains__))
    return value


def field(widget: Callable[..., object], label: str, bound: Bound[T], **more: Any) -> T:
    """`widget` is st.text_input, st.text_area, st.checkbox or st.toggle."""
    state = current_state()

    def allowed(new: object) -> bool:
        if isinstance(new, str) and len(new.encode(errors="replace")) > (limit := state.user.treebanks.limit):
            state.notice = Notice(
                "error", f"That is more than {limit / 1e6:g} MB of text, which is the limit."
            )
            return False
        return new is not None

    widget(label, bound.value, **_wired(bound, bound.value, allowed), **more)
    return bound.value


def number(label: str, least: N, most: N, bound: Bound[N], **more: Any) -> N:
    value = max(least, min(bound.value, most))
    st.number_input(label, least, most, value, **_wired(bound, value, lambda new: new is not None), **more)
    return value


def popover(label: str, key: str) -> PopoverContainer:
    """Without a callback, a slider's rerun of a few fragments could replace the run that fills it."""
    return st.popover(label, key=key, on_change=rerun_whole_page)


def lazy_tabs(name: str, tabs: Mapping[str, Callable[[T], R]], argument: T) -> R | None:
    """Only the open tab runs."""
    state, first = current_state(), next(iter(tabs))

    def remember(title: str) -> None:
        state.tabs = {other: held for other, held in state.tabs.items() if other != name}
        if title != first:
            state.tabs[name] = title

    title = state.tabs[name] if state.tabs.get(name) in tabs else first
    # Streamlit makes new tabs if their titles or their default change, so the default is the first value.
    titles = "\n".join(tabs)
    wiring = _wired(Bound(name, title, remember), title, tabs.__contains__, lambda _: titles)
    places = st.tabs(list(tabs), default=st.session_state["widgets"][name].first, **wiring)
    with places[list(tabs).index(title)], reporting():
        return tabs[title](argument)
    return None
