"""Rows of samples to open."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from segmentation.imaging.images import to_rgb_bytes
from segmentation.io.files import encode_jpeg
from segmentation.ui.panels.picture_menu import open_sample
from segmentation.ui.state.cache import shared
from segmentation.ui.state.presenting import is_in_lesson
from segmentation.ui.state.samples import SAMPLES, load_sample
from segmentation.ui.state.session import document
from segmentation.ui.widgets.tiles import Tile, tiles


def gallery(names: Sequence[str], columns: int | None = None, key: str = "") -> None:
    if is_in_lesson():  # A step has its own picture.
        return
    row = [
        Tile(thumbnail(name), SAMPLES[name].title, name == document().experiment.sample)
        for name in names
    ]
    if (chosen := tiles(key or f"gallery-{names[0]}", row, columns)) is not None:
        open_sample(names[chosen])


@shared
def thumbnail(name: str) -> bytes:
    picture = Image.fromarray(to_rgb_bytes(load_sample(name).pixels))
    return encode_jpeg(np.asarray(ImageOps.fit(picture, (180, 120))))
