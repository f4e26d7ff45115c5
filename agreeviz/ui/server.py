"""Serving the app."""

import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import streamlit as st
from streamlit.runtime.pages_manager import PagesManager

from agreeviz.paths import ROOT
from agreeviz.ui import live

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def serve(host: str, port: int, open_browser: bool) -> None:
    # Torch loads while the server and the browser start.
    threading.Thread(target=import_module, args=["torch"], daemon=True).start()
    # Passed as overrides, so that no Streamlit settings of the user's own can undo them.
    settings = dict(_flattened(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))))
    shown = "127.0.0.1" if host in ("0.0.0.0", "::") else host
    settings |= {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "browser.serverAddress": shown,
    }
    settings["server.allowedHosts"] = list(LOOPBACK) if host in LOOPBACK else ["*"]

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        if open_browser:
            url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        yield

    # Otherwise a link to a page, opened before the home page, bypasses app.py.
    PagesManager.uses_pages_directory = False
    st.App(ROOT / "app.py", routes=live.routes(), lifespan=lifespan).run(config=settings)
