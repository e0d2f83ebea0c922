"""The page's addresses. An API function takes the site, then the request's fields, which its signature validates."""

import asyncio
import inspect
import json
import mimetypes
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from distilld.config.layers import BadSetting
from distilld.core.errors import Conflict, NotFound, Refused
from distilld.fronts.web import activity, browsing, editing, preview, sessions, settings, tidying
from distilld.fronts.web.editing import Explained
from distilld.fronts.web.news import news
from distilld.fronts.web.site import Json, Site

_HERE = Path(__file__).parent
_READS: list[Callable[..., Any]] = [
    *(browsing.overview, browsing.projects, browsing.memories, browsing.memory, browsing.story),
    *(sessions.sessions, sessions.conversation),
    *(activity.turns, activity.events, activity.spending, settings.settings),
]
_POSTS: list[Callable[..., Any]] = [
    *(editing.add, editing.edit, editing.decide, editing.reopen),
    *(tidying.forget, tidying.restore, tidying.revert, tidying.move),
    *(tidying.preview_sharing, tidying.share, tidying.unshare),
    *(activity.retry, preview.preview, settings.configure),
]

# Windows takes a file's type from the registry, where some programs leave one that browsers refuse for a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def application(site: Site) -> Starlette:
    async def page(_: Request) -> Response:
        return FileResponse(_HERE / "index.html")

    async def stream(_: Request) -> Response:
        return StreamingResponse(news(site), media_type="text/event-stream")

    return Starlette(
        routes=[
            Route("/", page),
            Route("/api/stream", stream),
            *(_route(site, function, "GET") for function in _READS),
            *(_route(site, function, "POST") for function in _POSTS),
            Mount("/static", StaticFiles(directory=_HERE / "static")),
        ]
    )


def _route(site: Site, function: Callable[..., Any], method: str) -> Route:
    call = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)

    async def endpoint(request: Request) -> Response:
        try:
            fields = await _fields(request)
            if inspect.iscoroutinefunction(function):
                return _json(await call(site, **fields))
            return _json(await asyncio.to_thread(lambda: call(site, **fields)))
        except ValidationError as error:
            # Not pydantic's whole message, which repeats the input, and that may be a key.
            first = error.errors()[0]
            return _json({"error": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 400)
        except Refused as error:
            return _json({"error": site.app.redactor.mask(str(error)), **_details(error)}, _status(error))
        except (OSError, sqlite3.Error) as error:
            return _json({"error": str(error)}, 500)

    return Route(f"/api/{function.__name__}", endpoint, methods=[method])


def _status(error: Refused) -> int:
    match error:
        case Explained():
            return _status(error.refusal)
        case NotFound():
            return 404
        case Conflict():
            return 409
    return 400


def _details(error: Refused) -> Json:
    match error:
        case Explained():
            return error.details
        case BadSetting():
            return {"field": error.key}
    return {}


async def _fields(request: Request) -> dict[str, Any]:
    if request.method != "POST":
        return {key: value for key, value in request.query_params.items() if key != "token"}
    try:
        return {**await request.json()}
    except (ValueError, TypeError, RecursionError):
        raise Refused("the request is not a JSON object") from None


def _json(value: object, status: int = 200) -> Response:
    # In ASCII, since a folder's name may not be valid Unicode.
    return Response(json.dumps(value), status, media_type="application/json")
