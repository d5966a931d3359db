"""Your work: the visitor's experiments, how long they are kept, and how to delete them."""

import time

import streamlit as st

from segmentation.limits import KEPT_DAYS
from segmentation.ui.panels.picture_menu import name_in_lists, open_experiment
from segmentation.ui.state import store
from segmentation.ui.state.session import document, workspace
from segmentation.ui.state.visitors import others_can_reach
from segmentation.ui.state.workspace import Summary
from segmentation.ui.widgets.text import plain

KEEP = "Keep my work on this device"


def your_work() -> None:
    fold = st.popover("Your work", icon=":material/folder:", key="your-work", on_change="rerun")
    _remind_once()
    if not fold.open:
        st.session_state.pop("deleting", None)
        return
    with fold.container(width=520):
        _how_work_is_kept()
        summaries = [summary for summary in workspace().summaries() if summary.holds_work]
        for summary in summaries:
            _row(summary)
        if not summaries:
            st.markdown("You have not uploaded or changed a picture yet.")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.button(
                "Start this picture again",
                on_click=document().start_again,
                help="It goes back to how it first opened. You can undo this.",
            )
            if _is_confirmed("Forget everything", "Delete all my work for good", "everything"):
                workspace().forget_everything()
                st.rerun()


def _remind_once() -> None:
    """Nobody should learn from losing it that their work ends with the browser."""
    has_work = document().history.done or not document().experiment.sample
    is_lasting = not others_can_reach() or store.has_flag(workspace().folder, store.LASTING)
    if has_work and not (is_lasting or st.session_state.get("was_reminded")):
        st.session_state["was_reminded"] = True
        st.toast(
            f"Your work is kept until you close this browser. "
            f"For longer, choose *{KEEP}* under *Your work*.",
            icon=":material/folder:",
            duration="long",
        )


def _how_work_is_kept() -> None:
    folder = workspace().folder
    if not others_can_reach():
        st.markdown("Your work is saved on this computer as you go, until you delete it.")
        return
    is_lasting = store.has_flag(folder, store.LASTING)
    access = (
        "Anyone who uses this browser can open it."
        if is_lasting
        else "This computer may be shared, so **you lose it when you close the browser.**"
    )
    expiry = f" The server deletes it {KEPT_DAYS} days after your last visit."
    is_permanent = store.has_flag(folder, store.PERMANENT)
    st.markdown(
        f"Your work is saved on the server as you go. {access}{'' if is_permanent else expiry}"
    )
    if st.checkbox(KEEP, is_lasting, key=f"keep-{is_lasting}") != is_lasting:
        store.set_flag(folder, store.LASTING, not is_lasting)
        if store.has_flag(folder, store.LASTING) != is_lasting:
            st.rerun()


def _row(summary: Summary) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**{plain(name_in_lists(summary))}**  \n{_age(summary)}", width="stretch")
        if st.button("Open", key=f"open-{summary.id}", disabled=summary.id == document().id):
            open_experiment(summary.id)
        if _is_confirmed("Delete", "Delete for good", summary.id):
            workspace().delete(summary.id)
            st.rerun()


def _is_confirmed(label: str, confirmation: str, what: str) -> bool:
    """Deleting cannot be undone, so it takes two clicks."""
    if st.session_state.get("deleting") == what:
        return st.button(confirmation, key=f"confirm-{what}", type="primary")
    st.button(
        label, key=f"delete-{what}", on_click=st.session_state.update, kwargs={"deleting": what}
    )
    return False


def _age(summary: Summary) -> str:
    minutes = int(time.time() - summary.last_use) // 60
    for unit, length in ("day", 24 * 60), ("hour", 60), ("minute", 1):
        if (count := minutes // length) > 0:
            return f"Last used {count} {unit}{'s' * (count > 1)} ago"
    return "Last used just now"
