"""Drawing the true mask as polygons. Every change goes into the experiment at once."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.imaging.images import to_bytes
from segmentation.projects.outlines import Outline, Polygon
from segmentation.stages import Picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.cut_out import OUTLINE_TOOL
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.display import encode_for_screen
from segmentation.ui.widgets.polygon_canvas import canvas_size, polygon_canvas
from segmentation.ui.widgets.text import plain

HOW_TO = (
    "Click each corner, and click the first corner again to close the polygon. To change a "
    "polygon, press **Edit** and click it. You can now move it. Click it once more to drag its "
    "corners. Press **Edit** again to draw more."
)


@dataclass
class Sitting:
    """One canvas in the browser. An undo or another picture needs a new one."""

    document_id: str
    start: tuple[Polygon, ...]
    saved: tuple[Polygon, ...]  # What the experiment held after the canvas's last change.
    drawn: tuple[Polygon, ...] | None = None
    key: str = field(default_factory=lambda: f"outline-{secrets.token_hex(4)}")


def outline_editor() -> None:
    fold = st.expander(
        "Outline the true mask", icon=":material/polyline:", key="outline", on_change="rerun"
    )
    if not fold.open:
        return
    current = document()
    truth, shape = current.experiment.truth, current.experiment.shape
    polygons = truth.polygons if isinstance(truth, Outline) else ()
    sitting = _sitting(current.id, polygons)
    with fold:
        st.markdown(HOW_TO)
        if truth and not polygons:
            st.info("This picture has a true mask already. A polygon replaces it, until you undo.")
        draws_holes = control(OUTLINE_TOOL) == "hole"
        picture, size = _encoded(current.picture), canvas_size(shape)
        try:
            drawn = polygon_canvas(picture, size, sitting.start, draws_holes, sitting.key)
            if sitting.drawn is not None and drawn != sitting.drawn:
                current.edit(truth=Outline(drawn, shape) if drawn else None)
                sitting.saved = sitting.drawn = drawn
                st.rerun()  # The scores above were computed before this change.
            sitting.drawn = drawn
        except SegmentationError as error:
            st.error(plain(error))


def _sitting(document_id: str, polygons: tuple[Polygon, ...]) -> Sitting:
    sitting = st.session_state.get("outline-sitting")
    # Streamlit forgets a widget that a run has left out, as when the fold was closed.
    is_on_screen = sitting and sitting.key in st.session_state
    if not (
        sitting and is_on_screen and (sitting.document_id, sitting.saved) == (document_id, polygons)
    ):
        sitting = st.session_state["outline-sitting"] = Sitting(document_id, polygons, polygons)
    return sitting


@shared
def _encoded(picture: Picture) -> bytes:
    return encode_for_screen(to_bytes(picture.image), max(picture.shape))
