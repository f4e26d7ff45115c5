"""`agreeviz` on its own starts the app."""

import gc
import socket
from typing import Annotated

import typer

from agreeviz.errors import InputError

_PORTS = range(8501, 8600)
_OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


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
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
        except (OSError, TypeError) as error:  # the second is for a name that cannot be encoded
            cause = (getattr(error, "strerror", "") or str(error)).partition(" (")[0]
            continue
        # Windows and macOS let one program listen on 127.0.0.1 while another has the port on every address.
        with socket.socket(family) as caller:
            caller.settimeout(0.2)
            if caller.connect_ex((_OWN_ADDRESS.get(host, host), port)):
                return port
        cause = "Address already in use"
    raise InputError(f"Cannot listen on {host}, port {ports[0]}: {cause}.")
