"""Only whoever has the printed token sees the data folder, however the app is started and reached."""

import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from benchmarks.driver import app_command, as_owner, loaded
from tests.browser.actions import go, press, sees, set_weight
from tests.browser.conftest import app, streamlit_run
from tests.proxy import proxy
from tests.samples import CASES

# Loaded into the server: it reports and stops any attempt to reach another machine.
WATCHING = """
import sys
def watch(event, arguments):
    host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0] if event == "socket.connect" else None
    if host not in (None, "127.0.0.1", "localhost", "0.0.0.0", "::"):
        print("REACHED OUT", host, file=sys.stderr, flush=True)
        raise OSError("no network")
sys.addaudithook(watch)
"""


@pytest.fixture
def home(tmp_path):
    TreebankStore(FolderWorkspace(tmp_path)).add(
        "secret-bank", (CASES / "inputs" / "clean.conllu").read_bytes()
    )
    (tmp_path / "sitecustomize.py").write_text(WATCHING)
    return tmp_path


@pytest.mark.parametrize("command", [app_command, streamlit_run()], ids=["agreeviz", "streamlit run"])
def test_behind_a_proxy_only_the_token_opens_the_data_folder(visit, home, command):
    with app(home, command, {"PYTHONPATH": str(home)}) as address, proxy(address) as front:
        for url in (
            f"{front.address}/treebanks",
            f"{address}/treebanks?token=guess",
        ):  # a sub-page comes first
            stranger = visit(url, owner=False)
            sees(stranger, "You are a visitor")
            assert "secret-bank" not in stranger.content()

        owner = visit(f"{front.address}/treebanks", home=home)
        sees(owner, "secret-bank")
        go(owner, "Explore")
        set_weight(owner, "case:Erg", 6)
        press(owner, "Share")
        link = owner.get_by_label("The link").input_value()
        assert link == owner.url and "link=" in link and "token" not in link
        assert "owner" not in owner.evaluate("document.cookie")
        go(reader := visit(link, owner=False), "Treebanks")
        sees(reader, "None yet.")

        with pytest.raises(InvalidStatus):  # this is when Streamlit would look up the public address
            connect(
                f"{address.replace('http', 'ws')}/_stcore/stream", origin="http://other.invalid", proxy=None
            )
    assert "REACHED OUT" not in (home / "server.log").read_text()


def test_a_bookmark_works_after_a_restart_and_the_old_token_does_not(visit, home):
    with app(home) as address:
        owner, old = visit(f"{address}/treebanks"), as_owner("/treebanks", home)
    with app(home) as address:
        owner.goto(f"{address}/treebanks")
        loaded(owner)
        sees(owner, "secret-bank")
        sees(visit(address + old, owner=False), "None yet.")
    assert sys.platform == "win32" or Path(home, ".owner").stat().st_mode & 0o077 == 0
