"""What one browser tab is showing. It only points into the store, so losing it loses nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

import streamlit as st

from segmentation.projects.experiment import Experiment
from segmentation.ui.state import store
from segmentation.ui.state.document import Document
from segmentation.ui.state.links import link_part, linked_experiment
from segmentation.ui.state.samples import FIRST_SAMPLE
from segmentation.ui.state.visitors import new_secret, others_can_reach, secret_in, workspace_of
from segmentation.ui.state.workspace import Workspace


@dataclass
class Tab:
    workspace: Workspace
    document: Document
    has_cookie: bool  # Without one, nothing leads back to the work after this session.
    # A new session starts on the visitor's latest work, and the browser may then ask for another.
    is_guess: bool = False
    link: dict[str, str] = field(default_factory=dict)  # The one in the address, already opened.
    link_problems: list[str] = field(default_factory=list)
    has_resumed: bool = False  # Whether that link led to earlier work.
    confirmed: list[str] = field(default_factory=list)  # The ids of the browser's latest events.
    has_acted: bool = False  # Whether this run began with a stroke or a slider move.
    last_message: object = None
    session: str = field(default_factory=new_secret)  # Tells the browser when this is a new one.
    page: str = "start"


def tab() -> Tab:
    return st.session_state["tab"]


def workspace() -> Workspace:
    return tab().workspace


def document() -> Document:
    return tab().document


def show(chosen: Document) -> None:
    """Put another experiment on screen. The address then no longer names the old one's link."""
    current = tab()
    chosen.touch()
    current.document, current.is_guess = chosen, False
    current.link, current.link_problems, current.has_resumed = {}, [], False
    if link := link_part(st.query_params):
        st.query_params.from_dict({k: v for k, v in st.query_params.items() if k not in link})


def open_own(visitor: Workspace, origin: str, start: Callable[[], Experiment]) -> Document:
    """The experiment of a link or a lesson step. Coming back to it finds the work done on it."""
    earlier = visitor.find(lambda summary: summary.origin == origin)
    # Unless there is none, and a lecturer has changed the sample since.
    if earlier and (earlier.history.done or earlier.history.start == start()):
        return earlier
    return visitor.create(start(), origin)


def open_link(visitor: Workspace, query: Mapping[str, str]) -> tuple[Document, list[str]]:
    experiment, problems = linked_experiment(query)
    return open_own(visitor, f"?{urlencode(link_part(query))}", lambda: experiment), problems


def start_run() -> None:
    """Find the visitor and the experiment. Call it before anything else in a run."""
    link = link_part(st.query_params)
    if "tab" not in st.session_state:
        secret = secret_in(st.context.cookies)
        visitor = workspace_of(secret or new_secret())
        first = open_link(visitor, link)[0] if link else _latest(visitor)
        first.touch()
        st.session_state["tab"] = Tab(visitor, first, has_cookie=bool(secret), is_guess=not link)
    current = tab()
    if link and link != current.link:
        current.document, current.link_problems = open_link(current.workspace, link)
        current.is_guess, current.has_resumed = False, bool(current.document.history.done)
        current.document.touch()
    elif not link:
        current.link_problems, current.has_resumed = [], False
    current.link = link
    if not current.workspace.open(current.document.id):  # It has been deleted.
        show(_latest(current.workspace))
    if not (others_can_reach() or store.has_flag(current.workspace.folder, store.PERMANENT)):
        store.set_flag(current.workspace.folder, store.LASTING)
        store.set_flag(current.workspace.folder, store.PERMANENT)


def _latest(visitor: Workspace) -> Document:
    return visitor.find(lambda _: True) or visitor.on_sample(FIRST_SAMPLE)
