"""Starting the app from the `segmentation` command."""

import os
import socket
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from streamlit.web import cli

from segmentation.locations import APP_FOLDER
from segmentation.ui.state.course import COURSE_VARIABLE, served_course
from segmentation.ui.state.store import FOLDER_VARIABLE

LOOPBACK = ("127.0.0.1", "localhost")


def launch(
    host: str,
    port: int | None,
    open_browser: bool,
    data: Path | None,
    proxy_names: Sequence[str],
    course: Path | None = None,
) -> None:
    """The same as `streamlit run app.py`, which reads the settings beside that file."""
    options = [f"--server.address={host}", f"--server.headless={not open_browser}"]
    if port is not None:
        options.append(f"--server.port={port}")
    if data is not None:
        os.environ[FOLDER_VARIABLE] = str(data.expanduser().absolute())
    if course is not None:
        os.environ[COURSE_VARIABLE] = str(course.expanduser().absolute())
    served_course()  # A folder that is no course is refused before the server starts.
    names = [urlsplit(name if "//" in name else f"//{name}").hostname for name in proxy_names]
    options += [f"--server.corsAllowedOrigins=http://{name}" for name in names]
    if host not in LOOPBACK:
        options.append("--server.allowedHosts=*")
        print(f"Anyone who can reach this machine ({socket.gethostname()}) can use the app.")
    elif names:
        options += [f"--server.allowedHosts={name}" for name in (*LOOPBACK, *names)]
    if host in ("0.0.0.0", "::"):  # Or Streamlit asks an outside service what address to print.
        options.append("--browser.serverAddress=localhost")
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")
