"""How long a committed mask takes while a whole class drags λ₂, against one visitor alone.

python -m benchmarks.crowd [VISITORS]
"""

import json
import secrets
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from websockets.sync.client import connect

from benchmarks.remote_visitor import RemoteVisitor
from benchmarks.timing import print_table
from segmentation import GraphCut
from segmentation.ui.state.moments import name_call
from segmentation.ui.widgets.live_data import labelling
from tests.browser.driver import serving

DRAGS = 7
DRAG_SECONDS = 2, 5  # The shortest and the longest.
FRAME_SECONDS, RETRY_SECONDS = 1 / 60, 0.03


class Dragger:
    """It sends what a browser sends: previews, the commit, and then the event for the page."""

    def __init__(self, url: str, seed: int) -> None:
        self.visitor, self.random = RemoteVisitor(url), np.random.default_rng(seed)
        self.visitor.open("graph_cut", "sample=coffee")
        cookie = {"Cookie": self.visitor.socket.request.headers["Cookie"]}  # type: ignore[union-attr]
        address = f"{url.replace('http', 'ws')}/lab/previews"
        self.socket = connect(address, additional_headers=cookie, proxy=None).__enter__()
        self.previews, self.dragged_seconds = 0, 0.0

    def ask(self, **move: Any) -> dict[str, Any]:
        figures = [name_call(labelling, GraphCut)]
        request = {"number": 0, "document": self.visitor.document, "figures": figures}
        self.socket.send(json.dumps(request | move))
        return json.loads(self.socket.recv())

    def any_value(self) -> dict[str, float]:
        return {"lambda2": self.random.uniform(5, 100)}

    def drag(self) -> float:
        """Returns the seconds from the release to its mask."""
        start, seconds = time.perf_counter(), self.random.uniform(*DRAG_SECONDS)
        while (asked := time.perf_counter()) < start + seconds:
            is_answered = "figures" in self.ask(values=self.any_value())
            self.previews += is_answered
            rest = asked + FRAME_SECONDS - time.perf_counter() if is_answered else RETRY_SECONDS
            time.sleep(max(0, rest))
        event = {"kind": "set", "values": self.any_value()}
        numbered = event | {"id": secrets.token_hex(8), "document": self.visitor.document}
        released = time.perf_counter()
        (figure,) = self.ask(events=[numbered])["figures"].values()
        waited = time.perf_counter() - released
        assert repr(numbered["values"]["lambda2"]) in figure["shows"]  # type: ignore[index]
        self.dragged_seconds += released - start
        self.visitor.act(event)
        self.visitor.finish_page()
        return waited


def measure(draggers: list[Dragger]) -> tuple[np.ndarray, float]:
    """Each visitor's waits in milliseconds, and the previews a second that one visitor gets."""
    with ThreadPoolExecutor(len(draggers)) as threads:
        waits = list(threads.map(lambda each: [each.drag() for _ in range(DRAGS)], draggers))
    rates = [each.previews / each.dragged_seconds for each in draggers]
    return 1000 * np.array(waits), float(np.mean(rates))


def main(count: int = 30) -> None:
    with serving() as (url, _):
        first = Dragger(url, seed=0)
        first.drag()
        alone = measure([first])
        crowd = measure([Dragger(url, seed) for seed in range(1, count + 1)])

    def row(waits: np.ndarray, rate: float) -> tuple[Any, ...]:
        times = (
            np.median(waits),
            np.median(waits, axis=1).max(),
            np.percentile(waits, 95),
            waits.max(),
        )
        ratios = (f"{each:.0f} ms ({each / np.median(alone[0]):.1f}×)" for each in times)
        return len(waits), *ratios, f"{rate:.1f}"

    header = "Visitors", "Median", "Unluckiest visitor's median", "95 in 100 within", "Longest"
    print_table((*header, "Previews a second, each"), [row(*alone), row(*crowd)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
