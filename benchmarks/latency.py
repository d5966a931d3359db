"""From letting go of the pointer to the answer on screen, in Chromium.

python -m benchmarks.latency [WALLPAPER_FOLDER]
"""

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

REPEATS = 12
SLIDERS = {"Start": "λ₂", "Histograms": "Bins", "Colour mixtures": "Components", "Graph cut": "λ₂"}

# JavaScript for something that changes once the answer is shown.
CANVAS = "document.querySelector('.st-key-canvas [data-testid*=Isolated]').shadowRoot"
MASK = f"{CANVAS}.querySelector('.overlay').src + {CANVAS}.querySelector('.stage').dataset.shows"
SENTENCE = "document.querySelector('.stMain').textContent.match(/Why this pixel.{90}/)[0]"
CHART = "(image => image.complete ? image.src : before)(document.querySelector('[alt*=step]'))"
STOPWATCH = """() => {
    let before = null;
    const answer = () => ANSWER;
    before = answer();
    window.took = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => {
        const look = () => answer() === before
            ? requestAnimationFrame(look) : resolve(performance.now() - timeStamp);
        requestAnimationFrame(look);
    }, { capture: true, once: true }));
}"""


def median_time(visitor: Any, act: Callable[[int], Any], answer: str = MASK) -> float:
    times = []
    for repeat in range(REPEATS + 1):
        visitor.page.evaluate(STOPWATCH.replace("ANSWER", answer))
        act(repeat)
        times.append(visitor.page.evaluate("window.took"))
        visitor.settle()
    return float(np.median(times[1:]))


def stroke_and_slider(visitor: Any, slider: str) -> tuple[float, float]:
    def stroke(repeat: int) -> None:
        x, y = 0.9 + 0.08 * np.random.default_rng().random(), 0.15 + 0.05 * repeat
        visitor.drag((x, y), (x + 0.01, y + 0.03))

    visitor.page.locator("[data-tool=background]").click()
    stroke_time = median_time(visitor, stroke)
    for _ in range(REPEATS + 1):  # So that each page starts from the same scribbles.
        visitor.page.keyboard.press("Control+z")
    visitor.slide(slider, 0.3)
    visitor.settle()
    return stroke_time, median_time(visitor, lambda n: visitor.slide(slider, (0.65, 0.45)[n % 2]))


def scribble_pages(visitor: Any) -> Iterator[tuple[float, float]]:
    for title, slider in SLIDERS.items():
        visitor.go(title)
        yield stroke_and_slider(visitor, slider)


def teaching_actions(visitor: Any) -> Iterator[tuple[str, float]]:
    def click(name: str) -> None:
        visitor.page.get_by_role("button", name=name, exact=True).click()

    def pick(repeat: int) -> None:
        visitor.drag(((0.25, 0.3), (0.9, 0.8))[repeat % 2], button="right")

    visitor.go("Graph cut")
    yield "Why this pixel?", median_time(visitor, pick, SENTENCE)
    visitor.go("Sweeps")
    yield "A choice in a sweep", median_time(visitor, lambda n: click(f"λ₂ = {(80, 30)[n % 2]}"))
    visitor.go("Inside the cut")
    visitor.press("4. Flow, step by step", role="tab")
    visitor.press("5", role="radio")
    yield (
        "A step of a 5 × 5 flow",
        median_time(visitor, lambda n: click(("Next", "Next", "Back")[n % 3]), CHART),
    )
    visitor.go("Cut out")
    yield "A stroke on Cut out", stroke_and_slider(visitor, "Smoothness")[0]


def main(wallpapers: Path = Path("/usr/share/backgrounds")) -> None:
    pixels, scribbles = next(photographs.large(wallpapers, 12))
    streamlit = sys.executable, "-m", "streamlit", "run", "benchmarks/empty_page.py"
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        # From the project's folder, so that it has the app's own Streamlit settings.
        with serving((*streamlit, "--server.headless=true", "--server.port"), cwd=APP_FOLDER) as (
            url,
            _,
        ):
            floor = np.array(stroke_and_slider(Visitor(browser, url), "Anything"))
        with serving() as (url, _):
            visitor = Visitor(browser, url)
            sample = list(scribble_pages(visitor))
            teaching = list(teaching_actions(visitor))
            visitor.context.close()
            visitor = Visitor(browser, url)
            visitor.upload("Upload a picture", "large.jpg", encode_jpeg(pixels))
            visitor.upload("Load scribbles", "large.png", encode_scribbles(scribbles))
            large = list(scribble_pages(visitor))

    def against(times: Any, others: Any) -> Iterator[str]:
        return (
            f"{time:.0f} ms ({time / other:.1f}×)"
            for time, other in zip(times, others, strict=True)
        )

    print_table(
        ("Page", "Stroke", "Slider", "Stroke, 12 MP", "Slider, 12 MP"),
        [
            ("Computes nothing", *(f"{time:.0f} ms" for time in floor), "", ""),
            *(
                (title, *against(small, floor), *against(big, small))
                for title, small, big in zip(SLIDERS, sample, large, strict=True)
            ),
        ],
    )
    print_table(
        ("Action", "Time"), [(name, *against([time], [floor.min()])) for name, time in teaching]
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
