"""Whether a tab shows only a page's first screen: on a projector, or as a step of a lesson."""

import streamlit as st

PRESENT = "present"


def is_presenting() -> bool:
    return st.session_state.get(PRESENT, False)


def is_in_lesson() -> bool:
    return st.session_state.get("in_lesson", False)


def set_presenting(is_on: bool) -> None:
    st.session_state[PRESENT] = is_on
    if is_on:
        st.query_params[PRESENT] = "1"
    else:
        st.query_params.pop(PRESENT, None)


def follow_address() -> None:
    """`?present=1` begins a presentation. It goes on when turning a page clears the address."""
    if PRESENT in st.query_params:
        st.session_state[PRESENT] = st.query_params[PRESENT] == "1"
    elif is_presenting():
        set_presenting(True)
