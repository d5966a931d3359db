"""What the server does when it starts, and now and then while it runs."""

import asyncio
import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from streamlit import config
from threadpoolctl import threadpool_limits

from segmentation.ui.server import warm_up
from segmentation.ui.server.reference_solver import solve_in_another_process
from segmentation.ui.state import store
from segmentation.ui.state.course import served_course
from segmentation.ui.state.document import UNSAVED
from segmentation.ui.state.visitors import others_can_reach

SECONDS_BETWEEN_SAVES = 5
SAVES_BETWEEN_EXPIRIES = 720


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Idle BLAS threads spin, which takes cores from the browser and from other visitors.
    threadpool_limits(1, "blas")
    # A stroke's thread gives way at each NumPy call, and by default waits 5 ms to go on.
    sys.setswitchinterval(0.0005)
    solve_in_another_process()
    served_course()
    warm_up.start()
    gc.freeze()  # The collector need not walk through the libraries again and again.
    housekeeping = asyncio.create_task(_keep_house())
    print(
        f"Segmentation Lab is at {_address()}. Work is kept in {store.store_folder().parent}.",
        flush=True,
    )
    if not config.get_option("server.headless"):  # Streamlit opens none for an `st.App`.
        threading.Timer(0.5, webbrowser.open, [_address()]).start()
    yield
    housekeeping.cancel()
    _save_unsaved()


def _address() -> str:
    host = config.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    port, base = (config.get_option(f"server.{name}") for name in ("port", "baseUrlPath"))
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{base.strip('/')}"


async def _keep_house() -> None:
    for turn in count():
        if turn % SAVES_BETWEEN_EXPIRIES == 0 and others_can_reach():
            await asyncio.to_thread(store.delete_expired)
        await asyncio.to_thread(_save_unsaved)
        await asyncio.sleep(SECONDS_BETWEEN_SAVES)


def _save_unsaved() -> None:
    for document in list(UNSAVED):
        document.catch_up()
