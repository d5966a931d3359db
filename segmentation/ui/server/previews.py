"""The socket on which figures follow a drag, without a run of the page.

A request names some figures, and carries the events that the page has not confirmed yet. With an
unfinished move or a pointer it is a preview, which gives way to everyone's committed work.
Without one it is a commit: its result goes into the cache, where the page's run then finds it.
"""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from segmentation import limits
from segmentation.errors import SegmentationError
from segmentation.progress import listening
from segmentation.ui.state.events import apply_events, stroke_of
from segmentation.ui.state.moments import Moment, call, is_call
from segmentation.ui.state.queues import PAGE_RUNS
from segmentation.ui.state.results import can_preview
from segmentation.ui.state.visitors import secret_in, workspace_of
from segmentation.ui.state.workspace import Workspace

Message = dict[str, Any]
# A commit that takes longer than this is no longer hurried by stopping all previews.
URGENT_SECONDS = 0.3

_preview_thread = ThreadPoolExecutor(1, "preview")
_commit_threads = ThreadPoolExecutor(limits.COMMITS_AT_ONCE, "commit")
_commit_starts: dict[object, float] = {}
_sockets: Counter[Path] = Counter()


class DroppedError(Exception):
    """Its text tells the browser why. After "busy", the browser asks again."""


@dataclass
class Job:
    visitor: Workspace
    request: Message
    is_stale: bool = False  # Nobody is waiting for its answer.
    is_needed: bool = False  # A commit is waiting for its result all the same.

    @property
    def is_commit(self) -> bool:
        return not self.request.keys() & {"values", "stroke", "pointer"}


async def previews(socket: WebSocket) -> None:
    secret = secret_in(socket.cookies)
    visitor = workspace_of(secret) if secret else None
    if not (visitor and _has_room_for(visitor)):
        return await socket.close(WS_1008_POLICY_VIOLATION)
    _sockets[visitor.folder] += 1
    answering, job = None, None
    try:
        await socket.accept()
        while (message := await socket.receive())["type"] == "websocket.receive":
            if (request := _parsed(message.get("text") or "")) is None:
                return await socket.close(WS_1008_POLICY_VIOLATION)
            if answering and job:  # Only the newest request is answered.
                job.is_needed = _finishes(request, job.request.get("stroke"))
                answering.cancel()
            job = Job(visitor, request)
            answering = asyncio.create_task(_answer(socket, job))
    finally:
        _sockets.subtract([visitor.folder])
        if not _sockets[visitor.folder]:
            del _sockets[visitor.folder]
        if answering:
            answering.cancel()


def _has_room_for(visitor: Workspace) -> bool:
    is_within_share = _sockets[visitor.folder] < limits.MAX_PREVIEW_SOCKETS_EACH
    return is_within_share and _sockets.total() < limits.MAX_PREVIEW_SOCKETS


def _parsed(text: str) -> Message | None:
    with suppress(ValueError, RecursionError):
        request = json.loads(text) if len(text) <= limits.MAX_PREVIEW_REQUEST_BYTES else {}
        match request:
            case {"number": int(), "figures": list(names)} if all(type(n) is str for n in names):
                return request if isinstance(request.get("values", {}), dict) else None
    return None


def _finishes(request: Message, stroke: Any) -> bool:
    """Whether it commits this very stroke, as when the hand has stopped before letting go."""
    match request.get("events"), stroke:
        case [*_, {"points": committed}], {"points": previewed}:
            return committed == previewed
    return False


async def _answer(socket: WebSocket, job: Job) -> None:
    threads = _commit_threads if job.is_commit else _preview_thread
    answer: Message = {"dropped": "failed"}
    try:
        with _urgent(job.is_commit):
            answer = await asyncio.wrap_future(threads.submit(_compute, job))
    except DroppedError as error:
        answer = {"dropped": str(error)}
    except (SegmentationError, MemoryError):  # The page's own run will say what is wrong.
        answer = {"dropped": "refused"}
    except asyncio.CancelledError:
        job.is_stale = True
        raise
    finally:
        if not job.is_stale:
            with suppress(WebSocketDisconnect, RuntimeError):  # It has just been closed.
                await socket.send_json(answer | {"number": job.request["number"]})


@contextmanager
def _urgent(is_commit: bool) -> Iterator[None]:
    ticket = object()
    if is_commit:
        _commit_starts[ticket] = time.monotonic()
    try:
        yield
    finally:
        _commit_starts.pop(ticket, None)


def _is_committed_work_waiting() -> bool:
    latest = max(_commit_starts.copy().values(), default=-URGENT_SECONDS)
    return time.monotonic() - latest < URGENT_SECONDS or PAGE_RUNS.has_waiting


def _compute(job: Job) -> Message:
    visitor, request, start = job.visitor, job.request, time.monotonic()

    def give_way(*_: object) -> None:
        is_in_the_way = job.is_stale or (not job.is_commit and _is_committed_work_waiting())
        if is_in_the_way and not job.is_needed:
            raise DroppedError("busy")
        if not job.is_commit and time.monotonic() - start > limits.MAX_PREVIEW_SECONDS:
            raise DroppedError("slow")

    give_way()
    confirmed, _ = apply_events(visitor, request.get("events"))
    if not (document := visitor.open(request.get("document"))):
        raise DroppedError("refused")
    stroke = stroke_of(request["stroke"], document) if "stroke" in request else None
    moment = Moment(document, request.get("values"), stroke, _pointer(request))
    if not can_preview(moment.experiment):
        raise DroppedError("slow")
    figures = {}
    with listening(give_way):
        for name in filter(is_call, dict.fromkeys(request["figures"])):
            figures[name] = call(name, moment)
    return {
        "document": document.id,
        "revision": moment.revision,
        "isDraft": moment.is_draft,
        "confirmed": confirmed,
        "figures": figures,
    }


def _pointer(request: Message) -> tuple[float, float]:
    match request.get("pointer", [0, 0]):
        case [int() | float() as x, int() | float() as y] if abs(x) < 1e6 and abs(y) < 1e6:
            return x, y
    raise DroppedError("refused")
