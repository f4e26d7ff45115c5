"""`agreeviz` on its own starts the app."""

import socket
import threading
from importlib import import_module
from typing import Annotated

import typer

from agreeviz.errors import InputError
from agreeviz.paths import ROOT

LOOPBACK = "127.0.0.1"


def start(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=65535, help="8501 if it is free.")
    ] = None,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = LOOPBACK,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """See how grammatical agreement works. With no command, this starts the app."""
    if context.invoked_subcommand:
        return
    _check_address(host, port or 0)
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web import cli

    # Otherwise a link to a page, opened before the home page, bypasses app.py.
    PagesManager.uses_pages_directory = False
    # Torch loads while the server and the browser start.
    threading.Thread(target=import_module, args=["torch"], daemon=True).start()
    options = [
        f"--server.address={host}",
        f"--server.headless={not browser}",
        "--browser.gatherUsageStats=false",
    ]
    if port:
        options.append(f"--server.port={port}")
    if host != LOOPBACK:
        options += ["--server.allowedHosts=*", f"--browser.serverAddress={host}"]
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        place = f"{host}, port {port}" if port else host
        raise InputError(f"Cannot listen on {place}: {error.strerror}.") from None
