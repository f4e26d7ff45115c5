"""If one of these fails, Streamlit has changed a private part that ui/server/streamlit_internals.py relies on."""

import inspect
import tomllib

import pytest
import streamlit
from streamlit import net_util
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import script_runner
from streamlit.runtime.scriptrunner_utils.script_run_context import (
    FragmentThreadState,
    ScriptRunContext,
    ThreadState,
)
from streamlit.web.server import server_util

from agreeviz.errors import InputError
from agreeviz.paths import ROOT
from agreeviz.ui.server.serving import prepare


def test_only_the_tested_release_can_be_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert f"streamlit=={streamlit.__version__}" in project["dependencies"]


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (net_util, "get_external_ip"),
        (net_util, "get_internal_ip"),
        (PagesManager, "is_pages_directory_enabled"),
    ],
)
def test_a_patch_with_nothing_to_patch_stops_the_start(monkeypatch, owner, name):
    for other in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, other, lambda: None)  # so that they are put back
    monkeypatch.delattr(owner, name)
    with pytest.raises(InputError, match=f"Streamlit {streamlit.__version__}, which has no {name}"):
        prepare()


def test_the_address_look_ups_are_still_called_through_net_util():
    for name in ("get_external_ip", "get_internal_ip"):
        assert hasattr(net_util, name) and f"net_util.{name}" in inspect.getsource(server_util)


def test_the_pages_folder_can_still_be_switched_off():
    assert "_pages_manager.is_pages_directory_enabled" in inspect.getsource(script_runner)


def test_a_run_still_knows_that_back_or_forward_caused_it():
    assert {"is_history_navigation", "query_string"} <= set(inspect.get_annotations(ScriptRunContext))


def test_a_callback_still_knows_its_fragment():
    assert "fragment_id" in inspect.get_annotations(FragmentThreadState) and hasattr(ThreadState, "get")
