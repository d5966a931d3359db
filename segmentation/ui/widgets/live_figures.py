"""Figures of a method's result that follow the sliders and the brush. Heights are pixels or CSS."""

from typing import Literal

from segmentation.settings import Settings
from segmentation.ui.state.moments import name_call
from segmentation.ui.state.session import document
from segmentation.ui.widgets import live_data
from segmentation.ui.widgets.live import live_figure, photograph
from segmentation.ui.widgets.live_data import Subject

Look = Literal["mask", "cut-out", "overlay", "outline"]
Height = int | str | None


def live_mask(
    subject: Subject,
    caption: str = "",
    look: Look = "mask",
    height: Height = None,
    key: str | None = None,
) -> None:
    """A subject that is a function gives its own caption."""
    key = key or f"{look}-{subject.__name__}"
    live_figure(
        "mask",
        live_data.labelling,
        [subject],
        key=key,
        picture=None if look == "mask" else photograph(document().picture, key),
        pixel=name_call(live_data.pointed_pixel),
        look=look,
        caption=caption,
        height=_css(height),
    )


def live_wipe(
    left: Subject, right: Subject, look: Look = "overlay", height: Height = None, key: str = "wipe"
) -> None:
    """Two results on one photograph, on either side of a line that can be dragged."""
    picture = photograph(document().picture, key)
    options = {"picture": picture, "look": look, "height": _css(height)}
    live_figure("wipe", live_data.two_labellings, [left, right], key=key, **options)


def live_histogram(method: type[Settings], height: Height = 300, key: str = "histogram") -> None:
    """For a method whose models are histograms."""
    lights = name_call(live_data.pixels_in_bin)
    live_figure(
        "densities", live_data.histograms, [method], key=key, height=_css(height), lights=lights
    )


def live_colours(
    method: type[Settings],
    height: Height = 420,
    key: str = "colours",
    view: Literal["space", "plane"] | None = None,
) -> None:
    """For a method whose models are mixtures. Without `view`, it opens as it was last left."""
    if document().picture.image.ndim == 2:
        module, function = "densities", live_data.grey_mixtures
        lights = name_call(live_data.pixels_in_bin)
    else:
        module, function = "colours", live_data.colour_mixtures
        lights = name_call(live_data.pixels_in_ellipsoid, method)
    options = {"height": _css(height), "lights": lights, "view": view}
    live_figure(module, function, [method], key=f"{key}-{module}", **options)


def _css(height: Height) -> str | None:
    return f"{height}px" if isinstance(height, int) else height
