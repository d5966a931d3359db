"""The data folder: one folder for each visitor, and in it one for each experiment."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from segmentation.limits import KEPT_DAYS
from segmentation.ui.state.journal import make_private_folder

FOLDER_VARIABLE = "SEGMENTATION_WORK"
# Empty files in a visitor's folder.
LASTING = "lasting"  # The visitor's cookie outlasts the browser.
PERMANENT = "permanent"  # The visitor owns this machine, so the work never expires.


def store_folder() -> Path:
    named = os.environ.get(FOLDER_VARIABLE)
    data = Path(named).expanduser() if named else user_data_path("segmentation-lab", False)
    return data.absolute() / "store-1"  # The number is the format's version.


def visitor_folder(secret: str) -> Path:
    """Named by a hash, so that nobody who can list the folders learns a visitor's cookie."""
    return store_folder() / hashlib.sha256(secret.encode()).hexdigest()[:32]


def has_flag(visitor: Path, flag: str) -> bool:
    return os.path.exists(visitor / flag)  # noqa: PTH110 (Path.exists raises without permission)


def set_flag(visitor: Path, flag: str, is_set: bool = True) -> None:
    with suppress(OSError):  # The page already says when the disk takes nothing.
        if is_set:
            make_private_folder(visitor)
            (visitor / flag).touch(0o600)
        else:
            (visitor / flag).unlink(missing_ok=True)


def bytes_in(folder: Path) -> int:
    return sum(status.st_size for status in _statuses(folder))


def delete_expired() -> None:
    """Delete the folders of the visitors who have not come back in time."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for visitor in store_folder().glob("*/"):
        last_use = max((status.st_mtime for status in _statuses(visitor)), default=time.time())
        if last_use < oldest and not has_flag(visitor, PERMANENT):
            shutil.rmtree(visitor, ignore_errors=True)


def _statuses(folder: Path) -> list[os.stat_result]:
    found = []
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # Another server may just have deleted it.
                found.append(Path(parent, name).stat())
    return found
