"""Serving the app."""

import gc
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import ifaddr
import streamlit as st
from starlette.middleware import Middleware

from agreeviz import jobs
from agreeviz.paths import ROOT
from agreeviz.rr.parsing.compiling import compile_soon
from agreeviz.storage.workspace import VISITOR_MEGABYTES
from agreeviz.ui.server import routes
from agreeviz.ui.server.access import TOKEN, AccessMiddleware
from agreeviz.ui.server.streamlit_internals import (
    keep_off_the_network,
    route_every_page_through_the_app,
    skip_the_look_for_a_prompt,
)

LOOPBACK = ("127.0.0.1", "localhost", "::1")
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


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    host, port = st.get_option("server.address") or "0.0.0.0", st.get_option("server.port")
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    own = f"{_url('127.0.0.1' if host in _EVERYWHERE else host, port)}{base}/?token={TOKEN}"
    print(f"agreeviz is at {own}", flush=True)
    print("That address opens your saved work, so keep it to yourself. Press Ctrl+C to stop.", flush=True)
    if host not in LOOPBACK:
        addresses = " or ".join(_url(address, port) + base for address in _network_addresses(host) or [host])
        print(f"Visitors open {addresses}. Each works alone, and none can see your saved work.", flush=True)
    threading.Thread(target=_import_first_page, daemon=True).start()
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()
    compile_soon()
    yield
    jobs.stopping.set()


def _import_first_page() -> None:
    """While the browser starts. Collecting garbage among all that Torch defines would take a fifth of the time."""
    gc.disable()
    try:
        import_module("agreeviz.ui.frame.shell")
        import_module("agreeviz.ui.explore.sentence")
    finally:
        gc.freeze()
        gc.set_threshold(10_000)  # a full collection among treebanks stops everyone, so it should be rare
        gc.enable()


def prepare() -> dict[str, Any]:
    """Get ready to serve, however the app was started. Returns the arguments for `st.App`."""
    keep_off_the_network()
    skip_the_look_for_a_prompt()
    route_every_page_through_the_app()
    return {"routes": routes.ROUTES, "middleware": [Middleware(AccessMiddleware)], "lifespan": _lifespan}


def serve(host: str, port: int, open_browser: bool) -> None:
    # Passed as overrides, so that no Streamlit settings of the user's own can undo them.
    settings = dict(_flattened(tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))))
    settings |= {
        "server.address": host,
        "server.port": port,
        "server.headless": not open_browser,
        "server.allowedHosts": list(LOOPBACK) if host in LOOPBACK else ["*"],
        "browser.serverAddress": "127.0.0.1" if host in _EVERYWHERE else host,
    }
    if host not in LOOPBACK:
        settings["server.maxUploadSize"] = VISITOR_MEGABYTES
    st.App(ROOT / "app.py", **prepare()).run(config=settings)
