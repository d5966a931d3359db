"""Taking turns, so that a whole class can neither fill the memory nor hold up anyone's stroke."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from segmentation.errors import SegmentationError
from segmentation.limits import HEAVY_JOBS_AT_ONCE, LIGHT_JOB_PIXELS, MAX_WAITING_JOBS
from segmentation.progress import report
from segmentation.tuning import release_memory


class Queue:
    """First come, first served. A turn that outlasts `turn_seconds` no longer holds up the next."""

    def __init__(
        self,
        at_once: int,
        turn_seconds: float = math.inf,
        tidy_up: Callable[[], None] = lambda: None,
    ) -> None:
        self.at_once, self.turn_seconds, self.tidy_up = at_once, turn_seconds, tidy_up
        self._waiting: list[threading.Event] = []
        self._ends: dict[threading.Event, float] = {}
        self._lock = threading.Lock()
        self._is_inside = ContextVar("is_inside", default=False)

    def __len__(self) -> int:
        return len(self._waiting) + len(self._ends)

    @property
    def is_my_turn(self) -> bool:
        return self._is_inside.get()

    @property
    def has_waiting(self) -> bool:
        return bool(self._waiting)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait, reporting the place in the queue. A job within a job needs no second turn."""
        if self.is_my_turn:
            yield
            return
        ticket = threading.Event()
        with self._lock:
            if len(self._waiting) >= MAX_WAITING_JOBS:
                raise SegmentationError("The server is too busy. Try again in a minute.")
            self._waiting.append(ticket)
        inside = self._is_inside.set(True)
        try:
            while (place := self._admit(ticket)) and not ticket.wait(0.2):
                report(f"The server is busy. You are number {place} in the queue", 0)
            yield
        finally:
            self._is_inside.reset(inside)
            self.tidy_up()
            with self._lock:
                if self._ends.pop(ticket, None) is None and ticket in self._waiting:
                    self._waiting.remove(ticket)
            self._admit(ticket)

    def _admit(self, ticket: threading.Event) -> int:
        """Give out the free turns, and return the ticket's place: 0 if it is not waiting."""
        with self._lock:
            now = time.monotonic()
            self._ends = {holder: end for holder, end in self._ends.items() if end > now}
            while self._waiting and len(self._ends) < self.at_once:
                self._ends[first := self._waiting.pop(0)] = now + self.turn_seconds
                first.set()
            return self._waiting.index(ticket) + 1 if ticket in self._waiting else 0


# Decoding and exporting at full size, and slow solves. Each may take hundreds of megabytes.
HEAVY_JOBS = Queue(HEAVY_JOBS_AT_ONCE, tidy_up=release_memory)
# Building pages. Python runs one thread at a time, so a stroke, which skips this queue, is answered
# quickly only if few other threads want to run.
PAGE_RUNS = Queue(1, turn_seconds=0.5)


def job_on(shape: tuple[int, ...], otherwise: Queue | None = None) -> AbstractContextManager[None]:
    """A turn among the heavy jobs, if a picture of this shape is large."""
    queue = HEAVY_JOBS if shape[0] * shape[1] > LIGHT_JOB_PIXELS else otherwise
    return nullcontext() if queue is None else queue.turn()
