"""Thirty visitors at once while one exports 12 MP, and one visitor's memory over a long day.

python -m benchmarks.classroom [WALLPAPER_FOLDER]
"""

import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks import photographs
from benchmarks.remote_visitor import RemoteVisitor
from benchmarks.timing import print_table, seconds
from segmentation import GMM, GraphCut, Histogram
from segmentation.figures.overlays import overlay
from segmentation.io.files import encode_jpeg, encode_png
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA2
from segmentation.methods.histogram.settings import BINS
from segmentation.methods.segmenting import segment_scene
from segmentation.ui.state.canvas_events import apply_events
from segmentation.ui.state.workspace import Workspace
from segmentation.ui.widgets.components import data_url
from tests.browser.driver import Visitor, launch_chromium, serving

VISITORS, ACTIONS, SECONDS_APART = 30, 24, 5
PAGES = [
    ("", GraphCut, LAMBDA2),
    ("histograms", Histogram, BINS),
    ("colour_mixtures", GMM, K),
    ("graph_cut", GraphCut, LAMBDA2),
]


class Answer(NamedTuple):
    action: Any  # A stroke, or a slider's value.
    seconds: float
    overlay: str


def attend(visitor: RemoteVisitor, number: int, seconds_apart: float) -> list[Answer]:
    """Strokes and slider moves in turn, which no other visitor makes."""
    rng, parameter, answers = random.Random(number), PAGES[number % len(PAGES)][2], []
    start = time.monotonic() + seconds_apart * rng.random()
    for turn in range(ACTIONS):
        time.sleep(max(0, start + turn * seconds_apart - time.monotonic()))
        action: Any = rng.choice(parameter.stops[2:-2])
        if (turn + number // len(PAGES)) % 2:
            took = visitor.slide(parameter.label, action)
        else:
            points = [(rng.uniform(0.85, 1), rng.random()) for _ in range(2)]
            action = {"id": str(turn), "kind": "background", "width": 0.015, "points": points}
            took = visitor.draw(action)
        answers.append(Answer(action, took, visitor.canvas["overlay"]))
    return answers


def count_wrong(number: int, answers: list[Answer]) -> int:
    """Do the same work alone, and compare each mask."""
    (_, method, parameter), workspace, wrong = PAGES[number % len(PAGES)], Workspace(), 0
    document = workspace.document
    for action, _, shown in answers:
        if isinstance(action, dict):
            apply_events(workspace, [action | {"document": document.id}])
        else:
            document.values[parameter.key] = action
        mask = segment_scene(document.scene, document.settings(method)).mask
        wrong += shown != data_url(encode_png(overlay(document.scene.scribbles, mask)))
    return wrong


def classroom(url: str, exporter: Any) -> None:
    def arrive(number: int) -> RemoteVisitor:
        return RemoteVisitor(url, PAGES[number % len(PAGES)][0])

    alone = [answer.seconds for n in range(len(PAGES)) for answer in attend(arrive(n), n, 0.3)]
    visitors, exports = [arrive(number) for number in range(VISITORS)], []
    with ThreadPoolExecutor(VISITORS) as pool:
        lessons = [pool.submit(attend, each, n, SECONDS_APART) for n, each in enumerate(visitors)]
        while not all(lesson.done() for lesson in lessons):
            exports.append(seconds(exporter.download, "Cut-out")[0])
            time.sleep(SECONDS_APART)
    answers = [lesson.result() for lesson in lessons]  # Raises if any visitor met an error.
    together = [answer.seconds for each in answers for answer in each]
    times = np.median(alone), *np.percentile(together, (50, 95))
    print_table(
        ("Alone, median", "Together, median", "95th percentile", "Ratio", "Wrong masks", "Exports"),
        [
            (
                *(f"{1000 * each:.0f} ms" for each in times),
                f"{times[2] / times[0]:.1f}×",
                f"{sum(map(count_wrong, range(VISITORS), answers))} of {len(together)}",
                f"{len(exports)}, {np.median(exports):.1f} s each",
            )
        ],
    )


def long_day(visitor: Any, server: psutil.Process, upload: bytes) -> None:
    megabytes, rng = [], random.Random(0)
    for number in range(100):
        visitor.upload("Upload a picture", f"{number}.jpg", upload)
        for stroke in range(10):
            visitor.page.locator(f"[data-tool={('foreground', 'background')[stroke % 2]}]").click()
            x, y = rng.random(), rng.random()
            visitor.drag((x, y), (x + 0.1, y))
            visitor.page.wait_for_timeout(150)
        visitor.settle()
        megabytes.append(server.memory_info().rss / 2**20)
    print_table(
        ("Uploads and strokes so far", *(f"{n} and {10 * n}" for n in range(10, 101, 10))),
        [
            (
                "Server's memory, MB",
                *(f"{np.median(ten):.0f}" for ten in np.split(np.array(megabytes), 10)),
            )
        ],
    )


def main(wallpapers: Path = Path("/usr/share/backgrounds")) -> None:
    pixels, scribbles = next(photographs.large(wallpapers, 12))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with serving() as (url, _):
            exporter = Visitor(browser, url)
            exporter.upload("Upload a picture", "large.jpg", encode_jpeg(pixels))
            exporter.upload("Load scribbles", "large.png", encode_scribbles(scribbles))
            classroom(url, exporter)
            exporter.context.close()
        with serving() as (url, server):
            long_day(Visitor(browser, url), psutil.Process(server.pid), encode_jpeg(pixels))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
