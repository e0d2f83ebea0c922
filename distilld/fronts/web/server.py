"""Listening on loopback, opening the browser, and stopping."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from types import FrameType

import uvicorn

from distilld.app import App
from distilld.core import files
from distilld.core.errors import Refused
from distilld.core.scope import Place
from distilld.fronts.web.guard import Guard
from distilld.fronts.web.routes import application
from distilld.fronts.web.site import Site


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, site: Site, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._site = site
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.stopping.set()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own handler raises the signal again afterwards, which would make a clean stop look like a crash.
        self.should_exit = True


def serve(app: App, place: Place, port: int, *, open_browser: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Refused(f"cannot listen on port {port}: {os.strerror(error.errno or 0)}; try another --port") from None
    # Accepted sockets inherit this. Without it each answer waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    token = secrets.token_urlsafe(24)
    site = Site(app, place)
    url = f"http://127.0.0.1:{port}/?token={token}"
    # Any user can read a command line, so the browser is given a private file that leads to the page.
    doorway = app.home.state / f"open-{port}.html"

    def announce() -> None:
        print(url, flush=True)
        if open_browser:
            files.write_atomic(doorway, f'<!doctype html><meta http-equiv="refresh" content="0; url={url}">\n')
            doorway.chmod(0o600)
            threading.Thread(target=webbrowser.open, args=[doorway.as_uri()], daemon=True).start()

    config = uvicorn.Config(
        Guard(application(site), token, port),
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    try:
        _Server(config, site, announce).run([listener])
    finally:
        doorway.unlink(missing_ok=True)
