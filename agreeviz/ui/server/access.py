"""Who is asking. Everyone is a visitor until they show the token that the app printed when it started.

The token is traded at once for a cookie, so it is never in an address that could be shared. The cookie's
secret is kept in the data folder, so the owner's bookmarks still work after a restart.
"""

import hashlib
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agreeviz.storage.workspace import FolderWorkspace

TOKEN = secrets.token_urlsafe(24)
BROWSER_COOKIE = "agreeviz-browser"
_SECRET_LENGTH = 64
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow


@cache
def _owner_cookie() -> tuple[str, str]:
    """Its name and value. Cookies ignore ports, so the name tells one data folder's from another's."""
    path, secret = FolderWorkspace().folder / ".owner", b""
    with suppress(OSError):
        secret = path.read_bytes()
    if len(secret) != _SECRET_LENGTH:
        secret = secrets.token_bytes(_SECRET_LENGTH)
        with suppress(OSError):  # in a read-only folder, the cookie lasts until the app stops
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secret)
    return f"agreeviz-owner-{hashlib.sha256(secret).hexdigest()[:8]}", secret.hex()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def is_owner(cookies: Mapping[str, str]) -> bool:
    name, secret = _owner_cookie()
    return _same(cookies.get(name, ""), secret)


def _set_cookie(response: Response, request: Request, name: str, value: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


class AccessMiddleware:
    """Trades the token for the owner's cookie, and gives every browser a cookie to find its work by."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        if "token" in request.query_params:
            return await _without_token(request)(scope, receive, send)
        if BROWSER_COOKIE in request.cookies or "text/html" not in request.headers.get("accept", ""):
            return await self._app(scope, receive, send)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                _set_cookie(cookie := Response(), request, BROWSER_COOKIE, secrets.token_urlsafe(24))
                MutableHeaders(scope=message).append("set-cookie", cookie.headers["set-cookie"])
            await send(message)

        return await self._app(scope, receive, send_with_cookie)


def _without_token(request: Request) -> Response:
    # A relative address is right behind any proxy.
    page, query = quote(request.url.path.rpartition("/")[2]), request.url.remove_query_params("token").query
    response = RedirectResponse(f"./{page}?{query}" if query else f"./{page}", 303)
    if _same(request.query_params["token"], TOKEN):
        _set_cookie(response, request, *_owner_cookie())
    return response
