"""The routes. Those under `/_/` are for the studio's own page, and are no API."""

import json
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewright.reading import limits
from tilewright.studio.folder import Folder, Refused
from tilewright.studio.worker_process import Json, Lane

_LARGEST_REQUEST = 8 * limits.FILE_BYTES
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {"content-security-policy": _POLICY, "x-content-type-options": "nosniff", "cache-control": "no-cache"}
_LANE_OF = {
    **dict.fromkeys(("check", "language", "new"), "check"),
    "tiles": "draw",
    **dict.fromkeys(("game", "record", "keep"), "play"),
    **dict.fromkeys(("verify", "compare", "report"), "test"),
}


class OwnPageOnly:
    """Another site's page can send requests to this port, also by pointing a name of its own at this machine."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {
            f"{name}{ending}"
            for name in ("127.0.0.1", "localhost")
            for ending in {f":{port}", "" if port == 80 else f":{port}"}
        }

    def is_foreign(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        is_own = host in self.hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        return not is_own or (is_from_elsewhere and scope["path"] != "/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "lifespan" and self.is_foreign(scope):
            await JSONResponse({"error": "The studio answers only its own page."}, 403)(scope, receive, send)
        else:
            await self.app(scope, receive, with_headers)


async def _details(request: Request) -> Json:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > _LARGEST_REQUEST:
            raise Refused(413, "That is too large.")
    try:
        details = json.loads(body) if request.headers.get("content-type") == "application/json" else None
    except (ValueError, RecursionError):
        details = None
    if not isinstance(details, dict):
        raise Refused(400, "A request is a JSON object.")
    return details


def _route(path: str, method: str, handle: Callable[[Request], Awaitable[object]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            content, status = await handle(request), 200
        except Refused as refused:
            content, status = {"error": refused.message}, refused.status
        return Response(json.dumps(content), status, media_type="application/json")

    return Route(f"/_/{path}", endpoint, methods=[method])


class Studio:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.lanes = {
            "check": Lane(folder, patience=20, courtesy=3, warms_up="check"),
            "draw": Lane(folder, patience=120, courtesy=5, warms_up="tiles"),
            "play": Lane(folder, patience=120, courtesy=math.inf),
            "test": Lane(folder, patience=math.inf, courtesy=0),
        }

    def app(self, port: int) -> Starlette:
        routes = [
            _route("files", "GET", self.files),
            _route("file", "GET", self.read),
            _route("file", "PUT", self.save),
            _route("ask/{question}", "POST", self.ask),
            _route("progress", "GET", self.progress),
            _route("cancel/{question}", "POST", self.cancel),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return Starlette(routes=routes, middleware=[Middleware(OwnPageOnly, port=port)], lifespan=self.lifespan)

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        for name in ("check", "draw", "play"):
            self.lanes[name].start()
        try:
            yield
        finally:
            self.close()

    def close(self) -> None:
        for lane in self.lanes.values():
            lane.close()

    def lane(self, request: Request) -> Lane:
        if request.path_params["question"] not in _LANE_OF:
            raise Refused(404, "There is no such question.")
        return self.lanes[_LANE_OF[request.path_params["question"]]]

    async def files(self, _: Request) -> Json:
        return {"folder": str(self.folder.root), "files": await run_in_threadpool(self.folder.listing)}

    async def read(self, request: Request) -> Json:
        text, version = await run_in_threadpool(self.folder.read, request.query_params.get("id", ""))
        return {"text": text, "version": version}

    async def save(self, request: Request) -> Json:
        details = await _details(request)
        id, text, version = (details.get(key) for key in ("id", "text", "version"))
        if not isinstance(id, str) or not isinstance(text, str):
            raise Refused(400, "Saving needs an id and a text.")
        if len(text.encode(errors="replace")) > limits.FILE_BYTES:
            raise Refused(413, "That is larger than the limit of 2 MB.")
        return {"version": await run_in_threadpool(self.folder.save, id, text, version)}

    async def ask(self, request: Request) -> Json:
        return await run_in_threadpool(self.lane(request).ask, request.path_params["question"], await _details(request))

    async def progress(self, _: Request) -> Json:
        return dict(zip(("stage", "share"), self.lanes["test"].progress, strict=True))

    async def cancel(self, request: Request) -> Json:
        await _details(request)
        self.lane(request).cancel()
        return {}
