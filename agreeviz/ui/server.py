"""Serving the app."""

import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import ifaddr
import streamlit as st
from streamlit import net_util
from streamlit.runtime.pages_manager import PagesManager

from agreeviz.paths import ROOT
from agreeviz.ui import live

LOOPBACK = ("127.0.0.1", "localhost", "::1")
VISITOR_MEGABYTES = 10
_EVERYWHERE = ("0.0.0.0", "::")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _url(address: str, port: int) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}"


def _network_addresses(host: str) -> list[str]:
    if host not in _EVERYWHERE:
        return [host]
    own = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return [address for address in own if not address.startswith(("127.", "169.254."))]


def serve(host: str, port: int, open_browser: bool) -> None:
    # Torch loads while the server and the browser start.
    threading.Thread(target=import_module, args=["torch"], daemon=True).start()
    # Passed as overrides, so that no Streamlit settings of the user's own can undo them.
    settings = dict(_flattened(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))))
    shown = "127.0.0.1" if host in _EVERYWHERE else host
    settings |= {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "browser.serverAddress": shown,
    }
    settings["server.allowedHosts"] = list(LOOPBACK) if host in LOOPBACK else ["*"]

    settings["logger.hideWelcomeMessage"] = True
    if host not in LOOPBACK:
        settings["server.maxUploadSize"] = VISITOR_MEGABYTES
    # Streamlit would ask a web service for this machine's address whenever another site's page knocks.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        print(f"agreeviz is at {_url(shown, port)}. Press Ctrl+C to stop it.", flush=True)
        if host not in LOOPBACK:
            addresses = " or ".join(_url(address, port) for address in _network_addresses(host) or [shown])
            print(
                f"Visitors open {addresses}. Each works alone, and none can see your saved work.", flush=True
            )
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[_url(shown, port)], daemon=True).start()
        yield

    # Otherwise a link to a page, opened before the home page, bypasses app.py.
    PagesManager.uses_pages_directory = False
    st.App(ROOT / "app.py", routes=live.routes(), lifespan=lifespan).run(config=settings)
