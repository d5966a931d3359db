"""The server's half of `frontend/tab.js`: it takes in the browser's events, and confirms them."""

import streamlit as st

from segmentation.ui.state import store
from segmentation.ui.state.events import apply_events
from segmentation.ui.state.session import show, tab
from segmentation.ui.widgets.components import component
from segmentation.ui.widgets.text import plain

_component = component("tab", "outbox.js", isolate_styles=False)


def receive_events() -> bool:
    """Whether any were new."""
    current, message = tab(), st.session_state.get("connection", {}).get("message")
    if not isinstance(message, dict) or message == current.last_message:
        return False
    ids, problems = apply_events(current.workspace, message.get("events"))
    if current.is_guess:
        show(current.workspace.open(message.get("document")) or current.document)
    for problem in dict.fromkeys(problems):
        st.toast(plain(problem), icon=":material/error:", duration="long")
    current.confirmed, current.last_message = ids, message
    return bool(ids)


def confirm_events() -> None:
    current = tab()
    data = {
        "confirmed": current.confirmed,
        "document": current.document.id,
        "isGuess": current.is_guess,
        "session": current.session,
        "isLasting": store.has_flag(current.workspace.folder, store.LASTING),
    }
    _component(key="connection", data=data, on_message_change=lambda: None)
