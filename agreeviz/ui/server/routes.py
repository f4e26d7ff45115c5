"""Requests that skip Streamlit's rerun: a dragged slider's events, and fetching a download.

A rerun makes the browser redraw every widget of the page, which takes several times as long as the
search. So while a slider is dragged, its events are posted here and answered with new data for the
components that follow it. When the hand stops, one ordinary rerun brings the rest up to date.
A component that is leaving the page posts its last events here too.
"""

import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from agreeviz.jobs import note_slider

Answer = Callable[[dict[str, Any]], dict[str, Any]]
_MOST_BYTES = 100_000


class LiveRoute:
    """One component's short cut. Its address cannot be guessed, and closes with the session."""

    def __init__(self) -> None:
        self.answer: Answer | None = None
        token = secrets.token_urlsafe(24)
        self.address = f"agreeviz/live/{token}"  # relative, as a proxy may serve the app under any path
        _routes[token] = self


class File:
    """A download, at an address of the same kind."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.content = name, content
        token = secrets.token_urlsafe(24)
        self.address = f"agreeviz/file/{token}"
        _files[token] = self


_routes = WeakValueDictionary[str, LiveRoute]()
_files = WeakValueDictionary[str, File]()


async def _answer(request: Request) -> Response:
    route = _routes.get(request.path_params["token"])
    if not route or not route.answer:
        return Response(status_code=404)
    if int(request.headers.get("content-length", _MOST_BYTES)) >= _MOST_BYTES:
        return Response(status_code=413)
    note_slider()
    try:
        return JSONResponse(await run_in_threadpool(route.answer, await request.json()))
    except (ValueError, KeyError, TypeError):
        return Response(status_code=400)


async def _file(request: Request) -> Response:
    if not (file := _files.get(request.path_params["token"])):
        return Response(status_code=404)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    return Response(file.content, headers=headers, media_type="application/octet-stream")


ROUTES = [
    Route("/{base:path}agreeviz/live/{token}", _answer, methods=["POST"]),
    Route("/{base:path}agreeviz/file/{token}", _file),
]
