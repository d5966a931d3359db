"""The menu of the visitor's own experiments and the samples."""

from collections import Counter

import streamlit as st

from segmentation.ui.navigation import go_to_method
from segmentation.ui.state.page_parameters.common import ANSWERED
from segmentation.ui.state.samples import SAMPLES
from segmentation.ui.state.session import document, show, workspace
from segmentation.ui.state.workspace import TRIAL, Summary
from segmentation.workflows.failures import FAILURES


def open_sample(name: str) -> None:
    """A prepared failure opens on the page of the method that it is showing."""
    show(opened := workspace().on_sample(name))
    if failure := FAILURES.get(name):
        go_to_method(failure.cured if opened.value(ANSWERED) else failure.fails)
    st.rerun()


def open_experiment(document_id: str) -> None:
    if opened := workspace().open(document_id):
        show(opened)
    st.rerun()


def name_in_lists(summary: Summary) -> str:
    if summary.sample is None or summary.is_trial:
        return summary.title
    return f"{summary.title} ({'edited, from a link' if summary.is_from_link else 'edited'})"


def picture_menu() -> None:
    current = document()
    others = [each for each in workspace().summaries() if each.holds_work and each.id != current.id]
    names = {current.id: current.experiment.title} | {
        each.id: name_in_lists(each) for each in others
    }
    listed = {each.sample for each in others if not each.is_trial}
    if not current.origin.startswith(TRIAL):
        listed.add(current.experiment.sample)
    else:
        names[current.id] = current.history.start.title
    for name, item in SAMPLES.items():
        if item.is_listed and name not in listed:
            names[name] = f"Where it fails: {item.title}" if name in FAILURES else item.title
    # Streamlit tells options apart by their labels, so two uploads of one name need numbers.
    seen: Counter[str] = Counter()
    for key, name in names.items():
        seen[name] += 1
        names[key] += f" ({seen[name]})" * (seen[name] > 1)
    chosen = st.selectbox(
        "Current picture",
        list(names),
        format_func=names.__getitem__,
        key=f"picture-{current.id}",
        label_visibility="collapsed",
        width=250,
    )
    if chosen in SAMPLES:
        open_sample(chosen)
    elif chosen != current.id:
        open_experiment(chosen)
