"""Starts the app and works it in Chromium as a person would. The benchmarks use it too."""

import base64
import io
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress

import numpy as np
from PIL import Image

from segmentation.ui.navigation import TOOLS
from segmentation.ui.state.store import FOLDER_VARIABLE

APP = (sys.executable, "-m", "segmentation", "--no-browser", "--port")
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
# Streamlit says "running" only once the server has answered, so a server that pauses looks idle.
WATCH_REQUESTS = """{
    const send = WebSocket.prototype.send;
    const answered = () => (window.unansweredSince = undefined);
    WebSocket.prototype.send = function (message) {
        if (this.url.includes("_stcore/stream")) {
            window.unansweredSince = performance.now();
            for (const type of ["message", "close"]) this.addEventListener(type, answered);
        }
        return send.call(this, message);
    };
}"""
PAINTED = """({ canvas }, name) => {
    const layer = canvas.painted[name];
    const letters = layer && Array.from(layer.values, (value) => String.fromCharCode(value));
    return layer && [btoa(letters.join("")), layer.height, layer.width];
}"""


def find_chromium():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def launch_chromium(playwright):
    flags = ["--disable-background-networking", "--disable-gpu", "--enable-unsafe-swiftshader"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command=APP, *, port=None, data=None, **options):
    """Run a command that ends in its port flag; yields the address and the process.

    Work is kept in the folder `data`, or else in a temporary one.
    """
    port = port or free_port()
    base = options.get("env", {}).get("STREAMLIT_SERVER_BASE_URL_PATH")
    url = f"http://127.0.0.1:{port}" + (f"/{base}" if base else "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        options["env"] = {**options.get("env", os.environ), FOLDER_VARIABLE: str(data or temporary)}
        server = subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL, **options)
        try:
            deadline = time.monotonic() + 90
            while not is_up(url):
                assert server.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(0.1)
            yield url, server
        finally:
            server.kill()
            server.wait()


def is_up(url):
    with suppress(OSError), urllib.request.urlopen(f"{url}/_stcore/health", timeout=1):
        return True
    return False


def decode(content):
    return np.array(Image.open(io.BytesIO(content)))


class Visitor:
    def __init__(self, browser, url, size=(1366, 768), **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        self.context.add_init_script(WATCH_REQUESTS)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.stage = self.page.locator(".stage")
        self.open(url)

    def open(self, url):
        self.page.goto(url)
        self.page.get_by_role("heading", level=1).wait_for()
        self.settle()

    def settle(self):
        """Wait until the app has been idle, with no stroke unconfirmed, for a moment."""
        self.page.evaluate("window.idleFrames = 0")
        self.page.wait_for_function(
            """() => {
                const state = document.querySelector(".stApp")?.dataset.testScriptState;
                const isLoading = [...document.querySelectorAll(".stBidiComponent *")]
                    .map((host) => (host.shadowRoot ?? host).querySelector("[data-module]"))
                    .some((root) => root && (root.mounted?.drawnTurn ?? -1) !== root.mounted?.turn);
                const isSaving = window.segmentationOutbox?.events.length !== 0;
                const isAsking = performance.now() - window.unansweredSince < 10000;
                if (state !== "notRunning" || isSaving || isLoading || isAsking)
                    window.idleFrames = 0;
                return ++window.idleFrames > 20;
            }"""
        )
        assert self.page.get_by_test_id("stException").count() == 0

    def go(self, title):
        if title in TOOLS.values():
            self.page.get_by_role("button", name="Tools").last.click()
        name = re.compile(rf"^(\d · )?{re.escape(title)}$")
        links = self.page.locator("[data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink]")
        links.filter(has_text=name, visible=True).last.click()
        self.page.wait_for_function("title => document.title.startsWith(title)", arg=title)
        self.settle()

    def press(self, name, role="button"):
        self.page.get_by_role(
            role, name=re.compile(rf"(^|\s){re.escape(name)}($|\s+ARI)")
        ).first.click()
        self.settle()

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label, exact=True)
        menu.scroll_into_view_if_needed()
        self.settle()  # Scrolling closes an open menu.
        menu.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def drag(self, *points, button="left"):
        """Move through points given as fractions of the picture, with the button held."""
        self.stage.scroll_into_view_if_needed()
        box = self.stage.locator(".sheet").bounding_box()
        for index, (x, y) in enumerate(points):
            self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if index == 0:
                self.page.mouse.down(button=button)
        self.page.mouse.up(button=button)

    def draw(self, tool, *points):
        self.page.locator(f"[data-tool={tool}]").click()
        self.drag(*points)
        self.settle()

    def slider(self, label):
        return self.page.get_by_role("slider", name=label).and_(self.page.locator(".track")).first

    def slide(self, label, fraction):
        """Take a slider to a fraction of its length, and let go."""
        track = self.slider(label)
        track.hover()  # This waits until nothing hides it, such as a fold that is still opening.
        box = track.locator(".rail").bounding_box()
        self.page.mouse.click(box["x"] + fraction * box["width"], box["y"] + box["height"] / 2)

    def upload(self, label, name, content):
        uploader = self.page.get_by_test_id("stFileUploader").filter(has_text=label)
        field = uploader.locator("input[type=file]").element_handle()
        field.set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        )
        self.page.wait_for_function("field => !field.isConnected", arg=field)
        self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=label, exact=True).last.click()
        self.download_name = started.value.suggested_filename
        return started.value.path().read_bytes()

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    @property
    def shows(self):
        """The settings of the mask on the canvas."""
        return self.stage.get_attribute("data-shows")

    def layer(self, name):
        """The labels or the scribbles that the canvas has painted last, or None."""
        layer = self.stage.evaluate(PAINTED, name)
        return layer and np.frombuffer(base64.b64decode(layer[0]), np.uint8).reshape(layer[1:])

    @property
    def labels(self):
        return self.layer("labels")

    @property
    def scribbles(self):
        return self.layer("scribbles")

    @property
    def overlay(self):
        """The labels and the scribbles in one array, for comparing one screen with another."""
        labels = self.labels
        return 16 * self.scribbles + (0 if labels is None else labels)

    def shows_mask(self, mask):
        return bool(self.shows) and np.array_equal(self.labels == 1, mask)
