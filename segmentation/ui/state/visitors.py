"""Who a visitor is: a random cookie. And whether other people can reach the app."""

import re
import secrets
from collections.abc import Mapping
from urllib.parse import urlsplit

from streamlit import config

from segmentation.ui.state.store import visitor_folder
from segmentation.ui.state.workspace import Workspace

COOKIE = "segmentation_visitor"
LOOPBACK = {"127.0.0.1", "localhost", "::1"}


def new_secret() -> str:
    return secrets.token_hex(32)


def secret_in(cookies: Mapping[str, str]) -> str | None:
    secret = str(cookies.get(COOKIE))
    return secret if re.fullmatch("[0-9a-f]{64}", secret) else None


def workspace_of(secret: str) -> Workspace:
    return Workspace(visitor_folder(secret), has_quota=others_can_reach())


def proxy_names() -> set[str]:
    """The names under which a proxy may serve the app, besides those that it passes on as Host."""
    origins = config.get_option("server.corsAllowedOrigins")
    return {urlsplit(each if "//" in each else f"//{each}").hostname or "" for each in origins}


def others_can_reach() -> bool:
    """Then computers may be shared, and the server's disk is not the visitor's own."""
    hosts = config.get_option("server.allowedHosts") or ["*"]
    return bool({config.get_option("server.address"), *hosts} - LOOPBACK or proxy_names())
