"""Rows of samples to open."""

from collections.abc import Collection
from functools import cache

import numpy as np
from PIL import Image, ImageOps

from segmentation.files import encode_jpeg
from segmentation.images import to_rgb_bytes
from segmentation.ui.components import component, data_url
from segmentation.ui.header import open_sample
from segmentation.ui.opening import SAMPLE_TITLES, load_sample

_component = component("gallery")


def gallery(names: Collection[str]) -> None:
    data = [
        {"name": name, "title": SAMPLE_TITLES[name], "thumbnail": _thumbnail(name)}
        for name in names
    ]
    chosen = _component(data=data, on_chosen_change=lambda: None).get("chosen")
    if isinstance(chosen, str) and chosen in names:
        open_sample(chosen)


@cache
def _thumbnail(name: str) -> str:
    picture = Image.fromarray(to_rgb_bytes(load_sample(name).pixels))
    return data_url(encode_jpeg(np.asarray(ImageOps.fit(picture, (180, 120)))))
