"""From letting go of the pointer to the committed mask on screen, in Chromium.

python -m benchmarks.latency [--large WALLPAPER_FOLDER | --classes]
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import photographs
from benchmarks.timing import print_table
from segmentation.io.files import encode_jpeg
from segmentation.io.scribble_files import encode_scribbles
from segmentation.locations import APP_FOLDER
from tests.browser.driver import Visitor, launch_chromium, serving

REPEATS = 9
SLIDERS = {
    "Histograms": "Bins",
    "Colour mixtures": "Components",
    "Graph cut": "λ₂",
    "Cut out": "Smoothness",
}
MORE_CLASSES = (
    [[(0.38, 0.38), (0.47, 0.33), (0.58, 0.37), (0.48, 0.43), (0.47, 0.33)]],
    [
        [(0.34, 0.17), (0.42, 0.08), (0.5, 0.07), (0.6, 0.12), (0.65, 0.24)],
        [(0.42, 0.24), (0.55, 0.2)],
    ],
)

# The time until the first frame after the release in which `isAnswered` holds.
STOPWATCH = """(stage) => {
    const mounted = stage.closest("[data-module]")?.mounted;
    const before = mounted ? mounted.drawn.revision : stage.dataset.shows;
    const isAnswered = mounted
        ? () => mounted.drawn.revision > before && !mounted.drawn.isDraft
        : () => stage.dataset.shows !== before;
    window.took = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        const look = () => isAnswered()
            ? resolve(performance.now() - timeStamp) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { capture: true, once: true }));
}"""


def median_time(visitor: Any, act: Callable[[int], Any], settle: Callable[[], Any]) -> float:
    times = []
    for repeat in range(REPEATS + 1):
        visitor.stage.evaluate(STOPWATCH)
        act(repeat)
        times.append(visitor.page.evaluate("window.took"))
        settle()
    return float(np.median(times[1:]))


def stroke_time(visitor: Any, tool: str = "background", moves: int = 1) -> float:
    """A short stroke is one move. A long one is released at full speed, while a preview runs."""

    def stroke(repeat: int) -> None:
        x, y = 0.9 + 0.08 * np.random.default_rng().random(), 0.15 + 0.05 * repeat
        visitor.drag(*((x + 0.002 * n, y + 0.03 * n) for n in range(moves + 1)))

    visitor.page.locator(f"[data-tool={tool}]").click()
    time = median_time(visitor, stroke, visitor.settle)
    for _ in range(REPEATS + 1):  # So that each page starts from the same scribbles.
        visitor.page.keyboard.press("Control+z")
    visitor.settle()
    return time


def slider_time(visitor: Any, label: str) -> float:
    """Each click is on a value that has not been computed before."""
    time = median_time(visitor, lambda n: visitor.slide(label, n / REPEATS), visitor.settle)
    for _ in range(REPEATS + 1):
        visitor.page.keyboard.press("Control+z")
    visitor.settle()
    return time


def empty_page_time(browser: Any) -> float:
    command = sys.executable, "-m", "streamlit", "run", "benchmarks/empty_page.py"
    # From the project's folder, so that it has the app's own Streamlit settings.
    with serving((*command, "--server.headless=true", "--server.port"), cwd=APP_FOLDER) as (url, _):
        page = browser.new_page()
        page.goto(url)
        visitor = argparse.Namespace(page=page, stage=page.locator(".stage[data-shows]"))
        box = visitor.stage.bounding_box()
        time = median_time(
            visitor,
            lambda _: page.mouse.click(box["x"] + 9, box["y"] + 9),
            lambda: page.wait_for_timeout(300),
        )
        page.close()
        return time


def scribble_pages(visitor: Any, floor: float) -> Iterator[tuple[str, ...]]:
    for title, slider in SLIDERS.items():
        visitor.go(title)
        times = stroke_time(visitor), stroke_time(visitor, moves=8), slider_time(visitor, slider)
        yield title, *(f"{time:.0f} ms ({time / floor:.1f}×)" for time in times)


def four_classes(visitor: Any) -> Iterator[tuple[str, ...]]:
    """The same strokes on Coffee, before and after the drink and the cup become classes."""
    with_two = {}
    for title in SLIDERS:
        visitor.go(title)
        with_two[title] = stroke_time(visitor)
    for strokes in MORE_CLASSES:
        visitor.press("Add a class")
        for points in strokes:
            visitor.drag(*points)
    visitor.settle()
    for title, two in with_two.items():
        visitor.go(title)
        assert len(np.unique(visitor.labels)) == 4
        four = stroke_time(visitor)
        yield title, f"{two:.0f} ms", f"{four:.0f} ms ({four / two:.1f}×)"


def main(large: Path | None, classes: bool) -> None:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        floor = empty_page_time(browser)
        print(f"A page that computes nothing: {floor:.0f} ms\n")
        with serving() as (url, _):
            visitor = Visitor(browser, f"{url}/?sample=coffee")
            if large:
                pixels, scribbles = next(photographs.large(large, 12))
                visitor.upload("Upload a picture", "large.jpg", encode_jpeg(pixels))
                visitor.upload("Load scribbles", "large.png", encode_scribbles(scribbles))
            if classes:
                print_table(("Page", "Two classes", "Four classes"), four_classes(visitor))
            else:
                print_table(
                    ("Page", "Short stroke", "Long stroke", "Slider"),
                    scribble_pages(visitor, floor),
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=Path, help="work on a 12-megapixel photograph from here")
    parser.add_argument("--classes", action="store_true", help="compare four classes with two")
    main(**vars(parser.parse_args()))
