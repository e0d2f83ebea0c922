"""Who may ask, and what the browser may do with the answer."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    # The page's own address holds the token.
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
}


class Guard:
    """The token is never a cookie, which a browser would hand to every other server on this host."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(Request(scope))
        await (PlainTextResponse(objection, 403) if objection else self._app)(scope, receive, send_with_headers)

    def _objection(self, request: Request) -> str:
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return "This page answers only at its own address."
        # Scripts and styles are the package's own files, and a module's imports cannot carry a token.
        if request.scope["path"].startswith("/static/"):
            return ""
        given = request.headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get("token")
        if not secrets.compare_digest((given or "").encode(errors="replace"), self._token):
            return "Open the address that `distilld ui` printed. Its token changes at every launch."
        return ""
