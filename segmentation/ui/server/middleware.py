"""What happens to every request: the visitor's cookie is set, and foreign sockets are refused."""

import logging
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from segmentation.ui.state import store
from segmentation.ui.state.visitors import (
    COOKIE,
    new_secret,
    others_can_reach,
    proxy_names,
    secret_in,
)

LONGEST_COOKIE_SECONDS = 400 * 24 * 3600  # Browsers allow no more, so each visit renews it.

_log = logging.getLogger(__name__)


def visitor_cookie(app: ASGIApp) -> ASGIApp:
    async def with_cookie(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and _opens_the_app(scope, message):
                headers = MutableHeaders(scope=message)
                headers.append("Set-Cookie", _cookie(Request(scope)))
                headers["Cache-Control"] = "private, no-cache"  # Or a proxy might pass it on.
            await send(message)

        await app(scope, receive, send_with_cookie if scope["type"] == "http" else send)

    return with_cookie


def _opens_the_app(scope: Scope, response: Message) -> bool:
    """The page itself, or the check that an open tab makes before it connects again.

    Other requests run side by side, and would each give a new visitor a different cookie.
    """
    is_page = "text/html" in Headers(raw=response["headers"]).get("content-type", "")
    is_check = scope["path"].endswith(("/_stcore/health", "/lab/cookie"))
    return scope["method"] == "GET" and (is_page or is_check)


def _cookie(request: Request) -> str:
    secret = secret_in(request.cookies) or new_secret()
    parts = [f"{COOKIE}={secret}", "Path=/", "HttpOnly", "SameSite=Lax"]
    if not others_can_reach() or store.has_flag(store.visitor_folder(secret), store.LASTING):
        parts.append(f"Max-Age={LONGEST_COOKIE_SECONDS}")
    if "https" in (request.url.scheme, request.headers.get("x-forwarded-proto")):
        parts.append("Secure")
    return "; ".join(parts)


def own_pages_only(app: ASGIApp) -> ASGIApp:
    """Refuse sockets that another site's page opens.

    Streamlit would too, but silently, and after asking an outside service for its own address.
    """

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and not _is_own_page(headers := Headers(scope=scope)):
            _log.warning(
                "Refused a connection from a page at %.100r that asked for the host %.100r. If "
                "that is your proxy, start the app with --proxy-name and the name in the address.",
                headers.get("origin"),
                headers.get("host"),
            )
            return await send({"type": "websocket.close", "code": 1008})
        return await app(scope, receive, send)

    return guarded


def _is_own_page(headers: Headers) -> bool:
    try:
        origin = urlsplit(headers.get("origin", f"//{headers.get('host')}"))
    except ValueError:
        return False
    is_known = origin.netloc == headers.get("host") or origin.hostname in proxy_names()
    return is_known and is_host_allowed(headers.get("host"))


MIDDLEWARE = [Middleware(own_pages_only), Middleware(visitor_cookie)]
