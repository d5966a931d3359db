"""One cache of results and figures for all visitors, so that a class computes each only once.

Scenes and results are told apart by identity, and visitors hold the same scene only while it is an
undrawn sample. So nothing private is shared, and an entry goes as soon as its scene does.
"""

import dataclasses
import hashlib
import threading
import weakref
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache
from scipy import sparse

from segmentation.limits import CACHE_BYTES
from segmentation.progress import report
from segmentation.ui.state.queues import HEAVY_JOBS

Function = TypeVar("Function", bound=Callable[..., Any])
ENTRY_BYTES = 2000  # About what any entry takes besides its arrays.


@dataclasses.dataclass(eq=False)
class _Entry:
    value: Any
    size: int
    watchers: list[weakref.ref[Any]]  # Each reports the death of one of the arguments.


_entries: LRUCache[Hashable, _Entry] = LRUCache(CACHE_BYTES, lambda entry: entry.size)
_computing: dict[Hashable, threading.Event] = {}
_orphaned: deque[Hashable] = deque()
_lock = threading.Lock()


def shared(function: Function) -> Function:
    """Cache a pure function. Whoever asks for a result that is being computed waits for it.

    Everyone gets the same object, so it must not be changed.
    """

    @wraps(function)
    def cached(*arguments: Any, **options: Any) -> Any:
        owners: list[Any] = []
        key = function, _fingerprint((arguments, options), owners)
        while True:
            with _lock:
                while _orphaned:
                    _entries.pop(_orphaned.popleft(), None)
                if entry := _entries.get(key):
                    return entry.value
                if (finished := _computing.get(key)) is None:
                    finished = _computing[key] = threading.Event()
                    break
            if HEAVY_JOBS.is_my_turn:  # The other thread may be waiting for this very turn.
                return function(*arguments, **options)
            while not finished.wait(0.1):
                report("Working")  # So that a visitor who has moved on stops waiting.
        try:
            value = function(*arguments, **options)
            watchers = [weakref.ref(each, lambda _: _orphaned.append(key)) for each in owners]
            size = min(ENTRY_BYTES + _bytes_in(value, set()), CACHE_BYTES)
            with _lock:
                _entries[key] = _Entry(value, size, watchers)
            return value
        finally:
            with _lock:
                del _computing[key]
            finished.set()

    return cast(Function, cached)


def _fingerprint(value: Any, owners: list[Any]) -> Any:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, hashlib.sha256(np.ascontiguousarray(value).data).digest()
    if isinstance(value, tuple | list):
        return type(value), *(_fingerprint(each, owners) for each in value)
    if isinstance(value, Mapping):
        return _fingerprint(list(value.items()), owners)
    if type(value).__hash__ is object.__hash__ and type(value).__weakrefoffset__:
        owners.append(value)
        return weakref.ref(value)
    return type(value), value  # 1, 1.0 and True are equal, but are not printed alike.


def _bytes_in(value: Any, seen: set[int]) -> int:
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, bytes | str):
        return len(value)
    if (dataclasses.is_dataclass(value) and not isinstance(value, type)) or sparse.issparse(value):
        value = vars(value)
    parts = list(value.values()) if isinstance(value, dict) else value
    return sum(_bytes_in(part, seen) for part in parts) if isinstance(parts, tuple | list) else 0
