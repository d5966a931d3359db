"""A row of pictures to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from segmentation.ui.widgets.components import component, data_url

_component = component("tiles")


class Tile(NamedTuple):
    picture: bytes  # PNG or JPEG.
    label: str
    is_current: bool = False


def tiles(
    key: str,
    row: Sequence[Tile],
    columns: int | None = None,
    on_choice: Callable[[int], None] | None = None,
) -> int | None:
    """The index of the tile just clicked. `on_choice` hears of it before the page runs."""

    def chosen() -> int | None:
        index = st.session_state.get(key, {}).get("chosen")
        return index if isinstance(index, int) and 0 <= index < len(row) else None

    def announce() -> None:
        if on_choice and (index := chosen()) is not None:
            on_choice(index)

    shown = [
        {"picture": data_url(tile.picture), "label": tile.label, "isCurrent": tile.is_current}
        for tile in row
    ]
    data = {"tiles": shown, "columns": columns or len(row)}
    _component(key=key, data=data, on_chosen_change=announce)
    return chosen()
