"""The photographs that come with the app, each with scribbles. `assets/README.md` credits them."""

from typing import NamedTuple

from segmentation.arrays import Bytes, Pixels
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import read_scribbles
from segmentation.locations import APP_FOLDER

PHOTOGRAPHS = {
    "raccoon": "Raccoon",
    "coffee": "Coffee",
    "astronaut": "Astronaut",
    "cat": "Cat's eyes",
    "rocket": "Rocket",
    "camera": "Camera",
    "cell": "Cell",
}


class Sample(NamedTuple):
    pixels: Pixels
    scribbles: Bytes
    truth: Pixels | None = None


def load_photograph(name: str) -> Sample:
    folder = APP_FOLDER / "assets" / "samples"
    return Sample(
        read_pixels(folder / f"{name}.png"), read_scribbles(folder / f"{name}-scribbles.png")
    )
