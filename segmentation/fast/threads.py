"""One BLAS thread. More gain little on matrices this small, and spin on a busy machine."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

import scipy.linalg  # noqa: F401 (the controller only sees libraries that are loaded)
from threadpoolctl import ThreadpoolController

_BLAS = ThreadpoolController().select(user_api="blas")
_limit, _lock, _users = ExitStack(), Lock(), 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit holds for the whole process, so the last caller to leave lifts it."""
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_BLAS.limit(limits=1))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()
