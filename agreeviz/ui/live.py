"""A short cut for sliders: a plain request that skips Streamlit's rerun.

A rerun makes the browser redraw every widget of the page, which takes several times as long as the
search. So while a slider is dragged, its events are posted here and answered with new data for the
components that follow it. When the hand stops, one ordinary rerun brings the rest up to date.
Under a bare `streamlit run app.py` there is no such route, and every event is a rerun.
"""

import secrets
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

Answer = Callable[[dict[str, Any]], dict[str, Any]]
_PATH = "/agreeviz/live/"
_MOST_BYTES = 100_000


class Line:
    """One session's short cut. Its address cannot be guessed, and closes with the session."""

    served = False

    def __init__(self) -> None:
        self.answer: Answer | None = None
        self._token = secrets.token_urlsafe(24)
        _lines[self._token] = self

    @property
    def address(self) -> str | None:
        return _PATH + self._token if Line.served else None


_lines = WeakValueDictionary[str, Line]()


async def _endpoint(request: Request) -> Response:
    line = _lines.get(request.path_params["token"])
    if not line or not line.answer:
        return Response(status_code=404)
    if int(request.headers.get("content-length", _MOST_BYTES)) >= _MOST_BYTES:
        return Response(status_code=413)
    try:
        return JSONResponse(await run_in_threadpool(line.answer, await request.json()))
    except (ValueError, KeyError, TypeError):
        return Response(status_code=400)


def routes() -> list[Route]:
    Line.served = True
    return [Route(_PATH + "{token}", _endpoint, methods=["POST"])]
