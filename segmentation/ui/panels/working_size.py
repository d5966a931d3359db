"""Saying, and choosing, the size at which a large picture is worked on."""

import streamlit as st

from segmentation.ui.state.session import document

SIZES = (320, 480, 640, 800, 1200, 1600, 2400)


def state_working_size() -> None:
    experiment = document().experiment
    (height, width), working = experiment.shape, experiment.working_shape
    if working != (height, width):
        st.caption(
            f"This {width} × {height} picture is worked on at {working[1]} × {working[0]} "
            f"(`max_side={experiment.max_side}`). Results download at full size."
        )


def choose_working_size() -> None:
    current, max_side = document(), document().experiment.max_side
    sizes = [*SIZES, *({max_side} - set(SIZES))]
    chosen = st.selectbox(
        "Working size",
        sizes,
        sizes.index(max_side),
        lambda side: f"Up to {side} pixels a side" if side else "Full size",
        key=f"size-{current.id}-{max_side}",
        help="Larger pictures are reduced to this size. More keeps finer detail, and is slower.",
    )
    if chosen != max_side:
        current.edit(max_side=chosen)
        st.rerun()
