"""All that agreeviz uses of Streamlit's private parts. A test fails plainly if one of them changes."""

from urllib.parse import parse_qs

import streamlit as st
from streamlit import delta_generator, net_util, runtime
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState

from agreeviz.errors import InputError


def _patch(owner: object, name: str, replacement: object) -> None:
    """Setting a name that Streamlit no longer has would succeed, and change nothing."""
    if not hasattr(owner, name):
        raise InputError(
            f"agreeviz cannot run on Streamlit {st.__version__}, which has no {name}. "
            "Install agreeviz again, to get the release that it was tested with."
        )
    setattr(owner, name, replacement)


def keep_off_the_network() -> None:
    """Streamlit would ask a web service for this machine's address whenever another site's page knocks."""
    for name in ("get_external_ip", "get_internal_ip"):
        _patch(net_util, name, lambda: None)


def route_every_page_through_the_app() -> None:
    """Otherwise a link to a page, opened before the home page, bypasses app.py."""
    _patch(PagesManager, "is_pages_directory_enabled", False)


def skip_the_look_for_a_prompt() -> None:
    """Before its first element, Streamlit goes through every loaded module to see if it runs at Python's prompt."""
    _patch(delta_generator, "_use_warning_has_been_displayed", True)


def history_parameter(name: str) -> str | None:
    """If the browser's Back or Forward caused this run, a parameter of the address that it went to."""
    context = get_script_run_ctx()
    if not (context and context.is_history_navigation):
        return None
    return parse_qs(context.query_string).get(name, [""])[-1]


def rerun_whole_page() -> None:
    """For a callback, after which Streamlit reruns only the widget's fragment, if it is in one."""
    if ThreadState.get().fragment_id:
        st.rerun()


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return runtime.exists() and runtime.get_instance().is_active_session(session)
