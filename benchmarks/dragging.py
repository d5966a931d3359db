"""How closely the mask follows a slider or the brush while it moves, in Chromium.

python -m benchmarks.dragging [SAMPLE]
"""

import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.timing import print_table
from tests.browser.driver import Visitor, launch_chromium, serving

SECONDS = 4
# Each slider's page, its label, and how many times a second the hand crosses its whole track.
SLIDERS = (
    ("Histograms", "Bins", 0.5),
    ("Histograms", "Smoothing σ", 0.5),
    ("Colour mixtures", "Components K", 4),
    ("Graph cut", "λ₁", 0.5),
    ("Graph cut", "λ₂", 0.5),
)
BRUSH_PAGES = ("Histograms", "Colour mixtures", "Graph cut", "Cut out")

# For each frame that shows a new result: how long ago the hand made the move that it answers.
RECORDER = """async (stage) => {
    const root = stage.closest("[data-module]");
    const { hub } = await import(new URL(`${root.dataset.folder}/live/hub.js`, document.baseURI));
    const [movedAt, lags] = [new Map(), []];
    let pointerAt, previewAt, last = root.mounted.drawn.number;
    for (const type of ["pointerrawupdate", "pointermove"])
        addEventListener(type, (event) => (pointerAt = event.timeStamp), { capture: true });
    hub.preview = (draft) => {
        previewAt = pointerAt;
        hub.constructor.prototype.preview.call(hub, draft);
    };
    hub.socket.send = (request) => {
        movedAt.set(request.number, previewAt);
        hub.socket.constructor.prototype.send.call(hub.socket, request);
    };
    const look = () => {
        const { number, isDraft } = root.mounted.drawn;
        if (isDraft && number !== last) lags.push(performance.now() - movedAt.get(number));
        last = number;
        if (window.lags === lags) requestAnimationFrame(look);
    };
    window.lags = lags;
    look();
}"""


def follow(visitor: Any, path: Callable[[float], tuple[float, float]]) -> tuple[str, str, str]:
    """Drag along a path, which gives a place on screen for each time."""
    mouse = visitor.page.mouse
    mouse.move(*path(0))
    mouse.down()
    visitor.page.wait_for_timeout(200)
    visitor.stage.evaluate(RECORDER)
    start = time.perf_counter()
    while (now := time.perf_counter() - start) < SECONDS:
        mouse.move(*path(now))
    lags = visitor.page.evaluate("window.lags")
    mouse.up()
    visitor.page.keyboard.press("Control+z")
    visitor.settle()
    median, slow = np.percentile(lags, (50, 90))
    return f"{len(lags) / now:.0f}", f"{median:.0f} ms", f"{slow:.0f} ms"


def along(box: dict[str, float], crossings: float) -> Callable[[float], tuple[float, float]]:
    return lambda t: (box["x"] + box["width"] * abs((t * crossings + 1) % 2 - 1), box["y"] + 1)


def down_the_side(box: dict[str, float]) -> Callable[[float], tuple[float, float]]:
    return lambda t: (
        box["x"] + box["width"] * (0.92 + 0.05 * np.sin(4 * t)),
        box["y"] + box["height"] * (0.1 + 0.8 * t / SECONDS),
    )


def rows(visitor: Any) -> Iterator[tuple[str, ...]]:
    for page, label, crossings in SLIDERS:
        visitor.go(page)
        box = visitor.slider(label).locator(".rail").bounding_box()
        yield page, label, *follow(visitor, along(box, crossings))
    for page in BRUSH_PAGES:
        visitor.go(page)
        visitor.page.locator("[data-tool=background]").click()
        yield page, "The brush", *follow(visitor, down_the_side(visitor.stage.bounding_box()))


def main(sample: str = "coffee") -> None:
    with sync_playwright() as playwright, serving() as (url, _):
        visitor = Visitor(launch_chromium(playwright), f"{url}/?sample={sample}")
        header = "Page", "Dragged", "Masks a second", "Median lag", "9 in 10 within"
        print_table(header, rows(visitor))


if __name__ == "__main__":
    main(*sys.argv[1:])
