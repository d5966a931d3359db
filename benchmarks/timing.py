"""Timing and reporting, shared by the benchmarks."""

import itertools
import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def seconds(work: Callable[..., Any], *arguments: Any, repeats: int = 1) -> tuple[float, Any]:
    """The shortest time of `work(*arguments)`, and what it returned."""
    best, result = float("inf"), None
    for _ in range(repeats):
        start = time.perf_counter()
        result = work(*arguments)
        best = min(best, time.perf_counter() - start)
    return best, result


def peak_bytes(work: Callable[..., Any], *arguments: Any) -> int:
    """All that is allocated at once, whether it is touched or not, besides the arguments."""
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print Markdown, ready for the manual."""
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
