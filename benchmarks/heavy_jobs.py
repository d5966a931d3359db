"""The server's memory, and a bystander's strokes, while visitors ask for the heaviest jobs.

python -m benchmarks.heavy_jobs [WALLPAPER_FOLDER]
"""

import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from PIL import Image, ImageCms
from playwright.sync_api import sync_playwright

from benchmarks import photographs
from benchmarks.classroom import SAMPLE, with_bystander
from benchmarks.remote_visitor import RemoteVisitor
from benchmarks.timing import print_table, seconds
from segmentation.workflows.samples import PHOTOGRAPHS
from tests.browser.driver import Visitor, launch_chromium, serving

VISITORS = 10


def save_as_a_phone_would(wallpapers: Path, path: Path) -> None:
    """48 megapixels, held upright, with a colour profile."""
    (exif := Image.Exif())[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pixels, _ = next(photographs.large(wallpapers, 48))
    Image.fromarray(pixels).save(path, quality=92, exif=exif, icc_profile=profile)


def upload_at_once(photograph: Path, url: str) -> None:
    with sync_playwright() as playwright:
        browser: Any = launch_chromium(playwright)
        pages = [Visitor(browser, url).page for _ in range(VISITORS)]
        for page in pages:
            uploader = page.get_by_test_id("stFileUploader").filter(has_text="Upload a picture")
            uploader.locator("input[type=file]").set_input_files(photograph)
        for page in pages:
            page.get_by_text("Nothing is marked").wait_for()


def pixel_graphs(url: str) -> None:
    """No two ask for the same result."""

    def ask(number: int) -> None:
        sample = list(PHOTOGRAPHS)[number % len(PHOTOGRAPHS)]
        query = f"sample={sample}&graph=pixels&segments={3 + number // len(PHOTOGRAPHS)}"
        RemoteVisitor(url).open("spectral_cuts", query)

    with ThreadPoolExecutor(VISITORS) as pool:
        list(pool.map(ask, range(VISITORS)))


def pymaxflow(url: str) -> None:
    for lambda1 in 200, 500, 1000:
        RemoteVisitor(url).open("graph_cut", f"{SAMPLE}&solver=pymaxflow&lambda1={lambda1}")


def measure(job: Callable[[str], None]) -> list[str]:
    peak, finished = 0, threading.Event()
    with serving() as (url, process):
        server = psutil.Process(process.pid)

        def watch() -> None:
            nonlocal peak
            while not finished.wait(0.01):
                peak = max(peak, server.memory_info().rss)

        RemoteVisitor(url).open("graph_cut")
        threading.Thread(target=watch).start()
        try:
            times, (took, _) = with_bystander(url, 0, lambda: seconds(job, url))
        finally:
            finished.set()
    strokes = (f"{1000 * each:.0f} ms" for each in (np.median(times), max(times)))
    return [f"{took:.0f} s", f"{peak / 1e9:.2f} GB", *strokes]


def main(wallpapers: Path = Path("/usr/share/backgrounds")) -> None:
    with tempfile.TemporaryDirectory() as folder:
        save_as_a_phone_would(wallpapers, photograph := Path(folder, "phone.jpg"))
        jobs: dict[str, Callable[[str], None]] = {
            "Ten 48 MP uploads at once": partial(upload_at_once, photograph),
            "Ten pixel graphs at once": pixel_graphs,
            "Three slow cuts by PyMaxflow": pymaxflow,
        }
        print_table(
            ("Job", "Time", "Peak memory", "A bystander's stroke, median", "Slowest"),
            ([name, *measure(job)] for name, job in jobs.items()),
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
