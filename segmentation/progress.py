"""How slow work reports its progress, and how it is cancelled.

Slow loops call `report` between slices of work. Whoever waits for them installs a listener with
`listening`, and cancels the work by raising an exception from it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(activity: str, fraction_done: float | None = None) -> None:
    if listener := _listener.get():
        listener(activity, fraction_done)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
