"""What runs around the pages: start-up, housekeeping and the check on who may connect."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from segmentation.ui.server import warm_up
from segmentation.ui.state.keeping import forget_expired


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Idle BLAS threads spin, which takes cores from the browser and from other visitors.
    threadpool_limits(1, "blas")
    warm_up.start()
    gc.freeze()  # The collector need not walk through the libraries again and again.
    housekeeping = asyncio.create_task(_keep_house())
    yield
    housekeeping.cancel()


async def _keep_house() -> None:
    while True:
        await asyncio.sleep(60)
        forget_expired()


def same_origin_only(app: ASGIApp) -> ASGIApp:
    """Refuse sockets opened by other sites' pages.

    Streamlit would too, but only after asking an outside service for this machine's address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                return await send({"type": "websocket.close", "code": 1008})
        return await app(scope, receive, send)

    return guarded


MIDDLEWARE = [Middleware(same_origin_only)]
