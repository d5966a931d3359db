"""Starting the app from the `segmentation` command."""

import socket

from streamlit.web import cli

from segmentation.locations import APP_FOLDER

LOOPBACK = ("127.0.0.1", "localhost")


def launch(host: str, port: int | None, open_browser: bool) -> None:
    """The same as `streamlit run app.py`, which reads the settings beside that file."""
    options = [f"--server.address={host}"]
    if port is not None:
        options.append(f"--server.port={port}")
    if not open_browser:
        options.append("--server.headless=true")
    if host not in LOOPBACK:
        options.append("--server.allowedHosts=*")
        print(f"Anyone who can reach this machine ({socket.gethostname()}) can use the app.")
    if host in ("0.0.0.0", "::"):  # Or Streamlit asks an outside service what address to print.
        options.append("--browser.serverAddress=localhost")
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")
