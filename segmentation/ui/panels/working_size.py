"""Saying, and choosing, the size at which a large picture is worked on."""

import streamlit as st

from segmentation.ui.state.session import document

SIZES = (320, 480, 640, 800, 1200, 1600, 2400)


def state_working_size() -> None:
    (height, width), working = document().shape, document().working_shape
    if working != (height, width):
        st.caption(
            f"This {width} × {height} picture is worked on at {working[1]} × {working[0]} "
            f"(`max_side={document().max_side}`). Results download at full size."
        )


def choose_working_size() -> None:
    current = document()
    sizes = [*SIZES, *({current.max_side} - set(SIZES))]
    chosen = st.selectbox(
        "Working size",
        sizes,
        sizes.index(current.max_side),
        lambda side: f"Up to {side} pixels a side" if side else "Full size",
        key=f"size-{current.id}",
        help="Larger pictures are reduced to this size. More keeps finer detail, and is slower.",
    )
    if chosen != current.max_side:
        current.max_side = chosen
        st.rerun()
