"""The routes. Those under `/_/` are for the studio's own page, and are no API."""

import json
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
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

from tilewright.api.internal.studio.files import LARGEST_FILE
from tilewright.api.internal.words import Catalogue, in_language, page_words, preferred
from tilewright.studio import design_questions, play_questions
from tilewright.studio.folder import Folder, RequestError
from tilewright.studio.worker_process import Json, WorkerProcess

_ = Catalogue("studio-design").gettext

_LARGEST_REQUEST = 8 * LARGEST_FILE
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {"content-security-policy": _POLICY, "x-content-type-options": "nosniff", "cache-control": "no-cache"}
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_PLAIN_TEXT = "text/plain; charset=utf-8"
_QUESTIONS = design_questions.QUESTIONS | play_questions.QUESTIONS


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


class PageFiles(StaticFiles):
    """On Windows, Starlette would take content types from the registry, where `.js` can be plain text."""

    def file_response(
        self, full_path: str | os.PathLike[str], stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        # Also on "304 Not Modified", which then mends a wrong type in the browser's cache.
        response.headers["content-type"] = _CONTENT_TYPES.get(Path(full_path).suffix, _PLAIN_TEXT)
        return response


async def _details(request: Request) -> Json:
    body = b""
    async for part in request.stream():
        if len(body := body + part) > _LARGEST_REQUEST:
            raise RequestError(413, _("That is too large."))
    try:
        details = json.loads(body) if request.headers.get("content-type") == "application/json" else None
    except (ValueError, RecursionError):
        details = None
    if not isinstance(details, dict):
        raise RequestError(400, "A request is a JSON object.")
    return details


def _json_response(content: object, status: int = 200) -> Response:
    """In ASCII, since JSONResponse cannot encode half of a surrogate pair, which a page can send."""
    return Response(json.dumps(content), status, media_type="application/json")


def _route(path: str, method: str, handle: Callable[[Request], Awaitable[object]]) -> Route:
    async def endpoint(request: Request) -> Response:
        language = request.app.state.language or preferred(request.headers.get("accept-language", "").split(","))
        try:
            with in_language(language):
                return _json_response(await handle(request))
        except RequestError as error:
            return _json_response({"error": error.message}, error.status)

    return Route(f"/_/{path}", endpoint, methods=[method])


class Studio:
    def __init__(self, folder: Folder, language: str | None = None) -> None:
        """With no `language`, each browser gets its own."""
        self.folder = folder
        self.language = language
        self.workers = {
            worker: WorkerProcess(folder, worker.timeout, worker.timeout_if_queued, worker.warm_up)
            for worker in dict.fromkeys(question.worker for question in _QUESTIONS.values())
        }

    def app(self, port: int) -> Starlette:
        routes = [
            _route("words", "GET", self.words),
            _route("files", "GET", self.files),
            _route("file", "GET", self.read),
            _route("file", "PUT", self.save),
            _route("stamp", "GET", self.stamp),
            _route("digests", "POST", self.digests),
            _route("ask/{question}", "POST", self.ask),
            _route("progress/{question}", "GET", self.progress),
            _route("cancel/{question}", "POST", self.cancel),
            Mount("/", PageFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        app = Starlette(routes=routes, middleware=[Middleware(OwnPageOnly, port=port)], lifespan=self.lifespan)
        app.state.language = self.language
        return app

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        for worker, process in self.workers.items():
            if worker.starts_early:
                process.start()
        try:
            yield
        finally:
            self.close()

    def close(self) -> None:
        for worker in self.workers.values():
            worker.close()

    def worker(self, request: Request) -> WorkerProcess:
        if request.path_params["question"] not in _QUESTIONS:
            raise RequestError(404, "There is no such question.")
        return self.workers[_QUESTIONS[request.path_params["question"]].worker]

    async def words(self, _: Request) -> Json:
        return await run_in_threadpool(page_words)

    async def files(self, _: Request) -> Json:
        return {"folder": str(self.folder.root), "files": await run_in_threadpool(self.folder.listing)}

    async def read(self, request: Request) -> Json:
        text, version = await run_in_threadpool(self.folder.read, request.query_params.get("id", ""))
        return {"text": text, "version": version}

    async def save(self, request: Request) -> Json:
        details = await _details(request)
        id, text, version = (details.get(key) for key in ("id", "text", "version"))
        if not isinstance(id, str) or not isinstance(text, str):
            raise RequestError(400, "Saving needs an id and a text.")
        if len(text.encode(errors="replace")) > LARGEST_FILE:
            raise RequestError(413, _("That is larger than the limit of 2 MB."))
        return {"version": await run_in_threadpool(self.folder.save, id, text, version)}

    async def stamp(self, _: Request) -> Json:
        return {"stamp": await run_in_threadpool(self.folder.stamp)}

    async def digests(self, request: Request) -> Json:
        drafts = (await _details(request)).get("drafts", {})
        if not isinstance(drafts, dict):
            raise RequestError(400, "This needs `drafts`.")
        return {"digests": await run_in_threadpool(self.folder.digests, drafts)}

    async def ask(self, request: Request) -> Json:
        return await run_in_threadpool(
            self.worker(request).ask, request.path_params["question"], await _details(request)
        )

    async def progress(self, request: Request) -> Json:
        return asdict(self.worker(request).progress)

    async def cancel(self, request: Request) -> Json:
        await _details(request)
        self.worker(request).cancel()
        return {}
