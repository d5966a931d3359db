"""The app's own addresses, under `lab/`. Unlike Streamlit's, they need no live session."""

import asyncio
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit import config

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_WAITING_JOBS
from segmentation.methods.registry import ALL_METHODS
from segmentation.ui.server.previews import previews
from segmentation.ui.state.downloads import DOWNLOADS, Export, file_name
from segmentation.ui.state.queues import HEAVY_JOBS, PAGE_RUNS, job_on
from segmentation.ui.state.visitors import secret_in, workspace_of
from segmentation.ui.state.workspace import Workspace
from segmentation.ui.widgets.components import FRONTEND

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
# Downloads wait for their turn in these threads, and so leave the server's own threads free.
_threads = ThreadPoolExecutor(MAX_WAITING_JOBS, "download")


def visitor_of(connection: HTTPConnection) -> Workspace | None:
    secret = secret_in(connection.cookies)
    return workspace_of(secret) if secret else None


async def download(request: Request) -> Response:
    return await asyncio.wrap_future(_threads.submit(_download, request))


def _download(request: Request) -> Response:
    kind = DOWNLOADS.get(name := request.path_params["name"])
    method = ((kind and kind.methods) or ALL_METHODS).get(request.query_params.get("method", ""))
    if not (visitor := visitor_of(request)):
        return _refusal("Allow cookies for this site, and reload the page.", 403)
    if not (kind and method and (document := visitor.open(request.path_params["document"]))):
        return _refusal("This picture is no longer among your work.", 404)
    export = Export(visitor, document, method, request.query_params.get("page", "start"))
    try:
        with job_on(document.experiment.shape, otherwise=PAGE_RUNS):
            content = kind.make(export)
    except SegmentationError as error:
        return _refusal(str(error), 422)
    except MemoryError:
        return _refusal("The server has too little memory for this file just now. Try again.", 507)
    saved_as = quote(file_name(name, document))
    headers = PRIVATE | {"Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}"}
    return Response(
        content, 200, headers, mimetypes.guess_type(name)[0] or "application/octet-stream"
    )


def _refusal(message: str, status: int) -> Response:
    return PlainTextResponse(message, status, PRIVATE)


async def heavy_jobs(request: Request) -> Response:
    """How many are running or waiting, which a waiting download shows."""
    return PlainTextResponse(str(len(HEAVY_JOBS)), headers=PRIVATE)


async def cookie(request: Request) -> Response:
    """Asking for this renews the cookie, after the visitor's choice has changed."""
    return Response(status_code=204, headers=PRIVATE)


class LastingFiles(StaticFiles):
    """The widgets' modules. Their address changes whenever they do, so browsers may keep them."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
        return response


def routes() -> list[BaseRoute]:
    base = config.get_option("server.baseUrlPath").strip("/")
    own: list[BaseRoute] = [
        Route("/download/{document}/{name}", download),
        Route("/heavy-jobs", heavy_jobs),
        Route("/cookie", cookie),
        WebSocketRoute("/previews", previews),
        Mount("/frontend/{version}", LastingFiles(directory=FRONTEND)),
    ]
    return [Mount(f"/{base}/lab" if base else "/lab", routes=own)]
