"""Keeping each browser tab's workspace in memory, so that a reload brings it back."""

import threading

from cachetools import TTLCache

from segmentation.limits import KEPT_BYTES, KEPT_HOURS
from segmentation.ui.state.workspace import Workspace

_kept: TTLCache[str, Workspace] = TTLCache(
    KEPT_BYTES, KEPT_HOURS * 3600, getsizeof=lambda workspace: min(workspace.nbytes, KEPT_BYTES)
)
_lock = threading.Lock()


def recall(secret: str) -> Workspace | None:
    with _lock:
        return _kept.get(secret)


def keep(secret: str, workspace: Workspace) -> None:
    """Weigh the workspace again and restart its clock."""
    with _lock:
        _kept[secret] = workspace


def forget_expired() -> None:
    with _lock:
        _kept.expire()
