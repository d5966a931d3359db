"""Labels as colours and as a file: a partition's segments, or a picture's classes."""

import io

import numpy as np
from PIL import Image

from segmentation.arrays import Bytes, Integers
from segmentation.io.files import encode_png
from segmentation.io.labels.swatches import SCRIBBLE_COLOURS

# The first seven stay distinct for colour-blind eyes (Okabe and Ito).
_HEX = "0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 f0e442 5d3a9b 999999 8c564b b2df8a 17324d fdbfb0"
_CHOSEN = np.frombuffer(bytes.fromhex(f"{_HEX} b0005a 6b7a00 b9a6ff"), np.uint8).reshape(-1, 3)
# Each further colour steps far through the cube, so that no two segments ever share one.
_FURTHER = np.outer(np.arange(1, 257 - len(_CHOSEN)), (97, 163, 57)) % 256
SEGMENT_COLOURS: Bytes = np.vstack([_CHOSEN, _FURTHER]).astype(np.uint8)


def encode_labels(labels: Integers) -> bytes:
    """A palette PNG: programs read the numbers 0, 1, 2, …, and people see colours."""
    picture = Image.fromarray(labels.astype(np.uint8))
    picture.putpalette(SEGMENT_COLOURS.tobytes())
    return encode_png(picture)


def encode_classes(labels: Bytes, file_format: str = "TIFF") -> bytes:
    """A palette picture of the classes 1, 2, …. From a PNG, napari would read only the colours."""
    picture, buffer = Image.fromarray(labels), io.BytesIO()
    picture.putpalette(np.array(SCRIBBLE_COLOURS, np.uint8).tobytes())
    picture.save(buffer, file_format, compression="tiff_adobe_deflate")
    return buffer.getvalue()
