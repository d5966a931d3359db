"""The photographs that come with the app, each with scribbles. `assets/README.md` credits them."""

from typing import NamedTuple

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import as_image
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


def load_sample(name: str = "coffee") -> tuple[Floats, Bytes]:
    """Load one of the app's photographs, with its strokes.

    Parameters
    ----------
    name : str
        "coffee", "astronaut", "cat", "rocket", "camera", "cell" or another name in `PHOTOGRAPHS`.

    Returns
    -------
    image : (H, W) or (H, W, 3) ndarray of float
        Grey or RGB, from 0 to 1.
    scribbles : (H, W) ndarray of uint8
        0 is unmarked, 1 is the foreground and 2 is the background.

    Examples
    --------
    >>> image, scribbles = load_sample("coffee")
    >>> image.shape, np.unique(scribbles).tolist()
    ((400, 600, 3), [0, 1, 2])
    """
    if name not in PHOTOGRAPHS:
        raise SegmentationError(
            f"There is no sample {name!r:.40}. Choose from {', '.join(PHOTOGRAPHS)}."
        )
    pixels, scribbles, _ = load_photograph(name)
    return as_image(pixels), scribbles
