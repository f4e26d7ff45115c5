"""If one of these fails, Streamlit has changed a private part that ui/streamlit_internals.py relies on."""

import inspect

from streamlit import net_util
from streamlit.runtime.scriptrunner import script_runner
from streamlit.runtime.scriptrunner_utils.script_run_context import (
    FragmentThreadState,
    ScriptRunContext,
    ThreadState,
)
from streamlit.web.server import server_util


def test_the_address_look_ups_are_still_called_through_net_util():
    for name in ("get_external_ip", "get_internal_ip"):
        assert hasattr(net_util, name) and f"net_util.{name}" in inspect.getsource(server_util)


def test_the_pages_folder_can_still_be_switched_off():
    assert "_pages_manager.is_pages_directory_enabled" in inspect.getsource(script_runner)


def test_a_run_still_knows_that_back_or_forward_caused_it():
    assert {"is_history_navigation", "query_string"} <= set(inspect.get_annotations(ScriptRunContext))


def test_a_callback_still_knows_its_fragment():
    assert "fragment_id" in inspect.get_annotations(FragmentThreadState) and hasattr(ThreadState, "get")
