"""`agreeviz` on its own starts the app."""

import gc
import socket
from typing import Annotated

import typer

from agreeviz.errors import InputError

_PORTS = range(8501, 8600)


def start(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=65535, help="8501 if it is free.")
    ] = None,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """See how grammatical agreement works. With no command, this starts the app."""
    if not context.invoked_subcommand:
        chosen = _free_port(host, range(port, port + 1) if port else _PORTS)
        gc.disable()  # until the first page is imported: see serving.py
        from agreeviz.ui.server.serving import serve

        serve(host, chosen, browser)


def _free_port(host: str, ports: range) -> int:
    for port in ports:
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
        else:
            return port
    raise InputError(f"Cannot listen on {host}, port {ports[0]}: {cause}.")
