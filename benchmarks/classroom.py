"""A hundred visitors go through the pages together, while a bystander draws.

python -m benchmarks.classroom [VISITORS]
"""

import io
import multiprocessing
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from PIL import Image

from benchmarks.remote_visitor import RemoteVisitor
from benchmarks.timing import print_table, seconds
from segmentation import load_project, segment
from segmentation.projects.marks import Stroke
from segmentation.ui.navigation import TITLES
from segmentation.ui.state.workspace import Workspace
from tests.browser.driver import serving
from tests.browser.network import slow_network

ROUND_TRIP_SECONDS = 0.1
READING_SECONDS = 10  # Each visitor draws at a random moment within this time after a page opens.
PAGES = ["" if name == "start" else name for name in TITLES]
SAMPLE = "sample=coffee"


def random_stroke(rng: random.Random) -> dict[str, Any]:
    points = [(rng.uniform(0.85, 1), rng.random()) for _ in range(2)]
    return {"kind": "background", "width": 0.015, "points": points}


def attend(url: str, number: int, together: threading.Barrier) -> list[tuple[int, bytes, bytes]]:
    """Returns each pair of downloads, with the number of strokes drawn until then."""
    rng, downloads = random.Random(number), []
    strokes: Counter[str] = Counter()  # By experiment, because a lesson's step has its own.
    try:
        visitor = RemoteVisitor(url)
        for index, page in enumerate(PAGES):
            together.wait()
            visitor.open(page, "" if index else SAMPLE)
            if visitor.has_canvas:
                time.sleep(READING_SECONDS * rng.random())
                visitor.act(random_stroke(rng))
                visitor.finish_page()
                strokes[visitor.document] += 1
            if page in ("graph_cut", PAGES[-1]):
                project, mask = map(visitor.download, ("project.zip", "mask.png"))
                downloads.append((strokes[visitor.document], project, mask))
    except BaseException:
        together.abort()
        raise
    return downloads


def is_right(strokes: int, project_file: bytes, mask_file: bytes) -> bool:
    project = load_project(io.BytesIO(project_file))
    mask = segment(project.pixels, project.scribbles, project.settings, project.max_side).mask
    is_whole = sum(isinstance(mark, Stroke) for mark in project.experiment.marks) == strokes
    return is_whole and np.array_equal(np.array(Image.open(io.BytesIO(mask_file))) > 0, mask)


def stand_by(url: str, round_trip: float, stop: Any, results: Any) -> None:
    """Draw and undo until told to stop. It has a process of its own, so that its clock is true."""
    rng, times = random.Random(-1), list[float]()
    with slow_network(url, round_trip) as network:
        (visitor := RemoteVisitor(network.url)).open("graph_cut", SAMPLE)
        while len(times) < 20 or not stop.is_set():
            times.append(visitor.act(random_stroke(rng)))
            time.sleep(0.4)
            visitor.act({"kind": "undo"})
            time.sleep(0.4)
    results.put(times)


def with_bystander(url: str, round_trip: float, work: Any) -> tuple[list[float], Any]:
    """The times of the bystander's strokes during `work`, and what that returned."""
    processes = multiprocessing.get_context("spawn")
    stop, results = processes.Event(), processes.Queue()
    processes.Process(target=stand_by, args=(url, round_trip, stop, results), daemon=True).start()
    time.sleep(4)  # It imports the package first.
    outcome = work()
    stop.set()
    return results.get(timeout=120), outcome


def lesson(url: str, visitors: int) -> list[tuple[int, bytes, bytes]]:
    together = threading.Barrier(visitors)
    with slow_network(url, ROUND_TRIP_SECONDS) as network, ThreadPoolExecutor(visitors) as pool:
        lessons = [pool.submit(attend, network.url, n, together) for n in range(visitors)]
    for each in lessons:  # The first real failure, not those that it caused.
        if not isinstance(each.exception(), threading.BrokenBarrierError):
            each.result()
    return [download for each in lessons for download in each.result()]


def cpu_for_one_more_visitor(url: str, server: psutil.Process, page: str) -> float:
    RemoteVisitor(url).open(page)
    visitors = [RemoteVisitor(url) for _ in range(20)]
    before = sum(server.cpu_times()[:2])
    for visitor in visitors:
        visitor.open(page)
    return (sum(server.cpu_times()[:2]) - before) / len(visitors)


def seconds_to_save_a_stroke() -> float:
    stroke = Stroke(1, tuple((x, 0.5) for x in np.linspace(0, 1, 100).round(4)), 0.01)
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        document = Workspace(Path(folder)).on_sample("coffee")
        return float(np.median([seconds(document.edit, None, stroke)[0] for _ in range(200)]))


def main(visitors: int = 100) -> None:
    with serving() as (url, process):
        server = psutil.Process(process.pid)
        for page in PAGES:  # The server warms up meanwhile.
            RemoteVisitor(url).open(page)
        cpu = [cpu_for_one_more_visitor(url, server, page) for page in PAGES]
        print_table(
            ("Page", "CPU time for one more visitor", "Against Start"),
            [
                (title, f"{1000 * each:.0f} ms", f"{each / cpu[0]:.1f}×")
                for title, each in zip(TITLES.values(), cpu, strict=True)
            ],
        )
        direct = np.median(with_bystander(url, 0, lambda: None)[0])
        saving = seconds_to_save_a_stroke()
        print_table(
            ("A stroke with no network delay", "Saving it", "Share"),
            [(f"{1000 * direct:.0f} ms", f"{1000 * saving:.2f} ms", f"{saving / direct:.1%}")],
        )
        alone = np.median(with_bystander(url, ROUND_TRIP_SECONDS, lambda: None)[0])
        times, (took, downloads) = with_bystander(
            url, ROUND_TRIP_SECONDS, lambda: seconds(lesson, url, visitors)
        )
        memory = server.memory_info().rss
    median, slow = np.percentile(times, (50, 95))
    row = {
        "Stroke alone": f"{1000 * alone:.0f} ms",
        "In class, median": f"{1000 * median:.0f} ms",
        "95th percentile": f"{1000 * slow:.0f} ms ({slow / alone:.1f}×)",
        "Right downloads": f"{2 * sum(is_right(*each) for each in downloads)} of {4 * visitors}",
        "The whole lesson": f"{took:.0f} s",
        "Server's memory": f"{memory / 2**30:.1f} GB",
    }
    print_table(list(row), [list(row.values())])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
